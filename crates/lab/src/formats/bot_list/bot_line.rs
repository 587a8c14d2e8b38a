//! Reads a line of a list that has no link: presets, a Java robot, a file path or JSON.
//!
//! Any other text is a remark, unless it is probably a misspelled preset. That becomes an entry too,
//! so that validation reports it.

use serde_json::{Value, json};
use wavebreak_core::Revision;
use wavebreak_core::formats::link::scan::split_trailing_comment;
use wavebreak_params::parse_json5;

use super::entry::{ContestantSource, ListEntry};
use super::markup::declare_regex;
use super::names;

declare_regex!(NAMED_JSON, r"^(?:([^{]*)[:\t]\s*)?(\{.*)$");
declare_regex!(
    NAMED_WORD,
    r#"^(.+?)(?:[:=\t→–—]|[-=]>|\s-\s)\s*["'`“]?([\w-]+)["'`”]?\s*(?:\(.*\))?[.!]?$"#
);
declare_regex!(BOT_FILE, r"(?i)\.json5?(?:\.gz)?$");
declare_regex!(COLUMN_TITLE, r"(?i)^(?:name|bot|preset|opponent|entrant|robot)s?$");

#[derive(Clone, Copy)]
pub(super) struct LineContext {
    /// Whether the list has links. If so, a single word is more likely a student than a bot.
    pub has_links: bool,
    /// Whether this row may be the list's title.
    pub is_first_row: bool,
}

/// Returns the entries on a line, or none if it is a remark.
pub(super) fn parse_bots(line_number: usize, text: &str, context: LineContext) -> Vec<ListEntry> {
    let create_entry = |name: Option<&str>, source| ListEntry {
        line_number,
        name: name.and_then(names::parse_name),
        source,
    };
    if let Some(captures) = NAMED_JSON.captures(text) {
        let name = captures.get(1).map(|name| name.as_str());
        return vec![create_entry(name, parse_json5(&captures[2]).map(ContestantSource::Json))];
    }
    let (text, _) = split_trailing_comment(text);
    // `Bob,` is a record with an empty bot cell.
    let is_empty_record = text.starts_with(char::is_uppercase) && text.ends_with([',', ';']);
    let text = trim_quotes(text);
    let words = Vec::from_iter(text.split([',', ';', '\t', ' ']).filter(|word| !word.is_empty()));
    let create_preset_entry =
        |word: &&str| create_entry(None, Ok(ContestantSource::Json(json!(word))));
    // `Crazy WallsDrive` may be a name, so several presets must be in lowercase.
    let is_lowercase_preset = |word: &&str| is_preset(word) && word.starts_with(char::is_lowercase);
    let is_preset_like = |word: &&str| is_lowercase_preset(word) || is_misspelled(word, context);
    let starts_with_preset = words.first().is_some_and(is_lowercase_preset);
    let is_comma_list = text.contains(',')
        && text.starts_with(char::is_lowercase)
        && words.iter().any(is_lowercase_preset);
    let is_preset_list = words.len() > 1
        && (words.iter().all(is_preset_like)
            || !context.has_links && (is_comma_list || starts_with_preset && words.len() == 2));
    if is_preset_list {
        return words.iter().map(create_preset_entry).collect();
    }
    if let Some((_, [name, word])) = NAMED_WORD.captures(text).map(|captures| captures.extract())
        && (is_preset(word) || is_misspelled(word, context))
        && names::parse_name(name).is_some()
    {
        return vec![create_entry(Some(name), Ok(ContestantSource::Json(json!(word))))];
    }
    let is_record =
        !context.has_links && words.iter().filter(|word| is_preset_like(word)).count() == 1;
    let split = (text.rsplit_once('\t').or_else(|| text.rsplit_once(": ")))
        .or_else(|| text.rsplit_once([',', ';']).filter(|_| is_record));
    let (name, value) = match split {
        Some((name, value)) => (Some(name), trim_quotes(value)),
        None => (None, text),
    };
    let is_file = BOT_FILE.is_match(value)
        && !value.contains("://")
        && !(context.has_links && value.contains(' '));
    let is_bot = is_preset(value)
        || is_misspelled(value, context)
        || is_listed_robot(value, context)
        || name.is_none() && !is_empty_record && is_unknown_preset(value, context);
    let source = match (is_file, is_bot) {
        (true, _) => ContestantSource::File(value.into()),
        (_, true) => ContestantSource::Json(convert_name(value)),
        _ => return Vec::new(),
    };
    vec![create_entry(name, Ok(source))]
}

