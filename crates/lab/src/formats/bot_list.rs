//! Parses contestants from pasted text and files: JSON documents, and lists of links and presets.
//!
//! The entry point is [`BotList::from_text`]. `docs/lists.md` specifies the list format.
//!
//! Invariant: each non-blank line of a list yields contestants, names one, is reported as skipped
//! or is an error. A link outside a comment is never skipped, unless it duplicates a contestant.

mod adjacent;
mod bot_line;
mod columns;
mod entry;
mod list;
mod markup;
mod names;
mod row;
mod table;

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::Value;
use wavebreak_core::formats::link::scan::ScannedText;
use wavebreak_core::{Revision, Setup};
use wavebreak_params::{InputError, parse_json5};

use self::entry::{ContestantSource, ListEntry};
use super::line_error::locate_error;
use super::rrc;
use crate::battle::Contestant;
use crate::spec::check_bot_count;

pub use self::bot_line::is_robot_name;
pub use self::entry::SkippedLine;

const EXPORT_FORMAT: &str = "wavebreak_bots";
const MAX_LINE_COUNT: usize = 100_000;

/// Returns the bot in the file at a path that a list names.
pub type FileLoader<'a> = &'a dyn Fn(&str) -> Result<Value, InputError>;

#[derive(Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "ParsedBotList"))]
pub struct BotList {
    #[serde(rename = "entrants")]
    pub contestants: Vec<ListedContestant>,
    pub skipped_lines: Vec<SkippedLine>,
    /// The list must not be used unless this is empty. It has an error for every invalid line.
    pub errors: Vec<InputError>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ListedContestant {
    /// The 1-based line number in a list; `None` in a JSON document.
    pub line_number: Option<usize>,
    /// The display name, before a job numbers duplicates.
    pub name: String,
    /// The minimal JSON under the latest revision.
    pub bot: Value,
    /// What the user should check before a run, such as a duplicate name.
    pub warning: Option<String>,
}

impl BotList {
    /// Parses a list, or the JSON of a bot, an array of bots, a setup or an export (see
    /// [`parse_export`]).
    ///
    /// A setup yields its first bot, as its link does. If `text` has one unnamed bot, that bot is
    /// named `file_stem`, which is empty for pasted text.
    pub fn from_text(text: &str, file_stem: &str, load_file: FileLoader) -> Self {
        let mut bot_list = Self::default();
        if let Err(error) = bot_list.add_text(text, load_file) {
            bot_list.errors.push(error);
        }
        if let [listed_contestant] = bot_list.contestants.as_mut_slice()
            && !file_stem.is_empty()
            && !listed_contestant.has_own_name()
            && let Ok(named) = ListedContestant::new(&listed_contestant.bot, Some(file_stem))
        {
            (listed_contestant.name, listed_contestant.bot) = (named.name, named.bot);
        }
        bot_list
    }

    /// Returns the contestants' bots, or the first error.
    pub fn into_bots(self) -> Result<Vec<Value>, InputError> {
        match self.errors.into_iter().next() {
            Some(error) => Err(error),
            None => Ok(self
                .contestants
                .into_iter()
                .map(|listed_contestant| listed_contestant.bot)
                .collect()),
        }
    }

    fn add_text(&mut self, text: &str, load_file: FileLoader) -> Result<(), InputError> {
        let json_error = match parse_json5(text.trim_start_matches('\u{feff}')) {
            Ok(document) if document.is_object() || document.is_array() => {
                return self.add_document(document);
            }
            result => result.err(),
        };
        if text.lines().count() > MAX_LINE_COUNT {
            let cause = format!("the list has more than {MAX_LINE_COUNT} lines.");
            return Err(InputError::new_without_path(cause, "Check that this is the right file."));
        }
        if rrc::has_header(text) {
            let cause = "expected a list of bots, got an .rrc challenge.";
            return Err(InputError::new_without_path(
                cause,
                "Open it as a challenge, or remove its first 3 lines.",
            ));
        }
        let scanned = ScannedText::new(text)?;
        // A list may also start with `[`, as in `[Ann](LINK)`, or with one bot's JSON.
        let first_line = scanned.get_first_content();
        let starts_document =
            first_line.starts_with('{') || first_line.starts_with('[') && !scanned.has_links();
        if let Some(error) = json_error
            && starts_document
            && parse_json5(&scanned.restore_links(first_line)).is_err()
        {
            return Err(error);
        }
        let entries;
        (entries, self.skipped_lines) = list::parse_list(&scanned);
        check_bot_count(entries.len())?;
        if entries.is_empty() {
            let fix = "Put a link from Share, a preset's name or a bot's JSON on each line.";
            return Err(InputError::new_without_path("the list has no bots.", fix));
        }
        self.add_entries(entries, load_file);
        Ok(())
    }

