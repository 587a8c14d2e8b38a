//! Revisions: numbered sets of presets and defaults, which keep stored setups reproducible.

use std::sync::OnceLock;

use serde_json::{Value, json};
use wavebreak_params::{InputError, Param, Resolver, remove_schema_key};

use super::bot_config::BotConfig;

/// Oldest first. To change a preset or a default, add a file here; never edit a released one.
const REVISIONS: [&str; 1] = [include_str!("../../revisions/1.json5")];

pub struct Revision {
    pub number: u32,
    resolver: Resolver,
    presets: Vec<Preset>,
}

pub struct Preset {
    pub name: String,
    pub description: String,
    input: Value,
    resolved: OnceLock<Value>,
}

impl Revision {
    pub const LATEST: u32 = REVISIONS.len() as u32;

    pub fn get_latest() -> &'static Self {
        Self::from_number(Self::LATEST).expect("the latest revision exists")
    }

    pub fn from_number(number: u32) -> Result<&'static Self, InputError> {
        static LOADED: [OnceLock<Revision>; REVISIONS.len()] =
            [const { OnceLock::new() }; REVISIONS.len()];
        let index = (number as usize).wrapping_sub(1);
        let Some(text) = REVISIONS.get(index) else {
            let cause = format!(
                "the input needs revision {number} of the presets, but the latest in this Wavebreak is {}.",
                Self::LATEST
            );
            return Err(InputError::new("revision", cause, "Open it in a newer Wavebreak."));
        };
        Ok(LOADED[index].get_or_init(|| Self::parse_definition(number, text)))
    }

    /// Returns the revision that the value of a `revision` key specifies.
    pub fn from_json(number: &Value) -> Result<&'static Self, InputError> {
        match number.as_f64().filter(|number| *number >= 1.0 && number.fract() == 0.0) {
            Some(number) => Self::from_number(number as u32),
            None => Err(InputError::new(
                "revision",
                format!("expected an integer of at least 1, got {number}."),
                "Write 1, or remove the key.",
            )),
        }
    }

    fn parse_definition(number: u32, text: &str) -> Self {
        let mut data = wavebreak_params::parse_json5(text).expect("revisions are valid JSON5");
        let presets =
            data["presets"].as_object_mut().into_iter().flatten().map(|(name, preset)| Preset {
                name: name.clone(),
                description: preset["about"].as_str().unwrap_or_default().into(),
                input: preset["bot"].take(),
                resolved: OnceLock::new(),
            });
        Self {
            number,
            presets: presets.collect(),
            resolver: Resolver::new(data["defaults"].take()),
        }
    }

    pub fn get_presets(&self) -> &[Preset] {
        &self.presets
    }

    /// Returns the resolved preset called `name`, which is case-insensitive.
    pub fn find_preset(&self, name: &str) -> Result<&Value, InputError> {
        let preset =
            (self.presets.iter().find(|preset| preset.name.eq_ignore_ascii_case(name.trim())))
                .ok_or_else(|| {
                    InputError::from_unknown_name(
                        "preset",
                        name,
                        self.presets.iter().map(|preset| preset.name.as_str()),
                    )
                })?;
        Ok(preset.resolved.get_or_init(|| {
            let resolved = resolve_bot(&preset.input, self);
            let mut bot =
                resolved.unwrap_or_else(|error| panic!("preset {}: {error}", preset.name));
            bot["preset"] = json!(preset.name);
            bot
        }))
    }

    /// Validates the bot `input`, in setup syntax, and returns it with every default filled in.
    pub fn resolve_bot(&self, input: &Value) -> Result<Value, InputError> {
        let bot = resolve_bot(input, self)?;
        BotConfig::from_resolved_json(&bot)?;
        Ok(bot)
    }

    pub fn get_resolver(&self) -> &Resolver {
        &self.resolver
    }
}

/// Returns the bot `input` with every default filled in. `input` may have its own `revision` key,
/// as saved bots do.
pub fn resolve_bot(input: &Value, revision: &Revision) -> Result<Value, InputError> {
    match input {
        Value::String(name) => revision.find_preset(name).cloned(),
        Value::Object(fields) if fields.contains_key("revision") => {
            let mut fields = fields.clone();
            let bot_revision =
                Revision::from_json(&fields.shift_remove("revision").unwrap_or_default())?;
            // A resolved bot has every value explicit, so it is the same bot under any other
            // revision.
            let mut bot = resolve_bot(&fields.into(), bot_revision)?;
            if get_base_preset(&bot, revision).is_err() {
                bot["preset"] = Value::Null;
            }
            Ok(bot)
        }
        Value::Object(fields) => {
            let mut fields = fields.clone();
            remove_schema_key(&mut fields);
            let base =
                get_base_preset(input, revision).map_err(|error| error.prepend_key("preset"))?;
            let mut bot = revision.get_resolver().resolve_value(
                BotConfig::get_param_type(),
                &fields.into(),
                base,
            )?;
            bot["preset"] = base["preset"].clone();
            Ok(bot)
        }
        _ => Err(InputError::new_without_path(
            "expected a bot: a string or an object.",
            "Write a preset's name in quotes, or {\"preset\": …} with overrides.",
        )),
    }
}

/// Returns the minimal JSON that resolves to the resolved `bot`.
pub fn minimize_bot(bot: &Value, revision: &Revision) -> Value {
    let base = get_base_preset(bot, revision).unwrap_or(&Value::Null);
    if bot == base {
        return bot["preset"].clone();
    }
    let mut changes =
        revision.get_resolver().minimize_value(BotConfig::get_param_type(), bot, base);
    if let Some(changes) = changes.as_object_mut().filter(|_| !base.is_null()) {
        changes.shift_insert(0, "preset".into(), json!(base["preset"]));
    }
    changes
}

fn get_base_preset<'a>(bot: &Value, revision: &'a Revision) -> Result<&'a Value, InputError> {
    bot["preset"].as_str().map_or(Ok(&Value::Null), |name| revision.find_preset(name))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn later_revision_overrides_default_without_changing_earlier_revision() {
        let later = Revision::parse_definition(
            2,
            "{defaults: {drive: {chasing: {distance: 300}}}, presets: {dog: {bot: {drive: 'chasing'}}}}",
        );
        assert_eq!(later.find_preset("dog").unwrap()["drive"]["distance"], 300);
        let first = Revision::from_number(1).unwrap();
        assert_eq!(
            resolve_bot(&json!({"drive": "chasing"}), first).unwrap()["drive"]["distance"],
            140
        );
    }
}
