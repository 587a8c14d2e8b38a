//! Parses JSON5 text. Rejects duplicate keys, non-finite numbers and excessive nesting.

use std::fmt;

use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Map;

use crate::{InputError, Value};

/// The maximum nesting depth of lists and objects, which bounds the stack use of every recursive
/// traversal.
const MAX_DEPTH: u32 = 40;

pub fn parse_json5(text: &str) -> Result<Value, InputError> {
    if text.trim_start_matches('\u{feff}').trim().is_empty() {
        return Err(InputError::new("the text", "it is empty.", "Write the JSON, from { to }."));
    }
    json5::from_str(text).map(|ParsedJson(value)| value).map_err(|error| {
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause);
        let location = match error.position() {
            Some(position) => format!("line {}, column {}", position.line + 1, position.column + 1),
            None => "the end of the text".into(),
        };
        let character = error
            .position()
            .and_then(|position| text.lines().nth(position.line)?.chars().nth(position.column));
        InputError::new(
            location,
            format!("the JSON cannot be parsed ({cause})."),
            suggest_correction(character),
        )
    })
}

/// Returns the suggested correction for the `character` at which parsing failed.
fn suggest_correction(character: Option<char>) -> &'static str {
    match character {
        Some('`') => "Remove the ``` lines around the JSON.",
        Some('#') => "Start a comment with //, and put a color in quotes.",
        Some('“' | '”' | '„' | '‘' | '’') => "Use straight quotes: \".",
        _ => {
            "Check at and just before that position for a missing or extra quote, comma, bracket or key."
        }
    }
}

struct ParsedJson(Value);

impl<'de> Deserialize<'de> for ParsedJson {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        DepthLimitedVisitor(0).deserialize(deserializer).map(Self)
    }
}

#[derive(Clone, Copy)]
struct DepthLimitedVisitor(u32);

impl<'de> DeserializeSeed<'de> for DepthLimitedVisitor {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Value, D::Error> {
        if self.0 > MAX_DEPTH {
            return Err(de::Error::custom(format_args!("the nesting depth exceeds {MAX_DEPTH}")));
        }
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for DepthLimitedVisitor {
    type Value = Value;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a JSON value with numbers of at most 64 bits")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_i64<E>(self, number: i64) -> Result<Value, E> {
        Ok(number.into())
    }

    fn visit_u64<E>(self, number: u64) -> Result<Value, E> {
        Ok(number.into())
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Value, E> {
        if number.is_finite() {
            Ok(number.into())
        } else {
            Err(E::custom("a number must be finite"))
        }
    }

    fn visit_str<E>(self, text: &str) -> Result<Value, E> {
        Ok(text.into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Value, A::Error> {
        std::iter::from_fn(|| items.next_element_seed(Self(self.0 + 1)).transpose()).collect()
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Value, A::Error> {
        let mut object = Map::new();
        while let Some(key) = entries.next_key::<String>()? {
            if object.contains_key(&key) {
                return Err(de::Error::custom(format_args!("duplicate key {key:?}")));
            }
            object.insert(key, entries.next_value_seed(Self(self.0 + 1))?);
        }
        Ok(object.into())
    }
}
