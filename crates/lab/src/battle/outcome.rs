//! The outcome of a battle, as an executor returns it and a results file stores it.

use serde::{Deserialize, Serialize};
use wavebreak_core::{BattleSession, Platform, Setup};
use wavebreak_engine::Score;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum BattleOutcome {
    Finished {
        /// One score for each contestant, in the order of the request.
        #[serde(rename = "results")]
        results: Vec<ContestantScore>,
        /// The points gained, indexed by round and then by contestant.
        #[serde(rename = "by_round", default, skip_serializing_if = "Vec::is_empty")]
        by_round: Vec<Vec<RoundScore>>,
    },
    /// The battle is listed in the report and excluded from the scores.
    Unfinished {
        #[serde(rename = "unfinished")]
        reason: String,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ContestantScore {
    #[serde(rename = "name")]
    pub name: String,
    #[serde(flatten)]
    pub score: Score<u64>,
    /// Errors that the robot raised, such as uncaught exceptions. The battle is still scored.
    #[serde(rename = "errors", default, skip_serializing_if = "Vec::is_empty")]
    pub errors: Vec<String>,
}

impl ContestantScore {
    /// Creates a score with no `errors`.
    pub fn new(name: String, score: Score<u64>) -> Self {
        Self { name, score, errors: Vec::new() }
    }
}

/// The values that a [`crate::ScoringMode`] uses: score, survival points, bullet damage and rounds
/// won.
pub type RoundScore = [u64; 4];

impl BattleOutcome {
    /// Creates a finished outcome without per-round scores.
    pub fn from_scores(results: impl IntoIterator<Item = (String, Score<u64>)>) -> Self {
        let results =
            results.into_iter().map(|(name, score)| ContestantScore::new(name, score)).collect();
        Self::Finished { results, by_round: Vec::new() }
    }

    /// Returns `None` if the battle is unfinished.
    pub fn get_results(&self) -> Option<&[ContestantScore]> {
        match self {
            Self::Finished { results, .. } => Some(results),
            Self::Unfinished { .. } => None,
        }
    }

    /// Returns whether the outcome is consistent with a battle of `contestant_count` contestants.
    pub(crate) fn has_contestant_count(&self, contestant_count: usize) -> bool {
        let Self::Finished { results, by_round } = self else { return true };
        results.len() == contestant_count
            && by_round.iter().all(|round| round.len() == contestant_count)
    }

    /// Runs a battle in Wavebreak's engine, with no script backend.
    pub fn run_battle(setup: &Setup, should_record_rounds: bool) -> Self {
        Self::run_with_heartbeat(setup, &Platform::default(), should_record_rounds, &|| {})
    }

    /// Like [`Self::run_battle`], but on `platform`. Calls `on_heartbeat` periodically to signal
    /// progress. A generic callback would compile the turn loop in the caller's crate, which the
    /// wasm build optimizes for size.
    pub fn run_with_heartbeat(
        setup: &Setup,
        platform: &Platform,
        should_record_rounds: bool,
        on_heartbeat: &dyn Fn(),
    ) -> Self {
        // A script's turn can take a thousand times as long as a built-in part's.
        let heartbeat_interval_turns = if setup.has_scripts() { 8 } else { 1024 };
        let mut battle = BattleSession::new(setup, platform);
        let mut round_totals = Vec::new();
        while battle.step_turn() {
            if battle.get_world().get_total_turns().is_multiple_of(heartbeat_interval_turns) {
                on_heartbeat();
            }
            if should_record_rounds && battle.get_world().is_round_over() {
                let tanks = battle.get_world().get_tanks();
                round_totals.push(tanks.iter().map(|tank| tank.total_score.to_rounded()).collect());
            }
        }
        let results = battle.get_results().results;
        // A score obtained with a disabled script does not measure the bot.
        if let Some((bot, error)) =
            results.iter().find_map(|bot| Some((bot, bot.script_errors.first()?)))
        {
            return Self::Unfinished { reason: format!("{}: {error}", bot.name) };
        }
        let results =
            results.into_iter().map(|bot| ContestantScore::new(bot.name, bot.score)).collect();
        Self::Finished { results, by_round: Self::compute_round_gains(&round_totals) }
    }

    /// Converts each round's cumulative scores, by contestant, to the gains in that round.
    pub fn compute_round_gains(totals: &[Vec<Score<u64>>]) -> Vec<Vec<RoundScore>> {
        let mut previous_totals = vec![RoundScore::default(); totals.first().map_or(0, Vec::len)];
        let compute_gain = |(total, previous): (&Score<u64>, &mut RoundScore)| {
            let current = to_round_score(total);
            let previous = std::mem::replace(previous, current);
            std::array::from_fn(|part_index| {
                current[part_index].saturating_sub(previous[part_index])
            })
        };
        (totals.iter())
            .map(|round| round.iter().zip(&mut previous_totals).map(compute_gain).collect())
            .collect()
    }
}

pub(crate) fn to_round_score(score: &Score<u64>) -> RoundScore {
    [score.score, score.survival, score.bullet_damage, score.firsts.into()]
}
