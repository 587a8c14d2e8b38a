//! The output of a job: a summary, JSON, and tables with their CSV and wiki exports.
//!
//! This layer is the same for every kind of job. The content of a report is a [`ReportBody`], which
//! its experiment implements.

mod battle_filter;
mod export;
mod job_report;
mod table;

pub use battle_filter::{BattleFilter, BattleSummary};
pub use job_report::Report;
pub(crate) use job_report::{ReportBody, RobotError, UnfinishedBattle};
pub(crate) use table::format_count;
pub use table::{Cell, Table};
