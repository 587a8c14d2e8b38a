//! Input files: naming, kind detection, size limits and paste errors.

use super::*;

#[test]
fn unnamed_bot_is_named_after_file_stem() {
    let directory = tempfile::tempdir().unwrap();
    let long_file_name = format!("{}.json", "x".repeat(61));
    let cases = [
        ("weak.json", "{preset: 'linear', gun: {power: 1}}", "weak"),
        ("named.json", "{preset: 'linear', name: 'Zoë'}", "Zoë"),
        (long_file_name.as_str(), "{preset: 'linear'}", "linear"),
    ];
    for (file, bot, expected) in cases {
        let path = write_file(&directory, file, bot);
        let report = run_for_json(&["battle", &path, "walls", "--rounds", "1", "--json"]);
        assert_eq!(report["results"][0]["name"], expected);
        assert_eq!(run_for_json(&["bots", &path])["gun"]["targeter"]["kind"], "linear");
    }
}

#[test]
fn file_needs_no_extension_and_never_shadows_preset() {
    let directory = tempfile::tempdir().unwrap();
    write_file(&directory, "mine", "{preset: 'linear'}");
    write_file(&directory, "walls", "not a bot");
    write_file(&directory, "trial", "Trial\nPERCENT_SCORE\n1\nwalls\n");
    let mut command = Command::new(env!("CARGO_BIN_EXE_wavebreak"));
    command.current_dir(&directory).args(["challenge", "trial", "mine", "--seasons", "1"]);
    assert!(expect_success(command.output().unwrap()).contains("\nmine "));
}

#[test]
fn wrong_document_kind_error_names_expected_and_actual_kinds() {
    let directory = tempfile::tempdir().unwrap();
    let setup = &write_file(&directory, "setup.json", "{bots: ['walls', 'spinner']}");
    let bot = &write_file(&directory, "bot.json", "{preset: 'walls'}");
    let challenge = &write_file(&directory, "a.rrc", "A\nPERCENT_SCORE\n1\n# Samples\nwalls\n");
    let link = &run_for_text(&["link", setup]);
    let results = &write_file(&directory, "r.jsonl", "");
    run_for_text(&["rumble", "walls", "crazy", "--rounds", "1", "--results", results]);
    let cases: [(&[&str], &str); 7] = [
        (&["lab", results], "r.jsonl: expected a lab job, got a results file"),
        (&["battle", bot], "bot.json: expected a setup, got a bot"),
        (&["battle", setup, "walls"], "setup.json: expected a bot, got a setup"),
        (&["battle", "walls", link], "bots[1]: expected a bot, got a setup"),
        (&["battle", challenge], "a.rrc: expected a setup, got a challenge"),
        (&["challenge", bot, "walls"], "bot.json: expected a challenge, got a bot"),
        (&["trace", setup], "setup.json: expected a trace, got a setup"),
    ];
    for (arguments, expected) in cases {
        let message = expect_input_error(run_with_input(arguments, b""));
        assert!(message.contains(expected), "{arguments:?}: {message}");
    }
}

#[test]
fn file_over_size_limit_is_rejected() {
    let directory = tempfile::tempdir().unwrap();
    let path = &write_file(&directory, "large.rrc", "");
    let cases: [(&[&str], u64); 5] = [
        (&["battle", path, "walls"], 16),
        (&["rumble", path], 16),
        (&["challenge", path, "walls"], 16),
        (&["lab", path], 16),
        (&["battle", path], 1024),
    ];
    for (arguments, megabytes) in cases {
        std::fs::File::create(path).unwrap().set_len((megabytes << 20) + 1).unwrap();
        let message = expect_input_error(run_with_input(arguments, b""));
        assert!(message.contains(&format!("exceeds the limit of {megabytes} MB")), "{message}");
    }
    let message = expect_input_error(run_with_input(&["lab", "-"], &vec![b' '; (16 << 20) + 1]));
    assert!(message.contains("standard input: the size exceeds the limit"), "{message}");
}

#[cfg(unix)]
#[test]
fn bot_list_is_read_from_pipe() {
    let arguments = split_arguments("rumble /dev/stdin --rounds 1 --csv");
    let table = expect_success(run_with_input(&arguments, b"sitting-duck\nlinear\n"));
    assert!(table.contains("\n1,linear,") && table.contains("\n2,sitting-duck,"), "{table}");
}

#[test]
fn paste_error_reports_location_and_fix() {
    let setup = "{\"bots\": [\"walls\", {\"color\": \"#112233\"}]}";
    let cases = [
        (format!("```json\n{setup}\n```\n"), "line 1, column 1", "Remove the ``` lines"),
        (format!("# Mine\n{setup}"), "line 1, column 1", "Start a comment with //"),
        (setup.replace("\"walls\"", "“walls”"), "line 1, column 11", "Use straight quotes"),
        ("\r\n".into(), "the text", "it is empty"),
    ];
    for (input, location, expected_fix) in cases {
        let message = expect_input_error(run_with_input(&["battle", "-"], input.as_bytes()));
        let expected_prefix = format!("error: standard input: {location}: ");
        assert!(
            message.starts_with(&expected_prefix) && message.contains(expected_fix),
            "{message}"
        );
    }
}

#[cfg(unix)]
#[test]
fn record_preserves_symbolic_link_and_named_pipe() {
    use std::os::unix::fs::{FileTypeExt, symlink};

    let directory = tempfile::tempdir().unwrap();
    let record_battle = |path: &str| {
        run_with_input(&["battle", "walls", "crazy", "--rounds", "1", "--record", path], b"")
    };
    let [link, pipe] = ["link", "pipe"].map(|name| directory.path().join(name));
    let target = write_file(&directory, "target", "old");
    symlink(&target, &link).unwrap();
    let line = "battle walls crazy --rounds 1 --record link --force";
    expect_success(build_command(&directory, line).output().unwrap());
    let replay = std::fs::read_to_string(&target).unwrap();
    assert!(link.is_symlink() && replay.starts_with("{\"format\""));

    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let reader = std::thread::spawn({
        let pipe = pipe.clone();
        || std::fs::read_to_string(pipe).unwrap()
    });
    expect_success(record_battle(pipe.to_str().unwrap()));
    assert!(pipe.metadata().unwrap().file_type().is_fifo());
    assert!(reader.join().unwrap() == replay);

    assert!(expect_input_error(record_battle("-")).contains("expected a file path"));
}
