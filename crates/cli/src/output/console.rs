//! Writes data to standard output, and messages to standard error.
//!
//! Invariant: both streams may be a terminal, so no control character but a newline and no
//! bidirectional formatting character is written unescaped. Escaping preserves JSON's values.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use comfy_table::{CellAlignment, Table, presets};
use serde::Serialize;
use wavebreak_core::InputError;
use wavebreak_core::escape::{escape_controls, is_display_control};

pub fn print_line(text: impl Display) -> io::Result<()> {
    write_escaped(io::stdout().lock(), text)
}

/// Prints a line to stderr. Unlike `eprintln!`, does not panic on a closed pipe.
pub fn print_to_stderr(text: impl Display) {
    write_escaped(io::stderr().lock(), text).ok();
}

fn write_escaped(mut stream: impl Write, text: impl Display) -> io::Result<()> {
    let lines: Vec<_> = text.to_string().split('\n').map(escape_controls).collect();
    stream.write_all((lines.join("\n") + "\n").as_bytes())
}

/// Prints `error` to stderr. A newline in its location, which contains file and bot names, is
/// escaped too.
pub fn print_error(error: InputError) {
    print_to_stderr(format_args!(
        "error: {}",
        InputError { location: escape_controls(&error.location), ..error }
    ));
}

/// Prints the help, the version or an argument error, and returns the exit code.
pub fn print_usage(error: &clap::Error) -> ExitCode {
    // Clap quotes arguments verbatim, and its colors are indistinguishable from an argument's
    // escapes.
    let has_controls =
        std::env::args_os().any(|argument| argument.to_string_lossy().contains(is_display_control));
    if !(has_controls && error.use_stderr()) {
        error.exit();
    }
    print_to_stderr(error.to_string().trim_end());
    ExitCode::from(2)
}

/// Prints an XML document, with character references instead of the escapes of [`print_line`].
pub fn print_xml(document: &str) -> io::Result<()> {
    let encode_character = |character: char| {
        if is_display_control(character) && character != '\n' {
            format!("&#x{:x};", u32::from(character))
        } else {
            character.into()
        }
    };
    io::stdout().write_all(String::from_iter(document.chars().map(encode_character)).as_bytes())
}

pub fn print_json(value: &impl Serialize) -> io::Result<()> {
    print_line(serde_json::to_string_pretty(value)?)
}

/// Prints `value` without indentation, for large documents.
pub fn print_compact_json(value: &impl Serialize) -> io::Result<()> {
    print_line(serde_json::to_string(value)?)
}

/// Prints a borderless table whose first `text_column_count` columns are left-aligned, and the rest
/// right-aligned.
pub fn print_table(
    header: &[impl Display],
    text_column_count: usize,
    rows: impl Iterator<Item = Vec<String>>,
) -> io::Result<()> {
    let mut table = Table::new();
    // Cells are escaped before the columns are measured.
    let header = header.iter().map(|title| escape_controls(&title.to_string()));
    let rows = rows.map(|row| row.into_iter().map(|cell| escape_controls(&cell)));
    table.load_style(presets::NOTHING).set_header(header).add_rows(rows);
    for (index, column) in table.column_iter_mut().enumerate() {
        column.set_padding((0, 2));
        if index >= text_column_count {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    print_line(table.trim_fmt())
}
