//! No output option destroys a file.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::time::Duration;

use super::*;

const BOT: &str = "{preset: 'linear', name: 'Zoë'}";
const BATTLE: &str = "battle walls crazy --rounds 1";
const SEARCH: &str = "--vary gun.power --generations 1 --population 4 --confirm 6 --rounds 1";

/// Returns each entry's content by path. A directory or a dangling link has none.
fn snapshot_directory(directory: &TempDir) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
    let paths =
        walkdir::WalkDir::new(directory).into_iter().map(|entry| entry.unwrap().into_path());
    paths.map(|path| (path.clone(), fs::read(path).ok())).collect()
}

fn read_file(directory: &TempDir, name: &str) -> String {
    fs::read_to_string(directory.path().join(name)).unwrap()
}

/// Asserts that `command` fails with a message that contains `expected`, and changes nothing in
/// `directory`.
fn assert_rejected(directory: &TempDir, mut command: Command, expected: &str) {
    let previous_snapshot = snapshot_directory(directory);
    let output = command.output().unwrap();
    assert_eq!(output.status.code(), Some(2), "{command:?}");
    let message = expect_input_error(output);
    assert!(message.contains(expected), "{command:?}: {message}");
    assert_eq!(snapshot_directory(directory), previous_snapshot, "{command:?}");
}

fn assert_line_rejected(directory: &TempDir, line: &str, expected: &str) {
    assert_rejected(directory, build_command(directory, line), expected);
}

fn run_successfully(directory: &TempDir, line: &str) -> String {
    expect_success(build_command(directory, line).output().unwrap())
}

#[test]
fn existing_output_is_replaced_only_with_force() {
    let tune = format!("tune linear --against walls {SEARCH} --results r --save");
    for (command, key) in [(format!("{BATTLE} --record"), "format"), (tune, "revision")] {
        let directory = TempDir::new().unwrap();
        let path = write_file(&directory, "notes.txt", "notes");
        fs::set_permissions(&path, PermissionsExt::from_mode(0o640)).unwrap();
        let line = format!("{command} notes.txt");
        assert_line_rejected(&directory, &line, "notes.txt already exists");
        run_successfully(&directory, &format!("{line} --force"));
        let content: Value = serde_json::from_str(&read_file(&directory, "notes.txt")).unwrap();
        assert_eq!(content[key], 1);
        assert_eq!(fs::metadata(path).unwrap().permissions().mode() & 0o777, 0o640);
    }
}

#[test]
fn output_path_aliasing_an_input_is_rejected() {
    let directory = TempDir::new().unwrap();
    let absolute_path = write_file(&directory, "bot.json", BOT);
    fs::create_dir(directory.path().join("sub")).unwrap();
    symlink("bot.json", directory.path().join("symbolic")).unwrap();
    symlink(".", directory.path().join("here")).unwrap();
    fs::hard_link(&absolute_path, directory.path().join("hard")).unwrap();
    write_file(&directory, "sub/list.rrc", "List\nPERCENT_SCORE\n1\nwalls\n../bot.json\n");
    let commands = [
        "battle bot.json walls --record".into(),
        "rumble bot.json walls --results".into(),
        format!("tune circular --against bot.json {SEARCH} --save"),
        format!("tune bot.json --against walls hard {SEARCH} --save"),
        format!("tune circular --against sub/list.rrc {SEARCH} --save"),
    ];
    for command in commands {
        for name in
            ["bot.json", "sub/../bot.json", "here/bot.json", "symbolic", "hard", &absolute_path]
        {
            for force in ["", " --force"] {
                let line = format!("{command} {name}{force}");
                assert_line_rejected(&directory, &line, "but an input read from");
            }
        }
    }
}

