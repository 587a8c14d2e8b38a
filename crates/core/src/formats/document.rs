//! A battle document: a battle, the time at which to open it, and its view options.
//!
//! Setups, links and replay files are all parsed into a [`BattleDocument`], so code that displays a
//! battle does not depend on the input format.

mod parser;

use std::rc::Rc;

pub use parser::BattleDocumentParser;
use serde_json::{Value, json};
use wavebreak_params::InputError;

use super::link;
use super::stored_battle::StoredBattle;
use crate::battle::BattleTime;
use crate::controllers::Platform;
use crate::session::BattleSession;
use crate::setup::Setup;
use crate::setup::limits::MAX_BYTES;

#[derive(Clone)]
pub struct BattleDocument {
    pub setup: Setup,
    pub start_time: Option<BattleTime>,
    /// The battle's fingerprint at `start_time`, computed when the link was created.
    pub fingerprint: Option<String>,
    /// The link's `view`, or null. Each viewer reads only the keys that it supports.
    pub view: Value,
    /// The replay or the recording, if the document was parsed from one.
    pub(super) stored_battle: Option<Rc<dyn StoredBattle>>,
}

impl From<Setup> for BattleDocument {
    fn from(setup: Setup) -> Self {
        Self { setup, start_time: None, fingerprint: None, view: Value::Null, stored_battle: None }
    }
}

impl BattleDocument {
    /// Parses a setup or a link.
    pub fn parse_text(text: &str) -> Result<Self, InputError> {
        if text.len() > MAX_BYTES || !link::is_link(text) {
            return Setup::parse_text(text).map(Self::from);
        }
        let mut content = link::decode_content(text, link::SETUP_KEY)?;
        let get_time_component = |index: usize| u32::try_from(content["at"][index].as_u64()?).ok();
        Ok(Self {
            start_time: get_time_component(0)
                .zip(get_time_component(1))
                .map(|(round, turn)| BattleTime { round: round.max(1), turn }),
            fingerprint: content["fingerprint"].as_str().map(String::from),
            setup: Setup::from_json(&content[link::SETUP_KEY])?,
            view: content["view"].take(),
            stored_battle: None,
        })
    }

    /// Parses a file: a setup, a link, a recording, a replay, or any other trace with complete
    /// rounds.
    pub fn parse_file(text: &str) -> Result<Self, InputError> {
        let mut parser = BattleDocumentParser::default();
        loop {
            if let Some(document) = parser.parse_next(text)? {
                return Ok(document);
            }
        }
    }

    /// Returns whether the battle needs a script backend. A replay does not, because it stores all
    /// commands.
    pub fn needs_scripts(&self) -> bool {
        self.setup.has_scripts() && !self.is_replay()
    }

    pub fn is_replay(&self) -> bool {
        self.stored_battle.is_some()
    }

    /// Creates the battle at its first turn.
    pub fn create_battle(&self, platform: &Platform) -> BattleSession {
        let source = self.stored_battle.clone().map(|stored_battle| stored_battle as _);
        BattleSession::with_playback_source(&self.setup, source, platform)
    }

    /// Returns this document with the current time and fingerprint of `battle`, which must have
    /// been created from it.
    pub fn with_current_time(self, battle: &BattleSession) -> Self {
        let fingerprint = Some(battle.get_results().fingerprint);
        Self { start_time: Some(battle.get_time()), fingerprint, ..self }
    }

    /// Returns whether the fingerprint of `battle`, which must be at `start_time`, differs from the
    /// link's.
    pub fn has_fingerprint_mismatch(&self, battle: &BattleSession) -> bool {
        self.fingerprint
            .as_ref()
            .is_some_and(|recorded| *recorded != battle.get_results().fingerprint)
    }

    /// Returns the link's fragment, including the `#`. A link cannot contain a recording.
    pub fn encode_link(&self) -> String {
        let mut content = json!({ link::SETUP_KEY: self.setup.to_minimal_json() });
        if let Some(BattleTime { round, turn }) = self.start_time {
            content["at"] = json!([round, turn]);
        }
        if let Some(fingerprint) = &self.fingerprint {
            content["fingerprint"] = json!(fingerprint);
        }
        if self.view.as_object().is_some_and(|view| !view.is_empty()) {
            content["view"] = self.view.clone();
        }
        link::encode_content(&content)
    }
}
