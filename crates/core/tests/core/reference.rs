//! `docs/parameters.md` is generated from the schema. `WAVEBREAK_BLESS=1` regenerates it.

use std::fmt::Write;

use super::*;

const REFERENCE_PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/parameters.md");
const HEADER: &str = "# Parameters

Every key of a [setup](setups.md), and every kind of part, generated from their declarations.
`wavebreak bots NAME` prints in full a default that is shown here only by its kind or its length.
";

#[test]
fn parameter_reference_matches_schema() {
    let schema = wavebreak_core::schema::build_json_schema();
    let mut page = format!("{HEADER}\n## Setup\n{}", format_table(&schema));
    for (name, definition) in schema["$defs"].as_object().unwrap() {
        let variants = definition["anyOf"].as_array().unwrap();
        write!(page, "\n## {name}\n").unwrap();
        for object in variants
            .iter()
            .filter(|variant| variant["properties"].is_object() && variant["x-shorthand"] != true)
        {
            if let Some(kind) = object["title"].as_str() {
                write!(page, "\n### {name}: `{kind}`\n").unwrap();
            }
            page += &format_table(object);
        }
    }
    if std::env::var_os("WAVEBREAK_BLESS").is_some() {
        std::fs::write(REFERENCE_PATH, &page).unwrap();
    }
    assert!(
        std::fs::read_to_string(REFERENCE_PATH).unwrap() == page,
        "docs/parameters.md is out of date: run this test with WAVEBREAK_BLESS=1"
    );
}

#[test]
fn field_title_is_its_rust_name_or_its_explicit_label() {
    let schema = wavebreak_core::schema::build_json_schema();
    // (family, kind, JSON key, expected title)
    for (family, kind, key, expected) in [
        ("drive", "surfing", "shyness", "Proximity penalty"),
        ("store", "knn", "min_k", "Min neighbors"),
    ] {
        let variants = schema["$defs"][family]["anyOf"].as_array().unwrap();
        let variant = variants.iter().find(|variant| variant["title"] == kind).unwrap();
        assert_eq!(variant["properties"][key]["title"], expected);
    }
}

fn format_table(object: &Value) -> String {
    let mut rows = String::new();
    for (key, node) in
        object["properties"].as_object().unwrap().iter().filter(|(key, _)| *key != "kind")
    {
        let choices = node["oneOf"].as_array().into_iter().flatten();
        let choices: String = choices
            .map(|choice| {
                format!("<br>`{}`: {}", choice["const"].as_str().unwrap(), format_help(choice))
            })
            .collect();
        writeln!(
            rows,
            "| `{key}` | {} | {} | {} | {}{choices} |",
            node["title"].as_str().unwrap(),
            format_default(&node["default"]),
            format_allowed_values(node),
            format_help(node)
        )
        .unwrap();
    }
    let header = if rows.is_empty() {
        ""
    } else {
        "\n| Key | Label | Default | Allowed | Meaning |\n| --- | --- | --- | --- | --- |\n"
    };
    format!("\n{}\n{header}{rows}", format_help(object))
}

fn format_help(node: &Value) -> String {
    node["description"]
        .as_str()
        .unwrap_or_default()
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
}

fn format_default(value: &Value) -> String {
    match value {
        Value::Null => "none".into(),
        Value::Array(items) => format!("a list of {}", items.len()),
        Value::Object(keys) => keys.get("kind").map_or("see its section".into(), format_default),
        Value::String(text) if text.contains('\n') => "an example".into(),
        Value::String(text) if text.is_empty() => "empty".into(),
        Value::String(text) => format!("`{text}`"),
        other => other.to_string(),
    }
}

fn format_allowed_values(node: &Value) -> String {
    let first_variant = &node["anyOf"][0];
    if let Some(name) = node["$ref"].as_str().and_then(|reference| reference.rsplit('/').next()) {
        return format!("[{name}](#{})", name.to_lowercase());
    }
    let format_range = || {
        format!("{} to {} {}", node["minimum"], node["maximum"], node["x-unit"].as_str().unwrap())
    };
    match node["x-shape"].as_str().unwrap() {
        "number" => format_range().trim_end().into(),
        "integer" => format!("{}, integer", format_range().trim_end()),
        "flag" => "true or false".into(),
        "choice" => "a name".into(),
        "text" | "code" => format!("up to {} characters", node["maxLength"]),
        "optional" => format!("{}, or null", format_allowed_values(first_variant)),
        "list" => format!(
            "{} to {} of {}",
            first_variant["minItems"],
            first_variant["maxItems"],
            format_allowed_values(&first_variant["items"])
        ),
        other => panic!("{other}"),
    }
}
