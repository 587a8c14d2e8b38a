//! Backward compatibility: the files in `tests/corpus` were written by releases, are never edited,
//! and must still load.

use serde_json::json;

use super::*;

fn get_corpus_path(name: &str) -> String {
    get_test_data_path("corpus").join(name).to_str().unwrap().to_owned()
}

fn get_scores(battle: &Value) -> Value {
    battle["results"]
        .as_array()
        .unwrap()
        .iter()
        .map(|result| json!([result["name"], result["score"]]))
        .collect()
}

#[test]
fn released_replays_and_recordings_keep_fingerprints_and_scores() {
    let cases = [
        (
            "replay-1.json.gz",
            "f562d233adcef44c",
            json!([["guess-factor", 337], ["walls", 100], ["rammer", 651]]),
        ),
        (
            "recording-1.json.gz",
            "7f76d5cf00d4542b",
            json!([["basic-surfer", 312], ["sample.Walls", 0]]),
        ),
    ];
    for (file, fingerprint, expected_scores) in cases {
        let battle = run_for_json(&["battle", &get_corpus_path(file), "--json"]);
        assert_eq!(
            (&battle["fingerprint"], get_scores(&battle)),
            (&json!(fingerprint), expected_scores),
            "{file}"
        );
    }
}

#[test]
fn released_results_file_merges_and_resumes() {
    let report = run_for_json(&["merge", &get_corpus_path("results-1.jsonl"), "--json"]);
    assert_eq!((&report["played"], &report["ranking"][0]["name"]), (&json!(6), &json!("linear")));
    assert!((report["ranking"][0]["aps"].as_f64().unwrap() - 95.92).abs() < 0.005);

    let (directory, bytes) =
        (tempfile::tempdir().unwrap(), std::fs::read(get_corpus_path("results-1.jsonl")).unwrap());
    let copy_path = write_file(&directory, "results.jsonl", &bytes);
    let rumble =
        split_arguments("rumble walls linear tracker --rounds 2 --battles 2 --json --results");
    assert_eq!(run_for_json(&[&rumble[..], &[&copy_path]].concat()), report);
    assert!(std::fs::read(copy_path).unwrap() == bytes, "resuming changed the results file");
}

#[test]
fn released_lab_link_decodes_to_same_job() {
    let report = run_for_json(&["lab", &get_corpus_path("job-1.txt"), "--json"]);
    let actual = json!([report["bots"], report["opponents"][0]["name"], report["played"]]);
    assert_eq!(actual, json!([["linear", "circular"], "spinner", 6]));
}

#[test]
fn released_bot_export_decodes_to_same_bot() {
    let bot = run_for_json(&["bots", &get_corpus_path("bots-1.json")]);
    let actual = json!([bot["name"], bot["color"], bot["drive"]["distance"]]);
    assert_eq!(actual, json!(["Ada", "#aa33cc", 250]));
}
