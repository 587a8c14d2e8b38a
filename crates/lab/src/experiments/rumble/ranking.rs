//! The RoboRumble's scores, as LiteRumble defines them: APS, survival, PWIN, ANPP, vote and KNNPBI.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::spec::BattleSettings;
use crate::statistics::{
    Estimate, compute_mean, compute_min_margin, compute_t_quantile, compute_variance, has_ties,
};

/// A bot's scores against one opponent in one battle.
#[derive(Clone)]
pub(super) struct PairingSample {
    pub battle_index: usize,
    pub score: f64,
    pub survival: f64,
}

#[derive(Serialize)]
pub(super) struct Ranking {
    #[serde(rename = "rounds")]
    pub round_count: u32,
    pub seed: u32,
    #[serde(rename = "size")]
    pub bots_per_battle: usize,
    /// Sorted by descending APS.
    pub ranking: Vec<RankingEntry>,
}

/// Each score is `None` until the bot has a finished battle.
#[derive(Serialize)]
pub(super) struct RankingEntry {
    /// The bot's index in the job's list.
    #[serde(skip)]
    pub index: usize,
    pub name: String,
    id: String,
    pub aps: Option<f64>,
    pub aps_margin: Option<f64>,
    pub survival: Option<f64>,
    pub pwin: Option<f64>,
    pub anpp: Option<f64>,
    pub vote: Option<f64>,
    #[serde(rename = "battles")]
    pub battle_count: usize,
    /// The pairings that have a finished battle, in ranking order.
    pub pairings: Vec<Pairing>,
}

#[derive(Serialize)]
pub(super) struct Pairing {
    #[serde(skip)]
    pub opponent_index: usize,
    pub name: String,
    #[serde(flatten)]
    pub score: Estimate,
    pub survival: f64,
    /// The score, normalized from 0 for the lowest that any bot scored against this opponent to 100
    /// for the highest.
    pub npp: f64,
    /// The score minus the mean score of the bot's nearest neighbors in the ranking.
    pub knnpbi: Option<f64>,
    #[serde(rename = "battles")]
    pub battle_count: usize,
    #[serde(skip)]
    vote: f64,
}

impl Ranking {
    /// `samples[a][b]` holds the samples of bot `a` against bot `b`.
    pub fn new(
        names: &[(String, String)],
        samples: &[Vec<Vec<PairingSample>>],
        settings: &BattleSettings,
        bots_per_battle: usize,
    ) -> Self {
        let round_count = f64::from(settings.rounds);
        let estimate_score = |pairing_samples: &Vec<PairingSample>| {
            Estimate::from_scores(&collect_scores(pairing_samples), round_count)
        };
        let estimates: Vec<Vec<Estimate>> =
            samples.iter().map(|row| row.iter().map(estimate_score).collect()).collect();
        let aps = Vec::from_iter(
            estimates
                .iter()
                .map(|row| compute_mean(row.iter().filter_map(|estimate| estimate.mean))),
        );
        let mut ranked_indices = Vec::from_iter(0..names.len());
        ranked_indices.sort_by(|&a, &b| aps[b].unwrap_or(-1.0).total_cmp(&aps[a].unwrap_or(-1.0)));

        // For each opponent: the minimum and the maximum score against it, and the number of bots
        // with the maximum.
        let extremes = Vec::from_iter((0..names.len()).map(|opponent_index| {
            let iter_scores = || estimates.iter().filter_map(|row| row[opponent_index].mean);
            let max_score = iter_scores().fold(0.0, f64::max);
            (
                iter_scores().fold(100.0, f64::min),
                max_score,
                iter_scores().filter(|&score| score == max_score).count(),
            )
        }));
        let neighbor_count = (names.len() as f64 / 2.0).sqrt().ceil() as usize;

        let create_entry = |(rank, &index): (usize, &usize)| {
            let nearest_indices = (1..names.len())
                .flat_map(|step| [rank.checked_sub(step), Some(rank + step)])
                .filter_map(|rank| ranked_indices.get(rank?));
            let create_pairing = |&opponent_index: &usize| {
                let (pairing_samples, score) =
                    (&samples[index][opponent_index], estimates[index][opponent_index]);
                let (mean_score, (min_score, max_score, tie_count)) =
                    (score.mean?, extremes[opponent_index]);
                let neighbor_scores = nearest_indices
                    .clone()
                    .filter_map(|&neighbor_index| estimates[neighbor_index][opponent_index].mean);
                Some(Pairing {
                    opponent_index,
                    name: names[opponent_index].0.clone(),
                    score,
                    survival: compute_mean(pairing_samples.iter().map(|sample| sample.survival))?,
                    npp: if max_score > min_score {
                        100.0 * (mean_score - min_score) / (max_score - min_score)
                    } else {
                        100.0
                    },
                    knnpbi: compute_mean(neighbor_scores.take(neighbor_count))
                        .map(|neighbor_mean| mean_score - neighbor_mean),
                    battle_count: pairing_samples.len(),
                    vote: if mean_score == max_score { 100.0 / tie_count as f64 } else { 0.0 },
                })
            };
            let pairings: Vec<Pairing> = ranked_indices.iter().filter_map(create_pairing).collect();
            let average_pairings =
                |get_value: fn(&Pairing) -> f64| compute_mean(pairings.iter().map(get_value));
            let (aps_margin, battle_count) =
                compute_aps_margin(&samples[index], bots_per_battle, round_count);
            let (name, id) = names[index].clone();
            RankingEntry {
                index,
                name,
                id,
                aps: aps[index],
                aps_margin,
                survival: average_pairings(|pairing| pairing.survival),
                pwin: average_pairings(|pairing| {
                    100.0 * f64::from(pairing.score.mean > Some(50.0))
                }),
                anpp: average_pairings(|pairing| pairing.npp),
                vote: average_pairings(|pairing| pairing.vote),
                battle_count,
                pairings,
            }
        };
        let ranking = ranked_indices.iter().enumerate().map(create_entry).collect();
        Self { round_count: settings.rounds, seed: settings.seed, bots_per_battle, ranking }
    }
}

