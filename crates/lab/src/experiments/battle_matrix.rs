//! The matrix of bots × lineups × seasons, on which every job except the rumble is built.
//!
//! All battles of a season have the same seed (common random numbers). Battles that share a seed
//! are not independent, so one sample of a confidence interval is a season.

use std::ops::Range;
use std::sync::Arc;

use serde::Serialize;
use wavebreak_bots::diagnostics::disambiguate_names;
use wavebreak_core::Revision;
use wavebreak_params::InputError;

use super::experiment::Outcomes;
use crate::battle::{BattleOutcome, BattleRequest, Contestant, ScoringMode};
use crate::report::{BattleFilter, format_count};
use crate::spec::{BattleSettings, ChallengeOverride, ChallengeType, JobSpec, ScoringConfig};
use crate::statistics::{Estimate, compute_mean};

/// The opponents of a job, and the settings of the battles against them.
pub(crate) struct OpponentSet {
    pub challenge_type: ChallengeType,
    pub mode: ScoringMode,
    pub settings: BattleSettings,
    pub revision: &'static Revision,
    /// The opponents of each battle, ordered by group, with the challenge's overrides applied.
    lineups: Vec<Vec<Contestant>>,
    /// One aggregate per lineup, then one per group if there are two or more groups, then the
    /// total.
    pub aggregates: Vec<ScoreAggregate>,
}

/// A weighted mean of a bot's scores over a range of lineups.
#[derive(Clone)]
pub(crate) struct ScoreAggregate {
    pub name: String,
    lineup_indices: Range<usize>,
    /// One weight for each of `lineup_indices`.
    weights: Vec<f64>,
    rounds_per_battle: u32,
}

#[derive(Clone, Serialize)]
pub(crate) struct NamedScore<T> {
    pub name: String,
    #[serde(flatten)]
    pub value: T,
}

/// One value for each aggregate of an [`OpponentSet`].
#[derive(Clone, Serialize)]
pub(crate) struct ScoreBreakdown<T> {
    pub total: T,
    /// Empty unless there are two or more groups.
    pub groups: Vec<NamedScore<T>>,
    pub opponents: Vec<NamedScore<T>>,
}

pub(crate) struct BattleMatrix {
    pub opponent_set: Arc<OpponentSet>,
    /// The measured bots, with the challenge's overrides applied.
    bots: Vec<Contestant>,
    pub season_count: usize,
    /// The seed of the first season.
    first_seed: u32,
}

/// Scores indexed by lineup, then by season. `None` marks a missing score.
pub(crate) type LineupSamples = Vec<Vec<Option<f64>>>;

impl OpponentSet {
    pub fn new(spec: &JobSpec) -> Result<Arc<Self>, InputError> {
        let ScoringConfig { rules, mode } = spec.read_settings();
        let mode = mode.unwrap_or(match rules {
            ChallengeType::Open => ScoringMode::PercentScore,
            ChallengeType::Targeting => ScoringMode::BulletDamage,
            ChallengeType::Surfing => ScoringMode::MovementChallenge,
        });
        let apply_overrides = |bot| {
            ChallengeOverride::from_challenge_type(rules).1.apply_overrides(bot, spec.revision)
        };
        let lineups: Vec<Vec<Contestant>> = (spec.groups.iter().flat_map(|group| &group.lineups))
            .map(|lineup| lineup.iter().map(apply_overrides).collect())
            .collect::<Result<_, _>>()?;

        let format_lineup_name = |lineup: &Vec<Contestant>| {
            lineup.iter().map(Contestant::get_name).collect::<Vec<_>>().join(", ")
        };
        let settings: BattleSettings = spec.read_settings();
        let create_aggregate = |name, lineup_indices, weights| ScoreAggregate {
            name,
            lineup_indices,
            weights,
            rounds_per_battle: settings.rounds,
        };
        let mut aggregates: Vec<ScoreAggregate> =
            (disambiguate_names(lineups.iter().map(format_lineup_name)).into_iter().zip(0..))
                .map(|(name, index)| create_aggregate(name, index..index + 1, vec![1.0]))
                .collect();
        let mut weights = Vec::new();
        for group in &spec.groups {
            let (start, size) = (weights.len(), group.lineups.len());
            let group_weights = vec![1.0 / size as f64; size];
            weights.extend(&group_weights);
            if spec.groups.len() > 1 {
                aggregates.push(create_aggregate(
                    group.name.clone(),
                    start..start + size,
                    group_weights,
                ));
            }
        }
        aggregates.push(create_aggregate("Total".into(), 0..lineups.len(), weights));
        Ok(Arc::new(Self {
            challenge_type: rules,
            mode,
            settings,
            revision: spec.revision,
            lineups,
            aggregates,
        }))
    }

