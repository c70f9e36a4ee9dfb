//! A Cellular Potts simulation in which a length constraint draws round cells out into a network.
//!
//! Run with `cargo run --release --example potts [picture.svg]`.

use std::error::Error;
use std::fmt::Write;
use std::path::PathBuf;

use fastrand::Rng;
use planimeter::glam::{IVec2, ivec2};
use planimeter::lattice::Cell2;
use svg::Document;
use svg::node::element::{ClipPath, Ellipse, Group, Path, Rectangle, Text};

/// The side of the periodic box. Cells must stay under half as long.
const SIDE: i32 = 100;
const CELLS_PER_SIDE: i32 = 6;
const SWEEPS: i32 = 600;

const TEMPERATURE: f64 = 10.0;
const TARGET_AREA: f64 = 81.0;
const AREA_STIFFNESS: f64 = 2.0;
const TARGET_LENGTH: f64 = 28.0;
const LENGTH_STIFFNESS: f64 = 2.0;
/// The energy of each pair of unlike neighbours.
const CELL_TO_CELL: f64 = 8.0;
const CELL_TO_MEDIUM: f64 = 5.0;

/// In order round a site.
const NEIGHBORS: [[i32; 2]; 8] =
    [[1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1], [0, -1], [1, -1]];

/// The index of a cell, or `None` for the medium.
type Owner = Option<usize>;

struct Tissue {
    /// The lattice, which keeps track of membership.
    owners: Vec<Owner>,
    cells: Vec<Cell2>,
    length_stiffness: f64,
}

fn index(site: IVec2) -> usize {
    (site.y.rem_euclid(SIDE) * SIDE + site.x.rem_euclid(SIDE)) as usize
}

impl Tissue {
    /// Square cells on a grid, some of them across the edges of the box.
    fn new(length_stiffness: f64) -> Result<Self, planimeter::Error> {
        let (mut owners, mut cells) = (vec![None; (SIDE * SIDE) as usize], Vec::new());
        for place in 0..CELLS_PER_SIDE * CELLS_PER_SIDE {
            let corner =
                ivec2(place % CELLS_PER_SIDE, place / CELLS_PER_SIDE) * SIDE / CELLS_PER_SIDE;
            let mut cell = Cell2::periodic([SIDE; 2])?;
            for site in (0..81).map(|i| corner + ivec2(i % 9, i / 9)) {
                cell.add(site)?;
                owners[index(site)] = Some(cells.len());
            }
            cells.push(cell);
        }
        Ok(Self { owners, cells, length_stiffness })
    }

    fn shape_energy(&self, cell: &Cell2) -> f64 {
        let (area, length) = (f64::from(cell.count()), 2.0 * cell.semi_major());
        AREA_STIFFNESS * (area - TARGET_AREA).powi(2)
            + self.length_stiffness * (length - TARGET_LENGTH).powi(2)
    }

    /// One Metropolis step: a random site tries to take a random neighbour's owner.
    fn attempt_copy(&mut self, random: &mut Rng) -> Result<(), planimeter::Error> {
        let site = ivec2(random.i32(0..SIDE), random.i32(0..SIDE));
        let around = NEIGHBORS.map(|step| self.owners[index(site + IVec2::from(step))]);
        let (loser, winner) = (self.owners[index(site)], around[2 * random.usize(..4)]);
        if loser == winner || (loser.is_some() && would_split(loser, around)) {
            return Ok(());
        }

        let mut change = contact_energy(winner, around) - contact_energy(loser, around);
        let shrunk = loser.map(|id| self.cells[id].without(site)).transpose()?;
        let grown = match winner.map(|id| self.cells[id].with(site)).transpose() {
            Err(planimeter::Error::CellTooLong { .. }) => return Ok(()),
            grown => grown?,
        };
        let trials = [loser.zip(shrunk), winner.zip(grown)];
        for (id, trial) in trials.iter().flatten() {
            change += self.shape_energy(trial) - self.shape_energy(&self.cells[*id]);
        }
        if random.f64() < libm::exp(-change / TEMPERATURE) {
            self.owners[index(site)] = winner;
            for (id, trial) in trials.into_iter().flatten() {
                self.cells[id] = trial;
            }
        }
        Ok(())
    }

    fn mean(&self, figure: impl Fn(&Cell2) -> f64) -> f64 {
        self.cells.iter().map(figure).sum::<f64>() / self.cells.len() as f64
    }
}

