//! Union, difference and intersection.

use alloc::vec::Vec;

use glam::DVec2;
use i_overlay::core::overlay_rule::OverlayRule;

use super::grid::Grid;
use super::overlay::{FillRule, overlay};
use crate::boundary::{Rings, Role, Tree, for_each_cycle, is_clear, tolerance, validate};
use crate::math::{Vertex, edges, magnitude, overlap, path_edges, sweep_key};
use crate::polygon::Polygon;

impl<V: Vertex> Polygon<V> {
    /// The points in either polygon. Needs the feature `overlay`.
    ///
    /// In this and the other booleans, crossings are rounded, and all other vertices keep their
    /// bits. Edges that pass within a few roundings of each other count as touching, so no sliver
    /// or slit is left between them. Detail under 2⁻⁶⁰ of the size of the two together may be lost.
    /// It takes about O(n log n) for n vertices and crossings.
    ///
    /// ```
    /// use planimeter::Polygon;
    ///
    /// let bar = Polygon::rectangle([0f32, 1.], [3., 2.])?;
    /// let cross = bar.union(&Polygon::rectangle([1., 0.], [2., 3.])?);
    /// assert_eq!((cross.area(), cross.perimeter()), (5., 12.));
    /// # Ok::<(), planimeter::Error>(())
    /// ```
    #[must_use]
    #[doc(alias("merge", "boolean", "or"))]
    pub fn union(&self, other: &Self) -> Self {
        // Only two slivers at the limit of measurement can have a union that is past it.
        let larger =
            || if self.moments().area < other.moments().area { other } else { self }.clone();
        self.boolean(other, OverlayRule::Union).unwrap_or_else(larger)
    }

    /// The points in this polygon and not in the `other`; `None` if no more than rounding is left.
    /// Needs the feature `overlay`, and is otherwise as [`union`](Self::union).
    ///
    /// ```
    /// use planimeter::Polygon;
    ///
    /// let ground = Polygon::rectangle([0f32, -5.], [100., 0.])?;
    /// let dug = ground.difference(&Polygon::regular([30., 0.], 2., 4)?).unwrap();
    /// assert_eq!(dug.area(), 496.);
    /// # Ok::<(), planimeter::Error>(())
    /// ```
    #[doc(alias("subtract", "crater", "dig"))]
    pub fn difference(&self, other: &Self) -> Option<Self> {
        if !overlap(self.tree.bounds, other.tree.bounds) {
            return Some(self.clone());
        }
        self.boolean(other, OverlayRule::Difference)
    }

    /// The points in both polygons; `None` if they share no more than rounding. Needs the feature
    /// `overlay`, and is otherwise as [`union`](Self::union).
    ///
    /// ```
    /// use planimeter::Polygon;
    ///
    /// let bar = Polygon::rectangle([0f32, 1.], [3., 2.])?;
    /// assert_eq!(bar.intersection(&Polygon::rectangle([1., 0.], [2., 3.])?).unwrap().area(), 1.);
    /// assert_eq!(bar.intersection(&Polygon::rectangle([3., 0.], [4., 3.])?), None);
    /// # Ok::<(), planimeter::Error>(())
    /// ```
    pub fn intersection(&self, other: &Self) -> Option<Self> {
        overlap(self.tree.bounds, other.tree.bounds)
            .then(|| self.boolean(other, OverlayRule::Intersect))?
    }

