//! Validates user input against its parameter type, and fills in every omitted value.
//!
//! Input is a set of changes to a *base*: a preset's value, or else the default. Structs merge key
//! by key. A part merges while its kind is unchanged, and starts from the new kind's defaults
//! otherwise. A list replaces the base list, unless it is written as `{"2": changes}`.

use std::sync::{Arc, Mutex, PoisonError};

use serde_json::{Map, json};

use crate::error::truncate_for_message;
use crate::{
    FieldDescriptor, InputError, ParamType, StructDescriptor, UnionDescriptor, Value, ValueRange,
    VariantDescriptor, parse_json5,
};

#[derive(Default)]
pub struct Resolver {
    /// The defaults in which a revision differs from the declarations, by family and kind:
    /// `{"drive": {"orbit": {"distance": 450}}}`.
    revision_defaults: Value,
    /// The cached defaults of each struct and kind, keyed by the address of its descriptor.
    defaults_cache: Mutex<Vec<(usize, Arc<Value>)>>,
}

impl Resolver {
    pub fn new(revision_defaults: Value) -> Self {
        Self { revision_defaults, ..Self::default() }
    }

    /// Returns `input` validated and completed. `base` is a resolved value of the same type, or
    /// null for the defaults.
    pub fn resolve_value(
        &self,
        param_type: ParamType,
        input: &Value,
        base: &Value,
    ) -> Result<Value, InputError> {
        self.resolve_in_range(param_type, ValueRange::UNCONSTRAINED, input, base)
    }

    /// Returns an object with every field of `descriptor` at its default.
    pub fn get_struct_defaults(&self, descriptor: &'static StructDescriptor) -> Arc<Value> {
        let resolve_default = |field: &FieldDescriptor| {
            self.resolve_in_range(
                (field.get_type)(),
                field.range,
                &parse_json5(field.default)?,
                &Value::Null,
            )
        };
        let create_entry = |field: &FieldDescriptor| {
            (field.name, resolve_default(field).expect("declared defaults are valid"))
        };
        self.get_or_insert_cached(std::ptr::from_ref(descriptor).addr(), &|| {
            descriptor.fields.iter().map(create_entry).collect()
        })
    }

    /// Returns a part of `kind` with every parameter at its default.
    pub fn get_variant_defaults(
        &self,
        family: &UnionDescriptor,
        kind: &'static VariantDescriptor,
    ) -> Arc<Value> {
        self.get_or_insert_cached(std::ptr::from_ref(kind).addr(), &|| {
            let variant_defaults = parse_json5(kind.defaults).expect("declared defaults are valid");
            let mut part = Map::from_iter([("kind".into(), kind.name.into())]);
            part.extend(
                self.get_struct_defaults(kind.get_struct_descriptor())
                    .as_object()
                    .cloned()
                    .unwrap_or_default(),
            );
            let changes = [&variant_defaults, &self.revision_defaults[family.noun][kind.name]];
            changes.into_iter().filter_map(Value::as_object).fold(part.into(), |part, changes| {
                self.resolve_struct(kind.get_struct_descriptor(), changes, &part)
                    .expect("declared defaults are valid")
            })
        })
    }

    fn get_or_insert_cached(
        &self,
        address: usize,
        compute_value: &dyn Fn() -> Value,
    ) -> Arc<Value> {
        let lock_cache = || self.defaults_cache.lock().unwrap_or_else(PoisonError::into_inner);
        let cached_value =
            lock_cache().iter().find(|entry| entry.0 == address).map(|entry| entry.1.clone());
        // The lock is released during `compute_value`, which recurses into this function for nested
        // parts.
        cached_value.unwrap_or_else(|| {
            let computed_value = Arc::new(compute_value());
            lock_cache().push((address, computed_value.clone()));
            computed_value
        })
    }

