//! Tests of the chain, its scenarios, and the presets that use them.

use wavebreak_bots::diagnostics::{InspectorData, LogLevel};
use wavebreak_core::Revision;

use super::*;

#[test]
fn xander_reaches_minimum_score_share_against_each_opponent_type() {
    let cases = [
        ("head-on", 97),
        ("walls", 90),
        ("spinner", 90),
        ("mirror", 80),
        ("rammer", 70),
        ("shielder", 70),
        ("basic-surfer", 65),
    ];
    for (opponent, min_share) in cases {
        let share = measure_score_share("xander", opponent, 3);
        assert!(share >= min_share.into(), "{opponent}: {share}");
    }
}

/// Returns `xander` with only the chain entries whose scenario kind satisfies `should_keep_entry`.
fn create_xander(should_keep_entry: impl Fn(&str) -> bool) -> Value {
    let mut bot = Revision::get_latest().find_preset("xander").unwrap().clone();
    bot["chain"]
        .as_array_mut()
        .unwrap()
        .retain(|entry| should_keep_entry(entry["when"]["kind"].as_str().unwrap()));
    bot
}

/// Returns the means over `seed_count` seeds of the fraction of turns in which `scenario` is
/// active, the score share and the score.
fn measure_scenario(bot: &Value, scenario: &str, opponent: &Value, seed_count: u32) -> [f64; 3] {
    let mut sums = [0.0; 3];
    for seed in 1..=seed_count {
        let mut battle =
            create_battle(&create_setup(json!({ "bots": [bot, opponent], "seed": seed })));
        let result = battle.run_to_end().results.remove(0);
        let active_fraction = get_bot_stats(&battle, 0)
            .scenarios
            .iter()
            .find(|usage| usage.name == scenario)
            .map_or(0.0, |usage| usage.fraction);
        for (sum, value) in
            sums.iter_mut().zip([active_fraction, result.percent, result.score.score as f64])
        {
            *sum += value / f64::from(seed_count);
        }
    }
    sums
}

/// `metric_index` is 1 for the score share, or 2 for the score, which suits cases where the share
/// is already near 100%.
fn assert_scenario_improves_result(
    scenario: &str,
    [with_scenario, without_scenario]: [Value; 2],
    target_opponent: Value,
    metric_index: usize,
    other_opponents: &[&str],
) {
    let (metrics_with, metrics_without) = (
        measure_scenario(&with_scenario, scenario, &target_opponent, 4),
        measure_scenario(&without_scenario, scenario, &target_opponent, 4),
    );
    println!("{scenario}: {metrics_with:.2?} against {metrics_without:.2?}");
    assert!(
        metrics_with[0] > 0.01 && metrics_with[metric_index] > metrics_without[metric_index],
        "{scenario}"
    );
    for &other in other_opponents {
        let active_fraction = measure_scenario(&with_scenario, scenario, &json!(other), 1)[0];
        println!("{scenario} against {other}: {active_fraction:.3}");
        assert!(
            active_fraction < 0.05 && active_fraction < metrics_with[0] / 4.0,
            "{scenario} against {other}"
        );
    }
}

/// Returns `xander` with and without the entry for `scenario`. Bullet shielding is removed unless
/// it is under test, because it defeats most presets and would mask the other scenarios.
fn create_xander_pair(scenario: &'static str) -> [Value; 2] {
    let is_included = move |kind: &str| kind != "bullet-shielding" || kind == scenario;
    [create_xander(is_included), create_xander(|kind| is_included(kind) && kind != scenario)]
}

#[test]
fn shielding_scenario_increases_share_against_exact_gun_and_is_inactive_otherwise() {
    let anti_shield_enemy = json!({ "preset": "knn", "gun": "protected" });
    assert_scenario_improves_result(
        "bullet-shielding",
        create_xander_pair("bullet-shielding"),
        json!("guess-factor"),
        1,
        &["spinner", "rammer"],
    );
    assert!(
        measure_scenario(&json!("xander"), "bullet-shielding", &anti_shield_enemy, 1)[0] < 0.01
    );
}

#[test]
fn ram_escape_scenario_increases_share_against_rammer() {
    assert_scenario_improves_result(
        "ram-escape",
        create_xander_pair("ram-escape"),
        json!("rammer"),
        1,
        &["knn", "walls", "spinner"],
    );
}

#[test]
fn anti_mirror_scenario_increases_share_against_mirror() {
    let mirror = json!({ "preset": "mirror", "gun": "knn" });
    assert_scenario_improves_result(
        "anti-mirror",
        create_xander_pair("anti-mirror"),
        mirror,
        1,
        &["knn", "walls", "rammer"],
    );
}

