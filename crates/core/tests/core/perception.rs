//! Compares what a bot infers with the engine's actual state.

use wavebreak_bots::diagnostics::{DebugGeometry, Layer};
use wavebreak_bots::wave::Wave;
use wavebreak_protocol::{DVec2, Event, angle};

use super::*;

/// A shot of bot 1, from the engine's state.
#[derive(Debug)]
struct ActualShot {
    origin: DVec2,
    time: u32,
    power: f64,
}

impl ActualShot {
    fn matches_wave(&self, wave: &Wave) -> bool {
        wave.fire_time == self.time
            && wave.origin.distance(self.origin) < 1e-6
            && (wave.power - self.power).abs() < 1e-6
    }
}

/// Runs a duel and calls `on_turn` for each turn in which bot 0 is active, with bot 1's actual shot
/// and the wave that bot 0 has just inferred.
fn observe_duel(
    bot: &Value,
    enemy: &Value,
    seed: u32,
    mut on_turn: impl FnMut(&BattleSession, Option<ActualShot>, Option<(Wave, bool)>),
) {
    let mut battle = create_battle(&create_setup(json!({ "bots": [bot, enemy], "seed": seed })));
    let count_detected_shots = |battle: &BattleSession| {
        get_world_model(battle, 0).opponents.get(1).map_or(0, |enemy| enemy.gun.shot_count)
    };
    loop {
        let (previous_state, fire_command, time, previous_shot_count) = (
            battle.get_world().get_tank(1).state,
            battle.get_commands()[1].fire,
            battle.get_time().turn,
            count_detected_shots(&battle),
        );
        if !battle.step_turn() {
            return;
        }
        let has_fired = battle.get_time().turn > time
            && battle.get_world().get_tank(1).state.gun_heat > previous_state.gun_heat;
        let shot = fire_command.filter(|_| has_fired).map(|power| ActualShot {
            origin: previous_state.motion.position,
            time,
            power: power.min(previous_state.energy),
        });
        let wave = get_world_model(&battle, 0).opponents.get(1).and_then(|enemy| {
            let mut waves = enemy
                .gun
                .active_waves
                .iter()
                .chain(enemy.gun.completed_waves.iter().map(|outcome| &outcome.enemy_wave));
            waves
                .find(|enemy_wave| enemy_wave.wave.shot_count == previous_shot_count)
                .map(|enemy_wave| (enemy_wave.wave, enemy_wave.is_estimated))
        });
        if battle.get_world().is_robot_active(0) {
            on_turn(&battle, shot, wave);
        }
    }
}

fn create_surfer(style: &str) -> Value {
    json!({ "preset": "guess-factor", "drive": { "kind": "surfing", "style": style } })
}

