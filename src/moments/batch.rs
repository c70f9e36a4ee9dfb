//! Measuring many short rings at once, one to a SIMD lane.

use alloc::vec::Vec;

use glam::DVec2;

use super::Moments;
use super::measure::Region;
use crate::kernel::{Central, measure_eight};
use crate::math::Point;
use crate::simd::Simd;

/// Longer rings fill the lanes well enough by themselves.
const LONGEST: usize = 16;

/// Rings of one length, and where their results go. Equal lengths leave no lane idle.
#[derive(Clone, Copy)]
struct Queue<'a, V> {
    rings: [&'a [V]; 8],
    slots: [usize; 8],
    waiting: usize,
}

#[inline(always)]
pub(crate) fn measure_each<'a, V: Point>(
    simd: impl Simd,
    rings: impl Iterator<Item = &'a [V]>,
    out: &mut Vec<Option<Moments<V::Vertex>>>,
) {
    let mut queues = [Queue { rings: [&[]; 8], slots: [0; 8], waiting: 0 }; LONGEST - 2];
    for ring in rings {
        let slot = out.len();
        out.push(None);
        let Some(queue) = queues.get_mut(ring.len().wrapping_sub(3)) else {
            measure_one(ring, &mut out[slot]);
            continue;
        };
        let lane = queue.waiting % 8;
        (queue.rings[lane], queue.slots[lane], queue.waiting) = (ring, slot, lane + 1);
        if lane == 7 {
            deliver(&measure_eight(simd, &queue.rings), queue, out);
        }
    }
    for queue in &queues {
        (0..queue.waiting % 8)
            .for_each(|lane| measure_one(queue.rings[lane], &mut out[queue.slots[lane]]));
    }
}

// Out of line, so that the lanes are stored once and not again for each one that is read.
#[inline(never)]
fn deliver<V: Point>(
    results: &Central<[DVec2; 8]>,
    queue: &Queue<V>,
    out: &mut [Option<Moments<V::Vertex>>],
) {
    for lane in 0..8 {
        let (central, ring, slot) =
            (results.lane(lane), queue.rings[lane], &mut out[queue.slots[lane]]);
        let moments = Moments::from_central(ring[0].widen(), central);
        if central.is_proved() & moments.is_normal() {
            *slot = Some(moments);
        } else {
            measure_one(ring, slot);
        }
    }
}

#[inline(never)]
fn measure_one<V: Point>(ring: &[V], slot: &mut Option<Moments<V::Vertex>>) {
    *slot = ring.measure_if(Moments::is_normal);
}
