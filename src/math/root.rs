//! Newton's method within a bracket, safeguarded by bisection as in Numerical Recipes' `rtsafe`.

use super::number::Real;

/// What the function's value at one point says about the root.
pub(crate) enum Probe<N, T> {
    Found(T),
    /// The root is at or above the first number, and the second is a guess at it.
    Above(N, N),
    /// The root is at or below the first number, and the second is a guess at it.
    Below(N, N),
}

/// Probes until a root is found, or else gives the top of a bracket no wider than `resolution`.
pub(crate) fn find_root<N: Real, T>(
    [mut low, mut high]: [N; 2],
    mut guess: N,
    resolution: f64,
    mut probe: impl FnMut(N) -> Probe<N, T>,
) -> Result<T, N> {
    let mut round = 0;
    while (high - low).rounded() > resolution {
        // Guesses that converge do so within eight rounds. After that, every other round bisects.
        if !(low <= guess && guess < high) || (round > 8 && round % 2 == 0) {
            let half = (low + high) * 0.5.into();
            guess = if low <= half && half < high { half } else { low };
        }
        match probe(guess) {
            Probe::Found(root) => return Ok(root),
            Probe::Above(end, next) => (low, guess) = (end, next),
            Probe::Below(end, next) => (high, guess) = (end, next),
        }
        round += 1;
    }
    Err(high)
}
