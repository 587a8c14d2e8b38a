//! Interprets a table's header: which columns hold each student's name and bot.

use std::ops::Range;

use csv::StringRecord;
use regex_lite::Regex;
use wavebreak_core::formats::link::scan::is_placeholder;

use super::markup::declare_regex;
use super::names;
use super::row::{Row, RowKind};

declare_regex!(
    NAME_TITLE,
    r"(?ix) names?\b | (?:nome|naam)\b | ^(?:bot|robot|tank|group|first|last)$
    | \b(?:student|pupil|author|owner|player|entrant|participant|team|who)\b
    | \b(?:nom|pr[eé]nom|nombres?|apellidos?|alumno|estudiante|schüler)\b"
);
declare_regex!(
    OTHER_TITLE,
    r"(?i)\b(?:link|url|timestamp|time|date|e-?mail|id|number|user ?name|file ?name|teacher|class)\b"
);
declare_regex!(LINK_TITLE, r"(?i)\b(?:link|url)\b");
declare_regex!(BOT_TITLE, r"(?i)^(?:preset|bot|robot)s?$");
declare_regex!(PRESET_TITLE, r"(?i)^presets?$");
declare_regex!(IDENTIFIER_TITLE, r"(?i)\b(?:id|number|user ?name|login)\b");
declare_regex!(SECONDARY_NAME_TITLE, r"(?i)bot|tank|team|group|nick");
declare_regex!(FIRST_NAME_TITLE, r"(?i)first|given|forename|vorname|voornaam|pr[eé]nom");
declare_regex!(
    LAST_NAME_TITLE,
    r"(?i)last|family|surname|nachname|^nom$|apellido|cognome|sobrenome|achternaam"
);

/// The columns that describe one student. Each list is in order of preference.
pub(super) struct ColumnGroup {
    columns: Range<usize>,
    name_columns: Vec<Vec<usize>>,
    identifier_columns: Vec<usize>,
    /// Where a record with no link may have a preset or JSON.
    bot_columns: Vec<usize>,
}

impl ColumnGroup {
    /// Returns the part of `row`, which holds `record`, that is in these columns.
    pub fn create_row(&self, record: &StringRecord, row: &Row) -> Row {
        let iter_cells = || record.iter().take(self.columns.end).skip(self.columns.start);
        let select_cells = |columns: &[usize]| {
            Vec::from_iter(columns.iter().filter_map(|&column| record.get(column)))
        };
        let has_link = |cell: &&str| cell.contains(is_placeholder);
        let text = join_cells(iter_cells());
        let name_cells =
            Vec::from_iter(self.name_columns.iter().map(|columns| select_cells(columns)));
        let name = (name_cells.iter().filter(|cells| !cells.iter().any(has_link)))
            .find_map(|cells| names::truncate_name(&cells.join(" ").replace("**", "")))
            .or_else(|| names::parse_local_part(&text))
            .or_else(|| {
                let cells = select_cells(&self.identifier_columns).into_iter();
                cells.filter(|cell| !has_link(cell)).find_map(names::truncate_name)
            });
        let bot_text = if name_cells.iter().flatten().any(has_link) {
            // The record does not follow the header, so any cell may be the name.
            text.clone()
        } else if text.contains(is_placeholder) {
            join_cells(iter_cells().filter(has_link))
        } else {
            join_cells(select_cells(&self.bot_columns).into_iter().find(|cell| !cell.is_empty()))
        };
        let kind = RowKind::Record { name, bot_text };
        Row { line_number: row.line_number, original: row.original.clone(), text, kind }
    }
}

pub(super) fn join_cells<'a>(cells: impl IntoIterator<Item = &'a str>) -> String {
    Vec::from_iter(cells.into_iter().map(|cell| cell.replace('\n', " "))).join("\t")
}

pub(super) fn is_title(cell: &str) -> bool {
    NAME_TITLE.is_match(cell) || OTHER_TITLE.is_match(cell)
}

