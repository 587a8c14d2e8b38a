//! The kinds of job. Each plans its battles and aggregates their outcomes into a report.
//!
//! To add a kind, declare its `JobKind` and its settings in `spec::config`, implement
//! [`Experiment`] and `ReportBody` in a new module here, and add it to [`create_experiment`]. To
//! add a table or a summary line to an existing kind, extend the `ReportBody` in its module.
//!
//! Invariant: a report depends only on the outcomes by battle index, never on their arrival order.

mod battle_matrix;
mod challenge;
mod compare;
mod experiment;
mod parameter;
mod parameter_diff;
mod registry;
mod rumble;
mod sweep;
mod tune;

pub(crate) use experiment::Experiment;
pub use parameter::NumericParameter;
pub(crate) use registry::create_experiment;
