//! Exports a table as CSV or MediaWiki markup. Both escape text, so that a name is never
//! interpreted as a formula or as markup.

use wavebreak_core::escape::escape_controls;

use super::table::{Cell, Table};

impl Table {
    /// Returns the table as CSV. Numbers have full precision, and a column with margins is followed
    /// by a margin column. Non-ASCII output starts with a byte-order mark, without which Excel
    /// decodes UTF-8 with the local code page.
    pub fn to_csv(&self) -> String {
        let has_margins: Vec<bool> = (0..self.header.len())
            .map(|column| self.rows.iter().any(|row| row[column].margin.is_some()))
            .collect();
        let format_number =
            |value: Option<f64>| value.map(|number| number.to_string()).unwrap_or_default();
        let create_record = |fields: &mut dyn Iterator<Item = [String; 2]>| -> Vec<String> {
            let select_fields = |(pair, &has_margin): ([String; 2], _)| {
                pair.into_iter().take(1 + usize::from(has_margin))
            };
            fields.zip(&has_margins).flat_map(select_fields).collect()
        };
        let format_titles = |title: &String| {
            [escape_csv_formula(title), escape_csv_formula(&format!("{title} margin"))]
        };
        let format_fields = |cell: &Cell| {
            [
                if cell.is_text {
                    escape_csv_formula(&cell.text)
                } else {
                    format_number(cell.value)
                },
                format_number(cell.margin),
            ]
        };
        let mut writer = csv::Writer::from_writer(Vec::new());
        let rows = self.rows.iter().map(|row| create_record(&mut row.iter().map(format_fields)));
        for record in
            std::iter::once(create_record(&mut self.header.iter().map(format_titles))).chain(rows)
        {
            writer.write_record(record).expect("every row has a cell for each column");
        }
        let bytes = writer.into_inner().expect("writing to a Vec cannot fail");
        let text = String::from_utf8(bytes).expect("all fields are valid UTF-8");
        if text.is_ascii() { text } else { format!("\u{feff}{text}") }
    }

    pub fn to_wiki_markup(&self) -> String {
        let format_cell = |cell: &Cell| {
            if cell.is_text { escape_wiki_markup(&cell.text) } else { cell.to_string() }
        };
        let header: Vec<_> = self.header.iter().map(|title| escape_wiki_markup(title)).collect();
        let mut text = format!(
            "{{| class=\"wikitable sortable\"\n|+ {}\n! {}\n",
            escape_wiki_markup(&self.title),
            header.join(" !! ")
        );
        for row in &self.rows {
            text += &format!(
                "|-\n| {}\n",
                row.iter().map(format_cell).collect::<Vec<_>>().join(" || ")
            );
        }
        text + "|}\n"
    }
}

/// Prefixes `'` to `text` if a spreadsheet would evaluate it as a formula. In locales whose
/// separator is `;`, a field may also start after each `;`. Control characters, including tabs, are
/// escaped.
fn escape_csv_formula(text: &str) -> String {
    const FORMULA_PREFIXES: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];
    let escape_segment = |segment: &str| {
        let start = segment
            .trim_start_matches(|character: char| character.is_whitespace() || character == '"');
        if start.starts_with(FORMULA_PREFIXES) { format!("'{segment}") } else { segment.into() }
    };
    escape_controls(text).split_inclusive(';').map(escape_segment).collect()
}

/// Escapes `text` so that MediaWiki displays it literally.
fn escape_wiki_markup(text: &str) -> String {
    if text.chars().all(|character| character.is_alphanumeric() || " .,()-".contains(character)) {
        return text.into();
    }
    let escaped = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    format!("<nowiki>{}</nowiki>", escape_controls(&escaped))
}
