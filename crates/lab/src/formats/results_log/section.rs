//! A header of a results file and the entries after it, whose battle indices refer to the header's
//! job.

use serde_json::Value;
use wavebreak_params::InputError;

use super::battle_engine::BattleEngine;
use super::battle_index::BattleIndex;
use super::outcome_set::{OutcomeRecord, OutcomeSet};
use super::validation::validate_outcome;
use crate::job::Job;

pub(super) struct ResultsSection {
    /// The header's job, as `Job::to_minimal_json` returns it.
    pub job_json: Value,
    pub job_id: String,
    /// The setting that appends battles when it is increased. `length` is its value.
    pub length_key: &'static str,
    pub length: u64,
    /// Pairs of a battle index and its record.
    pub entries: Vec<(usize, OutcomeRecord)>,
}

impl ResultsSection {
    pub fn new(job: &Job) -> Self {
        let (job_json, length_key) = (job.to_minimal_json(), job.get_length_key());
        let length = job_json[length_key].as_u64().unwrap_or_default();
        Self { job_json, job_id: job.compute_id(), length_key, length, entries: Vec::new() }
    }

    pub fn has_unfinished_entry(&self) -> bool {
        self.entries.iter().any(|(_, record)| record.outcome.get_results().is_none())
    }

    /// Checks that each entry is a possible outcome of a battle of `job`.
    pub fn validate_entries(
        &self,
        job: &Job,
        engine: Option<BattleEngine>,
    ) -> Result<(), InputError> {
        for (battle_index, record) in &self.entries {
            let validation = if *battle_index < job.get_battle_count() {
                let (round_count, bot_count) = job.get_dimensions(*battle_index);
                validate_outcome(&record.outcome, round_count, bot_count, is_seeded(engine))
            } else {
                Err(format!(
                    "the job's battles are numbered from 0 to {}",
                    job.get_battle_count() - 1
                ))
            };
            validation.map_err(|cause| {
                let cause = format!("{} is impossible: {cause}.", job.format_battle(*battle_index));
                let fix = "Delete this line, and run the job with --results to play the battle.";
                InputError::new(record.format_location(), cause, fix)
            })?;
        }
        Ok(())
    }

    /// Records in `job`, by battle index, the finished entries if `is_finished`, and otherwise the
    /// unfinished ones.
    pub fn record_entries(&self, job: &mut Job, is_finished: bool) -> Result<(), InputError> {
        for (battle_index, OutcomeRecord { outcome, .. }) in &self.entries {
            if outcome.get_results().is_some() == is_finished {
                job.record_outcome(*battle_index, outcome.clone())?;
            }
        }
        Ok(())
    }

    /// Adds to `outcomes` the entries whose battles `job` has planned.
    pub fn insert_entries(
        &self,
        job: &Job,
        index: &mut BattleIndex,
        engine: Option<BattleEngine>,
        outcomes: &mut OutcomeSet,
    ) -> Result<(), InputError> {
        for (battle_index, record) in &self.entries {
            let Some(key) = index.get_key(job, *battle_index) else { continue };
            outcomes.insert_record(key, record.clone(), is_seeded(engine)).map_err(|location| {
                let battle_label = job.format_battle(*battle_index);
                InputError::new(
                    record.format_location(),
                    format!("the result of {battle_label} disagrees with the one in {location}."),
                    "A seeded battle has one result. Delete both lines, and run the job with \
                     --results to play it again.",
                )
            })?;
        }
        Ok(())
    }
}

fn is_seeded(engine: Option<BattleEngine>) -> bool {
    engine != Some(BattleEngine::Robocode)
}
