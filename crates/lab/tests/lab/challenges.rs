//! Tests of a challenge's overrides and scoring.

use wavebreak_core::Platform;
use wavebreak_lab::{Score, ScoringMode};

use super::*;

fn create_outcome(bots: &[[u64; 4]]) -> BattleOutcome {
    BattleOutcome::from_scores(bots.iter().map(|&[score, firsts, survival, bullet_damage]| {
        let firsts = firsts as u32;
        (String::new(), Score { score, firsts, survival, bullet_damage, ..Score::default() })
    }))
}

#[test]
fn scoring_modes_match_their_definitions() {
    let bots = [[3000, 8, 450, 900], [1000, 2, 50, 150], [3000, 0, 450, 250]];
    // (mode, duel of the first two bots, melee of all three, duel with all-zero scores)
    let cases = [
        (ScoringMode::PercentScore, 75.0, 62.5, 50.0),
        (ScoringMode::SurvivalFirsts, 80.0, 90.0, 50.0),
        (ScoringMode::SurvivalScore, 90.0, 70.0, 50.0),
        (ScoringMode::BulletDamage, 90.0, 90.0, 0.0),
        (ScoringMode::MovementChallenge, 85.0, 80.0, 100.0),
    ];
    for (mode, expected_duel, expected_melee, expected_scoreless) in cases {
        let actual = [&bots[..2], &bots, &[[0; 4]; 2]]
            .map(|bots| mode.compute_battle_score(&create_outcome(bots), 10));
        assert_eq!(
            actual,
            [expected_duel, expected_melee, expected_scoreless].map(Some),
            "{mode:?}"
        );
    }
}

/// Returns the scores of a challenger against two groups. `damage` holds its bullet damage in each
/// battle, or `None` for an unfinished battle.
fn simulate_grouped_challenge(damage: &[Option<u64>]) -> Value {
    let mut job_json =
        rrc::parse_rrc("A\nBULLET_DAMAGE\n1\nTwo {\nwalls\nwalls\n}\nOne {\ncrazy\n}").unwrap();
    (job_json["bots"], job_json["seasons"]) = (json!(["linear"]), json!(damage.len() / 3));
    let report = simulate_job(create_job("challenge", job_json), |battle_index, _| {
        damage[battle_index].map_or_else(create_unfinished_outcome, |damage| {
            create_outcome(&[[0, 0, 0, damage], [0; 4]])
        })
    });
    report["results"][0].clone()
}

#[test]
fn total_is_mean_of_groups_with_one_sample_per_season() {
    let scores = simulate_grouped_challenge(&[10, 30, 80, 20, 40, 90].map(Some));
    let aggregates = iter_items(&scores["opponents"]).chain(iter_items(&scores["groups"]));
    assert_eq!(
        aggregates
            .map(|score| (score["name"].as_str().unwrap(), get_number(&score["mean"])))
            .collect::<Vec<_>>(),
        [("walls (1)", 15.0), ("walls (2)", 35.0), ("crazy", 85.0), ("Two", 25.0), ("One", 85.0)]
    );
    // The seasons' totals are 50 and 60, whose standard error is 5.
    assert_eq!(scores["total"]["mean"], 55.0);
    assert!((get_number(&scores["total"]["margin"]) - 5.0 * 12.706).abs() < 0.01);
}

#[test]
fn unfinished_battle_does_not_bias_total() {
    let [a, b, c] = [10, 30, 80].map(Some);
    let scores = simulate_grouped_challenge(&[a, b, c, a, b, None, a, b, c]);
    assert_eq!(scores["total"]["mean"], 50.0);
    assert_eq!(scores["total"], simulate_grouped_challenge(&[a, b, c].repeat(3))["total"]);
}

#[test]
fn battles_of_one_season_share_seed() {
    let job_json =
        json!({ "rules": "surfing", "bots": ["walls", "crazy"], "seasons": 2, "seed": u32::MAX });
    let job = create_job("challenge", job_json);
    let seeds: Vec<u32> = (0..job.get_battle_count())
        .map(|battle_index| job.create_request(battle_index).unwrap().seed)
        .collect();
    assert_eq!(seeds, [[u32::MAX; 6], [0; 6]].concat());
}

/// Returns a bot that moves and fires at low power, with both its chain entry and its default
/// parts.
fn create_chained_bot() -> Value {
    let chain_entry = json!({ "when": "distance", "drive": "spinning", "gun": { "targeter": "circular", "power": 1 } });
    json!({ "preset": "tracker", "chain": [chain_entry], "gun": { "power": 0.5 } })
}

fn create_challenge_setup(challenge_type: &str, challenger: Value, opponent: Value) -> Setup {
    let job_json = json!({ "rules": challenge_type, "bots": [challenger], "against": [opponent] });
    create_job("challenge", job_json).create_request(0).unwrap().to_setup().unwrap()
}

/// Returns, for each of two bots in the first round, whether it moved and the powers of its shots.
fn observe_behavior(setup: &Setup) -> [(bool, Vec<f64>); 2] {
    let mut battle = BattleSession::new(setup, &Platform::default());
    let mut behaviors = [(false, Vec::new()), (false, Vec::new())];
    while battle.step_turn() && battle.get_time().round == 1 {
        for (bot_index, (has_moved, powers)) in behaviors.iter_mut().enumerate() {
            let state = &battle.get_world().get_tanks()[bot_index].state;
            *has_moved |= state.motion.velocity != 0.0;
            powers.extend(battle.get_commands()[bot_index].fire.filter(|_| state.energy >= 3.0));
            powers.dedup();
        }
    }
    behaviors
}

