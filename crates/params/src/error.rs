//! A user-facing input error, with its location, its cause and a suggested correction.

use std::fmt;

use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct InputError {
    /// A path such as `bots[1].drive.distance`, or a description such as `line 3, column 1`.
    #[serde(rename = "place")]
    pub location: String,
    pub cause: String,
    pub fix: String,
}

impl InputError {
    pub fn new(
        location: impl Into<String>,
        cause: impl Into<String>,
        fix: impl Into<String>,
    ) -> Self {
        Self { location: location.into(), cause: cause.into(), fix: fix.into() }
    }

    /// Creates an error with an empty location. Callers prepend the path as the error propagates.
    pub fn new_without_path(cause: impl Into<String>, fix: impl Into<String>) -> Self {
        Self::new("", cause, fix)
    }

    /// Creates the error for a `name` that is not in `valid_names`. Suggests the most similar name
    /// if its similarity exceeds 0.8.
    pub fn from_unknown_name<'a>(
        noun: &str,
        name: &str,
        valid_names: impl Iterator<Item = &'a str>,
    ) -> Self {
        let name = truncate_for_message(name);
        let valid_names: Vec<&str> = valid_names.collect();
        let closest_match = (valid_names.iter())
            .map(|&candidate| {
                (strsim::jaro_winkler(&name.to_ascii_lowercase(), candidate), candidate)
            })
            .filter(|&(similarity, _)| similarity > 0.8)
            .max_by(|a, b| a.0.total_cmp(&b.0));
        let suggestion = closest_match
            .map_or(String::new(), |(_, candidate)| format!(" Did you mean \"{candidate}\"?"));
        let fix = match valid_names.as_slice() {
            [] => "Remove it: no value is valid here.".into(),
            valid_names => format!("Available {noun}s: {}.", valid_names.join(", ")),
        };
        Self::new_without_path(format!("there is no {noun} called {name:?}.{suggestion}"), fix)
    }

    /// Prepends `key`, under which the parent object holds the invalid value, to the location.
    pub fn prepend_key(mut self, key: &str) -> Self {
        let separator =
            if self.location.is_empty() || self.location.starts_with('[') { "" } else { "." };
        self.location = format!("{key}{separator}{}", self.location);
        self
    }

    /// Prepends `[index]`, the invalid value's position in its list, to the location.
    pub fn prepend_index(self, index: usize) -> Self {
        self.prepend_key(&format!("[{index}]"))
    }

    /// Prepends `source`, the file, line or argument that contains the invalid text, to the
    /// location.
    pub fn prepend_source(mut self, source: &str) -> Self {
        let separator = if self.location.is_empty() { "" } else { ": " };
        self.location = format!("{source}{separator}{}", self.location);
        self
    }

    #[doc(hidden)]
    pub fn from_unresolved_value() -> Self {
        Self::new_without_path(
            "this value was deserialized before it was validated.",
            "This is a bug in Wavebreak: please report it.",
        )
    }
}

/// Returns the first 40 characters of `text`, followed by an ellipsis if `text` is longer.
pub(crate) fn truncate_for_message(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.location.is_empty() {
            write!(formatter, "{}: ", self.location)?;
        }
        write!(formatter, "{}\n{}", self.cause, self.fix)
    }
}

impl std::error::Error for InputError {}
