//! The tune job: a search for the parameter values that maximize the score, and an unbiased test of
//! the result.
//!
//! The candidates of a generation use the same seeds, and each generation uses new seeds. The tuned
//! bot is the final mean of the search distribution, never the highest-scoring candidate. It is
//! then compared with the original on held-out seeds, and only that result is reported as its
//! score.

mod cma;
mod report;

use std::ops::Range;
use std::sync::Arc;

use wavebreak_engine::SeededRng;
use wavebreak_params::InputError;

use self::cma::CmaEs;
use self::report::{GenerationSummary, TuningReport};
use super::battle_matrix::{BattleMatrix, OpponentSet};
use super::compare::Compare;
use super::experiment::{Experiment, Outcomes};
use super::parameter::{NumericParameter, apply_parameter_values};
use crate::battle::{BattleRequest, Contestant};
use crate::report::{BattleFilter, ReportBody};
use crate::spec::{JobSpec, TuneConfig};
use crate::statistics::compute_mean;

/// The RNG stream of the job's seed that the search uses. Battles use the streams below 300.
const SEARCH_STREAM: u32 = 1000;
/// The maximum number of attempts to sample a valid combination of values for one candidate.
const MAX_SAMPLING_ATTEMPTS: usize = 50;
/// The score difference for which an inconclusive comparison estimates the battles needed.
const MIN_DIFFERENCE_POINTS: f64 = 2.0;

pub(crate) struct Tune {
    opponent_set: Arc<OpponentSet>,
    config: TuneConfig,
    original: Contestant,
    parameters: Vec<NumericParameter>,
    cma: CmaEs,
    /// The generations planned so far. Only the last may be incomplete.
    generations: Vec<BattleMatrix>,
    /// The last generation's candidates, in the unit cube.
    candidates: Vec<Vec<f64>>,
    history: Vec<GenerationSummary>,
    /// The bot at the most recent search mean that was a valid bot, and its parameter values.
    mean_bot: (Contestant, Vec<f64>),
    confirmation: Option<Compare>,
}

impl Tune {
    pub fn new(spec: &JobSpec) -> Result<Self, InputError> {
        let (config, opponent_set): (TuneConfig, _) =
            (spec.read_settings(), OpponentSet::new(spec)?);
        let original = spec.bots[0].clone();
        opponent_set.apply_overrides(&original)?;
        let parameters =
            NumericParameter::select_parameters(&original, &config.parameters, &opponent_set)?;
        let initial_point = parameters
            .iter()
            .map(|parameter| normalize_value(parameter, parameter.value))
            .collect();
        let mut tune = Self {
            cma: CmaEs::new(
                initial_point,
                config.population,
                SeededRng::new(opponent_set.settings.seed, SEARCH_STREAM),
            ),
            mean_bot: (
                original.clone(),
                parameters.iter().map(|parameter| parameter.value).collect(),
            ),
            generations: Vec::new(),
            candidates: Vec::new(),
            history: Vec::new(),
            confirmation: None,
            opponent_set,
            config,
            original,
            parameters,
        };
        tune.plan_next_phase();
        Ok(tune)
    }

    fn get_battles_per_generation(&self) -> usize {
        ((self.config.population * self.config.seasons) as usize)
            .saturating_mul(self.opponent_set.get_lineup_count())
    }

    /// Returns the battle indices of generation `phase_index`. The confirmation follows the last
    /// generation.
    fn get_phase_range(&self, phase_index: usize) -> Range<usize> {
        let start = phase_index * self.get_battles_per_generation();
        let is_search = phase_index < self.config.generations as usize;
        start..if is_search {
            start + self.get_battles_per_generation()
        } else {
            self.get_battle_count()
        }
    }

    /// Returns the bot at `point` of the unit cube and its parameter values, or `None` if that bot
    /// is invalid.
    fn create_bot(&self, point: &[f64]) -> Option<(Contestant, Vec<f64>)> {
        let values = Vec::from_iter(
            self.parameters
                .iter()
                .zip(point)
                .map(|(parameter, &coordinate)| denormalize_value(parameter, coordinate)),
        );
        let bot =
            apply_parameter_values(&self.original, &self.parameters, &values, &self.opponent_set)
                .ok()?;
        self.opponent_set.apply_overrides(&bot).is_ok().then_some((bot, values))
    }

    fn plan_next_phase(&mut self) {
        const VALIDATED_MESSAGE: &str = "the overrides were validated when each bot was created";
        let TuneConfig { generations, population, seasons, confirmation_seasons: confirm, .. } =
            self.config;
        let seed_offset = self.history.len() as u32 * seasons;
        if self.history.len() == generations as usize {
            let bots = [self.original.clone(), self.mean_bot.0.clone()];
            let comparison = Compare::from_bots(
                &self.opponent_set,
                &bots,
                confirm,
                seed_offset,
                MIN_DIFFERENCE_POINTS,
            );
            self.confirmation = Some(comparison.expect(VALIDATED_MESSAGE));
            return;
        }
        let (points, bots): (_, Vec<_>) = (0..population).map(|_| self.sample_candidate()).unzip();
        self.candidates = points;
        self.generations.push(
            BattleMatrix::new(&self.opponent_set, &bots, seasons, seed_offset)
                .expect(VALIDATED_MESSAGE),
        );
    }

