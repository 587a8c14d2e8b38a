//! Classifies the rows of a list, and pairs each link with its name.

use std::collections::BTreeSet;

use serde_json::Value;
use wavebreak_core::formats::link::scan::{ScannedText, is_placeholder, split_trailing_comment};
use wavebreak_params::InputError;

use super::adjacent::{NameLinkPair, RowRole, pair_rows};
use super::entry::{ContestantSource, ListEntry, SkippedLine};
use super::markup::{LinkedText, declare_regex, strip_list_marker};
use super::row::{Row, RowKind};
use super::table::split_rows;
use super::{bot_line, names};

const MAX_EXCERPT_LENGTH: usize = 60;

declare_regex!(STRUCK_OUT, r"~~.*?~~");

enum RowContent {
    Blank,
    Entries(Vec<ListEntry>),
    /// Text that is skipped, unless its `name` is given to a link on an adjacent row.
    Text {
        name: Option<String>,
        reason: &'static str,
    },
    /// A word such as `Xander`, which is an error unless it names a link on an adjacent row.
    PresetOrName(String),
}

pub(super) fn parse_list(scanned: &ScannedText) -> (Vec<ListEntry>, Vec<SkippedLine>) {
    let rows = split_rows(scanned);
    let link_rows = || rows.iter().filter(|row| row.has_links());
    let mut parser = RowParser {
        scanned,
        is_html: link_rows().any(|row| row.text.to_ascii_lowercase().contains("<a ")),
        is_numbered: link_rows().count() > 1
            && (1..)
                .zip(link_rows())
                .all(|(number, row)| row.text.starts_with(&format!("{number} "))),
        is_first_row: true,
        skipped_lines: Vec::new(),
    };
    let mut items: Vec<RowContent> = rows.iter().map(|row| parser.parse_row(row)).collect();
    mark_ambiguous_presets(&rows, &mut items);
    let name_indices = assign_adjacent_names(&rows, &mut items);

    let (mut entries, mut sender) = (Vec::new(), None);
    for (index, (row, item)) in rows.iter().zip(items).enumerate() {
        match item {
            RowContent::Entries(row_entries) => {
                for mut entry in row_entries {
                    if row.has_links() {
                        let is_unnamed = entry.name.as_deref().is_none_or(names::is_remark);
                        entry.name = sender.take().filter(|_| is_unnamed).or(entry.name);
                    }
                    entries.push(entry);
                }
            }
            _ if name_indices.contains(&index) => sender = None,
            RowContent::PresetOrName(name) => {
                let cause = format!("{name:?} may be a student with no link or the preset.");
                let fix =
                    format!("To enter the preset, write \"{name}: {}\".", name.to_lowercase());
                entries.push(create_error_entry(row, cause, fix));
            }
            RowContent::Text { reason, .. } => {
                sender = names::parse_sender(&row.text).or(sender);
                parser.skip_text(row.line_number, &row.original, reason);
            }
            RowContent::Blank => {}
        }
    }
    (entries, parser.skipped_lines)
}

fn create_error_entry(row: &Row, cause: impl Into<String>, fix: impl Into<String>) -> ListEntry {
    ListEntry {
        line_number: row.line_number,
        name: None,
        source: Err(InputError::new_without_path(cause, fix)),
    }
}

struct RowParser<'a> {
    scanned: &'a ScannedText,
    is_html: bool,
    /// Whether the rows with links start with 1, 2, 3 and so on, with no punctuation.
    is_numbered: bool,
    is_first_row: bool,
    skipped_lines: Vec<SkippedLine>,
}

