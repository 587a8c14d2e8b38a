//! Control and bidirectional characters never reach the terminal, and exports keep their data.

use serde_json::json;
use wavebreak_lab::{BattleOutcome, Job};

use super::*;

/// A setup rejects control characters in a name, but accepts these.
const NAME: &str = "a\u{202e}b\u{2066}c\u{200f}d\u{2028}";
const ESCAPED_NAME: &str = r"a\u202eb\u2066c\u200fd\u2028";

/// Asserts that `output` has `expected`, and no raw character of those that the tests use.
pub fn assert_escaped(output: &Output, expected: &str) {
    let text = String::from_utf8([&output.stdout[..], &output.stderr].concat()).unwrap();
    let is_raw = |character: char| {
        character.is_control() && character != '\n'
            || !character.is_ascii() && NAME.contains(character)
    };
    assert!(text.contains(expected) && !text.contains(is_raw), "{expected}: {text:?}");
}

#[test]
fn names_are_escaped_in_every_format() {
    let directory = TempDir::new().unwrap();
    let bot = json!({ "preset": "linear", "name": NAME }).to_string();
    write_file(&directory, "link.txt", run_for_text(&["link", &bot, "walls", "--rounds=1"]));
    write_file(&directory, "bot.json", bot);
    write_file(
        &directory,
        "group.rrc",
        format!("{NAME}\nPERCENT_SCORE\n1\n{NAME}x {{\nwalls\n}}\ncrazy"),
    );
    for line in [
        "battle link.txt --stats --record replay.json",
        "battle replay.json --json",
        "trace replay.json",
        "bots bot.json",
        "rumble bot.json walls --rounds 1 --results r",
        "merge r --table pairings",
        "merge r --csv",
        "merge r --wiki",
        "merge r --json",
        "merge r --table missing",
        "compare bot.json walls --against crazy --rounds 1 --seasons 6",
        "challenge group.rrc linear --seasons 1",
    ] {
        assert_escaped(&build_command(&directory, line).output().unwrap(), ESCAPED_NAME);
    }
    let figure = build_command(&directory, "figure link.txt").output().unwrap();
    assert_escaped(&figure, "a&#x202e;b&#x2066;c&#x200f;d&#x2028;");
}

#[test]
fn json_output_preserves_exact_name() {
    let name = format!("\\{NAME}\"");
    let bot = json!({ "preset": "linear", "name": name }).to_string();
    assert_eq!(
        run_for_json(&["battle", &bot, "walls", "--rounds=1", "--json"])["results"][0]["name"],
        name
    );
}

#[test]
fn table_columns_are_aligned_after_escaping() {
    let bot = json!({ "preset": "linear", "name": NAME }).to_string();
    let table = run_for_text(&["battle", &bot, "walls", "--rounds=1"]);
    let widths: Vec<_> = table.lines().take(3).map(|row| row.chars().count()).collect();
    assert_eq!(widths, [widths[0]; 3], "{table}");
}

#[test]
fn errors_escape_file_names_and_arguments() {
    let name = "a\u{1b}[2J\u{9b}\r\u{202e}\n.json";
    let expected = r"a\u001b[2J\u009b\u000d\u202e\u000a.json";
    assert_escaped(&run_with_input(&["battle", name, "walls"], b""), expected);
    let output = run_with_input(&["rumble", "walls", "crazy", "--field", NAME], b"");
    assert_escaped(&output, ESCAPED_NAME);
    assert_eq!(output.status.code(), Some(2));
}

/// The page exports the lab crate's CSV unchanged, so this also compares the CLI with the page.
#[test]
fn csv_matches_core_output_and_has_bom_for_non_ascii_text() {
    for (name, expected_start) in [("Zoe", "Rank,"), ("Zoë", "\u{feff}Rank,")] {
        let bots = json!([{ "preset": "linear", "name": name }, "walls"]);
        let spec = json!({ "job": "rumble", "bots": bots, "rounds": 1, "battles": 1 });
        let mut job = Job::from_json(&spec).unwrap();
        job.record_outcome(
            0,
            BattleOutcome::run_battle(&job.create_request(0).unwrap().to_setup().unwrap(), false),
        )
        .unwrap();
        let csv = run_for_text(&["lab", &spec.to_string(), "--csv"]);
        assert_eq!(csv, job.create_report().create_default_tables()[0].to_csv());
        assert!(csv.starts_with(expected_start) && csv.contains(name), "{csv}");
    }
}