fn collect_scores(samples: &[PairingSample]) -> Vec<f64> {
    samples.iter().map(|sample| sample.score).collect()
}

/// Returns the margin of a bot's APS and its battle count. The margin requires two battles in
/// each of `pairings`.
fn compute_aps_margin(
    pairings: &[Vec<PairingSample>],
    bots_per_battle: usize,
    round_count: f64,
) -> (Option<f64>, usize) {
    let pairings = Vec::from_iter(pairings.iter().filter(|samples| !samples.is_empty()));
    let pairing_scores = Vec::from_iter(pairings.iter().map(|samples| collect_scores(samples)));
    // For each battle, how much the sum of the pairings' means changes if it is left out.
    let mut influences = BTreeMap::<usize, f64>::new();
    for (samples, scores) in pairings.iter().zip(&pairing_scores) {
        let pairing_mean = compute_mean(scores.iter().copied()).unwrap_or_default();
        for PairingSample { battle_index, score, .. } in *samples {
            *influences.entry(*battle_index).or_default() +=
                (score - pairing_mean) / (scores.len() as f64 - 1.0);
        }
    }
    let battle_count = influences.len();
    if battle_count < 2 || pairings.iter().any(|samples| samples.len() < 2) {
        return (None, battle_count);
    }
    let (sum_variance, degrees_of_freedom) = if bots_per_battle == 2 {
        compute_welch_variance(&pairing_scores)
    } else {
        // The pairings within a melee are correlated, so the jackknife leaves out whole battles.
        let square_sum: f64 = influences.values().map(|influence| influence * influence).sum();
        (square_sum * (1.0 - 1.0 / battle_count as f64), battle_count - 1)
    };
    let margin =
        compute_t_quantile(degrees_of_freedom) * sum_variance.sqrt() / pairings.len() as f64;
    let is_tied = pairing_scores.iter().any(|scores| has_ties(scores));
    let min_margin = if is_tied { compute_min_margin(battle_count, round_count) } else { 0.0 };
    (Some(margin.max(min_margin)), battle_count)
}

/// Returns the variance of the sum of the means of independent `groups`, and Welch's degrees of
/// freedom in the form that is unbiased for small groups.
fn compute_welch_variance(groups: &[Vec<f64>]) -> (f64, usize) {
    let (mut sum_variance, mut denominator, mut max_degrees_of_freedom) = (0.0, 0.0, 0);
    for samples in groups {
        let sample_count = samples.len() as f64;
        let mean_variance = compute_variance(samples).unwrap_or_default() / sample_count;
        sum_variance += mean_variance;
        denominator += mean_variance * mean_variance / (sample_count + 1.0);
        max_degrees_of_freedom += samples.len() - 1;
    }
    let degrees_of_freedom = (sum_variance * sum_variance / denominator - 2.0 + 1e-9) as usize;
    (sum_variance, degrees_of_freedom.clamp(1, max_degrees_of_freedom))
}