impl RowParser<'_> {
    fn parse_row(&mut self, row: &Row) -> RowContent {
        if !row.text.contains(|c: char| c.is_alphanumeric() || c == '{' || is_placeholder(c)) {
            return RowContent::Blank;
        }
        let line_number = row.line_number;
        let (column_name, text) = match &row.kind {
            RowKind::Comment => {
                // A Markdown subheading, such as `## Ann`, may name the link below it.
                let heading =
                    row.text.strip_prefix("##").filter(|heading| !heading.contains(is_placeholder));
                let name =
                    heading.and_then(|heading| names::parse_name_line(heading.trim_matches('#')));
                return RowContent::Text { name, reason: "comment" };
            }
            RowKind::Header => return RowContent::Text { name: None, reason: "header" },
            RowKind::UnclosedQuote => {
                let cause = "a quoted cell continues over several rows that have links.";
                let fix = "Close or remove its quotation mark.";
                return RowContent::Entries(vec![create_error_entry(row, cause, fix)]);
            }
            RowKind::Record { name, bot_text } => (name, bot_text),
            RowKind::FreeText => (&None, &row.text),
        };
        let is_first_row = std::mem::take(&mut self.is_first_row);
        let text = strip_list_marker(text);
        let remaining = STRUCK_OUT.replace_all(text, "");
        if text.contains(is_placeholder) && !remaining.contains(is_placeholder) {
            return RowContent::Text { name: None, reason: "comment" };
        }
        let mut entries = if text.contains(is_placeholder) && !text.starts_with('{') {
            self.parse_links(line_number, text, column_name.is_some())
        } else if self.scanned.has_links()
            && (names::has_name_key(text) || names::parse_sender(text).is_some())
        {
            Vec::new()
        } else {
            let context =
                bot_line::LineContext { has_links: self.scanned.has_links(), is_first_row };
            bot_line::parse_bots(line_number, &self.scanned.restore_links(text), context)
        };
        if entries.is_empty() {
            let is_free_text = matches!(row.kind, RowKind::FreeText);
            let name = is_free_text.then(|| LinkedText::new(text, self.scanned, self.is_html));
            let name = name.and_then(|text| names::parse_name_line(&text.suffix));
            let has_url = text.contains("://");
            let reason = if has_url { "not a Wavebreak link" } else { "no link" };
            return RowContent::Text { name: name.filter(|_| !has_url), reason };
        }
        if column_name.is_some() {
            entries.iter_mut().for_each(|entry| entry.name.clone_from(column_name));
        }
        RowContent::Entries(entries)
    }

    fn parse_links(&mut self, line_number: usize, text: &str, is_named: bool) -> Vec<ListEntry> {
        let (text, comment) = split_trailing_comment(text);
        let comments =
            STRUCK_OUT.find_iter(text).map(|struck_out| struck_out.as_str()).chain([comment]);
        for comment in comments.filter(|comment| comment.contains(is_placeholder)) {
            self.skip_text(line_number, comment, "comment");
        }
        let mut text = &*STRUCK_OUT.replace_all(text, "");
        if self.is_numbered {
            text = text.trim_start_matches(|c: char| c.is_ascii_digit());
        }
        let text = LinkedText::new(text, self.scanned, self.is_html);
        let names = if is_named { Ok(Vec::new()) } else { names::assign_names(&text) };
        let mut names = match names {
            Ok(names) => names.into_iter(),
            Err(error) => return vec![ListEntry { line_number, name: None, source: Err(error) }],
        };
        let sources = text.links.into_iter().map(|link| Ok(ContestantSource::Link(link.fragment)));
        sources
            .map(|source| ListEntry { line_number, name: names.next().flatten(), source })
            .collect()
    }

    fn skip_text(&mut self, line_number: usize, text: &str, reason: &str) {
        let text = names::normalize_spaces(&self.scanned.restore_links(text));
        let mut excerpt: String = text.chars().take(MAX_EXCERPT_LENGTH).collect();
        if excerpt.len() < text.len() {
            excerpt.push('…');
        }
        self.skipped_lines.push(SkippedLine { line_number, excerpt, reason: reason.into() });
    }
}

impl RowContent {
    fn is_unnamed_link(&self) -> bool {
        matches!(self, Self::Entries(entries)
            if matches!(entries[..], [ListEntry { name: None, source: Ok(ContestantSource::Link(_)), .. }]))
    }

    fn has_named_entries(&self) -> bool {
        matches!(self, Self::Entries(entries) if entries.iter().any(|entry| entry.name.is_some()))
    }

    fn get_name(&self) -> Option<&String> {
        match self {
            Self::Text { name, .. } => name.as_ref(),
            Self::PresetOrName(name) => Some(name),
            _ => None,
        }
    }
}

