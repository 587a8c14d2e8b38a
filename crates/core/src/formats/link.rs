//! Links: a setup compressed into a URL fragment. `docs/links.md` specifies the format.

mod codec;
pub mod scan;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use percent_encoding::percent_decode_str;
use serde_json::{Value, json};
use wavebreak_params::InputError;

use codec::DecodeError;
pub use scan::extract_link;

const FORMAT_VERSION: u32 = 1;
const ERROR_LOCATION: &str = "the link";

/// The keys under which a link stores a battle's setup or a lab job.
pub(crate) const SETUP_KEY: &str = "setup";
pub const JOB_KEY: &str = "job";

pub fn encode_entry(key: &str, content: Value) -> String {
    encode_content(&json!({ key: content }))
}

pub(crate) fn encode_content(content: &Value) -> String {
    let compressed = codec::compress_text(content.to_string().as_bytes());
    format!("#v{FORMAT_VERSION}.{}", URL_SAFE_NO_PAD.encode(compressed))
}

/// Returns whether `text` is a link, with or without the URL before its fragment, and not JSON.
pub fn is_link(text: &str) -> bool {
    let text = text
        .trim_start_matches(|character: char| character.is_whitespace() || character == '\u{feff}');
    let is_json = text.starts_with(['{', '"']) || text.starts_with("//") || text.starts_with("/*");
    let text = percent_decode_str(text).decode_utf8_lossy();
    let has_link_data = text.split('#').any(|fragment| split_format_version(fragment).is_some());
    // A `#` in text with braces or several lines is a color or a comment.
    let is_url =
        (text.contains('#') || text.contains("://")) && !text.trim_end().contains(['{', '\n']);
    !is_json && (has_link_data || is_url)
}

pub fn decode_entry(text: &str, key: &str) -> Result<Value, InputError> {
    Ok(decode_content(text, key)?[key].take())
}

/// Decodes the complete content of the link in `text`. The content must contain `key`.
pub(crate) fn decode_content(text: &str, key: &str) -> Result<Value, InputError> {
    let text: String = percent_decode_str(text).decode_utf8_lossy().split_whitespace().collect();
    let Some((version, rest)) = text.rsplit('#').find_map(split_format_version) else {
        let fix =
            "Copy the complete link from Share: the battle is the part that starts with \"#v1.\".";
        return Err(InputError::new(ERROR_LOCATION, "the URL contains no battle.", fix));
    };
    if version > FORMAT_VERSION {
        let cause = format!("format {version} is newer than this Wavebreak.");
        return Err(InputError::new(
            ERROR_LOCATION,
            cause,
            "Open the link in a newer Wavebreak, such as the one that created it.",
        ));
    }
    let create_corruption_error = || {
        InputError::new(
            ERROR_LOCATION,
            "the data is corrupted or truncated.",
            "Copy the complete link again, including its last character.",
        )
    };
    let data = rest
        .split(|character: char| !character.is_ascii_alphanumeric() && !"-_".contains(character))
        .next();
    let compressed = URL_SAFE_NO_PAD
        .decode(data.unwrap_or_default().trim_end_matches(['-', '_']))
        .map_err(|_| create_corruption_error())?;
    let (decompressed, _) = codec::decompress_text(&compressed).map_err(|error| match error {
        DecodeError::TooLarge => InputError::new(
            ERROR_LOCATION,
            "the data decompresses to more than 1 MB.",
            "Ask for a link created by Share.",
        ),
        DecodeError::Corrupted => create_corruption_error(),
    })?;
    let content = wavebreak_params::parse_json5(&String::from_utf8_lossy(&decompressed))
        .map_err(|_| create_corruption_error())?;
    if content.get(key).is_some() {
        return Ok(content);
    }
    Err(match (content.get(SETUP_KEY), content.get(JOB_KEY)) {
        (Some(_), _) => InputError::new(
            ERROR_LOCATION,
            "expected a lab job, got a battle.",
            "Open it in the arena, or with: wavebreak battle LINK",
        ),
        (_, Some(_)) => InputError::new(
            ERROR_LOCATION,
            "expected a battle, got a lab job.",
            "Open it in the lab, or with: wavebreak lab LINK",
        ),
        _ => create_corruption_error(),
    })
}

/// Splits `v1.DATA` into the format version and `DATA`.
fn split_format_version(fragment: &str) -> Option<(u32, &str)> {
    let (version, rest) = fragment.strip_prefix('v')?.split_once('.')?;
    Some((version.parse().ok()?, rest))
}