/// Returns the JSON of the Java robot or the preset called `name`.
pub(super) fn convert_name(name: &str) -> Value {
    if is_robot_name(name) { json!({ "robot": name }) } else { json!(name) }
}

/// Returns whether `text` has the form of Robocode's `package.Class`, with an optional version
/// after it.
pub fn is_robot_name(text: &str) -> bool {
    let mut words = text.split_whitespace();
    let (name, version) = (words.next().unwrap_or_default(), words.next());
    let Some((package, class)) = name.trim_end_matches('*').rsplit_once('.') else { return false };
    let is_identifier = |part: &str| {
        part.starts_with(|c: char| !c.is_numeric())
            && part.chars().all(|c| c.is_alphanumeric() || "_$".contains(c))
    };
    package.split('.').chain([class]).all(is_identifier)
        && (class.starts_with(char::is_uppercase) || version.is_some())
        && words.next().is_none()
        && !text.to_ascii_lowercase().contains(".json")
}

/// Returns whether `text` is a robot name. In a list with links, `J.Smith` and `Ms.Fox 2027` are
/// people, so a robot needs a numeric version or none after a lowercase package, and a version such
/// as `1.0` after any other.
fn is_listed_robot(text: &str, context: LineContext) -> bool {
    let version = text.split_whitespace().nth(1);
    let is_conventional = version.is_none_or(|version| version.contains(char::is_numeric))
        && (text.starts_with(char::is_lowercase)
            || version.is_some_and(|version| version.contains('.')));
    is_robot_name(text) && (is_conventional || !context.has_links)
}

pub(super) fn is_preset(name: &str) -> bool {
    Revision::get_latest().find_preset(name).is_ok()
}

/// Returns whether `text` is within a small edit distance of a preset's name.
fn is_misspelled(text: &str, context: LineContext) -> bool {
    const MIN_DISTINCTIVE_LENGTH: usize = 6;
    let lowercase = text.to_lowercase();
    let is_near = |preset: &str| {
        let is_distinctive = preset.len() >= MIN_DISTINCTIVE_LENGTH;
        let max_distance = if is_distinctive { 2 } else { 1 };
        // People's names are near presets by chance: Ann and knn, Wells and walls.
        let has_other_initial = lowercase.get(..1) != preset.get(..1);
        let is_capitalized = lowercase != text && !preset.contains('-');
        let may_be_person = if context.has_links {
            has_other_initial || is_capitalized
        } else {
            has_other_initial && is_capitalized
        };
        preset.len().abs_diff(text.len()) <= max_distance
            && (1..=max_distance).contains(&strsim::osa_distance(&lowercase, preset))
            && !may_be_person
    };
    Revision::get_latest().get_presets().iter().any(|preset| is_near(&preset.name))
}

/// Returns whether `text` is a single word in a list with no links, and is not the title.
fn is_unknown_preset(text: &str, context: LineContext) -> bool {
    let is_word = text.chars().all(|c| c.is_alphanumeric() || "-_".contains(c));
    let is_title = context.is_first_row
        && (text.starts_with(char::is_uppercase) || COLUMN_TITLE.is_match(text));
    !context.has_links && !text.is_empty() && is_word && !is_title
}

fn trim_quotes(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || ",;\"'`“”".contains(c))
}