    fn boolean(&self, other: &Self, rule: OverlayRule) -> Option<Self> {
        let (a, b) = (self.tree.bounds, other.tree.bounds);
        // The rounding of a vast polygon's far ends does not count beside a small one.
        let magnitudes = DVec2::new(magnitude(a), magnitude(b));
        let tolerance =
            tolerance::at::<V>(magnitudes.max_element().min(4.0 * magnitudes.min_element()));
        let shared = [a[0].max(b[0]) - tolerance, a[1].min(b[1]) + tolerance];
        let is_near = |[from, to]: [DVec2; 2]| overlap([from.min(to), from.max(to)], shared);

        let (grid, trees) =
            (&mut Grid::over([a[0].min(b[0]), a[1].max(b[1])]), [&self.tree, &other.tree]);
        let rounded = spliced(grid, trees, rule, shared).unwrap_or_else(|| {
            overlay(grid, trees.map(|tree| &tree.rings), rule, FillRule::NonZero)
        });
        (rounded.len() > 0).then_some(())?;

        // An edge cannot come to cross another without passing a vertex.
        let (margin, moved) =
            (tolerance::at::<V>(magnitudes.max_element()), grid.moved_edges(&rounded, is_near));
        let is_apart =
            || self.tree.rings.len() + other.tree.rings.len() == 2 || !has_shared_vertex(&rounded);
        if is_clear(&rounded, margin, |_| true, &moved) && is_apart() {
            return Self::from_boundary(rounded);
        }
        let valid = validate::repaired(rounded);
        (valid.len() > 0).then_some(())?;
        let unwelded = (rule == OverlayRule::Union).then(|| valid.clone());
        let welded =
            validate::welded_where(valid, |ends| if is_near(ends) { tolerance } else { 0.0 });
        welded.ok().map(validate::close_gaps).or(unwelded).and_then(Self::from_boundary)
    }
}

/// The result where few edges are near the `shared` box, with only those given to the overlay.
fn spliced<V: Vertex>(
    grid: &mut Grid<V>,
    trees: [&Tree<V>; 2],
    rule: OverlayRule,
    shared: [DVec2; 2],
) -> Option<Rings<V>> {
    trees.iter().any(|tree| tree.has_branches()).then_some(())?;
    let bounds = |[a, b]: [V; 2]| [a.widen().min(b.widen()), a.widen().max(b.widen())];
    let is_near = |edge| overlap(bounds(edge), shared);
    // No chord may touch a near edge, or change the winding number beside one.
    let reach = trees.into_iter().fold(shared, |reach, tree| {
        tree.search(
            reach,
            |_, node| overlap(node, shared),
            |reach, from, path| {
                for [least, greatest] in
                    path_edges(from, path).filter(|&edge| is_near(edge)).map(bounds)
                {
                    *reach = [reach[0].min(least), reach[1].max(greatest)];
                }
            },
        )
    });
    let [first, second] = trees.map(|tree| tree.near(|node| overlap(node, reach)));
    let count = |a: &Rings<V>, b: &Rings<V>| a.vertices.len() + b.vertices.len();
    // Sorting out the joined rings costs about a third of an overlay.
    (3 * count(&first, &second) < 2 * count(&trees[0].rings, &trees[1].rings)).then_some(())?;

    let (mut paths, mut ends) = (Rings::default(), Vec::new());
    let mut take = |rings: &Rings<V>, are_near| {
        for [from, to] in rings.iter().flat_map(edges).filter(|&edge| is_near(edge) == are_near) {
            if ends.pop_if(|end| *end == from).is_none() {
                paths.begin(Role::Outline);
            }
            paths.vertices.push(from);
            ends.push(to);
        }
    };
    take(&overlay(grid, [&first, &second], rule, FillRule::NonZero), true);
    // Far from the other polygon, an edge stays or goes by the rule alone.
    let stays = [rule != OverlayRule::Intersect, rule == OverlayRule::Union];
    trees
        .iter()
        .zip(stays)
        .filter(|(_, stays)| *stays)
        .for_each(|(tree, _)| take(&tree.rings, false));

    let sorted = |points: Vec<V>| {
        let mut keys: Vec<_> =
            points.iter().map(|point| sweep_key(point.widen())).zip(0..).collect();
        keys.sort_unstable();
        keys
    };
    let (mut next, mut joined) = (alloc::vec![0; ends.len()], Rings::default());
    for ((end, path), (start, following)) in
        sorted(ends).into_iter().zip(sorted(paths.iter().map(|path| path[0]).collect()))
    {
        next[path] = (end == start).then_some(following)?;
    }
    for_each_cycle(&mut next, |cycle| {
        joined.begin(Role::Outline);
        cycle.iter().for_each(|&path| joined.vertices.extend_from_slice(paths.ring(path)));
    });
    Some(if joined.len() > 0 { validate::repaired(joined) } else { joined })
}

fn has_shared_vertex<V: Vertex>(rings: &Rings<V>) -> bool {
    let mut points: Vec<_> =
        rings.vertices.iter().map(|vertex| sweep_key(vertex.widen())).collect();
    points.sort_unstable();
    points.windows(2).any(|pair| pair[0] == pair[1])
}