#[test]
fn setup_challenge_export_link_and_trace_are_never_replaced() {
    let directory = TempDir::new().unwrap();
    let setup = write_file(&directory, "setup.json", "{bots: ['walls', 'crazy'], rounds: 1}");
    write_file(&directory, "list.rrc", "List\nPERCENT_SCORE\n1\nwalls\n");
    let export = r#"{"wavebreak_bots": 1, "bots": [{"revision": 1, "bot": {"preset": "linear"}}]}"#;
    write_file(&directory, "export.json", export);
    write_file(&directory, "link.txt", run_for_text(&["link", "linear", "walls"]));
    write_file(
        &directory,
        "trace.gz",
        fs::read(get_test_data_path("traces/melee-3-322.json.gz")).unwrap(),
    );
    for line in [
        "battle setup.json --record setup.json".into(),
        "battle trace.gz --record trace.gz".into(),
        format!("tune linear --against list.rrc {SEARCH} --save list.rrc"),
        format!("tune export.json --against walls {SEARCH} --save export.json"),
        format!("tune link.txt --against walls {SEARCH} --save link.txt"),
    ] {
        assert_line_rejected(&directory, &format!("{line} --force"), "but an input read from");
    }
    let mut command = build_command(&directory, "battle - --record setup.json --force");
    command.stdin(File::open(setup).unwrap());
    assert_rejected(&directory, command, "an input read from standard input");
}

#[test]
fn replay_replaces_itself_only_with_force() {
    let directory = TempDir::new().unwrap();
    let expected = run_successfully(&directory, &format!("{BATTLE} --record duel.json"));
    let line = "battle duel.json --record duel.json";
    assert_line_rejected(&directory, line, "duel.json already exists");
    assert_eq!(run_successfully(&directory, &format!("{line} --force")), expected);
    assert_eq!(run_successfully(&directory, "battle duel.json"), expected);
}

#[test]
fn two_outputs_with_same_path_are_rejected() {
    let directory = TempDir::new().unwrap();
    symlink("r", directory.path().join("alias")).unwrap();
    let tune = format!("tune linear --against walls {SEARCH} --results r");
    let assert_conflicts = || {
        for option in ["r", "./r --force", "alias --force"] {
            let line = format!("{tune} --save {option}");
            assert_line_rejected(&directory, &line, "--results writes to the same path");
        }
    };
    assert_conflicts();
    run_successfully(&directory, &tune);
    assert_conflicts();
    for line in [format!("{BATTLE} --record r --force"), tune, "merge r --results r".into()] {
        let mut command = build_command(&directory, &line);
        command.stdout(File::options().append(true).open(directory.path().join("r")).unwrap());
        assert_rejected(&directory, command, "standard output writes to the same path");
    }
}

#[test]
fn results_file_resumes_and_is_never_replaced() {
    let directory = TempDir::new().unwrap();
    let rumble = "rumble walls crazy --rounds 1 --results";
    let expected = run_successfully(&directory, &format!("{rumble} r"));
    let results_content = read_file(&directory, "r");
    for line in [&format!("{rumble} r"), &format!("{rumble} r --force"), "merge r --results r"] {
        assert_eq!(run_successfully(&directory, line), expected, "{line}");
        assert_eq!(read_file(&directory, "r"), results_content, "{line}");
    }
    write_file(&directory, "notes.txt", "notes");
    for command in [rumble, "merge r --results"] {
        let line = format!("{command} notes.txt --force");
        assert_line_rejected(&directory, &line, "not a results file");
    }
}

/// A search that had started would have created its results file.
#[test]
fn unwritable_output_is_rejected_before_any_battle() {
    let directory = TempDir::new().unwrap();
    let read_only = write_file(&directory, "read-only", "notes");
    fs::set_permissions(read_only, PermissionsExt::from_mode(0o444)).unwrap();
    symlink("missing/bot.json", directory.path().join("dangling")).unwrap();
    let long_name = "x".repeat(300);
    for path in ["dangling", &long_name, "missing/a", "missing/", ".", "read-only/a", "read-only"] {
        let force = if path == "read-only" { " --force" } else { "" };
        let tune = format!("tune linear --against walls {SEARCH} --results r --save");
        for command in [tune, format!("{BATTLE} --record")] {
            let line = format!("{command} {path}{force}");
            assert_line_rejected(&directory, &line, &format!("{path} cannot be written"));
        }
    }
}

#[test]
fn device_and_dangling_link_need_no_force() {
    let directory = TempDir::new().unwrap();
    let table = run_successfully(&directory, &format!("{BATTLE} --record /dev/null"));
    let link = directory.path().join("link");
    symlink("target", &link).unwrap();
    run_successfully(&directory, &format!("{BATTLE} --record link"));
    assert!(link.is_symlink());
    let output = run_successfully(&directory, &format!("{BATTLE} --record /dev/stdout"));
    assert_eq!(output, read_file(&directory, "target") + &table);
}

