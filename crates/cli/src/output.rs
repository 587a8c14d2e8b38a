//! Writes to standard output and standard error. No other module does, except for the progress bar.

mod console;
mod report;

pub use self::console::{
    print_compact_json, print_error, print_json, print_line, print_table, print_to_stderr,
    print_usage, print_xml,
};
pub use self::report::OutputFormatArgs;
