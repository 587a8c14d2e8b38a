//! A script's source, and the parameters that it declares.
//!
//! A statement such as `const bins = param(31, { min: 3, max: 101 }); // Help.` declares a
//! parameter. Its value is the literal in the source, so a slider or a tuning job edits the source,
//! and no value is stored separately.

mod tokenizer;

use std::ops::Range;
use std::rc::Rc;

use serde::Serialize;

use self::tokenizer::{Token, is_keyword, tokenize_source};
use crate::resolve::resolve_number;
use crate::{InputError, Param, ParamType, Value, ValueRange, parse_json5};

const MAX_DECLARATIONS: usize = 64;
const DECLARATION_KEYWORDS: &str = "const let var";

#[derive(Clone, Default, PartialEq)]
pub struct ScriptSource(pub Rc<str>);

impl Param for ScriptSource {
    fn get_param_type() -> ParamType {
        ParamType::ScriptSource
    }

    fn from_resolved_json(value: &Value) -> Result<Self, InputError> {
        value.as_str().map(|text| Self(text.into())).ok_or_else(InputError::from_unresolved_value)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ScriptParameter<'a> {
    pub name: &'a str,
    pub help: &'a str,
    pub value: f64,
    pub min: f64,
    pub max: f64,
    pub unit: String,
    #[serde(rename = "whole")]
    pub is_integer: bool,
    /// The byte range of the value's literal in the source.
    #[serde(skip)]
    value_range: Range<usize>,
}

impl<'a> ScriptParameter<'a> {
    /// Returns the valid declarations in source order. If a name is declared twice, the first is
    /// used. `param` itself reports a value outside its range when the script runs.
    pub fn parse_declarations(source: &'a str) -> Vec<Self> {
        let tokens = tokenize_source(source);
        let mut declarations = Vec::<Self>::new();
        // The bracket depth of the variable statement in progress, whose commas separate declarators.
        let mut statement_depth = None;
        for (index, token) in tokens.iter().enumerate() {
            let is_statement_level = statement_depth == Some(token.depth);
            if is_keyword(DECLARATION_KEYWORDS, token.text) {
                statement_depth = Some(token.depth);
            } else if token.text != "," || !is_statement_level {
                if is_statement_level && token.text == ";" || Some(token.depth) < statement_depth {
                    statement_depth = None;
                }
                continue;
            }
            if let Some(declaration) = Self::parse_declarator(&tokens[index + 1..])
                && declarations.iter().all(|other| other.name != declaration.name)
            {
                declarations.push(declaration);
                if declarations.len() == MAX_DECLARATIONS {
                    break;
                }
            }
        }
        declarations
    }

    pub fn find_by_name(source: &'a str, name: &str) -> Result<Self, InputError> {
        let declarations = Self::parse_declarations(source);
        let matching = declarations.iter().find(|declaration| declaration.name == name).cloned();
        matching.ok_or_else(|| {
            InputError::from_unknown_name(
                "parameter",
                name,
                declarations.iter().map(|declaration| declaration.name),
            )
        })
    }

    /// Returns `source` with this parameter's literal replaced by `value`. `source` must be the
    /// text from which this parameter was parsed.
    pub fn rewrite_source(&self, source: &str, value: &Value) -> Result<String, InputError> {
        let param_type = if self.is_integer { ParamType::Integer } else { ParamType::Number };
        let range = ValueRange { min: self.min, max: self.max, unit: "" };
        let value = resolve_number(param_type, range, value, &Value::Null)?;
        Ok(format!(
            "{}{value}{}",
            &source[..self.value_range.start],
            &source[self.value_range.end..]
        ))
    }

