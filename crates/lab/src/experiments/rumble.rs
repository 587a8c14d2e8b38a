//! The rumble job: a round robin of duels or melees, with RoboRumble's scoring.

mod ranking;
mod schedule;
mod tables;

use wavebreak_bots::diagnostics::disambiguate_names;
use wavebreak_params::InputError;

use self::ranking::{PairingSample, Ranking};
use self::schedule::RumbleSchedule;
use super::experiment::{Experiment, Outcomes};
use crate::battle::{BattleRequest, Contestant, ContestantScore, compute_score_share};
use crate::report::{BattleFilter, ReportBody};
use crate::spec::{BattleSettings, JobSpec, RumbleConfig};
use crate::statistics::compute_mean;

pub(crate) struct Rumble {
    settings: BattleSettings,
    bots: Vec<Contestant>,
    /// Each bot's name and id.
    names: Vec<(String, String)>,
    /// The number of bots in each battle.
    bots_per_battle: usize,
    schedule: RumbleSchedule,
}

impl Rumble {
    pub fn new(spec: &JobSpec) -> Result<Self, InputError> {
        let (config, settings): (RumbleConfig, BattleSettings) =
            (spec.read_settings(), spec.read_settings());
        let (bots, bots_per_battle) = (spec.bots.clone(), config.bots_per_battle as usize);
        if bots_per_battle > bots.len() {
            let cause = format!(
                "a melee of {bots_per_battle} needs more than the {} listed bots.",
                bots.len()
            );
            return Err(InputError::new("size", cause, "Add bots, or reduce size."));
        }
        let names = disambiguate_names(bots.iter().map(Contestant::get_name));
        let names = names.into_iter().zip(bots.iter().map(Contestant::get_id)).collect();
        let schedule = RumbleSchedule::new(&bots, &config, settings.seed)?;
        Ok(Self { settings, bots, names, bots_per_battle, schedule })
    }

    fn get_lineup(&self, battle_index: usize) -> &[u16] {
        &self.schedule.bot_indices[battle_index * self.bots_per_battle..][..self.bots_per_battle]
    }

    /// Iterates over the played battles: the battle index, the bot indices, and the results if it
    /// is finished.
    fn iter_played_battles<'a>(
        &'a self,
        outcomes: &'a Outcomes,
    ) -> impl Iterator<Item = (usize, &'a [u16], Option<&'a [ContestantScore]>)> {
        (self.schedule.bot_indices.chunks(self.bots_per_battle).zip(outcomes).enumerate())
            .filter_map(|(battle_index, (bot_indices, outcome))| {
                Some((battle_index, bot_indices, outcome.as_ref()?.get_results()))
            })
    }
}

impl Experiment for Rumble {
    fn get_battle_count(&self) -> usize {
        self.schedule.bot_indices.len() / self.bots_per_battle
    }

    /// Each battle has its own seed, so that the battles are independent samples.
    fn create_request(&self, battle_index: usize) -> BattleRequest {
        let seed = self.schedule.seeds[battle_index];
        self.settings.create_request(
            seed,
            self.get_lineup(battle_index)
                .iter()
                .map(|&bot_index| &self.bots[usize::from(bot_index)]),
        )
    }

    fn get_contestant_count(&self, _: usize) -> usize {
        self.bots_per_battle
    }

    fn aggregate_outcomes(&self, outcomes: &Outcomes) -> Box<dyn ReportBody> {
        let mut samples = vec![vec![Vec::new(); self.bots.len()]; self.bots.len()];
        for (battle_index, bot_indices, results) in self.iter_played_battles(outcomes) {
            let iter_results = || {
                bot_indices
                    .iter()
                    .map(|&bot_index| usize::from(bot_index))
                    .zip(results.unwrap_or_default())
            };
            for (bot_index, own_result) in iter_results() {
                let survival =
                    100.0 * f64::from(own_result.score.firsts) / f64::from(self.settings.rounds);
                for (other_index, opponent_result) in
                    iter_results().filter(|&(other_index, _)| other_index != bot_index)
                {
                    let score =
                        compute_score_share(own_result.score.score, opponent_result.score.score);
                    samples[bot_index][other_index].push(PairingSample {
                        battle_index,
                        score,
                        survival,
                    });
                }
            }
        }
        Box::new(Ranking::new(&self.names, &samples, &self.settings, self.bots_per_battle))
    }

    fn filter_battles(
        &self,
        filter: BattleFilter,
        outcomes: &Outcomes,
    ) -> Vec<(usize, Option<f64>)> {
        let score_matching_battle =
            |(battle_index, bot_indices, results): (usize, &[u16], Option<&[ContestantScore]>)| {
                let contestant_index = bot_indices
                    .iter()
                    .position(|&bot_index| filter.matches_row(bot_index.into()))?;
                let is_matching_opponent = |&other_index: &usize| {
                    other_index != contestant_index
                        && filter.matches_opponent(bot_indices[other_index].into())
                };
                let iter_opponents = || (0..bot_indices.len()).filter(is_matching_opponent);
                iter_opponents().next()?;
                let score = results.and_then(|results| {
                    compute_mean(iter_opponents().map(|other_index| {
                        compute_score_share(
                            results[contestant_index].score.score,
                            results[other_index].score.score,
                        )
                    }))
                });
                Some((battle_index, score))
            };
        self.iter_played_battles(outcomes).filter_map(score_matching_battle).collect()
    }

    fn get_scored_contestant_index(&self, filter: BattleFilter, battle_index: usize) -> usize {
        self.get_lineup(battle_index)
            .iter()
            .position(|&bot_index| filter.matches_row(bot_index.into()))
            .unwrap_or(0)
    }
}
