//! The exports that the arena page needs and a figure does not.

mod picking;
mod replay;
mod timeline;
pub mod types;

use wasm_bindgen::prelude::*;
use wavebreak_lab::ScoreComparison;
use wavebreak_params::ScriptParameter;

use crate::convert::{JsJsonObject, JsResult, JsonObject, convert_error};
use crate::figure::setup::Setup;
use types::{JsScoreComparison, JsScriptParameters};

#[wasm_bindgen]
impl Setup {
    /// Returns the shortest JSON that resolves to this setup.
    #[wasm_bindgen(js_name = getMinimalJson)]
    pub fn get_minimal_json(&self) -> JsResult<JsJsonObject> {
        JsJsonObject::new(&JsonObject(self.0.setup.to_minimal_json()))
    }

    /// Returns the URL fragment of a link to the setup alone, including the `#`.
    #[wasm_bindgen(js_name = encodeLink)]
    pub fn encode_link(&self) -> String {
        self.0.setup.encode_link()
    }

    #[wasm_bindgen(js_name = isReplay)]
    pub fn is_replay(&self) -> bool {
        self.0.is_replay()
    }
}

/// Compares one bot's score shares after and before a setup change. Both are in seed order.
#[wasm_bindgen(js_name = compareScores)]
pub fn compare_scores(
    current: &[f64],
    previous: &[f64],
    round_count: u32,
    bot_count: u32,
) -> JsResult<JsScoreComparison> {
    JsScoreComparison::new(&ScoreComparison::new(current, previous, round_count, bot_count))
}

/// Returns the parameters that the script `source` declares.
#[wasm_bindgen(js_name = parseScriptParameters)]
pub fn parse_script_parameters(source: &str) -> JsResult<JsScriptParameters> {
    JsScriptParameters::new(&ScriptParameter::parse_declarations(source))
}

/// Returns `source` with `value` in the declaration of the parameter `name`.
#[wasm_bindgen(js_name = rewriteScriptParameter)]
pub fn rewrite_script_parameter(source: &str, name: &str, value: f64) -> JsResult<String> {
    ScriptParameter::find_by_name(source, name)
        .and_then(|parameter| parameter.rewrite_source(source, &value.into()))
        .map_err(convert_error)
}
