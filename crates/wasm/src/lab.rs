//! The exports of the lab page and its workers.

mod input;
mod job;
mod report;
pub mod types;
mod worker;

use serde::de::DeserializeOwned;
use wasm_bindgen::JsValue;
use wavebreak_params::InputError;

use crate::convert::{JsResult, convert_error};

/// Parses JSON that the page serialized, so a syntax error is not the user's.
fn parse_argument<T: DeserializeOwned>(json: &str) -> JsResult<T> {
    serde_json::from_str(json).map_err(create_internal_error)
}

fn create_internal_error(cause: impl ToString) -> JsValue {
    let fix = "This is a bug in Wavebreak. Please report it.";
    convert_error(InputError::new("the lab", cause.to_string(), fix))
}
