//! Property tests: for any commands, the physical invariants hold and the round ends.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use wavebreak_engine::{SeededRng, World};
use wavebreak_protocol::physics::{MAX_GUN_TURN, MAX_RADAR_TURN, MAX_SPEED, compute_max_turn_rate};
use wavebreak_protocol::{
    BattleRules, Battlefield, KinematicState, MovementCommand, RobotCommands, RobotStatus, angle,
};

const EXTREME_VALUES: [f64; 9] =
    [f64::NAN, f64::INFINITY, f64::NEG_INFINITY, f64::MAX, f64::MIN, 1e300, 5e-324, 0.0, -0.0];

fn generate_commands(rng: &mut SeededRng, command_probability: f64) -> RobotCommands {
    let mut generate_value = |scale: f64| {
        let value = if rng.sample_bool(0.2) {
            EXTREME_VALUES[rng.sample_index(9) as usize]
        } else {
            rng.sample_range(-scale, scale)
        };
        rng.sample_bool(command_probability).then_some(value)
    };
    RobotCommands {
        ahead: generate_value(300.0),
        turn_body: generate_value(4.0),
        turn_gun: generate_value(4.0),
        turn_radar: generate_value(4.0),
        max_velocity: generate_value(20.0),
        max_turn_rate: generate_value(0.5),
        fire: generate_value(4.0),
        adjust_gun_for_body: generate_value(1.0).map(|value| value > 0.0),
        adjust_radar_for_gun: generate_value(1.0).map(|value| value > 0.0),
        adjust_radar_for_body: generate_value(1.0).map(|value| value > 0.0),
        scan: generate_value(1.0).is_some(),
    }
}

fn check_move(previous: &RobotStatus, current: &RobotStatus, field: Battlefield) {
    // Snapping to a cardinal direction can add up to 1e-5.
    let is_turn_within_limit = |from: f64, to: f64, limit: f64| {
        angle::normalize_relative(to - from).abs() <= limit + 1.1e-5
    };
    let max_body_turn = compute_max_turn_rate(previous.motion.velocity);
    assert!(field.contains_point(current.motion.position, 18.0 - 1e-9), "{current:?}");
    assert!(current.motion.velocity.abs() <= MAX_SPEED);
    assert!(current.motion.position.distance(previous.motion.position) <= MAX_SPEED + 1e-9);
    assert!(current.motion.velocity.abs() <= previous.motion.velocity.abs() + 1.0 + 1e-12);
    assert!(is_turn_within_limit(previous.motion.heading, current.motion.heading, max_body_turn));
    assert!(is_turn_within_limit(
        previous.gun_heading,
        current.gun_heading,
        max_body_turn + MAX_GUN_TURN
    ));
    assert!(is_turn_within_limit(
        previous.radar_heading,
        current.radar_heading,
        max_body_turn + MAX_GUN_TURN + MAX_RADAR_TURN
    ));
    assert!(
        current.energy >= 0.0
            && current.energy.is_finite()
            && (0.0..=3.0).contains(&current.gun_heat)
    );
    let remainders = [
        current.distance_remaining,
        current.body_turn_remaining,
        current.gun_turn_remaining,
        current.radar_turn_remaining,
    ];
    assert!(!remainders.into_iter().any(f64::is_nan), "{current:?}");
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn invariants_hold_for_arbitrary_commands(
        seed: u32,
        robot_count in 2u8..=20,
        (width, height) in (400.0..1500.0f64, 400.0..1500.0f64),
        command_probability in 0.0..1.0,
    ) {
        let field = Battlefield { width: width.round(), height: height.round() };
        let mut world = World::new(BattleRules { field, robot_count, round_count: 2, gun_cooling_rate: 0.1, inactivity_time: 450 });
        let mut rng = SeededRng::new(seed, 0);
        // Each 10 energy lost resets the 450-turn inactivity timer, and the last tanks take 1,000
        // turns to drain.
        let max_round_turns = u32::from(robot_count) * 20 * 450 + 2000;
        while !world.is_battle_over() {
            world.start_round(&world.generate_start_poses(&vec![None; robot_count.into()], &mut rng));
            while !world.is_round_over() {
                let previous: Vec<RobotStatus> = world.get_tanks().iter().map(|tank| tank.state).collect();
                let commands: Vec<RobotCommands> = (0..robot_count).map(|_| generate_commands(&mut rng, command_probability)).collect();
                world.run_turn(&commands, &mut rng);
                previous.iter().zip(world.get_tanks()).for_each(|(previous, tank)| check_move(previous, &tank.state, field));
                prop_assert!(world.get_bullets().iter().all(|bullet| field.contains_point(bullet.position, 0.0) && bullet.power > 0.0));
                prop_assert!(world.get_time() < max_round_turns);
            }
            prop_assert!(world.get_tanks().iter().all(|tank| tank.total_score.score.is_finite()));
        }
    }
}

#[test]
fn twenty_tanks_start_without_overlap_on_smallest_field() {
    let field = Battlefield { width: 400.0, height: 400.0 };
    let mut world = World::new(BattleRules {
        field,
        robot_count: 20,
        round_count: 50,
        gun_cooling_rate: 0.1,
        inactivity_time: 450,
    });
    let mut rng = SeededRng::new(1, 0);
    for _ in 0..50 {
        let poses = world.generate_start_poses(&[None; 20], &mut rng);
        for (index, pose) in poses.iter().enumerate() {
            assert!(field.contains_point(pose.get_position(), 36.0));
            assert!(
                poses[..index]
                    .iter()
                    .all(|other| (other.get_position() - pose.get_position()).abs().max_element()
                        > 35.99)
            );
        }
        world.start_round(&poses);
    }
}

#[test]
fn approximate_prediction_error_is_below_one_thousandth_pixel() {
    let (field, mut rng) = (Battlefield { width: 800.0, height: 600.0 }, SeededRng::new(1, 0));
    for _ in 0..200 {
        let start = KinematicState::new(
            field.get_center(),
            rng.sample_range(0.0, 6.0),
            rng.sample_range(-8.0, 8.0),
        );
        let (mut exact, mut approximate) = (start, start);
        for _ in 0..30 {
            let command = MovementCommand {
                turn: rng.sample_range(-0.3, 0.3),
                ahead: rng.sample_range(-50.0, 200.0),
                max_velocity: MAX_SPEED,
            };
            (exact, approximate) = (
                exact.predict_next(command, field),
                approximate.predict_next_approx(command, field),
            );
        }
        assert!(exact.position.distance(approximate.position) < 1e-3, "{exact:?}, {approximate:?}");
    }
}
