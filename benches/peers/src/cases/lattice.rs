//! Lattice cells beside the two usual floating-point updates.

use std::array::from_fn;
use std::f64::consts::PI;
use std::hint::black_box;

use planimeter::glam::{IVec2, IVec3};
use planimeter::lattice::{Cell, Site};

use crate::race::{Contender, Race, each};

const CELLS: usize = 64;
const MOVES: usize = 1024;
/// The side of the box that the cells are scattered through.
const SIDE: i32 = 256;
/// xx, yy, xy, zz, xz, yz: the plane uses the first three.
const PAIRS: [(usize, usize); 6] = [(0, 0), (1, 1), (0, 1), (2, 2), (0, 2), (1, 2)];

pub fn run(race: &mut Race) {
    for size in [10, 1000, 100_000] {
        updates::<IVec3, 3, false>(race, "lattice update", size, 0);
    }
    updates::<IVec2, 2, false>(race, "lattice update", 1000, 0);
    updates::<IVec3, 3, true>(race, "lattice update, periodic", 1000, 0);
    updates::<IVec2, 2, true>(race, "lattice update, periodic", 1000, 0);
    updates::<IVec3, 3, false>(race, "lattice update, beyond 2¹⁵", 1000, 1 << 30);
    trials::<IVec3, 3>(race, 1000);
    trials::<IVec2, 2>(race, 1000);
    from_scratch(race, 1000);
    from_scratch(race, 100_000);
}

/// A cell under any of the schemes.
trait Tracker<const D: usize>: Copy {
    /// Adds the site if `SIGN` is 1, and removes it if −1.
    fn update<const SIGN: i32>(&mut self, site: [i32; D]);
    fn trial_semi_major(&self, site: [i32; D]) -> f64;
}

impl<S: Site + From<[i32; D]>, const D: usize> Tracker<D> for Cell<S> {
    #[inline(always)]
    fn update<const SIGN: i32>(&mut self, site: [i32; D]) {
        if SIGN > 0 { self.add(site).unwrap() } else { self.remove(site).unwrap() }
    }

    #[inline(always)]
    fn trial_semi_major(&self, site: [i32; D]) -> f64 {
        self.with(site).unwrap().semi_major()
    }
}

/// Second moments about the centroid in floating point, updated in one of two ways.
///
/// The parallel-axis update shifts the moments to the origin, counts the site, and shifts them to
/// the new centroid. Welford's rearranges that to need one division.
#[derive(Clone, Copy)]
struct Floating<const D: usize, const PERIODIC: bool, const WELFORD: bool> {
    count: f64,
    /// The sum of the sites, or their mean in Welford's scheme.
    first: [f64; D],
    second: [f64; 6],
    period: [f64; D],
}

impl<const D: usize, const PERIODIC: bool, const WELFORD: bool> Floating<D, PERIODIC, WELFORD> {
    fn new() -> Self {
        Self { count: 0.0, first: [0.0; D], second: [0.0; 6], period: [f64::from(SIDE); D] }
    }
}

impl<const D: usize, const PERIODIC: bool, const WELFORD: bool> Tracker<D>
    for Floating<D, PERIODIC, WELFORD>
{
    #[inline(always)]
    fn update<const SIGN: i32>(&mut self, site: [i32; D]) {
        let (sign, mut p) = (f64::from(SIGN), site.map(f64::from));
        let (before, after) = (self.count, self.count + sign);
        self.count = after;
        if before == 0.0 {
            self.first = p;
            return;
        }
        let old = if WELFORD { self.first } else { self.first.map(|sum| sum / before) };
        for i in (0..D).filter(|_| PERIODIC) {
            if p[i] - old[i] > 0.5 * self.period[i] {
                p[i] -= self.period[i];
            } else if old[i] - p[i] > 0.5 * self.period[i] {
                p[i] += self.period[i];
            }
        }
        let entries = self.second.iter_mut().zip(PAIRS).take(D * (D + 1) / 2);
        let new: [f64; D];
        if WELFORD {
            let (share, arm): (_, [f64; D]) = (sign / after, from_fn(|i| p[i] - old[i]));
            new = from_fn(|i| old[i] + share * arm[i]);
            self.first = new;
            for (entry, (i, j)) in entries {
                *entry += before * share * arm[i] * arm[j];
            }
        } else {
            self.first = from_fn(|i| self.first[i] + sign * p[i]);
            new = self.first.map(|sum| sum / after);
            for (entry, (i, j)) in entries {
                *entry += before * old[i] * old[j] + sign * p[i] * p[j] - after * new[i] * new[j];
            }
        }
        for i in (0..D).filter(|_| PERIODIC) {
            let lap = if WELFORD { self.period[i] } else { after * self.period[i] };
            if new[i] < 0.0 {
                self.first[i] += lap;
            } else if new[i] >= self.period[i] {
                self.first[i] -= lap;
            }
        }
    }

    /// By the closed forms for the roots of a quadratic and a cubic.
    #[inline(always)]
    fn trial_semi_major(&self, site: [i32; D]) -> f64 {
        let mut trial = *self;
        trial.update::<1>(site);
        let [xx, yy, xy, zz, xz, yz] = trial.second;
        let largest = if D == 2 {
            0.5 * (xx + yy) + (0.25 * (xx - yy) * (xx - yy) + xy * xy).sqrt()
        } else {
            let mean = (xx + yy + zz) / 3.0;
            let (x, y, z) = (xx - mean, yy - mean, zz - mean);
            let p = ((x * x + y * y + z * z + 2.0 * (xy * xy + xz * xz + yz * yz)) / 6.0).sqrt();
            let det = x * (y * z - yz * yz) - xy * (xy * z - yz * xz) + xz * (xy * yz - y * xz);
            mean + 2.0 * p * ((det / (2.0 * p * p * p)).clamp(-1.0, 1.0).acos() / 3.0).cos()
        };
        ((D + 2) as f64 * largest / trial.count).sqrt()
    }
}