fn contact_energy(owner: Owner, around: [Owner; 8]) -> f64 {
    let unlike = around.into_iter().filter(|&other| other != owner);
    unlike.map(|other| if owner.and(other).is_some() { CELL_TO_CELL } else { CELL_TO_MEDIUM }).sum()
}

/// Whether the owner's sites round a site are not one arc. A cell would otherwise meet the length
/// constraint by shedding a fragment.
fn would_split(owner: Owner, around: [Owner; 8]) -> bool {
    (0..8).filter(|&i| around[i] == owner && around[(i + 1) % 8] != owner).count() != 1
}

/// A cell's sites, as one stroke for each run along a row.
fn runs(tissue: &Tissue, id: usize) -> Result<String, std::fmt::Error> {
    let mut path = String::new();
    for (y, row) in tissue.owners.chunks(SIDE as usize).enumerate() {
        let mut x = 0;
        for run in row.chunk_by(|a, b| a == b) {
            if run[0] == Some(id) {
                write!(path, "M{x} {y}h{0}v1h-{0}z", run.len())?;
            }
            x += run.len();
        }
    }
    Ok(path)
}

fn square() -> Rectangle {
    Rectangle::new().set("width", SIDE).set("height", SIDE)
}

fn draw(tissue: &Tissue) -> Result<Group, std::fmt::Error> {
    const COLORS: [&str; 7] =
        ["#8ecae6", "#f4b183", "#a7d7a0", "#e9a6c3", "#c3b1e1", "#f2d974", "#8fd3c7"];
    let mut sites = Group::new().set("shape-rendering", "crispEdges");
    let mut ellipses =
        Group::new().set("fill", "none").set("stroke", "#223").set("stroke-width", 0.3);
    for (id, cell) in tissue.cells.iter().enumerate() {
        sites = sites
            .add(Path::new().set("d", runs(tissue, id)?).set("fill", COLORS[id % COLORS.len()]));
        let Some(ellipse) = cell.equivalent_ellipse() else { continue };
        // A cell across an edge shows on both sides of the box.
        for lap in NEIGHBORS.into_iter().chain([[0, 0]]) {
            let center = ellipse.center + 0.5 + (IVec2::from(lap) * SIDE).as_dvec2();
            let half = f64::from(SIDE) / 2.0;
            if (center - half).abs().max_element() < half + ellipse.semi_major {
                let (x, y, degrees) = (center.x, center.y, ellipse.angle.to_degrees());
                let outline = Ellipse::new()
                    .set("rx", format!("{:.2}", ellipse.semi_major))
                    .set("ry", format!("{:.2}", ellipse.semi_minor))
                    .set("transform", format!("translate({x:.2} {y:.2}) rotate({degrees:.1})"));
                ellipses = ellipses.add(outline);
            }
        }
    }
    let medium = square().set("fill", "#f3f4f6");
    Ok(Group::new().set("clip-path", "url(#box)").add(medium).add(sites).add(ellipses))
}

fn main() -> Result<(), Box<dyn Error>> {
    let path = PathBuf::from(std::env::args_os().nth(1).unwrap_or("target/potts.svg".into()));
    let (width, height) = (2 * SIDE + 12, SIDE + 14);
    let mut picture = Document::new()
        .set("viewBox", (0, 0, width, height))
        .set("width", 4 * width)
        .set("font-family", "sans-serif")
        .set("font-size", 3.6)
        .add(ClipPath::new().set("id", "box").add(square()))
        .add(square().set("width", width).set("height", height).set("fill", "white"));

    let panels =
        [("No length constraint", 0.0, 4), ("Length constraint", LENGTH_STIFFNESS, SIDE + 8)];
    for (title, length_stiffness, left) in panels {
        let (mut tissue, mut random) = (Tissue::new(length_stiffness)?, Rng::with_seed(1));
        for _ in 0..SWEEPS * SIDE * SIDE {
            tissue.attempt_copy(&mut random)?;
        }
        let length = tissue.mean(|cell| 2.0 * cell.semi_major());
        let eccentricity = tissue.mean(Cell2::eccentricity);
        let caption = format!("{title}: length {length:.1}, eccentricity {eccentricity:.2}");
        println!("{caption}");
        let panel = Group::new().set("transform", format!("translate({left} 10)"));
        picture = picture.add(panel.add(draw(&tissue)?).add(Text::new(caption).set("y", -3)));
    }

    if let Some(folder) = path.parent() {
        std::fs::create_dir_all(folder)?;
    }
    svg::save(&path, &picture)?;
    println!("wrote {}", path.display());
    Ok(())
}
