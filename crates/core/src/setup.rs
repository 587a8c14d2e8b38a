//! A setup: every input that determines a battle, validated and with all defaults filled in.
//!
//! Invariant: a [`Setup`] is valid, so building its [`BattleConfig`] cannot fail.

mod battle_config;
mod bot_config;
pub(crate) mod limits;
mod parameter_descriptor;
mod revision;
pub mod schema;
mod skipped_turns;

pub use battle_config::{BattleConfig, FieldSize};
pub(crate) use bot_config::BotImplementation;
pub use bot_config::{BotConfig, count_scripts, create_placeholder_bot};
pub use parameter_descriptor::ParameterDescriptor;
pub use revision::{Preset, Revision, minimize_bot, resolve_bot};
use serde_json::{Map, Value, json};
pub(crate) use skipped_turns::SkippedTurnConfig;
use wavebreak_params::{InputError, Param, remove_schema_key};
use wavebreak_protocol::MAX_TANKS;

#[derive(Clone)]
pub struct Setup {
    resolved: Value,
    revision: &'static Revision,
}

impl Setup {
    pub fn from_json(input: &Value) -> Result<Self, InputError> {
        const EXAMPLE: &str = "A minimal setup is {\"bots\": [\"walls\", \"spinner\"]}.";
        let Some(mut fields) = input.as_object().cloned() else {
            return Err(InputError::new("the setup", "expected a JSON object.", EXAMPLE));
        };
        remove_schema_key(&mut fields);
        let bots = fields.shift_remove("bots").unwrap_or_default();
        fields.entry("revision").or_insert(Revision::LATEST.into());
        // A newer setup may have keys that this release does not know, so its revision is checked
        // first.
        let number = fields["revision"].as_f64().filter(|number| *number >= 1.0);
        let revision =
            Revision::from_number(number.map_or(Revision::LATEST, |number| number as u32))?;
        let mut resolved = revision.get_resolver().resolve_value(
            BattleConfig::get_param_type(),
            &fields.into(),
            &Value::Null,
        )?;

        let Some(bots) =
            bots.as_array().filter(|bots| (2..=usize::from(MAX_TANKS)).contains(&bots.len()))
        else {
            let actual_count = bots.as_array().map_or("none".into(), |bots| bots.len().to_string());
            let cause = format!("expected a list of 2 to {MAX_TANKS} bots, got {actual_count}.");
            return Err(InputError::new("bots", cause, EXAMPLE));
        };
        let resolve_bot = |(index, bot)| {
            revision::resolve_bot(bot, revision)
                .map_err(|error| error.prepend_index(index).prepend_key("bots"))
        };
        resolved["bots"] = bots.iter().enumerate().map(resolve_bot).collect::<Result<_, _>>()?;
        let setup = Self { resolved, revision };
        limits::validate_limits(&setup)?;
        Ok(setup)
    }

    /// Returns whether the battle needs a script backend.
    pub fn has_scripts(&self) -> bool {
        self.get_resolved_bots().iter().any(|bot| bot_config::count_scripts(bot) > 0)
    }

    /// Returns the JSON with every default filled in, which is itself a valid setup.
    pub fn get_resolved_json(&self) -> &Value {
        &self.resolved
    }

    /// Returns the resolved JSON of each bot.
    pub fn get_resolved_bots(&self) -> &[Value] {
        self.resolved["bots"].as_array().map_or(&[], Vec::as_slice)
    }

    /// Returns the shortest JSON that resolves to this setup in every release.
    pub fn to_minimal_json(&self) -> Value {
        let keys = self.resolved.as_object().into_iter().flatten();
        let settings: Value = keys
            .map(|(key, value)| (key, if key == "bots" { json!([]) } else { value.clone() }))
            .collect();
        let bots = self.get_resolved_bots().iter().map(|bot| minimize_bot(bot, self.revision));
        let mut minimal = Map::from_iter([
            ("revision".into(), self.revision.number.into()),
            ("bots".into(), bots.collect()),
        ]);
        if let Value::Object(changes) = self.revision.get_resolver().minimize_value(
            BattleConfig::get_param_type(),
            &settings,
            &Value::Null,
        ) {
            minimal.extend(changes);
        }
        minimal.into()
    }

    /// Returns the typed configuration, with newly constructed parts.
    pub fn build_config(&self) -> BattleConfig {
        BattleConfig::from_resolved_json(&self.resolved)
            .expect("a setup is validated when it is created")
    }
}