    pub fn get_lineup_count(&self) -> usize {
        self.lineups.len()
    }

    /// Returns the number of contestants in battle `battle_index` of any matrix that uses these
    /// opponents.
    pub fn get_contestant_count(&self, battle_index: usize) -> usize {
        1 + self.lineups[battle_index % self.get_lineup_count()].len()
    }

    pub fn get_total_aggregate(&self) -> &ScoreAggregate {
        &self.aggregates[self.aggregates.len() - 1]
    }

    /// Returns `bot` with the overrides that `challenge_type` applies to a measured bot.
    pub fn apply_overrides(&self, bot: &Contestant) -> Result<Contestant, InputError> {
        ChallengeOverride::from_challenge_type(self.challenge_type)
            .0
            .apply_overrides(bot, self.revision)
    }

    pub fn map_aggregates<T>(
        &self,
        compute_value: impl Fn(&ScoreAggregate) -> T,
    ) -> ScoreBreakdown<T> {
        self.create_breakdown(compute_value(self.get_total_aggregate()), compute_value)
    }

    /// Like [`Self::map_aggregates`], for a caller that already has the value of the `total`.
    pub fn create_breakdown<T>(
        &self,
        total: T,
        compute_value: impl Fn(&ScoreAggregate) -> T,
    ) -> ScoreBreakdown<T> {
        let create_named_score = |aggregate: &ScoreAggregate| NamedScore {
            name: aggregate.name.clone(),
            value: compute_value(aggregate),
        };
        let (opponents, groups) =
            self.aggregates[..self.aggregates.len() - 1].split_at(self.get_lineup_count());
        ScoreBreakdown {
            total,
            groups: groups.iter().map(create_named_score).collect(),
            opponents: opponents.iter().map(create_named_score).collect(),
        }
    }

    /// Returns the table title of each aggregate.
    pub fn iter_titles(&self) -> impl Iterator<Item = String> {
        let group_indices = self.get_lineup_count()..self.aggregates.len() - 1;
        self.aggregates.iter().enumerate().map(move |(index, aggregate)| {
            match aggregate.name.as_str() {
                name if !group_indices.contains(&index) => name.into(),
                "" => "[others]".into(),
                name => format!("[{name}]"),
            }
        })
    }

    /// Formats the scoring mode, `season_count`, the round count and the seed for a summary.
    pub fn format_caption(&self, season_count: usize) -> String {
        let BattleSettings { rounds, seed, .. } = self.settings;
        let (seasons, rounds) =
            (format_count(season_count, "season"), format_count(rounds as usize, "round"));
        format!("{}, {seasons} of {rounds}, from seed {seed}", self.mode.get_name())
    }
}

impl<T> ScoreBreakdown<T> {
    /// Iterates in the order of [`OpponentSet::aggregates`].
    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.opponents.iter().chain(&self.groups).map(|score| &score.value).chain([&self.total])
    }
}

impl ScoreAggregate {
    pub fn create_filter(&self, row: Option<usize>) -> BattleFilter {
        BattleFilter {
            row,
            opponent_range: Some((self.lineup_indices.start, self.lineup_indices.end)),
        }
    }

    pub fn compute_estimate(&self, samples: &LineupSamples) -> Estimate {
        Estimate::from_scores(&self.compute_season_scores(samples), self.count_effective_rounds())
    }

    /// Returns the number of equally weighted rounds that one season of this aggregate averages.
    pub fn count_effective_rounds(&self) -> f64 {
        let weight_sum: f64 = self.weights.iter().sum();
        let square_sum: f64 = self.weights.iter().map(|weight| weight * weight).sum();
        f64::from(self.rounds_per_battle) * weight_sum * weight_sum / square_sum
    }

