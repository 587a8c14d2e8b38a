//! A job's report, as tables and as files. A method returns `undefined` for an unknown table name.

use wasm_bindgen::prelude::*;

use super::types::JsTable;
use crate::convert::JsResult;

#[wasm_bindgen]
pub struct Report(pub(crate) wavebreak_lab::Report);

#[wasm_bindgen]
impl Report {
    /// Returns the text that the CLI prints with `--json`.
    #[wasm_bindgen(js_name = formatJson)]
    pub fn format_json(&self) -> String {
        format!("{:#}\n", self.0.to_json())
    }

    #[wasm_bindgen(js_name = formatSummary)]
    pub fn format_summary(&self) -> Vec<String> {
        self.0.format_summary()
    }

    #[wasm_bindgen(js_name = createTable)]
    pub fn create_table(&self, name: &str) -> JsResult<Option<JsTable>> {
        self.0.create_table(name).ok().as_ref().map(JsTable::new).transpose()
    }

    #[wasm_bindgen(js_name = formatCsvTable)]
    pub fn format_csv_table(&self, name: &str) -> Option<String> {
        self.0.create_table(name).ok().map(|table| table.to_csv())
    }

    #[wasm_bindgen(js_name = formatWikiTable)]
    pub fn format_wiki_table(&self, name: &str) -> Option<String> {
        self.0.create_table(name).ok().map(|table| table.to_wiki_markup())
    }
}
