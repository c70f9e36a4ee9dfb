//! The stored form of a cell, which `docs/lattice.md` specifies.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::str::FromStr;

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
        Stored::of(self.packed()).serialize(serializer)
    }
}

/// Reads a cell back exactly, in O(1), and refuses sums that show they come from no sites.
impl<'de, S: Site> Deserialize<'de> for Cell<S> {
    fn deserialize<R: Deserializer<'de>>(deserializer: R) -> Result<Self, R::Error> {
        let mut cell = Self::new();
        Stored::deserialize(deserializer)?.load(cell.packed_mut()).map_err(R::Error::custom)?;
        Ok(cell)
    }
}

fn products(axes: usize) -> &'static [usize] {
    &PRODUCTS[..axes * (axes - 1) / 2]
}

fn check(holds: bool, complaint: &'static str) -> Result<(), &'static str> {
    if holds { Ok(()) } else { Err(complaint) }
}

fn parse<T: FromStr>(digits: &str) -> Result<T, &'static str> {
    digits.parse().map_err(|_| "a cell's sum is not a decimal integer in range")
}

impl Stored {
    fn of(cell: &Packed) -> Self {
        let (Sums { count, first, second }, axes) = (cell.sums(), cell.axes());
        let spell = |pairs: &[usize]| pairs.iter().map(|&pair| second[pair].to_string()).collect();
        Self {
            count: count as u32,
            sums: first[..axes].iter().map(i64::to_string).collect(),
            squares: spell(&SQUARES[..axes]),
            products: spell(products(axes)),
            period: cell.is_periodic().then(|| cell.period()[..axes].to_vec()),
            solid: cell.solid,
        }
    }

    fn load(&self, cell: &mut Packed) -> Result<(), &'static str> {
        let axes = cell.axes();
        let fits = [self.sums.len(), self.squares.len()] == [axes; 2]
            && self.products.len() == products(axes).len()
            && self.period.as_ref().is_none_or(|period| period.len() == axes);
        check(fits, "a cell's lists do not match its number of axes")?;
        check(self.count <= MAX_COUNT, "a cell's count is over 2^30")?;

        let mut period = [0; 3];
        if let Some(lengths) = &self.period {
            check(lengths.iter().all(|&length| length > 0), "a cell's period is not positive")?;
            period[..axes].copy_from_slice(lengths);
        }
        let mut sums = Sums { count: self.count.into(), ..Sums::default() };
        for (sum, digits) in sums.first.iter_mut().zip(&self.sums) {
            *sum = parse(digits)?;
        }
        let squares = SQUARES.iter().zip(&self.squares);
        for (&pair, digits) in squares.chain(PRODUCTS.iter().zip(&self.products)) {
            sums.second[pair] = int(parse::<i128>(digits)?);
        }
        check_range(&sums, &period[..axes])?;
        check_spread(&sums, &period)?;
        cell.set_sums(&sums);
        cell.set_period(period);
        cell.solid = self.solid;
        Ok(())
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
        // x + y and x − y are integers too.
        let (i, j) = PAIRS[pair];
        let scatter =
            central[SQUARES[i]] + central[SQUARES[j]] + 2 * i128::from(sign) * central[pair];
        check(wide_enough(sums.first[i] + sign * sums.first[j], scatter), IMPOSSIBLE)?;
    }

    // The most negative variance in any direction is the largest eigenvalue of the negation.
    let negation @ [xx, yy, _, zz, ..] = central.map(|entry| -entry as f64);
    check(eigen::decompose(negation).0[0] <= -1e-13 * (xx + yy + zz), IMPOSSIBLE)
}
