//! The validated input of a job: its kind, settings, contestants and overrides.
//!
//! This layer plans no battle and reads no outcome.

mod config;
mod job_spec;
mod limits;
mod overrides;
mod pinned_roster;

pub(crate) use config::{
    BattleSettings, ChallengeConfig, CompareConfig, JobKind, ParameterRange, RumbleConfig,
    ScoringConfig, SweepConfig, TuneConfig,
};
pub use config::{ChallengeType, create_json_schema, resolve_job_settings};
pub(crate) use job_spec::{JobSpec, read_items};
pub(crate) use limits::{MAX_BATTLE_COUNT, check_bot_count, create_battle_limit_error};
pub(crate) use overrides::ChallengeOverride;
pub(crate) use pinned_roster::{PINNED_ROSTER, clear_unused_pinned_roster, read_stored_spec};
