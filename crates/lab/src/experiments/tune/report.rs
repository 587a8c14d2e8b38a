//! The report of a tune job.

use std::iter::once;
use std::sync::Arc;

use serde::Serialize;
use serde_json::{Value, json};

use crate::battle::Contestant;
use crate::experiments::battle_matrix::OpponentSet;
use crate::experiments::compare::ComparisonReport;
use crate::experiments::parameter::NumericParameter;
use crate::report::{BattleFilter, Cell, ReportBody, Table};
use crate::statistics::SignificanceResult;

pub(super) struct TuningReport {
    pub opponent_set: Arc<OpponentSet>,
    pub parameters: Vec<NumericParameter>,
    /// The planned number of generations.
    pub generation_count: usize,
    pub history: Vec<GenerationSummary>,
    /// The bot at the current search mean, and its parameter values.
    pub mean_bot: (Contestant, Vec<f64>),
    pub confirmation: Option<ComparisonReport>,
}

#[derive(Clone, Serialize)]
pub(super) struct GenerationSummary {
    /// The mean of the candidates' scores.
    pub mean: Option<f64>,
    pub best: Option<f64>,
    /// The parameter values at the search mean after this generation.
    pub values: Vec<f64>,
}

impl ReportBody for TuningReport {
    fn to_json(&self) -> Value {
        let serialize_parameter = |(parameter, tuned): (&NumericParameter, &f64)| {
            let mut parameter = json!(parameter);
            parameter["tuned"] = json!(tuned);
            parameter
        };
        json!({
            "mode": self.opponent_set.mode.get_name(),
            "parameters": Value::from_iter(self.parameters.iter().zip(&self.mean_bot.1).map(serialize_parameter)),
            "confirmation": self.confirmation,
            "generations": self.history,
            "bot": self.mean_bot.0.to_resolved_json(),
        })
    }

    fn format_summary(&self) -> Vec<String> {
        let Some(comparison) = &self.confirmation else {
            let generation = self.history.len() + 1;
            return vec![format!(
                "Searching: generation {generation} of {}.",
                self.generation_count
            )];
        };
        let total = &comparison.scores.total;
        if total.difference.margin.is_none() {
            return vec!["Comparing the tuned bot with the original on held-out seeds.".into()];
        }
        let (conclusion, advice) = match comparison.significance {
            SignificanceResult::Better => ("Better", ""),
            SignificanceResult::Worse => ("Worse", " Keep the original."),
            SignificanceResult::Inconclusive => {
                ("Inconclusive", " The difference is not statistically significant.")
            }
        };
        let [old, new, gain] = [total.old, total.new, total.difference].map(Cell::from_estimate);
        vec![format!(
            "{conclusion}: on held-out seeds the tuned bot scores {new} and the original {old}, a difference of {}.{advice}",
            gain.with_sign()
        )]
    }

    fn create_default_tables(&self) -> Vec<Table> {
        let create_row = |(parameter, &tuned): (&NumericParameter, &f64)| {
            once(Cell::from_text(parameter.path.as_str()))
                .chain(
                    [parameter.value, tuned, parameter.min, parameter.max]
                        .map(Cell::from_exact_value),
                )
                .collect()
        };
        let header = ["Parameter", "Original", "Tuned", "Searched from", "To"];
        let rows = self.parameters.iter().zip(&self.mean_bot.1).map(create_row);
        let parameters = Table::new("parameters", "Parameters", header, rows);
        let filter_rows = [0, 1, 2].map(|row| Some(self.generation_count + row));
        let title = "Scores on held-out seeds";
        let create_empty_table = || Table::new("scores", title, ["Opponent"], std::iter::empty());
        vec![
            parameters,
            self.confirmation.as_ref().map_or_else(create_empty_table, |comparison| {
                comparison.create_score_table(title, filter_rows)
            }),
        ]
    }

    fn list_extra_table_names(&self) -> Vec<String> {
        vec!["generations".into()]
    }

    fn create_extra_table(&self, _: usize) -> Table {
        let create_row = |(row, generation): (usize, &GenerationSummary)| {
            let scores = [generation.mean, generation.best]
                .map(|score| Cell::from_score(score).with_filter(BattleFilter::from_row(row)));
            let values = generation.values.iter().copied().map(Cell::from_exact_value);
            once(Cell::from_exact_value((row + 1) as f64)).chain(scores).chain(values).collect()
        };
        let paths = self.parameters.iter().map(|parameter| parameter.path.as_str());
        let header = ["Generation", "Mean", "Best"].into_iter().chain(paths);
        Table::new("generations", "Search history", header, self.history.iter().enumerate().map(create_row))
            .with_note("The scores of each generation's candidates. The maximum of many scores is biased upward.")
    }
}
