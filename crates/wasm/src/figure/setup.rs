//! A parsed setup, with the state that its link or replay file adds.

use wasm_bindgen::prelude::*;
use wavebreak_core::{BattleDocument, parse_json};

use super::types::{JsLinkState, JsParameterDescriptor, LinkState};
use crate::convert::{JsJsonObject, JsResult, JsonObject, convert_error, convert_json};

#[wasm_bindgen]
pub struct Setup(pub(crate) BattleDocument);

#[wasm_bindgen]
impl Setup {
    /// Parses JSON or a link.
    #[wasm_bindgen(constructor)]
    pub fn new(text: &str) -> JsResult<Setup> {
        BattleDocument::parse_text(text).map(Self).map_err(convert_error)
    }

    /// Returns the setup with every default filled in.
    #[wasm_bindgen(js_name = getResolvedJson)]
    pub fn get_resolved_json(&self) -> JsResult<JsJsonObject> {
        JsJsonObject::new(&JsonObject(self.0.setup.get_resolved_json().clone()))
    }

    /// Returns the shortest JSON text that resolves to this setup.
    #[wasm_bindgen(js_name = formatMinimalJson)]
    pub fn format_minimal_json(&self) -> String {
        self.0.setup.to_minimal_json().to_string()
    }

    #[wasm_bindgen(js_name = getLinkState)]
    pub fn get_link_state(&self) -> JsResult<JsLinkState> {
        JsLinkState::new(&LinkState {
            moment: self.0.start_time,
            fingerprint: self.0.fingerprint.as_deref(),
            view: convert_json(&self.0.view)?,
        })
    }

    #[wasm_bindgen(js_name = hasScripts)]
    pub fn has_scripts(&self) -> bool {
        self.0.setup.has_scripts()
    }

    #[wasm_bindgen(js_name = createCopy)]
    pub fn create_copy(&self) -> Self {
        Self(self.0.clone())
    }

    #[wasm_bindgen(js_name = getParameter)]
    pub fn get_parameter(&self, path: &str) -> JsResult<JsParameterDescriptor> {
        JsParameterDescriptor::new(&self.0.setup.get_parameter(path).map_err(convert_error)?)
    }

    /// Returns the minimal JSON text of this setup with `value`, which is JSON, at `path`.
    #[wasm_bindgen(js_name = formatWithParameter)]
    pub fn format_with_parameter(&self, path: &str, value: &str) -> JsResult<String> {
        let setup = parse_json(value).and_then(|value| self.0.setup.with_parameter(path, value));
        Ok(setup.map_err(convert_error)?.to_minimal_json().to_string())
    }
}
