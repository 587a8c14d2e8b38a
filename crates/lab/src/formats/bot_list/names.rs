//! Finds a contestant's name in the text around its link.
//!
//! Text before a link is a name unless it is a sentence. Text after a link or on another line is
//! more often a remark, so it must also have the form of a name. These heuristics only choose
//! names: they never decide whether a link is entered.

use wavebreak_core::formats::link::scan::is_placeholder;
use wavebreak_params::InputError;

use super::markup::{LinkedText, declare_regex};

/// The maximum length of a bot's `name`, in characters.
const MAX_NAME_LENGTH: usize = 60;
const MAX_NAME_WORD_COUNT: usize = 8;

declare_regex!(EMAIL, r"[<(]?(?:mailto:)?([^\s<>(),;:@]+)@[\w-]+(?:\.[\w-]+)+[>)]?");
declare_regex!(
    METADATA,
    r"(?ix) \S+://\S+
    | \b\d{1,4}[-/.]\d{1,2}[-/.]\d{2,4}(?:T|\b)
    | \b(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,\ )? (?:\d\d?\ )?
        (?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?\ (?:\d\d?,?\ )? 20\d\d\b (?:\ at\b)?
    | (?:\b(?:today|yesterday)\ at\ )? \d{1,2}:\d\d(?::\d\d(?:\.\d+)?)?
        (?:[\s\x{202f}]?[ap]m\b)? (?:Z\b|\ ?(?:GMT|UTC|[ECMP][SD]T|CES?T)\b)? (?:[+-]\d\d?(?::?\d\d)?)?
    | \b(?:name|student|link|url|e-?mail)\s*:"
);
declare_regex!(TIME, r"\d:\d\d");
declare_regex!(NAME_KEY, r"(?i)^[\s>*]*(?:name|student)[\s*]*:");
declare_regex!(ZOOM_HEADER, r"(\d:\d\d(?: ?[AP]M)?\s+)From\s+(.+?)(?:\s+[Tt]o\s[^:]+)?\s*:");
declare_regex!(FIELD_SEPARATOR, r"\t|:(?:\s+|$)|\s[-–—|]\s");
declare_regex!(PARENTHESES, r"\s*\([^()]*\)");
declare_regex!(LEADING_CONNECTOR, r"^[\s,;.]*(?:\([^()]*\))?[\s,;./&+]*(?:(?:and|or|vs?\.?)\s)?");
declare_regex!(
    SENTENCE,
    r"(?ix) (?:^|\s)(?:here|here['’]?s|it['’]?s|I['’]m|please|sorry|thanks?|wrote)(?:$|[\s,.!])
    | (?:^(?:is|are|was|this)|\s(?-i:is|are|was|this))(?:$|[\s,.!])
    | ^(?:hi|hello|hey|dear)[\s,!] | ^(?:see|check|try|use|open|watch|look)(?:$|\s(?:my|the|out|at|it)\b)
    | ^(?:hi|hello|link|url|(?:my|the)\ link)$"
);
declare_regex!(
    REMARK,
    r"(?ix) ^(?:my|no|not|good)\b | ^(?:bot|robot|battle|new|old|final|done|ok|best|v\d+)$
    | \b(?:late|absent|missing|updated?|fixed|resub\w*|version|enjoy|cheers|regards|sent)\b"
);
declare_regex!(COMMON_WORD, r"\b(?:a|the|for|to|of|in|on|it|me|one|bot|robot|fun|try|again)\b");
declare_regex!(
    TITLE,
    r"(?i)\b(?:class|period|section|links|bots|entries|entrants|submissions?|list|rumble|tournament|homework|assignment)\b"
);
declare_regex!(
    SENDER,
    r#"^[\s>]*(?:From:\s*(.+)|(?:On .*(?:\d|\b[AP]M\b),?\s+)?([^\d]+?)(?:\s*<[^>]*>)?\s+wrote:)\s*$"#
);

/// Returns a name, if there is one, for each link of `text`.
pub(super) fn assign_names(text: &LinkedText) -> Result<Vec<Option<String>>, InputError> {
    let LinkedText { links, suffix } = text;
    let Some(first) = links.first() else { return Ok(Vec::new()) };
    let are_names_after_links =
        parse_name(&first.prefix).is_none() && parse_strict_name(suffix).is_some();
    let mut names: Vec<Option<String>> = Vec::new();
    for (index, link) in links.iter().enumerate() {
        let parse_label = || parse_name(&link.label).filter(|name| !is_remark(name));
        let name = if are_names_after_links {
            let following = links.get(index + 1).map_or(suffix, |next| &next.prefix);
            parse_label().or_else(|| parse_strict_name(following))
        } else if let Some(previous) = names.last() {
            let prefix = LEADING_CONNECTOR.replace(&link.prefix, "");
            let name = parse_name(&prefix).filter(|name| !is_remark(name));
            if let (None, Some(name)) = (previous, &name)
                && !prefix.trim_end().ends_with(':')
            {
                let cause = format!("{name:?} may name the link before it or the link after it.");
                return Err(InputError::new_without_path(
                    cause,
                    "Put each link on its own line, with its name.",
                ));
            }
            name.or_else(parse_label).or_else(|| previous.clone())
        } else {
            parse_name(&link.prefix).or_else(parse_label)
        };
        names.push(name.or_else(|| parse_identifier(&link.prefix)));
    }
    Ok(names)
}

/// Returns the name in `text`, without timestamps, e-mail addresses, row numbers and sentences.
pub(super) fn parse_name(text: &str) -> Option<String> {
    // Two fields allow for a first and a last name.
    const MAX_FIELD_COUNT: usize = 2;
    let text = remove_metadata(text);
    let separators = FIELD_SEPARATOR.find_iter(&text).map(|separator| separator.range());
    let (mut name, mut field_count, mut previous_separator) = (String::new(), 0, 0..0);
    for separator in separators.chain(std::iter::once(text.len()..text.len())) {
        if let Some(field) = parse_field(&text[previous_separator.end..separator.start])
            && (field_count == 0 || field_count < MAX_FIELD_COUNT && !is_remark(&field))
        {
            if field_count > 0 {
                name += &text[previous_separator];
            }
            name += &field;
            field_count += 1;
        }
        previous_separator = separator;
    }
    truncate_name(&name)
}

/// Returns the name on a line that has no link, if the line is only a name.
pub(super) fn parse_name_line(line: &str) -> Option<String> {
    let text = remove_metadata(line);
    let mut fields =
        FIELD_SEPARATOR.split(&text).filter(|field| field.contains(char::is_alphabetic));
    let last_word = fields.next()?.split_whitespace().last()?;
    // A final period is allowed after an initial, or an abbreviation such as `Jr.`.
    let ends_sentence = last_word.ends_with([',', '!', '?'])
        || last_word.ends_with('.') && last_word.chars().count() > 3;
    let is_name = fields.next().is_none()
        && !ends_sentence
        && !TITLE.is_match(&text)
        && !SENTENCE.is_match(text.trim());
    parse_strict_name(line).filter(|_| is_name)
}

/// Returns whether `text` describes a submission, as `My bot` and `late` do.
pub(super) fn is_remark(text: &str) -> bool {
    REMARK.is_match(text)
}

/// Returns whether `line` has only timestamps, e-mail addresses and numbers.
pub(super) fn is_metadata(line: &str) -> bool {
    let is_content = |c: char| c.is_alphabetic() || is_placeholder(c);
    !line.contains("://")
        && !has_name_key(line)
        && !remove_metadata(line).contains(is_content)
        && (has_time(line) || EMAIL.is_match(line) || line.contains(char::is_numeric))
}

pub(super) fn has_time(line: &str) -> bool {
    TIME.is_match(line)
}

/// Returns whether `line` starts with a key such as `Name:`.
pub(super) fn has_name_key(line: &str) -> bool {
    NAME_KEY.is_match(line)
}

/// Returns the local part of the first e-mail address in `text`.
pub(super) fn parse_local_part(text: &str) -> Option<String> {
    truncate_name(&EMAIL.captures(text)?[1])
}

/// Returns the author in a mail's `From:` or `… wrote:` line.
pub(super) fn parse_sender(line: &str) -> Option<String> {
    let captures = SENDER.captures(line)?;
    let sender = captures.get(1).or(captures.get(2))?.as_str();
    parse_name(sender).or_else(|| parse_identifier(sender))
}

/// Returns the substitute for a missing name: the local part of an e-mail address, or a number.
pub(super) fn parse_identifier(text: &str) -> Option<String> {
    let remainder = remove_metadata(text);
    let mut fields = FIELD_SEPARATOR.split(&remainder).map(trim_punctuation);
    parse_local_part(text).or_else(|| truncate_name(fields.find(|field| is_number(field))?))
}

/// Returns `text` on one line and within the length limit, or `None` if it is blank.
pub(super) fn truncate_name(text: &str) -> Option<String> {
    let name: String = normalize_spaces(text).chars().take(MAX_NAME_LENGTH).collect();
    (!name.is_empty()).then(|| name.trim_end().into())
}

/// Collapses whitespace and control characters, and removes invisible and bidirectional controls.
pub(super) fn normalize_spaces(text: &str) -> String {
    let is_invisible = |character| {
        matches!(character, '\u{61c}' | '\u{200b}' | '\u{200e}' | '\u{200f}')
            || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    let text = text.replace(is_invisible, "").replace(char::is_control, " ");
    Vec::from_iter(text.split_whitespace()).join(" ")
}

/// As [`parse_name`], but rejects remarks and lowercase phrases.
fn parse_strict_name(text: &str) -> Option<String> {
    const MAX_LOWERCASE_WORD_COUNT: usize = 2;
    let name = parse_name(text)?;
    let base_name = PARENTHESES.replace_all(&name, "");
    // The limit allows for `ann lee`, and for particles such as `de la`.
    let lowercase_words = base_name.split(' ').filter(|word| word.starts_with(char::is_lowercase));
    let is_phrase =
        lowercase_words.count() > MAX_LOWERCASE_WORD_COUNT || COMMON_WORD.is_match(&base_name);
    let is_name = base_name.contains(char::is_alphabetic) && !is_phrase && !is_remark(&base_name);
    is_name.then(|| name.clone())
}

fn remove_metadata(text: &str) -> String {
    let text = ZOOM_HEADER.replace(text, "$1$2:");
    METADATA.replace_all(&EMAIL.replace_all(&text, "\t"), "\t").replace("**", "").replace("__", "")
}

fn parse_field(field: &str) -> Option<String> {
    let is_sentence =
        |text: &str| SENTENCE.is_match(text) || text.split(' ').count() > MAX_NAME_WORD_COUNT;
    let field = normalize_spaces(field);
    let field = trim_punctuation(&field);
    // A name may be followed by a sentence, in parentheses or after a comma.
    let without_parentheses = PARENTHESES.replace_all(field, "");
    let first_clause = field.split(',').next().unwrap_or_default();
    let name = [field, &without_parentheses, first_clause]
        .into_iter()
        .find(|candidate| !is_sentence(candidate))?;
    let has_content = name.contains(|c: char| c.is_alphanumeric() || !c.is_ascii());
    (has_content && !is_number(name)).then(|| name.into())
}

fn is_number(text: &str) -> bool {
    text.contains(char::is_numeric) && text.chars().all(|c| c.is_numeric() || ".,/ ".contains(c))
}

/// Removes separators, arrows, and enclosing quotes or brackets from both ends of `text`.
fn trim_punctuation(mut text: &str) -> &str {
    const PAIRS: [(char, char); 8] = [
        ('(', ')'),
        ('[', ']'),
        ('\'', '\''),
        ('‘', '’'),
        ('«', '»'),
        ('*', '*'),
        ('_', '_'),
        ('`', '`'),
    ];
    let is_separator = |c: char| c.is_whitespace() || ",;:：|–—→…\"“”„".contains(c);
    loop {
        let mut trimmed = text.trim_start_matches(|c| is_separator(c) || ".)]>".contains(c));
        trimmed = trimmed.trim_end_matches(|c| is_separator(c) || "-=([".contains(c));
        trimmed =
            ["->", "=>"].iter().find_map(|suffix| trimmed.strip_suffix(suffix)).unwrap_or(trimmed);
        trimmed = ["- ", "-> ", "<- "]
            .iter()
            .find_map(|prefix| trimmed.strip_prefix(prefix))
            .unwrap_or(trimmed);
        let enclosed = PAIRS.iter().find_map(|&(open, close)| {
            trimmed.strip_prefix(open)?.strip_suffix(close).filter(|inner| !inner.contains(close))
        });
        trimmed = enclosed.unwrap_or(trimmed);
        if trimmed.len() == text.len() {
            return text;
        }
        text = trimmed;
    }
}