    /// Parses `NAME [: TYPE] = param(NUMBER, { OPTIONS })` from the start of `tokens`.
    fn parse_declarator(tokens: &[Token<'a>]) -> Option<Self> {
        let (name, tokens) = tokens.split_first().filter(|(name, _)| name.is_word)?;
        let (annotation, tokens) = split_at_delimiter(tokens, "= , ; const let var")?;
        // Without a semicolon, a line that starts with a name after a type is the next statement.
        let ends_statement =
            |[last, next]: &[Token; 2]| last.is_word && next.is_word && next.starts_line;
        let is_annotation_valid = annotation.first().is_none_or(|token| token.text == ":")
            && !annotation.array_windows().any(ends_statement);
        let (call, tokens) = strip_tokens(tokens, "= param (").filter(|_| is_annotation_valid)?;
        let (value_tokens, tokens) = split_at_delimiter(tokens, ", ( )")?;
        let (_, option_tokens) = strip_tokens(tokens, ", {")?;
        let (option_tokens, after_options) = split_at_delimiter(option_tokens, "{ }")?;
        let options = parse_tokens(tokens.get(1..option_tokens.len() + 3)?)?;
        let value = parse_tokens(value_tokens)?.as_f64()?;
        let (min, max) = (options["min"].as_f64()?, options["max"].as_f64()?);
        if !(-1e15 < min && min < max && max < 1e15 && (min..=max).contains(&value)) {
            return None;
        }
        // The help is the comment on the call's last line, or else the one after its `(`.
        let closing_index = after_options.iter().position(|token| token.depth == call.depth);
        let last_line = &after_options[closing_index.unwrap_or(0)..];
        let line_length = last_line[1..].iter().take_while(|token| !token.starts_line).count();
        let comment = last_line[line_length].comment;
        Some(Self {
            name: name.text,
            help: if comment.is_empty() { call.comment } else { comment },
            value,
            min,
            max,
            unit: options["unit"].as_str().unwrap_or_default().into(),
            is_integer: options["whole"] == true,
            value_range: value_tokens.first()?.range.start..value_tokens.last()?.range.end,
        })
    }
}

type Tokens<'t, 'a> = &'t [Token<'a>];

/// Splits before the first token that is one of the space-separated `delimiters`.
fn split_at_delimiter<'t, 'a>(
    tokens: Tokens<'t, 'a>,
    delimiters: &str,
) -> Option<(Tokens<'t, 'a>, Tokens<'t, 'a>)> {
    Some(tokens.split_at(tokens.iter().position(|token| is_keyword(delimiters, token.text))?))
}

/// If `tokens` start with the space-separated `expected`, returns the last of those and the rest.
fn strip_tokens<'t, 'a>(
    mut tokens: Tokens<'t, 'a>,
    expected: &str,
) -> Option<(&'t Token<'a>, Tokens<'t, 'a>)> {
    let mut last = None;
    for text in expected.split(' ') {
        last = Some(tokens.split_off_first().filter(|token| token.text == text)?);
    }
    Some((last?, tokens))
}

/// Parses a literal. JSON5 has JavaScript's syntax for those, except for numeric separators.
fn parse_tokens(tokens: &[Token]) -> Option<Value> {
    let mut text = String::new();
    for token in tokens {
        let is_number = token.text.as_bytes()[0].is_ascii_digit();
        text.extend(token.text.chars().filter(|&character| !is_number || character != '_'));
    }
    parse_json5(&text).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_valid_declarations_are_parsed() {
        let cases = [
            ("const lead = param(0.5, { min: 0, max: 1 });", Some(("lead", 0.5, ""))),
            (
                "  let größe: number=param ( -2 ,{min:-3,max:3,unit:'px'}) // How big.\r\n",
                Some(("größe", -2.0, "How big.")),
            ),
            ("// const lead = param(0.5, { min: 0, max: 1 });", None),
            ("const lead = param(2, { min: 0, max: 1 });", None),
            ("const lead = param(x, { min: 0, max: 1 });", None),
            ("const [a] = param(1, { min: 0, max: 1 });", None),
            ("const lead = param(1, { max: 1", None),
        ];
        for (source, expected) in cases {
            let actual = ScriptParameter::parse_declarations(source)
                .pop()
                .map(|declaration| (declaration.name, declaration.value, declaration.help));
            assert_eq!(actual, expected, "{source}");
        }
    }

    #[test]
    fn rewrite_source_replaces_only_the_value_literal() {
        let source = "// é\nconst a = param(1, {min: 0, max: 9});\nconst b = param(1 , {min: 0, max: 9, whole: true});";
        let parameter = ScriptParameter::find_by_name(source, "b").unwrap();
        assert_eq!(
            parameter.rewrite_source(source, &7.0.into()).unwrap(),
            source.replace("1 ,", "7 ,")
        );
        assert!(
            parameter.rewrite_source(source, &7.5.into()).is_err()
                && parameter.rewrite_source(source, &10.into()).is_err()
        );
        assert!(parameter.rewrite_source(source, &"7".into()).is_err());
    }
}
