//! Splits a list into rows: CSV, TSV or Markdown table records if it is a table, otherwise lines.

use csv::{ReaderBuilder, StringRecord};
use wavebreak_core::formats::link::scan::{ScannedLine, ScannedText, is_placeholder};

use super::columns::{self, join_cells};
use super::row::{Row, RowKind};

/// In order of preference.
const DELIMITERS: [u8; 4] = *b"\t;,|";

pub(super) fn split_rows(scanned: &ScannedText) -> Vec<Row> {
    let lines = &scanned.lines;
    let tables = DELIMITERS
        .iter()
        .rev()
        .filter_map(|&delimiter| DelimitedTable::from_lines(lines, delimiter));
    match tables.max_by_key(|table| (table.header_index.is_some(), table.link_cell_count)) {
        Some(table) => table.into_rows(lines),
        None => lines.iter().map(Row::from_line).collect(),
    }
}

struct DelimitedTable {
    /// Each record, with the index of its first line.
    records: Vec<(usize, StringRecord)>,
    header_index: Option<usize>,
    link_column: usize,
    /// The number of records that have a cell containing only a link.
    link_cell_count: usize,
}

impl DelimitedTable {
    /// Returns `None` unless splitting at `delimiter` yields a header, or puts most links in cells
    /// of their own.
    fn from_lines(lines: &[ScannedLine], delimiter: u8) -> Option<Self> {
        let records = read_records(lines, delimiter);
        if !lines.iter().any(|line| line.text.contains(is_placeholder)) {
            return Self::from_preset_records(records);
        }
        let has_link = |(line_index, record): &(usize, StringRecord)| {
            !lines[*line_index].is_comment && record.as_slice().contains(is_placeholder)
        };
        let first_link_index = records.iter().position(has_link)?;
        let link_records = Vec::from_iter(
            records
                .iter()
                .filter(|indexed_record| has_link(indexed_record))
                .map(|indexed_record| &indexed_record.1),
        );
        let link_column = link_records[0].iter().position(|cell| cell.contains(is_placeholder))?;
        let is_link_cell = |cell: &str| cell.chars().count() == 1 && cell.contains(is_placeholder);
        let split_records = Vec::from_iter(link_records.iter().filter(|record| record.len() > 1));
        let link_cell_count =
            split_records.iter().filter(|record| record.iter().any(is_link_cell)).count();
        let is_majority = |count: usize| 2 * count > link_records.len();

        // A title or a student with no link may also precede the first link, with fewer column titles.
        let count_titles =
            |record: &StringRecord| record.iter().filter(|cell| columns::is_title(cell)).count();
        let header_index = (0..first_link_index)
            .filter(|&index| records[index].1.len() > link_column.max(1))
            .map(|index| (count_titles(&records[index].1), index))
            .filter(|&(title_count, _)| title_count > 0 && is_majority(split_records.len()))
            .filter(|&(title_count, _)| title_count > 1 || is_majority(link_cell_count))
            .max()
            .map(|(_, index)| index);
        (header_index.is_some() || is_majority(link_cell_count)).then_some(Self {
            records,
            header_index,
            link_column,
            link_cell_count,
        })
    }

    /// Returns a table that has no links, if it has a header such as `Name,Preset`.
    fn from_preset_records(records: Vec<(usize, StringRecord)>) -> Option<Self> {
        let (index, link_column) = records
            .iter()
            .enumerate()
            .find_map(|(index, (_, record))| Some((index, columns::find_bot_column(record)?)))?;
        Some(Self { records, header_index: Some(index), link_column, link_cell_count: 0 })
    }

    fn into_rows(self, lines: &[ScannedLine]) -> Vec<Row> {
        let groups = self
            .header_index
            .map(|index| columns::split_columns(&self.records[index..], self.link_column))
            .unwrap_or_default();
        let mut rows = Vec::new();
        for (index, (line_index, record)) in self.records.iter().enumerate() {
            let mut row = Row::from_line(&lines[*line_index]);
            let has_unclosed_quote = |cell: &str| {
                cell.lines().filter(|line| line.contains(is_placeholder)).count() > 1
                    && cell.contains(DELIMITERS.map(char::from))
            };
            if Some(index) == self.header_index {
                row.kind = RowKind::Header;
            } else if record.iter().any(has_unclosed_quote) {
                row.kind = RowKind::UnclosedQuote;
            }
            let is_json = row.original.trim_start().starts_with('{');
            if !is_json {
                row.text = join_cells(record.iter());
            }
            let is_record = matches!(row.kind, RowKind::FreeText)
                && !is_json
                && self.header_index < Some(index)
                && record.len() > self.link_column.max(1);
            if !is_record {
                rows.push(row);
            } else if groups.is_empty() {
                // In `Xander,`, the link is missing and the name is not a preset.
                let is_empty = record.iter().skip(self.link_column).all(str::is_empty);
                if is_empty && !row.has_links() && !row.text.starts_with(char::is_lowercase) {
                    row.kind = RowKind::Record { name: None, bot_text: String::new() };
                }
                rows.push(row);
            } else {
                rows.extend(groups.iter().map(|group| group.create_row(record, &row)));
            }
        }
        rows
    }
}

/// Returns each record with the index of its first line in `lines`.
fn read_records(lines: &[ScannedLine], delimiter: u8) -> Vec<(usize, StringRecord)> {
    let text = Vec::from_iter(lines.iter().map(|line| line.text.as_str())).join("\n");
    let mut builder = ReaderBuilder::new();
    builder.delimiter(delimiter).has_headers(false).flexible(true).trim(csv::Trim::All);
    let mut reader = builder.from_reader(text.as_bytes());
    // Flexible reading of UTF-8 from memory cannot fail.
    let records = reader.records().flatten().filter_map(|record| {
        let position = record.position()?;
        // A record's position is before the blank lines that the reader skipped.
        let blank_lines =
            text[position.byte() as usize..].bytes().take_while(|&byte| byte == b'\n');
        Some((position.line() as usize - 1 + blank_lines.count(), record))
    });
    records.collect()
}
