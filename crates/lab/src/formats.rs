//! The files that the lab reads and writes: bot lists, `.rrc` challenges and results files.
//!
//! This layer converts text. Its callers perform the I/O.

pub mod bot_list;
mod line_error;
pub mod results_log;
pub mod rrc;
