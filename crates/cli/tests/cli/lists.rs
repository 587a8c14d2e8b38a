//! Lists, links inside text, and `.rrc` files as arguments.

use super::*;

const SHORT_RUMBLE: [&str; 5] = ["--battles", "1", "--rounds", "1", "--json"];

fn get_sample_path(name: &str) -> String {
    get_test_data_path(&format!("lists/{name}")).to_str().unwrap().into()
}

fn create_link(preset: &str) -> String {
    run_for_text(&["link", preset, "walls", "--base", "https://example.org/"]).trim().into()
}

fn collect_names(items: &Value) -> Vec<&str> {
    items.as_array().unwrap().iter().map(|item| item["name"].as_str().unwrap()).collect()
}

/// Returns the sorted names of a rumble's contestants, and its stderr.
fn run_rumble(sources: &[&str]) -> (String, String) {
    let output = run_with_input(&[&["rumble"], sources, &SHORT_RUMBLE].concat(), b"");
    let stderr = String::from_utf8(output.stderr.clone()).unwrap();
    let report: Value = serde_json::from_str(&expect_success(output)).unwrap();
    let mut names = collect_names(&report["ranking"]);
    names.sort_unstable();
    (names.join(", "), stderr)
}

#[test]
fn list_names_contestants_and_is_reported_on_stderr() {
    assert_eq!(run_rumble(&[&get_sample_path("class-name-after.txt")]).0, "Ann, Bob, Cy");
    let path = get_sample_path("class-header.csv");
    let (names, stderr) = run_rumble(&[&path]);
    assert_eq!(names, "Ann, Bob, Cy");
    let rows = "  line 1: skipped (header): Name,Link\n  line 2: Ann\n  line 3: Bob\n  line 4: Cy";
    assert_eq!(stderr, format!("{path}: 3 contestants, 1 line skipped\n{rows}\n"));
}

#[test]
fn invalid_lines_are_reported_by_line_number() {
    let path = get_sample_path("class-cut-link.txt");
    let message = expect_input_error(run_with_input(&["rumble", &path], b""));
    assert!(
        message.contains("class-cut-link.txt: line 2: the link: the data is corrupted"),
        "{message}"
    );
    assert!(!message.contains("bots[0]"), "{message}");

    let list = format!("Best bullet damage\nAnn: {}\nwals\nBob: #v1.hdKh", create_link("linear"));
    let message = expect_input_error(run_with_input(&["rumble", "-"], list.as_bytes()));
    assert!(message.contains("line 3: there is no preset called \"wals\""), "{message}");
    assert!(message.contains("line 4: the link: the data is corrupted"), "{message}");
}

#[test]
fn arguments_may_contain_links_inside_text() {
    let (linear, crazy) = (create_link("linear"), create_link("crazy"));
    let sources = [format!("Ann:{linear} Bob:{crazy}"), format!("\"[Cy]({crazy})\" thanks")];
    assert_eq!(run_rumble(&[&sources[0], &sources[1]]).0, "Ann, Bob, Cy");
    assert_eq!(
        run_for_text(&["link", &format!("\"{linear}\" is mine")]),
        run_for_text(&["link", &linear])
    );

    let job = run_for_text(&["rumble", "walls", "crazy", "--link"]);
    assert_eq!(run_for_text(&["lab", &format!("\"{}\" is the job", job.trim()), "--link"]), job);

    let message =
        expect_input_error(run_with_input(&["battle", &get_sample_path("class-header.csv")], b""));
    assert!(message.contains("line 3: expected one link"), "{message}");
}

#[test]
fn setup_resolves_to_its_first_bot_from_every_source() {
    let directory = tempfile::tempdir().unwrap();
    let json_text = "{bots: [{preset: 'linear', name: 'Ann'}, 'crazy', 'spinner']}";
    let setup = write_file(&directory, "setup.json", json_text);
    let list = write_file(&directory, "list.txt", "setup.json");
    let create_job = |source: &str| run_for_text(&["rumble", source, "walls", "--link"]);
    let expected = create_job(&run_for_text(&["link", &setup]));
    for source in [&setup, &list, json_text] {
        assert_eq!(create_job(source), expected, "{source}");
    }
    for source in [&setup, json_text] {
        let stderr = String::from_utf8(run_with_input(&["rumble", source], b"").stderr).unwrap();
        assert!(stderr.contains("3 bots; a JSON array of the bots enters them all"), "{stderr}");
    }
    let challenge = write_file(&directory, "a.rrc", "A\nPERCENT_SCORE\n1\nsetup.json");
    let report = run_for_json(&["challenge", &challenge, "walls", "--seasons", "1", "--json"]);
    assert_eq!(collect_names(&report["results"][0]["opponents"]), ["Ann"]);
}

#[test]
fn challenge_file_keeps_every_opponent_or_is_rejected() {
    let run_challenge = |name: &str| {
        let path = get_sample_path(name);
        run_with_input(&["challenge", &path, "linear", "--seasons", "1", "--json"], b"")
    };
    let read_scores = |name: &str| {
        serde_json::from_str::<Value>(&expect_success(run_challenge(name))).unwrap()["results"][0]
            .take()
    };
    assert_eq!(read_scores("link-opponent.rrc")["opponents"].as_array().unwrap().len(), 2);

    let stderr = String::from_utf8(run_challenge("opponent-before-group.rrc").stderr).unwrap();
    assert!(stderr.contains("join the group \"A\", as in RoboRunner"), "{stderr}");
    let scores = read_scores("opponent-before-group.rrc");
    assert_eq!(collect_names(&scores["groups"]), ["A", "B"]);
    let get_mean = |index: usize| scores["opponents"][index]["mean"].as_f64().unwrap();
    let expected_total = (get_mean(0).midpoint(get_mean(1))).midpoint(get_mean(2));
    assert!((scores["total"]["mean"].as_f64().unwrap() - expected_total).abs() < 0.01, "{scores}");

    let message = expect_input_error(run_challenge("trailing-comment.rrc"));
    assert!(message.contains("trailing-comment.rrc: line 4: RoboRunner skips"), "{message}");
}
