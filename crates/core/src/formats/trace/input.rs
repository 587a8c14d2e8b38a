//! The inputs of a trace, and their validation.

use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;
use wavebreak_engine::Pose;
use wavebreak_params::InputError;
use wavebreak_protocol::{BattleRules, Battlefield, MAX_TANKS, RobotCommands};

pub const FORMAT_VERSION: u32 = 1;

#[derive(Deserialize)]
pub struct TraceInput {
    #[serde(rename = "format")]
    format: Option<u32>,
    #[serde(rename = "engine")]
    pub engine: Option<String>,
    #[serde(rename = "description")]
    pub description: Option<String>,
    #[serde(rename = "setup", default)]
    pub setup: Value,
    #[serde(rename = "names", default)]
    pub names: Vec<String>,
    #[serde(rename = "rules")]
    pub rules: RulesEntry,
    #[serde(rename = "rounds")]
    pub rounds: Vec<RoundInput>,
}

#[derive(Serialize, Deserialize)]
pub struct RulesEntry {
    #[serde(rename = "width")]
    width: u32,
    #[serde(rename = "height")]
    height: u32,
    #[serde(rename = "robots")]
    robots: u8,
    #[serde(rename = "rounds")]
    rounds: u32,
    #[serde(rename = "gun_cooling_rate")]
    gun_cooling_rate: f64,
    #[serde(rename = "inactivity_time")]
    inactivity_time: u32,
}

#[derive(Deserialize)]
pub struct RoundInput {
    #[serde(rename = "start")]
    pub start: Vec<Pose>,
    #[serde(rename = "turns")]
    pub turns: Vec<TurnInput>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct TurnInput {
    #[serde(rename = "robot_order")]
    pub robot_order: Vec<u32>,
    #[serde(rename = "bullet_order", default)]
    pub bullet_order: Vec<u32>,
    #[serde(rename = "robots")]
    pub robots: Vec<RobotInput>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct RobotInput {
    #[serde(rename = "orders", default)]
    pub commands: CommandsEntry,
}

/// A number that may be infinite, which JSON represents as `"Infinity"` or `"-Infinity"`.
#[derive(Clone, Copy, Serialize)]
pub enum JsonFloat {
    #[serde(rename = "Infinity")]
    Infinity,
    #[serde(rename = "-Infinity")]
    MinusInfinity,
    #[serde(untagged)]
    Finite(f64),
}

/// A derived implementation would format an error for each number before trying the untagged
/// variant.
impl<'de> Deserialize<'de> for JsonFloat {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Value::deserialize(deserializer)? {
            Value::String(text) if text == "Infinity" => Ok(Self::Infinity),
            Value::String(text) if text == "-Infinity" => Ok(Self::MinusInfinity),
            other => other.as_f64().map(Self::Finite).ok_or_else(|| {
                serde::de::Error::custom("expected a number, \"Infinity\" or \"-Infinity\"")
            }),
        }
    }
}

impl From<f64> for JsonFloat {
    fn from(number: f64) -> Self {
        match number {
            f64::INFINITY => Self::Infinity,
            f64::NEG_INFINITY => Self::MinusInfinity,
            _ => Self::Finite(number),
        }
    }
}

impl From<JsonFloat> for f64 {
    fn from(number: JsonFloat) -> Self {
        match number {
            JsonFloat::Infinity => Self::INFINITY,
            JsonFloat::MinusInfinity => Self::NEG_INFINITY,
            JsonFloat::Finite(number) => number,
        }
    }
}

macro_rules! commands_entry {
    ($($field:ident as $key:literal: $type:ty,)+) => {
        /// Only the setters that were called.
        #[derive(Clone, Default, Serialize, Deserialize)]
        #[serde(deny_unknown_fields)]
        pub struct CommandsEntry {
            $(#[serde(rename = $key, skip_serializing_if = "Option::is_none")] $field: Option<$type>,)+
            #[serde(rename = "scan", default, skip_serializing_if = "std::ops::Not::not")]
            scan: bool,
        }

        impl CommandsEntry {
            /// Treats NaN, which is not equal to itself, as an unset command.
            pub fn from_commands(commands: &RobotCommands) -> Self {
                Self { $($field: commands.$field.filter(|value| value == value).map(Into::into),)+ scan: commands.scan }
            }

            pub fn to_commands(&self) -> RobotCommands {
                RobotCommands { $($field: self.$field.map(Into::into),)+ scan: self.scan }
            }
        }
    };
}

commands_entry! {
    ahead as "ahead": JsonFloat,
    turn_body as "turn_body": JsonFloat,
    turn_gun as "turn_gun": JsonFloat,
    turn_radar as "turn_radar": JsonFloat,
    max_velocity as "max_velocity": JsonFloat,
    max_turn_rate as "max_turn_rate": JsonFloat,
    fire as "fire": JsonFloat,
    adjust_gun_for_body as "adjust_gun_for_body": bool,
    adjust_radar_for_gun as "adjust_radar_for_gun": bool,
    adjust_radar_for_body as "adjust_radar_for_body": bool,
}

impl TraceInput {
    pub fn parse_text(text: &str) -> Result<Self, InputError> {
        let fix = "A trace is JSON with \"rules\", and \"rounds\" that each have \"start\" and \"turns\".";
        let input = serde_json::from_str::<Self>(text)
            .map_err(|cause| InputError::new("the trace", format!("{cause}."), fix))?;
        match input.format {
            Some(format) if format > FORMAT_VERSION => Err(InputError::new(
                "format",
                format!("format {format} is newer than this Wavebreak."),
                "Use a newer Wavebreak.",
            )),
            _ => Ok(input),
        }
    }
}

impl RulesEntry {
    pub fn from_rules(rules: &BattleRules) -> Self {
        let BattleRules {
            field,
            robot_count: robots,
            round_count: rounds,
            gun_cooling_rate,
            inactivity_time,
        } = *rules;
        let (width, height) = (field.width as u32, field.height as u32);
        Self { width, height, robots, rounds, gun_cooling_rate, inactivity_time }
    }

    pub fn to_validated_rules(&self) -> Result<BattleRules, InputError> {
        let Self { width, height, robots, rounds, gun_cooling_rate, inactivity_time } = *self;
        if !(2..=MAX_TANKS).contains(&robots) {
            return Err(InputError::new(
                "rules.robots",
                format!("the robot count {robots} is out of range."),
                "A battle has 2 to 20 robots.",
            ));
        }
        let field = Battlefield { width: width.into(), height: height.into() };
        Ok(BattleRules {
            field,
            robot_count: robots,
            round_count: rounds,
            gun_cooling_rate,
            inactivity_time,
        })
    }
}

impl RoundInput {
    pub fn validate_start_poses(&self, rules: &BattleRules) -> Result<(), InputError> {
        validate_robot_count("start", self.start.len(), rules)?;
        match self.start.iter().position(|pose| !rules.field.contains_tank(pose.get_position())) {
            Some(robot_index) => Err(InputError::new(
                format!("start[{robot_index}]"),
                "a tank at this position does not fit in the field.",
                "Keep the tank's center at least 18 px from each wall.",
            )),
            None => Ok(()),
        }
    }
}

pub fn validate_robot_count(
    path: &str,
    count: usize,
    rules: &BattleRules,
) -> Result<(), InputError> {
    if count == usize::from(rules.robot_count) {
        return Ok(());
    }
    Err(InputError::new(
        path,
        format!("the list has {count} entries for {} robots.", rules.robot_count),
        "Provide one entry per robot, including dead robots.",
    ))
}
