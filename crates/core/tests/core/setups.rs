//! Tests of setup parsing: defaults and validation errors.

use wavebreak_engine::SeededRng;

use super::*;

#[test]
fn overrides_are_merged_into_preset() {
    // (case, bot, path in the resolved bot, value)
    let cases = [
        (
            "a part keeps the values that are not overridden",
            json!({"preset": "walls", "gun": {"power": 1}}),
            "/gun/targeter/angle",
            json!(90),
        ),
        (
            "a number is a fixed power",
            json!({"preset": "walls", "gun": {"power": 1}}),
            "/gun/power/power",
            json!(1),
        ),
        (
            "a name for the gun is its targeter",
            json!({"preset": "spinner", "gun": "linear"}),
            "/gun/power/power",
            json!(3),
        ),
        (
            "a new kind starts from its defaults",
            json!({"preset": "linear", "drive": "chasing"}),
            "/drive/distance",
            json!(140),
        ),
        (
            "a chain entry has defaults",
            json!({"chain": [{"drive": "walls"}]}),
            "/chain/0/when/kind",
            json!("always"),
        ),
        (
            "names are case-insensitive",
            json!({"preset": "Walls", "drive": "ERRATIC"}),
            "/preset",
            json!("walls"),
        ),
    ];
    for (case, bot, path, expected) in cases {
        assert_eq!(
            create_setup(json!({ "bots": [bot, "walls"] })).get_resolved_json()["bots"][0]
                .pointer(path),
            Some(&expected),
            "{case}"
        );
    }
}

