//! Queries the objects that are visible in a view of the battlefield.

use wasm_bindgen::prelude::*;
use wavebreak_protocol::DVec2;
use wavebreak_render::{OVERLAYS, VisibleState};

use super::types::{JsPickId, JsPickIds, JsTooltipData};
use crate::convert::JsResult;
use crate::figure::field::parse_view;
use crate::figure::timeline::Timeline;

#[wasm_bindgen]
impl Timeline {
    /// Returns the object within `radius` CSS pixels of the field point (`x`, `y`), or `null`.
    #[wasm_bindgen(js_name = pickTarget)]
    pub fn pick_target(
        &self,
        view: &str,
        zoom: f64,
        x: f64,
        y: f64,
        radius: f64,
    ) -> JsResult<JsPickId> {
        let options = parse_view(view, zoom)?;
        let state = VisibleState::new(self.0.get_battle(), &options);
        JsPickId::new(&state.pick_at_point(DVec2::new(x, y), radius))
    }

    #[wasm_bindgen(js_name = listPickTargets)]
    pub fn list_pick_targets(&self, view: &str) -> JsResult<JsPickIds> {
        let options = parse_view(view, 1.0)?;
        JsPickIds::new(&VisibleState::new(self.0.get_battle(), &options).list_pick_ids())
    }

    /// Returns the tooltip data of the view's `focus`, or `null` if that object does not exist.
    #[wasm_bindgen(js_name = getTooltipData)]
    pub fn get_tooltip_data(&self, view: &str) -> JsResult<JsTooltipData> {
        let options = parse_view(view, 1.0)?;
        let get_tooltip = |id| VisibleState::new(self.0.get_battle(), &options).get_tooltip(id);
        JsTooltipData::new(&options.highlighted_id.and_then(get_tooltip))
    }

    /// Returns the names of the overlays in `view` that have shapes at the current turn.
    #[wasm_bindgen(js_name = listActiveOverlays)]
    pub fn list_active_overlays(&self, view: &str) -> JsResult<Vec<String>> {
        let options = parse_view(view, 1.0)?;
        let state = VisibleState::new(self.0.get_battle(), &options);
        let overlays = OVERLAYS.iter().filter(|info| state.has_debug_shapes(info.overlay));
        Ok(overlays.map(|info| info.name.into()).collect())
    }
}
