//! The mean difference between paired scores, with a 95% interval that is valid at any stopping time.
//!
//! The interval is a betting confidence sequence (Waudby-Smith and Ramdas, "Estimating means of
//! bounded random variables by betting"). A candidate mean is rejected when bets against it have
//! multiplied their wealth by `REJECTION_WEALTH`.
//!
//! The method assumes no distribution, so exact ties and rare large differences are covered. It
//! assumes only that a difference is within `deviation_bound` of the true mean.

use super::estimate::{Estimate, compute_mean, compute_variance};

/// By Ville's inequality, each side of the interval ever fails with probability at most 1 / 40.
const REJECTION_WEALTH: f64 = 40.0;
/// With fewer samples, the margin is larger than `deviation_bound`.
const MIN_SAMPLE_COUNT: usize = 6;
const MAX_SAMPLE_COUNT: usize = 1_000_000;
/// The wealth is a mixture of fixed bets. Large bets decide early; small bets resolve small means.
const BET_COUNT: usize = 12;
const MAX_BET: f64 = 0.9;
const BET_RATIO: f64 = 0.6;
const BISECTION_STEP_COUNT: u32 = 20;
/// A product of this many wealth factors stays within the range of `f64`.
const FACTORS_PER_LOGARITHM: usize = 64;
/// The 80th percentile of the standard normal distribution.
const POWER_QUANTILE: f64 = 0.8416;

/// Samples of a new score minus an old score, in points.
pub struct PairedDifference {
    mean: Option<f64>,
    /// Each sample minus `mean`.
    residuals: Vec<f64>,
    deviation_bound: f64,
}

impl PairedDifference {
    /// `score_range` is the range of one round's score, and `round_count` the number of rounds
    /// that a sample averages. `scores` holds the samples of the old and of the new score.
    ///
    /// At one round, `deviation_bound` is all of `score_range`. It shrinks as the standard
    /// deviation of a mean does, but never below a deviation that occurs in `scores`.
    pub fn new(samples: &[f64], scores: [&[f64]; 2], score_range: f64, round_count: f64) -> Self {
        let deviation_bound = (scores.into_iter().flat_map(compute_residuals))
            .fold(score_range / round_count.sqrt(), |bound, residual| bound.max(residual.abs()));
        let residuals = compute_residuals(samples).collect();
        Self { mean: compute_mean(samples.iter().copied()), residuals, deviation_bound }
    }

    /// The margin is the distance to the farther end of the interval.
    pub fn compute_estimate(&self) -> Estimate {
        let margin = (self.residuals.len() >= MIN_SAMPLE_COUNT).then(|| {
            let is_rejected = |offset| self.is_offset_rejected(offset, 1.0, 1.0);
            let (mut low, mut high) = (0.0, self.deviation_bound / self.residuals.len() as f64);
            while !is_rejected(high) {
                (low, high) = (high, 2.0 * high);
            }
            for _ in 0..BISECTION_STEP_COUNT {
                let middle = f64::midpoint(low, high);
                *(if is_rejected(middle) { &mut high } else { &mut low }) = middle;
            }
            high
        });
        Estimate { mean: self.mean, margin }
    }

    /// Returns how many more samples would detect a true difference of `gap` with 80% power.
    pub fn predict_additional_samples(&self, gap: f64) -> Option<usize> {
        let current_count = self.residuals.len();
        // The standard deviation is itself an estimate, so the prediction uses its 80th percentile.
        let inflation = 1.0 + POWER_QUANTILE / (2.0 * (current_count as f64 - 1.0)).sqrt();
        let standard_deviation = inflation * compute_variance(&self.residuals)?.sqrt();
        let is_sufficient = |count: usize| {
            let offset = gap - POWER_QUANTILE * standard_deviation / (count as f64).sqrt();
            let repeat_count = count as f64 / current_count as f64;
            offset > 0.0 && self.is_offset_rejected(offset, inflation, repeat_count)
        };
        let (mut low, mut high) = (current_count.max(MIN_SAMPLE_COUNT - 1), MAX_SAMPLE_COUNT);
        if low >= high || !is_sufficient(high) {
            return None;
        }
        while high - low > 1 {
            let middle = low.midpoint(high);
            *(if is_sufficient(middle) { &mut high } else { &mut low }) = middle;
        }
        Some(high - current_count)
    }

    /// Returns whether both candidate means at distance `offset` from the sample mean are rejected
    /// by the residuals, multiplied by `inflation` and repeated `repeat_count` times.
    fn is_offset_rejected(&self, offset: f64, inflation: f64, repeat_count: f64) -> bool {
        [inflation, -inflation].into_iter().all(|factor| {
            let compute_gain = |residual: &f64| offset + factor * residual;
            // A loss beyond `deviation_bound` widens the bound, so the wealth stays positive.
            let max_loss = (self.residuals.iter().map(compute_gain))
                .fold(self.deviation_bound, |max_loss, gain| max_loss.max(-gain));
            let mut bets = [MAX_BET / max_loss; BET_COUNT];
            for index in 1..BET_COUNT {
                bets[index] = bets[index - 1] * BET_RATIO;
            }
            let mut log_wealths = [0.0; BET_COUNT];
            for chunk in self.residuals.chunks(FACTORS_PER_LOGARITHM) {
                let products =
                    chunk.iter().map(compute_gain).fold([1.0; BET_COUNT], |products, gain| {
                        std::array::from_fn(|index| products[index] * (1.0 + bets[index] * gain))
                    });
                for (log_wealth, product) in log_wealths.iter_mut().zip(products) {
                    *log_wealth += libm::log(product);
                }
            }
            // The mixture weights 1/2, 1/6, 1/12, ... sum to less than 1.
            let wealths = (1..).zip(log_wealths).map(|(rank, log_wealth)| {
                libm::exp(repeat_count * log_wealth) / f64::from(rank * (rank + 1))
            });
            wealths.sum::<f64>() >= REJECTION_WEALTH
        })
    }
}

fn compute_residuals(samples: &[f64]) -> impl Iterator<Item = f64> {
    let sample_mean = compute_mean(samples.iter().copied()).unwrap_or_default();
    samples.iter().map(move |sample| sample - sample_mean)
}
