//! File paths in arguments and in error messages.

use std::io;
use std::path::{Path, PathBuf};

use wavebreak_core::InputError;

/// Returns the name of `path` for messages.
pub fn get_display_name(path: &str) -> &str {
    if path == "-" { "standard input" } else { path }
}

/// Parses the value of an option that names an output file.
pub fn parse_output_path(text: &str) -> Result<PathBuf, &'static str> {
    if text == "-" {
        Err("expected a file path: standard output is reserved for the report")
    } else {
        Ok(text.into())
    }
}

pub fn create_write_error(path: &Path, error: &io::Error) -> InputError {
    describe_write_error("", path, error)
}

pub(super) fn describe_write_error(option: &str, path: &Path, error: &io::Error) -> InputError {
    let fix = "Check that the directory exists, is writable and has free space.";
    InputError::new(option, format!("{} cannot be written: {error}.", path.display()), fix)
}
