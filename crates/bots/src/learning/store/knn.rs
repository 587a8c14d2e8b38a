//! k-nearest-neighbor search, or dynamic clustering (ABC): finds the stored samples whose features
//! are nearest to a query.

mod cache;
mod candidates;
mod index;

use arrayvec::ArrayVec;
pub use cache::KnnQueryCache;
use index::{KnnIndex, NeighborKey, Point};
use wavebreak_params::{InputError, WithCacheKey, params};
use wavebreak_protocol::BattleRules;

use crate::diagnostics::{InspectorData, Neighbor, PartRole};
use crate::learning::{FeatureContext, HistogramConfig, NormalizedSegmenter, Sample, SampleStore};
use crate::math::{MemoryBound, PagedLog, compute_capacity_per_opponent};

/// The upper limit of `max_k`.
const MAX_NEIGHBORS: usize = 500;

params! {
    /// One axis of the feature space in which neighbors are found.
    struct KnnAxis as "Weighing" {
        /// The segmenter that computes this axis's feature.
        segmenter as "by": NormalizedSegmenter = "distance", primary;
        /// The distance between the two ends of the feature's range.
        weight as "weight": f32 = 1, in 0..=20, primary;
        /// Nonlinearity of the axis: expands the low end of the range and compresses the high end.
        /// Zero is linear.
        curvature as "bend": f32 = 0, in 0..=20;
    }
}

params! {
    /// Stores every sample, and uses the k nearest neighbors of the current situation.
    pub struct KnnStore as "Nearest" {
        /// The axes of the feature space. The distance between two samples is the sum of their
        /// weighted differences on these axes (Manhattan distance).
        axes as "axes": WithCacheKey<Vec<KnnAxis>> = [
            {by: "bullet-time", weight: 3},
            {by: "lateral-velocity", weight: 3},
            {by: "advancing-velocity", weight: 2},
            {by: "acceleration", weight: 2},
            {by: "turn-rate", weight: 2},
            {by: "time-since-reversal", weight: 2},
            {by: "time-since-braking", weight: 2},
            {by: "orbit-ahead", weight: 4, bend: 1},
            {by: "orbit-behind", weight: 2, bend: 1},
            {by: "shot-phase", weight: 1},
        ], in 1..=16;
        /// Minimum number of neighbors, used while there are few samples.
        min_k as "min_k" label "Min neighbors": u32 = 5, in 1..=500;
        /// Maximum number of neighbors, used once there are many samples.
        max_k as "max_k" label "Max neighbors": u32 = 100, in 1..=500, primary;
        /// Number of neighbors per stored sample, limited to the range from `min_k` to `max_k`.
        k_growth as "k_growth" label "Neighbor growth": f32 = 0.05, in 0..=1;
        /// A neighbor's weight halves for each multiple of this distance beyond the nearest
        /// neighbor. Zero weights all neighbors equally.
        half_distance as "half_distance": f32 = 1, in 0..=20;
        /// Maximum number of recent samples stored per opponent. The limit for all opponents
        /// together is four times this value.
        capacity as "capacity": u32 = 32000, in 10..=200000;
    }
    state {
        /// The number of integer index units per unit of distance.
        quantization_scale: f32,
        index: KnnIndex,
        /// The samples, when this is used as a `SampleStore`. Other callers keep their own data by
        /// sample index.
        samples: PagedLog<Sample>,
    }
    then initialize_index;
}

/// One neighbor returned by a search.
#[derive(Clone, Copy)]
pub struct KnnNeighbor {
    /// Points are indexed from 0 in insertion order.
    pub sample_index: u32,
    pub distance: f32,
    /// The number of times that the weight is halved for the distance beyond the nearest neighbor.
    pub halvings: f32,
}

impl KnnNeighbor {
    #[inline]
    pub fn compute_weight(&self) -> f32 {
        approximate_exp2_negative(self.halvings)
    }
}

