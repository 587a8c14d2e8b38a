//! Reads a timeline's history and origin, and exports its current turn as SVG.

use wasm_bindgen::prelude::*;
use wavebreak_core::{BattleHistory, RoundHistory};

use super::types::{JsHistoryEvents, JsRoundResults};
use crate::convert::JsResult;
use crate::figure::field::parse_view;
use crate::figure::timeline::Timeline;

#[wasm_bindgen]
impl Timeline {
    #[wasm_bindgen(js_name = isReproducibleFromSetup)]
    pub fn is_reproducible_from_setup(&self) -> bool {
        self.0.get_battle().follows_setup()
    }

    #[wasm_bindgen(js_name = isExternalRecording)]
    pub fn is_external_recording(&self) -> bool {
        self.0.get_battle().is_external_recording()
    }

    #[wasm_bindgen(js_name = isControllerRunning)]
    pub fn is_controller_running(&self, bot_index: usize) -> bool {
        self.0.get_battle().is_controller_running(bot_index)
    }

    /// Returns a bot's energy on each turn of the current round's history in which it was alive.
    #[wasm_bindgen(js_name = getEnergyHistory)]
    pub fn get_energy_history(&self, bot_index: usize) -> Vec<f32> {
        let history = self.0.get_round_history();
        history.map(|history| history.iter_energies(bot_index).collect()).unwrap_or_default()
    }

    /// Returns the events in the current round's history.
    #[wasm_bindgen(js_name = getHistoryEvents)]
    pub fn get_history_events(&self) -> JsResult<JsHistoryEvents> {
        let events = self.0.get_round_history().map(RoundHistory::get_events);
        JsHistoryEvents::new(events.unwrap_or_default())
    }

    /// Returns the results of the decided rounds, from the 0-based `start_index` on.
    #[wasm_bindgen(js_name = getRoundResults)]
    pub fn get_round_results(&self, start_index: usize) -> JsResult<JsRoundResults> {
        let results =
            self.0.get_history().map(BattleHistory::get_round_results).unwrap_or_default();
        JsRoundResults::new(results.get(start_index..).unwrap_or_default())
    }

    #[wasm_bindgen(js_name = renderSvg)]
    pub fn render_svg(&self, view: &str) -> JsResult<String> {
        Ok(self.create_scene(&parse_view(view, 1.0)?).to_svg(self.0.get_battle(), 1.0))
    }
}