    fn add_document(&mut self, document: Value) -> Result<(), InputError> {
        let (bots, key) = match document {
            Value::Array(bots) => (bots, None),
            file if is_export(&file) => (parse_export(&file)?, Some("bots")),
            bot => {
                self.contestants
                    .push(ContestantSource::Json(bot).into_contestant(None, &reject_file)?);
                return Ok(());
            }
        };
        check_bot_count(bots.len())?;
        for (index, bot) in bots.into_iter().enumerate() {
            let source = match bot {
                Value::String(link) if Setup::is_link(&link) => ContestantSource::Link(link),
                bot => ContestantSource::Json(bot),
            };
            let listed_contestant =
                source.into_contestant(None, &reject_file).map_err(|error| {
                    key.into_iter().fold(error.prepend_index(index), InputError::prepend_key)
                })?;
            self.contestants.push(listed_contestant);
        }
        Ok(())
    }

    fn add_entries(&mut self, entries: Vec<ListEntry>, load_file: FileLoader) {
        // For each lowercase name, the line numbers and indices of its contestants.
        let mut entries_by_name: BTreeMap<String, Vec<(usize, usize)>> = BTreeMap::new();
        for ListEntry { line_number, name, source } in entries {
            let listed_contestant =
                source.and_then(|source| source.into_contestant(name.as_deref(), load_file));
            let mut listed_contestant = match listed_contestant {
                Ok(listed_contestant) => {
                    ListedContestant { line_number: Some(line_number), ..listed_contestant }
                }
                Err(error) => {
                    let fix = format!("{} To skip the line, start it with #.", error.fix);
                    self.errors.push(InputError { fix, ..locate_error(error, line_number) });
                    continue;
                }
            };
            let previous_entries =
                entries_by_name.entry(listed_contestant.name.to_lowercase()).or_default();
            let duplicate = previous_entries
                .iter()
                .find(|&&(_, index)| self.contestants[index].bot == listed_contestant.bot);
            listed_contestant.warning = match (duplicate, name) {
                (Some((previous_line_number, _)), Some(excerpt)) => {
                    let reason = format!("same name and bot as line {previous_line_number}");
                    self.skipped_lines.push(SkippedLine { line_number, excerpt, reason });
                    continue;
                }
                (Some((previous_line_number, _)), None) => {
                    Some(format!("same bot as line {previous_line_number}; both are entered"))
                }
                (None, _) => {
                    (previous_entries.first().filter(|_| listed_contestant.has_own_name()))
                        .map(|(previous_line_number, _)| {
                            format!("same name as line {previous_line_number}; both are entered")
                        })
                        .or(listed_contestant.warning)
                }
            };
            previous_entries.push((line_number, self.contestants.len()));
            self.contestants.push(listed_contestant);
        }
        self.skipped_lines.sort_by_key(|line| line.line_number);
    }
}

impl ListedContestant {
    /// Validates `bot`. `name` replaces its own name, unless it is a Java robot.
    fn new(bot: &Value, name: Option<&str>) -> Result<Self, InputError> {
        let revision = Revision::get_latest();
        let mut contestant = Contestant::from_json(bot, revision)?;
        if let Some(name) = name.filter(|_| contestant.get_robot_name().is_none()) {
            let mut named = contestant.to_resolved_json();
            named["name"] = name.into();
            contestant = Contestant::from_json(&named, revision)?;
        }
        let (name, bot) = (contestant.get_name().into(), contestant.to_minimal_json(revision));
        Ok(Self { line_number: None, name, bot, warning: None })
    }

