//! Each panel of a part or store carries that part's path in the bot's resolved setup.

use serde_json::{Value, json};
use wavebreak_core::Revision;

use crate::{create_battle, create_setup};

/// Plays `bot` for 100 turns, and returns the JSON of its panels that have a `setup_path`.
fn collect_part_panels(bot: &Value) -> Vec<Value> {
    let mut battle = create_battle(&create_setup(json!({ "bots": [bot, "linear"] })));
    (0..100).for_each(|_| _ = battle.step_turn());
    let panels = battle.get_debug_output(0).unwrap().panels.into_iter().map(|panel| json!(panel));
    panels.filter(|panel| panel.get("side").is_some()).collect()
}

#[test]
fn setup_path_of_every_preset_panel_resolves_to_part_of_that_kind() {
    let revision = Revision::get_latest();
    let mut panel_kinds = std::collections::BTreeSet::new();
    for preset in revision.get_presets() {
        let bot = json!(preset.name);
        let resolved_bot = revision.resolve_bot(&bot).unwrap();
        for panel in collect_part_panels(&bot) {
            let setup_path = panel["setup_path"].as_str().unwrap();
            let pointer = format!("/{}", setup_path.replace(['.', '['], "/").replace(']', ""));
            let part = resolved_bot.pointer(&pointer).unwrap_or(&Value::Null);
            let panel_kind = panel["panel"].as_str().unwrap();
            let is_expected_kind = match panel_kind {
                "histogram" if panel["side"] == "gun" => part["store"].is_object(),
                "histogram" => part["kind"] == "surfing",
                "neighbours" => part["kind"] == "knn" && part["max_k"].is_number(),
                "tree" => part["kind"] == "tree" && part["skeleton"].is_string(),
                kind => part["kind"] == kind,
            };
            assert!(is_expected_kind, "{bot}: the {panel_kind} panel's {setup_path} is {part}");
            panel_kinds.insert(panel_kind.to_owned());
        }
    }
    assert_eq!(Vec::from_iter(panel_kinds), ["array", "grid", "histogram", "neighbours", "tree"]);
}

#[test]
fn setup_paths_distinguish_identical_stores_in_nested_and_inactive_parts() {
    let danger = json!({ "kind": "bullets", "model": { "store": "tree" } });
    let surfing = json!({ "kind": "surfing", "dangers": [danger, "detector", danger] });
    let shading =
        json!({ "kind": "shading", "targeter": { "kind": "array", "targeters": ["tree"] } });
    let bot = json!({
        "chain": [
            { "when": "always", "radar": "lock" },
            { "when": { "kind": "round", "min": 9, "max": 9 }, "drive": { "kind": "array", "drives": [surfing] } },
        ],
        "gun": { "targeter": { "kind": "protected", "targeter": shading } },
    });
    let panels = collect_part_panels(&bot);
    let setup_paths: Vec<_> = panels.iter().map(|panel| &panel["setup_path"]).collect();
    let expected = [
        "gun.targeter.targeter.targeter.targeters[0]",
        "gun.targeter.targeter.targeter.targeters[0].store",
        "gun.targeter.targeter.targeter",
        "chain[1].drive.drives[0]",
        "chain[1].drive.drives[0].dangers[0].model.store",
        "chain[1].drive.drives[0].dangers[2].model.store",
        "chain[1].drive",
    ];
    assert_eq!(setup_paths, expected);
}