#[test]
fn error_states_location_cause_and_fix() {
    let format_duel = |bot: &str| format!(r#"{{"bots": ["walls", {bot}]}}"#);
    let cases = [
        (
            format_duel(r#"{"preset": "linear", "drive": {"distance": 950}}"#),
            [
                "bots[1].drive.distance",
                "950 is outside the range 100 to 800 px",
                "The default is 400",
            ],
        ),
        (
            format_duel(r#"{"gun": "circuler"}"#),
            [
                "bots[1].gun.targeter.kind",
                "Did you mean \"circular\"?",
                "Available targeters: none,",
            ],
        ),
        (
            format_duel(r#"{"gun": {"kind": "linear"}}"#),
            ["bots[1].gun.kind", "no key called \"kind\"", "\"targeter\": {\"kind\""],
        ),
        (
            format_duel(r#"{"gun": {"power": 4}}"#),
            ["bots[1].gun.power", "4 is outside the range 0.1 to 3", "Choose a value"],
        ),
        (
            format_duel(r#"{"gun": {"range": "300"}}"#),
            ["bots[1].gun.range", "\"300\" is not a number", "without quotes"],
        ),
        (
            format_duel(r#"{"preset": "wall"}"#),
            ["bots[1].preset", "Did you mean \"walls\"?", "Available presets"],
        ),
        (
            format_duel(r#"{"chain": [{"drive": {}}]}"#),
            ["bots[1].chain[0].drive.kind", "has no \"kind\"", "still, walls"],
        ),
        (
            format_duel(r#"{"chain": {"0": {}}}"#),
            ["bots[1].chain", "has no index \"0\"", "complete list"],
        ),
        (format_duel(r#"{"start": {"x": 790}}"#), ["bots[1].start", "does not fit", "18 px"]),
        (
            format_duel(r#"{"color": "red;x"}"#),
            ["bots[1].color", "expected a color", "six hex digits"],
        ),
        (format_duel("7"), ["bots[1]", "expected a bot", "preset's name"]),
        (
            r#"{"bots": [{"start": {}}, {"start": {"x": 120}}]}"#.into(),
            ["bots[1].start", "overlaps that of bots[0]", "36 px"],
        ),
        (r#"{"bots": ["walls"]}"#.into(), ["bots", "2 to 20 bots, got 1", "minimal setup"]),
        (
            r#"{"bots": [], "round": 3}"#.into(),
            ["round", "Did you mean \"rounds\"?", "Available keys"],
        ),
        (r#"{"bots": [], "seed": 1.5}"#.into(), ["seed", "not an integer", "Round it"]),
        (
            r#"{"revision": 9, "novelty": 1}"#.into(),
            ["revision", "needs revision 9", "newer Wavebreak"],
        ),
        (
            "{\n\"seed\": 1\n\"rounds\": 2}".into(),
            ["line 3, column 1", "cannot be parsed", "comma"],
        ),
        (
            r#"{"seed": 1, "seed": 2}"#.into(),
            ["line 1, column 1", "duplicate key \"seed\"", "extra"],
        ),
        ("[".repeat(100_000), ["line 1, column 41", "nesting depth exceeds 40", "bracket"]),
    ];
    for (text, [location, cause, fix]) in cases {
        let error = Setup::parse_text(&text).err().unwrap();
        assert!(
            error.location == location && error.cause.contains(cause) && error.fix.contains(fix),
            "{text:.80}: {error}"
        );
    }
}

/// Returns a random value that the schema's `node` allows. The minimum, the maximum and the
/// interior of a range are equally likely.
fn generate_value(node: &Value, schema: &Value, rng: &mut SeededRng, depth: u32) -> Value {
    let mut pick_option = |alternatives: &Value| {
        let options: Vec<_> = alternatives
            .as_array()
            .unwrap()
            .iter()
            .filter(|option| option.get("x-shorthand").is_none())
            .collect();
        options[if depth > 8 { 0 } else { rng.sample_index(options.len() as u32) as usize }].clone()
    };
    if let Some(reference) = node["$ref"].as_str() {
        return generate_value(
            &pick_option(&schema.pointer(&reference[1..]).unwrap()["anyOf"]),
            schema,
            rng,
            depth,
        );
    }
    let get_number = |key: &str| node[key].as_f64().unwrap();
    match (node["x-shape"].as_str(), node["type"].as_str()) {
        (Some("optional" | "list"), _) => {
            generate_value(&pick_option(&node["anyOf"]), schema, rng, depth)
        }
        (Some("choice"), _) => pick_option(&node["oneOf"])["const"].clone(),
        (_, Some("object")) => {
            let mut object = json!({});
            for (key, field) in node["properties"].as_object().unwrap() {
                if key == "kind" {
                    object[key] = field["const"].clone();
                } else if !["preset", "color", "start", "skeleton"].contains(&key.as_str())
                    && rng.sample_bool(0.6)
                {
                    object[key] = generate_value(field, schema, rng, depth + 1);
                }
            }
            object
        }
        (_, Some("array")) => {
            let length = (get_number("minItems") as u32 + rng.sample_index(3))
                .min(get_number("maxItems") as u32);
            (0..length).map(|_| generate_value(&node["items"], schema, rng, depth + 1)).collect()
        }
        (_, Some(kind @ ("number" | "integer"))) => {
            let (min, max) = (get_number("minimum"), get_number("maximum"));
            let value = [min, max, rng.sample_range(min, max)][rng.sample_index(3) as usize];
            json!(if kind == "integer" { value.round() } else { value })
        }
        (_, Some("boolean")) => json!(rng.sample_bool(0.5)),
        (_, Some("string")) => json!("Ω <&>"),
        _ => Value::Null,
    }
}

#[test]
fn setups_generated_from_schema_round_trip_and_simulate() {
    let schema = wavebreak_core::schema::build_json_schema();
    let mut simulated_count = 0;
    for seed in 0..300 {
        let mut rng = SeededRng::new(seed, 0);
        let mut generated = generate_value(&schema, &schema, &mut rng, 0);
        generated["bots"] = generate_value(&schema["properties"]["bots"], &schema, &mut rng, 0);
        (generated["revision"], generated["rounds"]) = (json!(1), json!(2));
        // Parameters that are each in range can still be rejected in combination.
        let Ok(setup) = Setup::from_json(&generated) else { continue };
        assert_eq!(
            Setup::parse_text(&setup.encode_link()).unwrap().get_resolved_json(),
            setup.get_resolved_json()
        );
        assert_eq!(
            super::create_setup(setup.get_resolved_json().clone()).get_resolved_json(),
            setup.get_resolved_json()
        );
        let mut battle = create_battle(&setup);
        while battle.step_turn() && battle.get_world().get_total_turns() < 2500 {
            assert!(
                battle.get_commands().iter().all(|commands| {
                    [
                        commands.ahead,
                        commands.turn_body,
                        commands.turn_gun,
                        commands.turn_radar,
                        commands.fire,
                    ]
                    .into_iter()
                    .flatten()
                    .all(f64::is_finite)
                }),
                "{} at {:?}",
                setup.to_minimal_json(),
                battle.get_time()
            );
            if battle.get_time().turn % 200 == 99 {
                assert!(
                    !format!("{:?}", battle.get_debug_output(0)).contains("NaN"),
                    "{}",
                    setup.to_minimal_json()
                );
            }
        }
        simulated_count += 1;
    }
    assert!(simulated_count > 200, "{simulated_count}");
}

#[test]
fn oversized_battle_is_rejected_and_twenty_of_any_preset_are_accepted() {
    fn create_nested_arrays(depth: u32, leaf: &Value) -> Value {
        if depth == 0 {
            leaf.clone()
        } else {
            json!({ "kind": "array", "targeters": vec![create_nested_arrays(depth - 1, leaf); 8] })
        }
    }
    let create_bot =
        |depth, leaf: Value| json!({ "gun": { "targeter": create_nested_arrays(depth, &leaf) } });
    let axes = vec![json!({ "by": "distance", "slices": 9 }); 4];
    let large_grid = json!({ "kind": "segmented", "bins": 301, "store": { "axes": axes } });
    let large_knn = json!({ "kind": "knn", "store": { "capacity": 200_000 } });
    let cases = [
        (json!([create_bot(5, json!("array")), "walls"]), "more than 1,000 parts"),
        (
            json!(vec![create_bot(2, json!("knn")); 20]),
            "parts in total, and the limit per battle is 5000",
        ),
        (
            json!(vec![create_bot(1, large_grid); 20]),
            "MB in total, and the limit per battle is 1200",
        ),
        (
            json!(vec![create_bot(1, large_knn); 20]),
            "MB in total, and the limit per battle is 1200",
        ),
    ];
    for (bots, expected) in cases {
        let allocated = allocation_counter::measure(|| {
            let error = Setup::from_json(&json!({ "bots": &bots })).err().unwrap();
            assert!(error.cause.contains(expected), "{error}");
        });
        assert!(allocated.bytes_max < 100 << 20, "{expected}: {allocated:?}");
    }
    for preset in wavebreak_core::Revision::get_latest().get_presets() {
        create_setup(json!({ "bots": vec![&preset.name; 20] }));
    }
}

#[test]
fn color_and_revision_errors_quote_rejected_value() {
    let cases = [
        (json!({ "color": "reed" }), "expected a color in #rrggbb format, got \"reed\"."),
        (json!({ "revision": 1.5 }), "expected an integer of at least 1, got 1.5."),
        (json!({ "revision": "one" }), "expected an integer of at least 1, got \"one\"."),
    ];
    for (bot, expected_cause) in cases {
        let error = Setup::from_json(&json!({ "bots": [bot, "walls"] })).err().unwrap();
        assert_eq!(error.cause, expected_cause);
    }
}
