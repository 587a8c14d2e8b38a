//! Battle keys, the page's stored form of an outcome, and the validation of real outcomes.

use std::collections::BTreeSet;

use wavebreak_lab::results_log::{
    self, BattleEngine, BattleIndex, ResultsLog, decode_outcome, encode_outcome,
};

use super::*;

fn collect_keys(job: &Job) -> BTreeSet<String> {
    let mut index = BattleIndex::default();
    (0..job.get_battle_count())
        .map(|battle_index| index.get_key(job, battle_index).unwrap().to_string())
        .collect()
}

#[test]
fn battle_key_depends_on_content_and_not_on_names() {
    let collect_edited_keys = |key: &str, value: Value| {
        let mut job_json = json!({ "bots": ["linear"], "against": ["walls"], "seasons": 1 });
        job_json[key] = value;
        collect_keys(&create_job("challenge", job_json))
    };
    let original_keys = collect_edited_keys("seasons", json!(1));
    let renamed_bots = json!([{ "preset": "linear", "name": "Mine", "color": "#102030" }]);
    assert_eq!(collect_edited_keys("bots", renamed_bots), original_keys);
    let edits = [
        ("rounds", json!(34)),
        ("seed", json!(2)),
        ("field", json!({ "height": 800 })),
        ("rules", json!("targeting")),
        ("curve", json!(true)),
        ("bots", json!([{ "preset": "linear", "gun": { "power": 1.23 } }])),
    ];
    for (key, value) in edits {
        assert!(collect_edited_keys(key, value).is_disjoint(&original_keys), "{key}");
    }
}

#[test]
fn identical_contestants_get_independent_seeds() {
    let job =
        create_job("rumble", json!({ "bots": ["walls", "walls", "walls", "crazy"], "battles": 5 }));
    let seeds = BTreeSet::from_iter(
        (0..job.get_battle_count())
            .map(|battle_index| job.create_request(battle_index).unwrap().seed),
    );
    assert_eq!(seeds.len(), 30);
}

#[test]
fn battle_listed_twice_has_two_keys() {
    let job_json =
        json!({ "bots": ["linear"], "against": create_robots(&["a.A", "a.A"]), "seasons": 3 });
    assert_eq!(collect_keys(&create_job("challenge", job_json)).len(), 6);
}

#[test]
fn stored_outcome_round_trips() {
    let job_json = json!({ "bots": ["rammer"], "against": [["walls", "tracker"]], "curve": true, "rounds": 5 });
    let request = create_job("challenge", job_json).create_request(0).unwrap();
    let mut outcome = BattleOutcome::run_battle(&request.to_setup().unwrap(), true);
    let BattleOutcome::Finished { results, .. } = &mut outcome else { panic!("{outcome:?}") };
    results.iter_mut().for_each(|result| result.name.clear());
    results[0].errors.push("line 1\nline 2".into());
    for outcome in [outcome, create_unfinished_outcome()] {
        let text = encode_outcome(outcome.clone(), &request);
        assert_eq!((decode_outcome(&text, &request), text.lines().count()), (Some(outcome), 1));
        assert_eq!(decode_outcome(&text[1..], &request), None);
    }
}

/// Sitting ducks die in the same turn, and rammers earn ram bonuses.
#[test]
fn validation_accepts_real_outcomes_with_draws_and_melees() {
    let against = json!([
        "sitting-duck",
        "rammer",
        "walls",
        ["sitting-duck", "sitting-duck"],
        ["rammer", "tracker"],
        ["rammer", "crazy", "spinner", "linear", "sitting-duck"],
    ]);
    let bots = ["sitting-duck", "rammer", "circular"];
    let job_json =
        json!({ "bots": bots, "against": against, "seasons": 4, "rounds": 3, "curve": true });
    let job = create_job("challenge", job_json);
    let mut file = results_log::format_header(&job, Some(BattleEngine::Wavebreak));
    for battle_index in 0..job.get_battle_count() {
        let outcome = BattleOutcome::run_battle(
            &job.create_request(battle_index).unwrap().to_setup().unwrap(),
            true,
        );
        file += &results_log::format_entry(battle_index, &outcome);
    }
    let merged = results_log::merge_logs(&[ResultsLog::from_bytes(file.as_bytes(), "r").unwrap()]);
    assert_eq!(
        merged.unwrap_or_else(|error| panic!("{error}")).job.get_played_count(),
        job.get_battle_count()
    );
}
