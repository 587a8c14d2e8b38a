//! Parses and validates the parts of a job: settings, bots, bot lists and challenge files.

use serde_json::Value;
use wasm_bindgen::prelude::*;
use wavebreak_core::{Revision, Setup};
use wavebreak_lab::bot_list::{self, BotList};
use wavebreak_lab::{Contestant, NumericParameter, rrc};

use super::parse_argument;
use super::types::{BotMetadata, JsBotList, JsBotMetadata, JsJsonObjects};
use crate::convert::{JsJsonObject, JsResult, JsonObject, convert_error};

/// Validates `settings`, which is JSON, for a job of `kind`, and fills in the defaults.
#[wasm_bindgen(js_name = resolveJobSettings)]
pub fn resolve_job_settings(kind: &str, settings: &str) -> JsResult<JsJsonObject> {
    let resolved = wavebreak_lab::resolve_job_settings(kind, &parse_argument(settings)?);
    JsJsonObject::new(&JsonObject(resolved.map_err(convert_error)?.into()))
}

/// Resolves `bot`, which is JSON, under the latest revision.
#[wasm_bindgen(js_name = describeBot)]
pub fn describe_bot(bot: &str) -> JsResult<JsBotMetadata> {
    let revision = Revision::get_latest();
    let bot = Contestant::from_json(&parse_argument(bot)?, revision).map_err(convert_error)?;
    JsBotMetadata::new(&BotMetadata {
        name: bot.get_name().into(),
        resolved: JsonObject(bot.to_resolved_json()),
        minimal: bot.to_minimal_json(revision),
        revision: revision.number,
        parameters: NumericParameter::list_parameters(&bot),
    })
}

/// Returns the resolved bots in pasted text or in a file's text.
#[wasm_bindgen(js_name = parseBots)]
pub fn parse_bots(text: &str) -> JsResult<JsJsonObjects> {
    convert_bots(bot_list::parse_resolved_bots(text).map_err(convert_error)?)
}

/// Returns all resolved bots of the battle that `link` encodes.
#[wasm_bindgen(js_name = parseBattleBots)]
pub fn parse_battle_bots(link: &str) -> JsResult<JsJsonObjects> {
    let setup = Setup::parse_text(link).map_err(convert_error)?;
    convert_bots(setup.get_resolved_json()["bots"].as_array().cloned().unwrap_or_default())
}

/// Returns the contestants, skipped lines and errors in `text`.
#[wasm_bindgen(js_name = parseBotList)]
pub fn parse_bot_list(text: &str, file_stem: &str) -> JsResult<JsBotList> {
    JsBotList::new(&BotList::from_text(text, file_stem, &bot_list::reject_file))
}

/// Returns the job keys that an `.rrc` file sets. `named_bots` is a JSON object of the user's bots.
#[wasm_bindgen(js_name = parseChallenge)]
pub fn parse_challenge(text: &str, named_bots: &str) -> JsResult<JsJsonObject> {
    let named_bots: Value = parse_argument(named_bots)?;
    let load_bot =
        |name: &str| named_bots.get(name).cloned().map_or_else(|| bot_list::parse_bot(name), Ok);
    JsJsonObject::new(&JsonObject(rrc::parse_challenge(text, &load_bot).map_err(convert_error)?))
}

fn convert_bots(bots: Vec<Value>) -> JsResult<JsJsonObjects> {
    JsJsonObjects::new(&Vec::from_iter(bots.into_iter().map(JsonObject)))
}
