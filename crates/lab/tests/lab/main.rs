//! Tests of the lab. Most record synthetic outcomes in a job, so that the expected report is known.

mod challenges;
mod coverage;
mod job_memory;
mod jobs;
mod lists;
mod outcome_reuse;
mod robot_errors;
mod rrc;
mod rumble;
mod schema_key;
mod scripts;
mod statistics;
mod tuning;

use serde_json::{Value, json};
use wavebreak_core::{BattleDocument, BattleSession, Setup};
use wavebreak_lab::{BattleOutcome, BattleRequest, Job, Score};

fn create_setup(json: Value) -> Setup {
    Setup::from_json(&json).unwrap_or_else(|error| panic!("{error}"))
}

fn create_job(kind: &str, mut job_json: Value) -> Job {
    job_json["job"] = kind.into();
    Job::from_json(&job_json).unwrap_or_else(|error| panic!("{error}"))
}

/// Records the outcome that `create_outcome` returns for every battle, and returns the report's
/// JSON.
fn simulate_job(
    mut job: Job,
    create_outcome: impl FnMut(usize, &BattleRequest) -> BattleOutcome,
) -> Value {
    record_all_outcomes(&mut job, create_outcome);
    job.create_report().to_json()
}

fn record_all_outcomes(
    job: &mut Job,
    mut create_outcome: impl FnMut(usize, &BattleRequest) -> BattleOutcome,
) {
    for battle_index in 0..job.get_battle_count() {
        job.record_outcome(
            battle_index,
            create_outcome(battle_index, &job.create_request(battle_index).unwrap()),
        )
        .unwrap();
    }
}

fn run_job(job: Job) -> Value {
    simulate_job(job, |_, request| {
        BattleOutcome::run_battle(&request.to_setup().unwrap(), request.should_record_rounds)
    })
}

/// Returns an outcome with the total scores `scores`.
fn create_scored_outcome(scores: &[u64]) -> BattleOutcome {
    BattleOutcome::from_scores(
        scores.iter().map(|&score| (String::new(), Score { score, ..Score::default() })),
    )
}

/// Returns the outcome of a duel in which the first bot's score share is `percent`.
fn create_duel_outcome(percent: f64) -> BattleOutcome {
    let own_score = (percent.clamp(0.0, 100.0) * 1e6).round() as u64;
    create_scored_outcome(&[own_score, 100_000_000 - own_score])
}

fn create_unfinished_outcome() -> BattleOutcome {
    BattleOutcome::Unfinished { reason: "it hung".into() }
}

/// Returns the JSON of external robots, which need no resolution and are therefore fast to plan.
fn create_robots(names: &[&str]) -> Value {
    names.iter().map(|name| json!({ "robot": name })).collect()
}

fn get_number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is not a number"))
}

fn iter_items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().unwrap().iter()
}
