//! `--results` and `merge`: reusing outcomes, retrying failures and rejecting wrong values.

use std::fs;

use serde_json::json;

use super::*;

const RUMBLE: &str = "rumble walls crazy linear --battles 2 --rounds 1";
const TUNE: &str = "tune linear --vary gun.power --against walls --generations 3 --rounds 1";

/// A temporary directory in which commands run.
struct Workspace(TempDir);

impl Workspace {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn run_command(&self, line: &str) -> Output {
        build_command(&self.0, line).output().unwrap()
    }

    fn get_report(&self, line: &str) -> Value {
        serde_json::from_str(&expect_success(self.run_command(&format!("{line} --json")))).unwrap()
    }

    fn read_lines(&self, name: &str) -> Vec<Value> {
        let content = fs::read_to_string(self.0.path().join(name)).unwrap_or_default();
        content.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    fn write_lines(&self, name: &str, lines: &[Value]) {
        write_file(&self.0, name, String::from_iter(lines.iter().map(|line| format!("{line}\n"))));
    }

    /// Runs `line` with `--results r`. Returns its report and the number of battles that it played.
    fn resume_job(&self, line: &str) -> (Value, usize) {
        let count_entries =
            || self.read_lines("r").iter().filter(|line| line.get("battle").is_some()).count();
        let previous_count = count_entries();
        let report = self.get_report(&format!("{line} --results r --threads 1"));
        (report, count_entries() - previous_count)
    }

    /// Asserts that `line` exits with 2, mentions `expected_parts` and changes no file.
    fn assert_rejected(&self, line: &str, expected_parts: &[&str]) {
        let read_files = || {
            let paths = fs::read_dir(&self.0).unwrap().map(|entry| entry.unwrap().path());
            std::collections::BTreeMap::from_iter(
                paths.map(|path| (path.clone(), fs::read(path).unwrap())),
            )
        };
        let files = read_files();
        let message = expect_input_error(self.run_command(line));
        for part in expected_parts {
            assert!(message.contains(part), "{line}: expected {part:?} in {message}");
        }
        assert!(read_files() == files, "{line} changed a file");
    }
}

/// Swaps the two bots' scores in `entry`, which gives another possible outcome of that duel.
fn swap_scores(entry: &mut Value) {
    entry["results"].as_array_mut().unwrap().swap(0, 1);
}

fn create_failure(entry: &Value) -> Value {
    json!({ "battle": entry["battle"], "unfinished": "Java stopped" })
}

#[test]
fn edited_job_runs_only_new_battles_and_matches_uncached_run() {
    let format_rumble = |edit: &str| format!("rumble {edit} --rounds 1");
    let format_challenge = |edit: &str| format!("challenge open {edit} --seasons 2 --rounds 2");
    // Each is a sequence of (command, expected count of battles played).
    let sequences = [
        vec![
            (format_rumble("walls crazy linear --battles 2"), 6),
            (format_rumble("tracker walls crazy linear --battles 2"), 6),
            (format_rumble("linear crazy tracker walls --battles 2"), 0),
            (format_rumble("linear tracker walls --battles 2"), 0),
            (format_rumble("linear crazy tracker walls --battles 3"), 6),
            (format_rumble("linear crazy tracker walls walls --battles 3"), 12),
            (format_rumble("linear crazy tracker {preset:'walls',gun:{power:1}} --battles 3"), 9),
        ],
        vec![
            (format_rumble("walls crazy linear --size 3 --battles 2"), 2),
            (format_rumble("linear walls crazy --size 3 --battles 3"), 1),
        ],
        vec![
            (format_challenge("linear --against walls --curve"), 2),
            (format_challenge("circular linear --against crazy walls"), 6),
            (format_challenge("circular linear --against crazy walls --mode BULLET_DAMAGE"), 0),
            (format_challenge("circular linear --against walls --curve"), 2),
        ],
        vec![(format!("{TUNE} --confirm 6"), 42), (format!("{TUNE} --confirm 9"), 6)],
    ];
    for sequence in sequences {
        let workspace = Workspace::new();
        for (line, expected_count) in sequence {
            let expected_report = workspace.get_report(&line);
            assert_eq!(
                workspace.resume_job(&line),
                (expected_report.clone(), expected_count),
                "{line}"
            );
            assert_eq!(workspace.get_report("merge r"), expected_report, "merge after {line}");
        }
    }
}

#[test]
fn lowering_then_raising_battle_count_runs_no_battles() {
    let workspace = Workspace::new();
    let (report, _) = workspace.resume_job(RUMBLE);
    let shorter_job = RUMBLE.replace("--battles 2", "--battles 1");
    assert_eq!(workspace.resume_job(&shorter_job), (workspace.get_report(&shorter_job), 0));
    assert_eq!(workspace.get_report("merge r"), report);
    assert_eq!(workspace.resume_job(RUMBLE), (report, 0));
}

#[test]
fn adding_melee_contestant_preserves_previous_outcomes() {
    let workspace = Workspace::new();
    let melee = format!("{RUMBLE} --size 3");
    let (report, _) = workspace.resume_job(&melee);
    let larger_melee = melee.replace("walls", "walls tracker");
    assert_eq!(workspace.resume_job(&larger_melee).0, workspace.get_report(&larger_melee));
    assert_eq!(workspace.resume_job(&melee), (report, 0));
}

#[test]
fn unrelated_job_or_engine_is_rejected() {
    let workspace = Workspace::new();
    workspace.resume_job(RUMBLE);
    let cases = [
        (format!("{RUMBLE} --seed 2"), "differs in \"seed\""),
        (format!("{RUMBLE} --size 3"), "differs in \"size\""),
        (RUMBLE.replace("--rounds 1", "--rounds 2"), "differs in \"rounds\""),
        (RUMBLE.replace("crazy linear", "tracker spinner"), "differs in \"bots\""),
        ("challenge open walls --against crazy --rounds 1".into(), "differs in \"job\""),
    ];
    for (line, expected) in cases {
        workspace.assert_rejected(&format!("{line} --results r"), &[expected]);
    }
    let mut lines = workspace.read_lines("r");
    lines[0]["engine"] = "robocode".into();
    workspace.write_lines("java", &lines);
    workspace.assert_rejected(&format!("{RUMBLE} --results java"), &["played in Robocode"]);
    workspace.assert_rejected("merge r java", &["played in Robocode"]);
    // Neither job includes the other, so a report on one would drop battles of the other.
    workspace.get_report(&format!("{} --results other", RUMBLE.replace("walls", "tracker")));
    workspace.assert_rejected("merge r other", &["other: these are the results of another job"]);
}

#[test]
fn unfinished_battle_is_retried_and_merge_prefers_the_finished_one() {
    let workspace = Workspace::new();
    let (report, _) = workspace.resume_job(RUMBLE);
    let mut lines = workspace.read_lines("r");
    workspace.write_lines("finished", &lines);
    lines[3] = create_failure(&lines[3]);
    workspace.write_lines("r", &lines);
    assert_eq!(workspace.get_report("merge r")["unfinished"][0]["battle"], 2);
    assert_eq!(workspace.get_report("merge r finished"), report);
    assert_eq!(workspace.get_report("merge finished r"), report);

    workspace.write_lines("output", &lines);
    assert_eq!(workspace.get_report("merge finished --results output"), report);
    assert_eq!(workspace.get_report("merge output"), report);

    assert_eq!(workspace.resume_job(RUMBLE), (report.clone(), 1));
    assert_eq!(workspace.get_report("merge r"), report);
}

/// After a failed battle, a search generates different candidates than it does once that battle is
/// retried.
#[test]
fn retry_in_a_search_does_not_reuse_outcomes_of_other_candidates() {
    let workspace = Workspace::new();
    let tune = format!("{TUNE} --confirm 6").replace("gun.power", "gun.power drive.distance");
    let (report, _) = workspace.resume_job(&tune);
    let mut lines = workspace.read_lines("r");
    for line in &mut lines[1..8] {
        *line = create_failure(line);
    }
    // The swapped scores simulate the outcomes of those different second-generation candidates.
    lines.truncate(21);
    lines[11..].iter_mut().for_each(swap_scores);
    workspace.write_lines("r", &lines);
    assert_eq!(workspace.resume_job(&tune), (report.clone(), 39));
    assert_eq!(workspace.get_report("merge r"), report);
    assert_eq!(workspace.resume_job(&tune), (report, 0));
}

#[test]
fn conflicting_outcomes_error_names_battle_and_both_lines() {
    let workspace = Workspace::new();
    workspace.resume_job(RUMBLE);
    let lines = workspace.read_lines("r");
    let mut changed_lines = lines.clone();
    swap_scores(&mut changed_lines[3]);
    workspace.write_lines("changed", &changed_lines);
    for line in ["merge r changed", "merge changed r", "merge r --results changed"] {
        workspace
            .assert_rejected(line, &["battle 2 (", "disagrees", "r: line 4", "changed: line 4"]);
    }
    workspace.assert_rejected("merge r changed --results new", &["disagrees"]);
    workspace.write_lines("joined", &[lines, changed_lines].concat());
    let expected_parts = ["battle 2 (", "joined: line 4", "joined: line 11"];
    workspace.assert_rejected(&format!("{RUMBLE} --results joined"), &expected_parts);
}

#[test]
fn repeated_robocode_battle_merges_in_either_order_with_a_notice() {
    let workspace = Workspace::new();
    workspace.resume_job(RUMBLE);
    let mut lines = workspace.read_lines("r");
    lines[0]["engine"] = "robocode".into();
    workspace.write_lines("a", &lines);
    swap_scores(&mut lines[3]);
    workspace.write_lines("b", &lines);
    assert_eq!(workspace.get_report("merge a b"), workspace.get_report("merge b a"));
    let notice = String::from_utf8(workspace.run_command("merge a b").stderr).unwrap();
    assert!(notice.contains("Robocode cannot be seeded") && notice.contains(": 1."), "{notice}");
}

#[test]
fn impossible_value_is_an_error_that_names_the_battle() {
    let workspace = Workspace::new();
    let job = "challenge open linear --against sitting-duck --seasons 2 --rounds 1 --curve";
    workspace.resume_job(job);
    let lines = workspace.read_lines("r");
    let winner = &lines[2]["results"][0];
    // (JSON pointer, value, expected part of the message)
    let cases = [
        ("/results/0/firsts", json!(50), "50 firsts"),
        ("/results/0/firsts", json!(-1), "non-negative integer"),
        ("/results/1/seconds", json!(0), "0 seconds"),
        ("/results/1/thirds", json!(1), "1 thirds"),
        ("/results/0/survival", json!(100), "survival 100"),
        ("/results/1/last_survivor_bonus", json!(10), "last_survivor_bonus 10"),
        ("/results/0/bullet_kill_bonus", json!(900), "kill bonuses 900"),
        ("/results/0/bullet_damage", json!(100_000), "at most 1000 is possible"),
        ("/results/0/score", json!(u64::MAX), "parts add up to"),
        ("/results", json!([winner]), "the expected 2 bots"),
        ("/by_round/0/0/3", json!(50), "by_round items add up to"),
        ("/by_round", json!([lines[2]["by_round"][0], lines[2]["by_round"][0]]), "2 items"),
        ("", json!({ "battle": 1, "results": [winner, winner] }), "2 last survivors"),
        ("/battle", json!(100), "numbered from 0 to 1"),
    ];
    for (pointer, value, expected) in cases {
        let mut changed_lines = lines.clone();
        *changed_lines[2].pointer_mut(pointer).unwrap() = value;
        workspace.write_lines("r", &changed_lines);
        for line in ["merge r".into(), format!("{job} --results r")] {
            workspace.assert_rejected(&line, &["r: line 3", "battle 1", expected]);
        }
    }
}

#[test]
fn merge_prints_the_latest_names() {
    let workspace = Workspace::new();
    let name_bot =
        |name: &str| RUMBLE.replace("walls", &format!("{{preset:'walls',name:'{name}'}}"));
    workspace.resume_job(&name_bot("Old"));
    workspace.write_lines("old", &workspace.read_lines("r"));
    let (report, played_count) = workspace.resume_job(&name_bot("New"));
    assert_eq!(played_count, 0);
    assert_eq!(workspace.get_report("merge r"), report);
    assert_eq!(workspace.get_report("merge old r --results output"), report);
    assert!(!json!(workspace.read_lines("output")).to_string().contains("Old"));
}

#[test]
fn released_results_file_accepts_added_contestant_and_reuses_duels() {
    let workspace = Workspace::new();
    fs::copy(get_test_data_path("corpus/results-1.jsonl"), workspace.0.path().join("r")).unwrap();
    let get_pairing = |report: &Value| {
        let find_by_name = |list: &Value, name| {
            list.as_array().unwrap().iter().find(|item| item["name"] == name).unwrap().clone()
        };
        find_by_name(&find_by_name(&report["ranking"], "linear")["pairings"], "tracker")["mean"]
            .clone()
    };
    let expected_score = get_pairing(&workspace.get_report("merge r"));
    let (report, played_count) =
        workspace.resume_job("rumble crazy tracker linear walls --rounds 2 --battles 2");
    assert_eq!((get_pairing(&report), played_count), (expected_score, 6));
    assert_eq!(workspace.get_report("merge r"), report);
}

#[test]
fn merging_released_and_current_rumble_seeds_names_the_cause() {
    let workspace = Workspace::new();
    fs::copy(get_test_data_path("corpus/results-1.jsonl"), workspace.0.path().join("old")).unwrap();
    workspace.resume_job("rumble walls linear tracker --rounds 2 --battles 2");
    workspace.assert_rejected("merge old r", &["seeds of release 0.1.0"]);
}

#[test]
fn released_rumble_links_reproduce_released_scores() {
    let workspace = Workspace::new();
    let cases = [("job-1-duels.txt", 66.04446682180729), ("job-1-melees.txt", 41.54942747118961)];
    for (name, expected_aps) in cases {
        fs::copy(get_test_data_path("corpus").join(name), workspace.0.path().join(name)).unwrap();
        let report = workspace.get_report(&format!("lab {name}"));
        assert_eq!(report["ranking"][1]["aps"], expected_aps, "{name}");
        let new_link = expect_success(workspace.run_command(&format!("lab {name} --link")));
        assert_eq!(workspace.get_report(&format!("lab {}", new_link.trim())), report, "{name}");
    }
}

/// The file has three bots and then an added contestant. The test fails if seeds or battle
/// numbering change.
#[test]
fn corpus_file_with_two_headers_matches_uncached_run() {
    let workspace = Workspace::new();
    fs::copy(get_test_data_path("corpus/results-1-edited.jsonl"), workspace.0.path().join("r"))
        .unwrap();
    let job = "rumble walls linear tracker crazy --rounds 2 --battles 2";
    assert_eq!(workspace.resume_job(job), (workspace.get_report(job), 0));
}
