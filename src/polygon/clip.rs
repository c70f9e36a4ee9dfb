//! Cutting a polygon into its true pieces.
//!
//! The boundary falls into runs strictly behind the line. In the result, the end of each run is
//! joined along the line to the start of another. Those joins do not overlap, so in order along
//! the line the k-th end meets the k-th start.

use alloc::collections::BinaryHeap;
use alloc::vec;
use alloc::vec::Vec;
use core::cmp::Ordering;
use core::ops::Range;

use glam::DVec2;

use super::rings::{Rings, Role};
use super::stitch::for_each_cycle;
use super::{Polygon, nest};
use crate::crossings::edge;
use crate::exact::{orient, sign};
use crate::half_plane::HalfPlane;
use crate::line::Line;
use crate::vertex::{Vertex, narrow};

impl<V: Vertex> Polygon<V> {
    /// The part that lies in `plane`, in its true pieces, with no bridges along the cut.
    ///
    /// Holes stay with the piece around them, or open where the line cuts them. Uncut vertices
    /// come through unchanged. `None` if no area is kept, or all of it collapses when the cut
    /// points are rounded. It takes O(n + k log k) for k crossings, and at most O(n log² n) to
    /// share many holes among many pieces.
    ///
    /// ```
    /// use planimeter::{HalfPlane, Polygon};
    ///
    /// let catamaran = [[0., 0.], [1., 0.], [1., 2.], [4., 2.], [4., 0.], [5., 0.], [5., 3.], [0., 3.]];
    /// let wet = Polygon::new(catamaran)?.clip(HalfPlane::below(1.)).unwrap();
    /// assert_eq!((wet.parts().count(), wet.perimeter()), (2, 8.));
    /// # Ok::<(), planimeter::Error>(())
    /// ```
    #[doc(alias("cut", "intersection"))]
    pub fn clip(&self, plane: HalfPlane<V>) -> Option<Self> {
        match plane.line.holds_box(self.bounds) {
            Some(all) => all.then(|| self.clone()),
            None => Self::from_boundary(self.rings.clipped(&plane.line)),
        }
    }

    /// The part in `plane`, then the part beyond it, with identical cut points.
    ///
    /// Each is as [`clip`](Self::clip) gives it.
    ///
    /// ```
    /// use planimeter::{HalfPlane, Polygon};
    ///
    /// let loaf = Polygon::rectangle([0., 0.], [4., 1.])?;
    /// let (left, right) = loaf.split(HalfPlane::through([1., -5.], [1., 5.])?);
    /// assert_eq!((left.unwrap().area(), right.unwrap().area()), (1., 3.));
    /// # Ok::<(), planimeter::Error>(())
    /// ```
    #[doc(alias = "slice")]
    pub fn split(&self, plane: HalfPlane<V>) -> (Option<Self>, Option<Self>) {
        (self.clip(plane), self.clip(plane.flipped()))
    }
}

/// Kept vertices of one ring, between the edge that enters and the edge that leaves.
struct Run<'a, V> {
    /// In two stretches, since a run may pass the end of the ring.
    vertices: [&'a [V]; 2],
    entry: V,
    exit: V,
}

impl<'a, V: Vertex> Run<'a, V> {
    #[inline]
    fn new(ring: &'a [V], [entry, exit]: [usize; 2], cuts: [DVec2; 2]) -> Self {
        let (rest, start) = (&ring[entry + 1..], &ring[..exit + 1]);
        let vertices = if entry < exit { [&rest[..exit - entry], &[]] } else { [rest, start] };
        Self { vertices, entry: narrow(cuts[0]), exit: narrow(cuts[1]) }
    }

    #[inline]
    fn append_to(&self, walk: &mut Vec<V>) {
        let [first, second] = self.vertices;
        if first.first().or(second.first()) != Some(&self.entry) {
            push_new(walk, self.entry);
        } else if walk.last() == Some(&self.entry) {
            walk.pop();
        }
        walk.extend_from_slice(first);
        walk.extend_from_slice(second);
        push_new(walk, self.exit);
    }
}

#[inline]
fn push_new<V: Vertex>(walk: &mut Vec<V>, vertex: V) {
    if walk.last() != Some(&vertex) {
        walk.push(vertex);
    }
}

#[inline]
fn drop_closing_vertex<V: Vertex>(walk: &mut Vec<V>) {
    if walk.first() == walk.last() {
        walk.pop();
    }
}

impl<V: Vertex> Rings<V> {
    /// The boundary of what lies behind the line.
    pub(super) fn clipped(&self, line: &Line) -> Self {
        if let Some(piece) = self.clipped_once(line) {
            return piece;
        }
        let mut kept = Self::default();
        for part in self.parts() {
            if self.touching && part.len() > 1 {
                let walks = self.walks(part);
                kept.push_pieces(&walks.clipped_loops(0..walks.len(), line, true));
            } else {
                kept.push_pieces(&self.clipped_loops(part, line, false));
            }
        }
        kept
    }

