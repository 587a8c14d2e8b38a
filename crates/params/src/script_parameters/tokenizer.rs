//! Splits JavaScript or TypeScript into tokens, to distinguish code from comments and literals.
//!
//! This module is part of a figure's wasm, whose size budget the smallest parser libraries exceed.
//! Any input is tokenized in linear time. An unterminated string or regular expression ends with
//! its line.

use std::ops::Range;

/// Keywords that an expression follows, so that a `/` after one starts a regular expression.
const OPERATOR_KEYWORDS: &str =
    "await case delete do else in instanceof new of return throw typeof void yield";
/// Keywords whose closing parenthesis a statement follows.
const CONTROL_KEYWORDS: &str = "for if while with";

pub struct Token<'a> {
    pub text: &'a str,
    /// The token's byte range in the source.
    pub range: Range<usize>,
    /// Whether the token is an identifier, a keyword or a number.
    pub is_word: bool,
    /// Whether a line break precedes the token.
    pub starts_line: bool,
    /// The number of brackets of any kind that enclose the token.
    pub depth: usize,
    /// The text of the `//` comment that directly follows the token on the same line.
    pub comment: &'a str,
}

#[derive(Clone, Copy, PartialEq)]
enum Bracket {
    /// The parenthesis after one of [`CONTROL_KEYWORDS`].
    ControlHeader,
    /// The `${` of a template literal.
    Substitution,
    Other,
}

/// Returns every token but comments. Each literal, and each text part of a template, is one token.
/// Operators are split into single characters.
pub fn tokenize_source(source: &str) -> Vec<Token<'_>> {
    let bytes = source.as_bytes();
    let (mut tokens, mut brackets) = (Vec::<Token>::new(), Vec::new());
    let (mut end, mut starts_line) = (0, true);
    // Whether the last token ends an operand, so that a `/` divides.
    let mut follows_operand = false;
    while let Some(character) = source[end..].chars().next() {
        let start = end;
        end += character.len_utf8();
        let previous = tokens.last().map_or("", |token| token.text);
        if is_whitespace(character) {
            starts_line |= is_line_break(character);
            continue;
        } else if source[start..].starts_with("//") {
            end = find_end(source, start, is_line_break);
            if let Some(token) = tokens.last_mut().filter(|_| !starts_line) {
                token.comment = source[start + 2..end].trim();
            }
            continue;
        } else if source[start..].starts_with("/*") {
            end = source[start + 2..].find("*/").map_or(source.len(), |length| start + length + 4);
            starts_line |= source[start..end].chars().any(is_line_break);
            continue;
        }

        let is_word = is_word_character(character);
        let closed = if matches!(character, ')' | ']' | '}') { brackets.pop() } else { None };
        let depth = brackets.len();
        follows_operand = match character {
            _ if is_word => {
                end = find_end(source, start, |character| !is_word_character(character));
                previous == "." || !is_keyword(OPERATOR_KEYWORDS, &source[start..end])
            }
            _ if character == '`' || closed == Some(Bracket::Substitution) => {
                end = find_literal_end(bytes, end, b'`');
                let opens_substitution = bytes[end - 1] == b'{';
                brackets.extend(opens_substitution.then_some(Bracket::Substitution));
                !opens_substitution
            }
            '/' if follows_operand => false,
            '"' | '\'' | '/' => {
                end = find_literal_end(bytes, end, character as u8);
                true
            }
            '(' | '[' | '{' => {
                let is_header = character == '(' && is_keyword(CONTROL_KEYWORDS, previous);
                brackets.push(if is_header { Bracket::ControlHeader } else { Bracket::Other });
                false
            }
            ')' | ']' => closed != Some(Bracket::ControlHeader),
            // A postfix `++` or `--`, or TypeScript's non-null assertion, leaves an operand.
            '+' | '-' if bytes.get(end) == Some(&bytes[start]) => {
                end += 1;
                follows_operand && !starts_line
            }
            '!' | '.' => follows_operand && !starts_line,
            _ => false,
        };
        let text = &source[start..end];
        tokens.push(Token { text, range: start..end, is_word, starts_line, depth, comment: "" });
        starts_line = false;
    }
    tokens
}

/// Returns whether `word` is one of the space-separated `keywords`.
pub fn is_keyword(keywords: &str, word: &str) -> bool {
    keywords.split(' ').any(|keyword| keyword == word)
}

/// Returns the index after the literal that `delimiter` closes and whose content begins at `index`.
/// A template's text also ends after `${`.
fn find_literal_end(bytes: &[u8], mut index: usize, delimiter: u8) -> usize {
    let mut is_in_class = false;
    while let Some(&byte) = bytes.get(index) {
        index += 1;
        match (byte, delimiter) {
            (b'\\', _) => index += if bytes[index..].starts_with(b"\r\n") { 2 } else { 1 },
            (b'$', b'`') if bytes.get(index) == Some(&b'{') => return index + 1,
            (b'\n' | b'\r', b'"' | b'\'' | b'/') => return index - 1,
            (b'[' | b']', b'/') => is_in_class = byte == b'[',
            _ if byte == delimiter && !is_in_class => return index,
            _ => {}
        }
    }
    bytes.len()
}

/// Returns the index of the first character from `start` on for which `is_end` holds.
fn find_end(source: &str, start: usize, is_end: fn(char) -> bool) -> usize {
    source[start..].find(is_end).map_or(source.len(), |length| start + length)
}

fn is_line_break(character: char) -> bool {
    matches!(character, '\n' | '\r' | '\u{2028}' | '\u{2029}')
}

fn is_whitespace(character: char) -> bool {
    character.is_whitespace() || character == '\u{feff}'
}

/// Outside literals and comments, valid code has non-ASCII characters only in names and whitespace.
fn is_word_character(character: char) -> bool {
    matches!(character, 'a'..='z' | 'A'..='Z' | '0'..='9' | '_' | '$')
        || !character.is_ascii() && !is_whitespace(character)
}
