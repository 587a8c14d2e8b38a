//! The binary encoding of a link: DEFLATE with a preset dictionary, a checksum, and a zero byte.

use miniz_oxide::deflate::core::{
    CompressorOxide, TDEFLFlush, compress_to_output, create_comp_flags_from_zip_params,
};
use miniz_oxide::inflate::TINFLStatus;
use miniz_oxide::inflate::core::inflate_flags::TINFL_FLAG_USING_NON_WRAPPING_OUTPUT_BUF;
use miniz_oxide::inflate::core::{DecompressorOxide, decompress};
use xxhash_rust::xxh64::xxh64;

use crate::setup::limits::MAX_BYTES;

/// Text that is frequent in links. It is part of format 1, so it must never change.
const DICTIONARY: &[u8] = include_bytes!("dictionary-1.txt");

pub enum DecodeError {
    Corrupted,
    TooLarge,
}

pub fn compress_text(text: &[u8]) -> Vec<u8> {
    const RAW_WINDOW_BITS: i32 = -15;
    let mut compressor =
        CompressorOxide::new(create_comp_flags_from_zip_params(9, RAW_WINDOW_BITS, 0));
    // A sync flush ends on a byte boundary, so the following output is a separate stream with
    // back-references into the dictionary.
    compress_to_output(&mut compressor, DICTIONARY, TDEFLFlush::Sync, |_| true);
    let mut compressed = Vec::new();
    compress_to_output(&mut compressor, text, TDEFLFlush::Finish, |bytes| {
        compressed.extend_from_slice(bytes);
        true
    });
    compressed.extend(compute_trailer(text));
    compressed
}

/// Returns the text, and the number of bytes of `compressed` up to the end of the checksum.
///
/// Decompression stops at [`MAX_BYTES`] of output.
pub fn decompress_text(compressed: &[u8]) -> Result<(Vec<u8>, usize), DecodeError> {
    let mut text = DICTIONARY.to_vec();
    // The maximum compression ratio of DEFLATE is 1,032 to 1.
    text.resize(DICTIONARY.len() + MAX_BYTES.min(compressed.len().saturating_mul(1032)), 0);
    let flags = TINFL_FLAG_USING_NON_WRAPPING_OUTPUT_BUF;
    let (status, read_byte_count, written_byte_count) =
        decompress(&mut DecompressorOxide::new(), compressed, &mut text, DICTIONARY.len(), flags);
    let text = &text[DICTIONARY.len()..][..written_byte_count];
    match status {
        TINFLStatus::Done
            if compressed[read_byte_count..].starts_with(&compute_trailer(text)[..4]) =>
        {
            Ok((text.to_vec(), read_byte_count + 4))
        }
        TINFLStatus::HasMoreOutput if written_byte_count == MAX_BYTES => Err(DecodeError::TooLarge),
        _ => Err(DecodeError::Corrupted),
    }
}

/// Returns the checksum of `text` and a zero byte. Chat clients and Markdown drop a trailing `-` or
/// `_` from a link, and the zero byte makes the link end in `A`.
fn compute_trailer(text: &[u8]) -> [u8; 5] {
    let [a, b, c, d, ..] = xxh64(text, 0).to_le_bytes();
    [a, b, c, d, 0]
}
