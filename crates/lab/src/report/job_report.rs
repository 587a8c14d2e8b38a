//! The results of a job so far, as JSON, as tables and as a text summary.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use serde_json::{Value, json};
use wavebreak_params::InputError;

use super::table::{Table, format_count};

pub struct Report {
    pub(crate) kind: &'static str,
    pub(crate) battle_count: usize,
    pub(crate) played_count: usize,
    pub(crate) unfinished_battles: Vec<UnfinishedBattle>,
    pub(crate) errors: Vec<RobotError>,
    pub(crate) body: Box<dyn ReportBody>,
}

#[derive(Serialize)]
pub(crate) struct UnfinishedBattle {
    #[serde(rename = "battle")]
    pub battle_index: usize,
    pub seed: u32,
    pub bots: Vec<String>,
    pub reason: String,
}

/// An error that `bot` raised in a battle that was finished and scored.
#[derive(Serialize)]
pub(crate) struct RobotError {
    #[serde(rename = "battle")]
    pub battle_index: usize,
    pub seed: u32,
    pub bots: Vec<String>,
    pub bot: String,
    pub message: String,
}

/// The part of a report that differs between the kinds of job.
pub(crate) trait ReportBody {
    /// Returns a JSON object.
    fn to_json(&self) -> Value;

    /// Returns the conclusion, as sentences.
    fn format_summary(&self) -> Vec<String>;

    /// Returns the tables that are displayed by default, starting with the main table.
    fn create_default_tables(&self) -> Vec<Table>;

    /// Returns the names of the tables that are created only on request.
    fn list_extra_table_names(&self) -> Vec<String> {
        Vec::new()
    }

    /// Creates the table at an index of `list_extra_table_names`.
    fn create_extra_table(&self, _: usize) -> Table {
        unreachable!("there are no extra tables")
    }
}

impl Report {
    pub fn to_json(&self) -> Value {
        let Self { kind, battle_count, played_count, unfinished_battles, errors, body } = self;
        let mut report = json!({ "job": kind, "planned": battle_count, "played": played_count, "unfinished": unfinished_battles });
        if !errors.is_empty() {
            report["errors"] = json!(errors);
        }
        if let (Some(report), Value::Object(body_entries)) =
            (report.as_object_mut(), body.to_json())
        {
            report.extend(body_entries);
        }
        report
    }

    /// Returns the conclusion, followed by the warnings.
    pub fn format_summary(&self) -> Vec<String> {
        [self.body.format_summary(), self.list_warnings()].concat()
    }

    /// Returns warnings about the battles that the scores exclude, and about errors that robots
    /// raised.
    pub fn list_warnings(&self) -> Vec<String> {
        const MAX_LISTED_BATTLES: usize = 10;
        let mut lines = Vec::new();
        if self.played_count < self.battle_count {
            lines.push(format!(
                "Partial results: {} of {} battles are played.",
                self.played_count, self.battle_count
            ));
        }
        let format_warning = |UnfinishedBattle { seed, bots, reason, .. }: &UnfinishedBattle| {
            let reason = reason.replace(char::is_control, " ");
            format!("Unfinished and not scored: {}, seed {seed}: {reason}", bots.join(" v "))
        };
        lines.extend(self.unfinished_battles.iter().take(MAX_LISTED_BATTLES).map(format_warning));
        if let Some(omitted_count @ 1..) =
            self.unfinished_battles.len().checked_sub(MAX_LISTED_BATTLES)
        {
            lines.push(format!("The JSON report lists {omitted_count} more unfinished battles."));
        }
        lines.extend(self.summarize_errors());
        lines
    }

    /// Returns one line for each robot that raised errors, with its first message.
    fn summarize_errors(&self) -> impl Iterator<Item = String> {
        let mut errors_by_bot = BTreeMap::<&str, (&str, BTreeSet<usize>)>::new();
        for RobotError { battle_index, bot, message, .. } in &self.errors {
            errors_by_bot.entry(bot).or_insert((message, BTreeSet::new())).1.insert(*battle_index);
        }
        errors_by_bot.into_iter().map(|(bot, (first_message, battles))| {
            let battle_count = format_count(battles.len(), "scored battle");
            let first_message = first_message.replace(char::is_control, " ");
            format!("{bot} raised an error in {battle_count}: {first_message}")
        })
    }

    /// Returns the tables that are displayed by default, starting with the main table.
    pub fn create_default_tables(&self) -> Vec<Table> {
        self.body.create_default_tables()
    }

    /// Returns the default or extra table called `name`.
    pub fn create_table(&self, name: &str) -> Result<Table, InputError> {
        let (mut tables, extra_names) =
            (self.create_default_tables(), self.body.list_extra_table_names());
        if let Some(index) = tables.iter().position(|table| table.name == name) {
            return Ok(tables.swap_remove(index));
        }
        let index =
            extra_names.iter().position(|extra_name| extra_name == name).ok_or_else(|| {
                let names = tables.iter().map(|table| &table.name).chain(&extra_names);
                InputError::from_unknown_name("table", name, names.map(String::as_str))
            })?;
        Ok(self.body.create_extra_table(index))
    }
}
