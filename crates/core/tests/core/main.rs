//! Integration tests of the core crate's public interface.

mod chains;
mod controllers;
mod corpus;
mod guns;
mod links;
mod melee;
mod panel_paths;
mod perception;
mod presets;
mod recordings;
mod reference;
mod replays;
mod script_parameters;
mod scripts;
mod seeking;
mod setups;

use serde_json::{Value, json};
use wavebreak_bots::perception::WorldModel;
use wavebreak_core::{BattleDocument, BattleSession, BattleTime, Platform, Setup, Timeline};

fn create_setup(json: Value) -> Setup {
    Setup::from_json(&json).unwrap_or_else(|error| panic!("{error}"))
}

fn create_battle(setup: &Setup) -> BattleSession {
    BattleSession::new(setup, &Platform::default())
}

fn create_timeline(setup: &Setup) -> Timeline {
    Timeline::new(create_battle(setup))
}

fn get_world_model(battle: &BattleSession, bot_index: usize) -> &WorldModel {
    battle.get_inspector(bot_index).get_world_model().unwrap()
}

/// Returns the mean score share of `bot` over 35-round duels on seeds 1 to `seed_count`.
fn measure_score_share(bot: impl Into<Value>, opponent: impl Into<Value>, seed_count: u32) -> f64 {
    let bots = json!([bot.into(), opponent.into()]);
    let compute_share = |seed| {
        create_battle(&create_setup(json!({ "bots": bots, "seed": seed }))).run_to_end().results[0]
            .percent
    };
    (1..=seed_count).map(compute_share).sum::<f64>() / f64::from(seed_count)
}

fn seek_timeline(document: &BattleDocument, time: BattleTime) -> Timeline {
    let mut timeline = Timeline::new(document.create_battle(&Platform::default()));
    while !timeline.seek_to_time(time, u32::MAX) {}
    timeline
}

fn get_bot_stats(battle: &BattleSession, bot_index: usize) -> wavebreak_bots::diagnostics::Stats {
    battle.get_results_with_stats().results.remove(bot_index).stats.unwrap().counts
}
