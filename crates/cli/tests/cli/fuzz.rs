//! Fuzz tests of the parsers, with seeded mutations of valid files. A parser must return a value or
//! an error, and never panic.
//!
//! Accepted input is then used, because missing validation only causes a failure later.
//! `WAVEBREAK_FUZZ` multiplies the number of cases.

use serde_json::json;
use wavebreak_core::formats::{ReplayRecorder, trace};
use wavebreak_core::{BattleDocument, BattleSession, Platform, Setup, Timeline};
use wavebreak_engine::SeededRng;
use wavebreak_lab::results_log::{self, ResultsLog};
use wavebreak_lab::{BattleOutcome, Job, bot_list, rrc};
use wavebreak_render::{RenderOptions, Scene};

use super::*;

const EDGE_CASE_TOKENS: [&str; 16] = [
    "0",
    "-1",
    "1e308",
    "4294967296",
    "255",
    "NaN",
    "null",
    "[]",
    "{}",
    "\"\"",
    "\u{0}",
    "é",
    "\n",
    ",",
    "{",
    "\"",
];

fn create_setup(json: Value) -> Setup {
    Setup::from_json(&json).unwrap()
}

fn pick_random<T: Copy>(items: &[T], rng: &mut SeededRng) -> T {
    items[rng.sample_index(items.len() as u32) as usize]
}

/// Returns `text` with one to three random ranges deleted, duplicated or replaced.
fn corrupt_text(text: &str, rng: &mut SeededRng) -> String {
    let mut characters: Vec<char> = text.chars().collect();
    for _ in 0..=rng.sample_index(3) {
        let start = rng.sample_index(characters.len() as u32 + 1) as usize;
        let end =
            (start + pick_random(&[0, 1, 1, 4, 40, usize::MAX / 2], rng)).min(characters.len());
        let replacement: Vec<char> = match rng.sample_index(4) {
            0 => Vec::new(),
            1 => characters[start..end].repeat(2),
            2 => vec![char::from(33 + rng.sample_index(94) as u8); (end - start).min(4)],
            _ => pick_random(&EDGE_CASE_TOKENS, rng).chars().collect(),
        };
        characters.splice(start..end, replacement);
    }
    characters.into_iter().collect()
}

/// Replaces one nested value of `value` or removes one array item. The result is still valid JSON.
fn mutate_json(value: &mut Value, rng: &mut SeededRng) {
    let mut children: Vec<&mut Value> = match value {
        Value::Array(items) if !items.is_empty() && rng.sample_bool(0.05) => {
            return drop(items.remove(rng.sample_index(items.len() as u32) as usize));
        }
        Value::Array(items) => items.iter_mut().collect(),
        Value::Object(fields) => fields.values_mut().collect(),
        _ => Vec::new(),
    };
    if children.is_empty() || rng.sample_bool(0.05) {
        *value =
            serde_json::from_str(pick_random(&EDGE_CASE_TOKENS[..10], rng)).unwrap_or(json!(0.5));
    } else {
        mutate_json(children.swap_remove(rng.sample_index(children.len() as u32) as usize), rng);
    }
}

/// Runs `parse` on mutations of `valid_input`. `parse` returns whether it accepted the text, and
/// must accept some cases and reject others.
fn fuzz_parser(valid_input: &str, case_count: u32, parse: impl Fn(&str) -> bool) {
    assert!(parse(valid_input));
    let case_count = case_count
        * std::env::var("WAVEBREAK_FUZZ").map_or(1, |multiplier| multiplier.parse().unwrap());
    let json = serde_json::from_str::<Value>(valid_input).ok();
    let is_case_accepted = |&case: &u32| {
        let rng = &mut SeededRng::new(case, 0);
        let text = match json.clone().filter(|_| case % 4 > 0) {
            Some(mut json) => {
                mutate_json(&mut json, rng);
                json.to_string()
            }
            None => corrupt_text(valid_input, rng),
        };
        let result = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| parse(&text)));
        result.unwrap_or_else(|_| {
            panic!("case {case}: {}", text.chars().take(2000).collect::<String>())
        })
    };
    assert!((1..case_count as usize).contains(&(0..case_count).filter(is_case_accepted).count()));
}

fn parse_and_render(text: &str) -> bool {
    let Ok(document) = BattleDocument::parse_file(text) else { return false };
    let mut timeline = Timeline::new(document.create_battle(&Platform::default()));
    timeline.enable_history();
    for turn_count in [0, 40, 1500] {
        timeline.advance_turns(turn_count);
        let battle = timeline.get_battle();
        Scene::new(battle, timeline.get_round_history(), &RenderOptions::from_json(&document.view))
            .to_svg(battle, 1.0);
        drop((battle.get_debug_output(0), battle.get_results()));
    }
    true
}

