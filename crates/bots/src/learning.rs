//! The statistics that guns, drives and scenarios learn from waves.
//!
//! A [`Model`] converts each wave break into a [`Sample`] and keeps one [`SampleStore`] per
//! opponent. For a new wave, the store returns the factor array of the most similar waves, compared
//! by the features that its [`Segmenter`]s compute.
//!
//! Invariant: nothing in this module depends on which part uses it.

mod danger_profile;
mod features;
mod hit_rate;
mod kernel;
mod model;
mod movement_history;
mod sample;
mod segmenter;
mod shield_predictors;
mod store;
mod targeting_scores;

pub use danger_profile::DangerProfile;
pub use features::{FeatureContext, MAX_AXES};
pub use hit_rate::HitRateTracker;
pub use kernel::SmoothingKernel;
pub use model::Model;
pub use movement_history::MovementHistory;
pub use sample::Sample;
pub use segmenter::{NormalizedSegmenter, Segmenter};
pub use shield_predictors::ShieldPredictors;
pub use store::{HistogramConfig, KnnQueryCache, KnnStore, SampleStore};
pub use targeting_scores::TargetingScores;