    fn has_own_name(&self) -> bool {
        self.bot["name"].as_str().is_some_and(|name| !name.is_empty())
    }
}

impl ContestantSource {
    fn into_contestant(
        self,
        name: Option<&str>,
        load_file: FileLoader,
    ) -> Result<ListedContestant, InputError> {
        match self {
            Self::Link(fragment) => {
                ListedContestant::new(&Setup::parse_text(&fragment)?.get_resolved_bots()[0], name)
            }
            Self::File(path) => ListedContestant::new(&load_file(&path)?, name),
            Self::Json(setup) if setup.get("bots").is_some() => {
                let setup = Setup::from_json(&setup)?;
                let warning = format!(
                    "the first of the setup's {} bots; a JSON array of the bots enters them all",
                    setup.get_resolved_bots().len()
                );
                Ok(ListedContestant {
                    warning: Some(warning),
                    ..ListedContestant::new(&setup.get_resolved_bots()[0], name)?
                })
            }
            Self::Json(bot) => ListedContestant::new(&bot, name),
        }
    }
}

/// The [`FileLoader`] for text that has no directory.
pub fn reject_file(path: &str) -> Result<Value, InputError> {
    Err(InputError::new_without_path(
        format!("{path:?} is a file, which cannot be read from here."),
        "Add the file itself.",
    ))
}

/// Returns the bots of [`BotList::from_text`], with every value resolved.
pub fn parse_resolved_bots(text: &str) -> Result<Vec<Value>, InputError> {
    let bots = BotList::from_text(text, "", &reject_file).into_bots()?;
    bots.iter()
        .map(|bot| Ok(Contestant::from_json(bot, Revision::get_latest())?.to_resolved_json()))
        .collect()
}

/// Returns the one bot that `text` must be: a preset, a Java robot, JSON, or a link with an optional name.
pub fn parse_bot(text: &str) -> Result<Value, InputError> {
    let text = text.trim();
    let scanned = ScannedText::new(text)?;
    let (name, source) = if text.starts_with('{') {
        (None, ContestantSource::Json(parse_json5(text)?))
    } else if scanned.has_links() {
        let Ok([entry]) = <[ListEntry; 1]>::try_from(list::parse_list(&scanned).0) else {
            return Err(InputError::new_without_path(
                "expected exactly one link.",
                "Separate links with commas.",
            ));
        };
        (entry.name, entry.source?)
    } else if Setup::is_link(text) {
        (None, ContestantSource::Link(text.into()))
    } else {
        (None, ContestantSource::Json(bot_line::convert_name(text)))
    };
    Ok(source.into_contestant(name.as_deref(), &reject_file)?.bot)
}

/// Returns whether `text` contains a link, valid or corrupted.
pub fn contains_link(text: &str) -> bool {
    ScannedText::new(text).is_ok_and(|scanned| scanned.has_links())
}

/// Returns whether `file` was exported from the page's My bots dialog.
pub fn is_export(file: &Value) -> bool {
    file.get(EXPORT_FORMAT).is_some()
}

/// Returns the bots in an exported `file`, each with its revision.
pub fn parse_export(file: &Value) -> Result<Vec<Value>, InputError> {
    if file[EXPORT_FORMAT] != 1 {
        return Err(InputError::new_without_path(
            "the export format is newer than this Wavebreak supports.",
            "Use a newer Wavebreak.",
        ));
    }
    let parse_saved_bot = |saved_json: &Value| {
        let mut bot = saved_json["bot"].as_object()?.clone();
        bot.insert("revision".into(), saved_json["revision"].clone());
        Some(bot.into())
    };
    let saved_json = file["bots"].as_array().filter(|saved_json| !saved_json.is_empty());
    (saved_json.and_then(|saved_json| saved_json.iter().map(parse_saved_bot).collect())).ok_or_else(
        || {
            InputError::new_without_path(
                "the file has no saved bots.",
                "Export it again from My bots.",
            )
        },
    )
}