#[test]
fn no_waves_scenario_increases_share_against_approaching_enemy() {
    let bots = [create_xander(|kind| kind == "no-waves"), create_xander(|_| false)];
    assert_scenario_improves_result("no-waves", bots, json!("rammer"), 1, &[]);
    // The scenario is never active while an enemy wave is in flight, so it does not interfere with
    // surfing.
    let mut battle = create_battle(&create_setup(
        json!({ "bots": [create_xander(|kind| kind == "no-waves"), "knn"], "rounds": 3 }),
    ));
    while battle.step_turn() {
        assert!(
            battle.get_inspector(0).get_active_entries()[1] == 1
                || get_world_model(&battle, 0).iter_enemy_waves().next().is_none()
        );
    }
}

#[test]
fn circular_driver_scenario_increases_score_against_spinner() {
    assert_scenario_improves_result(
        "circular-driver",
        create_xander_pair("circular-driver"),
        json!("spinner"),
        2,
        &["knn", "walls", "oscillator"],
    );
}

#[test]
fn ram_scenario_increases_score_against_low_energy_enemy() {
    let with_scenario = json!({ "preset": "basic-surfer", "chain": [{ "when": "low-energy", "drive": "ram", "gun": "none" }] });
    let high_power_enemy = json!({ "preset": "head-on", "gun": { "power": 3, "thrifty": false } });
    assert_scenario_improves_result(
        "low-energy",
        [with_scenario, json!("basic-surfer")],
        high_power_enemy,
        2,
        &["sitting-duck", "rammer"],
    );
}

#[test]
fn anti_shield_targeter_increases_share_against_shielder() {
    let wrapped = json!({ "preset": "linear", "gun": { "targeter": { "kind": "protected", "targeter": "linear" } } });
    let (unwrapped_share, wrapped_share) =
        (measure_score_share("linear", "shielder", 3), measure_score_share(wrapped, "shielder", 3));
    assert!(wrapped_share > unwrapped_share + 10.0, "{unwrapped_share}, {wrapped_share}");
}

#[test]
fn shielder_intercepts_over_90_percent_of_exact_head_on_bullets() {
    let (mut shot_count, mut intercepted_count) = (0, 0);
    for (seed, (distance, power)) in (1..).zip([(220, 0.5), (250, 3.0), (400, 2.0), (600, 1.0)]) {
        let enemy = json!({ "preset": "head-on", "drive": { "distance": distance }, "gun": { "power": power } });
        let mut battle = create_battle(&create_setup(
            json!({ "bots": ["shielder", enemy], "rounds": 8, "seed": seed }),
        ));
        let mut distant_shot_headings = Vec::new();
        while battle.step_turn() {
            let [own_tank, enemy_tank] = [0, 1].map(|id| battle.get_world().get_tank(id));
            if battle.get_commands()[1].fire.is_some()
                && own_tank.state.motion.position.distance(enemy_tank.state.motion.position) > 200.0
            {
                distant_shot_headings.push(enemy_tank.state.gun_heading);
            }
            intercepted_count += enemy_tank.events.iter().filter(|event| matches!(event, wavebreak_protocol::Event::BulletHitBullet { bullet, .. } if distant_shot_headings.contains(&bullet.heading))).count();
        }
        shot_count += distant_shot_headings.len();
    }
    println!("{intercepted_count} of {shot_count}");
    assert!(shot_count > 1000 && intercepted_count * 10 > shot_count * 9);
}

#[test]
fn each_role_uses_first_active_entry_that_provides_a_part() {
    let create_round_scenario =
        |min: u32, max: u32| json!({ "kind": "round", "min": min, "max": max });
    let chain = json!([
        { "when": { "kind": "all", "of": [create_round_scenario(1, 2), { "kind": "not", "of": [create_round_scenario(1, 1)] }] }, "gun": "linear" },
        { "when": { "kind": "any", "of": [create_round_scenario(2, 2), create_round_scenario(3, 3)] }, "drive": "spinning", "gun": "knn" },
    ]);
    let mut battle = create_battle(&create_setup(
        json!({ "bots": [{ "preset": "head-on", "chain": chain }, "walls"], "rounds": 4 }),
    ));
    for (round, expected) in (1..).zip([[2, 2, 2], [2, 1, 0], [2, 1, 1], [2, 2, 2]]) {
        while battle.get_time().round < round {
            battle.step_turn();
        }
        assert_eq!(battle.get_inspector(0).get_active_entries(), expected, "round {round}");
        for panel in battle.get_debug_output(0).unwrap().panels {
            match (round, panel) {
                (3, InspectorData::Chain { entries, .. }) => assert_eq!(
                    (entries[0].is_active, &*entries[0].reason),
                    (false, "The round is 3, outside 1 to 2.")
                ),
                // The second gun has not been active yet, but has collected samples in every round.
                (3, InspectorData::Neighbors { stored_count: stored, .. }) => assert!(stored > 100),
                _ => {}
            }
        }
    }
}