    fn resolve_in_range(
        &self,
        param_type: ParamType,
        range: ValueRange,
        input: &Value,
        base: &Value,
    ) -> Result<Value, InputError> {
        match (param_type, input) {
            (ParamType::Optional(_), Value::Null) => Ok(Value::Null),
            (ParamType::Optional(inner), _) => self.resolve_in_range(inner(), range, input, base),
            (ParamType::Number | ParamType::Integer, _) => {
                resolve_number(param_type, range, input, base)
            }
            (ParamType::Boolean, Value::Bool(_)) => Ok(input.clone()),
            (ParamType::Text | ParamType::ScriptSource, Value::String(text)) => {
                validate_length(text.chars().count(), "characters", range).map(|()| input.clone())
            }
            (ParamType::Enum(choices), Value::String(name)) => {
                find_by_name(choices, |choice| choice.name, "choice", name)
                    .map(|choice| choice.name.into())
            }
            (ParamType::List(get_item_type), Value::Array(items)) => {
                validate_length(items.len(), "items", range)?;
                let resolve_item = |(index, input)| {
                    self.resolve_value(get_item_type(), input, &Value::Null)
                        .map_err(|error| error.prepend_index(index))
                };
                items
                    .iter()
                    .enumerate()
                    .map(resolve_item)
                    .collect::<Result<_, _>>()
                    .and_then(validate_part_count)
            }
            (ParamType::List(item), Value::Object(changes)) => {
                self.resolve_item_changes(item(), changes, base)
            }
            (ParamType::Struct(descriptor), Value::Object(changes)) => {
                self.resolve_struct(descriptor, changes, base)
            }
            (ParamType::Struct(descriptor), Value::String(_)) => match descriptor
                .get_shorthand_field()
            {
                Some(field) => {
                    self.resolve_in_range(param_type, range, &json!({ field.name: input }), base)
                }
                None => Err(create_type_error(param_type, input)),
            },
            (ParamType::Part(family), Value::Object(changes)) => {
                self.resolve_part(family, changes, base)
            }
            (ParamType::Part(_), Value::String(_)) => {
                self.resolve_in_range(param_type, range, &json!({ "kind": input }), base)
            }
            (ParamType::Part(family), Value::Number(_)) if family.accepts_number => {
                let kind = &family.kinds[0];
                let expanded = json!({ "kind": kind.name, kind.get_struct_descriptor().fields[0].name: input });
                self.resolve_in_range(param_type, range, &expanded, base)
                    .map_err(|error| InputError::new_without_path(error.cause, error.fix))
            }
            _ => Err(create_type_error(param_type, input)),
        }
    }

    fn resolve_struct(
        &self,
        descriptor: &'static StructDescriptor,
        changes: &Map<String, Value>,
        base: &Value,
    ) -> Result<Value, InputError> {
        let mut values = if base.is_null() {
            Value::clone(&self.get_struct_defaults(descriptor))
        } else {
            base.clone()
        };
        for (key, input) in changes {
            let field =
                (descriptor.fields.iter().find(|field| field.name == key)).ok_or_else(|| {
                    create_unknown_key_error(descriptor, key, &values)
                        .prepend_key(&truncate_for_message(key))
                })?;
            let value = self.resolve_in_range((field.get_type)(), field.range, input, &values[key]);
            values[key] = value.map_err(|error| error.prepend_key(key))?;
        }
        Ok(values)
    }

    fn resolve_part(
        &self,
        family: &UnionDescriptor,
        changes: &Map<String, Value>,
        base: &Value,
    ) -> Result<Value, InputError> {
        let mut changes = changes.clone();
        let kind = match changes.shift_remove("kind").as_ref().unwrap_or(&base["kind"]) {
            Value::String(name) => find_by_name(family.kinds, |kind| kind.name, family.noun, name),
            _ => {
                let names: Vec<_> = family.kinds.iter().map(|kind| kind.name).collect();
                let cause = format!("the {} has no \"kind\".", family.noun);
                Err(InputError::new_without_path(
                    cause,
                    format!("Set \"kind\" to one of: {}.", names.join(", ")),
                ))
            }
        };
        let kind = kind.map_err(|error| error.prepend_key("kind"))?;
        if base["kind"] == kind.name {
            self.resolve_struct(kind.get_struct_descriptor(), &changes, base)
        } else {
            self.resolve_struct(
                kind.get_struct_descriptor(),
                &changes,
                &self.get_variant_defaults(family, kind),
            )
        }
    }

    fn resolve_item_changes(
        &self,
        item_type: ParamType,
        changes: &Map<String, Value>,
        base: &Value,
    ) -> Result<Value, InputError> {
        let mut items = base.as_array().cloned().unwrap_or_default();
        for (key, input) in changes {
            let Some(index) = key.parse().ok().filter(|&index: &usize| index < items.len()) else {
                let cause = format!(
                    "the list has length {}, so it has no index {:?}.",
                    items.len(),
                    truncate_for_message(key)
                );
                let fix = "Write the complete list in [ ], or change items by zero-based index: {\"0\": {…}}.";
                return Err(InputError::new_without_path(cause, fix));
            };
            items[index] = self
                .resolve_value(item_type, input, &items[index])
                .map_err(|error| error.prepend_index(index))?;
        }
        validate_part_count(items.into())
    }
}

