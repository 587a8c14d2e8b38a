//! Finds links in free text, such as a class list, a chat message or a quoted mail.
//!
//! [`ScannedText`] replaces each link with one placeholder character, so that later stages can split
//! lines and cells without knowing link syntax. A link's end is found by decoding it, because its
//! data may be wrapped over several lines or followed directly by other text.
//!
//! Invariant: nothing that a figure calls uses this module, which keeps it out of the figure's wasm.

use std::borrow::Cow;
use std::ops::{Range, RangeInclusive};

use base64::Engine;
use base64::alphabet::URL_SAFE;
use base64::engine::general_purpose::{GeneralPurpose, NO_PAD};
use wavebreak_params::InputError;

use super::codec;

/// Supplementary Private Use Area A. A placeholder's offset in this range is its link's index.
pub const PLACEHOLDERS: RangeInclusive<char> = '\u{f0000}'..='\u{ffffd}';

pub struct ScannedText {
    pub lines: Vec<ScannedLine>,
    links: Vec<ScannedLink>,
}

/// One line of the text. It includes the following lines that a wrapped link continues on.
pub struct ScannedLine {
    /// The 1-based line number in the original text.
    pub number: usize,
    /// The text, with a placeholder for each link.
    pub text: String,
    pub is_comment: bool,
}

pub struct ScannedLink {
    /// The normalized `#v1.DATA`. The data may be corrupted.
    pub fragment: String,
    /// The link as written, including its URL.
    original: String,
}

impl ScannedText {
    pub fn new(text: &str) -> Result<Self, InputError> {
        let text = (text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{feff}', ""))
            .replace(is_placeholder, "\u{fffd}");
        let (mut masked, mut links, mut cursor) = (String::new(), Vec::new(), 0);
        let mut placeholders = PLACEHOLDERS;
        for (marker_offset, _) in text.match_indices('v') {
            if marker_offset < cursor {
                continue;
            }
            let Some((range, fragment)) = match_link(&text[cursor..], marker_offset - cursor)
            else {
                continue;
            };
            masked += &text[cursor..][..range.start];
            masked.push(placeholders.next().ok_or_else(|| {
                InputError::new_without_path(
                    format!("the text has more than {} links.", links.len()),
                    "Split the text into smaller lists.",
                )
            })?);
            links.push(ScannedLink { fragment, original: text[cursor..][range.clone()].into() });
            cursor += range.end;
        }
        masked += &text[cursor..];

        let mut scanned = Self { lines: Vec::new(), links };
        let (mut number, mut block_terminator) = (1, None);
        for text in masked.split('\n') {
            let is_comment = detect_comment(text, &mut block_terminator);
            scanned.lines.push(ScannedLine { number, text: text.into(), is_comment });
            number += scanned.restore_links(text).split('\n').count();
        }
        Ok(scanned)
    }

    pub fn has_links(&self) -> bool {
        !self.links.is_empty()
    }

    /// Returns the link that `character` stands for, if it is a placeholder.
    pub fn get_link(&self, character: char) -> Option<&ScannedLink> {
        self.links.get((character as usize).checked_sub(*PLACEHOLDERS.start() as usize)?)
    }

    /// Returns `text` with each placeholder replaced by its link as written.
    pub fn restore_links(&self, text: &str) -> String {
        let mut restored = String::new();
        for character in text.chars() {
            match self.get_link(character) {
                Some(link) => restored += &link.original,
                None => restored.push(character),
            }
        }
        restored
    }

    /// Returns the first line that is neither blank nor a comment, trimmed.
    pub fn get_first_content(&self) -> &str {
        let lines = self.lines.iter().filter(|line| !line.is_comment);
        lines.map(|line| line.text.trim()).find(|text| !text.is_empty()).unwrap_or_default()
    }
}

impl ScannedLink {
    /// Returns whether this is `other` or a truncated copy of it, as mail and chat clients display
    /// links.
    pub fn is_prefix_of(&self, other: &Self) -> bool {
        other.fragment.starts_with(&self.fragment)
    }
}

pub fn is_placeholder(character: char) -> bool {
    PLACEHOLDERS.contains(&character)
}

/// Returns the fragment of the only link in `text`, or `text` itself if it is JSON or has no link.
///
/// Links in comments are ignored, and repeats of one link count once. Two different links are an
/// error that names their lines.
pub fn extract_link(text: &str) -> Result<Cow<'_, str>, InputError> {
    if text.trim_start().starts_with('{') {
        return Ok(text.into());
    }
    let scanned = ScannedText::new(text)?;
    if scanned.get_first_content().starts_with('{') {
        return Ok(text.into());
    }
    let mut first_link: Option<(usize, &ScannedLink)> = None;
    for line in scanned.lines.iter().filter(|line| !line.is_comment) {
        let (content, _) = split_trailing_comment(&line.text);
        for link in content.chars().filter_map(|character| scanned.get_link(character)) {
            match first_link {
                Some((_, first)) if link.is_prefix_of(first) => {}
                Some((number, first)) if !first.is_prefix_of(link) => {
                    return Err(InputError::new(
                        format!("line {}", line.number),
                        format!("expected one link, got a second one after that on line {number}."),
                        "Keep only the link to open. To rank a list of links, use the lab's rumble.",
                    ));
                }
                _ => first_link = Some((line.number, link)),
            }
        }
    }
    if let Some((_, link)) = first_link {
        return Ok(link.fragment.clone().into());
    }
    let commented = scanned.lines.iter().find(|line| line.text.contains(is_placeholder));
    match commented {
        Some(line) if wavebreak_params::parse_json5(text).is_err() => Err(InputError::new(
            format!("line {}", line.number),
            "the link is inside a comment.",
            "Remove the comment marker before it.",
        )),
        _ => Ok(text.into()),
    }
}

