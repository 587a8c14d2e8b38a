//! One bot of a setup: a preset's name, a preset with overrides, or a complete definition.

use serde_json::{Value, json};
use wavebreak_bots::BotDefinition;
use wavebreak_bots::chain::DefaultParts;
use wavebreak_engine::Pose;
use wavebreak_params::{InputError, ScriptSource, WithKindName, count_objects, params};

use super::skipped_turns::SkippedTurnConfig;

params! {
    /// A bot: a preset with optional overrides, or a custom definition.
    pub struct BotConfig as "Entrant" {
        /// The preset that the other keys override.
        pub preset as "preset": Option<String> = null, in 1..=40;
        /// The display name. If empty, the preset's name is used.
        pub name as "name": String = "", in 0..=60;
        /// The bot's color as #rrggbb, which overrides the default color.
        pub color as "color": Option<String> = null, in 0..=40;
        /// The start position in every round, instead of a random one.
        pub start as "start" const START: Option<StartPosition> = null;
        /// Conditional parts, in priority order. The radar, the drive and the gun each come from
        /// the first entry whose scenario is active and that has that part, or else from `radar`,
        /// `drive` and `gun`.
        chain as "chain" const CHAIN: Vec<wavebreak_bots::chain::ChainEntry> = [], in 0..=16;
        /// Scans for enemies and selects the target.
        radar as "radar" const RADAR: WithKindName<Box<dyn wavebreak_bots::context::Radar>> = "lock";
        /// Moves the tank.
        drive as "drive" const DRIVE: WithKindName<Box<dyn wavebreak_bots::context::Drive>> = "still", primary;
        /// Aims and fires.
        gun as "gun" const GUN: WithKindName<wavebreak_bots::parts::Gun> = {}, primary;
        /// A complete bot in JavaScript or TypeScript, with Robocode's calls and events. It
        /// replaces `chain`, `radar`, `drive` and `gun`.
        script as "script": Option<ScriptSource> = null, in 0..=65536;
        /// Makes the bot skip turns at random, like a robot that exceeds Robocode's time limit.
        pub skipped_turns as "skips": Option<SkippedTurnConfig> = null;
        /// The minimum level of the log entries that are stored.
        pub log_level as "log": wavebreak_bots::diagnostics::Verbosity = "info";
    }
    then validate_fields;
}

params! {
    /// A start position. The origin is the bottom left corner.
    pub struct StartPosition as "Start" {
        /// Distance from the left wall, in pixels.
        x as "x": f64 = 100, in 18..=4982 "px", primary;
        /// Distance from the bottom wall, in pixels.
        y as "y": f64 = 100, in 18..=4982 "px", primary;
        /// Heading of the body, gun and radar, in degrees. In a setup, 0 is north and 90 is east.
        heading as "heading": f64 = 0, in 0..=360 "°", primary;
    }
}

impl BotConfig {
    fn validate_fields(&mut self) -> Result<(), InputError> {
        let is_hex = |digits: &str| {
            digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit())
        };
        if let Some(color) = &self.color
            && !color.strip_prefix('#').is_some_and(is_hex)
        {
            return Err(InputError::new(
                "color",
                format!("expected a color in #rrggbb format, got {}.", json!(color)),
                "Write # and six hex digits, as in \"#2a7de1\".",
            ));
        }
        if self.name.chars().any(char::is_control) {
            return Err(InputError::new(
                "name",
                "the name contains a line break or another control character.",
                "Remove that character.",
            ));
        }
        Ok(())
    }

    /// Returns the bot's name before duplicate names are numbered.
    pub fn get_display_name(&self) -> &str {
        if self.name.trim().is_empty() {
            self.preset.as_deref().unwrap_or("bot")
        } else {
            &self.name
        }
    }

    pub fn get_start_pose(&self) -> Option<Pose> {
        self.start.as_ref().map(|start| Pose {
            x: start.x,
            y: start.y,
            heading: (start.heading % 360.0).to_radians(),
        })
    }

    pub(crate) fn into_implementation(self) -> BotImplementation {
        let Self { chain, radar, drive, gun, script, .. } = self;
        match script {
            Some(source) => BotImplementation::Script(source),
            None => {
                let defaults = DefaultParts { radar, drive, gun };
                BotImplementation::Components(Box::new(BotDefinition { chain, defaults }))
            }
        }
    }
}

/// The code that controls a bot.
pub(crate) enum BotImplementation {
    Components(Box<BotDefinition>),
    Script(ScriptSource),
}

/// Returns the setup entry that holds the index and the `name` of a robot that Wavebreak does not
/// run. No controller is created from it.
pub fn create_placeholder_bot(name: &str) -> Value {
    let name: String = name.chars().filter(|character| !character.is_control()).take(60).collect();
    json!({ "name": name, "gun": "none" })
}

/// Returns the number of scripts that the resolved `bot` runs.
pub fn count_scripts(bot: &Value) -> usize {
    if bot["script"].is_string() {
        1
    } else {
        count_objects(bot, |object| object["kind"] == "script")
    }
}
