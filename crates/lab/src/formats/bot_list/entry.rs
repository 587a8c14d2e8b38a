//! The result of parsing the lines of a list, before their bots are validated.

use serde::Serialize;
use serde_json::Value;
use wavebreak_params::InputError;

pub(super) struct ListEntry {
    pub line_number: usize,
    pub name: Option<String>,
    pub source: Result<ContestantSource, InputError>,
}

/// A contestant that has not been validated yet.
pub(super) enum ContestantSource {
    /// The fragment of a battle's link.
    Link(String),
    /// A bot or a setup.
    Json(Value),
    File(String),
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct SkippedLine {
    pub line_number: usize,
    /// The start of the line, without control characters.
    pub excerpt: String,
    pub reason: String,
}
