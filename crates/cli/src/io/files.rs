//! File input and output. Every read registers its file, so that no output replaces an input.

mod paths;
mod reader;
mod registry;
mod writer;

pub use self::paths::{create_write_error, get_display_name, parse_output_path};
pub use self::reader::{read_bytes, read_text};
pub use self::registry::{register_input, register_output, release_input};
pub use self::writer::{OutputDirectory, OutputFile};
