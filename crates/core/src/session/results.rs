//! The results of a battle.

use serde::Serialize;
use wavebreak_bots::context::ScriptError;
use wavebreak_bots::diagnostics::BotDiagnostics;
use wavebreak_engine::Score;

use super::BattleSession;

/// The format of `wavebreak battle --json`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Results"))]
pub struct BattleResults {
    /// All simulated turns, including those after each round is decided.
    #[serde(rename = "turns")]
    pub turn_count: u64,
    /// Sixteen hex digits.
    pub fingerprint: String,
    /// In setup order, over the rounds decided so far.
    pub results: Vec<BotResult>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct BotResult {
    pub name: String,
    /// Percentage of the sum of the reported scores. Shares are equal if that sum is zero.
    pub percent: f64,
    #[serde(flatten)]
    pub score: Score<u64>,
    /// The errors that disabled scripts of this bot. Not serialized if empty.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[serde(rename = "faults")]
    #[cfg_attr(feature = "typescript", ts(as = "Option<_>", optional))]
    pub script_errors: Vec<ScriptError>,
    /// Only set by `BattleSession::get_results_with_stats`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(skip))]
    pub stats: Option<BotDiagnostics>,
}

impl BattleSession {
    pub fn get_results(&self) -> BattleResults {
        let tanks = self.get_world().get_tanks();
        let total_score: u64 = tanks.iter().map(|tank| tank.total_score.to_rounded().score).sum();
        let create_result = |bot_index: usize| {
            let score = tanks[bot_index].total_score.to_rounded();
            BotResult {
                name: self.get_names()[bot_index].clone(),
                percent: if total_score == 0 {
                    100.0 / tanks.len() as f64
                } else {
                    100.0 * score.score as f64 / total_score as f64
                },
                score,
                // The errors of a bot that has diverged from a replay do not apply to the battle.
                script_errors: if self.is_controller_running(bot_index) {
                    self.get_inspector(bot_index).get_script_errors().to_vec()
                } else {
                    Vec::new()
                },
                stats: None,
            }
        };
        BattleResults {
            turn_count: self.get_world().get_total_turns(),
            fingerprint: format!("{:016x}", self.compute_fingerprint()),
            results: (0..tanks.len()).map(create_result).collect(),
        }
    }

    /// Returns the results, including each bot's counters, log and run times.
    pub fn get_results_with_stats(&self) -> BattleResults {
        let mut results = self.get_results();
        for (bot_index, result) in results.results.iter_mut().enumerate() {
            result.stats = Some(self.get_diagnostics(bot_index));
        }
        results
    }
}
