//! From loose directed edges to rings and parts. Construction and clipping both end here.
//!
//! Edges have the interior on their left. Where several meet, each arrival is linked to the
//! departure across the same wedge of interior, so a walk along the links stays beside one
//! connected piece. A walk that passes a point twice is an outline with a hole that touches
//! it, or two holes that touch, and is split there into simple rings.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::ops::Range;

use glam::DVec2;

use super::rings::{Rings, Role};
use crate::exact::{orient, sign, sweep_key};
use crate::vertex::{IntoVertex, Vertex};

/// An edge at a junction: its other end, and its index.
pub(super) type Spoke = (DVec2, usize);

/// Links each edge that arrives at `hub` to the next departure clockwise.
pub(super) fn link(
    hub: DVec2,
    arrivals: &mut [Spoke],
    departures: &mut [Spoke],
    next: &mut [usize],
) {
    let by_angle = |&(a, _): &Spoke, &(b, _): &Spoke| {
        let half = |end| sweep_key(end) < sweep_key(hub);
        half(a).cmp(&half(b)).then_with(|| sign(orient(hub, b, a)))
    };
    if arrivals.len() > 1 {
        arrivals.sort_by(by_angle);
        departures.sort_by(by_angle);
        // The two kinds alternate, so one comparison lines them up. Whatever rounding has done
        // to their order, each edge still gets exactly one successor.
        if by_angle(&arrivals[0], &departures[0]).is_lt() {
            departures.rotate_right(1);
        }
    }
    for (&(_, arrival), &(_, departure)) in arrivals.iter().zip(&*departures) {
        next[arrival] = departure;
    }
}

/// Calls `visit` with each cycle of the permutation `next`, starting from its least index.
pub(super) fn for_each_cycle(mut next: Vec<usize>, mut visit: impl FnMut(&[usize])) {
    const SEEN: usize = usize::MAX;
    let mut cycle = Vec::with_capacity(next.len());
    for start in 0..next.len() {
        let mut at = start;
        while next[at] != SEEN {
            cycle.push(at);
            at = core::mem::replace(&mut next[at], SEEN);
        }
        if !cycle.is_empty() {
            visit(&cycle);
            cycle.clear();
        }
    }
}

impl<V: Vertex> Rings<V> {
    /// The walks round one part: its rings, joined wherever they touch.
    pub(super) fn walks(&self, part: Range<usize>) -> Self {
        let first = self.span(part.start).start;
        let (mut next, mut corners) = (Vec::new(), Vec::new());
        for span in part.map(|ring| self.span(ring)) {
            let (start, end) = (span.start - first, span.end - first);
            next.extend((start + 1..end).chain([start]));
        }
        let vertices = &self.vertices[first..][..next.len()];
        corners.extend(
            next.iter()
                .enumerate()
                .map(|(from, &at)| (sweep_key(vertices[at].widen()), from, at, next[at])),
        );
        corners.sort_unstable();

        let point = |index: usize| vertices[index].widen();
        for junction in corners.chunk_by(|a, b| a.0 == b.0).filter(|corners| corners.len() > 1) {
            let spokes =
                junction.iter().map(|&(_, from, at, to)| ((point(from), from), (point(to), at)));
            let (mut arrivals, mut departures): (Vec<_>, Vec<_>) = spokes.unzip();
            link(point(junction[0].2), &mut arrivals, &mut departures, &mut next);
        }
        let mut walks = Self::with_capacity(vertices.len());
        for_each_cycle(next, |cycle| {
            walks.begin(Role::Outline);
            walks.vertices.extend(cycle.iter().map(|&index| vertices[index]));
        });
        walks
    }

    /// Appends a ring in the role that its winding gives it, unless it encloses nothing.
    pub(super) fn push_wound(&mut self, ring: impl IntoIterator<Item: IntoVertex<V>>) {
        let count = self.len();
        self.begin(Role::Outline);
        self.vertices.extend(ring.into_iter().map(IntoVertex::into_vertex));
        match Role::of(self.ring(count)) {
            Some(role) => self.recast_last(role),
            None => self.truncate(count),
        }
    }

    /// Appends the simple rings of a walk that may pass some points more than once.
    pub(super) fn push_split(&mut self, walk: &[V]) {
        let (mut path, mut seen) = (Vec::<V>::new(), BTreeMap::new());
        let before = self.len();
        for &vertex in walk {
            let earlier = *seen.entry(sweep_key(vertex.widen())).or_insert(path.len());
            if earlier < path.len() {
                self.push_wound(&path[earlier..]);
                for left in path.drain(earlier + 1..) {
                    seen.remove(&sweep_key(left.widen()));
                }
            } else {
                path.push(vertex);
            }
        }
        self.push_wound(&path);
        self.touching |= self.len() > before + 1;
    }

    /// Calls `visit` with the rings of each part, given the outline that each ring belongs to.
    pub(super) fn for_each_part(&self, owners: &[Option<usize>], visit: impl FnMut(&[usize])) {
        let mut order: Vec<_> = (0..self.len()).filter(|&ring| owners[ring].is_some()).collect();
        order.sort_by_key(|&ring| (owners[ring], self.role(ring)));
        order.chunk_by(|&a, &b| owners[a] == owners[b]).for_each(visit);
    }
}
