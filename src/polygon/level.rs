//! The line that cuts off a given area.
//!
//! Take h along the normal and u across it. The area under a level is ∮ u dh over the edges
//! under it, since the cut itself has dh = 0. Between two vertex levels that is a quadratic. So
//! Newton steps look for the right slab, and the quadratic is then solved.

use alloc::vec::Vec;

use glam::{DVec2, dvec2};

use super::Polygon;
use crate::error::Error;
use crate::half_plane::HalfPlane;
use crate::kernel::{Double, Pair, Real, Xy};
use crate::line::Line;
use crate::spread::Spread;
use crate::vertex::{IntoVertex, Precision, Scalar, Vertex, narrow, power_of_two};

impl<V: Vertex> Polygon<V> {
    /// The half-plane with this outward normal that keeps `area`, to 1e-12 of the whole.
    ///
    /// It gives a draft, a tank level, a plastic neutral axis or a volume-of-fluid interface.
    /// Where a gap between parts leaves a choice, it is the lowest level, even if `area` has been
    /// rounded past the gap. Zero and the whole
    /// area give the lines that touch the polygon. O(n): the cost of a few
    /// [`clipped_moments`](Self::clipped_moments).
    ///
    /// # Errors
    /// [`Error::AreaOutOfRange`] unless 0 ≤ `area` ≤ [`area`](Self::area), and
    /// [`Error::InvalidArgument`] if the normal is zero or not finite.
    ///
    /// ```
    /// let funnel = planimeter::Polygon::new([[0f64, 0.], [4., 4.], [-4., 4.]])?;
    /// assert_eq!(funnel.half_plane_for_area([0., 1.], 9.)?.point().y, 3.);
    /// # Ok::<(), planimeter::Error>(())
    /// ```
    #[doc(alias("PLIC", "draft", "fill level", "volume of fluid"))]
    pub fn half_plane_for_area(
        &self,
        outward_normal: impl IntoVertex<V>,
        area: V::Scalar,
    ) -> Result<HalfPlane<V>, Error> {
        let line =
            Line::new(self.vertices()[0].widen(), outward_normal.into_vertex().widen(), 0.0)?;
        let (area, whole) = (area.widen(), self.area().widen());
        if !(0.0..=whole).contains(&area) {
            return Err(Error::AreaOutOfRange { area, whole });
        }
        Ok(HalfPlane::behind(if area == 0.0 {
            self.support(line.flipped()).flipped()
        } else if area == whole {
            self.support(line)
        } else {
            self.level_line(line, area)
        }))
    }

    /// The line, moved forward until nothing is in front of it.
    fn support(&self, line: Line) -> Line {
        self.vertices().iter().map(|vertex| vertex.widen()).fold(line, |line, anchor| {
            if line.height(anchor) > 0.0 { Line { anchor, ..line } } else { line }
        })
    }

    fn level_line(&self, line: Line, area: f64) -> Line {
        let profile = Profile::<V, f64>::new(self, line);
        // Rounding moves each vertex by a share of its distance from the anchor.
        let (size, normal) = (self.bounds[1] - self.bounds[0], line.normal.abs());
        let loss = profile.travel.dot(dvec2(size.dot(normal), size.dot(dvec2(normal.y, normal.x))));
        if loss < 4096.0 * self.moments.area * normal.length_squared() {
            profile.line_for(area)
        } else {
            Profile::<V, Double>::new(self, line).line_for(area)
        }
    }
}

/// Edges to a block. A block wholly above or below a level is passed in one step.
const BLOCK: usize = 24;

/// Consecutive edges: from `start` through `vertices`.
#[derive(Clone, Copy)]
struct Block<'a, V, N> {
    start: V,
    vertices: &'a [V],
    heights: [N; 2],
    /// 2 ∫ u dh.
    area: N,
}

/// The area under each level. Lengths are in units of the normal.
struct Profile<'a, V, N> {
    polygon: &'a Polygon<V>,
    line: Line,
    /// The first block stands apart, so that a short ring needs no allocation.
    first: Option<Block<'a, V, N>>,
    others: Vec<Block<'a, V, N>>,
    /// Σ |du| and Σ |dh|.
    travel: DVec2,
}

