//! A row of a list: a line, or a record of a table.

use wavebreak_core::formats::link::scan::{ScannedLine, is_placeholder};

pub(super) struct Row {
    pub line_number: usize,
    /// The row as written, with link placeholders.
    pub original: String,
    /// The same, except that a table's cells are unquoted and separated by tabs.
    pub text: String,
    pub kind: RowKind,
}

pub(super) enum RowKind {
    Comment,
    Header,
    /// A line, or a record of a table that has no header.
    FreeText,
    /// A record, with its student's name and the cells that hold links or another kind of bot.
    Record {
        name: Option<String>,
        bot_text: String,
    },
    /// A record whose unclosed quote extends over the following records.
    UnclosedQuote,
}

impl Row {
    pub fn has_links(&self) -> bool {
        !matches!(self.kind, RowKind::Comment) && self.text.contains(is_placeholder)
    }

    pub fn from_line(line: &ScannedLine) -> Self {
        let kind = if line.is_comment { RowKind::Comment } else { RowKind::FreeText };
        Self {
            line_number: line.number,
            original: line.text.clone(),
            text: line.text.clone(),
            kind,
        }
    }
}
