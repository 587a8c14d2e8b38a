//! RoboRunner's `.rrc` challenge files, whose opponents may be Wavebreak's bots.
//!
//! Invariant: a line that RoboRunner and a person would read differently is an error.

use serde_json::{Value, json};
use wavebreak_core::formats::link::scan::ScannedText;
use wavebreak_core::{BattleConfig, Revision};
use wavebreak_params::{InputError, Param};
use wavebreak_protocol::MAX_TANKS;

use super::line_error::locate_error;
use crate::battle::{Contestant, ScoringMode};
use crate::spec::check_bot_count;

pub type OpponentLoader<'a> = &'a dyn Fn(&str) -> Result<Value, InputError>;

#[derive(Clone, Copy)]
struct RrcLine<'a> {
    number: usize,
    text: &'a str,
}

/// Parses an `.rrc` file into the job keys `name`, `mode`, `rounds`, `field` and `against`.
/// `load_opponent` converts the text of one opponent to a contestant's JSON.
pub fn parse_challenge(text: &str, load_opponent: OpponentLoader) -> Result<Value, InputError> {
    let mut lines = split_lines(text);
    let mut read_header_line = |description: &str| {
        let fix = "Start the file with three lines: a name, a mode such as PERCENT_SCORE, and the number of rounds.";
        lines.next().ok_or_else(|| {
            InputError::new("end of file", format!("the {description} is missing."), fix)
        })
    };
    let mut challenge = json!({
        "name": read_header_line("name")?.text,
        "mode": read_header_line("mode")?.parse_mode()?.get_name(),
        "rounds": read_header_line("number of rounds")?.parse_round_count()?,
        "field": {},
    });
    read_body(lines, load_opponent, &mut challenge)?;
    Ok(challenge)
}

/// Returns whether `text` starts with a challenge's name, mode and number of rounds.
pub fn has_header(text: &str) -> bool {
    let mut lines = split_lines(text).skip(1);
    lines.next().is_some_and(|line| ScoringMode::find_in_text(line.text).is_some())
        && lines.next().is_some_and(|line| line.parse_round_count().is_ok())
}

/// Returns a warning for each group of a valid file that includes opponents from above its `{`.
pub fn collect_warnings(text: &str) -> Vec<String> {
    let (mut warnings, mut first_opponent) = (Vec::new(), None);
    for line in split_lines(text).skip(3).filter(|line| line.text.parse::<u64>().is_err()) {
        if line.text == "}" {
            first_opponent = None;
        } else if let Some(group) = line.text.strip_suffix('{') {
            warnings.extend(first_opponent.map(|number| {
                format!(
                    "line {number}: the opponents from here to line {} join the group {:?}, as in RoboRunner. To score them separately, give them their own group.",
                    line.number,
                    group.trim()
                )
            }));
        } else {
            first_opponent.get_or_insert(line.number);
        }
    }
    warnings
}

/// Returns the lines that are neither blank nor comments.
fn split_lines(text: &str) -> impl Iterator<Item = RrcLine<'_>> {
    let texts = text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r'));
    let lines = (1..).zip(texts).map(|(number, text)| RrcLine { number, text: text.trim() });
    // In a header with no gaps, line 1 is the name even if it is blank or looks like a comment.
    let mut header = lines.clone().skip(1);
    let starts_with_name = header.next().is_some_and(|mode| !mode.is_blank())
        && header.next().is_some_and(|rounds| rounds.parse_round_count().is_ok());
    lines.filter(move |line| !line.is_blank() || line.number == 1 && starts_with_name)
}

