//! Locates an error at a line of a list or of a challenge file.

use wavebreak_params::InputError;

/// Prefixes `error` with `line_number`, which replaces the line number of a JSON syntax error.
pub(super) fn locate_error(mut error: InputError, line_number: usize) -> InputError {
    if let Some(column) = error.location.strip_prefix("line 1, ") {
        error.location = format!("{column} of the JSON");
        error.fix += " Keep a bot's JSON on one line.";
    }
    error.prepend_source(&format!("line {line_number}"))
}
