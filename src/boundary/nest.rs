//! Gives each hole to the outline round it, where no rings touch or cross.

use alloc::vec::Vec;
use core::cell::OnceCell;

use glam::DVec2;

use super::rings::Rings;
use super::role::Role;
use super::tree::Tree;
use super::validate;
use crate::math::{Precision, total_order};
use crate::simd::bounding_box;

/// For each hole, the innermost outline that holds it. `None` if there is none, or if trying so many
/// outlines would cost as much as a sweep.
pub(crate) fn owners(outlines: &[&[DVec2]], holes: &[&[DVec2]]) -> Option<Vec<usize>> {
    if outlines.len() == 1 || holes.is_empty() {
        return Some(alloc::vec![0; holes.len()]);
    }
    let vertices: usize = outlines.iter().chain(holes).map(|ring| ring.len()).sum();
    (outlines.len() * holes.len() <= 32 * vertices).then_some(())?;
    let mut boxes: Vec<_> = outlines.iter().map(|ring| bounding_box(ring)).zip(0..).collect();
    // Of two outlines round one point, the inner is the narrower.
    boxes.sort_by_cached_key(|(bounds, _)| total_order(bounds.size().x));
    let trees = alloc::vec![OnceCell::new(); outlines.len()];
    let owner = |hole: &&[DVec2]| {
        let point = hole[0];
        let near = boxes.iter().filter(|(bounds, _)| bounds.contains(point));
        let mut near = near.map(|&(_, outline)| outline).peekable();
        let tree = |i: usize| {
            trees[i]
                .get_or_init(|| Tree::new(Rings::outline(outlines[i].into(), Precision::Double)))
        };
        loop {
            // The last one needs no test.
            let outline = near.next()?;
            if near.peek().is_none() || tree(outline).encloses(&point)? {
                return Some(outline);
            }
        }
    };
    holes.iter().map(owner).collect()
}

impl Rings {
    /// The rings in order, with each outline followed by its own holes.
    pub(crate) fn nested(self) -> Self {
        let [outlines, holes] = [Role::Outline, Role::Hole]
            .map(|role| Vec::from_iter(self.layout().that_are(role).map(|ring| self.ring(ring))));
        let Some(owners) = owners(&outlines, &holes) else { return validate::repaired(self) };
        let mut owned: Vec<_> = owners.into_iter().zip(holes).collect();
        owned.sort_by_cached_key(|&(owner, _)| owner as u64);
        let mut nested = Self::with_capacity(self.vertices.len(), self.precision);
        let mut owned = owned.into_iter().peekable();
        for (index, outline) in outlines.into_iter().enumerate() {
            nested.push(Role::Outline, outline);
            while let Some((_, hole)) = owned.next_if(|&(owner, _)| owner == index) {
                nested.push(Role::Hole, hole);
            }
        }
        nested.touching = self.touching;
        nested
    }
}
