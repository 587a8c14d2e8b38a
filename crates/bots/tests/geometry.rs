//! Tests wave geometry against the engine, by firing real bullets at the edges of a wave's hit
//! interval.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};
use wavebreak_bots::perception::PartRequirements;
use wavebreak_bots::wave::{AngleBounds, EscapeAngleMethod, TankHistory, Wave, WaveBreak};
use wavebreak_engine::{Pose, SeededRng, World};
use wavebreak_protocol::{BattleRules, Battlefield, DVec2, Event, KinematicState, RobotCommands};

const FIELD: Battlefield = Battlefield { width: 800.0, height: 600.0 };
const FIRE_TIME: u32 = 40;
/// Much larger than rounding error, and 0.001 px at a distance of 1,000 px.
const EPSILON_RADIANS: f64 = 1e-6;

#[derive(Clone, Debug)]
struct TestCase {
    shooter: DVec2,
    target: Pose,
    power: f64,
    /// The target's (turn, distance) commands, each repeated for ten turns.
    moves: Vec<(f64, f64)>,
}

fn generate_cases() -> impl Strategy<Value = TestCase> {
    let coordinate =
        |size: f64| prop_oneof![3 => 18.0..size - 18.0, 1 => Just(18.0), 1 => Just(size - 18.0)];
    let point = move || (coordinate(FIELD.width), coordinate(FIELD.height));
    let heading = prop_oneof![
        0.0..std::f64::consts::TAU,
        (0..4).prop_map(|quadrant| f64::from(quadrant) * std::f64::consts::FRAC_PI_2)
    ];
    let step = (
        prop_oneof![Just(0.0), -1.0..1.0],
        prop_oneof![3 => Just(1000.0), 1 => Just(-1000.0), 1 => Just(0.0)],
    );
    (point(), point(), heading, 0.1..=3.0, prop::collection::vec(step, 16)).prop_map(
        |(shooter, (x, y), heading, power, moves)| TestCase {
            shooter: shooter.into(),
            target: Pose { x, y, heading },
            power,
            moves,
        },
    )
}

/// Returns the target's state on each turn and the turn on which it is hit, or `None` if the tanks
/// collide.
fn simulate_case(
    case: &TestCase,
    fire_heading: Option<f64>,
) -> Option<(Vec<KinematicState>, Option<u32>)> {
    let rules = BattleRules {
        field: FIELD,
        robot_count: 2,
        round_count: 1,
        gun_cooling_rate: 0.1,
        inactivity_time: 450,
    };
    let (mut world, mut update_order) = (World::new(rules), SeededRng::new(1, 1));
    let heading = wavebreak_protocol::angle::normalize_absolute(fire_heading.unwrap_or(0.0));
    world.start_round(&[Pose { x: case.shooter.x, y: case.shooter.y, heading }, case.target]);
    let (mut states, mut hit_time) = (Vec::new(), None);
    for time in 0..160 {
        states.push(world.get_tank(1).state.motion);
        if (states[time as usize].position - case.shooter).abs().max_element() < 46.0 {
            return None;
        }
        let (turn, ahead) = case.moves[time as usize / 10];
        let fire_commands = RobotCommands {
            fire: fire_heading.filter(|_| time == FIRE_TIME).map(|_| case.power),
            ..RobotCommands::default()
        };
        world.run_turn(
            &[
                fire_commands,
                RobotCommands {
                    turn_body: Some(turn),
                    ahead: Some(ahead),
                    ..RobotCommands::default()
                },
            ],
            &mut update_order,
        );
        if world.get_tank(1).events.iter().any(|event| matches!(event, Event::HitByBullet { .. })) {
            hit_time = Some(world.get_time());
        }
    }
    Some((states, hit_time))
}

/// Returns the wave break as computed by a bot that scans every `scan_interval` turns.
fn observe_break(case: &TestCase, states: &[KinematicState], scan_interval: u32) -> WaveBreak {
    let requirements = PartRequirements {
        needs_waves: true,
        needs_intervals: true,
        ..PartRequirements::default()
    };
    let (mut history, mut tracker) = (TankHistory::new(true), requirements.create_wave_tracker());
    for (time, &state) in (0..).zip(states) {
        if time == FIRE_TIME {
            tracker.add_wave(Wave::new(
                case.shooter,
                time,
                case.power,
                history.get_latest_snapshot(),
            ));
        }
        if (time + 1) % scan_interval == 0 {
            history.record_scan(time, state, 100.0);
            tracker.advance_waves(&history, FIELD);
        }
    }
    assert_eq!((tracker.breaks.len(), tracker.iter_waves().count()), (1, 0));
    tracker.breaks[0]
}

