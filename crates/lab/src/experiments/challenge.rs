//! The challenge job: each challenger's score against each reference opponent, optionally per
//! round.

use std::iter::once;
use std::sync::Arc;

use serde::Serialize;
use serde_json::{Value, json};
use wavebreak_bots::diagnostics::disambiguate_names;
use wavebreak_params::InputError;

use super::battle_matrix::{BattleMatrix, OpponentSet, ScoreBreakdown};
use super::experiment::{Experiment, Outcomes};
use crate::battle::{BattleRequest, Contestant};
use crate::report::{BattleFilter, Cell, ReportBody, Table};
use crate::spec::{ChallengeConfig, ChallengeType, JobSpec};
use crate::statistics::Estimate;

pub(crate) struct Challenge {
    name: String,
    matrix: BattleMatrix,
    has_curve: bool,
    /// Each challenger's name and id.
    challengers: Vec<(String, String)>,
}

struct ChallengeReport {
    name: String,
    opponent_set: Arc<OpponentSet>,
    season_count: usize,
    has_curve: bool,
    results: Vec<ChallengerResult>,
}

#[derive(Serialize)]
struct ChallengerResult {
    name: String,
    id: String,
    #[serde(flatten)]
    scores: ScoreBreakdown<Estimate>,
    /// The total score in each round.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    curve: Vec<Estimate>,
}

impl Challenge {
    pub fn new(spec: &JobSpec) -> Result<Self, InputError> {
        let ChallengeConfig { seasons, learning_curve: curve, name } = spec.read_settings();
        let opponent_set = OpponentSet::new(spec)?;
        let name = match (name.as_str(), opponent_set.challenge_type) {
            ("", ChallengeType::Open) => "Challenge".into(),
            ("", ChallengeType::Targeting) => "Targeting Challenge".into(),
            ("", ChallengeType::Surfing) => "Wave Surfing Challenge".into(),
            (name, _) => name.replace(char::is_control, " "),
        };
        let names = disambiguate_names(spec.bots.iter().map(Contestant::get_name));
        let challengers = names.into_iter().zip(spec.bots.iter().map(Contestant::get_id)).collect();
        let matrix = BattleMatrix::new(&opponent_set, &spec.bots, seasons, 0)?;
        Ok(Self { name, matrix, has_curve: curve, challengers })
    }

    /// Returns the total score of challenger `bot_index` in each round, or an empty vector before
    /// its first result. The cost is proportional to the played seasons, not the planned ones.
    fn compute_curve(&self, bot_index: usize, outcomes: &Outcomes) -> Vec<Estimate> {
        let (matrix, opponent_set) = (&self.matrix, &self.matrix.opponent_set);
        let samples = matrix.collect_samples(bot_index, outcomes);
        let played_seasons =
            samples.iter().map(|seasons| seasons.iter().rposition(Option::is_some));
        let Some(last_season) = played_seasons.flatten().max() else { return Vec::new() };
        let outcomes = &outcomes[..(last_season + 1) * matrix.get_battles_per_season()];
        let estimate_round = |round| {
            let compute_score = |outcome: &_| opponent_set.mode.compute_round_score(outcome, round);
            opponent_set.get_total_aggregate().compute_estimate(&matrix.collect_samples_with(
                bot_index,
                outcomes,
                compute_score,
            ))
        };
        (0..opponent_set.settings.rounds as usize).map(estimate_round).collect()
    }
}

impl Experiment for Challenge {
    fn get_battle_count(&self) -> usize {
        self.matrix.get_battle_count()
    }

    fn create_request(&self, battle_index: usize) -> BattleRequest {
        BattleRequest {
            should_record_rounds: self.has_curve,
            ..self.matrix.create_request(battle_index)
        }
    }

    fn get_contestant_count(&self, battle_index: usize) -> usize {
        self.matrix.opponent_set.get_contestant_count(battle_index)
    }

    fn aggregate_outcomes(&self, outcomes: &Outcomes) -> Box<dyn ReportBody> {
        let Self { matrix, has_curve, .. } = self;
        let opponent_set = &matrix.opponent_set;
        let create_result = |(bot_index, (name, id)): (usize, (String, String))| {
            let samples = matrix.collect_samples(bot_index, outcomes);
            let scores =
                opponent_set.map_aggregates(|aggregate| aggregate.compute_estimate(&samples));
            let curve =
                if *has_curve { self.compute_curve(bot_index, outcomes) } else { Vec::new() };
            ChallengerResult { name, id, scores, curve }
        };
        Box::new(ChallengeReport {
            name: self.name.clone(),
            opponent_set: opponent_set.clone(),
            season_count: matrix.season_count,
            has_curve: *has_curve,
            results: self.challengers.iter().cloned().enumerate().map(create_result).collect(),
        })
    }

    fn filter_battles(
        &self,
        filter: BattleFilter,
        outcomes: &Outcomes,
    ) -> Vec<(usize, Option<f64>)> {
        self.matrix.filter_battles(filter, outcomes)
    }
}

impl ReportBody for ChallengeReport {
    fn to_json(&self) -> Value {
        json!({
            "challenge": self.name,
            "mode": self.opponent_set.mode.get_name(),
            "rounds": self.opponent_set.settings.rounds,
            "seasons": self.season_count,
            "seed": self.opponent_set.settings.seed,
            "results": self.results,
        })
    }

    fn format_summary(&self) -> Vec<String> {
        vec![format!("{}: {}.", self.name, self.opponent_set.format_caption(self.season_count))]
    }

    fn create_default_tables(&self) -> Vec<Table> {
        let create_row = |(row, bot): (usize, &ChallengerResult)| {
            let scores = bot.scores.iter().zip(&self.opponent_set.aggregates);
            let cells = scores.map(|(score, aggregate)| {
                Cell::from_estimate(*score).with_filter(aggregate.create_filter(Some(row)))
            });
            once(Cell::from_text(&bot.name)).chain(cells).collect()
        };
        let header = once("Bot".to_owned()).chain(self.opponent_set.iter_titles());
        let scores =
            Table::new("scores", "Scores", header, self.results.iter().enumerate().map(create_row));
        once(scores.with_note("± is a 95% interval.")).chain(self.create_curve_table()).collect()
    }
}

impl ChallengeReport {
    fn create_curve_table(&self) -> Option<Table> {
        let create_row = |round: u32| {
            let cells = self.results.iter().enumerate().map(|(row_index, bot)| {
                let estimate = bot.curve.get(round as usize);
                estimate
                    .map_or_else(Cell::default, |estimate| Cell::from_estimate(*estimate))
                    .with_filter(BattleFilter::from_row(row_index))
            });
            once(Cell::from_exact_value((round + 1).into())).chain(cells).collect()
        };
        let header = once("Round").chain(self.results.iter().map(|bot| bot.name.as_str()));
        let row_count = self.results.iter().map(|bot| bot.curve.len() as u32).max().unwrap_or(0);
        self.has_curve.then(|| {
            Table::new("curve", "Learning curve", header, (0..row_count).map(create_row))
                .with_note("The total score of each round. It increases if the bot learns.")
        })
    }
}