#[test]
fn targeting_challenge_disables_challenger_drive_and_opponent_gun() {
    let setup = create_challenge_setup("targeting", create_chained_bot(), create_chained_bot());
    assert_eq!(observe_behavior(&setup), [(false, vec![3.0]), (true, vec![])]);
    let challenger = &setup.get_resolved_json()["bots"][0];
    assert_eq!(challenger["chain"][0]["gun"]["targeter"]["kind"], "circular");
    assert_eq!(challenger["gun"]["targeter"]["kind"], "head-on");
}

#[test]
fn surfing_challenge_disables_challenger_gun_and_opponent_aim_wait() {
    let setup = create_challenge_setup("surfing", create_chained_bot(), json!("linear"));
    assert_eq!(observe_behavior(&setup), [(true, vec![]), (true, vec![3.0])]);
    assert_eq!(setup.get_resolved_json()["bots"][1]["gun"]["waits_for_aim"], false);
}

/// Stored outcomes are identified by the resolved text of the overridden bots.
#[test]
fn overridden_bots_resolve_to_the_same_text_as_their_setup_syntax() {
    let create_bot = |entry: Value, radar: &str, drive: &str, gun: Value| json!({ "preset": "tracker", "chain": [entry], "radar": radar, "drive": drive, "gun": gun });
    let gun = json!({ "targeter": { "kind": "mounted", "angle": 90 }, "power": "by-distance", "range": 200 });
    let full_power =
        json!({ "targeter": gun["targeter"], "power": 3, "range": 1300, "thrifty": false });
    let mut continuous_fire = full_power.clone();
    continuous_fire["waits_for_aim"] = json!(false);
    let entry = json!({ "radar": "mounted", "drive": "spinning", "gun": gun });
    let original = create_bot(entry, "mounted", "walls", gun);

    let stationary = create_bot(
        json!({ "radar": "mounted", "gun": full_power }),
        "mounted",
        "still",
        full_power,
    );
    let unarmed =
        create_bot(json!({ "radar": "lock", "drive": "spinning" }), "lock", "walls", json!("none"));
    let entry = json!({ "radar": "mounted", "drive": "spinning", "gun": continuous_fire });
    let firing = create_bot(entry, "mounted", "walls", continuous_fire);
    for (challenge_type, bots) in
        [("targeting", [&stationary, &unarmed]), ("surfing", [&unarmed, &firing])]
    {
        let actual = create_challenge_setup(challenge_type, original.clone(), original.clone());
        let expected = create_setup(json!({ "bots": bots }));
        let format_bots = |setup: &Setup| setup.get_resolved_json()["bots"].to_string();
        assert_eq!(format_bots(&actual), format_bots(&expected), "{challenge_type}");
    }
}

/// Returns the second bot's positions in the first 120 turns, in which a sitting duck cannot be
/// destroyed.
fn record_positions(setup: &Setup) -> Vec<[f64; 2]> {
    let mut battle = BattleSession::new(setup, &Platform::default());
    let step_and_get_position = |_| {
        battle.step_turn();
        battle.get_world().get_tanks()[1].state.motion.position.into()
    };
    (0..120).map(step_and_get_position).collect()
}

#[test]
fn removing_gun_does_not_change_opponent_movement() {
    let mounted_radar_bot =
        json!({ "preset": "tracker", "radar": "mounted", "gun": { "targeter": "mounted" } });
    for target in ["walls", "spinner", "crazy", "tracker", "linear"]
        .map(Value::from)
        .into_iter()
        .chain([mounted_radar_bot])
    {
        let armed = create_setup(json!({ "bots": ["sitting-duck", target] }));
        let disarmed = create_challenge_setup("targeting", json!("sitting-duck"), target.clone());
        assert!(record_positions(&armed) == record_positions(&disarmed), "{target}");
    }
}

#[test]
fn opponent_with_gun_mounted_radar_still_scans_without_gun() {
    let side_gun_bot = json!({ "preset": "walls", "drive": "random-orbit" });
    let setup = create_challenge_setup("targeting", json!("sitting-duck"), side_gun_bot);
    assert!(observe_behavior(&setup)[1].0);
}

#[test]
fn learning_curve_increases_and_averages_to_total() {
    let report = run_job(create_job(
        "challenge",
        json!({
            "rules": "targeting", "bots": ["segmented"], "against": ["crazy", "random-orbit"],
            "rounds": 6, "seasons": 30, "curve": true,
        }),
    ));
    let scores = &report["results"][0];
    let curve: Vec<f64> =
        iter_items(&scores["curve"]).map(|round| get_number(&round["mean"])).collect();
    assert_eq!(curve.len(), 6);
    assert!((curve.iter().sum::<f64>() / 6.0 - get_number(&scores["total"]["mean"])).abs() < 1e-9);
    assert!(curve[0] < curve[1..].iter().sum::<f64>() / 5.0, "{curve:?}");
}

#[test]
fn guess_factor_gun_outscores_head_on_against_moving_targets() {
    let job_json = json!({
        "rules": "targeting", "bots": ["head-on", "guess-factor"],
        "against": ["random-orbit", "walls"], "seasons": 2,
    });
    let report = run_job(create_job("challenge", job_json));
    let get_total = |bot_index: usize| get_number(&report["results"][bot_index]["total"]["mean"]);
    assert!(get_total(1) > get_total(0) + 10.0, "{report}");
}
