//! A setup as text: JSON5, or a link.

use wavebreak_params::InputError;

use super::link;
use crate::setup::Setup;
use crate::setup::limits::MAX_BYTES;

impl Setup {
    /// Parses a setup from JSON (comments and trailing commas are allowed) or from a link.
    pub fn parse_text(text: &str) -> Result<Self, InputError> {
        if text.len() > MAX_BYTES {
            return Err(InputError::new(
                "the setup",
                "the text exceeds 1 MB.",
                "Check that this is the right file.",
            ));
        }
        let input = if link::is_link(text) {
            link::decode_entry(text, link::SETUP_KEY)?
        } else {
            wavebreak_params::parse_json5(text)?
        };
        Self::from_json(&input)
    }

    /// Returns whether `text` has the syntax of a link, valid or not.
    pub fn is_link(text: &str) -> bool {
        link::is_link(text)
    }

    /// Returns the link's fragment, including the `#`.
    pub fn encode_link(&self) -> String {
        link::encode_entry(link::SETUP_KEY, self.to_minimal_json())
    }
}
