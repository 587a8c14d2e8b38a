//! The interface of an executor.

use wavebreak_core::InputError;
use wavebreak_lab::{BattleOutcome, BattleRequest};

pub trait BattleExecutor: Sync {
    /// Rejects a `request` that this executor cannot run. All planned requests are validated before
    /// any battle starts.
    fn validate_request(&self, request: &BattleRequest) -> Result<(), InputError>;

    /// Runs one battle. Called concurrently from `--threads` threads. An `Err` aborts the job; a
    /// failure of only this battle is returned as an unfinished outcome.
    fn run_battle(&self, request: &BattleRequest) -> Result<BattleOutcome, InputError>;
}
