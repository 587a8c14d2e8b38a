//! A store with a single histogram.

use wavebreak_params::params;

use super::histograms::Histograms;
use crate::learning::{FeatureContext, HistogramConfig, KnnQueryCache, Sample, SampleStore};
use crate::math::MemoryBound;

params! {
    /// One histogram for all situations.
    pub struct FlatStore as "Flat" {}
    state {
        histogram: Histograms,
    }
}

impl SampleStore for FlatStore {
    fn add_sample(&mut self, _: &FeatureContext, sample: Sample, config: &HistogramConfig) {
        self.histogram.add_sample(&[0], &sample, config);
    }

    fn compute_factors(
        &self,
        _: &FeatureContext,
        _: &KnnQueryCache,
        _: &HistogramConfig,
        out: &mut [f32],
    ) {
        self.histogram.blend_histograms(0, self.histogram.get_weight(0), 0.0, out);
    }

    fn estimate_memory_bound(&self, bin_count: u32) -> MemoryBound {
        MemoryBound::from_fixed_bytes(4 * u64::from(bin_count))
    }
}
