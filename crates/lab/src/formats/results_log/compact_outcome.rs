//! The compact text encoding in which the page stores an outcome. Only the build that wrote it
//! reads it.

use serde::{Deserialize, Serialize};
use serde_json::json;
use wavebreak_engine::Score;

use crate::battle::{BattleOutcome, BattleRequest, ContestantScore, RoundScore};

#[derive(Serialize, Deserialize)]
enum CompactOutcome {
    #[serde(rename = "f")]
    Finished(Vec<CompactContestantScore>, Vec<Vec<RoundScore>>),
    /// The reason, and the contestants' names, which the reason can contain.
    #[serde(rename = "u")]
    Unfinished(String, Vec<String>),
}

/// The total score and its components, the counts of first to third ranks, and errors.
type CompactContestantScore = ([u64; 7], [u32; 3], Vec<String>);

/// Encodes the `outcome` of `request` as one line of text.
pub fn encode_outcome(outcome: BattleOutcome, request: &BattleRequest) -> String {
    json!(match outcome {
        BattleOutcome::Finished { results, by_round } =>
            CompactOutcome::Finished(results.into_iter().map(pack_score).collect(), by_round),
        BattleOutcome::Unfinished { reason } =>
            CompactOutcome::Unfinished(reason, request.list_names()),
    })
    .to_string()
}

/// Decodes `text`, without names. Returns `None` if `text` is corrupted or does not match
/// `request`.
pub fn decode_outcome(text: &str, request: &BattleRequest) -> Option<BattleOutcome> {
    let outcome = match serde_json::from_str(text).ok()? {
        CompactOutcome::Finished(compact_scores, by_round) => {
            let results = compact_scores.into_iter().map(unpack_score).collect();
            BattleOutcome::Finished { results, by_round }
        }
        CompactOutcome::Unfinished(reason, names) => {
            (names == request.list_names()).then_some(BattleOutcome::Unfinished { reason })?
        }
    };
    outcome.has_contestant_count(request.contestants.len()).then_some(outcome)
}

fn pack_score(
    ContestantScore { name: _, score, errors }: ContestantScore,
) -> CompactContestantScore {
    let mut points = [score.score; 7];
    points[1..].copy_from_slice(&score.get_components());
    (points, score.get_rank_counts(), errors)
}

fn unpack_score(
    ([total, components @ ..], rank_counts, errors): CompactContestantScore,
) -> ContestantScore {
    let score = Score::from_components(total, components, rank_counts);
    ContestantScore { name: String::new(), score, errors }
}