#[test]
fn detected_waves_match_shot_origin_turn_and_power() {
    let wall_hitting_enemy =
        json!({ "drive": "erratic", "gun": { "targeter": "linear", "power": "by-distance" } });
    let inactive_enemy = json!({ "drive": "random-orbit", "gun": { "targeter": "random", "power": 0.1, "range": 380 } });
    let unarmed = json!({ "drive": "surfing", "gun": "none" });
    let pairings = ["walls", "spinner", "crazy", "rammer", "mirror", "knn", "xander"]
        .map(|preset| (create_surfer("true-surfing"), json!(preset)));
    let (mut wall_hit_count, mut correct_wall_hit_count, mut inactivity_drain_count) = (0, 0, 0);
    for (bot, enemy) in pairings
        .into_iter()
        .chain([(create_surfer("true-surfing"), wall_hitting_enemy), (unarmed, inactive_enemy)])
    {
        let (mut shot_count, mut correct_count, mut wave_count, mut false_wave_count) =
            (0.0, 0.0, 0.0, 0.0);
        for seed in 1..=2 {
            observe_duel(&bot, &enemy, seed, |battle, shot, wave| {
                let (world_model, enemy_tank) =
                    (get_world_model(battle, 0), battle.get_world().get_tank(1));
                let was_scanned = |time: u32| {
                    world_model
                        .opponents
                        .get(1)
                        .and_then(|enemy| enemy.history.get_snapshot(time))
                        .is_some_and(|snapshot| snapshot.last_scan_time == time)
                };
                let is_correct = shot
                    .as_ref()
                    .zip(wave)
                    .is_some_and(|(shot, (wave, _))| shot.matches_wave(&wave));
                inactivity_drain_count += u32::from(
                    world_model.own_history.get_nearest_snapshot(world_model.time - 1).energy
                        - world_model.own_status.energy
                        > 0.09
                        && battle.get_world().get_tank(0).events.len() == 1
                        && world_model.gun.shot_count == 0,
                );
                if shot.is_some()
                    && enemy_tank.events.iter().any(|event| matches!(event, Event::HitWall { .. }))
                {
                    (wall_hit_count, correct_wall_hit_count) =
                        (wall_hit_count + 1, correct_wall_hit_count + u32::from(is_correct));
                } else if was_scanned(world_model.time) && was_scanned(world_model.time - 1) {
                    (shot_count, correct_count) = (
                        shot_count + f64::from(shot.is_some()),
                        correct_count + f64::from(is_correct),
                    );
                    (wave_count, false_wave_count) = (
                        wave_count + f64::from(wave.is_some()),
                        false_wave_count + f64::from(wave.is_some() && !is_correct),
                    );
                }
            });
        }
        println!(
            "{enemy}: {correct_count} of {shot_count} correct, {false_wave_count} false positives"
        );
        assert!(
            shot_count > 100.0
                && correct_count >= 0.995 * shot_count
                && false_wave_count <= 0.005 * wave_count,
            "{enemy}"
        );
    }
    println!("with a wall hit: {correct_wall_hit_count} of {wall_hit_count}");
    assert!(
        inactivity_drain_count > 1000
            && wall_hit_count > 20
            && 10 * correct_wall_hit_count > 7 * wall_hit_count
    );
}

#[test]
fn fire_turn_of_shots_in_skipped_turns_is_estimated_from_gun_heat() {
    let mut bot = create_surfer("true-surfing");
    bot["skips"] = json!({ "chance": 0.05, "longest": 5 });
    let (mut last_shot, mut estimated_count, mut correct_turn_count) = (None, 0, 0);
    observe_duel(&bot, &json!("head-on"), 1, |battle, shot, wave| {
        last_shot = shot.or(last_shot.take());
        if let Some(((wave, is_estimated), shot)) = wave.zip(last_shot.as_ref()) {
            assert!(is_estimated || wave.fire_time + 1 == battle.get_time().turn);
            estimated_count += u32::from(is_estimated);
            correct_turn_count += u32::from(is_estimated && wave.fire_time == shot.time);
        }
    });
    assert!(
        estimated_count > 50 && 10 * correct_turn_count >= 9 * estimated_count,
        "{correct_turn_count} of {estimated_count}"
    );
}

#[test]
fn gun_heat_wave_predicts_shot_turn_and_origin() {
    let (mut predicted_wave, mut shot_count, mut predicted_count) = (None::<Wave>, 0, 0);
    observe_duel(&create_surfer("true-surfing"), &json!("head-on"), 1, |battle, shot, _| {
        if let Some(shot) = shot {
            shot_count += 1;
            predicted_count += u32::from(predicted_wave.is_some_and(|wave| {
                wave.fire_time == shot.time && wave.origin.distance(shot.origin) < 8.1
            }));
        }
        let enemy = get_world_model(battle, 0).opponents.get(1);
        predicted_wave =
            enemy.and_then(|enemy| enemy.gun.heat_wave.as_ref()).map(|enemy_wave| enemy_wave.wave);
    });
    assert!(predicted_count * 100 > shot_count * 97, "{predicted_count} of {shot_count}");
}

