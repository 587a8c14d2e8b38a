//! Selects the battles from which a report's value is computed, for listing and replaying them.

use serde::{Deserialize, Serialize};

/// Selects the battles from which a value in a report is computed. A field that is `None` matches
/// all battles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct BattleFilter {
    /// The index of a bot, a sweep point or a generation.
    pub row: Option<usize>,
    /// A half-open range of opponent indices.
    #[serde(rename = "against")]
    pub opponent_range: Option<(usize, usize)>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct BattleSummary {
    #[serde(rename = "battle")]
    pub battle_index: usize,
    pub seed: u32,
    /// The contestants' names. The scored contestant is first.
    pub bots: Vec<String>,
    /// `None` if the battle is unfinished.
    pub score: Option<f64>,
}

impl BattleFilter {
    pub(crate) fn from_row(row_index: usize) -> Self {
        Self { row: Some(row_index), opponent_range: None }
    }

    pub(crate) fn with_opponent(self, opponent_index: usize) -> Self {
        Self { opponent_range: Some((opponent_index, opponent_index + 1)), ..self }
    }

    pub(crate) fn matches_row(self, row: usize) -> bool {
        self.row.is_none_or(|selected_row| selected_row == row)
    }

    pub(crate) fn matches_opponent(self, opponent_index: usize) -> bool {
        self.opponent_range.is_none_or(|(first, end)| (first..end).contains(&opponent_index))
    }
}
