//! Builds the JSON Schema of parameter types, for editors, the page's controls and the reference.
//!
//! A field's `title` is its label in the page.
//!
//! Every node has an `x-shape`. Structs and families are in `$defs`. The first entry of a struct's
//! `anyOf` is its object; a family's `anyOf` has one object for each kind, whose `title` is the
//! kind's name. Entries marked `x-shorthand` are the alternative forms that a setup accepts.

use serde_json::{Map, json};

use crate::resolve::canonicalize_number;
use crate::{ParamType, Resolver, StructDescriptor, UnionDescriptor, Value, ValueRange};

const SCHEMA_KEY: &str = "$schema";

pub struct SchemaBuilder<'a> {
    resolver: &'a Resolver,
    /// The `$defs` that the nodes built so far refer to.
    pub definitions: Map<String, Value>,
}

impl<'a> SchemaBuilder<'a> {
    pub fn new(resolver: &'a Resolver) -> Self {
        Self { resolver, definitions: Map::new() }
    }

    /// Returns the object schema of `descriptor`, with the field defaults in `defaults`.
    pub fn build_object(
        &mut self,
        descriptor: &'static StructDescriptor,
        defaults: &Value,
    ) -> Value {
        let mut properties = Map::new();
        for field in descriptor.fields {
            let mut node = self.build_node((field.get_type)(), field.range);
            #[cfg(not(target_arch = "wasm32"))]
            {
                node["title"] = format_label(field.label).into();
            }
            node["description"] = field.help.trim().into();
            node["default"] = defaults[field.name].clone();
            if field.is_primary {
                node["x-primary"] = true.into();
            }
            properties.insert(field.name.into(), node);
        }
        json!({
            "type": "object",
            "description": descriptor.help.trim(),
            "properties": properties,
            "additionalProperties": false,
        })
    }

    pub fn build_node(&mut self, param_type: ParamType, range: ValueRange) -> Value {
        let (min, max) = (canonicalize_number(range.min), canonicalize_number(range.max));
        let build_number_node = |name| json!({ "x-shape": name, "type": name, "minimum": min, "maximum": max, "x-unit": range.unit });
        let build_string_node =
            |name| json!({ "x-shape": name, "type": "string", "minLength": min, "maxLength": max });
        match param_type {
            ParamType::Number => build_number_node("number"),
            ParamType::Integer => build_number_node("integer"),
            ParamType::Boolean => json!({ "x-shape": "flag", "type": "boolean" }),
            ParamType::Text => build_string_node("text"),
            ParamType::ScriptSource => build_string_node("code"),
            ParamType::Enum(choices) => {
                let choices: Vec<_> = choices
                    .iter()
                    .map(
                        |choice| json!({ "const": choice.name, "description": choice.help.trim() }),
                    )
                    .collect();
                json!({ "x-shape": "choice", "oneOf": choices })
            }
            ParamType::List(get_item_type) => {
                let changed_item = self.build_node(get_item_type(), ValueRange::UNCONSTRAINED);
                let mut new_item = changed_item.clone();
                if matches!(get_item_type(), ParamType::Part(_)) {
                    // An item of a complete list has no base from which to inherit its kind.
                    new_item["required"] = json!(["kind"]);
                }
                assert!(
                    range.max < ValueRange::UNCONSTRAINED.max,
                    "a list must declare its maximum length"
                );
                let indices = Vec::from_iter((0..range.max as u32).map(|index| index.to_string()));
                json!({
                    "x-shape": "list",
                    "anyOf": [
                        { "type": "array", "items": new_item, "minItems": min, "maxItems": max },
                        {
                            "x-shorthand": true,
                            "type": "object",
                            "propertyNames": { "pattern": format!("^({})$", indices.join("|")) },
                            "additionalProperties": changed_item,
                        },
                    ],
                })
            }
            ParamType::Optional(inner) => {
                json!({ "x-shape": "optional", "anyOf": [self.build_node(inner(), range), { "type": "null" }] })
            }
            ParamType::Struct(descriptor) => {
                self.build_reference("record", descriptor.name, |builder| {
                    builder.build_struct_alternatives(descriptor)
                })
            }
            ParamType::Part(family) => {
                self.build_reference("part", &family.noun.replace(' ', "-"), |builder| {
                    builder.build_union_alternatives(family)
                })
            }
        }
    }

    fn build_reference(
        &mut self,
        shape_name: &str,
        name: &str,
        build_alternatives: impl FnOnce(&mut Self) -> Vec<Value>,
    ) -> Value {
        if !self.definitions.contains_key(name) {
            // The placeholder ends the recursion for a part that contains parts of its own family.
            self.definitions.insert(name.into(), Value::Null);
            let alternatives = build_alternatives(self);
            self.definitions[name] = json!({ "x-shape": shape_name, "anyOf": alternatives });
        }
        json!({ "x-shape": shape_name, "$ref": format!("#/$defs/{name}") })
    }

    fn build_struct_alternatives(&mut self, record: &'static StructDescriptor) -> Vec<Value> {
        let mut alternatives =
            vec![self.build_object(record, &self.resolver.get_struct_defaults(record))];
        if let Some(ParamType::Part(family)) =
            record.get_shorthand_field().map(|field| (field.get_type)())
        {
            alternatives.push(build_kind_name_schema(family));
        }
        alternatives
    }

    fn build_union_alternatives(&mut self, family: &UnionDescriptor) -> Vec<Value> {
        let mut alternatives = Vec::new();
        for kind in family.kinds {
            let mut object = self.build_object(
                kind.get_struct_descriptor(),
                &self.resolver.get_variant_defaults(family, kind),
            );
            object["title"] = kind.name.into();
            if !kind.help.is_empty() {
                object["description"] = kind.help.trim().into();
            }
            if let Some(properties) = object["properties"].as_object_mut() {
                properties.shift_insert(0, "kind".into(), json!({ "const": kind.name }));
            }
            alternatives.push(object);
        }
        alternatives.push(build_kind_name_schema(family));
        if family.accepts_number {
            let field = &family.kinds[0].get_struct_descriptor().fields[0];
            let mut number = self.build_node((field.get_type)(), field.range);
            number["x-shorthand"] = true.into();
            alternatives.push(number);
        }
        alternatives
    }
}

/// Allows the key that [`remove_schema_key`] removes in `object`. The key is not added to
/// `properties`, from which the controls and the reference are generated.
pub fn allow_schema_key(object: &mut Value) {
    object["patternProperties"] = json!({ r"^\$schema$": { "type": "string" } });
}

/// Removes `"$schema": URL`, which only identifies the file's schema to an editor.
pub fn remove_schema_key(object: &mut Map<String, Value>) {
    if object.get(SCHEMA_KEY).is_some_and(Value::is_string) {
        object.shift_remove(SCHEMA_KEY);
    }
}

/// Converts a name such as `proximity_penalty` to "Proximity penalty".
#[cfg(not(target_arch = "wasm32"))]
fn format_label(name: &str) -> String {
    let mut label = name.replace('_', " ");
    if let Some(initial) = label.get_mut(..1) {
        initial.make_ascii_uppercase();
    }
    label
}

fn build_kind_name_schema(family: &UnionDescriptor) -> Value {
    json!({ "x-shorthand": true, "enum": family.kinds.iter().map(|kind| kind.name).collect::<Vec<_>>() })
}