/// Returns 2^-`exponent` with a relative error below 0.001, several times faster than `exp2`.
/// `exponent` is capped at 60 to avoid subnormal numbers, which are slow.
#[inline]
fn approximate_exp2_negative(exponent: f32) -> f32 {
    let exponent = if exponent < 60.0 { exponent } else { 60.0 };
    let integer_part = exponent as i32;
    let fraction = exponent - integer_part as f32;
    f32::from_bits(((127 - integer_part) as u32) << 23)
        * (1.0 - fraction * (0.6914 - fraction * (0.2310 - fraction * 0.0396)))
}

impl KnnStore {
    fn initialize_index(&mut self) -> Result<(), InputError> {
        let max_distance: f32 = self.axes.value.iter().map(|axis| axis.weight).sum();
        self.quantization_scale = f32::from(index::MAX_DISTANCE) / max_distance.max(1e-3);
        self.index = KnnIndex::new(self.axes.value.len(), self.capacity);
        Ok(())
    }

    #[inline]
    fn compute_point(&self, feature_context: &FeatureContext) -> Point {
        let mut point = Point::default();
        for (coordinate, axis) in point.iter_mut().zip(&self.axes.value) {
            let normalized = axis.segmenter.compute_normalized(feature_context);
            let curved = normalized * (1.0 + axis.curvature) / (1.0 + axis.curvature * normalized);
            *coordinate = (curved * axis.weight * self.quantization_scale) as i16;
        }
        point
    }

    /// Converts `point` to feature values in each axis's unit.
    fn decode_point(&self, point: Point) -> Vec<f32> {
        let decode_coordinate = |(axis, coordinate): (&KnnAxis, i16)| {
            let curved = f32::from(coordinate) / (axis.weight * self.quantization_scale).max(1.0);
            axis.segmenter
                .denormalize_value(curved / (1.0 + axis.curvature - axis.curvature * curved))
        };
        self.axes.value.iter().zip(point).map(decode_coordinate).collect()
    }

    /// Returns the memory bound of the index plus one `Sample`-sized record per point.
    pub fn estimate_memory_bound(&self) -> MemoryBound {
        let mut memory_bound = self.index.estimate_memory_bound();
        memory_bound += PagedLog::<Sample>::estimate_memory_bound(self.capacity);
        memory_bound
    }

    /// Returns an empty copy with one opponent's share of the capacity.
    pub fn clone_for_opponent(&self, rules: &BattleRules) -> Self {
        let capacity = compute_capacity_per_opponent(self.capacity, rules);
        Self { capacity, index: KnnIndex::new(self.axes.value.len(), capacity), ..self.clone() }
    }

    pub fn get_capacity(&self) -> u32 {
        self.capacity
    }

    /// Adds the features of `feature_context` to the index, with the next sample index.
    #[inline]
    pub fn add_point(&mut self, feature_context: &FeatureContext) {
        self.index.add_point(self.compute_point(feature_context));
    }

    /// Calls `visit` with each neighbor, nearest first.
    pub fn visit_neighbors(
        &self,
        feature_context: &FeatureContext,
        knn_cache: &KnnQueryCache,
        mut visit: impl FnMut(KnnNeighbor),
    ) {
        let scaled_k = (self.index.len() as f32 * self.k_growth) as u32;
        let k = scaled_k.max(self.min_k).min(self.max_k) as usize;
        let halvings_per_distance =
            if self.half_distance > 0.0 { 1.0 / self.half_distance } else { 0.0 };
        let mut cache = knn_cache.0.borrow_mut();
        let neighbor_keys = cache.find_neighbors(
            &self.axes.key,
            &self.index,
            self.compute_point(feature_context),
            k,
        );
        let get_distance =
            |key: &NeighborKey| f32::from(key.get_distance()) / self.quantization_scale;
        let nearest_distance = neighbor_keys.first().map_or(0.0, get_distance);
        for key in neighbor_keys {
            let distance = get_distance(key);
            visit(KnnNeighbor {
                sample_index: key.get_sample_index(),
                distance,
                halvings: (distance - nearest_distance) * halvings_per_distance,
            });
        }
    }

