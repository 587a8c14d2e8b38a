//! A bot's numeric parameters, by path: listing them, restricting their ranges and setting them.

use serde::Serialize;
use serde_json::Value;
use wavebreak_core::BotConfig;
use wavebreak_params::{
    InputError, Param, ParamType, ParameterPath, ScriptParameter, StructDescriptor, ValueRange,
};

use super::battle_matrix::OpponentSet;
use crate::battle::Contestant;
use crate::spec::{ParameterRange, read_items};

/// A numeric parameter that a sweep or tune job may vary.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct NumericParameter {
    /// As in `gun.targeter.bins` or `chain[0].gun.power`.
    #[cfg_attr(feature = "typescript", ts(as = "String"))]
    pub path: ParameterPath,
    /// The bot's current value.
    pub value: f64,
    pub min: f64,
    pub max: f64,
    pub unit: String,
    #[serde(rename = "is_whole")]
    pub is_integer: bool,
    /// `path` without shorthand. For a fixed power, `gun.power` is short for `gun.power.power`.
    #[serde(skip)]
    pub(super) full_path: ParameterPath,
}

impl NumericParameter {
    /// Returns all numeric parameters of `contestant`, with their declared ranges. An external
    /// robot has none.
    pub fn list_parameters(contestant: &Contestant) -> Vec<Self> {
        let mut parameters = Vec::new();
        if contestant.get_robot_name().is_none() {
            collect_parameters(
                BotConfig::get_param_type(),
                ValueRange::UNCONSTRAINED,
                &contestant.to_resolved_json(),
                &PathPair::default(),
                &mut parameters,
            );
        }
        parameters
    }

    /// Returns the parameters of `bot` that `ranges` names, restricted to those ranges.
    pub(crate) fn select_parameters(
        bot: &Contestant,
        ranges: &[ParameterRange],
        opponent_set: &OpponentSet,
    ) -> Result<Vec<Self>, InputError> {
        let all_parameters = Self::list_parameters(bot);
        let iter_paths = || all_parameters.iter().map(|parameter| parameter.path.as_str());
        if all_parameters.is_empty() {
            let cause = format!("{} has no numeric parameters to vary.", bot.get_name());
            return Err(InputError::new("bots[0]", cause, "Choose another bot."));
        } else if ranges.is_empty() {
            let fix = format!("Choose from: {}.", iter_paths().collect::<Vec<_>>().join(", "));
            return Err(InputError::new("parameters", "the list is empty.", fix));
        }
        let mut selected_parameters = Vec::new();
        let select_parameter = |range: &ParameterRange| {
            let parameter = (all_parameters
                .iter()
                .find(|parameter| parameter.path.as_str() == range.path.trim()))
            .ok_or_else(|| InputError::from_unknown_name("parameter", &range.path, iter_paths()))?;
            if selected_parameters.contains(&parameter) {
                return Err(InputError::new_without_path(
                    format!("{} is listed twice.", range.path),
                    "Remove one.",
                ));
            }
            selected_parameters.push(parameter);
            parameter.restrict_range(range)?.check_not_overridden(bot, opponent_set)
        };
        read_items(ranges, select_parameter).map_err(|error| error.prepend_key("parameters"))
    }

    fn restrict_range(&self, range: &ParameterRange) -> Result<Self, InputError> {
        let (min, max) = (range.min.unwrap_or(self.min), range.max.unwrap_or(self.max));
        let (min, max) = if self.is_integer { (min.ceil(), max.floor()) } else { (min, max) };
        if self.min <= min && min < max && max <= self.max {
            return Ok(Self { min, max, ..self.clone() });
        }
        Err(InputError::new_without_path(
            format!("{min} to {max} is not a valid range for {}.", self.path),
            format!("Use a minimum below the maximum, both within {} to {}.", self.min, self.max),
        ))
    }

    /// Returns an error if the job's challenge type overrides this parameter.
    fn check_not_overridden(
        self,
        bot: &Contestant,
        opponent_set: &OpponentSet,
    ) -> Result<Self, InputError> {
        let create_variant = |value| {
            opponent_set.apply_overrides(&apply_parameter_values(
                bot,
                std::slice::from_ref(&self),
                &[value],
                opponent_set,
            )?)
        };
        match (create_variant(self.min), create_variant(self.max)) {
            (Ok(low), Ok(high)) if low == high => Err(InputError::new_without_path(
                format!(
                    "the {} rules override {}, so varying it has no effect.",
                    opponent_set.challenge_type.get_name(),
                    self.path
                ),
                "Choose another parameter, or the open rules.",
            )),
            _ => Ok(self),
        }
    }

