//! The lab: experiments that run many battles. The entry point is [`Job`].
//!
//! A job plans its battles and aggregates their outcomes into a report. It never runs them. The
//! caller does, in any order and on any number of threads, workers or machines, with the same
//! report.
//!
//! Each layer imports only the layers before it in this crate's `Cargo.toml`.

mod battle;
mod experiments;
mod formats;
mod job;
mod report;
mod spec;
mod statistics;

pub use battle::{
    BattleOutcome, BattleRequest, Contestant, ContestantScore, RoundScore, ScoringMode,
    compute_score_share,
};
pub use experiments::NumericParameter;
pub use formats::{bot_list, results_log, rrc};
pub use job::Job;
pub use report::{BattleFilter, BattleSummary, Cell, Report, Table};
pub use spec::{ChallengeType, create_json_schema, resolve_job_settings};
pub use statistics::{Estimate, ScoreComparison};
pub use wavebreak_engine::Score;