/// Splits masked `text` at a comment marker that follows its first link, or its start if it has none.
pub fn split_trailing_comment(text: &str) -> (&str, &str) {
    let start = text.find(is_placeholder).unwrap_or(0);
    let mut spaces = text[start..].match_indices([' ', '\t']).map(|(offset, _)| start + offset);
    let comment_offset = spaces.find(|&offset| starts_with_comment_marker(&text[offset + 1..]));
    text.split_at(comment_offset.unwrap_or(text.len()))
}

/// `#` before a digit is a number sign, as in `#1 Ann`.
fn starts_with_comment_marker(text: &str) -> bool {
    ["//", "/*", "<!--"].iter().any(|marker| text.starts_with(marker))
        || text
            .strip_prefix('#')
            .is_some_and(|rest| !rest.starts_with(|character: char| character.is_numeric()))
}

/// Returns whether `line` is a comment. `block_terminator` carries an open block comment to the
/// next line.
fn detect_comment(line: &str, block_terminator: &mut Option<&'static str>) -> bool {
    let line = line.trim_start_matches(is_quote_prefix);
    let content = line.trim_start_matches(is_marker_character);
    let content = content.strip_prefix("x]").map_or(content, str::trim_start);
    for (opener, terminator) in [("/*", "*/"), ("<!--", "-->"), ("~~", "~~")] {
        if block_terminator.is_none() && content.starts_with(opener) {
            *block_terminator = Some(terminator);
        }
    }
    let Some(terminator) = *block_terminator else {
        return starts_with_comment_marker(content)
            || line.starts_with("; ")
            || line.starts_with("% ");
    };
    let Some((comment, rest)) = line.rsplit_once(terminator) else { return true };
    *block_terminator = None;
    // JSON or a link after the terminator is content, unless its name is what is struck out.
    terminator == "~~" && !comment.contains(is_placeholder)
        || !rest.contains(|character| character == '{' || is_placeholder(character))
}

/// Returns whether `character` may be part of a list marker, a row number, a check box or a table
/// border.
fn is_marker_character(character: char) -> bool {
    is_quote_prefix(character)
        || character.is_ascii_digit()
        || "-*+–—•◦▪‣·●○.()[]|".contains(character)
}

fn is_quote_prefix(character: char) -> bool {
    character == '>' || character.is_whitespace()
}

/// Returns the range and the fragment of the link whose `v1.` starts at `marker_offset`, if any.
fn match_link(text: &str, marker_offset: usize) -> Option<(Range<usize>, String)> {
    // Shorter undecodable data with no `#` is treated as a version, as in `v1.beta`.
    const MIN_BARE_DATA_LENGTH: usize = 16;
    let mut characters = decode_characters(text, marker_offset + 1).peekable();
    let mut format = String::new();
    while let Some((digit, _)) = characters.next_if(|(character, _)| character.is_ascii_digit()) {
        format.push(digit);
    }
    let (_, data_start) =
        characters.next().filter(|&(character, _)| character == '.' && !format.is_empty())?;
    let (data, end_offsets): (String, Vec<usize>) = characters
        .take_while(|&(character, _)| character.is_ascii_alphanumeric() || "-_".contains(character))
        .unzip();

    let prefix = &text[..marker_offset];
    let before_hash = ["#", "%23", "%2523"].iter().find_map(|hash| prefix.strip_suffix(hash));
    let length = measure_data(&data).or_else(|| {
        let last_offset = end_offsets.last().copied().unwrap_or(data_start);
        let word_length = text[marker_offset..last_offset].find(is_quote_prefix);
        let word_end = word_length.map_or(last_offset, |length| marker_offset + length);
        let length = end_offsets.partition_point(|&end| end <= word_end);
        let is_version = length > 0 && data[..length].bytes().all(|byte| byte.is_ascii_digit());
        let is_corrupted_link = word_end >= data_start
            && !is_version
            && (before_hash.is_some() || length >= MIN_BARE_DATA_LENGTH);
        is_corrupted_link.then_some(length)
    })?;
    let data_end = end_offsets[..length].last().copied().unwrap_or(data_start);
    let range = find_address_start(before_hash.unwrap_or(prefix))
        ..data_end + measure_redirect_suffix(&text[data_end..]);
    Some((range, format!("#v{format}.{}", &data[..length])))
}

