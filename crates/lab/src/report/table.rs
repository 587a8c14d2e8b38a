//! A table of a report. The CLI, the page and the exporters each render it in their own format.

use serde::Serialize;

use super::battle_filter::BattleFilter;
use crate::statistics::Estimate;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "ReportTable"))]
pub struct Table {
    /// The identifier by which the table is requested.
    pub name: String,
    pub title: String,
    /// An explanation of the table's values.
    pub note: String,
    pub header: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "ReportCell"))]
pub struct Cell {
    /// The display text, without the margin.
    pub text: String,
    /// `None` for a text cell, and for a score that has no finished battle yet.
    pub value: Option<f64>,
    /// The half-width of the 95% interval of `value`.
    pub margin: Option<f64>,
    /// Selects the battles from which `value` is computed.
    #[serde(rename = "pick")]
    pub filter: Option<BattleFilter>,
    /// Whether the cell holds text, which may be untrusted, instead of a number.
    #[serde(rename = "is_words")]
    pub is_text: bool,
}

impl Table {
    pub(crate) fn new(
        name: &str,
        title: &str,
        header: impl IntoIterator<Item = impl Into<String>>,
        rows: impl Iterator<Item = Vec<Cell>>,
    ) -> Self {
        let (header, rows) = (header.into_iter().map(Into::into).collect(), rows.collect());
        Self { name: name.into(), title: title.into(), note: String::new(), header, rows }
    }

    pub(crate) fn with_note(self, note: impl Into<String>) -> Self {
        Self { note: note.into(), ..self }
    }
}

impl Cell {
    pub(crate) fn from_text(text: impl Into<String>) -> Self {
        Self { text: text.into(), is_text: true, ..Self::default() }
    }

    /// Creates a cell for a count or a parameter value, with full precision.
    pub(crate) fn from_exact_value(value: f64) -> Self {
        Self { text: value.to_string(), value: Some(value), ..Self::default() }
    }

    pub(crate) fn from_score(value: Option<f64>) -> Self {
        let text = value.map(|value| format!("{value:.2}")).unwrap_or_default();
        Self { text, value, ..Self::default() }
    }

    pub(crate) fn from_estimate(Estimate { mean, margin }: Estimate) -> Self {
        Self { margin, ..Self::from_score(mean) }
    }

    /// Returns the cell with an explicit sign in its text, for a difference.
    pub(crate) fn with_sign(self) -> Self {
        let text = self.value.map(|value| format!("{value:+.2}")).unwrap_or_default();
        Self { text, ..self }
    }

    pub(crate) fn with_filter(self, filter: BattleFilter) -> Self {
        Self { filter: self.value.map(|_| filter), ..self }
    }
}

impl std::fmt::Display for Cell {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(&self.text)?;
        self.margin.map_or(Ok(()), |margin| write!(formatter, " ± {margin:.2}"))
    }
}

/// Formats `count` with a singular or plural `noun`, as in "1 round" or "35 rounds".
pub(crate) fn format_count(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