fn read_body<'a>(
    lines: impl Iterator<Item = RrcLine<'a>>,
    load_opponent: OpponentLoader,
    challenge: &mut Value,
) -> Result<(), InputError> {
    let mut dimensions = ["width", "height"].into_iter();
    let (mut against, mut opponent_count) = (Vec::new(), 0);
    // As in RoboRunner, `}` groups all the lineups since the previous `}`, even those before its `{`.
    let (mut group_start, mut lineups): (Option<RrcLine>, Vec<Value>) = (None, Vec::new());
    let create_unclosed_group_error = |line: RrcLine| {
        line.create_error("this group is never closed.", "Put } on a line after its last opponent.")
    };
    let mut lines = lines.peekable();
    while let Some(line) = lines.next() {
        line.reject_trailing_comment()?;
        line.reject_dimensions()?;
        if line.text.bytes().all(|character| character.is_ascii_digit()) {
            let fix = "Remove it: the first two numbers are the field's width and height.";
            let dimension = dimensions
                .next()
                .ok_or_else(|| line.create_error("unexpected third field dimension.", fix))?;
            let size = line.text.parse().unwrap_or(u64::MAX);
            challenge["field"][dimension] = line
                .validate_setup_keys(json!({ "field": { dimension: size } }))?["field"][dimension]
                .take();
            continue;
        }
        match (line.text.contains('{'), line.text.contains('}')) {
            (true, false) => {
                if !line.text.ends_with('{') || line.text.matches('{').count() > 1 {
                    return Err(line.create_group_line_error());
                }
                if let Some(start) = group_start.replace(line) {
                    return Err(create_unclosed_group_error(start));
                }
            }
            (false, true) => {
                against.push(line.close_group(group_start.take(), std::mem::take(&mut lineups))?)
            }
            _ => {
                let lineup =
                    line.parse_lineup(load_opponent).map_err(|error| match lines.peek() {
                        Some(next) if next.text == "{" => line.create_error(
                            "a group's name must be on the same line as its {.",
                            &format!("Write \"{} {{\".", line.text),
                        ),
                        _ => error,
                    })?;
                opponent_count += lineup.len();
                check_bot_count(opponent_count).map_err(|error| line.add_location(error))?;
                lineups.push(lineup.into());
            }
        }
    }
    if let Some(start) = group_start {
        return Err(create_unclosed_group_error(start));
    }
    against.extend(lineups);
    challenge["against"] = against.into();
    Ok(())
}