    /// Rounds `value` to an integer or to about four significant digits, and clamps it to the
    /// range.
    pub(crate) fn round_value(&self, value: f64) -> f64 {
        let magnitude = value.abs().max(1e-6).min(self.max - self.min);
        let decimal_count =
            if self.is_integer { 0.0 } else { 3.0 - libm::log10(magnitude).floor() };
        let scale = libm::exp10(decimal_count.clamp(0.0, 6.0)).round();
        ((value * scale).round() / scale + 0.0).clamp(self.min, self.max)
    }
}

/// Returns `bot` with `parameters` set to `values`, or an error if the combination is invalid.
pub(crate) fn apply_parameter_values(
    bot: &Contestant,
    parameters: &[NumericParameter],
    values: &[f64],
    opponent_set: &OpponentSet,
) -> Result<Contestant, InputError> {
    let mut bot_json = bot.to_resolved_json();
    for (parameter, &value) in parameters.iter().zip(values) {
        parameter.full_path.set_value(BotConfig::get_param_type(), &mut bot_json, value.into())?;
    }
    Contestant::from_json(&bot_json, opponent_set.revision)
}

/// The `path` and the `full_path` of a [`NumericParameter`].
#[derive(Default)]
struct PathPair {
    path: ParameterPath,
    full_path: ParameterPath,
}

fn collect_parameters(
    param_type: ParamType,
    range: ValueRange,
    value: &Value,
    location: &PathPair,
    parameters: &mut Vec<NumericParameter>,
) {
    let mut collect_fields = |descriptor: &StructDescriptor, omits_first_field_name: bool| {
        for (index, field) in descriptor.fields.iter().enumerate() {
            let omits_name = omits_first_field_name && index == 0;
            let path =
                if omits_name { location.path.clone() } else { location.path.join_key(field.name) };
            let field_location =
                PathPair { path, full_path: location.full_path.join_key(field.name) };
            collect_parameters(
                (field.get_type)(),
                field.range,
                &value[field.name],
                &field_location,
                parameters,
            );
        }
    };
    match param_type {
        _ if value.is_null() => {}
        ParamType::Struct(record) => collect_fields(record, false),
        ParamType::Part(family) => {
            if let Some(index) = family.kinds.iter().position(|kind| value["kind"] == kind.name) {
                collect_fields(
                    family.kinds[index].get_struct_descriptor(),
                    family.accepts_number && index == 0,
                );
            }
        }
        ParamType::Optional(inner) => {
            collect_parameters(inner(), range, value, location, parameters)
        }
        ParamType::List(item) => {
            for (index, value) in value.as_array().into_iter().flatten().enumerate() {
                let item_location = PathPair {
                    path: location.path.join_index(index),
                    full_path: location.full_path.join_index(index),
                };
                collect_parameters(
                    item(),
                    ValueRange::UNCONSTRAINED,
                    value,
                    &item_location,
                    parameters,
                );
            }
        }
        ParamType::Number | ParamType::Integer => parameters.push(NumericParameter {
            path: location.path.clone(),
            value: value.as_f64().unwrap_or_default(),
            min: range.min,
            max: range.max,
            unit: range.unit.into(),
            is_integer: matches!(param_type, ParamType::Integer),
            full_path: location.full_path.clone(),
        }),
        ParamType::ScriptSource => parameters.extend(
            ScriptParameter::parse_declarations(value.as_str().unwrap_or_default())
                .into_iter()
                .map(|declaration| NumericParameter {
                    path: location.path.join_key(declaration.name),
                    value: declaration.value,
                    min: declaration.min,
                    max: declaration.max,
                    unit: declaration.unit,
                    is_integer: declaration.is_integer,
                    full_path: location.full_path.join_key(declaration.name),
                }),
        ),
        ParamType::Boolean | ParamType::Text | ParamType::Enum(_) => {}
    }
}
