//! Links and saved bots from earlier releases still resolve to the same parameters and
//! fingerprints.
//!
//! `WAVEBREAK_BLESS=1` fills in the expected values of a new entry. For an existing entry it
//! updates only `fingerprint` and `has_fingerprint_mismatch`, which is needed after a bug fix in a part.

use super::*;
use crate::presets::assert_pinned_values;

const CORPUS_PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/corpus/links.json");

#[test]
fn stored_links_and_bots_keep_their_parameters_and_fingerprints() {
    let mut corpus: Vec<Value> =
        serde_json::from_slice(&std::fs::read(CORPUS_PATH).unwrap()).unwrap();
    if std::env::var_os("WAVEBREAK_BLESS").is_some() {
        corpus.iter_mut().for_each(update_expected);
        let lines: Vec<String> = corpus.iter().map(Value::to_string).collect();
        std::fs::write(CORPUS_PATH, format!("[\n{}\n]\n", lines.join(",\n"))).unwrap();
    }
    for entry in &corpus {
        let (description, document) = (entry["about"].as_str().unwrap(), load_entry(entry));
        assert!(entry["expected"].is_object(), "{description}");
        assert_pinned_values(&compute_snapshot(&document), &entry["expected"], description);
    }
}

/// Returns the document of a corpus entry. For a saved bot, that is a duel against `walls`.
fn load_entry(entry: &Value) -> BattleDocument {
    match entry["link"].as_str() {
        Some(link) => BattleDocument::parse_text(link).unwrap(),
        None => {
            create_setup(json!({ "revision": 1, "bots": [entry["bot"], "walls"], "rounds": 3 }))
                .into()
        }
    }
}

fn compute_snapshot(document: &BattleDocument) -> Value {
    json!({
        "fingerprint": document.create_battle(&Platform::default()).run_to_end().fingerprint,
        "has_drifted": has_fingerprint_mismatch(document),
        "moment": document.start_time,
        "view": document.view,
        "setup": document.setup.get_resolved_json(),
    })
}

fn has_fingerprint_mismatch(document: &BattleDocument) -> bool {
    document.start_time.is_some_and(|time| {
        document.has_fingerprint_mismatch(seek_timeline(document, time).get_battle())
    })
}

fn update_expected(entry: &mut Value) {
    let mut actual = compute_snapshot(&load_entry(entry));
    if entry["expected"].is_null() {
        entry["expected"] = actual;
    } else {
        for key in ["fingerprint", "has_drifted"] {
            entry["expected"][key] = actual[key].take();
        }
    }
}

#[test]
fn saved_bot_from_newer_revision_is_rejected() {
    let bots = json!({ "bots": [{ "revision": 999, "preset": "walls" }, "walls"] });
    let error = Setup::from_json(&bots).err().unwrap();
    assert_eq!(error.location, "bots[0].revision");
    assert!(error.fix.contains("newer Wavebreak"), "{error}");
}

#[test]
fn stored_tree_structure_builds_identical_tree() {
    let serialized_tree = include_str!("../../../../tests/corpus/skeleton-1.txt");
    let bot = json!({ "preset": "tree", "gun": { "targeter": { "store": { "skeleton": serialized_tree } } } });
    let document = create_setup(json!({ "revision": 1, "bots": [bot, "walls"] })).into();
    let panels = json!(
        seek_timeline(&document, BattleTime { round: 1, turn: 40 })
            .get_battle()
            .get_debug_output(0)
    )["panels"]
        .take();
    let tree = panels.as_array().unwrap().iter().find(|panel| panel["panel"] == "tree").unwrap();
    let root = &tree["nodes"][0]["split"];
    assert_eq!(tree["nodes"].as_array().unwrap().len(), 79);
    assert_eq!(tree["axes"][root["axis"].as_u64().unwrap() as usize]["name"], "orbit behind");
    assert!((root["threshold"].as_f64().unwrap() - 1.541_894).abs() < 1e-6, "{root}");
}
