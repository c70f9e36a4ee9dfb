//! What the examples share for drawing SVG.

#![allow(dead_code, reason = "each example uses only some of it")]

use std::path::PathBuf;

use planimeter::Polygon;
use planimeter::glam::{DVec2, dvec2};
use svg::node::element::{Circle, Element, Group, Path, Rectangle, Text};
use svg::{Document, Node};

pub(crate) const PAPER: &str = "#fbfaf7";
pub(crate) const INK: &str = "#22303c";
pub(crate) const FAINT: &str = "#b9c0c7";
pub(crate) const BLUE: &str = "#1f6fb2";
pub(crate) const RED: &str = "#cf4a30";
pub(crate) const GREEN: &str = "#23845a";

/// Maps a plane with y up to the page.
#[derive(Clone, Copy)]
pub(crate) struct View {
    /// Where the origin is on the page.
    pub(crate) origin: DVec2,
    /// Pixels to a unit, along each axis.
    pub(crate) scale: DVec2,
}

impl View {
    pub(crate) fn new(origin: DVec2, scale: f64) -> Self {
        Self { origin, scale: DVec2::splat(scale) }
    }

    pub(crate) fn at(&self, point: DVec2) -> DVec2 {
        self.origin + dvec2(point.x, -point.y) * self.scale
    }

    fn trace(&self, points: impl IntoIterator<Item = DVec2>) -> String {
        let points: Vec<_> = points.into_iter().map(|point| pair(self.at(point))).collect();
        format!("M{}", points.join(" "))
    }

    pub(crate) fn line(&self, points: impl IntoIterator<Item = DVec2>, color: &str) -> Path {
        Path::new().set("d", self.trace(points)).set("fill", "none").set("stroke", color)
    }

    pub(crate) fn shape(&self, shape: &Polygon<DVec2>, fill: &str) -> Path {
        let rings = shape.rings().map(|ring| self.trace(ring.iter().copied()) + "Z");
        Path::new().set("d", rings.collect::<String>()).set("fill", fill).set("stroke", INK)
    }

    pub(crate) fn dot(&self, point: DVec2, color: &str) -> Circle {
        let center = (self.at(point) * 10.0).round() / 10.0;
        Circle::new().set("cx", center.x).set("cy", center.y).set("r", 4).set("fill", color)
    }
}

fn pair(point: DVec2) -> String {
    format!("{:.1},{:.1}", point.x, point.y)
}

/// A page with a background of its own, so that it reads on a dark one.
pub(crate) fn page(width: u32, height: u32) -> Document {
    Document::new()
        .set("viewBox", (0, 0, width, height))
        .set("width", width)
        .set("height", height)
        .set("font-family", "sans-serif")
        .set("font-size", 13)
        .set("stroke-linejoin", "round")
        .add(Rectangle::new().set("width", width).set("height", height).set("fill", PAPER))
}

pub(crate) fn label(at: DVec2, text: impl Into<String>, color: &str) -> Text {
    Text::new(text).set("x", at.x.round()).set("y", at.y.round()).set("fill", color)
}

pub(crate) fn centered(at: DVec2, text: impl Into<String>, color: &str) -> Text {
    label(at, text, color).set("text-anchor", "middle")
}

pub(crate) fn heading(at: DVec2, text: impl Into<String>) -> Text {
    label(at, text, INK).set("font-size", 15).set("font-weight", "bold")
}

/// A group that loops through places on the page. A still viewer shows the last.
pub(crate) fn moving(places: impl Iterator<Item = DVec2>, seconds: f64) -> Group {
    animated("translate", places.map(pair).collect(), seconds)
}

/// A group that loops through counter-clockwise angles. A still viewer shows the last.
pub(crate) fn turning(angles: impl Iterator<Item = f64>, seconds: f64) -> Group {
    let degrees = angles.map(|angle| format!("{:.2}", -angle.to_degrees()));
    animated("rotate", degrees.collect(), seconds)
}

fn animated(kind: &str, frames: Vec<String>, seconds: f64) -> Group {
    let mut animation = Element::new("animateTransform");
    animation.assign("attributeName", "transform");
    animation.assign("type", kind);
    animation.assign("values", frames.join(";"));
    animation.assign("dur", format!("{seconds:.3}s"));
    animation.assign("repeatCount", "indefinite");
    Group::new().set("transform", format!("{kind}({})", frames[frames.len() - 1])).add(animation)
}

/// Writes to the path given as the first argument, or else to `target/<name>.svg`.
pub(crate) fn save(page: &Document, name: &str) -> std::io::Result<()> {
    let default = || format!("target/{name}.svg").into();
    let path = PathBuf::from(std::env::args_os().nth(1).unwrap_or_else(default));
    path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
    svg::save(&path, page)?;
    println!("wrote {}", path.display());
    Ok(())
}
