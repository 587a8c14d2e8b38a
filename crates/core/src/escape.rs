//! Escaping of characters that make a terminal run a command or reorder the text around them.

use std::fmt::Write;

/// Returns whether `character` is a control character, a line or paragraph separator, or has
/// Unicode's `Bidi_Control` property. All of these are in the Basic Multilingual Plane.
pub fn is_display_control(character: char) -> bool {
    character.is_control()
        || matches!(
            character,
            '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}'
        )
}

/// Replaces each [display control](is_display_control), including a newline, with `\uXXXX`. That is
/// JSON's syntax, so the result has the same value inside a JSON string.
pub fn escape_controls(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        if is_display_control(character) {
            write!(escaped, "\\u{:04x}", u32::from(character))
                .expect("writing to a String cannot fail");
        } else {
            escaped.push(character);
        }
    }
    escaped
}