#[test]
fn full_shadow_destroys_all_bullets_and_partial_shadow_destroys_half() {
    // The numbers of bullets that entered a shadow, and that still existed after it. Index 0 is for
    // partial shadows, and 1 for full ones.
    let (mut shadowed_counts, mut survivor_counts) = ([0; 2], [0; 2]);
    for seed in 1..=12 {
        let mut shadowed_bullets: Vec<(f64, usize)> = Vec::new();
        observe_duel(&create_surfer("path"), &json!("random-orbit"), seed, |battle, _, _| {
            let (world, world_model) = (battle.get_world(), get_world_model(battle, 0));
            let has_own_bullet_hit = world
                .get_tank(0)
                .events
                .iter()
                .any(|event| matches!(event, Event::BulletHit { .. }));
            for (heading, coverage_index) in
                shadowed_bullets.drain(..).filter(|_| world_model.time > 1 && !has_own_bullet_hit)
            {
                let is_hit = |event: &Event| matches!(event, Event::HitByBullet { bullet, .. } if bullet.heading == heading);
                shadowed_counts[coverage_index] +=
                    u32::from(!world.get_tank(0).events.iter().any(is_hit));
                survivor_counts[coverage_index] +=
                    u32::from(world.get_bullets().iter().any(|bullet| bullet.heading == heading));
            }
            for (_, enemy_wave) in world_model.iter_enemy_waves() {
                let is_on_wave = |bullet: &&wavebreak_protocol::Bullet| {
                    bullet.owner == 1
                        && (bullet.position.distance(enemy_wave.wave.origin)
                            - enemy_wave.wave.compute_radius(world_model.time))
                        .abs()
                            < 1e-6
                };
                let Some(bullet) = world.get_bullets().iter().find(is_on_wave) else { continue };
                let offset =
                    angle::normalize_relative(bullet.heading - enemy_wave.wave.compute_bearing());
                for shadow in
                    enemy_wave.shadows.iter().filter(|shadow| shadow.interval.contains(offset))
                {
                    assert!(
                        shadow.time > world_model.time || shadow.interception_probability < 1.0,
                        "seed {seed}, {:?}",
                        battle.get_time()
                    );
                    if shadow.time == world_model.time + 1 {
                        shadowed_bullets
                            .push((bullet.heading, shadow.interception_probability as usize));
                    }
                }
            }
        });
    }
    assert!(
        shadowed_counts[0] > 100 && shadowed_counts[1] > 100 && survivor_counts[1] == 0,
        "{survivor_counts:?} of {shadowed_counts:?}"
    );
    assert!(
        (0.4..0.6).contains(&(f64::from(survivor_counts[0]) / f64::from(shadowed_counts[0]))),
        "{survivor_counts:?} of {shadowed_counts:?}"
    );
}

#[test]
fn surfer_follows_its_predicted_path_exactly() {
    for style in ["true-surfing", "go-to", "path"] {
        let (mut planned_path, mut streak_length, mut max_streak_length) =
            (Vec::<[f64; 2]>::new(), 0, 0);
        let mut battle = create_battle(&create_setup(
            json!({ "bots": [create_surfer(style), "linear"], "rounds": 2 }),
        ));
        while battle.step_turn() {
            let own_tank = battle.get_world().get_tank(0);
            let is_unobstructed = own_tank.state.energy > 0.0
                && !own_tank.events.iter().any(|event| matches!(event, Event::HitRobot { .. }));
            if planned_path.len() > 1 && is_unobstructed && battle.get_time().turn > 1 {
                assert_eq!(own_tank.state.motion.position, planned_path[1].into(), "{style}");
            }
            let path = battle.get_debug_shapes(0).into_iter().find_map(|debug_shape| {
                match (debug_shape.layer, debug_shape.geometry) {
                    (Layer::Plan, DebugGeometry::Path { points }) => Some(points),
                    _ => None,
                }
            });
            let path = path.unwrap_or_default();
            streak_length = if planned_path.len() > 2 && path == planned_path[1..] {
                streak_length + 1
            } else {
                0
            };
            (planned_path, max_streak_length) = (path, max_streak_length.max(streak_length));
        }
        assert!(
            max_streak_length >= 10,
            "{style} followed one plan for only {max_streak_length} turns"
        );
    }
}
