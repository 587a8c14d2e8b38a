//! The compare job: tests whether a new version of a bot outscores the old one, against the same
//! opponents and on the same seeds.

use std::iter::once;
use std::sync::Arc;

use serde::Serialize;
use serde_json::{Value, json};
use wavebreak_params::InputError;

use super::battle_matrix::{
    BattleMatrix, LineupSamples, OpponentSet, ScoreAggregate, ScoreBreakdown,
};
use super::experiment::{Experiment, Outcomes};
use super::parameter_diff::{ParameterDiff, diff_contestants, format_value};
use crate::battle::{BattleRequest, Contestant};
use crate::report::{BattleFilter, Cell, ReportBody, Table};
use crate::spec::{CompareConfig, JobSpec};
use crate::statistics::{Estimate, PairedDifference, SCORE_RANGE, SignificanceResult};

pub(crate) struct Compare {
    pub matrix: BattleMatrix,
    names: [String; 2],
    changes: Vec<ParameterDiff>,
    min_difference: f64,
}

#[derive(Serialize)]
pub(crate) struct ComparisonReport {
    #[serde(skip)]
    opponent_set: Arc<OpponentSet>,
    /// The names of the old and the new version.
    bots: [String; 2],
    changes: Vec<ParameterDiff>,
    /// The number of completed seasons.
    #[serde(rename = "seasons")]
    season_count: usize,
    #[serde(rename = "verdict")]
    pub significance: SignificanceResult,
    /// `None` if the difference is significant, or if no sample size can be predicted.
    #[serde(rename = "more")]
    required_sample_size: Option<RequiredSampleSize>,
    #[serde(flatten)]
    pub scores: ScoreBreakdown<PairedScores>,
}

#[derive(Serialize)]
pub(crate) struct PairedScores {
    pub old: Estimate,
    pub new: Estimate,
    /// The new score minus the old score, paired by battle. Its interval is valid at any stopping
    /// time.
    pub difference: Estimate,
}

/// The additional seasons and battles needed to detect `min_difference` with 80% power.
#[derive(Serialize)]
struct RequiredSampleSize {
    #[serde(rename = "gap")]
    min_difference: f64,
    #[serde(rename = "seasons")]
    season_count: usize,
    #[serde(rename = "battles")]
    battle_count: usize,
    /// The additional battles needed to detect the observed difference, if it exceeds
    /// `min_difference`.
    #[serde(rename = "battles_as_seen")]
    battle_count_for_observed_difference: Option<usize>,
}

impl Compare {
    pub fn new(spec: &JobSpec) -> Result<Self, InputError> {
        let CompareConfig { seasons, min_difference } = spec.read_settings();
        Self::from_bots(&OpponentSet::new(spec)?, &spec.bots, seasons, 0, min_difference)
    }

    /// Creates a comparison of `bots`, the old version and the new. The first seed is the job's
    /// seed plus `seed_offset`.
    pub fn from_bots(
        opponent_set: &Arc<OpponentSet>,
        bots: &[Contestant],
        season_count: u32,
        seed_offset: u32,
        min_difference: f64,
    ) -> Result<Self, InputError> {
        let names = match [bots[0].get_name(), bots[1].get_name()] {
            [old, new] if old == new => [format!("{old} (old)"), format!("{new} (new)")],
            names => names.map(String::from),
        };
        let changes = diff_contestants(&bots[0], &bots[1]);
        Ok(Self {
            matrix: BattleMatrix::new(opponent_set, bots, season_count, seed_offset)?,
            names,
            changes,
            min_difference,
        })
    }

    pub fn compute_comparison(&self, outcomes: &Outcomes) -> ComparisonReport {
        // Long battles finish last. Using only a prefix of complete seasons avoids that selection
        // bias.
        let battles_per_season = self.matrix.get_battles_per_season();
        let season_count =
            outcomes.iter().take_while(|outcome| outcome.is_some()).count() / battles_per_season;
        let [old, new] = [0, 1].map(|bot_index| {
            self.matrix.collect_samples(bot_index, &outcomes[..season_count * battles_per_season])
        });
        let subtract_scores = |(old, new): (&Option<f64>, &Option<f64>)| Some((*new)? - (*old)?);
        let gains: LineupSamples = old
            .iter()
            .zip(&new)
            .map(|(old, new)| old.iter().zip(new).map(subtract_scores).collect())
            .collect();
        let opponent_set = self.matrix.opponent_set.clone();
        let compare_scores = |aggregate: &ScoreAggregate| {
            let [gains, old, new] =
                [&gains, &old, &new].map(|samples| aggregate.compute_season_scores(samples));
            let round_count = aggregate.count_effective_rounds();
            let difference = PairedDifference::new(&gains, [&old, &new], SCORE_RANGE, round_count);
            let scores = PairedScores {
                old: Estimate::from_scores(&old, round_count),
                new: Estimate::from_scores(&new, round_count),
                difference: difference.compute_estimate(),
            };
            (scores, difference)
        };
        let (total_scores, total_difference) = compare_scores(opponent_set.get_total_aggregate());
        let scores =
            opponent_set.create_breakdown(total_scores, |aggregate| compare_scores(aggregate).0);

        let significance = SignificanceResult::from_difference(scores.total.difference);
        let min_difference = match scores.total.difference {
            Estimate { mean: Some(mean), margin: Some(margin) }
                if mean.abs() + margin < self.min_difference =>
            {
                mean.abs()
            }
            _ => self.min_difference,
        };
        let predict_season_count =
            |min_difference| total_difference.predict_additional_samples(min_difference);
        let count_battles = |season_count: usize| season_count.saturating_mul(battles_per_season);
        let is_undecided =
            significance == SignificanceResult::Inconclusive && !self.changes.is_empty();
        let required_sample_size = is_undecided
            .then_some(min_difference)
            .and_then(predict_season_count)
            .map(|additional_season_count| {
                let observed_difference = scores
                    .total
                    .difference
                    .mean
                    .map(f64::abs)
                    .filter(|&observed_difference| observed_difference > min_difference);
                let battle_count_for_observed_difference =
                    observed_difference.and_then(predict_season_count).map(count_battles);
                RequiredSampleSize {
                    min_difference,
                    season_count: additional_season_count,
                    battle_count: count_battles(additional_season_count),
                    battle_count_for_observed_difference,
                }
            });
        let (bots, changes) = (self.names.clone(), self.changes.clone());
        ComparisonReport {
            opponent_set,
            bots,
            changes,
            season_count,
            significance,
            required_sample_size,
            scores,
        }
    }
}

