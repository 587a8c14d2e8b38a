//! The effect of a setup change on a bot's score share, from battles on the same seeds.

use serde::Serialize;

use super::difference::PairedDifference;
use super::estimate::Estimate;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ScoreComparison {
    #[serde(rename = "now")]
    pub current: Option<Estimate>,
    #[serde(rename = "before")]
    pub previous: Option<Estimate>,
    /// The paired difference over the seeds that both setups have played. The page reads it after
    /// every battle, so its interval is valid at any stopping time.
    pub change: Option<Estimate>,
    /// Whether the interval of `change` excludes zero.
    #[serde(rename = "is_clear")]
    pub is_significant: bool,
}

impl ScoreComparison {
    /// Compares `current` with `previous`. Both are score shares in seed order, and may differ in
    /// length.
    pub fn new(current: &[f64], previous: &[f64], round_count: u32, bot_count: u32) -> Self {
        let differences = Vec::from_iter(
            current.iter().zip(previous).map(|(current, previous)| current - previous),
        );
        // Twice the mean share: 100 in a duel.
        let share_range = 200.0 / f64::from(bot_count);
        let round_count = f64::from(round_count);
        let change = (!differences.is_empty()).then(|| {
            PairedDifference::new(&differences, [current, previous], share_range, round_count)
                .compute_estimate()
        });
        let estimate_share = |shares: &[f64]| {
            (!shares.is_empty()).then(|| Estimate::from_scores(shares, round_count))
        };
        let is_significant = change.is_some_and(Estimate::excludes_zero);
        Self {
            current: estimate_share(current),
            previous: estimate_share(previous),
            change,
            is_significant,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn change_is_the_paired_difference_over_common_seeds() {
        let previous = [40.0, 50.0, 60.0, 40.0].repeat(5);
        let cases = [
            ("gain on every seed", [47.0, 55.0, 66.0, 46.0].repeat(5), Some(6.0), true),
            ("gains and losses", [55.0, 40.0, 61.0, 42.0].repeat(5), Some(2.0), false),
            ("too few battles", vec![42.0, 52.5, 61.5], Some(2.0), false),
            ("no battle", vec![], None, false),
        ];
        for (case, current, expected_change, expected_is_significant) in cases {
            let comparison = ScoreComparison::new(&current, &previous, 35, 2);
            assert_eq!(comparison.change.and_then(|change| change.mean), expected_change, "{case}");
            assert_eq!(comparison.is_significant, expected_is_significant, "{case}");
            assert_eq!(
                comparison.previous.and_then(|previous| previous.mean),
                Some(47.5),
                "{case}"
            );
        }
    }
}