#[test]
fn each_range_scenario_compares_its_own_metric() {
    let create_bots = |scenario: Value| json!([{ "chain": [{ "when": scenario, "drive": "still" }], "gun": "none", "start": { "x": 100, "y": 100 } }, { "gun": "head-on", "start": { "x": 100, "y": 400 } }]);
    // After 60 turns the enemy has fired three shots, and hit with the first.
    let cases = [
        ("distance", 300.0),
        ("energy", 90.0),
        ("enemy-energy", 100.0),
        ("opponents", 1.0),
        ("hit-rate", 0.0),
        ("enemy-hit-rate", 1.0),
    ];
    for (kind, value) in cases {
        let tolerance = if value > 1.0 { 0.5 } else { 0.0 };
        let other_value = if value == 1.0 { 0.0 } else { 1.0 };
        for (min, max, expected) in
            [(value - tolerance, value + tolerance, 0), (other_value, other_value, 1)]
        {
            let mut battle = create_battle(&create_setup(
                json!({ "bots": create_bots(json!({ "kind": kind, "min": min, "max": max })) }),
            ));
            (0..60).for_each(|_| _ = battle.step_turn());
            assert_eq!(
                battle.get_inspector(0).get_active_entries()[1],
                expected,
                "{kind} from {min} to {max}"
            );
        }
    }
}

#[test]
fn drive_array_keeps_first_drive_only_while_enemy_hit_rate_is_low() {
    for (opponent, expected) in [("linear", 0), ("knn", 1)] {
        let mut battle = create_battle(&create_setup(
            json!({ "bots": [{ "preset": "knn", "drive": "array" }, opponent], "rounds": 10 }),
        ));
        battle.run_to_end();
        let panels = battle.get_debug_output(0).unwrap().panels;
        assert!(
            panels.iter().any(|panel| matches!(panel, InspectorData::Array { selected_index, .. } if *selected_index == expected)),
            "{opponent}"
        );
    }
}

#[test]
fn diagnostics_match_battle_and_do_not_affect_results() {
    let setup = create_setup(
        json!({ "bots": [{ "preset": "xander", "skips": {} }, "rammer"], "rounds": 12 }),
    );
    thread_local!(static TICKS: std::cell::Cell<f64> = const { std::cell::Cell::new(0.0) });
    let platform =
        Platform { clock: Some(|| TICKS.replace(TICKS.get() + 2.0)), ..Platform::default() };
    let mut battle = BattleSession::new(&setup, &platform);
    assert_eq!(battle.run_to_end(), create_battle(&setup).run_to_end());
    let results = battle.get_results_with_stats().results;
    let [own_diagnostics, enemy_diagnostics] =
        [0, 1].map(|bot| results[bot].stats.as_ref().unwrap());
    assert_eq!(own_diagnostics.counts.rounds_won.len() as u32, results[0].score.firsts);
    assert_eq!(
        own_diagnostics.counts.enemy_shot_count,
        enemy_diagnostics.counts.guns[0].shot_count
    );
    // A bot receives no event for a hit that occurs after its death.
    assert!((0..=12).contains(
        &(own_diagnostics.counts.enemy_hit_count - enemy_diagnostics.counts.guns[0].hit_count)
    ));
    assert!(
        (own_diagnostics.counts.drives.iter().map(|usage| usage.fraction).sum::<f64>() - 1.0).abs()
            < 1e-9
    );
    assert!((0.03..0.07).contains(
        &(f64::from(own_diagnostics.counts.skipped_turn_count)
            / f64::from(own_diagnostics.counts.turn_count))
    ));
    assert!(
        own_diagnostics
            .run_times
            .as_ref()
            .unwrap()
            .components
            .iter()
            .all(|stage| stage.average == 2.0 && stage.peak == 2.0)
    );
    assert_eq!(own_diagnostics.log.len(), 200);
    for level in [LogLevel::Debug, LogLevel::Info, LogLevel::Warning, LogLevel::Stat] {
        assert_eq!(
            own_diagnostics.log.iter().any(|entry| entry.level == level),
            level != LogLevel::Debug,
            "{level:?}"
        );
    }
}
