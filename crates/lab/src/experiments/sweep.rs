//! The sweep job: a bot's score over a grid of one or two parameters. All points use the same
//! seeds.

use std::iter::once;
use std::sync::Arc;

use serde::Serialize;
use serde_json::{Value, json};
use wavebreak_params::InputError;

use super::battle_matrix::{BattleMatrix, OpponentSet};
use super::experiment::{Experiment, Outcomes};
use super::parameter::{NumericParameter, apply_parameter_values};
use crate::battle::BattleRequest;
use crate::report::{BattleFilter, Cell, ReportBody, Table};
use crate::spec::{JobSpec, SweepConfig};
use crate::statistics::Estimate;

pub(crate) struct Sweep {
    matrix: BattleMatrix,
    axes: Vec<SweepAxis>,
    /// The parameter values of each point. The last parameter varies fastest.
    points: Vec<Vec<f64>>,
}

#[derive(Clone, Serialize)]
struct SweepAxis {
    #[serde(flatten)]
    parameter: NumericParameter,
    values: Vec<f64>,
}

struct SweepReport {
    opponent_set: Arc<OpponentSet>,
    season_count: usize,
    axes: Vec<SweepAxis>,
    points: Vec<SweepPoint>,
}

#[derive(Serialize)]
struct SweepPoint {
    values: Vec<f64>,
    #[serde(flatten)]
    score: Estimate,
}

impl Sweep {
    pub fn new(spec: &JobSpec) -> Result<Self, InputError> {
        let SweepConfig { seasons, steps, parameters } = spec.read_settings();
        let opponent_set = OpponentSet::new(spec)?;
        let parameters =
            NumericParameter::select_parameters(&spec.bots[0], &parameters, &opponent_set)?;
        let axes: Vec<SweepAxis> =
            parameters.iter().map(|parameter| SweepAxis::new(parameter, steps)).collect();
        let points = axes.iter().fold(vec![Vec::new()], |points: Vec<Vec<f64>>, axis| {
            let extend_point =
                |point| axis.values.iter().map(move |value| [point, &[*value][..]].concat());
            points.iter().map(Vec::as_slice).flat_map(extend_point).collect()
        });
        let create_bot = |values: &Vec<f64>| {
            apply_parameter_values(&spec.bots[0], &parameters, values, &opponent_set).map_err(
                |error| InputError {
                    fix: "Narrow the ranges, so that every point is allowed.".into(),
                    ..error.prepend_source(&format!("at {}", format_point(&axes, values)))
                },
            )
        };
        let bots: Vec<_> = points.iter().map(create_bot).collect::<Result<_, _>>()?;
        Ok(Self { matrix: BattleMatrix::new(&opponent_set, &bots, seasons, 0)?, axes, points })
    }
}

impl SweepAxis {
    fn new(parameter: &NumericParameter, step_count: u32) -> Self {
        let NumericParameter { min, max, .. } = parameter;
        let interpolate_value =
            |step| min + (max - min) * f64::from(step) / f64::from(step_count - 1);
        let mut values: Vec<f64> =
            (0..step_count).map(|step| parameter.round_value(interpolate_value(step))).collect();
        values.dedup();
        Self { parameter: parameter.clone(), values }
    }
}

/// Formats a point as comma-separated `path = value` pairs.
fn format_point(axes: &[SweepAxis], values: &[f64]) -> String {
    let format_assignment =
        |(axis, value): (&SweepAxis, _)| format!("{} = {value}", axis.parameter.path);
    axes.iter().zip(values).map(format_assignment).collect::<Vec<_>>().join(", ")
}

impl Experiment for Sweep {
    fn get_battle_count(&self) -> usize {
        self.matrix.get_battle_count()
    }

    fn create_request(&self, battle_index: usize) -> BattleRequest {
        self.matrix.create_request(battle_index)
    }

    fn get_contestant_count(&self, battle_index: usize) -> usize {
        self.matrix.opponent_set.get_contestant_count(battle_index)
    }

    fn aggregate_outcomes(&self, outcomes: &Outcomes) -> Box<dyn ReportBody> {
        let create_point = |(row_index, values)| SweepPoint {
            values,
            score: self.matrix.estimate_total_score(row_index, outcomes),
        };
        Box::new(SweepReport {
            opponent_set: self.matrix.opponent_set.clone(),
            season_count: self.matrix.season_count,
            axes: self.axes.clone(),
            points: self.points.iter().cloned().enumerate().map(create_point).collect(),
        })
    }

    fn filter_battles(
        &self,
        filter: BattleFilter,
        outcomes: &Outcomes,
    ) -> Vec<(usize, Option<f64>)> {
        self.matrix.filter_battles(filter, outcomes)
    }
}

impl SweepReport {
    fn find_best_point(&self) -> Option<&SweepPoint> {
        let scored_points = self.points.iter().filter_map(|point| Some((point, point.score.mean?)));
        scored_points.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(point, _)| point)
    }
}

impl ReportBody for SweepReport {
    fn to_json(&self) -> Value {
        json!({
            "mode": self.opponent_set.mode.get_name(),
            "seasons": self.season_count,
            "parameters": self.axes,
            "points": self.points,
            "best": self.find_best_point(),
        })
    }

    fn format_summary(&self) -> Vec<String> {
        let best_point_lines = self.find_best_point().map(|SweepPoint { values, score }| {
            let (score, point_text) =
                (Cell::from_estimate(*score), format_point(&self.axes, values));
            [
                format!("The highest score is {score}, at {point_text}."),
                "The maximum of many scores is biased upward: compare that bot on other seeds."
                    .into(),
            ]
        });
        best_point_lines
            .into_iter()
            .flatten()
            .chain([format!("{}.", self.opponent_set.format_caption(self.season_count))])
            .collect()
    }

    fn create_default_tables(&self) -> Vec<Table> {
        let (row_axis, column_axis) = (&self.axes[0], self.axes.get(1));
        let column_count = column_axis.map_or(1, |axis| axis.values.len());
        let create_cell = |point_index: usize| {
            Cell::from_estimate(self.points[point_index].score)
                .with_filter(BattleFilter::from_row(point_index))
        };
        let create_row = |(row, &value): (usize, &f64)| {
            once(Cell::from_exact_value(value))
                .chain((row * column_count..(row + 1) * column_count).map(create_cell))
                .collect()
        };
        let (title, columns) = match column_axis {
            None => (format!("Score by {}", row_axis.parameter.path), vec!["Score".into()]),
            Some(SweepAxis { parameter, values }) => (
                format!(
                    "Score by {} (down) and {} (across)",
                    row_axis.parameter.path, parameter.path
                ),
                values.iter().map(f64::to_string).collect(),
            ),
        };
        let header = once(row_axis.parameter.path.to_string()).chain(columns);
        let rows = row_axis.values.iter().enumerate().map(create_row);
        vec![Table::new("scores", &title, header, rows).with_note("± is a 95% interval.")]
    }
}
