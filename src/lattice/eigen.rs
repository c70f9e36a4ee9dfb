//! Eigenvalues and eigenvectors of a symmetric 3×3 matrix of second moments.

use glam::{DMat3, DVec3};

/// Convergence is quadratic, and takes about four sweeps.
const MAX_SWEEPS: usize = 12;

/// xx, yy, xy, zz, xz, yz.
pub(super) type Symmetric = [f64; 6];

pub(super) fn matrix([xx, yy, xy, zz, xz, yz]: Symmetric) -> DMat3 {
    DMat3::from_cols_array(&[xx, xy, xz, xy, yy, yz, xz, yz, zz])
}

/// The eigenvalues, largest first and not negative, and a rotation with their vectors as columns.
///
/// Jacobi's method (1846) gives an orthonormal frame even when eigenvalues coincide, and leaves a
/// diagonal matrix untouched.
pub(super) fn decompose([xx, yy, xy, zz, xz, yz]: Symmetric) -> ([f64; 3], DMat3) {
    let mut diagonal = [xx, yy, zz];
    // Entry r couples the two axes other than r.
    let mut coupling = [yz, xz, xy];
    let mut frame = DVec3::AXES;
    for _ in 0..MAX_SWEEPS {
        let mut settled = true;
        for (p, q, r) in [(0, 1, 2), (1, 2, 0), (2, 0, 1)] {
            let entry = coupling[r];
            // ε² relative to its own two axes, so a thin cell keeps the digits of its small moments.
            if entry * entry <= 1e-32 * (diagonal[p] * diagonal[q]).abs() + 1e-100 {
                continue;
            }
            settled = false;
            let half_gap = 0.5 * (diagonal[q] - diagonal[p]);
            let radius = libm::sqrt(half_gap * half_gap + entry * entry);
            let tan = entry / (half_gap + radius.copysign(half_gap));
            let cos = 1.0 / libm::sqrt(1.0 + tan * tan);
            let sin = tan * cos;
            diagonal[p] -= tan * entry;
            diagonal[q] += tan * entry;
            let (with_p, with_q) = (coupling[q], coupling[p]);
            coupling[q] = cos * with_p - sin * with_q;
            coupling[p] = sin * with_p + cos * with_q;
            coupling[r] = 0.0;
            (frame[p], frame[q]) =
                (cos * frame[p] - sin * frame[q], sin * frame[p] + cos * frame[q]);
        }
        if settled {
            break;
        }
    }
    let mut order = [0, 1, 2];
    for i in [0, 1, 0] {
        if diagonal[order[i]] < diagonal[order[i + 1]] {
            order.swap(i, i + 1);
        }
    }
    let (long, middle) = (forwards(frame[order[0]]), forwards(frame[order[1]]));
    (order.map(|i| not_negative(diagonal[i])), DMat3::from_cols(long, middle, long.cross(middle)))
}

/// Of the two directions along an axis, the one whose largest component is positive.
fn forwards(axis: DVec3) -> DVec3 {
    if axis.max_element() >= -axis.min_element() { axis } else { DVec3::ZERO - axis }
}

/// Unlike `max`, this does not leave the sign of a zero to the platform.
fn not_negative(value: f64) -> f64 {
    if value > 0.0 { value } else { 0.0 }
}

/// The largest eigenvalue, from the characteristic cubic where that is well conditioned.
///
/// It takes a tenth of the time of [`decompose`], and a Potts step is little else.
/// With B = A − mean·1, p² = tr B²/6 and r = det B/(2p³), the eigenvalues are mean + 2p·t for
/// the roots of 4t³ − 3t = r. The outermost root is always simple, so iteration finds it at a
/// fraction of the cost of cos(acos(r)/3).
#[inline]
pub(super) fn largest([xx, yy, xy, zz, xz, yz]: Symmetric) -> f64 {
    let mean = (xx + yy + zz) * (1.0 / 3.0);
    let (x, y, z) = (xx - mean, yy - mean, zz - mean);
    let couplings = xy * xy + xz * xz + yz * yz;
    if couplings == 0.0 {
        return not_negative(xx.max(yy).max(zz));
    }
    let p_squared = (x * x + y * y + z * z + 2.0 * couplings) * (1.0 / 6.0);
    let p = libm::sqrt(p_squared);
    let determinant = x * (y * z - yz * yz) - xy * (xy * z - yz * xz) + xz * (xy * yz - y * xz);
    let r = determinant / (2.0 * p_squared * p);
    if r < -0.9999 {
        // The two largest nearly coincide, and the root's error, ε/√(1 + r), would pass 1e-14.
        return decompose([xx, yy, xy, zz, xz, yz]).0[0];
    }
    let outermost = outermost_root(r.abs());
    let t = if r >= 0.0 {
        outermost
    } else {
        0.5 * (outermost + libm::sqrt(3.0 * (1.0 - outermost * outermost)))
    };
    not_negative(mean + 2.0 * p * t)
}

/// The root of 4t³ − 3t = `r` in [√3/2, 1], for `r` in [0, 1].
fn outermost_root(r: f64) -> f64 {
    // A polynomial fit good to 2e-6, then one step of Halley's method, which cubes the error.
    let square = r * r;
    let t = (0.86602598 + 0.16662269 * r)
        + square * ((-0.04755420 + 0.02197882 * r) + square * (-0.00905493 + 0.00198208 * r));
    let (value, slope) = ((4.0 * t * t - 3.0) * t - r, 12.0 * t * t - 3.0);
    t - value * slope / (slope * slope - 12.0 * t * value)
}
