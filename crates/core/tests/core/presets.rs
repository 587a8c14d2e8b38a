//! Tests of the presets' relative strength and of their released values.

use wavebreak_core::Revision;

use super::*;

#[test]
fn guess_factor_scores_over_65_percent_against_head_on() {
    let share = measure_score_share("guess-factor", "head-on", 20);
    assert!(share > 65.0, "{share}");
}

#[test]
fn simple_targeters_deal_more_damage_against_matching_movement() {
    let measure_damage_per_turn = |targeter: &str, target: &str| {
        let bots = json!([{ "gun": targeter }, { "preset": target, "gun": "none" }]);
        let results = create_battle(&create_setup(json!({ "bots": bots }))).run_to_end();
        results.results[0].score.bullet_damage as f64 / results.turn_count as f64
    };
    assert!(
        measure_damage_per_turn("linear", "walls")
            > 2.0 * measure_damage_per_turn("head-on", "walls")
    );
    assert!(
        measure_damage_per_turn("circular", "spinner")
            > 2.0 * measure_damage_per_turn("linear", "spinner")
    );
}

#[test]
fn every_armed_preset_damages_sitting_duck() {
    for preset in
        Revision::get_latest().get_presets().iter().filter(|preset| preset.name != "sitting-duck")
    {
        let results = create_battle(&create_setup(
            json!({ "bots": [preset.name, "sitting-duck"], "rounds": 5 }),
        ))
        .run_to_end()
        .results;
        assert!(results[0].score.bullet_damage > 100, "{results:?}");
    }
}

/// Links specify their revision, so a released revision's values must not change.
#[test]
fn released_revision_values_are_unchanged() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/revision-1.json");
    let revision = Revision::from_number(1).unwrap();
    let presets: Value = revision
        .get_presets()
        .iter()
        .map(|preset| (&preset.name, revision.find_preset(&preset.name).unwrap().clone()))
        .collect();
    let schema = wavebreak_core::schema::build_json_schema();
    let collect_defaults = |object: &Value| -> Value {
        let properties = object["properties"].as_object().into_iter().flatten();
        properties
            .filter(|(key, _)| *key != "kind")
            .map(|(key, node)| (key, node["default"].clone()))
            .collect()
    };
    let mut defaults = json!({ "setup": collect_defaults(&schema) });
    for (name, definition) in schema["$defs"].as_object().unwrap() {
        for object in definition["anyOf"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|variant| variant["type"] == "object" && variant["x-shorthand"] != true)
        {
            defaults[format!("{name} {}", object["title"].as_str().unwrap_or_default()).trim()] =
                collect_defaults(object);
        }
    }
    let actual = json!({ "defaults": defaults, "presets": presets });
    assert_pinned_values(
        &actual,
        &serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap(),
        "",
    );
    // Blessing runs after the assertion, so it adds new values but cannot hide a changed one.
    if std::env::var_os("WAVEBREAK_BLESS").is_some() {
        let format_section = |key: &str| {
            let lines: Vec<_> = actual[key]
                .as_object()
                .unwrap()
                .iter()
                .map(|(name, value)| format!("    {name:?}: {value}"))
                .collect();
            format!("  {key:?}: {{\n{}\n  }}", lines.join(",\n"))
        };
        std::fs::write(
            path,
            format!("{{\n{},\n{}\n}}\n", format_section("defaults"), format_section("presets")),
        )
        .unwrap();
    }
}

/// Asserts that `actual` contains every value of `pinned` unchanged. Additional keys are allowed.
pub fn assert_pinned_values(actual: &Value, pinned: &Value, path: &str) {
    match pinned {
        Value::Object(keys) => keys.iter().for_each(|(key, value)| {
            let actual = actual.get(key).unwrap_or_else(|| panic!("{path}.{key} is missing"));
            assert_pinned_values(actual, value, &format!("{path}.{key}"))
        }),
        Value::Array(items)
            if actual.as_array().is_some_and(|actual| actual.len() == items.len()) =>
        {
            items.iter().enumerate().for_each(|(index, item)| {
                assert_pinned_values(&actual[index], item, &format!("{path}[{index}]"))
            });
        }
        _ => assert_eq!(actual, pinned, "{path}"),
    }
}

#[test]
#[should_panic(expected = ".bot.start is missing")]
fn pinned_values_assertion_detects_removed_null_key() {
    assert_pinned_values(&json!({ "bot": {} }), &json!({ "bot": { "start": null } }), "");
}

#[test]
fn bots_starting_out_of_radar_range_find_each_other() {
    let create_bot = |preset, x| json!({ "preset": preset, "start": { "x": x, "y": x } });
    // These presets move like Robocode's samples, independently of the enemy.
    let non_seeking_presets = ["sitting-duck", "walls", "spinner", "crazy"];
    for preset in Revision::get_latest()
        .get_presets()
        .iter()
        .filter(|preset| !non_seeking_presets.contains(&&*preset.name))
    {
        let bots = [create_bot(&*preset.name, 300), create_bot("tracker", 4700)];
        let field = json!({ "width": 5000, "height": 5000 });
        let mut battle =
            create_battle(&create_setup(json!({ "bots": bots, "field": field, "rounds": 1 })));
        battle.run_to_end();
        assert!(
            get_bot_stats(&battle, 0).guns.iter().any(|gun| gun.shot_count > 0),
            "{}",
            preset.name
        );
    }
}
