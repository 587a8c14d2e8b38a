//! A participant in a lab job: a Wavebreak bot, or an external robot that is identified only by
//! name.

use std::sync::{Arc, OnceLock};

use serde_json::{Value, json};
use wavebreak_core::{BotConfig, Revision, count_scripts, minimize_bot, resolve_bot};
use wavebreak_params::{InputError, ParamEditor, remove_schema_key};
use xxhash_rust::xxh64::xxh64;

#[derive(Clone, Debug, PartialEq)]
pub enum Contestant {
    Bot(Arc<ValidatedBot>),
    /// A Java robot, as Robocode names it: `package.Name version`. This crate never resolves it.
    ExternalRobot(Arc<str>),
}

/// A bot, stored as its differences from its preset so that a job's memory is proportional to its
/// text. A job may hold thousands, and one resolved `champion` takes about 130 kB.
#[derive(Debug)]
pub struct ValidatedBot {
    minimal: Value,
    /// The number of the revision that `minimal` is relative to.
    revision_number: u32,
    name: String,
    has_scripts: bool,
    id: OnceLock<String>,
}

impl ValidatedBot {
    fn new(resolved: &Value, revision: &Revision) -> Self {
        let name = resolved["name"].as_str().filter(|name| !name.trim().is_empty());
        Self {
            minimal: minimize_bot(resolved, revision),
            revision_number: revision.number,
            name: name.or(resolved["preset"].as_str()).unwrap_or("bot").into(),
            has_scripts: count_scripts(resolved) > 0,
            id: OnceLock::new(),
        }
    }

    fn resolve_json(&self) -> Value {
        Revision::from_number(self.revision_number)
            .and_then(|revision| resolve_bot(&self.minimal, revision))
            .expect("a minimized bot resolves under the same revision")
    }
}

impl PartialEq for ValidatedBot {
    fn eq(&self, other: &Self) -> bool {
        if self.revision_number == other.revision_number {
            self.minimal == other.minimal
        } else {
            self.resolve_json() == other.resolve_json()
        }
    }
}

impl Contestant {
    /// Parses a bot in the JSON form of a setup, or `{"robot": "package.Name version"}`.
    pub fn from_json(input: &Value, revision: &Revision) -> Result<Self, InputError> {
        if let Some(name) = input.as_str() {
            // A preset needs no validation, and so no copy.
            return Ok(Self::Bot(ValidatedBot::new(revision.find_preset(name)?, revision).into()));
        }
        let Some(robot) = input.get("robot") else {
            let mut bot = revision.resolve_bot(input)?;
            // A fixed start position would bias repeated battles, and two such positions could
            // overlap.
            ParamEditor::new(&mut bot).edit_field(BotConfig::START).set_to_none();
            return Ok(Self::Bot(ValidatedBot::new(&bot, revision).into()));
        };
        let mut entries = input.as_object().cloned().unwrap_or_default();
        remove_schema_key(&mut entries);
        let has_only_robot_key = entries.len() == 1;
        let is_valid_name =
            |name: &&str| (1..=200).contains(&name.len()) && !name.contains(char::is_control);
        match robot.as_str().map(str::trim).filter(is_valid_name) {
            Some(name) if has_only_robot_key => Ok(Self::ExternalRobot(name.into())),
            _ => Err(InputError::new(
                "robot",
                "expected a robot name of 1 to 200 bytes, and no other key in the object.",
                "Write only {\"robot\": \"package.Name version\"}.",
            )),
        }
    }

    pub fn has_scripts(&self) -> bool {
        matches!(self, Self::Bot(bot) if bot.has_scripts)
    }

    /// Returns the name of an external robot, or `None` for a bot.
    pub fn get_robot_name(&self) -> Option<&str> {
        if let Self::ExternalRobot(name) = self { Some(name) } else { None }
    }

    /// Returns the display name, before duplicate names are numbered.
    pub fn get_name(&self) -> &str {
        match self {
            Self::Bot(bot) => &bot.name,
            Self::ExternalRobot(name) => name,
        }
    }

    /// Returns a hash of all values that affect the contestant's behavior.
    pub fn get_id(&self) -> String {
        let compute_id = || hash_json(&self.to_behavior_json());
        match self {
            Self::Bot(bot) => bot.id.get_or_init(compute_id).clone(),
            Self::ExternalRobot(_) => compute_id(),
        }
    }

    /// Returns the resolved JSON without `name`, `color` and `preset`.
    pub(crate) fn to_behavior_json(&self) -> Value {
        let mut content = self.to_resolved_json();
        if let Some(entries) = content.as_object_mut() {
            entries.retain(|key, _| !["name", "color", "preset"].contains(&key.as_str()));
        }
        content
    }

    /// Returns the JSON with every default filled in. [`Self::from_json`] accepts it.
    pub fn to_resolved_json(&self) -> Value {
        match self {
            Self::Bot(bot) => bot.resolve_json(),
            Self::ExternalRobot(name) => json!({ "robot": **name }),
        }
    }

    /// Returns the minimal JSON that resolves to this contestant under `revision`.
    pub fn to_minimal_json(&self, revision: &Revision) -> Value {
        match self {
            Self::Bot(bot) if bot.revision_number == revision.number => bot.minimal.clone(),
            Self::Bot(bot) => minimize_bot(&bot.resolve_json(), revision),
            Self::ExternalRobot(_) => self.to_resolved_json(),
        }
    }
}

/// Returns the XXH64 hash of `content` as 16 hexadecimal digits.
pub(crate) fn hash_json(content: &Value) -> String {
    format!("{:016x}", xxh64(content.to_string().as_bytes(), 0))
}