    /// Returns the weighted mean of the lineups' scores in each season.
    ///
    /// If a battle is missing, the deviations from that lineup's mean in the other seasons get more
    /// weight. The mean of the returned values therefore still equals the mean of the lineups'
    /// means, and their spread gives its standard error. Returns a single value while any played
    /// lineup has only one battle.
    pub fn compute_season_scores(&self, samples: &LineupSamples) -> Vec<f64> {
        let played_lineups: Vec<_> = (samples[self.lineup_indices.clone()]
            .iter()
            .zip(&self.weights))
        .filter_map(|(seasons, &weight)| {
            let iter_scores = || seasons.iter().flatten().copied();
            Some((seasons, weight, compute_mean(iter_scores())?, iter_scores().count() as f64))
        })
        .collect();
        let Some((first, ..)) = played_lineups.first() else { return Vec::new() };
        let weight_sum: f64 = played_lineups.iter().map(|(_, weight, ..)| weight).sum();
        let overall_mean =
            played_lineups.iter().map(|(_, weight, mean, _)| weight * mean).sum::<f64>()
                / weight_sum;
        if played_lineups.iter().any(|&(.., count)| count < 2.0) {
            return vec![overall_mean];
        }
        let compute_deviation = |season_index: usize| {
            (played_lineups.iter())
                .filter_map(|(seasons, weight, mean, count)| {
                    Some(weight * (seasons[season_index]? - mean) / count)
                })
                .reduce(|sum, part| sum + part)
        };
        let deviations: Vec<f64> = (0..first.len()).filter_map(compute_deviation).collect();
        deviations
            .iter()
            .map(|deviation| overall_mean + deviations.len() as f64 * deviation / weight_sum)
            .collect()
    }
}

impl BattleMatrix {
    /// Creates a matrix whose first seed is the job's seed plus `seed_offset`.
    pub fn new(
        opponent_set: &Arc<OpponentSet>,
        bots: &[Contestant],
        season_count: u32,
        seed_offset: u32,
    ) -> Result<Self, InputError> {
        Ok(Self {
            bots: bots
                .iter()
                .map(|bot| opponent_set.apply_overrides(bot))
                .collect::<Result<_, _>>()?,
            season_count: season_count as usize,
            first_seed: opponent_set.settings.seed.wrapping_add(seed_offset),
            opponent_set: opponent_set.clone(),
        })
    }

    pub fn get_battle_count(&self) -> usize {
        self.get_battles_per_season().saturating_mul(self.season_count)
    }

    pub fn get_battles_per_season(&self) -> usize {
        self.bots.len() * self.opponent_set.get_lineup_count()
    }

    /// Returns the season, bot and lineup indices of `battle_index`.
    fn split_battle_index(&self, battle_index: usize) -> (usize, usize, usize) {
        let (season_index, pairing_index) = (
            battle_index / self.get_battles_per_season(),
            battle_index % self.get_battles_per_season(),
        );
        (
            season_index,
            pairing_index / self.opponent_set.get_lineup_count(),
            pairing_index % self.opponent_set.get_lineup_count(),
        )
    }

    pub fn create_request(&self, battle_index: usize) -> BattleRequest {
        let (season_index, bot_index, lineup_index) = self.split_battle_index(battle_index);
        let contestants =
            std::iter::once(&self.bots[bot_index]).chain(&self.opponent_set.lineups[lineup_index]);
        self.opponent_set
            .settings
            .create_request(self.first_seed.wrapping_add(season_index as u32), contestants)
    }

    /// Returns the scores of the bot at `bot_index`.
    pub fn collect_samples(&self, bot_index: usize, outcomes: &Outcomes) -> LineupSamples {
        self.collect_samples_with(bot_index, outcomes, |outcome| self.compute_score(outcome))
    }

    pub fn collect_samples_with(
        &self,
        bot_index: usize,
        outcomes: &Outcomes,
        compute_score: impl Fn(&BattleOutcome) -> Option<f64>,
    ) -> LineupSamples {
        let lineup_count = self.opponent_set.get_lineup_count();
        let collect_seasons = |lineup_index| {
            let lineup_outcomes = outcomes
                .iter()
                .skip(bot_index * lineup_count + lineup_index)
                .step_by(self.get_battles_per_season());
            lineup_outcomes.map(|outcome| outcome.as_ref().and_then(&compute_score)).collect()
        };
        (0..lineup_count).map(collect_seasons).collect()
    }

    pub fn estimate_total_score(&self, bot_index: usize, outcomes: &Outcomes) -> Estimate {
        self.opponent_set
            .get_total_aggregate()
            .compute_estimate(&self.collect_samples(bot_index, outcomes))
    }

    pub fn filter_battles(
        &self,
        filter: BattleFilter,
        outcomes: &Outcomes,
    ) -> Vec<(usize, Option<f64>)> {
        let score_matching_battle = |(battle_index, outcome): (usize, &Option<BattleOutcome>)| {
            let (_, bot_index, lineup_index) = self.split_battle_index(battle_index);
            let is_match = filter.matches_row(bot_index) && filter.matches_opponent(lineup_index);
            Some((battle_index, self.compute_score(outcome.as_ref().filter(|_| is_match)?)))
        };
        outcomes.iter().enumerate().filter_map(score_matching_battle).collect()
    }

    fn compute_score(&self, outcome: &BattleOutcome) -> Option<f64> {
        self.opponent_set.mode.compute_battle_score(outcome, self.opponent_set.settings.rounds)
    }
}
