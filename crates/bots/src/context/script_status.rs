//! The errors and resource use of a bot's scripts.

use serde::Serialize;

/// The error that disabled a script.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Fault"))]
pub struct ScriptError {
    #[cfg_attr(feature = "typescript", ts(type = r#""targeter" | "drive" | "scenario" | "bot""#))]
    pub part: &'static str,
    pub source: String,
    /// The line number, from 1, if known.
    pub line: Option<u32>,
    pub message: String,
    /// From 1.
    pub round: u32,
    pub turn: u32,
}

impl std::fmt::Display for ScriptError {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "The {} script is disabled", self.part)?;
        self.line.map_or(Ok(()), |line| write!(formatter, " at line {line}"))?;
        write!(formatter, ": {}", self.message)
    }
}

/// The errors and resource use of a bot's scripts.
#[derive(Clone, Default)]
pub struct ScriptStatus {
    pub errors: Vec<ScriptError>,
    /// The bytes held by the scripts' interpreters.
    pub memory_bytes: u64,
    pub skipped_turn_count: u32,
}
