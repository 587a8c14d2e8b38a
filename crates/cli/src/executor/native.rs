//! The executor that needs no external process.

use wavebreak_core::InputError;
use wavebreak_lab::{BattleOutcome, BattleRequest, Contestant};

use super::battle_executor::BattleExecutor;

/// Runs battles in Wavebreak's own engine.
pub struct NativeExecutor;

impl BattleExecutor for NativeExecutor {
    fn validate_request(&self, request: &BattleRequest) -> Result<(), InputError> {
        let robot = request.contestants.iter().find_map(Contestant::get_robot_name);
        robot.map_or(Ok(()), |name| Err(BattleRequest::create_robocode_required_error(name)))
    }

    fn run_battle(&self, request: &BattleRequest) -> Result<BattleOutcome, InputError> {
        Ok(BattleOutcome::run_battle(&request.to_setup()?, request.should_record_rounds))
    }
}
