//! Gives each hole to the outline round it, where no rings touch or cross.

use alloc::vec::Vec;
use core::cell::OnceCell;

use super::rings::{Rings, Role};
use super::tree::Tree;
use super::validate;
use crate::math::{Vertex, overlap};
use crate::simd::bounding_box;

/// For each hole, the innermost outline that holds it. `None` if there is none, or if trying so many
/// outlines would cost as much as a sweep.
pub(crate) fn owners<V: Vertex>(outlines: &[&[V]], holes: &[&[V]]) -> Option<Vec<usize>> {
    if outlines.len() == 1 || holes.is_empty() {
        return Some(alloc::vec![0; holes.len()]);
    }
    let vertices: usize = outlines.iter().chain(holes).map(|ring| ring.len()).sum();
    (outlines.len() * holes.len() <= 32 * vertices).then_some(())?;
    let mut boxes: Vec<_> = outlines.iter().map(|ring| bounding_box(ring)).zip(0..).collect();
    // Of two outlines round one point, the inner is the narrower.
    boxes.sort_by(|(a, _), (b, _)| (a[1].x - a[0].x).total_cmp(&(b[1].x - b[0].x)));
    let trees = alloc::vec![OnceCell::new(); outlines.len()];
    let owner = |hole: &&[V]| {
        let point = hole[0].widen();
        let near = boxes.iter().filter(|(bounds, _)| overlap([point; 2], *bounds));
        let mut near = near.map(|&(_, outline)| outline).peekable();
        let tree =
            |i: usize| trees[i].get_or_init(|| Tree::new(Rings::outline(outlines[i].into())));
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

impl<V: Vertex> Rings<V> {
    /// The same rings, with each outline followed by its own holes.
    pub(crate) fn nested(self) -> Self {
        let [outlines, holes] =
            [Role::Outline, Role::Hole].map(|role| Vec::from_iter(self.that_are(role)));
        let Some(owners) = owners(&outlines, &holes) else { return validate::repaired(self) };
        let mut owned: Vec<_> = owners.into_iter().zip(holes).collect();
        owned.sort_by_key(|&(owner, _)| owner);
        let (mut nested, mut owned) =
            (Self::with_capacity(self.vertices.len()), owned.into_iter().peekable());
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
