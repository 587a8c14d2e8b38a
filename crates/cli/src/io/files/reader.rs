//! Reading of input files, with decompression and a size limit.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use flate2::bufread::MultiGzDecoder;
use wavebreak_core::InputError;

use super::paths::get_display_name;
use super::registry::register_input;

/// Reads the text of the file at `path`, which may be gzipped; `-` is standard input.
pub fn read_text(path: &str, max_megabytes: u32) -> Result<String, InputError> {
    match encoding_rs::UTF_8.decode(&read_bytes(path, max_megabytes)?) {
        (text, _, false) => Ok(text.into_owned()),
        _ => Err(InputError::new(
            get_display_name(path),
            "the file is not valid UTF-8 or UTF-16.",
            "Save it as UTF-8.",
        )),
    }
}

/// Reads the file at `path`, decompressed. Fails if it exceeds `max_megabytes`.
pub fn read_bytes(path: &str, max_megabytes: u32) -> Result<Vec<u8>, InputError> {
    register_input(Path::new(path));
    let max_bytes = u64::from(max_megabytes) << 20;
    let create_size_error = || {
        let cause = format!("the size exceeds the limit of {max_megabytes} MB.");
        InputError::new(get_display_name(path), cause, "Check that this is the right file.")
    };
    if path != "-" && std::fs::metadata(path).is_ok_and(|metadata| metadata.len() > max_bytes) {
        return Err(create_size_error());
    }
    let mut bytes = Vec::new();
    let length =
        open_reader(path).and_then(|file| file.take(max_bytes + 1).read_to_end(&mut bytes));
    let length = length.map_err(|error| {
        let fix = "Check the path, and that the file is not truncated.";
        InputError::new(get_display_name(path), format!("cannot read the file: {error}."), fix)
    })?;
    if length as u64 > max_bytes { Err(create_size_error()) } else { Ok(bytes) }
}

fn open_reader(path: &str) -> io::Result<Box<dyn Read>> {
    const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];
    let mut file: Box<dyn BufRead> = if path == "-" {
        Box::new(io::stdin().lock())
    } else {
        Box::new(BufReader::new(File::open(path)?))
    };
    let is_gzipped = file.fill_buf()?.starts_with(&GZIP_MAGIC);
    Ok(if is_gzipped { Box::new(MultiGzDecoder::new(file)) } else { file })
}
