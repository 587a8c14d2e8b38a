//! The JSON Schema of a setup, from which the page's controls, its types and the reference are
//! generated.

use serde_json::{Value, json};
use wavebreak_params::{Param, ParamType, SchemaBuilder, allow_schema_key};
use wavebreak_protocol::MAX_TANKS;

use super::{BattleConfig, Revision};

/// Returns the schema for the latest revision. `x-presets` lists that revision's presets.
pub fn build_json_schema() -> Value {
    let revision = Revision::get_latest();
    let ParamType::Struct(descriptor) = BattleConfig::get_param_type() else {
        unreachable!("BattleConfig is a struct parameter")
    };
    let mut defaults = Value::clone(&revision.get_resolver().get_struct_defaults(descriptor));
    defaults["revision"] = revision.number.into();
    let mut builder = SchemaBuilder::new(revision.get_resolver());
    let mut root = builder.build_object(descriptor, &defaults);

    // A bot may also be a preset's name, and a setup needs at least two bots.
    let preset_names: Vec<&str> =
        revision.get_presets().iter().map(|preset| preset.name.as_str()).collect();
    if let Some(variants) = builder.definitions["Entrant"]["anyOf"].as_array_mut() {
        variants.push(json!({ "x-shorthand": true, "enum": preset_names }));
        allow_schema_key(&mut variants[0]);
        let properties = &mut variants[0]["properties"];
        properties["color"]["anyOf"][0]["format"] = "color".into();
        properties["color"]["anyOf"][0]["pattern"] = "^#[0-9a-fA-F]{6}$".into();
        properties["name"]["pattern"] = r"^[^\u0000-\u001f\u007f-\u009f]*$".into();
        // An `enum` would narrow the generated TypeScript type, which is `string`.
        properties["preset"]["anyOf"][0]["pattern"] =
            format!("^({})$", preset_names.join("|")).into();
        properties["preset"]["examples"] = json!(preset_names);
        // A saved bot has a `revision` key, which resolving the bot removes.
        let mut saved_bot = variants[0].clone();
        saved_bot["title"] = "SavedBot".into();
        saved_bot["x-shorthand"] = true.into();
        saved_bot["required"] = json!(["revision"]);
        saved_bot["properties"]["revision"] =
            json!({ "type": "integer", "minimum": 1, "maximum": revision.number });
        variants.push(saved_bot);
    }
    // The page can display a heading in another angle convention.
    builder.definitions["Start"]["anyOf"][0]["properties"]["heading"]["format"] = "heading".into();
    let bots = &mut root["properties"]["bots"];
    bots["anyOf"] = json!([{ "type": "array", "items": bots["anyOf"][0]["items"], "minItems": 2, "maxItems": MAX_TANKS }]);

    root["properties"]["revision"]["maximum"] = revision.number.into();
    allow_schema_key(&mut root);
    root["$schema"] = "https://json-schema.org/draft/2020-12/schema".into();
    root["title"] = "Setup".into();
    root["x-shape"] = "record".into();
    root["required"] = json!(["bots"]);
    root["x-presets"] = revision
        .get_presets()
        .iter()
        .map(|preset| json!({ "name": preset.name, "description": preset.description }))
        .collect();
    root["$defs"] = builder.definitions.into();
    root
}