fn check_cases(test: impl Fn(&TestCase, &[KinematicState], WaveBreak)) {
    let config = Config { cases: 3000, failure_persistence: None, ..Config::default() };
    let mut runner =
        TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha));
    let result = runner.run(&generate_cases(), |case| {
        let (states, _) =
            simulate_case(&case, None).ok_or(TestCaseError::reject("the tanks collide"))?;
        test(&case, &states, observe_break(&case, &states, 1));
        Ok(())
    });
    result.unwrap_or_else(|failure| panic!("{failure}"));
}

#[test]
fn bullet_inside_interval_hits_on_predicted_turn_and_bullet_outside_misses() {
    let trimmed_case_count = std::cell::Cell::new(0);
    check_cases(|case, states, WaveBreak { wave, interval, .. }| {
        let simulate_hit_time =
            |offset: f64| simulate_case(case, Some(wave.compute_bearing() + offset)).unwrap().1;
        let compute_interval = |time: u32, field| {
            let mut bounds = AngleBounds::EMPTY;
            bounds.add_turn(&wave, time, states[time as usize].position, field);
            bounds.to_interval()
        };
        let interval = interval.unwrap();
        for (edge, inward_step) in
            [(interval.low, EPSILON_RADIANS), (interval.high, -EPSILON_RADIANS)]
        {
            let is_hit = |&time: &u32| {
                compute_interval(time, FIELD)
                    .is_some_and(|turn_interval| turn_interval.contains(edge + inward_step))
            };
            let predicted_time = (FIRE_TIME..160).find(is_hit).unwrap() + 1;
            assert_eq!(
                (simulate_hit_time(edge + inward_step), simulate_hit_time(edge - inward_step)),
                (Some(predicted_time), None)
            );
        }
        let unbounded_field = Battlefield { width: 1e6, height: 1e6 };
        let is_trimmed = (FIRE_TIME..160)
            .any(|time| compute_interval(time, FIELD) != compute_interval(time, unbounded_field));
        trimmed_case_count.set(trimmed_case_count.get() + u32::from(is_trimmed));
    });
    assert!(
        trimmed_case_count.get() > 200,
        "only {} cases were near a wall",
        trimmed_case_count.get()
    );
}

#[test]
fn tank_never_exceeds_simple_escape_angle() {
    let max_guess_factor = std::cell::Cell::new(0f64);
    check_cases(|_, _, WaveBreak { wave, center_offset, .. }| {
        let simple = EscapeAngleMethod::Simple.compute_angles(&wave, FIELD);
        assert!(center_offset.abs() <= simple.ahead + 2.0 * wave.compute_half_width());
        max_guess_factor.set(max_guess_factor.get().max(simple.to_guess_factor(center_offset)));
        let clipped = EscapeAngleMethod::WallClipped.compute_angles(&wave, FIELD);
        assert!(clipped.ahead.max(clipped.behind) <= simple.ahead + EPSILON_RADIANS);
        assert!(
            center_offset.abs()
                <= clipped.to_offset(clipped.to_guess_factor(center_offset).signum()).abs()
                    + 2.0 * wave.compute_half_width()
        );
    });
    assert!(max_guess_factor.get() > 0.98);
}

#[test]
fn break_error_is_bounded_when_scanning_every_fourth_turn() {
    check_cases(|case, states, exact| {
        let estimated = observe_break(case, states, 4);
        assert!(
            (estimated.center_offset - exact.center_offset).abs()
                < 0.9
                    * exact
                        .wave
                        .compute_half_width()
                        .max(18.0 / exact.wave.compute_radius(exact.time))
        );
    });
}

#[test]
fn precise_escape_angle_accounts_for_velocity_and_walls() {
    let compute_escape_ratios = |x: f64, velocity: f64| {
        let mut history = TankHistory::new(false);
        history.record_scan(
            0,
            KinematicState::new(DVec2::new(x, 480.0), std::f64::consts::FRAC_PI_2, velocity),
            100.0,
        );
        let wave = Wave::new(DVec2::new(x, 80.0), 1, 2.0, history.get_latest_snapshot());
        let [precise, simple] = [EscapeAngleMethod::Precise, EscapeAngleMethod::Simple]
            .map(|method| method.compute_angles(&wave, FIELD));
        (precise.ahead / simple.ahead, precise.behind / simple.behind)
    };
    let (moving, stationary, near_wall) = (
        compute_escape_ratios(400.0, 8.0),
        compute_escape_ratios(400.0, 0.0),
        compute_escape_ratios(720.0, 8.0),
    );
    assert!((0.98..1.06).contains(&moving.0) && moving.1 < 0.85, "{moving:?}");
    assert!(
        stationary.0 == stationary.1 && moving.1 < stationary.0 && stationary.0 < moving.0,
        "{stationary:?}"
    );
    assert!(near_wall.0 < 0.5, "{near_wall:?}");
}