fn find_by_name<'a, T>(
    items: &'a [T],
    get_name: fn(&T) -> &'static str,
    noun: &str,
    name: &str,
) -> Result<&'a T, InputError> {
    (items.iter().find(|item| get_name(item).eq_ignore_ascii_case(name.trim())))
        .ok_or_else(|| InputError::from_unknown_name(noun, name, items.iter().map(get_name)))
}

pub(crate) fn resolve_number(
    param_type: ParamType,
    range: ValueRange,
    input: &Value,
    base: &Value,
) -> Result<Value, InputError> {
    let value = input.as_f64().ok_or_else(|| create_type_error(param_type, input))?;
    let is_integer = value == value.trunc();
    if !(range.min..=range.max).contains(&value) {
        let range_text = format!(
            "{} to {} {}",
            canonicalize_number(range.min),
            canonicalize_number(range.max),
            range.unit
        );
        let default_hint =
            if base.is_null() { String::new() } else { format!(" The default is {base}.") };
        let cause = format!("{input} is outside the range {}.", range_text.trim_end());
        Err(InputError::new_without_path(
            cause,
            format!("Choose a value in that range.{default_hint}"),
        ))
    } else if matches!(param_type, ParamType::Integer) && !is_integer {
        Err(InputError::new_without_path(
            format!("{input} is not an integer."),
            "Round it to an integer.",
        ))
    } else {
        Ok(canonicalize_number(value))
    }
}

/// Returns the canonical JSON form of `number`, so that 2 and 2.0 give the same setup.
pub(crate) fn canonicalize_number(number: f64) -> Value {
    if number == number.trunc() { (number as i64).into() } else { number.into() }
}

/// Rejects a list with more than `MAX_PART_COUNT` parts. Nested lists multiply, so a short input
/// could otherwise expand to a very large value.
fn validate_part_count(list: Value) -> Result<Value, InputError> {
    const MAX_PART_COUNT: usize = 1000;
    if count_parts(&list) <= MAX_PART_COUNT {
        return Ok(list);
    }
    Err(InputError::new_without_path(
        "the list contains more than 1,000 parts, including nested parts.",
        "Remove some parts.",
    ))
}

/// Returns the number of parts in a resolved `value`, including `value` itself.
pub fn count_parts(value: &Value) -> usize {
    count_objects(value, |object| object.get("kind").is_some())
}

/// Returns the number of objects in `value`, at any depth, that satisfy `predicate`.
pub fn count_objects(value: &Value, predicate: fn(&Value) -> bool) -> usize {
    let count_nested = |inner| count_objects(inner, predicate);
    match value {
        Value::Object(keys) => {
            usize::from(predicate(value)) + keys.values().map(count_nested).sum::<usize>()
        }
        Value::Array(items) => items.iter().map(count_nested).sum(),
        _ => 0,
    }
}

fn validate_length(length: usize, unit_name: &str, range: ValueRange) -> Result<(), InputError> {
    if (range.min..=range.max).contains(&(length as f64)) {
        return Ok(());
    }
    let cause = format!(
        "the value has {length} {unit_name}, outside the range {} to {}.",
        canonicalize_number(range.min),
        canonicalize_number(range.max)
    );
    Err(InputError::new_without_path(
        cause,
        if (length as f64) < range.min { "Increase its length." } else { "Reduce its length." },
    ))
}

fn create_unknown_key_error(
    descriptor: &StructDescriptor,
    key: &str,
    values: &Value,
) -> InputError {
    let mut error =
        InputError::from_unknown_name("key", key, descriptor.fields.iter().map(|field| field.name));
    if let Some(nested_field) =
        descriptor.fields.iter().find(|field| values[field.name].get(key).is_some())
    {
        error.fix = format!(
            "To set this key of \"{0}\", write \"{0}\": {{\"{key}\": …}}. {1}",
            nested_field.name, error.fix
        );
    }
    error
}

fn create_type_error(param_type: ParamType, input: &Value) -> InputError {
    let (expected, fix) = match param_type {
        ParamType::Number | ParamType::Integer => {
            ("a number", "Write digits without quotes, with a point for decimals.")
        }
        ParamType::Boolean => ("true or false", "Write true or false, without quotes."),
        ParamType::Text | ParamType::ScriptSource | ParamType::Enum(_) => {
            ("a string", "Write it in quotes.")
        }
        ParamType::List(_) => ("a list", "Write the items in [ ], with commas between."),
        ParamType::Part(_) => (
            "a part",
            "Write the name of its kind in quotes, or {\"kind\": …} with its parameters.",
        ),
        ParamType::Struct(_) | ParamType::Optional(_) => {
            ("an object", "Write its keys and values in { }.")
        }
    };
    InputError::new_without_path(
        format!("{} is not {expected}.", truncate_for_message(&input.to_string())),
        fix,
    )
}
