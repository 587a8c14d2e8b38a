//! Links with a time, replay files, figures and saved bots.

use serde_json::json;

use super::*;

#[test]
fn replay_reproduces_results_and_is_valid_trace() {
    let directory = tempfile::tempdir().unwrap();
    for name in ["duel.json", "duel.json.gz"] {
        let path = directory.path().join(name);
        let file = path.to_str().unwrap();
        let expected = run_for_json(&[
            "battle",
            "linear",
            "spinner",
            "--rounds=2",
            "--json",
            "--record",
            file,
        ]);
        assert_eq!(run_for_json(&["battle", file, "--json"]), expected);
        assert_eq!(
            run_for_json(&["trace", file])["results"][0]["score"],
            expected["results"][0]["score"]
        );
        assert!(
            expect_input_error(run_with_input(&["battle", file, "--seed=2"], b""))
                .contains("fixed by the file")
        );
    }
}

#[test]
fn robocode_trace_runs_as_battle_but_has_no_link() {
    let path = get_test_data_path("traces/melee-3-322.json.gz");
    let path = path.to_str().unwrap();
    let (battle_report, trace_report) =
        (run_for_json(&["battle", path, "--json"]), run_for_json(&["trace", path]));
    for robot_index in 0..3 {
        assert_eq!(
            battle_report["results"][robot_index]["score"],
            trace_report["results"][robot_index]["score"]
        );
    }
    assert!(
        expect_input_error(run_with_input(&["link", path], b"")).contains("Send the file itself")
    );
}

#[test]
fn figure_uses_link_time_and_view_and_escapes_names() {
    let bot = r#"{"preset": "guess-factor", "name": "<script>&"}"#;
    let view_arguments = [bot, "walls", "--at=2:90", "--overlays=waves,escape", "--overlays=none"];
    let link = run_for_text(&[&["link"], &view_arguments[..]].concat());
    let svg = run_for_text(&["figure", &link]);
    assert_eq!(svg, run_for_text(&[&["figure"], &view_arguments[..]].concat()));
    assert!(svg.contains("<title>&lt;script&gt;&amp; v walls: round 2, turn 90</title>"));
    assert!(svg.contains(">+1</text>") && !svg.contains("<script"));
    assert!(!run_for_text(&["figure", &link, "--overlays=waves"]).contains(">+1</text>"));
    let message = expect_input_error(run_with_input(&["figure", &link, "--overlays=wave"], b""));
    assert!(message.contains("Did you mean \"waves\"?"), "{message}");
}

#[test]
fn saved_bots_include_revision() {
    let directory = tempfile::tempdir().unwrap();
    assert_eq!(run_for_json(&["bots", "linear"])["revision"], 1);
    let write_export = |revision: u32| {
        let saved = json!({ "revision": revision, "bot": { "preset": "linear", "name": "Mine" } });
        write_file(
            &directory,
            "mine.json",
            json!({ "wavebreak_bots": 1, "bots": [saved] }).to_string(),
        )
    };
    assert_eq!(run_for_json(&["bots", &write_export(1)])["name"], "Mine");
    assert!(
        expect_input_error(run_with_input(&["bots", &write_export(99)], b""))
            .contains("needs revision 99")
    );

    let tuned = write_file(&directory, "tuned.json", "");
    let tune =
        "tune linear --vary gun.power --against walls --generations 1 --confirm 6 --rounds 1";
    run_for_text(&[split_arguments(tune), vec!["--save", &tuned, "--force"]].concat());
    let tuned: Value = serde_json::from_slice(&std::fs::read(tuned).unwrap()).unwrap();
    assert_eq!(tuned["revision"], 1);
}

#[test]
fn multi_bot_export_is_accepted_by_lab_and_rejected_by_battle() {
    let directory = tempfile::tempdir().unwrap();
    let saved = [("Ann", "linear"), ("Bo", "sitting-duck")]
        .map(|(name, preset)| json!({ "revision": 1, "bot": { "preset": preset, "name": name } }));
    let file = write_file(
        &directory,
        "all.json",
        json!({ "wavebreak_bots": 1, "bots": saved }).to_string(),
    );
    let report = run_for_json(&["rumble", &file, "--rounds", "1", "--json"]);
    assert_eq!([0, 1].map(|rank| &report["ranking"][rank]["name"]), ["Ann", "Bo"]);
    assert!(
        expect_input_error(run_with_input(&["battle", &file, "walls"], b""))
            .contains("exactly one bot")
    );
}
