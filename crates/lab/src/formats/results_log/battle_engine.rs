//! The `engine` key of a results file.

use serde::{Deserialize, Serialize};

/// The engine that ran a file's battles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum BattleEngine {
    #[serde(rename = "wavebreak")]
    Wavebreak,
    /// Ignores seeds, so two runs of one battle differ.
    #[serde(rename = "robocode")]
    Robocode,
}
