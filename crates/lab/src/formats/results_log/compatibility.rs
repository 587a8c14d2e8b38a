//! Decides which jobs may share a results file, and which files may be merged.

use std::collections::BTreeSet;

use serde_json::Value;
use wavebreak_params::InputError;

use super::battle_index::BattleIndex;
use crate::job::Job;
use crate::spec::PINNED_ROSTER;

/// The keys of a job's identity that must be equal in all jobs of one file.
const SHARED_KEYS: [&str; 6] = ["job", "rounds", "field", "seed", "size", PINNED_ROSTER];

/// Returns whether `job` is an edit of `other`: it has the same `SHARED_KEYS` and a battle in
/// common.
pub(super) fn is_related(job: &Job, other: &Job) -> bool {
    let (identity, other_identity) = (job.to_identity_json(), other.to_identity_json());
    if identity == other_identity {
        return true;
    }
    if SHARED_KEYS.iter().any(|key| identity[key] != other_identity[key]) {
        return false;
    }
    // Changing the bots regenerates all melee lineups, so melee rumbles are related if they share
    // two bots.
    if identity["size"].as_u64() > Some(2) {
        let collect_ids = |job: &Job| {
            BTreeSet::from_iter(job.iter_contestants().map(|contestant| contestant.get_id()))
        };
        return collect_ids(job).intersection(&collect_ids(other)).count() >= 2;
    }
    !collect_content_hashes(job).is_disjoint(&collect_content_hashes(other))
}

/// Returns whether `job` is `other`, or plans every battle that `other` plans.
pub(super) fn includes_job(job: &Job, other: &Job) -> bool {
    job.compute_id() == other.compute_id()
        || job.get_kind_name() == other.get_kind_name()
            && collect_content_hashes(other).is_subset(&collect_content_hashes(job))
}

fn collect_content_hashes(job: &Job) -> BTreeSet<u64> {
    let mut index = BattleIndex::default();
    (0..)
        .map_while(|battle_index| index.get_key(job, battle_index))
        .map(|key| key.content_hash)
        .collect()
}

/// Returns the error for a file that holds `actual`, naming a key in which `expected` differs.
pub(super) fn create_mismatch_error(expected: &Job, actual: &Job) -> InputError {
    let (expected, actual) = (expected.to_identity_json(), actual.to_identity_json());
    let is_different = |(key, value): &(&String, &Value)| actual[key] != **value;
    let mut entries = expected.as_object().into_iter().flatten();
    let key = entries.find(is_different).map_or("job", |(key, _)| key);
    if key == PINNED_ROSTER {
        return InputError::new_without_path(
            "one of these rumbles has the seeds of release 0.1.0, and the other does not.",
            "Finish the 0.1.0 rumble by running its command with --results and its own file.",
        );
    }
    InputError::new_without_path(
        format!("these are the results of another job, which differs in \"{key}\"."),
        "Give each job its own results file. A changed bot makes a new job.",
    )
}
