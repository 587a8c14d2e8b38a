//! Smoothing kernels, which distribute one sample's weight over the bins.

use dyn_clone::DynClone;
use wavebreak_params::{family, params};
use wide::f32x4;

use super::Sample;
use crate::math::{FactorArray, compute_bin_index, compute_bin_position};

pub trait SmoothingKernel: DynClone {
    /// Adds `weight` at the sample's GuessFactor, and the kernel's smaller weights around it.
    fn add_sample(&self, sample: &Sample, weight: f32, bins: &mut [f32]);

    /// Adds one of many samples to initially empty `bins`, faster than [`Self::add_sample`]. Call
    /// [`Self::finish_accumulation`] after the last sample.
    fn accumulate_sample(&self, sample: &Sample, weight: f32, bins: &mut [f32]) {
        self.add_sample(sample, weight, bins);
    }

    fn finish_accumulation(&self, _bins: &mut [f32]) {}
}

dyn_clone::clone_trait_object!(SmoothingKernel);

family!("distributer": dyn SmoothingKernel {
    "point" => PointKernel,
    "triangle" => TriangularKernel,
    "exponential" => ExponentialKernel,
    "interval" => IntervalKernel,
});

params! {
    /// Adds all of a sample's weight to one bin.
    pub struct PointKernel as "Point" {}
}

impl SmoothingKernel for PointKernel {
    fn add_sample(&self, sample: &Sample, weight: f32, bins: &mut [f32]) {
        bins[compute_bin_index(sample.guess_factor, bins.len())] += weight;
    }
}

params! {
    /// The weight decreases linearly on both sides of the sample.
    pub struct TriangularKernel as "Triangle" {
        /// Width of the triangle's base, in tank widths.
        width as "width": f32 = 1, in 0.25..=8 "tanks", primary;
    }
}

impl SmoothingKernel for TriangularKernel {
    fn add_sample(&self, sample: &Sample, weight: f32, bins: &mut [f32]) {
        let (center, half_width) = convert_to_bin_units(sample, bins.len());
        // At least one bin on each side, or a narrow triangle could fall between two bin centers.
        let radius = (half_width * self.width).max(1.0);
        let slope = weight / radius;
        add_weights_within_radius(bins, center, radius, |distance| weight - distance * slope);
    }
}

params! {
    /// The weight covers every bin and decays exponentially with distance from the sample.
    pub struct ExponentialKernel as "Exponential" {
        /// Distance over which the weight halves, in GuessFactors.
        half_distance as "half_distance": f32 = 0.1, in 0.01..=1 "GuessFactors", primary;
    }
}

impl SmoothingKernel for ExponentialKernel {
    fn add_sample(&self, sample: &Sample, weight: f32, bins: &mut [f32]) {
        let mut sample_weights: FactorArray = bins.iter().map(|_| 0.0).collect();
        self.accumulate_sample(sample, weight, &mut sample_weights);
        self.finish_accumulation(&mut sample_weights);
        bins.iter_mut().zip(sample_weights).for_each(|(bin, added_weight)| *bin += added_weight);
    }

    fn accumulate_sample(&self, sample: &Sample, weight: f32, bins: &mut [f32]) {
        let (center, _) = convert_to_bin_units(sample, bins.len());
        let lower_bin = (center as usize).min(bins.len() - 2);
        let fraction = center - lower_bin as f32;
        bins[lower_bin] += weight * (1.0 - fraction);
        bins[lower_bin + 1] += weight * fraction;
    }

    /// Spreads the weight of all samples with one pass in each direction.
    fn finish_accumulation(&self, bins: &mut [f32]) {
        let decay_per_bin = libm::exp2f(-2.0 / ((bins.len() - 1) as f32 * self.half_distance));
        // Flush to zero above the subnormal range, where arithmetic is slow.
        let apply_decay =
            |carried: f32| if carried > 1e-25 { carried * decay_per_bin } else { 0.0 };
        let (points, mut carried): (FactorArray, f32) = (bins.iter().copied().collect(), 0.0);
        for bin in bins.iter_mut() {
            *bin += carried;
            carried = apply_decay(*bin);
        }
        carried = 0.0;
        for (bin, point) in bins.iter_mut().zip(points).rev() {
            *bin += carried;
            carried = apply_decay(carried + point);
        }
    }
}

params! {
    /// Adds the full weight to every bin that would have hit, so that each bin counts hits.
    pub struct IntervalKernel as "Interval" {}
}

impl SmoothingKernel for IntervalKernel {
    fn add_sample(&self, sample: &Sample, weight: f32, bins: &mut [f32]) {
        let (center, half_width) = convert_to_bin_units(sample, bins.len());
        let radius = half_width.max(0.5) + 0.5;
        add_weights_within_radius(bins, center, radius, |distance| {
            weight * (radius - distance).fast_min(f32x4::ONE)
        });
    }
}

/// Returns the sample's center and half-width, in bins.
#[inline]
fn convert_to_bin_units(sample: &Sample, bin_count: usize) -> (f32, f32) {
    (
        compute_bin_position(sample.guess_factor.clamp(-1.0, 1.0), bin_count),
        sample.half_width * 0.5 * (bin_count - 1) as f32,
    )
}

/// Adds `compute_weight(distance)` to each bin within `radius` of `center`.
#[inline]
fn add_weights_within_radius(
    bins: &mut [f32],
    center: f32,
    radius: f32,
    compute_weight: impl Fn(f32x4) -> f32x4,
) {
    let (first, end) =
        ((center - radius + 1.0) as u32 as usize, (center + radius) as u32 as usize + 1);
    let mut bin_indices = f32x4::from_array([0.0, 1.0, 2.0, 3.0]) + first as i32 as f32;
    let mut compute_next_weights = || {
        let weights = compute_weight((bin_indices - center).abs()).fast_max(f32x4::ZERO);
        bin_indices += 4.0;
        weights
    };
    let end = (first + (end - first).next_multiple_of(4)).min(bins.len());
    let (chunks, remainder) = bins[first..end].as_chunks_mut::<4>();
    chunks
        .iter_mut()
        .for_each(|chunk| *chunk = (f32x4::from_array(*chunk) + compute_next_weights()).to_array());
    remainder
        .iter_mut()
        .zip(compute_next_weights().to_array())
        .for_each(|(bin, weight)| *bin += weight);
}