impl Experiment for Compare {
    fn get_battle_count(&self) -> usize {
        self.matrix.get_battle_count()
    }

    fn create_request(&self, battle_index: usize) -> BattleRequest {
        self.matrix.create_request(battle_index)
    }

    fn get_contestant_count(&self, battle_index: usize) -> usize {
        self.matrix.opponent_set.get_contestant_count(battle_index)
    }

    fn aggregate_outcomes(&self, outcomes: &Outcomes) -> Box<dyn ReportBody> {
        Box::new(self.compute_comparison(outcomes))
    }

    fn filter_battles(
        &self,
        filter: BattleFilter,
        outcomes: &Outcomes,
    ) -> Vec<(usize, Option<f64>)> {
        self.matrix.filter_battles(filter, outcomes)
    }
}

impl ComparisonReport {
    fn format_conclusion(&self) -> String {
        let [old, new] = &self.bots;
        let difference = self.scores.total.difference;
        let difference_cell =
            Cell::from_estimate(Estimate { mean: difference.mean.map(f64::abs), ..difference });
        let details = match (self.significance, difference.mean, difference.margin) {
            (SignificanceResult::Better, ..) => {
                return format!("Better: {new} scores {difference_cell} points more than {old}.");
            }
            (SignificanceResult::Worse, ..) => {
                return format!("Worse: {new} scores {difference_cell} points less than {old}.");
            }
            (_, Some(mean), Some(margin)) => format!(
                "the 95% interval of {new} minus {old} is {:+.2} to {:+.2} points.",
                mean - margin,
                mean + margin
            ),
            _ => "the significance test requires at least 6 seasons.".into(),
        };
        format!("Inconclusive: {details}")
    }

    fn format_required_sample_size(&self) -> Option<String> {
        let RequiredSampleSize {
            min_difference,
            season_count,
            battle_count,
            battle_count_for_observed_difference,
        } = self.required_sample_size.as_ref()?;
        let total_season_count = self.season_count + season_count;
        let observed_difference_text = battle_count_for_observed_difference
            .map(|battle_count| format!(" The observed difference would need {battle_count}."));
        Some(format!(
            "About {battle_count} more battles ({total_season_count} seasons in total) would detect a difference of {min_difference:.2} with 80% power.{}",
            observed_difference_text.unwrap_or_default()
        ))
    }

    /// Creates the score table. `rows` holds the [`BattleFilter::row`] of the old version, of the
    /// new version and of both.
    pub fn create_score_table(&self, title: &str, rows: [Option<usize>; 3]) -> Table {
        let create_row =
            |((title, aggregate), scores): ((String, &ScoreAggregate), &PairedScores)| {
                let cells = [scores.old, scores.new].map(Cell::from_estimate).into_iter();
                let cells =
                    cells.chain([Cell::from_estimate(scores.difference).with_sign()]).zip(rows);
                let cells = cells.map(|(cell, row)| cell.with_filter(aggregate.create_filter(row)));
                once(Cell::from_text(title)).chain(cells).collect()
            };
        let rows = self
            .opponent_set
            .iter_titles()
            .zip(&self.opponent_set.aggregates)
            .zip(self.scores.iter())
            .map(create_row);
        let header = ["Opponent", &self.bots[0], &self.bots[1], "Difference"];
        Table::new("scores", title, header, rows).with_note(
            "± is a 95% interval. The interval of a difference is valid at any stopping time.",
        )
    }
}

impl ReportBody for ComparisonReport {
    fn to_json(&self) -> Value {
        let mut report = json!(self);
        report["mode"] = self.opponent_set.mode.get_name().into();
        report
    }

    fn format_summary(&self) -> Vec<String> {
        let identical_bots_note =
            self.changes.is_empty().then(|| "The two versions have identical parameters.".into());
        let caption = format!("{}.", self.opponent_set.format_caption(self.season_count));
        once(self.format_conclusion())
            .chain(self.format_required_sample_size())
            .chain(identical_bots_note)
            .chain([caption])
            .collect()
    }

    fn create_default_tables(&self) -> Vec<Table> {
        let create_row = |ParameterDiff { path, old, new }: &ParameterDiff| {
            once(Cell::from_text(path.as_str()))
                .chain([old, new].map(format_value).map(Cell::from_text))
                .collect()
        };
        let header = ["Parameter", &self.bots[0], &self.bots[1]];
        let changes = Table::new(
            "changes",
            "Parameter differences",
            header,
            self.changes.iter().map(create_row),
        );
        vec![self.create_score_table("Scores", [Some(0), Some(1), None]), changes]
    }
}
