//! Reads and writes replay files in short steps, so that the page stays responsive.

use wasm_bindgen::prelude::*;
use wavebreak_core::BattleDocumentParser;

use crate::convert::{JsResult, convert_error};
use crate::figure::setup::Setup;
use crate::sandbox::create_platform;

/// An incremental parser of a setup, a link, a replay or a recording.
#[wasm_bindgen]
pub struct DocumentParser {
    text: String,
    parser: BattleDocumentParser,
}

#[wasm_bindgen]
impl DocumentParser {
    /// `capacity` is the expected length of the text, in bytes.
    #[wasm_bindgen(constructor)]
    pub fn new(capacity: usize) -> Self {
        Self { text: String::with_capacity(capacity), parser: BattleDocumentParser::default() }
    }

    /// Appends `chunk` to the text. All chunks must precede the first `parseNext`.
    #[wasm_bindgen(js_name = appendChunk)]
    pub fn append_chunk(&mut self, chunk: &str) {
        self.text.push_str(chunk);
    }

    /// Parses the next part of the text. Returns the setup once the entire text is parsed.
    #[wasm_bindgen(js_name = parseNext)]
    pub fn parse_next(&mut self) -> JsResult<Option<Setup>> {
        Ok(self.parser.parse_next(&self.text).map_err(convert_error)?.map(Setup))
    }

    /// Returns the parsed fraction of the text, from 0 to 1.
    #[wasm_bindgen(js_name = getProgress)]
    pub fn get_progress(&self) -> f64 {
        self.parser.get_progress(self.text.len())
    }
}

#[wasm_bindgen]
pub struct ReplayRecorder(wavebreak_core::ReplayRecorder);

#[wasm_bindgen]
impl ReplayRecorder {
    #[wasm_bindgen(constructor)]
    pub fn new(setup: &Setup) -> JsResult<Self> {
        wavebreak_core::ReplayRecorder::new(&setup.0, &create_platform())
            .map(Self)
            .map_err(convert_error)
    }

    /// Simulates up to `max_turns` turns, and returns the next chunk of the replay file. Returns
    /// `undefined` once the file is complete.
    #[wasm_bindgen(js_name = recordTurns)]
    pub fn record_turns(&mut self, max_turns: u32) -> Option<String> {
        self.0.record_turns(max_turns)
    }

    #[wasm_bindgen(js_name = getRound)]
    pub fn get_round(&self) -> u32 {
        self.0.get_battle().get_time().round
    }
}
