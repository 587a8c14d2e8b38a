//! Converts arguments to contestants. Besides a battle's bots, the lab accepts links, setups, lists
//! and the names of Java robots.

use std::path::Path;

use serde_json::{Value, json};
use wavebreak_core::{InputError, Revision, parse_json};
use wavebreak_lab::Contestant;
use wavebreak_lab::bot_list::{self, BotList, FileLoader};

use crate::io::document_kind::DocumentKind;
use crate::io::{files, input};
use crate::output;

/// Returns the contestants in a job's JSON format. An error names the argument's file, or else its
/// index in `list_name`.
pub fn load_contestants(sources: &[String], list_name: &str) -> Result<Vec<Value>, InputError> {
    let mut contestants = Vec::new();
    for (index, source) in sources.iter().enumerate() {
        let label = format!("{list_name}[{index}]");
        for contestant in load_argument(source, &label)? {
            let validation_result = Contestant::from_json(&contestant, Revision::get_latest());
            validation_result.map_err(|error| error.prepend_index(index).prepend_key(list_name))?;
            contestants.push(contestant);
        }
    }
    Ok(contestants)
}

fn load_argument(source: &str, label: &str) -> Result<Vec<Value>, InputError> {
    let is_file =
        source == "-" || Path::new(source).metadata().is_ok_and(|metadata| !metadata.is_dir());
    if is_file && Revision::get_latest().find_preset(source).is_err() {
        let directory = Path::new(source).parent().unwrap_or(Path::new(""));
        let bot_list = read_bot_list(source, &|path| load_single_bot(&directory.join(path)))?;
        accept_bot_list(bot_list, files::get_display_name(source))
            .map_err(|error| error.prepend_source(files::get_display_name(source)))
    } else if is_bot_list_argument(source) {
        let bot_list = BotList::from_text(source, "", &|path| load_single_bot(Path::new(path)));
        accept_bot_list(bot_list, label).map_err(|error| error.prepend_source(label))
    } else {
        Ok(vec![
            load_contestant(source, Path::new("")).map_err(|error| error.prepend_source(label))?,
        ])
    }
}

/// Returns whether `source` is a setup's JSON, or text that contains links.
fn is_bot_list_argument(source: &str) -> bool {
    if DocumentKind::is_json(source) {
        parse_json(source).is_ok_and(|json| json.get("bots").is_some())
    } else {
        bot_list::contains_link(source)
    }
}

/// Returns one contestant. A path is relative to `directory`.
pub fn load_contestant(source: &str, directory: &Path) -> Result<Value, InputError> {
    let path = directory.join(source);
    if DocumentKind::is_json(source) {
        let json = input::load_bot(source, directory)?;
        if json.get("bots").is_some() { bot_list::parse_bot(source) } else { Ok(json) }
    } else if path.is_file() && Revision::get_latest().find_preset(source).is_err() {
        load_single_bot(&path)
    } else if input::is_link_argument(source) {
        bot_list::parse_bot(source)
    } else if bot_list::is_robot_name(source) {
        Ok(json!({ "robot": source }))
    } else {
        input::load_bot(source, directory)
    }
}

/// Returns the only contestant of a file that a list or a challenge names.
fn load_single_bot(path: &Path) -> Result<Value, InputError> {
    let path = path.to_string_lossy();
    let bots = read_bot_list(&path, &bot_list::reject_file)?.into_bots();
    let [bot] =
        bots.map_err(|error| error.prepend_source(&path))?.try_into().map_err(|bots: Vec<_>| {
            let cause = format!("expected one bot in this file, got {}.", bots.len());
            InputError::new(&*path, cause, "Save each bot in a file of its own.")
        })?;
    Ok(bot)
}

/// Reads a file's contestants. Fails only if it cannot be read, or is another kind of document.
fn read_bot_list(path: &str, load_file: FileLoader) -> Result<BotList, InputError> {
    let text = files::read_text(path, DocumentKind::Bot.get_max_megabytes())?;
    let stem = Path::new(path).file_stem().filter(|_| Path::new(path).is_file());
    let bot_list =
        BotList::from_text(&text, &stem.unwrap_or_default().to_string_lossy(), load_file);
    if !bot_list.errors.is_empty()
        && let Some(kind) = DocumentKind::detect_kind(&text)
            .filter(|kind| ![DocumentKind::Bot, DocumentKind::Setup].contains(kind))
    {
        return Err(kind
            .create_mismatch_error(DocumentKind::Bot)
            .prepend_source(files::get_display_name(path)));
    }
    Ok(bot_list)
}

/// Prints `bot_list` and returns its bots. If it has errors, returns the last and prints the
/// others.
fn accept_bot_list(mut bot_list: BotList, label: &str) -> Result<Vec<Value>, InputError> {
    let Some(last_error) = bot_list.errors.pop() else {
        print_bot_list(&bot_list, label);
        return bot_list.into_bots();
    };
    for InputError { location, cause, .. } in bot_list.errors {
        output::print_to_stderr(format_args!("error: {label}: {location}: {cause}"));
    }
    Err(last_error)
}

/// Prints a list's contestants and skipped lines to stderr.
fn print_bot_list(BotList { contestants: entries, skipped_lines, .. }: &BotList, label: &str) {
    let is_list = entries.len() > 1 && entries[0].line_number.is_some();
    if !is_list && skipped_lines.is_empty() && entries.iter().all(|entry| entry.warning.is_none()) {
        return;
    }
    let format_count =
        |count: usize, noun: &str| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
    let contestant_count = format_count(entries.len(), "contestant");
    let skipped_count = format_count(skipped_lines.len(), "line");
    output::print_to_stderr(format_args!("{label}: {contestant_count}, {skipped_count} skipped"));
    let entry_rows = entries.iter().map(|entry| {
        let warning = entry.warning.as_ref().map(|warning| format!(" ({warning})"));
        (entry.line_number, format!("{}{}", entry.name, warning.unwrap_or_default()))
    });
    let skipped_rows = (skipped_lines.iter()).map(|line| {
        (Some(line.line_number), format!("skipped ({}): {}", line.reason, line.excerpt))
    });
    let mut rows = Vec::from_iter(entry_rows.chain(skipped_rows));
    rows.sort_by_key(|&(line_number, _)| line_number);
    for (line_number, text) in rows {
        let prefix =
            line_number.map(|line_number| format!("line {line_number}: ")).unwrap_or_default();
        output::print_to_stderr(format_args!("  {prefix}{text}"));
    }
}
