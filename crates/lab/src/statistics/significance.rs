//! Whether the score difference of a comparison is statistically significant, and its sign.

use serde::Serialize;

use super::estimate::Estimate;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum SignificanceResult {
    Better,
    Worse,
    #[serde(rename = "cannot_tell")]
    Inconclusive,
}

impl SignificanceResult {
    pub fn from_difference(difference: Estimate) -> Self {
        match (difference.excludes_zero(), difference.mean > Some(0.0)) {
            (false, _) => Self::Inconclusive,
            (true, true) => Self::Better,
            (true, false) => Self::Worse,
        }
    }
}
