//! Reads arguments and files as bots, setups and results, and writes files.

pub mod contestants;
pub mod document_kind;
pub mod files;
pub mod input;
pub mod results_file;