/// Returns the column of presets, if `record` is a header such as `Name,Preset`.
pub(super) fn find_bot_column(record: &StringRecord) -> Option<usize> {
    let find_column = |title: &Regex| record.iter().position(|cell| title.is_match(cell));
    let column = find_column(&PRESET_TITLE).or_else(|| find_column(&BOT_TITLE))?;
    (!find_name_columns(record, 0..record.len(), &[column]).is_empty()).then_some(column)
}

/// Returns one group of columns for each student in a record: two for `Name,Link,Name,Link`.
/// `records` starts with the header.
pub(super) fn split_columns(
    records: &[(usize, StringRecord)],
    link_column: usize,
) -> Vec<ColumnGroup> {
    let header = &records[0].1;
    let is_link_column =
        |&column: &usize| column == link_column || LINK_TITLE.is_match(&header[column]);
    let mut link_columns = Vec::from_iter((0..header.len()).filter(is_link_column));
    for (_, record) in records {
        let columns = (0..header.len().min(record.len())).filter(|&column| {
            record[column].contains(is_placeholder) && !NAME_TITLE.is_match(&header[column])
        });
        link_columns.extend(columns);
    }
    link_columns.sort_unstable();
    link_columns.dedup();
    let has_name = |columns| !find_name_columns(header, columns, &link_columns).is_empty();
    // A group ends after its link if names precede links, and otherwise starts at its link.
    let offset = usize::from(has_name(0..link_columns[0]));
    let mut starts = vec![0];
    for &[previous, next] in link_columns.array_windows() {
        if has_name(previous..next) && (offset == 1 || has_name(next..header.len())) {
            starts.push(if offset == 1 { previous + 1 } else { next });
        }
    }
    starts.push(usize::MAX);
    let create_group = |&[start, end]: &[usize; 2]| {
        let header_columns = start..end.min(header.len());
        let filter_columns = |title: &Regex| {
            Vec::from_iter(header_columns.clone().filter(|&column| title.is_match(&header[column])))
        };
        let mut bot_columns = vec![link_column];
        bot_columns.extend(link_columns.iter().chain(&filter_columns(&PRESET_TITLE)));
        bot_columns.retain(|column| header_columns.contains(column));
        ColumnGroup {
            columns: start..end,
            name_columns: find_name_columns(header, header_columns.clone(), &link_columns),
            identifier_columns: filter_columns(&IDENTIFIER_TITLE),
            bot_columns,
        }
    };
    starts.array_windows().map(create_group).collect()
}

/// Returns groups of columns that together hold a name, in order of preference.
fn find_name_columns(
    header: &StringRecord,
    columns: Range<usize>,
    link_columns: &[usize],
) -> Vec<Vec<usize>> {
    let is_name = |&column: &usize| {
        let title = &header[column];
        !link_columns.contains(&column)
            && NAME_TITLE.is_match(title)
            && !OTHER_TITLE.is_match(title)
    };
    let (secondary, primary): (Vec<usize>, Vec<usize>) =
        columns.filter(is_name).partition(|&column| SECONDARY_NAME_TITLE.is_match(&header[column]));
    let find_column =
        |title: &Regex| primary.iter().copied().find(|&column| title.is_match(&header[column]));
    let last_name = find_column(&LAST_NAME_TITLE);
    // Beside `Surname`, a column titled `Name` holds the first name.
    let first_name = find_column(&FIRST_NAME_TITLE)
        .or_else(|| primary.iter().copied().find(|&column| Some(column) != last_name));
    let mut name_parts = Vec::from_iter(first_name.into_iter().chain(last_name));
    name_parts.dedup();
    let single_columns = primary.into_iter().chain(secondary).map(|column| vec![column]);
    [name_parts].into_iter().filter(|columns| !columns.is_empty()).chain(single_columns).collect()
}
