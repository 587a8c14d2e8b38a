//! The export that a worker calls.

use wasm_bindgen::prelude::*;
use wavebreak_core::Setup;
use wavebreak_lab::BattleOutcome;

use super::{create_internal_error, parse_argument};
use crate::convert::{JsResult, convert_error};
use crate::sandbox::create_platform;

/// Runs the battle of a `BattleTask`, calling `send_heartbeat` periodically. Returns the outcome as
/// text for `Job.recordOutcome`.
#[wasm_bindgen(js_name = runBattle)]
pub fn run_battle(
    setup: &str,
    should_record_rounds: bool,
    #[wasm_bindgen(unchecked_param_type = "() => void")] send_heartbeat: &js_sys::Function,
) -> JsResult<String> {
    let setup = Setup::from_json(&parse_argument(setup)?).map_err(convert_error)?;
    let send_heartbeat = || drop(send_heartbeat.call0(&JsValue::NULL));
    let outcome = BattleOutcome::run_with_heartbeat(
        &setup,
        &create_platform(),
        should_record_rounds,
        &send_heartbeat,
    );
    serde_json::to_string(&outcome).map_err(create_internal_error)
}
