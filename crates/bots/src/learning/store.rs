//! Sample stores: each keeps the samples of one opponent, and finds those with features similar to
//! a query.

mod histograms;

use dyn_clone::DynClone;
pub use knn::{KnnQueryCache, KnnStore};
use wavebreak_params::family;
use wavebreak_protocol::BattleRules;

use super::{FeatureContext, Sample, SmoothingKernel};
use crate::diagnostics::{InspectorData, PartRole};
use crate::math::MemoryBound;

pub trait SampleStore: DynClone {
    fn add_sample(
        &mut self,
        feature_context: &FeatureContext,
        sample: Sample,
        config: &HistogramConfig,
    );

    /// Writes the factor array to `out`, which must be all zeros on entry.
    fn compute_factors(
        &self,
        feature_context: &FeatureContext,
        knn_cache: &KnnQueryCache,
        config: &HistogramConfig,
        out: &mut [f32],
    );

    fn estimate_memory_bound(&self, bin_count: u32) -> MemoryBound;

    /// Reduces an empty store's capacity to one opponent's share.
    fn limit_capacity(&mut self, _: &BattleRules) {}

    /// Creates the inspector data for the store's contents around the current features.
    fn create_panel(
        &self,
        _title: &str,
        _setup_path: String,
        _: PartRole,
        _: &FeatureContext,
        _: &HistogramConfig,
    ) -> Option<InspectorData> {
        None
    }
}

dyn_clone::clone_trait_object!(SampleStore);

family!("store": dyn SampleStore {
    "flat" => FlatStore in mod flat,
    "grid" => GridStore in mod grid,
    "tree" => TreeStore in mod tree,
    "knn" => KnnStore in mod knn,
});

/// A model's settings for weighting and smoothing samples.
pub struct HistogramConfig<'a> {
    pub bin_count: usize,
    pub kernel: &'a dyn SmoothingKernel,
    pub real_weight: f32,
    pub virtual_weight: f32,
    pub half_life: f32,
}

impl HistogramConfig<'_> {
    #[inline]
    pub fn get_weight(&self, is_real: bool) -> f32 {
        if is_real { self.real_weight } else { self.virtual_weight }
    }

    /// Returns the fraction of a sample's weight that remains after `newer_weight` is stored after
    /// it.
    #[inline]
    pub fn compute_decay(&self, newer_weight: f32) -> f32 {
        if self.half_life > 0.0 { libm::exp2f(-newer_weight / self.half_life) } else { 1.0 }
    }
}