/// The slab between vertex levels that holds some level, and the quadratic about that level.
struct Slab<N> {
    floor: N,
    ceiling: N,
    area: N,
    width: N,
    /// The rate at which the width grows.
    flare: N,
}

fn lower<N: Real>(a: N, b: N) -> N {
    if a < b { a } else { b }
}

fn higher<N: Real>(a: N, b: N) -> N {
    if a > b { a } else { b }
}

impl<'a, V: Vertex, N: Real> Profile<'a, V, N> {
    fn new(polygon: &'a Polygon<V>, line: Line) -> Self {
        let mut profile =
            Self { polygon, line, first: None, others: Vec::new(), travel: DVec2::ZERO };
        profile.others.reserve((polygon.vertices().len() - 1) / BLOCK);
        for ring in polygon.rings() {
            let mut start = ring[ring.len() - 1];
            for vertices in ring.chunks(BLOCK) {
                let mut a = profile.project(start);
                let mut block = Block { start, vertices, heights: [a.y; 2], area: 0.0.into() };
                for &vertex in vertices {
                    let b = profile.project(vertex);
                    block.area = block.area + (a.x + b.x) * (b.y - a.y);
                    block.heights = [lower(block.heights[0], b.y), higher(block.heights[1], b.y)];
                    profile.travel += dvec2((b.x - a.x).rounded(), (b.y - a.y).rounded()).abs();
                    (a, start) = (b, vertex);
                }
                profile.others.extend(profile.first.replace(block));
            }
        }
        profile
    }

    /// (u, h).
    #[inline(always)]
    fn project(&self, vertex: V) -> Xy<N> {
        let (point, normal) =
            (Xy::from(vertex.widen()) - self.line.anchor.into(), Xy::from(self.line.normal));
        Xy { x: (point * normal.swapped()).difference().x, y: (point * normal).total().x }
    }

