//! Parses a file one round per call, so that a long replay does not block the page.
//!
//! The rounds are parsed in place, then the rest of the text, and then each round is validated. A
//! text that cannot be split this way is parsed in one pass, which gives its error the correct line
//! number.

use std::mem::take;
use std::rc::Rc;

use serde::de::DeserializeOwned;
use wavebreak_engine::World;
use wavebreak_params::InputError;

use super::BattleDocument;
use crate::formats::link::extract_link;
use crate::formats::recording::{self, Recording};
use crate::formats::stored_battle::StoredBattle;
use crate::formats::trace::{self, Replay};

#[derive(Default)]
pub struct BattleDocumentParser(ParserState);

#[derive(Default)]
enum ParserState {
    #[default]
    NotStarted,
    /// The list of rounds starts at the byte `start_offset`, and has been parsed up to
    /// `next_offset`.
    Parsing {
        rounds: ParsedRounds,
        start_offset: usize,
        next_offset: usize,
    },
    Validating {
        document: BattleDocument,
        world: Box<World>,
        validated_count: usize,
    },
}

enum ParsedRounds {
    Trace(Vec<trace::RoundInput>),
    Recording(Vec<recording::RecordedRound>),
}

impl BattleDocumentParser {
    /// Parses or validates the next part of `text`, which must be the same in every call. Returns
    /// `None` until the document is complete.
    pub fn parse_next(&mut self, text: &str) -> Result<Option<BattleDocument>, InputError> {
        self.0 = match take(&mut self.0) {
            ParserState::NotStarted => match find_rounds_offset(text) {
                Some(start_offset) => ParserState::Parsing {
                    rounds: ParsedRounds::from_header(&text[..start_offset]),
                    start_offset,
                    next_offset: start_offset,
                },
                None if is_recording(text) || has_key(text, "rules") => parse_complete_text(text)?,
                None => return BattleDocument::parse_text(&extract_link(text)?).map(Some),
            },
            ParserState::Parsing { mut rounds, start_offset, next_offset } => {
                match rounds.parse_round(&text[next_offset..]) {
                    Some(rest) if rest.starts_with(',') => ParserState::Parsing {
                        rounds,
                        start_offset,
                        next_offset: text.len() - rest.len() + 1,
                    },
                    Some(rest) if rest.starts_with(']') => rounds
                        .build_document(&[&text[..start_offset], rest].concat())
                        .or_else(|_| parse_complete_text(text))?,
                    _ => parse_complete_text(text)?,
                }
            }
            ParserState::Validating { document, mut world, validated_count } => {
                let has_remaining_rounds = validated_count < world.get_rules().round_count as usize;
                let Some(source) = document.stored_battle.as_ref().filter(|_| has_remaining_rounds)
                else {
                    return Ok(Some(document));
                };
                let result = source.validate_round(validated_count, &mut world);
                result
                    .map_err(|error| error.prepend_index(validated_count).prepend_key("rounds"))?;
                ParserState::Validating { document, world, validated_count: validated_count + 1 }
            }
        };
        Ok(None)
    }

    /// Returns the progress, from 0 to 1, for a text of `byte_count` bytes.
    pub fn get_progress(&self, byte_count: usize) -> f64 {
        const PARSING_FRACTION: f64 = 0.7;
        match &self.0 {
            ParserState::NotStarted => 0.0,
            ParserState::Parsing { next_offset, .. } => {
                PARSING_FRACTION * *next_offset as f64 / byte_count as f64
            }
            ParserState::Validating { world, validated_count, .. } => {
                PARSING_FRACTION
                    + (1.0 - PARSING_FRACTION) * *validated_count as f64
                        / f64::from(world.get_rules().round_count)
            }
        }
    }
}

impl ParsedRounds {
    /// Returns an empty list of the round type that `header`, the start of a file, indicates.
    fn from_header(header: &str) -> Self {
        if is_recording(header) { Self::Recording(Vec::new()) } else { Self::Trace(Vec::new()) }
    }

    /// Parses the round at the start of `text`, and returns the text after it.
    fn parse_round<'a>(&mut self, text: &'a str) -> Option<&'a str> {
        fn push_round<T: DeserializeOwned>(rounds: &mut Vec<T>, text: &str) -> Option<usize> {
            let mut values = serde_json::Deserializer::from_str(text).into_iter();
            rounds.push(values.next()?.ok()?);
            Some(values.byte_offset())
        }
        let length = match self {
            Self::Trace(rounds) => push_round(rounds, text),
            Self::Recording(rounds) => push_round(rounds, text),
        };
        Some(text[length?..].trim_start())
    }

    /// Parses `rest`, the file without these rounds, and adds the rounds to the result.
    fn build_document(self, rest: &str) -> Result<ParserState, InputError> {
        let (stored_battle, setup): (Rc<dyn StoredBattle>, _) = match self {
            Self::Trace(rounds) => Replay::parse_text(rest, rounds)
                .map(|(source, setup)| (Rc::new(source) as _, setup))?,
            Self::Recording(rounds) => Recording::parse_text(rest, rounds)
                .map(|(source, setup)| (Rc::new(source) as _, setup))?,
        };
        let world = Box::new(World::new(setup.build_config().get_rules()));
        let document = BattleDocument { stored_battle: Some(stored_battle), ..setup.into() };
        Ok(ParserState::Validating { document, world, validated_count: 0 })
    }
}

fn parse_complete_text(text: &str) -> Result<ParserState, InputError> {
    ParsedRounds::from_header(text).build_document(text)
}

fn is_recording(text: &str) -> bool {
    has_key(text, "recording")
}

fn has_key(text: &str, key: &str) -> bool {
    find_key_values(text, key).next().is_some()
}

/// Returns the byte offset of the first round. A setup's `rounds` is a number, not a list.
fn find_rounds_offset(text: &str) -> Option<usize> {
    let lists = find_key_values(text, "rounds").filter_map(|rest| rest.strip_prefix('['));
    let first = lists.map(str::trim_start).find(|rest| rest.starts_with('{'))?;
    Some(text.len() - first.len())
}

/// Iterates over the suffixes of `text` that start at a value of `key`. Text inside a JSON string
/// cannot match, because its quotes are escaped.
fn find_key_values<'a>(text: &'a str, key: &'a str) -> impl Iterator<Item = &'a str> {
    text.match_indices(key).filter_map(move |(offset, _)| {
        let after = text[offset + key.len()..]
            .strip_prefix('"')
            .filter(|_| text[..offset].ends_with('"'))?;
        Some(after.trim_start().strip_prefix(':')?.trim_start())
    })
}
