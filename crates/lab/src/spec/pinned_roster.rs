//! The `pinned_roster` setting, through which a rumble of release 0.1.0 keeps its battles.
//!
//! That release derived each duel's seed from the whole roster. Its links and results files stay
//! valid because their jobs are read with that roster pinned.

use serde_json::Value;
use wavebreak_params::InputError;

use super::config::{JobKind, RumbleConfig};
use super::job_spec::JobSpec;
use crate::battle::Contestant;

pub(crate) const PINNED_ROSTER: &str = "pinned_roster";

/// Reads the job of a link or a results file. Both contain every setting, so a rumble without
/// `pinned_roster` is from release 0.1.0, and its own roster is pinned.
pub(crate) fn read_stored_spec(stored: &Value) -> Result<JobSpec, InputError> {
    let spec = JobSpec::from_json(stored)?;
    if spec.kind != JobKind::Rumble || stored.get(PINNED_ROSTER).is_some() {
        return Ok(spec);
    }
    replace_pinned_roster(&spec, spec.bots.iter().map(Contestant::get_id).collect())
}

/// Empties `pinned_roster` if fewer than two of its bots remain, since it then pins no battle.
pub(crate) fn clear_unused_pinned_roster(spec: JobSpec) -> Result<JobSpec, InputError> {
    if spec.kind != JobKind::Rumble {
        return Ok(spec);
    }
    let RumbleConfig { pinned_roster, .. } = spec.read_settings();
    let is_pinned = |bot: &&Contestant| pinned_roster.contains(&bot.get_id());
    if pinned_roster.is_empty() || spec.bots.iter().filter(is_pinned).count() >= 2 {
        return Ok(spec);
    }
    replace_pinned_roster(&spec, Value::Array(Vec::new()))
}

fn replace_pinned_roster(spec: &JobSpec, ids: Value) -> Result<JobSpec, InputError> {
    let mut job = spec.to_minimal_json();
    job[PINNED_ROSTER] = ids;
    JobSpec::from_json(&job)
}