    fn blocks(&self) -> impl Iterator<Item = &Block<'a, V, N>> {
        self.others.iter().chain(&self.first)
    }

    /// The slab with `floor <= level < ceiling`.
    fn slab(&self, level: N) -> Slab<N> {
        let [zero, bottom, top] = [0.0, f64::MIN, f64::MAX].map(N::from);
        let mut slab = Slab { floor: bottom, ceiling: top, area: zero, width: zero, flare: zero };
        for block in self.blocks() {
            if block.heights[1] <= level {
                slab.area = slab.area + block.area;
                slab.floor = higher(slab.floor, block.heights[1]);
                continue;
            } else if block.heights[0] > level {
                slab.ceiling = lower(slab.ceiling, block.heights[0]);
                continue;
            }
            let mut a = self.project(block.start);
            for &vertex in block.vertices {
                let b = self.project(vertex);
                let (a_under, b_under) = (a.y <= level, b.y <= level);
                let pick = |under, over| core::hint::select_unpredictable(b_under, under, over);
                slab.floor = higher(slab.floor, pick(b.y, bottom));
                slab.ceiling = lower(slab.ceiling, pick(top, b.y));
                if a_under == b_under {
                    slab.area = slab.area + pick((a.x + b.x) * (b.y - a.y), zero);
                } else {
                    slab.cross(a, b, level);
                }
                a = b;
            }
        }
        slab.area = slab.area * 0.5.into();
        slab
    }

    fn line_for(&self, area: f64) -> Line {
        // An `f32` area may have been rounded past a gap, which only several parts can have.
        let is_coarse = V::Scalar::EPSILON > f64::EPSILON && self.polygon.rings.len() > 1;
        if is_coarse {
            let [under, over] = [-1.0, 1.0].map(|way| area * (1.0 + way * V::Scalar::EPSILON));
            let line = self.solve(under);
            let slab = self.slab(self.project(narrow(line.anchor)).y + line.offset.into());
            let next = self.slab(slab.ceiling);
            let is_gap = next.width.rounded() == 0.0 && next.flare.rounded() == 0.0;
            if is_gap
                && next.ceiling < f64::MAX.into()
                && next.area.rounded() <= over * line.normal.length_squared()
            {
                return self.through_nearest_vertex(slab.ceiling);
            }
        }
        self.solve(area)
    }

    fn solve(&self, area: f64) -> Line {
        let (moments, normal) = (&self.polygon.moments, self.line.normal);
        let (target, whole) =
            (area * normal.length_squared(), moments.area * normal.length_squared());
        // Aiming a little low finds the foot of a gap, whichever way its area was rounded.
        let slack = (2e-13 * whole).min(1e-6 * target);
        let aim = target - slack;

        let extremes = self.blocks().map(|block| block.heights);
        let range = extremes.reduce(|[a, b], [c, d]| [lower(a, c), higher(b, d)]);
        let [mut low, mut high] = range.unwrap_or([0.0.into(); 2]);
        // The first guess is right for a rectangle with the same centroid and spread.
        let Spread { xx, yy, xy } = moments.spread;
        let variance = (normal * normal).dot(dvec2(xx, yy)) + 2.0 * normal.x * normal.y * xy;
        let center = ((moments.anchor - self.line.anchor) + moments.offset).dot(normal);
        let mut level = N::from(
            center + libm::sqrt(12.0 * variance / moments.area) * (area / moments.area - 0.5),
        );

        for step in 0.. {
            // Every slab tried leaves the bracket. Bisecting now and then bounds their number.
            if !(low <= level && level < high) || (step > 8 && step % 2 == 0) {
                level = (low + high) * 0.5.into();
                level = if low <= level && level < high { level } else { low };
            }
            if level >= high {
                break;
            }
            let slab = self.slab(level);
            let (base, width, flare) =
                (slab.area.rounded(), slab.width.rounded(), slab.flare.rounded());
            let at = |end: N| {
                let rise = (end - level).rounded();
                (base + rise * (width + 0.5 * flare * rise), width + flare * rise)
            };
            let ((floor_area, floor_width), (ceiling_area, ceiling_width)) =
                (at(slab.floor), at(slab.ceiling));
            if floor_area >= aim {
                (high, level) =
                    (slab.floor, slab.floor + ((aim - floor_area) / floor_width).into());
            } else if ceiling_area < aim {
                (low, level) =
                    (slab.ceiling, slab.ceiling + ((aim - ceiling_area) / ceiling_width).into());
            } else if ceiling_area <= target + slack {
                return self.through_nearest_vertex(slab.ceiling);
            } else {
                // Solved from the floor, where the width may be zero but the remainder is not.
                let rest = target - floor_area;
                let root = libm::sqrt((floor_width * floor_width + 2.0 * flare * rest).max(0.0));
                let level = lower(
                    slab.floor + (2.0 * rest / (floor_width + root)).abs().into(),
                    slab.ceiling,
                );
                let near = !N::EXTENDED && target > 1e-3 * whole;
                return if near {
                    Line { offset: level.rounded(), ..self.line }
                } else {
                    self.through_nearest_vertex(level)
                };
            }
        }
        self.through_nearest_vertex(high)
    }

    /// The line at a level, anchored so that its offset is as small and as precise as can be.
    fn through_nearest_vertex(&self, level: N) -> Line {
        let lines = self.polygon.vertices().iter().map(|&vertex| {
            let offset = (level - self.project(vertex).y).rounded();
            Line { anchor: vertex.widen(), offset, ..self.line }
        });
        lines.min_by(|a, b| a.offset.abs().total_cmp(&b.offset.abs())).unwrap_or(self.line)
    }
}

impl<N: Real> Slab<N> {
    /// Takes in an edge that crosses the level.
    #[inline(always)]
    fn cross(&mut self, a: Xy<N>, b: Xy<N>, level: N) {
        let rise = b.y - a.y;
        let under = core::hint::select_unpredictable(a.y <= level, a, b);
        // An edge this flat holds no area, and its slope would overflow.
        if rise.rounded().abs() > power_of_two(-600) {
            let (slope, sign) = ((b.x - a.x) / rise, rise.sign());
            let across = under.x + slope * (level - under.y);
            self.area = self.area + sign * (under.x + across) * (level - under.y);
            self.width = self.width + sign * across;
            self.flare = self.flare + sign * slope;
        }
    }
}
