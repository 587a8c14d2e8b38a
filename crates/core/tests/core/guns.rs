//! Tests of the learning guns in complete battles.

use std::any::Any;

use wavebreak_bots::ComponentBot;
use wavebreak_bots::diagnostics::InspectorData;
use wavebreak_protocol::Event;

use super::*;

/// Creates a battle of a stationary bot with `gun` against the preset `target` without a gun.
fn create_target_practice(gun: Value, target: &str, round_count: u32) -> BattleSession {
    let target = json!({ "preset": target, "gun": "none" });
    create_battle(&create_setup(json!({ "bots": [{ "gun": gun }, target], "rounds": round_count })))
}

fn measure_hit_ratio(targeter: Value, target: &str) -> f64 {
    let mut battle = create_target_practice(json!({ "targeter": targeter }), target, 20);
    battle.run_to_end();
    get_bot_stats(&battle, 0).guns[0].hit_ratio.unwrap()
}

#[test]
fn learning_targeters_outperform_simple_targeters_against_oscillator() {
    let simple_ratios =
        ["head-on", "linear", "circular"].map(|kind| measure_hit_ratio(json!(kind), "oscillator"));
    assert!(simple_ratios.iter().all(|&ratio| ratio < 0.25), "{simple_ratios:?}");
    for kind in [
        "segmented",
        "tree",
        "knn",
        "anti-surfer",
        "pattern-matcher",
        "displacement",
        "play-it-forward",
        "array",
    ] {
        let ratio = measure_hit_ratio(json!(kind), "oscillator");
        assert!(ratio > 0.4, "{kind}: {ratio}");
    }
}

#[test]
fn circular_gun_requiring_steady_target_hits_spinner_and_uses_most_opportunities() {
    let (mut opportunity_count, mut shot_count, mut hit_count) = (0, 0, 0);
    let mut battle = create_target_practice(
        json!({ "targeter": { "kind": "circular", "declines": true } }),
        "spinner",
        200,
    );
    // Every 14 turns with a cool gun count as one missed opportunity, because a shot takes that
    // long to cool.
    let mut ready_turns = 0;
    while battle.step_turn() {
        let [shooter, target] = [0, 1].map(|id| battle.get_world().get_tank(id));
        if shooter.state.gun_heat == 0.0 && target.state.is_alive {
            let is_firing = battle.get_commands()[0].fire.is_some();
            (shot_count, ready_turns) =
                (shot_count + u32::from(is_firing), ready_turns + u32::from(!is_firing));
            opportunity_count = shot_count + ready_turns / 14;
        }
        hit_count +=
            shooter.events.iter().filter(|event| matches!(event, Event::BulletHit { .. })).count()
                as u32;
    }
    let arrival_count = get_world_model(&battle, 0)
        .opponents
        .get(1)
        .unwrap()
        .own_shot_statistics
        .get_arrival_count();
    println!(
        "{hit_count} hits, {shot_count} shots, {arrival_count} arrived, {opportunity_count} opportunities"
    );
    assert!(hit_count * 100 > shot_count * 85 && 2 * shot_count >= opportunity_count);
}

fn get_leaf_samples_and_structure(battle: &BattleSession) -> (Vec<u32>, String) {
    let tree =
        battle.get_debug_output(0).unwrap().panels.into_iter().find_map(|panel| match panel {
            InspectorData::Tree { nodes, serialized_structure: serialized_tree, .. } => {
                Some((nodes, serialized_tree))
            }
            _ => None,
        });
    let (nodes, serialized_tree) = tree.unwrap();
    (
        nodes.iter().filter(|node| node.split.is_none()).map(|leaf| leaf.sample_count).collect(),
        serialized_tree,
    )
}

#[test]
fn tree_has_about_1000_leaves_after_30000_waves_and_its_structure_round_trips() {
    let mut battle = create_target_practice(json!("tree"), "random-orbit", 100);
    let leaf_count = loop {
        (0..500).for_each(|_| _ = battle.step_turn());
        let (leaf_sample_counts, _) = get_leaf_samples_and_structure(&battle);
        if leaf_sample_counts.iter().sum::<u32>() >= 30_000 {
            break leaf_sample_counts.len();
        }
    };
    println!("{leaf_count} leaves");
    assert!((900..1300).contains(&leaf_count), "{leaf_count}");

    let (_, serialized_tree) = get_leaf_samples_and_structure(&battle);
    let mut next_battle = create_target_practice(
        json!({ "targeter": { "kind": "tree", "store": { "skeleton": serialized_tree } } }),
        "crazy",
        1,
    );
    while get_world_model(&next_battle, 0).get_aimed_wave().is_none() {
        next_battle.step_turn();
    }
    assert!(get_leaf_samples_and_structure(&next_battle) == (vec![0; leaf_count], serialized_tree));
}

