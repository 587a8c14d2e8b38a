//! Factor arrays: weights in bins whose centers are evenly spaced from GuessFactor -1 to +1.

use arrayvec::ArrayVec;

pub const MAX_BINS: usize = 301;

/// Stored inline, so that aiming does not allocate.
pub type FactorArray = ArrayVec<f32, MAX_BINS>;

/// Returns the fractional bin index of `guess_factor`. Bin centers are at integers.
#[inline]
pub fn compute_bin_position(guess_factor: f32, bin_count: usize) -> f32 {
    (guess_factor + 1.0) * 0.5 * (bin_count - 1) as f32
}

/// Returns the index of the bin whose center is nearest to `guess_factor`.
#[inline]
pub fn compute_bin_index(guess_factor: f32, bin_count: usize) -> usize {
    ((compute_bin_position(guess_factor, bin_count) + 0.5) as usize).min(bin_count - 1)
}

#[inline]
pub fn compute_bin_guess_factor(bin: usize, bin_count: usize) -> f64 {
    2.0 * bin as f64 / (bin_count - 1) as f64 - 1.0
}

/// Returns the GuessFactor of the bin with the maximum weight, or of the middle of a run of such
/// bins. Returns 0 if all weights are equal.
pub fn find_peak(factors: &[f32]) -> f64 {
    let max_weight = factors.iter().copied().fold(f32::MIN, |a, b| if b > a { b } else { a });
    let first_index = factors.iter().position(|&weight| weight == max_weight).unwrap_or(0);
    let run_length = factors[first_index..]
        .iter()
        .take_while(|&&weight| weight >= max_weight - max_weight.abs() * 1e-5)
        .count();
    (compute_bin_guess_factor(first_index, factors.len())
        + compute_bin_guess_factor(first_index + run_length.max(1) - 1, factors.len()))
        / 2.0
}
