//! One battle of a job: its contestants, its request, its outcome and its scoring mode.
//!
//! These types are the interface between a job and the executor of its battles.

mod contestant;
mod outcome;
mod request;
mod scoring_mode;

pub use contestant::Contestant;
pub(crate) use contestant::hash_json;
pub(crate) use outcome::to_round_score;
pub use outcome::{BattleOutcome, ContestantScore, RoundScore};
pub use request::BattleRequest;
pub use scoring_mode::{ScoringMode, compute_score_share};
