//! The memory and the start-up work of a job are proportional to its text and its played battles.

use allocation_counter::measure;
use wavebreak_core::Revision;
use wavebreak_lab::{BattleOutcome, Contestant, Job};

use super::*;

#[test]
fn job_does_not_hold_resolved_bots() {
    let named_bots: Vec<Value> =
        (0..200).map(|index| json!({ "preset": "champion", "name": format!("{index}") })).collect();
    let parameters = json!([{ "path": "radar.overscan" }, { "path": "gun.range" }]);
    // Each has at least 200 champions, which take 26 MB when resolved.
    for (case_index, job_json) in [
        json!({ "job": "challenge", "bots": ["walls"], "against": vec!["champion"; 2000] }),
        json!({ "job": "challenge", "rules": "surfing", "bots": ["walls"], "against": named_bots }),
        json!({ "job": "rumble", "bots": named_bots, "battles": 1 }),
        json!({ "job": "sweep", "bots": ["champion"], "against": ["walls"], "parameters": parameters, "steps": 15 }),
        json!({ "job": "tune", "bots": ["champion"], "against": ["walls"], "parameters": parameters, "population": 200 }),
    ]
    .iter()
    .enumerate()
    {
        let allocations = measure(|| drop(Job::from_json(job_json).unwrap().encode_link()));
        assert!(allocations.bytes_max < 12 << 20, "case {case_index}: {allocations:?}");
    }
}

#[test]
fn contestant_resolves_to_the_same_text_as_its_bot() {
    let revision = Revision::get_latest();
    for preset in revision.get_presets() {
        let modified_bot = json!({ "preset": preset.name, "gun": { "power": 1.5 }, "skips": {} });
        for input in [json!(preset.name), modified_bot] {
            let contestant = Contestant::from_json(&input, revision).unwrap();
            let expected = revision.resolve_bot(&input).unwrap();
            assert_eq!(contestant.to_resolved_json().to_string(), expected.to_string(), "{input}");
        }
    }
}

#[test]
fn curve_costs_nothing_for_unplayed_seasons() {
    let create_job = |round_count: u32, season_count: u32| {
        let job_json = json!({
            "job": "challenge", "bots": ["linear"], "against": ["walls"],
            "curve": true, "rounds": round_count, "seasons": season_count,
        });
        Job::from_json(&job_json).unwrap()
    };
    let count_report_bytes =
        |job: &Job| measure(|| drop(job.create_report().create_default_tables())).bytes_total;
    assert!(count_report_bytes(&create_job(10_000, 10_000)) < 2 << 20);

    let mut job = create_job(100, 10_000);
    job.record_outcome(
        0,
        BattleOutcome::run_battle(&job.create_request(0).unwrap().to_setup().unwrap(), true),
    )
    .unwrap();
    assert!(count_report_bytes(&job) < 2 << 20);
    let curve = job.create_report().create_table("curve").unwrap();
    assert_eq!(curve.rows.iter().filter(|row| row[1].value.is_some()).count(), 100);
}