    /// The shortcut for one ring that the line enters once, which leaves nothing to sort.
    #[inline]
    fn clipped_once(&self, line: &Line) -> Option<Self> {
        let ring = (self.len() == 1).then_some(self.vertices.as_slice())?;
        let (mut first, mut count) = (None, 0);
        line.for_each_run(ring, |ends, cuts| (first, count) = (Some((ends, cuts)), count + 1));
        let (ends, cuts) = first.filter(|_| count == 1)?;
        let run = Run::new(ring, ends, cuts);
        let mut piece = Self::with_capacity(run.vertices[0].len() + run.vertices[1].len() + 2);
        piece.begin(Role::Outline);
        run.append_to(&mut piece.vertices);
        drop_closing_vertex(&mut piece.vertices);
        // If rounding has turned it inside out, measuring it will tell.
        if piece.vertices.len() < 3 {
            piece.truncate(0);
        }
        Some(piece)
    }

    /// The outlines and holes, in no order, of what is left of one part.
    fn clipped_loops(&self, part: Range<usize>, line: &Line, mut may_touch: bool) -> Self {
        let (mut runs, mut entries, mut exits) = (Vec::new(), Vec::new(), Vec::new());
        let mut whole = Vec::new();
        for ring in self.some(part) {
            let is_whole = line.for_each_run(ring, |ends, cuts| {
                let [[outer, inner], leaving] = ends.map(|index| edge(ring, index).map(V::widen));
                let gate = |edge, cut| Gate { edge, position: line.position(cut), run: runs.len() };
                entries.push(gate([inner, outer], cuts[0]));
                exits.push(gate(leaving, cuts[1]));
                runs.push(Run::new(ring, ends, cuts));
            });
            whole.extend(is_whole.then_some(ring));
        }
        let (entries, exits) = (in_order(entries), in_order(exits));
        let mut next = vec![0; runs.len()];
        exits.iter().zip(&entries).for_each(|(exit, entry)| next[exit.run] = entry.run);
        // Where one join ends and the next begins, a corner touches the line from inside.
        let mut gaps = entries.iter().zip(exits.iter().skip(1));
        may_touch |= gaps.any(|(entry, exit)| runs[entry.run].entry == runs[exit.run].exit);

        let (mut loops, mut walk) = (Self::default(), Vec::new());
        let mut push =
            |walk: &[V]| if may_touch { loops.push_split(walk) } else { loops.push_wound(walk) };
        for_each_cycle(next, |cycle| {
            walk.clear();
            cycle.iter().for_each(|&run| runs[run].append_to(&mut walk));
            drop_closing_vertex(&mut walk);
            push(&walk);
        });
        whole.into_iter().for_each(push);
        loops
    }

    /// Appends the outlines and holes that are left of one part, as parts.
    fn push_pieces(&mut self, loops: &Self) {
        self.touching |= loops.touching;
        self.vertices.reserve(loops.vertices.len());
        if (0..loops.len()).all(|ring| loops.role(ring) == Role::Outline) {
            loops.iter().for_each(|ring| self.push(Role::Outline, ring));
        } else {
            loops.for_each_part(&nest::owners(loops), |part| {
                self.push_rounded_part(part.iter().map(|&ring| loops.ring(ring)));
            });
        }
    }
}

/// An edge that crosses the line. Gates are ordered along it, with the kept side on the left.
#[derive(Clone, Copy)]
struct Gate {
    /// The end behind the line, then the other.
    edge: [DVec2; 2],
    position: f64,
    run: usize,
}

impl Gate {
    /// Which side of this edge all of the other lies on, if it keeps to one.
    fn side_of(&self, other: &Self) -> Option<Ordering> {
        let [a, b] = other.edge.map(|end| sign(orient(self.edge[0], self.edge[1], end)));
        (a != b.reverse()).then_some(a.then(b))
    }
}

/// Exact for edges that do not cross each other, however close their cut points are.
impl Ord for Gate {
    fn cmp(&self, other: &Self) -> Ordering {
        let exact = other.side_of(self).or_else(|| self.side_of(other).map(Ordering::reverse));
        exact.unwrap_or_else(|| self.position.total_cmp(&other.position))
    }
}

impl PartialOrd for Gate {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Gate {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Gate {}

fn in_order(mut gates: Vec<Gate>) -> Vec<Gate> {
    gates.sort_by(|a, b| a.position.total_cmp(&b.position));
    // Edges that cross by a rounding error can make the exact order inconsistent. A slice sort
    // may then panic, where a heap only misplaces them.
    if gates.is_sorted() { gates } else { BinaryHeap::from(gates).into_sorted_vec() }
}
