//! A replay file gives the same battle even if its bots have since changed.

use wavebreak_core::ReplayRecorder;

use super::*;

fn record_replay(document: &BattleDocument) -> String {
    let mut recorder = ReplayRecorder::new(document, &Platform::default()).unwrap();
    std::iter::from_fn(|| recorder.record_turns(97)).collect()
}

fn create_melee() -> BattleDocument {
    let skipping_bot = json!({ "preset": "guess-factor", "skips": { "chance": 0.1 } });
    create_setup(
        json!({ "bots": [skipping_bot, "spinner", "basic-surfer"], "rounds": 3, "seed": 5 }),
    )
    .into()
}

fn parse_edited_replay(
    edit: impl FnOnce(&mut Value),
) -> Result<BattleDocument, wavebreak_core::InputError> {
    let mut file = serde_json::from_str(&record_replay(&create_melee())).unwrap();
    edit(&mut file);
    BattleDocument::parse_file(&file.to_string())
}

#[test]
fn replay_reproduces_results_and_debug_output() {
    let file = record_replay(&create_melee());
    let replay = BattleDocument::parse_file(&file).unwrap();
    assert_eq!(
        replay.create_battle(&Platform::default()).run_to_end(),
        create_melee().create_battle(&Platform::default()).run_to_end()
    );
    let get_debug_json = |document: &BattleDocument| {
        json!(
            seek_timeline(document, BattleTime { round: 2, turn: 90 })
                .get_battle()
                .get_debug_output(0)
        )
    };
    assert_eq!(get_debug_json(&replay), get_debug_json(&create_melee()));
    assert!(record_replay(&replay) == file);
}

#[test]
fn infinite_command_values_round_trip() {
    let commands = json!({ "max_velocity": "Infinity", "turn_radar": "-Infinity" });
    let mut file: Value = serde_json::from_str(&record_replay(&create_melee())).unwrap();
    // Commands in a round's last turn are ignored, so the battle is unchanged.
    let turns = file["rounds"][0]["turns"].as_array_mut().unwrap();
    turns.last_mut().unwrap()["robots"][0]["orders"] = commands;
    let rerecorded = record_replay(&BattleDocument::parse_file(&file.to_string()).unwrap());
    assert_eq!(serde_json::from_str::<Value>(&rerecorded).unwrap(), file);
}

#[test]
fn replay_is_unaffected_by_changed_or_removed_parts() {
    let cases = [
        ("retuned", json!({ "preset": "spinner", "drive": { "speed": 3 } })),
        ("removed", json!({ "preset": "spinner", "drive": "no-such-drive" })),
    ];
    for (case, bot) in cases {
        let mut battle = parse_edited_replay(|file| file["setup"]["bots"][1] = bot)
            .unwrap()
            .create_battle(&Platform::default());
        assert_eq!(
            battle.run_to_end(),
            create_melee().create_battle(&Platform::default()).run_to_end(),
            "{case}"
        );
        assert!(
            !battle.follows_setup() && battle.get_debug_output(0).unwrap().panels.is_empty(),
            "{case}"
        );
    }
}

#[test]
fn invalid_replay_is_rejected_with_error_location() {
    type JsonEdit = fn(&mut Value);
    let cases: [(JsonEdit, &str); 4] = [
        (|file| file["rounds"][1]["turns"].as_array_mut().unwrap().truncate(50), "rounds[1].turns"),
        (
            |file| file["rounds"][0]["turns"][3]["robot_order"] = json!([0]),
            "rounds[0].turns[3].robot_order",
        ),
        (|file| file["rounds"] = json!([]), "rounds"),
        (|file| file["format"] = json!(2), "format"),
    ];
    for (edit, expected_location) in cases {
        assert_eq!(parse_edited_replay(edit).err().unwrap().location, expected_location);
    }
    let deeply_nested = format!("{{\"setup\": {}\"rules\":", "[".repeat(1 << 20));
    assert!(
        BattleDocument::parse_file(&deeply_nested).err().unwrap().cause.contains("recursion limit")
    );
}

#[test]
fn file_is_parsed_one_round_per_step_in_any_layout() {
    let recorded_text = record_replay(&create_melee());
    let mut file: Value = serde_json::from_str(&recorded_text).unwrap();
    file["names"][0] = json!(r#""rounds": [{ "recording": "#);
    file.sort_all_objects();
    for text in [recorded_text, format!("{file:#}").replace('\n', "\r\n")] {
        let mut parser = wavebreak_core::BattleDocumentParser::default();
        let (step_count, document) = (1..)
            .find_map(|step_count| Some((step_count, parser.parse_next(&text).unwrap()?)))
            .unwrap();
        // One step parses each of the three rounds, one validates each, one starts and one
        // finishes.
        assert_eq!(step_count, 8);
        assert_eq!(
            document.create_battle(&Platform::default()).run_to_end(),
            create_melee().create_battle(&Platform::default()).run_to_end()
        );
    }
}

#[test]
fn syntax_error_in_later_round_reports_its_line() {
    let mut lines: Vec<String> = record_replay(&create_melee()).lines().map(String::from).collect();
    let corrupted_index = lines.len() - 5;
    lines[corrupted_index].insert(0, '?');
    let error = BattleDocument::parse_file(&lines.join("\n")).err().unwrap();
    assert!(error.cause.contains(&format!("line {} column 1", corrupted_index + 1)), "{error}");
}