/// Yields each character from `offset` on with its end offset, percent-decoded, and without what
/// line wrapping, mail quoting and Markdown escaping insert.
fn decode_characters(text: &str, mut offset: usize) -> impl Iterator<Item = (char, usize)> {
    const INSERTIONS: [&str; 6] = ["=\n", "<wbr>", "\\", "\u{ad}", "\u{200b}", "\u{2060}"];
    std::iter::from_fn(move || {
        loop {
            let rest = &text[offset..];
            if let Some(insertion) =
                INSERTIONS.iter().find(|insertion| rest.starts_with(**insertion))
            {
                offset += insertion.len();
                continue;
            }
            let mut character = rest.chars().next()?;
            offset += character.len_utf8();
            // Each redirect encodes the `%` of the previous one again.
            while character == '%'
                && let Some(hex) = text.get(offset..offset + 2)
                && let Ok(byte) = u8::from_str_radix(hex, 16)
            {
                (character, offset) = (byte.into(), offset + 2);
            }
            if !is_quote_prefix(character) {
                return Some((character, offset));
            }
        }
    })
}

/// Returns the length of the intact link data that the base64 text `data` starts with.
fn measure_data(data: &str) -> Option<usize> {
    const LENIENT_BASE64: GeneralPurpose =
        GeneralPurpose::new(&URL_SAFE, NO_PAD.with_decode_allow_trailing_bits(true));
    let decodable_length = data.len() - usize::from(data.len() % 4 == 1);
    let compressed = LENIENT_BASE64.decode(&data[..decodable_length]).ok()?;
    let (_, checked_byte_count) = codec::decompress_text(&compressed).ok()?;
    // The final zero byte is optional, and encodes as `A`.
    let [min_length, max_length] =
        [0, 1].map(|zero_byte_count| (4 * (checked_byte_count + zero_byte_count)).div_ceil(3));
    let zeros = data.bytes().take(max_length).skip(min_length).take_while(|&byte| byte == b'A');
    Some(min_length + zeros.count())
}

/// Returns the offset of the address that `prefix` ends with, or `prefix.len()` if there is none.
fn find_address_start(prefix: &str) -> usize {
    let word_start = find_last_word(prefix);
    if let Some(offset) = find_scheme(&prefix[word_start..]) {
        return word_start + offset;
    }
    let word = &prefix[word_start..];
    // The address may be wrapped, with its scheme on the previous line.
    let previous = prefix[..word_start].trim_end_matches(is_quote_prefix);
    if prefix[previous.len()..word_start].matches('\n').count() == 1 && !word.contains([':', ',']) {
        let previous_start = find_last_word(previous);
        if let Some(offset) = find_scheme(&previous[previous_start..]) {
            return previous_start + offset;
        }
    }
    let is_separator = |&(offset, character): &(usize, char)| match character {
        ':' => !word[offset + 1..].starts_with(|character: char| character.is_ascii_digit()),
        _ => !character.is_ascii() || ",;([{'=*`".contains(character),
    };
    let separator = word.char_indices().rfind(is_separator);
    let address = &word[separator.map_or(0, |(offset, character)| offset + character.len_utf8())..];
    let address = address.trim_start_matches(|character: char| !character.is_alphanumeric());
    let is_address = address.contains('/') || address.contains(".htm");
    prefix.len() - if is_address { address.len() } else { 0 }
}

fn find_last_word(text: &str) -> usize {
    text.trim_end_matches(|character: char| {
        !character.is_whitespace() && !"<>\"|".contains(character)
    })
    .len()
}

/// Returns the offset of the last URL in `word` that is not a parameter of a redirect.
fn find_scheme(word: &str) -> Option<usize> {
    let word = word.to_ascii_lowercase();
    let starts_url = |&offset: &usize| {
        let rest = word.get(offset..).unwrap_or_default();
        let rest = ["https", "http", "file"].iter().find_map(|scheme| rest.strip_prefix(scheme));
        rest.is_some_and(|rest| rest.starts_with(":/") || rest.starts_with('%'))
    };
    let mut offsets = (0..word.len()).filter(starts_url);
    let first = offsets.next()?;
    let is_parameter =
        |offset| ["=", "_", "/", "%3d"].iter().any(|delimiter| word[..offset].ends_with(delimiter));
    Some(offsets.rfind(|&offset| !is_parameter(offset)).unwrap_or(first))
}

/// Returns the length of the redirect or tracking parameters that `suffix` starts with.
fn measure_redirect_suffix(suffix: &str) -> usize {
    if !["&", "?", "%26", "__;"].iter().any(|start| suffix.starts_with(start)) {
        return 0;
    }
    let is_end = |&(offset, character): &(usize, char)| match character {
        ';' => !suffix[..offset].ends_with("&amp") && !suffix[..offset].ends_with("__"),
        _ => character.is_whitespace() || "<>\"'|)],".contains(character),
    };
    suffix.char_indices().find(is_end).map_or(suffix.len(), |(offset, _)| offset)
}
