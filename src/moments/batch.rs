//! Measuring many short rings at once, one to a SIMD lane.

use alloc::vec::Vec;

use glam::DVec2;

use super::Moments;
use super::measure::Region;
use crate::kernel::{Central, measure_eight};
use crate::math::{Point, set_bits};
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

#[inline(always)]
fn deliver<V: Point>(
    results: &Central<[DVec2; 8]>,
    queue: &Queue<V>,
    out: &mut [Option<Moments<V::Vertex>>],
) {
    let mut failed = 0;
    for lane in 0..8 {
        let central = results.lane(lane);
        let moments = Moments::from_central(queue.rings[lane][0].widen(), central);
        out[queue.slots[lane]] = Some(moments);
        failed |= u64::from(!(central.is_proved() & moments.is_normal())) << lane;
    }
    set_bits(failed).for_each(|lane| measure_one(queue.rings[lane], &mut out[queue.slots[lane]]));
}

#[inline(never)]
fn measure_one<V: Point>(ring: &[V], slot: &mut Option<Moments<V::Vertex>>) {
    *slot = ring.measure_if(Moments::is_normal);
}