    /// Calls `visit` with each neighbor, its sample and its weight, which decays with distance and
    /// age.
    fn visit_weighted_samples(
        &self,
        feature_context: &FeatureContext,
        knn_cache: &KnnQueryCache,
        config: &HistogramConfig,
        mut visit: impl FnMut(KnnNeighbor, &Sample, f32),
    ) {
        let halvings_per_wave = if config.half_life > 0.0 { 1.0 / config.half_life } else { 0.0 };
        // Fetch all samples first, so that the cache misses overlap.
        let mut neighbors = ArrayVec::<_, MAX_NEIGHBORS>::new();
        self.visit_neighbors(feature_context, knn_cache, |neighbor| {
            neighbors
                .extend(self.samples.get(neighbor.sample_index).map(|sample| (neighbor, *sample)))
        });
        for (neighbor, sample) in &neighbors {
            let age = (self.samples.get_total_count() - 1 - neighbor.sample_index) as f32;
            visit(
                *neighbor,
                sample,
                config.get_weight(sample.is_real)
                    * approximate_exp2_negative(neighbor.halvings + age * halvings_per_wave),
            );
        }
    }
}

impl SampleStore for KnnStore {
    fn add_sample(
        &mut self,
        feature_context: &FeatureContext,
        sample: Sample,
        _: &HistogramConfig,
    ) {
        self.add_point(feature_context);
        self.samples.push(sample, self.capacity);
    }

    fn compute_factors(
        &self,
        feature_context: &FeatureContext,
        knn_cache: &KnnQueryCache,
        config: &HistogramConfig,
        out: &mut [f32],
    ) {
        self.visit_weighted_samples(feature_context, knn_cache, config, |_, sample, weight| {
            config.kernel.accumulate_sample(sample, weight, out)
        });
        config.kernel.finish_accumulation(out);
    }

    fn estimate_memory_bound(&self, _: u32) -> MemoryBound {
        self.estimate_memory_bound()
    }

    fn limit_capacity(&mut self, rules: &BattleRules) {
        *self = self.clone_for_opponent(rules);
    }

    fn create_panel(
        &self,
        title: &str,
        setup_path: String,
        role: PartRole,
        feature_context: &FeatureContext,
        config: &HistogramConfig,
    ) -> Option<InspectorData> {
        let mut neighbors = Vec::new();
        self.visit_weighted_samples(
            feature_context,
            &KnnQueryCache::default(),
            config,
            |neighbor, sample, weight| {
                neighbors.push(Neighbor {
                    features: self.decode_point(
                        self.index.find_point(neighbor.sample_index).unwrap_or_default(),
                    ),
                    guess_factor: sample.guess_factor,
                    distance: neighbor.distance,
                    weight,
                    age: self.samples.get_total_count() - 1 - neighbor.sample_index,
                    is_real: sample.is_real,
                });
            },
        );
        let max_weight =
            neighbors.iter().map(|neighbor| neighbor.weight).fold(f32::MIN_POSITIVE, f32::max);
        neighbors.iter_mut().for_each(|neighbor| neighbor.weight /= max_weight);
        Some(InspectorData::Neighbors {
            title: title.into(),
            setup_path,
            role,
            axes: self.axes.value.iter().map(|axis| axis.segmenter.describe_axis()).collect(),
            query: self.decode_point(self.compute_point(feature_context)),
            neighbors,
            stored_count: self.index.len(),
        })
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn exp2_approximation_has_relative_error_below_one_thousandth() {
        for exponent in (0..6000).map(|step| step as f32 / 100.0) {
            assert!(
                (super::approximate_exp2_negative(exponent) / libm::exp2f(-exponent) - 1.0).abs()
                    < 1e-3,
                "{exponent}"
            );
        }
    }
}