    fn sample_candidate(&mut self) -> (Vec<f64>, Contestant) {
        for _ in 0..MAX_SAMPLING_ATTEMPTS {
            let point = self.cma.sample_point();
            if let Some((bot, _)) = self.create_bot(&point) {
                return (point, bot);
            }
        }
        let (bot, values) = &self.mean_bot;
        (
            self.parameters
                .iter()
                .zip(values)
                .map(|(parameter, &value)| normalize_value(parameter, value))
                .collect(),
            bot.clone(),
        )
    }

    fn update_search(&mut self, outcomes: &Outcomes) {
        let matrix = &self.generations[self.history.len()];
        let mut scored_points: Vec<(f64, &[f64])> = (self.candidates.iter().enumerate())
            .filter_map(|(bot_index, point)| {
                Some((matrix.estimate_total_score(bot_index, outcomes).mean?, point.as_slice()))
            })
            .collect();
        scored_points.sort_by(|a, b| b.0.total_cmp(&a.0));
        // The update requires the better half of the population. Unfinished battles may leave too
        // few scores.
        if scored_points.len() > self.candidates.len() / 2 {
            self.cma.update_distribution(&Vec::from_iter(
                scored_points.iter().map(|&(_, point)| point),
            ));
        }
        let (mean, best) = (
            compute_mean(scored_points.iter().map(|scored_point| scored_point.0)),
            scored_points.first().map(|scored_point| scored_point.0),
        );
        self.mean_bot = self.create_bot(&self.cma.mean).unwrap_or_else(|| self.mean_bot.clone());
        self.history.push(GenerationSummary { mean, best, values: self.mean_bot.1.clone() });
    }
}

/// Returns whether the range spans at least two orders of magnitude, and is therefore searched on a
/// logarithmic scale.
fn is_log_scaled(parameter: &NumericParameter) -> bool {
    parameter.min > 0.0 && parameter.max >= 100.0 * parameter.min
}

/// Maps `value` to 0 at the minimum of the parameter's range and to 1 at its maximum.
fn normalize_value(parameter: &NumericParameter, value: f64) -> f64 {
    let &NumericParameter { min, max, .. } = parameter;
    match value.clamp(min, max) {
        value if is_log_scaled(parameter) => libm::log(value / min) / libm::log(max / min),
        value => (value - min) / (max - min),
    }
}

fn denormalize_value(parameter: &NumericParameter, position: f64) -> f64 {
    let &NumericParameter { min, max, .. } = parameter;
    parameter.round_value(match is_log_scaled(parameter) {
        true => min * libm::pow(max / min, position),
        false => min + (max - min) * position,
    })
}

impl Experiment for Tune {
    fn get_battle_count(&self) -> usize {
        let search_battle_count =
            self.get_battles_per_generation().saturating_mul(self.config.generations as usize);
        search_battle_count.saturating_add(
            2 * self.config.confirmation_seasons as usize * self.opponent_set.get_lineup_count(),
        )
    }

    fn get_planned_count(&self) -> usize {
        self.get_phase_range(self.history.len()).end
    }

    fn advance_schedule(&mut self, outcomes: &Outcomes) {
        while self.confirmation.is_none() {
            let phase_outcomes = &outcomes[self.get_phase_range(self.history.len())];
            if phase_outcomes.iter().rev().any(Option::is_none) {
                return;
            }
            self.update_search(phase_outcomes);
            self.plan_next_phase();
        }
    }

    fn create_request(&self, battle_index: usize) -> BattleRequest {
        let phase_index = (battle_index / self.get_battles_per_generation())
            .min(self.config.generations as usize);
        let matrix = self
            .generations
            .get(phase_index)
            .or(self.confirmation.as_ref().map(|comparison| &comparison.matrix));
        matrix
            .expect("the battle is planned")
            .create_request(battle_index - self.get_phase_range(phase_index).start)
    }

    fn get_tuned_bot(&self) -> Option<&Contestant> {
        self.confirmation.as_ref().map(|_| &self.mean_bot.0)
    }

    fn get_contestant_count(&self, battle_index: usize) -> usize {
        self.opponent_set.get_contestant_count(battle_index)
    }

    fn aggregate_outcomes(&self, outcomes: &Outcomes) -> Box<dyn ReportBody> {
        let generation_count = self.config.generations as usize;
        let compute_confirmation = |comparison: &Compare| {
            comparison.compute_comparison(&outcomes[self.get_phase_range(generation_count)])
        };
        Box::new(TuningReport {
            opponent_set: self.opponent_set.clone(),
            parameters: self.parameters.clone(),
            generation_count,
            history: self.history.clone(),
            mean_bot: self.mean_bot.clone(),
            confirmation: self.confirmation.as_ref().map(compute_confirmation),
        })
    }

    /// The row indices are the generations, followed by the original bot, the tuned bot, and both.
    fn filter_battles(
        &self,
        filter: BattleFilter,
        outcomes: &Outcomes,
    ) -> Vec<(usize, Option<f64>)> {
        let (row, generation_count) =
            (filter.row.unwrap_or(usize::MAX), self.config.generations as usize);
        let (phase_range, matrix, row) = match (self.generations.get(row), &self.confirmation) {
            (Some(matrix), _) => (self.get_phase_range(row), matrix, None),
            (_, Some(comparison)) => (
                self.get_phase_range(generation_count),
                &comparison.matrix,
                Some(row - generation_count).filter(|&bot_index| bot_index < 2),
            ),
            _ => return Vec::new(),
        };
        let matches =
            matrix.filter_battles(BattleFilter { row, ..filter }, &outcomes[phase_range.clone()]);
        matches
            .into_iter()
            .map(|(battle_index, score)| (phase_range.start + battle_index, score))
            .collect()
    }
}
