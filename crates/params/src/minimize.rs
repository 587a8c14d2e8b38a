//! The inverse of resolution: computes the minimal input that resolves to a value.

use serde_json::Map;

use crate::{ParamType, Resolver, StructDescriptor, Value};

impl Resolver {
    /// Returns the changes that turn `base` into `value`. Both must be resolved; `base` may be
    /// null.
    pub fn minimize_value(&self, param_type: ParamType, value: &Value, base: &Value) -> Value {
        match (param_type, value) {
            (ParamType::Optional(inner), _) if !value.is_null() => {
                self.minimize_value(inner(), value, base)
            }
            (ParamType::Struct(descriptor), _) if base.is_null() => self
                .collect_changed_fields(descriptor, value, &self.get_struct_defaults(descriptor))
                .into(),
            (ParamType::Struct(descriptor), _) => {
                self.collect_changed_fields(descriptor, value, base).into()
            }
            (ParamType::Part(family), _) => {
                let Some(kind) = family.find_variant(value) else { return value.clone() };
                if base["kind"] == kind.name {
                    return self
                        .collect_changed_fields(kind.get_struct_descriptor(), value, base)
                        .into();
                }
                let mut changes = self.collect_changed_fields(
                    kind.get_struct_descriptor(),
                    value,
                    &self.get_variant_defaults(family, kind),
                );
                if changes.is_empty() {
                    return kind.name.into();
                }
                changes.shift_insert(0, "kind".into(), kind.name.into());
                changes.into()
            }
            (ParamType::List(get_item_type), Value::Array(items)) => {
                let complete_list = items
                    .iter()
                    .map(|value| self.minimize_value(get_item_type(), value, &Value::Null))
                    .collect();
                let Some(base_items) =
                    base.as_array().filter(|base_items| base_items.len() == items.len())
                else {
                    return complete_list;
                };
                let changes_by_index: Value = (items.iter().zip(base_items).enumerate())
                    .filter(|(_, (value, base))| value != base)
                    .map(|(index, (value, base))| {
                        (index.to_string(), self.minimize_value(get_item_type(), value, base))
                    })
                    .collect();
                if changes_by_index.to_string().len() < complete_list.to_string().len() {
                    changes_by_index
                } else {
                    complete_list
                }
            }
            _ => value.clone(),
        }
    }

    fn collect_changed_fields(
        &self,
        descriptor: &StructDescriptor,
        value: &Value,
        base: &Value,
    ) -> Map<String, Value> {
        (descriptor.fields.iter())
            .filter(|field| value[field.name] != base[field.name])
            .map(|field| {
                (
                    field.name.into(),
                    self.minimize_value((field.get_type)(), &value[field.name], &base[field.name]),
                )
            })
            .collect()
    }
}
