//! A bot's debug shapes, inspector panels, log and profiler.
//!
//! Invariant: nothing in this module affects a battle.

mod debug_output;
mod log;
mod names;
mod panel;
mod profiler;

pub use debug_output::{DebugGeometry, DebugOutput, DebugShape, Layer, Point};
pub use log::{Log, LogArgument, Verbosity};
pub use names::disambiguate_names;
pub use panel::*;
pub use profiler::{Clock, ProfiledStage, Profiler};
