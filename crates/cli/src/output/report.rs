//! Prints a report as tables with a summary, JSON, CSV or wiki markup.

use std::io::{self, Write};

use clap::Args;
use wavebreak_core::InputError;
use wavebreak_lab::{Cell, Report, Table};

use super::console;
use crate::error::CliError;

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct OutputFormatArgs {
    /// Print the full report as JSON
    #[arg(long, group = "format")]
    json: bool,
    /// Print the main table as CSV
    #[arg(long, group = "format")]
    csv: bool,
    /// Print the tables as MediaWiki markup
    #[arg(long, group = "format")]
    wiki: bool,
    /// Print only this table, such as a rumble's `pairings` or `bot:NAME`, or a search's
    /// `generations`
    #[arg(long, value_name = "NAME", conflicts_with = "json")]
    table: Option<String>,
}

impl OutputFormatArgs {
    /// Rejects a `--table` name that `report` does not have. Called before any battle runs.
    pub fn validate_table_name(&self, report: &Report) -> Result<(), InputError> {
        self.select_tables(report).map(drop)
    }

    pub fn print_report(&self, report: &Report) -> Result<(), CliError> {
        if self.is_human_readable() {
            for table in self.select_tables(report)?.iter().filter(|table| !table.rows.is_empty()) {
                print_table(table)?;
            }
            return Ok(console::print_line(report.format_summary().join("\n"))?);
        }
        // Machine-readable formats omit the summary, so its warnings go to stderr.
        report.list_warnings().iter().for_each(console::print_to_stderr);
        if self.json {
            return Ok(console::print_json(&report.to_json())?);
        }
        let tables = self.select_tables(report)?;
        // The lab crate escapes both formats, so that the page's exports have the same bytes.
        let text = if self.csv {
            tables[0].to_csv()
        } else {
            tables.iter().map(Table::to_wiki_markup).collect()
        };
        Ok(io::stdout().write_all(text.as_bytes())?)
    }

    pub fn is_json(&self) -> bool {
        self.json
    }

    pub fn is_human_readable(&self) -> bool {
        !(self.json || self.csv || self.wiki)
    }

    fn select_tables(&self, report: &Report) -> Result<Vec<Table>, InputError> {
        let find_table =
            |name| report.create_table(name).map_err(|error| error.prepend_source("--table"));
        self.table
            .as_deref()
            .map_or_else(|| Ok(report.create_default_tables()), |name| Ok(vec![find_table(name)?]))
    }
}

fn print_table(Table { header, rows, .. }: &Table) -> io::Result<()> {
    let last_text_column = rows[0].iter().rposition(|cell| cell.is_text);
    let rows = rows.iter().map(|row| row.iter().map(Cell::to_string).collect());
    console::print_table(header, last_text_column.map_or(0, |column| column + 1), rows)?;
    console::print_line("")
}
