//! Identifies a job's battles by content, so that an outcome is reusable by every job that plans
//! the same battle at any index. The page's store and results files both look up outcomes by these
//! keys.

use std::collections::BTreeMap;
use std::fmt;

use wavebreak_params::InputError;
use xxhash_rust::xxh64::{Xxh64, xxh64};

use crate::battle::{BattleOutcome, BattleRequest};
use crate::job::Job;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct BattleKey {
    /// A hash of the rounds, the field, the seed and the contestants' ids in order.
    pub(super) content_hash: u64,
    /// Whether the request includes per-round scores.
    has_round_scores: bool,
}

impl fmt::Display for BattleKey {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            formatter,
            "{:016x}{}",
            self.content_hash,
            if self.has_round_scores { "r" } else { "" }
        )
    }
}

/// The keys of one job's battles, computed on demand. Every call must pass that same job.
#[derive(Default)]
pub struct BattleIndex {
    keys: Vec<BattleKey>,
    /// The number of `keys` for each request hash. A job can list a battle twice, and in Robocode,
    /// which has no seed, the two are separate samples. A key therefore also hashes its occurrence
    /// number.
    occurrence_counts: BTreeMap<u64, u64>,
    /// The index of the first battle that `restore_outcomes` has not looked up.
    restore_cursor: usize,
}

impl BattleIndex {
    /// Returns `None` if `battle_index` is not planned.
    pub fn get_key(&mut self, job: &Job, battle_index: usize) -> Option<BattleKey> {
        while self.keys.len() <= battle_index {
            let request = job.create_request(self.keys.len())?;
            let request_hash = hash_request(&request);
            let occurrence = self.occurrence_counts.entry(request_hash).or_default();
            *occurrence += 1;
            let content_hash = xxh64(&request_hash.to_le_bytes(), *occurrence);
            self.keys
                .push(BattleKey { content_hash, has_round_scores: request.should_record_rounds });
        }
        Some(self.keys[battle_index])
    }

    /// Records in `job` what `find_outcome` returns for its next `max_count` planned battles.
    /// Returns `true` if every planned battle has been looked up. A tune job plans more battles as
    /// outcomes are recorded, so call this again after recording one.
    pub fn restore_outcomes(
        &mut self,
        job: &mut Job,
        max_count: usize,
        mut find_outcome: impl FnMut(BattleKey, &BattleRequest) -> Option<BattleOutcome>,
    ) -> Result<bool, InputError> {
        for _ in 0..max_count {
            let battle_index = self.restore_cursor;
            let Some((key, request)) =
                self.get_key(job, battle_index).zip(job.create_request(battle_index))
            else {
                break;
            };
            self.restore_cursor += 1;
            if job.get_outcome(battle_index).is_some() {
                continue;
            }
            let outcome = find_outcome(key, &request).or_else(|| {
                (!key.has_round_scores)
                    .then(|| find_outcome(BattleKey { has_round_scores: true, ..key }, &request))?
            });
            if let Some(outcome) = outcome {
                job.record_outcome(battle_index, adapt_outcome(outcome, &request))?;
            }
        }
        Ok(self.restore_cursor == job.get_planned_count())
    }
}

fn hash_request(
    BattleRequest { round_count: rounds, field_size: [width, height], seed, contestants, .. }: &BattleRequest,
) -> u64 {
    let mut hasher = Xxh64::new(0);
    hasher.update([rounds, width, height, seed].map(|word| word.to_le_bytes()).as_flattened());
    for contestant in contestants {
        hasher.update(contestant.get_id().as_bytes());
    }
    hasher.digest()
}

/// Copies the names in `request` to `outcome`, and drops per-round scores that `request` does not
/// include.
fn adapt_outcome(mut outcome: BattleOutcome, request: &BattleRequest) -> BattleOutcome {
    if let BattleOutcome::Finished { results, by_round } = &mut outcome {
        for (result, name) in results.iter_mut().zip(request.list_names()) {
            result.name = name;
        }
        if !request.should_record_rounds {
            *by_round = Vec::new();
        }
    }
    outcome
}
