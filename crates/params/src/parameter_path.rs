//! The path of a value inside resolved parameters, such as `bots[0].gun.power`.
//!
//! Keys are separated by `.`, and list indices are in brackets. The last key may name a parameter
//! that a script declares. `tests/parameter-paths.json` pins this syntax for Rust and TypeScript.
//!
//! Invariant: a figure's wasm contains this module, so it has no generic code.

use std::fmt;

use serde::Serialize;

use crate::{InputError, ParamType, ScriptParameter, StructDescriptor, Value, ValueRange};

/// A path, as it was written. The default is the empty path of the root.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(transparent)]
pub struct ParameterPath(String);

/// The value at a [`ParameterPath`], with its declaration.
pub struct ResolvedParameter<'a> {
    pub param_type: ParamType,
    pub range: ValueRange,
    pub value: &'a Value,
    /// The family of the innermost part that contains the value, or `None` outside any part.
    pub family_noun: Option<&'static str>,
    /// Set if the path names a script's parameter. The other fields then describe the script's
    /// source.
    pub script_parameter: Option<ScriptParameter<'a>>,
}

impl ParameterPath {
    /// Accepts any text. [`Self::resolve_parameter`] rejects a path that does not exist.
    pub fn new(text: &str) -> Self {
        Self(text.into())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn join_key(&self, key: &str) -> Self {
        if self.0.is_empty() { Self::new(key) } else { Self(format!("{self}.{key}")) }
    }

    pub fn join_index(&self, index: usize) -> Self {
        Self(format!("{self}[{index}]"))
    }

    /// Returns the parameter at this path in `root`, a resolved value of type `root_type`.
    pub fn resolve_parameter<'a>(
        &self,
        root_type: ParamType,
        root: &'a Value,
    ) -> Result<ResolvedParameter<'a>, InputError> {
        let root = ResolvedParameter {
            param_type: root_type,
            range: ValueRange::UNCONSTRAINED,
            value: root,
            family_noun: None,
            script_parameter: None,
        };
        self.iter_segments()
            .try_fold(root, ResolvedParameter::resolve_segment)
            .map_err(|error| error.prepend_source(&self.0))
    }

    /// Stores `value` at this path in `root`, a resolved value of type `root_type`. For a script's
    /// parameter, validates `value` and rewrites the source. Any other `value` is stored as given,
    /// so the caller must resolve `root` again.
    pub fn set_value(
        &self,
        root_type: ParamType,
        root: &mut Value,
        mut value: Value,
    ) -> Result<(), InputError> {
        let resolved = self.resolve_parameter(root_type, root)?;
        if let Some((parameter, source)) = resolved.script_parameter.zip(resolved.value.as_str()) {
            let source = parameter.rewrite_source(source, &value);
            value = source.map_err(|error| error.prepend_source(&self.0))?.into();
        }
        let target = self.iter_segments().try_fold(root, |parent, segment| match parent {
            Value::Array(items) => items.get_mut(segment.parse::<usize>().ok()?),
            Value::Object(entries) => entries.get_mut(segment),
            script_source => Some(script_source),
        });
        *target.ok_or_else(InputError::from_unresolved_value)? = value;
        Ok(())
    }

    fn iter_segments(&self) -> impl Iterator<Item = &str> {
        self.0.split(['.', '[', ']']).filter(|segment| !segment.is_empty())
    }
}

impl fmt::Display for ParameterPath {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl ResolvedParameter<'_> {
    fn resolve_segment(self, segment: &str) -> Result<Self, InputError> {
        let resolve_field = |descriptor: &StructDescriptor, family_noun| {
            let fields = descriptor.fields;
            let field = fields.iter().find(|field| field.name == segment).ok_or_else(|| {
                InputError::from_unknown_name("key", segment, fields.iter().map(|field| field.name))
            })?;
            Ok(Self {
                param_type: (field.get_type)(),
                range: field.range,
                value: &self.value[segment],
                family_noun,
                script_parameter: None,
            })
        };
        let create_missing_error = || {
            InputError::new_without_path(
                format!("the setup has no key or index {segment:?} at this path."),
                "Add it to the setup, or use another path.",
            )
        };
        match self.param_type {
            ParamType::Optional(inner) if !self.value.is_null() => {
                Self { param_type: inner(), ..self }.resolve_segment(segment)
            }
            ParamType::Struct(descriptor) => resolve_field(descriptor, self.family_noun),
            ParamType::Part(family) => {
                let kind = family.find_variant(self.value).ok_or_else(create_missing_error)?;
                resolve_field(kind.get_struct_descriptor(), Some(family.noun))
            }
            ParamType::List(item) => {
                let value = segment.parse().ok().and_then(|index: usize| self.value.get(index));
                Ok(Self {
                    param_type: item(),
                    value: value.ok_or_else(create_missing_error)?,
                    ..self
                })
            }
            ParamType::ScriptSource if self.script_parameter.is_none() => {
                let source = self.value.as_str().unwrap_or_default();
                let script_parameter = Some(ScriptParameter::find_by_name(source, segment)?);
                Ok(Self { script_parameter, ..self })
            }
            _ => Err(create_missing_error()),
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::{Param, ScriptSource};

    #[test]
    fn paths_and_error_locations_have_the_pinned_syntax() {
        let cases: Vec<(String, Vec<Value>)> =
            serde_json::from_str(include_str!("../../../tests/parameter-paths.json")).unwrap();
        for (text, segments) in cases {
            let path =
                segments.iter().fold(ParameterPath::default(), |path, segment| {
                    match segment.as_str() {
                        Some(key) => path.join_key(key),
                        None => path.join_index(segment.as_u64().unwrap() as usize),
                    }
                });
            assert_eq!(path.as_str(), text);

            let format_segment =
                |segment: &Value| segment.as_str().map_or(segment.to_string(), String::from);
            assert_eq!(
                Vec::from_iter(ParameterPath::new(&text).iter_segments()),
                Vec::from_iter(segments.iter().map(format_segment))
            );

            let error =
                segments.iter().rfold(InputError::new_without_path("", ""), |error, segment| {
                    match segment.as_str() {
                        Some(key) => error.prepend_key(key),
                        None => error.prepend_index(segment.as_u64().unwrap() as usize),
                    }
                });
            assert_eq!(error.location, text);
        }
    }

    #[test]
    fn set_value_changes_only_an_existing_path() {
        let root_type = Vec::<Vec<ScriptSource>>::get_param_type();
        let source = "const N = param(3, { min: 1, max: 9 });";
        // (path, value, expected root or `None` for an error)
        let cases = [
            ("[0][1]", json!("b"), Some(json!([[source, "b"]]))),
            ("[0][0].N", json!(7), Some(json!([[source.replace('3', "7"), "a"]]))),
            ("[0][0].N", json!(10), None),
            ("[0][0].M", json!(7), None),
            ("[0][0].N.N", json!(7), None),
            ("[0][2]", json!("b"), None),
        ];
        for (path, value, expected) in cases {
            let mut root = json!([[source, "a"]]);
            let result = ParameterPath::new(path).set_value(root_type, &mut root, value);
            assert_eq!(
                result.map(|()| root).map_err(|error| error.location),
                expected.ok_or(path.into()),
                "{path}"
            );
        }
    }
}