/// In a list of links and names, marks each single preset whose capitalization matches that of the
/// names.
fn mark_ambiguous_presets(rows: &[Row], items: &mut [RowContent]) {
    let has_names = items.iter().any(|item| item.has_named_entries() || item.get_name().is_some());
    if !has_names || !rows.iter().any(Row::has_links) {
        return;
    }
    let is_lowercase = |name: &String| name.starts_with(char::is_lowercase);
    let has_lowercase_names = items.iter().filter_map(RowContent::get_name).any(is_lowercase);
    for index in 0..items.len() {
        let is_above_link = items.get(index + 1).is_some_and(RowContent::is_unnamed_link);
        if let RowContent::Entries(entries) = &items[index]
            && let [
                ListEntry {
                    name: None,
                    source: Ok(ContestantSource::Json(Value::String(word))),
                    ..
                },
            ] = &entries[..]
            && bot_line::is_preset(word)
            && (!is_lowercase(word) || has_lowercase_names && is_above_link)
        {
            items[index] = RowContent::PresetOrName(word.clone());
        }
    }
}

/// Returns each row's [`RowRole`]. Below an author, removes a link's name if it is the message's
/// text.
fn assign_roles(rows: &[Row], items: &mut [RowContent]) -> Vec<RowRole> {
    let has_time = |index: usize| {
        let next_row = rows.get(index + 1).filter(|next| names::is_metadata(&next.text));
        [&rows[index]].into_iter().chain(next_row).any(|row| names::has_time(&row.text))
    };
    // One such row may be a title, as in `Due Friday 5:00`.
    let is_chat = (0..rows.len())
        .filter(|&index| items[index].get_name().is_some() && has_time(index))
        .count()
        > 1;
    let (mut roles, mut follows_author) = (Vec::new(), false);
    for (index, (row, item)) in rows.iter().zip(items).enumerate() {
        if let RowContent::Entries(entries) = item
            && std::mem::take(&mut follows_author)
            && let [ListEntry { name, source: Ok(ContestantSource::Link(_)), .. }] =
                &mut entries[..]
        {
            let is_label = row.text.contains(':');
            name.take_if(|name| {
                names::is_remark(name) || !is_label && name.starts_with(char::is_lowercase)
            });
        }
        let is_header = names::has_name_key(&row.text) || is_chat && has_time(index);
        let is_label = row.text.starts_with("##") || row.text.trim_end().ends_with(':');
        let role = match &*item {
            RowContent::Blank => {
                follows_author = false;
                RowRole::Blank
            }
            item if item.is_unnamed_link() => RowRole::UnnamedLink,
            item if item.has_named_entries() => RowRole::NamedEntries,
            RowContent::Entries(_) => RowRole::Other,
            _ if names::is_metadata(&row.text) => RowRole::Metadata,
            item if is_header => {
                follows_author = item.get_name().is_some();
                if follows_author { RowRole::Author } else { RowRole::Other }
            }
            _ if follows_author => RowRole::Metadata,
            item if item.get_name().is_none() => RowRole::Other,
            _ if is_label => RowRole::Label,
            _ => RowRole::Name,
        };
        roles.push(role);
    }
    roles
}

/// Names each unnamed link after the row above or below it. Returns the indices of those rows.
fn assign_adjacent_names(rows: &[Row], items: &mut [RowContent]) -> BTreeSet<usize> {
    let mut name_indices = BTreeSet::new();
    for result in pair_rows(&assign_roles(rows, items)) {
        if let Err(index) = result {
            let name = items[index].get_name().cloned().unwrap_or_default();
            let cause =
                format!("{name:?} may name the link below it, or names may be below their links.");
            let fix = "Write each name on its link's line, as in \"Ann: LINK\", or put a blank line between students.";
            items[index] = RowContent::Entries(vec![create_error_entry(&rows[index], cause, fix)]);
        }
        for NameLinkPair { link_index, name_index } in result.unwrap_or_default() {
            let name = items[name_index].get_name().cloned();
            if let RowContent::Entries(entries) = &mut items[link_index] {
                entries[0].name = name;
            }
            name_indices.insert(name_index);
        }
    }
    name_indices
}