fn record_replay() -> String {
    let small_setup = json!({ "bots": ["rammer", "spinner"], "rounds": 1, "field": { "width": 400, "height": 400 } });
    let mut recorder =
        ReplayRecorder::new(&create_setup(small_setup).into(), &Platform::default()).unwrap();
    std::iter::from_fn(|| recorder.record_turns(1000)).collect()
}

#[test]
fn mutated_setups_and_links_do_not_panic() {
    let valid_input =
        create_setup(json!({ "bots": ["basic-surfer", { "preset": "tree", "name": "戦車" }] }));
    fuzz_parser(&valid_input.get_resolved_json().to_string(), 600, parse_and_render);
    fuzz_parser(&valid_input.encode_link(), 3000, parse_and_render);
}

#[test]
fn mutated_tree_structures_do_not_panic() {
    let mut trained_battle = BattleSession::new(
        &create_setup(json!({ "bots": ["tree", "walls"], "rounds": 4 })),
        &Platform::default(),
    );
    trained_battle.run_to_end();
    let panels = json!(trained_battle.get_debug_output(0).unwrap().panels);
    let serialized_tree =
        panels.as_array().unwrap().iter().find_map(|panel| panel["skeleton"].as_str()).unwrap();
    fuzz_parser(serialized_tree, 600, |text| {
        let bot =
            json!({ "preset": "tree", "gun": { "targeter": { "store": { "skeleton": text } } } });
        parse_and_render(&json!({ "bots": [bot, "walls"] }).to_string())
    });
}

#[test]
fn mutated_replays_and_traces_do_not_panic() {
    fuzz_parser(&record_replay(), 300, |text| {
        parse_and_render(text) | trace::replay_trace(text).is_ok()
    });
}

#[test]
fn mutated_recordings_do_not_panic() {
    let file = std::fs::File::open(get_test_data_path("corpus/recording-1.json.gz")).unwrap();
    let recording: Value = serde_json::from_reader(flate2::read::GzDecoder::new(file)).unwrap();
    fuzz_parser(&recording.to_string(), 150, parse_and_render);
}

#[test]
fn mutated_challenge_files_do_not_panic() {
    let valid_input = "Movers\nPERCENT_SCORE\n35 rounds\n900\n700\n# Two groups\nSimple {\nwalls\ncrazy, spinner\n}\nReal {\nsample.Walls 1.0\n}\n";
    fuzz_parser(valid_input, 3000, |text| {
        let Ok(mut fields) = rrc::parse_challenge(text, &bot_list::parse_bot) else { return false };
        (fields["job"], fields["bots"]) = (json!("challenge"), json!(["linear"]));
        Job::from_text(&fields.to_string())
            .map(|job| (job.create_request(0), job.create_report().to_json()))
            .is_ok()
    });
}

#[test]
fn mutated_class_lists_do_not_panic() {
    let link = format!(
        "https://example.org/{}",
        create_setup(json!({ "bots": ["linear", "walls"] })).encode_link()
    );
    let (head, tail) = link.split_at(40);
    let lists = [
        format!("Name,Link,Note\nZoë,{link},\"a\nb\"\n\nBob,,\n李,[x]({link}),"),
        format!("Title\n1. Zoë\n> {head}\n> {tail}\n<a href=\"{link}\">李</a> # {link}\nwalls"),
    ];
    for list in lists {
        fuzz_parser(&list, 1500, |text| bot_list::parse_resolved_bots(text).is_ok());
    }
}

#[test]
fn mutated_results_files_do_not_panic() {
    let jobs = [
        json!({ "job": "rumble", "bots": ["walls", "crazy", "spinner"], "battles": 1, "rounds": 2 }),
        json!({ "job": "compare", "bots": ["walls", "crazy"], "against": ["spinner"], "seasons": 2, "rounds": 2 }),
    ];
    for job in jobs {
        let job = Job::from_text(&job.to_string()).unwrap();
        let format_entry = |battle| {
            results_log::format_entry(
                battle,
                &BattleOutcome::run_battle(
                    &job.create_request(battle).unwrap().to_setup().unwrap(),
                    true,
                ),
            )
        };
        let lines = [results_log::format_header(&job, None)]
            .into_iter()
            .chain((0..job.get_planned_count()).map(format_entry));
        let lines: Value =
            lines.map(|line| serde_json::from_str::<Value>(&line).unwrap()).collect();
        // The lines are fuzzed as one JSON array, so that their values are mutated too, and then
        // split into lines again.
        fuzz_parser(&lines.to_string(), 600, |text| {
            let items = serde_json::from_str::<Vec<Value>>(text);
            let text = items.map_or(
                text.trim_start_matches('[').replace("},{\"battle", "}\n{\"battle"),
                |items| items.iter().map(|item| format!("{item}\n")).collect(),
            );
            let Ok(results_log) = ResultsLog::from_bytes(text.as_bytes(), "r") else {
                return false;
            };
            results_log::merge_logs(&[results_log])
                .map(|merged| merged.job.create_report().to_json())
                .is_ok()
        });
    }
}
