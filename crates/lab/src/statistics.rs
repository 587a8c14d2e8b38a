//! Estimates of mean scores and of their differences, with 95% intervals.
//!
//! This layer operates on numbers only, and imports no job or battle types.

mod difference;
mod estimate;
mod score_comparison;
mod significance;

pub use difference::PairedDifference;
pub use estimate::Estimate;
pub(crate) use estimate::{
    SCORE_RANGE, compute_mean, compute_min_margin, compute_t_quantile, compute_variance, has_ties,
};
pub use score_comparison::ScoreComparison;
pub(crate) use significance::SignificanceResult;