#[test]
fn original_is_replaced_only_by_a_bot_that_scored_no_lower() {
    // (original power, range searched, whether that range is better)
    for (power, range, is_better) in [(3.0, "0.1..0.2", false), (0.1, "2..3", true)] {
        let directory = TempDir::new().unwrap();
        let original = format!(
            "{{preset: 'linear', name: 'Zoë', start: {{x: 90, y: 80, heading: 0}}, gun: {{power: {power}}}}}"
        );
        write_file(&directory, "bot.json", &original);
        let search = SEARCH.replace("gun.power", &format!("gun.power={range}"));
        let line = format!("tune bot.json --against walls {search} --json --save bot.json");
        assert_line_rejected(&directory, &line, "bot.json already exists");

        let output = build_command(&directory, &format!("{line} --force")).output().unwrap();
        let report: Value = serde_json::from_slice(&output.stdout).unwrap();
        let difference = report["confirmation"]["total"]["difference"]["mean"].as_f64().unwrap();
        assert_eq!(difference > 0.0, is_better);
        let (content, message) = (read_file(&directory, "bot.json"), output.stderr);
        if is_better {
            let saved: Value = serde_json::from_str(&content).unwrap();
            assert_eq!((output.status.code(), &saved["name"]), (Some(0), &"Zoë".into()));
            assert_eq!(saved["gun"], report["bot"]["gun"]);
            assert_eq!(saved["start"]["x"], 90);
        } else {
            assert_eq!((output.status.code(), content), (Some(2), original));
            let message = String::from_utf8(message).unwrap();
            assert!(message.contains("scored lower") && message.contains("The tuned bot: {"));
        }
    }
}

#[test]
fn file_created_or_changed_during_run_is_kept_and_output_goes_to_sibling() {
    let tune = "tune linear --against walls --vary gun.power --generations 4 --results r --save";
    let battle = "battle walls crazy --rounds 100 --record";
    for (command, key) in [(tune, "revision"), (battle, "format")] {
        for force in ["", " --force"] {
            let directory = TempDir::new().unwrap();
            if !force.is_empty() {
                write_file(&directory, "out.json", "");
            }
            let mut command = build_command(&directory, &format!("{command} out.json{force}"));
            let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
            // The results file or the temporary replay has content once the battles have started.
            while snapshot_directory(&directory).values().flatten().all(Vec::is_empty) {
                assert_eq!(child.try_wait().unwrap(), None);
                std::thread::sleep(Duration::from_millis(1));
            }
            write_file(&directory, "out.json", "notes");
            let output = child.wait_with_output().unwrap();
            assert_eq!(read_file(&directory, "out.json"), "notes");
            let message = String::from_utf8(output.stderr).unwrap();
            assert!(message.contains("out-1.json") && !output.stdout.is_empty(), "{message}");
            let saved: Value = serde_json::from_str(&read_file(&directory, "out-1.json")).unwrap();
            assert_eq!((output.status.code(), &saved[key]), (Some(2), &1.into()));
        }
    }
}

#[test]
#[ignore = "needs Robocode"]
fn robot_files_and_recordings_are_never_replaced() {
    let directory = TempDir::new().unwrap();
    write_file(&directory, "own.Bot_1.0.jar", "jar");
    let tune = format!("tune linear --against sample.Walls {SEARCH} --robots .");
    let line = format!("{tune} --save own.Bot_1.0.jar --force");
    assert_line_rejected(&directory, &line, "but an input read from");
    let line = format!("{tune} --record own.Bot_1.0.jar");
    assert_line_rejected(&directory, &line, "own.Bot_1.0.jar cannot be written");

    write_file(&directory, "linear-v-walls-1.json.gz", "first");
    symlink("missing", directory.path().join("linear-v-walls-2.json.gz")).unwrap();
    let line = "robocode --bot linear --against walls --rounds 1 --robots . --record . --force";
    run_successfully(&directory, line);
    assert_eq!(read_file(&directory, "linear-v-walls-1.json.gz"), "first");
    assert!(directory.path().join("linear-v-walls-2.json.gz").is_symlink());
    assert!(run_successfully(&directory, "battle linear-v-walls-3.json.gz").contains("linear"));
}