impl RrcLine<'_> {
    fn is_blank(self) -> bool {
        self.text.is_empty() || self.text.starts_with('#') && self.mask_links().starts_with('#')
    }

    /// Returns the text with a placeholder for each link, whose `#` and `//` are not comment markers.
    fn mask_links(self) -> String {
        let lines = ScannedText::new(self.text).map(|scanned| scanned.lines).unwrap_or_default();
        lines.into_iter().next().map_or_else(|| self.text.into(), |line| line.text)
    }

    /// RoboRunner skips a line with `#` anywhere in it, and has no `//` comments.
    fn reject_trailing_comment(self) -> Result<(), InputError> {
        let text: String =
            iter_chars_outside_json(&self.mask_links()).map(|(_, character)| character).collect();
        if text.contains('#') {
            let cause =
                "RoboRunner skips a whole line that contains #, including the text before it.";
            let fix = "Move the comment to its own line, or start this line with # to skip it.";
            Err(self.create_error(cause, fix))
        } else if text.split_whitespace().any(|word| word.starts_with("//")) {
            Err(self.create_error(
                "// does not start a comment in an .rrc file.",
                "Put the comment on its own line, after #.",
            ))
        } else {
            Ok(())
        }
    }

    /// Rejects a field size on one line, such as `1000x1000`.
    fn reject_dimensions(self) -> Result<(), InputError> {
        let parts = self.text.split(['x', 'X', '×', '*', ',', ' ']).filter(|part| !part.is_empty());
        match Vec::from_iter(parts.map(str::parse::<u32>))[..] {
            [Ok(width), Ok(height)] => Err(self.create_error(
                "the field's width and height must be on separate lines.",
                &format!("Write {width} on this line and {height} on the next."),
            )),
            _ => Ok(()),
        }
    }

    fn create_group_line_error(self) -> InputError {
        self.create_error(
            "RoboRunner reads the text after { as part of the group's name, not as an opponent.",
            "End the line at {. Put each opponent on its own line, and a bot's JSON on one line.",
        )
    }

    fn parse_mode(self) -> Result<ScoringMode, InputError> {
        let (value, _) = self.text.split_once('#').unwrap_or((self.text, ""));
        let create_unknown_mode_error = || {
            InputError::from_unknown_name(
                "mode",
                value,
                ScoringMode::ALL.map(ScoringMode::get_name).into_iter(),
            )
        };
        let mode = ScoringMode::find_in_text(value)
            .ok_or_else(|| self.add_location(create_unknown_mode_error()))?;
        // RoboRunner searches the whole line, comment included.
        let rest =
            self.text.to_ascii_uppercase().replace([' ', '-'], "_").replace(mode.get_name(), "");
        match ScoringMode::find_in_text(&rest).filter(|&other| other != mode) {
            Some(other) => {
                let cause =
                    format!("this line names both {} and {}.", mode.get_name(), other.get_name());
                Err(self
                    .create_error(&cause, "Keep one: RoboRunner also reads a mode in a comment."))
            }
            None => Ok(mode),
        }
    }

    fn parse_round_count(self) -> Result<u32, InputError> {
        let text = self.text.split('#').next().unwrap_or_default().trim().to_ascii_lowercase();
        let digits = text.strip_suffix("rounds").or(text.strip_suffix("round")).unwrap_or(&text);
        let round_count = digits.trim().parse().map_err(|_| {
            self.create_error(
                "expected an integer number of rounds.",
                "Write digits, as in \"35 rounds\".",
            )
        })?;
        self.validate_setup_keys(json!({ "rounds": round_count })).map(|_| round_count)
    }

    /// Resolves `config`, which has keys of a setup, and validates them against the setup's ranges.
    fn validate_setup_keys(self, config: Value) -> Result<Value, InputError> {
        let resolved = Revision::get_latest().get_resolver().resolve_value(
            BattleConfig::get_param_type(),
            &config,
            &Value::Null,
        );
        resolved.map_err(|error| self.add_location(error))
    }

    fn close_group(self, start: Option<RrcLine>, lineups: Vec<Value>) -> Result<Value, InputError> {
        let fix = "Remove it, or open a group above with a line such as \"Surfers {\".";
        let start = start.ok_or_else(|| self.create_error("this } has no matching {.", fix))?;
        if self.text != "}" {
            return Err(self.create_error(
                "unexpected text on the line of this }.",
                "Put } on a line of its own.",
            ));
        }
        if lineups.is_empty() {
            return Err(
                start.create_error("this group has no opponents.", "Add one, or remove it.")
            );
        }
        Ok(json!({ "group": start.text.replace('{', "").trim(), "against": lineups }))
    }

    fn parse_lineup(self, load_opponent: OpponentLoader) -> Result<Vec<Value>, InputError> {
        let commas = iter_chars_outside_json(self.text).filter(|&(_, character)| character == ',');
        let mut start = 0;
        let opponents: Vec<&str> = (commas.map(|(offset, _)| offset).chain([self.text.len()]))
            .map(|end| self.text[std::mem::replace(&mut start, end + 1)..end].trim())
            .filter(|opponent| !opponent.is_empty())
            .collect();
        if opponents.iter().any(|opponent| opponent.find('{').is_some_and(|offset| offset > 0)) {
            return Err(self.create_group_line_error());
        }
        if !(1..MAX_TANKS.into()).contains(&opponents.len()) {
            let cause = format!("this battle has {} opponents.", opponents.len());
            let fix = format!("List 1 to {}, with commas between.", MAX_TANKS - 1);
            return Err(self.create_error(&cause, &fix));
        }
        let load_bot = |text| {
            load_opponent(text)
                .and_then(|bot| Contestant::from_json(&bot, Revision::get_latest()).map(|_| bot))
        };
        opponents
            .into_iter()
            .map(load_bot)
            .collect::<Result<_, _>>()
            .map_err(|error| self.add_location(error))
    }

    fn create_error(self, cause: &str, fix: &str) -> InputError {
        self.add_location(InputError::new_without_path(cause, fix))
    }

    fn add_location(self, error: InputError) -> InputError {
        locate_error(error, self.number)
    }
}

/// Iterates over the characters of `text` that are outside paired braces, with their byte offsets.
fn iter_chars_outside_json(text: &str) -> impl Iterator<Item = (usize, char)> {
    let last_brace_offset = text.rfind('}').unwrap_or(0);
    let (mut depth, mut quote, mut is_escaped) = (0u32, None, false);
    text.char_indices().filter(move |&(offset, character)| {
        match (quote, character) {
            (Some(_), _) if is_escaped => is_escaped = false,
            (Some(_), '\\') => is_escaped = true,
            (Some(quote_character), _) if character == quote_character => quote = None,
            (None, '"' | '\'') if depth > 0 => quote = Some(character),
            (None, '{') if offset < last_brace_offset => depth += 1,
            (None, '}') => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth == 0
    })
}
