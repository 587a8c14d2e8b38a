//! Lists the parameters in which two bots differ.

use serde::Serialize;
use serde_json::Value;
use wavebreak_params::{ParameterPath, ScriptParameter};

use super::parameter::NumericParameter;
use crate::battle::Contestant;

/// A path at which two bots differ. A value that one bot lacks is null.
#[derive(Clone, Serialize)]
pub(crate) struct ParameterDiff {
    pub path: ParameterPath,
    pub old: Value,
    pub new: Value,
}

/// Returns the differences in behavior between `old` and `new`. A part whose kind changed is one
/// difference.
pub(crate) fn diff_contestants(old: &Contestant, new: &Contestant) -> Vec<ParameterDiff> {
    let mut diffs = Vec::new();
    if let (Contestant::Bot(_), Contestant::Bot(_)) = (old, new) {
        diff_values(
            ParameterPath::default(),
            &old.to_behavior_json(),
            &new.to_behavior_json(),
            &mut diffs,
        );
    } else if old != new {
        diffs.push(ParameterDiff {
            path: ParameterPath::new("bot"),
            old: old.get_name().into(),
            new: new.get_name().into(),
        });
    }
    // Report a numeric parameter under the path that a sweep uses for it.
    for parameter in NumericParameter::list_parameters(old) {
        if let Some(diff) = diffs.iter_mut().find(|diff| diff.path == parameter.full_path) {
            diff.path = parameter.path;
        }
    }
    diffs
}

fn diff_values(path: ParameterPath, old: &Value, new: &Value, diffs: &mut Vec<ParameterDiff>) {
    match (old, new) {
        _ if old == new => {}
        (Value::Object(entries), Value::Object(_)) if old["kind"] == new["kind"] => {
            entries
                .iter()
                .for_each(|(key, old)| diff_values(path.join_key(key), old, &new[key], diffs));
        }
        (Value::String(old_source), Value::String(new_source))
            if path.as_str().ends_with("source") || path.as_str() == "script" =>
        {
            diff_scripts(path, old_source, new_source, diffs);
        }
        (Value::Array(old_items), Value::Array(new_items)) => {
            for index in 0..old_items.len().max(new_items.len()) {
                diff_values(path.join_index(index), &old[index], &new[index], diffs);
            }
        }
        _ => diffs.push(ParameterDiff { path, old: old.clone(), new: new.clone() }),
    }
}

/// Appends to `diffs` each script parameter whose value changed, and one entry if the remaining
/// source differs.
fn diff_scripts(path: ParameterPath, old: &str, new: &str, diffs: &mut Vec<ParameterDiff>) {
    let mut aligned_source = old.to_string();
    for new_declaration in ScriptParameter::parse_declarations(new) {
        let Ok(old_declaration) =
            ScriptParameter::find_by_name(&aligned_source, new_declaration.name)
        else {
            continue;
        };
        if old_declaration.value != new_declaration.value {
            diffs.push(ParameterDiff {
                path: path.join_key(new_declaration.name),
                old: old_declaration.value.into(),
                new: new_declaration.value.into(),
            });
            aligned_source = old_declaration
                .rewrite_source(&aligned_source, &new_declaration.value.into())
                .unwrap_or_else(|_| aligned_source.clone());
        }
    }
    if aligned_source != new {
        diffs.push(ParameterDiff { path, old: "its code".into(), new: "other code".into() });
    }
}

/// Formats `value` briefly: an object is represented by its first value, which for a part is its
/// kind.
pub(crate) fn format_value(value: &Value) -> String {
    match value {
        Value::Null => "none".into(),
        Value::String(text) => text.clone(),
        Value::Object(entries) => entries.values().next().map(format_value).unwrap_or_default(),
        other => other.to_string(),
    }
}
