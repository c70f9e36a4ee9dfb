//! The stored form of a cell, which `docs/lattice.md` specifies.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::str::FromStr;

use glam::IVec3;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::cell::Cell;
use super::eigen;
use super::packed::Packed;
use super::scatter::MAX_ENTRY;
use super::site::Site;
use super::sums::{MAX_COUNT, PAIRS, SQUARES, Sums, int};

/// Where xy, xz and yz are among the second sums.
const PRODUCTS: [usize; 3] = [2, 4, 5];

/// Sums are decimal strings, because many readers of JSON round integers beyond 2⁵³.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Cell", deny_unknown_fields)]
struct Stored {
    count: u32,
    sums: Vec<String>,
    squares: Vec<String>,
    products: Vec<String>,
    period: Option<Vec<i32>>,
    #[serde(default)]
    solid: bool,
}

/// Writes the count and the exact sums, in O(1). Equal cells are written alike.
///
/// ```
/// use planimeter::lattice::Cell2;
///
/// let cell = Cell2::from_sites([[2, 2], [3, 2]])?;
/// let json = serde_json::to_string(&cell)?;
/// assert!(json.starts_with(r#"{"count":2,"sums":["5","4"],"squares":["13","8"]"#));
/// assert_eq!(serde_json::from_str::<Cell2>(&json)?, cell);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
impl<S: Site> Serialize for Cell<S> {
    fn serialize<W: Serializer>(&self, serializer: W) -> Result<W::Ok, W::Error> {
        let Sums { first, second, .. } = self.sums();
        let spell = |pairs: &[usize]| pairs.iter().map(|&pair| second[pair].to_string()).collect();
        let stored = Stored {
            count: self.count(),
            sums: first[..S::AXES].iter().map(i64::to_string).collect(),
            squares: spell(&SQUARES[..S::AXES]),
            products: spell(products::<S>()),
            period: self.period().map(|period| period.padded()[..S::AXES].to_vec()),
            solid: self.solid,
        };
        stored.serialize(serializer)
    }
}

/// Reads a cell back exactly, in O(1), and refuses sums that show they come from no sites.
impl<'de, S: Site> Deserialize<'de> for Cell<S> {
    fn deserialize<R: Deserializer<'de>>(deserializer: R) -> Result<Self, R::Error> {
        Stored::deserialize(deserializer)?.load().map_err(R::Error::custom)
    }
}

fn products<S: Site>() -> &'static [usize] {
    &PRODUCTS[..S::AXES * (S::AXES - 1) / 2]
}

fn check(holds: bool, complaint: &'static str) -> Result<(), &'static str> {
    if holds { Ok(()) } else { Err(complaint) }
}

fn parse<T: FromStr>(digits: &str) -> Result<T, &'static str> {
    digits.parse().map_err(|_| "a cell's sum is not a decimal integer in range")
}

impl Stored {
    fn load<S: Site>(&self) -> Result<Cell<S>, &'static str> {
        let fits = [self.sums.len(), self.squares.len()] == [S::AXES; 2]
            && self.products.len() == products::<S>().len()
            && self.period.as_ref().is_none_or(|period| period.len() == S::AXES);
        check(fits, "a cell's lists do not match its number of axes")?;
        check(self.count <= MAX_COUNT, "a cell's count is over 2^30")?;

        let mut period = [0; 3];
        if let Some(lengths) = &self.period {
            check(lengths.iter().all(|&length| length > 0), "a cell's period is not positive")?;
            period[..S::AXES].copy_from_slice(lengths);
        }
        let mut sums = Sums { count: self.count.into(), ..Sums::default() };
        for (sum, digits) in sums.first.iter_mut().zip(&self.sums) {
            *sum = parse(digits)?;
        }
        let squares = SQUARES.iter().zip(&self.squares);
        for (&pair, digits) in squares.chain(PRODUCTS.iter().zip(&self.products)) {
            sums.second[pair] = int(parse::<i128>(digits)?);
        }
        check_range(&sums, &period[..S::AXES])?;
        check_spread(&sums, &period)?;
        let period = S::project(IVec3::from_array(period));
        Ok(Cell { packed: Packed::from_sums(&sums), period, solid: self.solid })
    }
}

/// Checks that the sites can be on the lattice. It also rules out overflow in later checks.
fn check_range(sums: &Sums, period: &[i32]) -> Result<(), &'static str> {
    if sums.count == 0 {
        return check(*sums == Sums::default(), "an empty cell has sums that are not zero");
    }
    let (count, min, max) = (i128::from(sums.count), i128::from(i32::MIN), i128::from(i32::MAX));
    // On a periodic lattice a mean square can reach L² + L²/4, with L under 2³¹.
    let bounded = sums.second.iter().all(|sum| sum.0.unsigned_abs() <= (3 * count as u128) << 61);
    check(bounded, "a cell's sums are too large for its count")?;
    for (axis, &length) in period.iter().enumerate() {
        let (sum, squares) = (i128::from(sums.first[axis]), sums.second[SQUARES[axis]].0);
        if length > 0 {
            let in_box = (0..count * i128::from(length)).contains(&sum);
            check(in_box, "a periodic cell's centroid is outside its box")?;
        } else {
            // Σ(x − min)(max − x) has no negative term.
            let on_lattice = (min * count..=max * count).contains(&sum)
                && (min + max) * sum - squares - count * min * max >= 0;
            check(on_lattice, "a cell's sites are outside the range of i32")?;
        }
    }
    Ok(())
}

/// Checks conditions that all integer sites meet. Deciding whether some do is a search.
fn check_spread(sums: &Sums, period: &[i32; 3]) -> Result<(), &'static str> {
    const IMPOSSIBLE: &str = "no set of sites has this cell's sums";
    let (count, central) = (i128::from(sums.count), sums.central().map(|entry| entry.0));
    let limit = if count > 1 { MAX_ENTRY } else { 0 };
    check(central.iter().all(|entry| (-limit..=limit).contains(entry)), IMPOSSIBLE)?;

    // Integers are closest together when each is on one side or the other of their mean.
    let wide_enough = |sum: i64, scatter: i128| {
        let above = i128::from(sum).checked_rem_euclid(count).unwrap_or(0);
        scatter >= above * (count - above)
    };
    for (axis, pair) in SQUARES.into_iter().enumerate() {
        let (sum, scatter) = (sums.first[axis], central[pair]);
        let same_parity = (i128::from(sum) ^ sums.second[pair].0) & 1 == 0;
        let flat_if_single = period[axis] != 1 || scatter == 0;
        check(same_parity && flat_if_single && wide_enough(sum, scatter), IMPOSSIBLE)?;
    }
    for (pair, sign) in PRODUCTS.into_iter().flat_map(|pair| [(pair, 1), (pair, -1)]) {
        // The same goes for x + y and x − y.
        let (i, j) = PAIRS[pair];
        let scatter =
            central[SQUARES[i]] + central[SQUARES[j]] + 2 * i128::from(sign) * central[pair];
        check(wide_enough(sums.first[i] + sign * sums.first[j], scatter), IMPOSSIBLE)?;
    }

    // The most negative variance in any direction is the largest eigenvalue of the negation.
    let negation @ [xx, yy, _, zz, ..] = central.map(|entry| -entry as f64);
    check(eigen::decompose(negation).0[0] <= -1e-13 * (xx + yy + zz), IMPOSSIBLE)
}
