//! `battle`, `link` and `bots`.

use std::fs;

use serde_json::{Value, json};

use super::*;

#[test]
fn cli_reproduces_pinned_fingerprints() {
    let cases: Vec<Value> =
        serde_json::from_slice(&fs::read(get_test_data_path("fingerprints.json")).unwrap())
            .unwrap();
    assert!(cases.len() >= 4);
    for case in cases {
        assert_eq!(
            run_for_json(&["battle", &case["setup"].to_string(), "--json"])["fingerprint"],
            case["fingerprint"],
            "{}",
            case["setup"]
        );
    }
}

#[test]
fn results_are_in_setup_order_with_score_percentages() {
    let report = run_for_json(&[
        "battle",
        "sitting-duck",
        "linear",
        "sitting-duck",
        "--rounds",
        "2",
        "--json",
    ]);
    let get_column = |key: &str| {
        report["results"].as_array().unwrap().iter().map(|bot| bot[key].clone()).collect::<Vec<_>>()
    };
    assert_eq!(get_column("name"), ["sitting-duck (1)", "linear", "sitting-duck (2)"]);
    assert_eq!(get_column("firsts"), [0, 2, 0]);
    assert!(
        (get_column("percent").iter().map(|share| share.as_f64().unwrap()).sum::<f64>() - 100.0)
            .abs()
            < 1e-9
    );
    assert!(
        run_for_text(&["battle", "sitting-duck", "linear"])
            .lines()
            .nth(1)
            .unwrap()
            .starts_with("linear")
    );
}

#[test]
fn every_setup_source_produces_same_battle() {
    let expected =
        run_for_json(&["battle", "walls", "linear", "--rounds", "3", "--seed", "7", "--json"]);
    let directory = tempfile::tempdir().unwrap();
    let create_file = |name: &str, bytes: &[u8]| write_file(&directory, name, bytes);
    let setup_json = r#"{"bots": ["walls", "linear"], "rounds": 3, "seed": 7}"#;
    let link = run_for_text(&["link", setup_json, "--base", "https://example.org/arena/#old"]);
    assert!(link.starts_with("https://example.org/arena/#v1."), "{link}");
    let sources = [
        setup_json.to_owned(),
        create_file("clean.json", setup_json.as_bytes()),
        create_file(
            "notepad.json",
            "\u{feff}// #1 test\r\n{bots: ['Walls', 'LINEAR',], rounds: 3.0, seed: 7,}\r\n"
                .as_bytes(),
        ),
        create_file("powershell.json", &encode_utf16(setup_json)),
        create_file("link.txt", link.as_bytes()),
        run_for_text(&["link", setup_json]),
        link,
    ];
    for source in sources {
        assert_eq!(run_for_json(&["battle", &source, "--json"]), expected, "{source}");
    }
    let bot_path = create_file("linear.json", run_for_text(&["bots", "linear"]).as_bytes());
    assert_eq!(
        run_for_json(&["battle", "walls", &bot_path, "--rounds", "3", "--seed", "7", "--json"]),
        expected
    );
}

#[test]
fn bots_command_lists_presets_and_prints_resolved_json() {
    assert!(run_for_text(&["bots"]).lines().any(|line| line.starts_with("guess-factor ")));
    assert_eq!(
        run_for_json(&["bots", "spinner"])["gun"]["power"],
        json!({ "kind": "fixed", "power": 3 })
    );
}

#[test]
fn invalid_input_exits_with_code_2_and_error_location() {
    let cases: [(&[&str], &str); 7] = [
        (
            &["battle", "walls", "spiner"],
            "bots[1]: there is no preset called \"spiner\". Did you mean \"spinner\"?",
        ),
        (&["battle", "walls"], "a battle needs at least two bots"),
        (
            &["battle", "walls", "spinner", "--rounds", "0"],
            "rounds: 0 is outside the range 1 to 10000",
        ),
        (&["battle", "walls", "missing.json"], "missing.json: cannot read the file"),
        (&["battle", "{\"bots\": [\"walls\" \"spinner\"]}"], "line 1, column 19"),
        (&["link", "#v1.eNqrVipOLSktULKqVkrKLy"], "the link: the data is corrupted or truncated"),
        (&["bots", "wals"], "Did you mean \"walls\"?"),
    ];
    for (arguments, expected) in cases {
        let message = expect_input_error(run_with_input(arguments, b""));
        assert!(message.contains(expected), "{arguments:?}: {message}");
    }
}

#[test]
fn script_bot_is_rejected_except_by_link_command() {
    let bot = r#"{"script": "setAhead(100)"}"#;
    for command in ["battle", "figure", "rumble"] {
        let message = expect_input_error(run_with_input(&[command, bot, "walls"], b""));
        assert!(message.contains("has a script") && message.contains("createBattle"), "{message}");
    }
    let link = run_with_input(&["link", bot, "walls", "--at", "2:30"], b"").stdout;
    let document =
        wavebreak_core::BattleDocument::parse_text(str::from_utf8(&link).unwrap()).unwrap();
    assert_eq!(document.setup.get_resolved_json()["bots"][0]["script"], "setAhead(100)");
    assert_eq!((document.start_time.map(|time| time.turn), document.fingerprint), (Some(30), None));
}

#[test]
fn closed_stdout_and_stderr_do_not_change_exit_code() {
    let directory = tempfile::tempdir().unwrap();
    let cases = [
        ("battle walls wals", 2),
        ("battle walls crazy --rounds 1", 0),
        ("rumble walls crazy --rounds 1 --shard 1/2 --results part", 0),
        ("merge part --csv", 0),
    ];
    for (line, expected) in cases {
        let (_, closed_pipe) = std::io::pipe().unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_wavebreak"));
        command.current_dir(&directory).args(split_arguments(line));
        let status =
            command.stdout(closed_pipe.try_clone().unwrap()).stderr(closed_pipe).status().unwrap();
        assert_eq!(status.code(), Some(expected), "{line}");
    }
}
