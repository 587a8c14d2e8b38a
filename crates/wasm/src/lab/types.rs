//! The data that the lab's exports return.

use serde::Serialize;
use serde_json::Value;
use wasm_bindgen::JsValue;
use wavebreak_lab::bot_list::BotList;
use wavebreak_lab::{BattleSummary, NumericParameter, Table};

use super::create_internal_error;
use crate::convert::{JsResult, JsonObject, declare_js_types, parse_valid_json};

declare_js_types! {
    using convert_through_json;
    JsBattleSummaryList: "types.BattleSummaryList" = BattleSummaryList;
    JsBattleTask: "types.BattleTask" = BattleTask;
    JsBotList: "types.ParsedBotList" = BotList;
    JsBotMetadata: "types.BotMetadata" = BotMetadata;
    JsJsonObjects: "Array<types.JsonObject>" = [JsonObject];
    JsTable: "types.ReportTable" = Table;
}

/// Converts `value` with a single call into JavaScript, however many cells or bots it has.
fn convert_through_json(value: &(impl Serialize + ?Sized)) -> JsResult<JsValue> {
    Ok(parse_valid_json(&serde_json::to_string(value).map_err(create_internal_error)?))
}

/// What a worker needs to run one battle.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct BattleTask {
    /// JSON text, which only `runBattle` parses.
    pub setup: String,
    pub should_record_rounds: bool,
    /// Whether the worker must load the sandbox first.
    pub has_scripts: bool,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct BattleSummaryList {
    /// The number of matching battles, which can exceed the length of `battles`.
    pub count: usize,
    pub battles: Vec<LinkedBattleSummary>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct LinkedBattleSummary {
    #[serde(flatten)]
    pub summary: BattleSummary,
    /// The URL fragment that opens the battle in the arena.
    pub link: String,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct BotMetadata {
    pub name: String,
    pub resolved: JsonObject,
    /// The shortest JSON that resolves to the bot under `revision`.
    pub minimal: Value,
    pub revision: u32,
    pub parameters: Vec<NumericParameter>,
}