#[test]
fn virtual_gun_array_selects_best_gun_and_virtual_hits_match_real_hits() {
    for (target, best_index) in [("walls", 1), ("spinner", 2)] {
        let mut battle = create_target_practice(
            json!({ "targeter": { "kind": "array", "targeters": ["head-on", "linear", "circular"] } }),
            target,
            10,
        );
        battle.run_to_end();
        let panels = battle.get_debug_output(0).unwrap().panels;
        let Some(InspectorData::Array { members, selected_index: chosen, .. }) =
            panels.iter().find(|panel| matches!(panel, InspectorData::Array { .. }))
        else {
            panic!()
        };
        assert!(
            members[*chosen as usize].rating >= members[best_index].rating
                && members[best_index].rating > 1.5 * members[0].rating,
            "{target}"
        );
        let real_shots = get_world_model(&battle, 0).opponents.get(1).unwrap().own_shot_statistics;
        assert!(
            f64::from(real_shots.hit_count)
                > 0.85
                    * f64::from(members[best_index].overall)
                    * f64::from(members[best_index].shot_count),
            "{target}"
        );
    }
}

#[test]
fn guns_with_identical_samples_share_one_knn_query() {
    let measure_queries_per_shot = |targeters: Value| {
        let mut battle = create_target_practice(
            json!({ "targeter": { "kind": "array", "targeters": targeters } }),
            "random-orbit",
            10,
        );
        battle.run_to_end();
        let bot = (battle.get_inspector(0) as &dyn Any).downcast_ref::<ComponentBot>().unwrap();
        f64::from(bot.get_knn_search_count())
            / f64::from(get_world_model(&battle, 0).gun.shot_count)
    };
    let other_data = json!({ "kind": "knn", "store": { "axes": ["speed"] } });
    let single_gun_rate = measure_queries_per_shot(json!(["knn"]));
    assert!(
        measure_queries_per_shot(json!(["anti-surfer", "knn"])) < single_gun_rate + 0.2
            && measure_queries_per_shot(json!(["knn", other_data])) > single_gun_rate + 0.8
    );
}

#[test]
fn energy_conserving_gun_caps_power_at_kill_energy_and_never_disables_bot() {
    let (mut reduced_shot_count, mut min_energy_after_shot) = (0, f64::MAX);
    let mut battle =
        create_battle(&create_setup(json!({ "bots": ["knn", "basic-surfer"], "rounds": 20 })));
    let mut enemy_energy = 100.0;
    while battle.step_turn() {
        let [own_state, enemy] = [0, 1].map(|id| battle.get_world().get_tank(id).state);
        if let Some(power) =
            battle.get_commands()[0].fire.filter(|_| battle.get_world().is_robot_active(0))
        {
            assert!(
                power
                    <= wavebreak_protocol::physics::compute_power_for_damage(enemy_energy).max(0.1)
                        + 1e-9
            );
            reduced_shot_count += u32::from(power < 2.0 && own_state.energy > 3.0);
            min_energy_after_shot = min_energy_after_shot.min(if enemy_energy > 0.0 {
                own_state.energy - power
            } else {
                f64::MAX
            });
        }
        enemy_energy = enemy.energy;
    }
    assert!(
        reduced_shot_count > 5 && (0.0999..0.2).contains(&min_energy_after_shot),
        "{reduced_shot_count}, {min_energy_after_shot}"
    );
}

#[test]
fn power_selectors_depend_on_distance_and_energy() {
    let measure_first_shot_power = |power: Value, distance: u32| {
        let create_start = |x: u32| json!({ "x": x, "y": 300 });
        let bots = json!([{ "gun": { "power": power }, "start": create_start(20) }, { "gun": "none", "start": create_start(20 + distance) }]);
        let mut battle = create_battle(&create_setup(json!({ "bots": bots })));
        std::iter::from_fn(|| battle.step_turn().then(|| battle.get_commands()[0].fire))
            .flatten()
            .next()
            .unwrap()
    };
    let cases = [
        ("by-distance", 100, 3.0),
        ("by-distance", 425, 2.0),
        ("by-distance", 750, 1.0),
        ("energy-aware", 100, 2.95),
        ("energy-aware", 500, 1.95),
    ];
    for (kind, distance, expected) in cases {
        assert!(
            (measure_first_shot_power(json!(kind), distance) - expected).abs() < 1e-9,
            "{kind} at {distance}"
        );
    }
    let mut battle = create_battle(&create_setup(
        json!({ "bots": [{ "preset": "head-on", "gun": { "power": "energy-aware" } }, { "preset": "basic-surfer", "gun": "none" }], "rounds": 3 }),
    ));
    let mut low_power_shot_count = 0;
    while battle.step_turn() {
        let [own_state, enemy] = [0, 1].map(|id| battle.get_world().get_tank(id).state);
        if let Some(power) = battle.get_commands()[0].fire.filter(|_| {
            own_state.energy < 10.0
                && own_state.motion.position.distance(enemy.motion.position) > 200.0
        }) {
            assert!(power < 0.2);
            low_power_shot_count += 1;
        }
    }
    assert!(low_power_shot_count > 10);
}
