//! Tests of melee battles with up to ten tanks.

use wavebreak_core::Revision;

use super::*;

const SIMPLE_PRESETS: [&str; 9] = [
    "walls",
    "spinner",
    "crazy",
    "tracker",
    "random-orbit",
    "head-on",
    "linear",
    "circular",
    "oscillator",
];

fn run_melee(bot: Value, round_count: u32) -> BattleSession {
    let bots: Vec<Value> = [bot].into_iter().chain(SIMPLE_PRESETS.map(Value::from)).collect();
    let mut battle = create_battle(&create_setup(
        json!({ "bots": bots, "rounds": round_count, "field": { "width": 1000, "height": 1000 } }),
    ));
    battle.run_to_end();
    battle
}

#[test]
fn brawler_wins_majority_of_rounds_against_nine_simple_presets() {
    let win_count = run_melee(json!("brawler"), 60).get_results().results[0].score.firsts;
    println!("{win_count} of 60");
    assert!(win_count > 30);
}

#[test]
fn every_armed_preset_hits_and_scores_in_melee() {
    for preset in
        Revision::get_latest().get_presets().iter().filter(|preset| preset.name != "sitting-duck")
    {
        let battle = run_melee(json!(preset.name), 10);
        let (score, stats) = (battle.get_results().results[0].score, get_bot_stats(&battle, 0));
        let (shot_count, hit_count) = stats
            .guns
            .iter()
            .fold((0, 0), |sum, gun| (sum.0 + gun.shot_count, sum.1 + gun.hit_count));
        println!("{}: {hit_count} hits of {shot_count}, {score:?}", preset.name);
        assert!(
            hit_count * 10 > shot_count && score.bullet_damage > 100 && score.survival > 0,
            "{}",
            preset.name
        );
    }
}

#[test]
fn melee_drives_increase_survival_over_stationary_drive() {
    let measure_survival = |drive: &str| {
        let bot = json!({ "preset": "brawler", "chain": [], "drive": drive });
        run_melee(bot, 20).get_results().results[0].score.survival
    };
    let [still, anti_gravity, minimum_risk] =
        ["still", "anti-gravity", "minimum-risk"].map(measure_survival);
    assert!(
        anti_gravity > still && minimum_risk > still,
        "{still}, {anti_gravity}, {minimum_risk}"
    );
}

#[test]
fn oldest_scanned_radar_has_lower_mean_scan_age_than_spinning_radar() {
    let measure_mean_scan_age = |radar: &str| {
        let bots = json!([{ "preset": "brawler", "chain": [], "radar": radar }, "walls", "crazy", "spinner"]);
        let (mut battle, mut scan_ages) =
            (create_battle(&create_setup(json!({ "bots": bots, "rounds": 5 }))), Vec::new());
        while battle.step_turn() {
            let world_model = get_world_model(&battle, 0);
            scan_ages.extend(
                world_model
                    .iter_living_opponents()
                    .filter(|_| battle.get_world().is_robot_active(0))
                    .map(|opponent| world_model.get_scan_age(opponent)),
            );
        }
        f64::from(scan_ages.iter().sum::<u32>()) / scan_ages.len() as f64
    };
    assert!(measure_mean_scan_age("oldest-scanned") < 0.7 * measure_mean_scan_age("spin"));
}

#[test]
fn store_capacity_is_divided_among_opponents_in_melee() {
    let gun = json!({ "targeter": { "kind": "knn", "store": { "capacity": 90 } } });
    for (opponent_count, expected) in [(1, 90), (4, 90), (9, 40)] {
        let mut bots = vec![json!("sitting-duck"); opponent_count];
        bots.insert(0, json!({ "gun": gun }));
        let (mut battle, mut max_sample_count) =
            (create_battle(&create_setup(json!({ "bots": bots, "rounds": 2 }))), 0);
        while battle.step_turn() {
            for panel in battle.get_debug_output(0).unwrap().panels {
                if let wavebreak_bots::diagnostics::InspectorData::Neighbors {
                    stored_count: stored,
                    ..
                } = panel
                {
                    max_sample_count = max_sample_count.max(stored);
                }
            }
        }
        assert_eq!(max_sample_count, expected, "{opponent_count} opponents");
    }
}
