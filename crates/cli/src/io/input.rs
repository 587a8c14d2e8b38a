//! Loads bots and setups from arguments and files.

use std::path::Path;

use clap::Args;
use serde_json::{Value, json};
use wavebreak_core::{BattleDocument, InputError, Revision, Setup, parse_json};
use wavebreak_lab::{bot_list, rrc};

use crate::io::document_kind::DocumentKind;
use crate::io::files;
use crate::output;

#[derive(Args)]
pub struct SetupArgs {
    /// A setup (a file, - for standard input, a link or JSON), a replay or a recording, or two or
    /// more bots (each a preset name, a file or JSON)
    #[arg(required = true, value_name = "SETUP | BOT")]
    sources: Vec<String>,
    /// Number of rounds; overrides the setup's
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    rounds: Option<u32>,
    /// Random seed; overrides the setup's
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<u32>,
}

impl SetupArgs {
    pub fn load_document(&self) -> Result<BattleDocument, InputError> {
        let document = match self.sources.as_slice() {
            [source] => load_setup(source)?,
            bots => Setup::from_json(&json!({ "bots": load_bots(bots, "bots")? }))?.into(),
        };
        if self.rounds.is_none() && self.seed.is_none() {
            return Ok(document);
        } else if document.is_replay() {
            let cause = "its rounds and seed are fixed by the file.";
            return Err(InputError::new("the replay", cause, "Remove --rounds and --seed."));
        }
        let mut setup_json = document.setup.to_minimal_json();
        for (key, value) in [("rounds", self.rounds), ("seed", self.seed)] {
            if let Some(value) = value {
                setup_json[key] = value.into();
            }
        }
        // The overrides make a different battle, so a link's time and fingerprint are discarded.
        Setup::from_json(&setup_json).map(BattleDocument::from)
    }
}

fn load_setup(source: &str) -> Result<BattleDocument, InputError> {
    if source == "-" || Path::new(source).exists() {
        read_document(source, DocumentKind::Setup, BattleDocument::parse_file)
    } else if DocumentKind::is_json(source) || is_link_argument(source) {
        BattleDocument::parse_file(source)
    } else {
        let fix = "Give a setup file, a link in quotes, or two or more bots, as in: wavebreak battle walls spinner";
        Err(InputError::new(
            source,
            "there is no such file, and a battle needs at least two bots.",
            fix,
        ))
    }
}

/// Loads the bots in `sources`. An error names the bot's index in `list_name`.
pub fn load_bots(sources: &[String], list_name: &str) -> Result<Vec<Value>, InputError> {
    let load_and_validate = |(index, source): (usize, &String)| {
        let bot = load_bot(source, Path::new(""));
        let bot = bot.map_err(|error| error.prepend_source(&format!("{list_name}[{index}]")))?;
        Revision::get_latest()
            .resolve_bot(&bot)
            .map_err(|error| error.prepend_index(index).prepend_key(list_name))?;
        Ok(bot)
    };
    sources.iter().enumerate().map(load_and_validate).collect()
}

/// Returns a bot's JSON from a preset name, JSON text or a path relative to `base_directory`.
pub fn load_bot(source: &str, base_directory: &Path) -> Result<Value, InputError> {
    let path = base_directory.join(source);
    if DocumentKind::is_json(source) {
        parse_json(source)
    } else if Revision::get_latest().find_preset(source).is_ok() {
        Ok(source.into())
    } else if path.is_file() {
        load_bot_file(&path)
    } else if is_link_argument(source) {
        Err(DocumentKind::Setup.create_mismatch_error(DocumentKind::Bot))
    } else if bot_list::is_robot_name(source) {
        let cause = "this names a Java robot, and Wavebreak runs only its own bots.";
        let fix = "Give a preset's name (`wavebreak bots` lists them), a bot file or a bot's JSON.";
        Err(InputError::new(source, cause, fix))
    } else if is_path(source) {
        load_bot_file(&path)
    } else {
        Ok(source.into())
    }
}

fn load_bot_file(path: &Path) -> Result<Value, InputError> {
    read_document(&path.to_string_lossy(), DocumentKind::Bot, |text| {
        Ok(apply_default_name(
            Revision::get_latest().resolve_bot(&extract_exported_bot(parse_json(text)?)?)?,
            path,
        ))
    })
}

/// Names an unnamed `bot` after the file stem of `path`, to distinguish versions of one preset.
fn apply_default_name(bot: Value, path: &Path) -> Value {
    let stem = path.file_stem().filter(|_| bot["name"] == "" && path.is_file());
    let mut named_bot = bot.clone();
    named_bot["name"] = stem.map_or(bot["name"].clone(), |stem| stem.to_string_lossy().into());
    // Not every file stem is a valid bot name.
    Revision::get_latest().resolve_bot(&named_bot).unwrap_or(bot)
}

/// Returns the only bot of a file exported by the page, with its revision. Returns any other `file`
/// unchanged.
fn extract_exported_bot(file: Value) -> Result<Value, InputError> {
    if !bot_list::is_export(&file) {
        return Ok(file);
    }
    let [bot] = bot_list::parse_export(&file)?.try_into().map_err(|_| {
        InputError::new_without_path(
            "the export must contain exactly one bot.",
            "Export a single bot from My bots.",
        )
    })?;
    Ok(bot)
}

/// Returns whether `source` is a URL, or text that contains a link.
pub fn is_link_argument(source: &str) -> bool {
    Setup::is_link(source) || bot_list::contains_link(source)
}

/// Returns whether `source` is a file path rather than a name.
pub fn is_path(source: &str) -> bool {
    source.contains(['.', '/', '\\']) || source == "-" || Path::new(source).is_file()
}

/// Reads the file at `path` and calls `parse`. If parsing fails and the file is not of
/// `expected_kind`, the error reports that mismatch.
pub fn read_document<T>(
    path: &str,
    expected_kind: DocumentKind,
    parse: impl FnOnce(&str) -> Result<T, InputError>,
) -> Result<T, InputError> {
    let text = files::read_text(path, expected_kind.get_max_megabytes())?;
    let document = parse(&text).map_err(|error| {
        let actual_kind = DocumentKind::detect_kind(&text).filter(|&kind| kind != expected_kind);
        actual_kind
            .map_or(error, |kind| kind.create_mismatch_error(expected_kind))
            .prepend_source(files::get_display_name(path))
    })?;
    if expected_kind == DocumentKind::Challenge {
        for warning in rrc::collect_warnings(&text) {
            output::print_to_stderr(format_args!("{}: {warning}", files::get_display_name(path)));
        }
    }
    Ok(document)
}
