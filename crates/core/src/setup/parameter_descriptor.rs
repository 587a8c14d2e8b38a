//! Reads and sets the value at one path of a setup, such as `bots[0].gun.power`, with its allowed
//! range.
//!
//! A figure builds its controls from a [`ParameterDescriptor`], so it does not need the schema.

use serde::Serialize;
use serde_json::Value;
use wavebreak_params::{
    InputError, Param, ParamType, ParameterPath, ResolvedParameter, ScriptParameter, ValueRange,
};

use super::{BattleConfig, Setup};

/// The value and allowed range of a setup parameter.
#[derive(Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Knob"))]
pub enum ParameterDescriptor {
    Number {
        value: f64,
        min: f64,
        max: f64,
        unit: String,
        #[serde(rename = "whole")]
        is_integer: bool,
    },
    Flag {
        value: bool,
    },
    /// An enum value, or the kind of a part.
    Menu {
        value: String,
        choices: Vec<&'static str>,
    },
    /// A script's source.
    Code {
        value: String,
        /// The family of the innermost part that contains the script, or `bot`.
        #[cfg_attr(feature = "typescript", ts(type = r#"Fault["part"]"#))]
        script_kind: &'static str,
    },
}

impl Setup {
    pub fn get_parameter(&self, path: &str) -> Result<ParameterDescriptor, InputError> {
        let ResolvedParameter { param_type, range, value, family_noun, script_parameter } =
            ParameterPath::new(path)
                .resolve_parameter(BattleConfig::get_param_type(), self.get_resolved_json())?;
        if let Some(ScriptParameter { value, min, max, unit, is_integer, .. }) = script_parameter {
            return Ok(ParameterDescriptor::Number { value, min, max, unit, is_integer });
        }
        let family = family_noun.unwrap_or("bot");
        ParameterDescriptor::from_param_type(param_type, range, value, family).ok_or_else(|| {
            let fix = "Use the path of a number, a Boolean, a choice or a part inside this value.";
            InputError::new(path, "no single control can represent this value.", fix)
        })
    }

    /// Returns a copy of the setup with `value` at `path`. `value` uses the setup's JSON syntax.
    pub fn with_parameter(&self, path: &str, value: Value) -> Result<Self, InputError> {
        let mut modified = self.get_resolved_json().clone();
        ParameterPath::new(path).set_value(BattleConfig::get_param_type(), &mut modified, value)?;
        Self::from_json(&modified)
    }
}

impl ParameterDescriptor {
    fn from_param_type(
        param_type: ParamType,
        range: ValueRange,
        value: &Value,
        family: &'static str,
    ) -> Option<Self> {
        let create_menu =
            |value: &Value, choices| Some(Self::Menu { value: value.as_str()?.into(), choices });
        match param_type {
            ParamType::Number | ParamType::Integer => {
                let (ValueRange { min, max, unit }, is_integer) =
                    (range, matches!(param_type, ParamType::Integer));
                Some(Self::Number {
                    value: value.as_f64()?,
                    min,
                    max,
                    unit: unit.into(),
                    is_integer,
                })
            }
            ParamType::ScriptSource => {
                Some(Self::Code { value: value.as_str()?.into(), script_kind: family })
            }
            ParamType::Boolean => Some(Self::Flag { value: value.as_bool()? }),
            ParamType::Enum(choices) => {
                create_menu(value, choices.iter().map(|choice| choice.name).collect())
            }
            ParamType::Part(union_descriptor)
                if union_descriptor.accepts_number
                    && value["kind"] == union_descriptor.kinds[0].name =>
            {
                let field = union_descriptor.kinds[0].get_struct_descriptor().fields.first()?;
                Self::from_param_type((field.get_type)(), field.range, &value[field.name], family)
            }
            ParamType::Part(union_descriptor) => create_menu(
                &value["kind"],
                union_descriptor.kinds.iter().map(|kind| kind.name).collect(),
            ),
            ParamType::Optional(inner) => Self::from_param_type(inner(), range, value, family),
            _ => None,
        }
    }
}
