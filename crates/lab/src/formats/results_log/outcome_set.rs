//! Outcomes from results files, by battle content. The set does not depend on insertion order.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::sync::Arc;

use serde_json::json;
use wavebreak_params::InputError;

use super::battle_index::{BattleIndex, BattleKey};
use crate::battle::{BattleOutcome, hash_json};
use crate::job::Job;

#[derive(Default)]
pub struct OutcomeSet {
    records: BTreeMap<BattleKey, OutcomeRecord>,
    /// The number of finished outcomes that were dropped because Robocode ran their battle more
    /// than once.
    pub surplus_count: usize,
}

/// An outcome, with the file and line that hold it.
#[derive(Clone)]
pub(super) struct OutcomeRecord {
    pub outcome: BattleOutcome,
    pub source: Arc<str>,
    pub line_number: usize,
}

impl OutcomeRecord {
    pub fn format_location(&self) -> String {
        format!("{}: line {}", self.source, self.line_number)
    }
}

impl OutcomeSet {
    /// Adds `record`. A finished outcome replaces an unfinished one.
    ///
    /// If `is_seeded`, two different finished outcomes conflict, and the error is the location of
    /// the earlier one. Otherwise both are valid samples, and the one with the lower hash is kept,
    /// which favors neither a file nor a bot.
    pub(super) fn insert_record(
        &mut self,
        key: BattleKey,
        record: OutcomeRecord,
        is_seeded: bool,
    ) -> Result<(), String> {
        let existing = match self.records.entry(key) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                entry.insert(record);
                return Ok(());
            }
        };
        let (existing_rank, rank) =
            (rank_outcome(&existing.outcome), rank_outcome(&record.outcome));
        let are_finished =
            existing.outcome.get_results().and(record.outcome.get_results()).is_some();
        if are_finished && rank != existing_rank {
            if is_seeded {
                return Err(existing.format_location());
            }
            self.surplus_count += 1;
        }
        if rank < existing_rank {
            *existing = record;
        }
        Ok(())
    }

    /// Returns whether the set holds `outcome`, or one that takes precedence over it, under `key`.
    pub fn supersedes_outcome(&self, key: BattleKey, outcome: &BattleOutcome) -> bool {
        (self.records.get(&key))
            .is_some_and(|record| rank_outcome(&record.outcome) <= rank_outcome(outcome))
    }

    /// Records in `job` every outcome of its battles, for a report.
    pub fn restore_all(&self, job: &mut Job, index: &mut BattleIndex) -> Result<(), InputError> {
        self.restore_matching(job, index, |_| true)
    }

    /// Records in `job` only finished outcomes, so that a run retries the unfinished battles.
    pub fn restore_finished(
        &self,
        job: &mut Job,
        index: &mut BattleIndex,
    ) -> Result<(), InputError> {
        self.restore_matching(job, index, |outcome| outcome.get_results().is_some())
    }

    fn restore_matching(
        &self,
        job: &mut Job,
        index: &mut BattleIndex,
        predicate: fn(&BattleOutcome) -> bool,
    ) -> Result<(), InputError> {
        if !self.records.is_empty() {
            index.restore_outcomes(job, usize::MAX, |key, _| {
                Some(&self.records.get(&key)?.outcome).filter(|outcome| predicate(outcome)).cloned()
            })?;
        }
        Ok(())
    }
}

/// Returns a sort key that orders finished outcomes first. Outcomes that differ only in names or
/// errors have equal keys.
fn rank_outcome(outcome: &BattleOutcome) -> (bool, String) {
    match outcome {
        BattleOutcome::Finished { results, by_round } => {
            let scores = Vec::from_iter(results.iter().map(|result| result.score));
            (false, hash_json(&json!([scores, by_round])))
        }
        BattleOutcome::Unfinished { reason } => (true, reason.clone()),
    }
}