/// Round cells of one size, and sites on their surfaces in random order.
struct Tissue<const D: usize> {
    cells: Vec<Vec<[i32; D]>>,
    moves: Vec<(usize, [i32; D])>,
}

impl<const D: usize> Tissue<D> {
    fn new(size: usize, offset: i32, periodic: bool) -> Self {
        let mut random = fastrand::Rng::with_seed(1);
        let ball = ball::<D>(size + size.min(64));
        let centers: [[i32; D]; CELLS] = from_fn(|_| from_fn(|_| offset + random.i32(0..SIDE)));
        let place = |cell: usize, site: [i32; D]| -> [i32; D] {
            let site = from_fn(|i| centers[cell][i] + site[i]);
            if periodic { site.map(|x: i32| x.rem_euclid(SIDE)) } else { site }
        };
        let cell = |cell| ball[..size].iter().map(|&site| place(cell, site)).collect();
        let moves = (0..MOVES).map(|_| {
            let cell = random.usize(..CELLS);
            (cell, place(cell, ball[random.usize(size..ball.len())]))
        });
        Self { cells: (0..CELLS).map(cell).collect(), moves: moves.collect() }
    }

    fn track<T: Tracker<D>>(&self, empty: T) -> Vec<T> {
        let fill = |sites: &Vec<[i32; D]>| {
            let mut cell = empty;
            sites.iter().for_each(|&site| cell.update::<1>(site));
            cell
        };
        self.cells.iter().map(fill).collect()
    }

    /// Each pass makes every move, then takes every move back.
    fn updates<'a>(&'a self, name: &'static str, empty: impl Tracker<D> + 'a) -> Contender<'a> {
        let mut cells = self.track(empty);
        each(name, std::slice::from_ref(&self.moves), move |moves| {
            let cells = black_box(&mut cells[..]);
            for &(cell, site) in moves {
                cells[cell].update::<1>(site);
            }
            for &(cell, site) in moves {
                cells[cell].update::<-1>(site);
            }
        })
    }

    fn trials<'a>(&'a self, name: &'static str, empty: impl Tracker<D> + 'a) -> Contender<'a> {
        let cells = self.track(empty);
        each(name, &self.moves, move |&(cell, site)| cells[cell].trial_semi_major(site))
    }
}

/// The `size` sites nearest the origin, nearest first.
fn ball<const D: usize>(size: usize) -> Vec<[i32; D]> {
    let radius = (size as f64 / PI).powf(1.0 / D as f64) as i32 + 2;
    let side = 2 * radius + 1;
    let site = |index: i32| from_fn(|axis| index / side.pow(axis as u32) % side - radius);
    let mut sites: Vec<[i32; D]> = (0..side.pow(D as u32)).map(site).collect();
    sites.sort_by_key(|site| site.iter().map(|x| x * x).sum::<i32>());
    sites.truncate(size);
    sites
}

fn updates<S: Site + From<[i32; D]>, const D: usize, const PERIODIC: bool>(
    race: &mut Race,
    call: &str,
    size: usize,
    offset: i32,
) {
    if !race.wants(call) {
        return;
    }
    let tissue = Tissue::<D>::new(size, offset, PERIODIC);
    let empty = if PERIODIC { Cell::<S>::periodic([SIDE; D]).unwrap() } else { Cell::new() };
    let field = vec![
        tissue.updates("planimeter", empty),
        tissue.updates("f64 parallel axis", Floating::<D, PERIODIC, false>::new()),
        tissue.updates("f64 Welford", Floating::<D, PERIODIC, true>::new()),
    ];
    race.run(call, &format!("{D}D, {size} sites"), 2 * MOVES, field);
}

fn trials<S: Site + From<[i32; D]>, const D: usize>(race: &mut Race, size: usize) {
    let tissue = Tissue::<D>::new(size, 0, false);
    let field = vec![
        tissue.trials("planimeter", Cell::<S>::new()),
        tissue.trials("f64 parallel axis", Floating::<D, false, false>::new()),
        tissue.trials("f64 Welford", Floating::<D, false, true>::new()),
    ];
    race.run("lattice trial move and major axis", &format!("{D}D, {size} sites"), MOVES, field);
}

fn from_scratch(race: &mut Race, size: usize) {
    let cells = [ball::<3>(size)];
    let exact = |sites: &Vec<[i32; 3]>| {
        Cell::<IVec3>::from_sites(sites.iter().copied()).unwrap().inertia_tensor()
    };
    let field =
        vec![each("planimeter", &cells, exact), each("f64 two-pass", &cells, |s| two_pass(s))];
    race.run("lattice tensor from scratch", &format!("3D, {size} sites"), 1, field);
}

fn two_pass(sites: &[[i32; 3]]) -> [f64; 6] {
    let sum = sites.iter().fold([0.0; 3], |sum, site| from_fn(|i| sum[i] + f64::from(site[i])));
    let centroid = sum.map(|sum| sum / sites.len() as f64);
    sites.iter().fold([0.0; 6], |second, site| {
        let arm: [f64; 3] = from_fn(|i| f64::from(site[i]) - centroid[i]);
        from_fn(|pair| second[pair] + arm[PAIRS[pair].0] * arm[PAIRS[pair].1])
    })
}
