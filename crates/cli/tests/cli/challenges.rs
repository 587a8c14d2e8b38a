//! `challenge`.

use super::*;

#[test]
fn scores_are_independent_of_thread_count_and_other_challengers() {
    let run_challenge = |arguments: &str| {
        run_for_json(&split_arguments(&format!(
            "challenge surfing {arguments} --seasons 3 --rounds 2 --json"
        )))
    };
    let report = run_challenge("walls random-orbit --threads 1");
    assert_eq!(report, run_challenge("walls random-orbit --threads 2"));
    assert_eq!(report["results"][1], run_challenge("random-orbit")["results"][0]);
    assert_ne!(report["results"], run_challenge("walls random-orbit --seed 4")["results"]);
}

#[test]
fn table_has_row_per_challenger_and_column_per_opponent() {
    let line = "challenge targeting head-on linear --against walls crazy --seasons 2 --rounds 3";
    let output = run_with_input(&split_arguments(line), b"");
    assert_eq!(output.stderr, b"", "progress is only for terminals");
    let table = expect_success(output);
    let rows: Vec<Vec<&str>> = table.lines().map(|row| row.split_whitespace().collect()).collect();
    assert_eq!(rows[0], ["Bot", "walls", "crazy", "Total"]);
    let total = &run_for_json(&split_arguments(&format!("{line} --json")))["results"][1]["total"];
    let format_total = |key: &str| format!("{:.2}", total[key].as_f64().unwrap());
    assert_eq!((rows[1][0], rows[2][0]), ("head-on", "linear"));
    assert_eq!(rows[2][7..], [&format_total("mean"), "±", &format_total("margin")]);
}

#[test]
fn season_matches_battle_with_same_seed_in_every_file_encoding() {
    let directory = tempfile::tempdir().unwrap();
    let opponent_path = write_file(&directory, "rival.json", "{preset: 'circular'}");
    let battle = run_for_json(&[
        "battle",
        "linear",
        &opponent_path,
        "--rounds",
        "3",
        "--seed",
        "9",
        "--json",
    ]);
    let lf_text = "Café\nPERCENT_SCORE\n3 rounds\n\n# Found beside this file\nrival.json\n";
    let crlf_text = lf_text.replace('\n', "\r\n");
    let encodings =
        [lf_text.into(), format!("\u{feff}{crlf_text}").into_bytes(), encode_utf16(&crlf_text)];
    for bytes in encodings {
        let file = write_file(&directory, "cafe.rrc", bytes);
        let report = run_for_json(&[
            "challenge",
            &file,
            "linear",
            "--seasons",
            "1",
            "--seed",
            "9",
            "--json",
        ]);
        assert_eq!(report["challenge"], "Café");
        assert_eq!(
            report["results"][0]["opponents"],
            serde_json::json!([{ "name": "rival", "mean": battle["results"][0]["percent"], "margin": null }])
        );
    }
}

#[test]
fn java_robots_are_rejected_unless_against_overrides_them() {
    let directory = tempfile::tempdir().unwrap();
    let file = write_file(&directory, "real.rrc", "Real\nBULLET_DAMAGE\n2\n\nabc.Tron 2.01\n");
    let message = expect_input_error(run_with_input(&["challenge", &file, "linear"], b""));
    assert!(
        message.contains("abc.Tron 2.01: this names a Java robot")
            && message.contains("--robots DIR"),
        "{message}"
    );
    let report = run_for_json(&["challenge", &file, "linear", "--against", "walls", "--json"]);
    assert_eq!(report["results"][0]["opponents"][0]["name"], "walls");
    assert_eq!(report["rounds"], 2);
}

#[test]
fn invalid_arguments_exit_with_code_2_and_error_location() {
    let cases = [
        ("target walls", "Did you mean \"targeting\"?"),
        ("missing.rrc walls", "missing.rrc: cannot read the file"),
        ("surfing walls wals", "challengers[1]: there is no preset called \"wals\""),
        ("surfing {gun:", "challengers[0]: "),
        ("surfing walls --against {gun:{power:4}}", "against[0].gun.power: 4 is outside"),
        ("surfing sample.Walls", "sample.Walls: this names a Java robot"),
        ("surfing walls --seasons 0", "seasons: 0 is outside the range 1 to 10000"),
        ("surfing walls --rounds 0", "rounds: 0 is outside the range 1 to 10000"),
        ("surfing walls --seed -1", "-1 is not in 0..=4294967295"),
        ("surfing walls --threads 0", "0 is not in 1..=1024"),
    ];
    for (line, expected) in cases {
        let message =
            expect_input_error(run_with_input(&split_arguments(&format!("challenge {line}")), b""));
        assert!(message.contains(expected), "{line}: {message}");
    }
}
