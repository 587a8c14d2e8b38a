//! A mean with its 95% confidence interval.

use serde::Serialize;

/// The range of one round's score in points: a percentage, or the damage that destroys a tank.
pub(crate) const SCORE_RANGE: f64 = 100.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Estimate {
    /// `None` if there are no samples.
    pub mean: Option<f64>,
    /// The half-width of the 95% interval. `None` if there are too few samples.
    pub margin: Option<f64>,
}

impl Estimate {
    /// Estimates the mean with Student's t interval. `samples` must be independent: scores of
    /// battles, never of the rounds of one battle, because bots learn between rounds.
    pub fn from_samples(samples: &[f64]) -> Self {
        let count = samples.len();
        let compute_margin =
            |variance: f64| compute_t_quantile(count - 1) * (variance / count as f64).sqrt();
        Self {
            mean: compute_mean(samples.iter().copied()),
            margin: compute_variance(samples).map(compute_margin),
        }
    }

    /// Like [`Self::from_samples`], for scores that each average `round_count` rounds. Student's
    /// interval collapses on tied scores, so ties raise the margin to [`compute_min_margin`].
    pub fn from_scores(scores: &[f64], round_count: f64) -> Self {
        let estimate = Self::from_samples(scores);
        if !has_ties(scores) {
            return estimate;
        }
        let min_margin = compute_min_margin(scores.len(), round_count);
        Self { margin: estimate.margin.map(|margin| margin.max(min_margin)), ..estimate }
    }

    pub fn excludes_zero(self) -> bool {
        self.mean.zip(self.margin).is_some_and(|(mean, margin)| mean.abs() > margin)
    }
}

pub(crate) fn has_ties(samples: &[f64]) -> bool {
    let mut sorted_samples = samples.to_vec();
    sorted_samples.sort_by(f64::total_cmp);
    sorted_samples.array_windows().any(|[first, second]| first == second)
}

/// Returns the effect on the mean score of a lost round that none of `sample_count` samples
/// contains, at the upper Clopper-Pearson limit of its probability.
pub(crate) fn compute_min_margin(sample_count: usize, round_count: f64) -> f64 {
    (1.0 - libm::pow(0.025, 1.0 / sample_count as f64)) * SCORE_RANGE / round_count
}

pub(crate) fn compute_mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    let (sum, count) = values.fold((0.0, 0u32), |(sum, count), value| (sum + value, count + 1));
    (count > 0).then(|| sum / f64::from(count))
}

/// Returns the unbiased sample variance, or `None` for fewer than two samples.
pub(crate) fn compute_variance(samples: &[f64]) -> Option<f64> {
    let mean = compute_mean(samples.iter().copied()).filter(|_| samples.len() > 1)?;
    let square_sum: f64 = samples.iter().map(|sample| (sample - mean) * (sample - mean)).sum();
    Some(square_sum / (samples.len() - 1) as f64)
}

/// Returns the 97.5th percentile of Student's t distribution, to within 1e-5. `degrees_of_freedom`
/// must be at least 1.
pub(crate) fn compute_t_quantile(degrees_of_freedom: usize) -> f64 {
    /// The quantiles for 1 to 9 degrees of freedom, where the series is too inaccurate.
    const TABULATED_QUANTILES: [f64; 9] =
        [12.706205, 4.302653, 3.182446, 2.776445, 2.570582, 2.446912, 2.364624, 2.306004, 2.262157];
    /// Fisher's expansion about the normal percentile, in ascending powers of 1 /
    /// `degrees_of_freedom`.
    const SERIES_COEFFICIENTS: [f64; 5] = [1.959964, 2.372271, 2.822499, 2.555850, 1.589534];
    let evaluate_series = || {
        SERIES_COEFFICIENTS
            .iter()
            .rev()
            .fold(0.0, |sum, term| sum / degrees_of_freedom as f64 + term)
    };
    TABULATED_QUANTILES.get(degrees_of_freedom - 1).copied().unwrap_or_else(evaluate_series)
}

#[cfg(test)]
mod tests {
    use std::f64::consts::PI;

    use super::*;

    #[test]
    fn t_quantiles_match_published_table() {
        let cases = [(1, 12.706), (4, 2.776), (10, 2.228), (19, 2.093), (30, 2.042), (120, 1.980)];
        for (degrees_of_freedom, expected) in cases {
            assert!(
                (compute_t_quantile(degrees_of_freedom) - expected).abs() < 5e-4,
                "{degrees_of_freedom}"
            );
        }
    }

    /// With t = √n tan θ, the density of Student's t is proportional to cosⁿ⁻¹ θ.
    #[test]
    fn t_quantiles_bound_95_percent_of_distribution() {
        use wavebreak_protocol::DVec2;
        const STEP_COUNT: u32 = 20_000;
        for degrees_of_freedom in 1..=40 {
            let integrate_density = |end: f64| {
                let step = end / f64::from(STEP_COUNT);
                let compute_cosine =
                    |step_index: u32| DVec2::from_angle((f64::from(step_index) + 0.5) * step).x;
                (0..STEP_COUNT)
                    .map(|step_index| {
                        std::iter::repeat_n(compute_cosine(step_index), degrees_of_freedom - 1)
                            .product::<f64>()
                    })
                    .sum::<f64>()
                    * step
            };
            let quantile_angle = DVec2::new(
                (degrees_of_freedom as f64).sqrt(),
                compute_t_quantile(degrees_of_freedom),
            )
            .to_angle();
            let coverage = integrate_density(quantile_angle) / integrate_density(PI / 2.0);
            assert!((coverage - 0.95).abs() < 1e-6, "{degrees_of_freedom}: {coverage}");
        }
    }

    #[test]
    fn margin_is_t_quantile_times_standard_error() {
        // The sample variance is 2.5, so the standard error is √0.5.
        let estimate = Estimate::from_samples(&[1.0, 2.0, 3.0, 4.0, 5.0]);
        assert_eq!(estimate.mean, Some(3.0));
        assert!((estimate.margin.unwrap() - 1.9632).abs() < 1e-4);
        assert_eq!(
            Estimate::from_samples(&[7.0, 7.0]),
            Estimate { mean: Some(7.0), margin: Some(0.0) }
        );
        assert_eq!(Estimate::from_samples(&[7.0]), Estimate { mean: Some(7.0), margin: None });
        assert_eq!(Estimate::from_samples(&[]), Estimate { mean: None, margin: None });
    }
}
