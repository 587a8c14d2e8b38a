//! Pins the encoded layouts, and checks that the generated constants describe them.

use std::collections::BTreeMap;

use wavebreak_protocol::codec::{self, OwnedObservation};
use wavebreak_protocol::{
    BattleRules, Battlefield, Bullet, DVec2, Event, RobotCommands, ScannedRobotEvent, constants,
};

const RULES: BattleRules = BattleRules {
    field: Battlefield { width: 800.0, height: 600.0 },
    robot_count: 4,
    round_count: 10,
    gun_cooling_rate: 0.1,
    inactivity_time: 450,
};

const STATUS: [f64; 16] =
    [1.0, 2.0, 30.0, 3.0, 100.0, 200.0, 0.5, 8.0, 0.6, 0.7, 90.0, 1.4, 0.1, 50.0, 0.2, 0.3];

const COMMANDS: RobotCommands = RobotCommands {
    ahead: Some(100.0),
    turn_body: Some(0.1),
    turn_gun: Some(0.2),
    turn_radar: Some(0.3),
    max_velocity: Some(5.0),
    max_turn_rate: Some(0.05),
    fire: Some(2.0),
    adjust_gun_for_body: Some(true),
    adjust_radar_for_gun: Some(false),
    adjust_radar_for_body: Some(true),
    scan: true,
};

/// Returns each event with its constants' prefix and its record in version 1.
fn list_event_records() -> Vec<(&'static str, Event, Vec<f64>)> {
    let bullet = Bullet::from_external(1, DVec2::new(10.0, 20.0), 0.4, 3.0);
    let hit_bullet = Bullet::from_external(0, DVec2::new(11.0, 21.0), 0.8, 0.1);
    let (robot, energy, bearing) = (2, 75.0, 0.25);
    let scan =
        ScannedRobotEvent { robot, energy, bearing, distance: 300.0, heading: 1.5, velocity: -4.0 };
    vec![
        ("SCANNED_ROBOT", Event::ScannedRobot(scan), vec![0.0, 2.0, 75.0, 0.25, 300.0, 1.5, -4.0]),
        (
            "HIT_BY_BULLET",
            Event::HitByBullet { bearing, bullet },
            vec![1.0, 0.25, 1.0, 10.0, 20.0, 0.4, 3.0],
        ),
        (
            "BULLET_HIT",
            Event::BulletHit { robot, energy, bullet },
            vec![2.0, 2.0, 75.0, 1.0, 10.0, 20.0, 0.4, 3.0],
        ),
        ("BULLET_MISSED", Event::BulletMissed { bullet }, vec![3.0, 1.0, 10.0, 20.0, 0.4, 3.0]),
        (
            "BULLET_HIT_BULLET",
            Event::BulletHitBullet { bullet, hit_bullet },
            vec![4.0, 1.0, 10.0, 20.0, 0.4, 3.0, 0.0, 11.0, 21.0, 0.8, 0.1],
        ),
        ("HIT_WALL", Event::HitWall { bearing }, vec![5.0, 0.25]),
        (
            "HIT_ROBOT",
            Event::HitRobot { robot, bearing, energy, my_fault: true },
            vec![6.0, 2.0, 0.25, 75.0, 1.0],
        ),
        ("ROBOT_DEATH", Event::RobotDeath { robot }, vec![7.0, 2.0]),
        ("WIN", Event::Win, vec![8.0]),
        ("DEATH", Event::Death, vec![9.0]),
        (
            "ROUND_ENDED",
            Event::RoundEnded { round: 4, turns: 500, total_turns: 900 },
            vec![11.0, 4.0, 500.0, 900.0],
        ),
        ("BATTLE_ENDED", Event::BattleEnded, vec![12.0]),
    ]
}

fn decode_records(records: &[f64]) -> Option<OwnedObservation> {
    OwnedObservation::decode_buffer(&[&STATUS, records].concat(), &RULES)
}

/// Parses the lines of `source` that declare a constant. Panics on a duplicate name.
fn parse_constants(source: &str) -> BTreeMap<&str, f64> {
    let mut values = BTreeMap::new();
    for (declaration, value) in source.lines().filter_map(|line| line.split_once(" = ")) {
        let name = declaration.rsplit(' ').next().unwrap();
        let previous = values.insert(name, value.trim_end_matches(';').parse().unwrap());
        assert_eq!(previous, None, "{name} is declared twice");
    }
    values
}

#[test]
fn status_decodes_from_version_1_slots() {
    let decoded = decode_records(&[]).unwrap();
    let observation = decoded.as_observation(&RULES);
    let (status, motion) = (observation.own_status, observation.own_status.motion);
    assert_eq!(
        (observation.id, observation.round, observation.time, observation.opponent_count),
        (1, 2, 30, 3)
    );
    let actual = [
        motion.position.x,
        motion.position.y,
        motion.heading,
        motion.velocity,
        status.gun_heading,
        status.radar_heading,
        status.energy,
        status.gun_heat,
        status.gun_turn_remaining,
        status.distance_remaining,
        status.body_turn_remaining,
        status.radar_turn_remaining,
    ];
    assert_eq!(actual, STATUS[4..]);
}

#[test]
fn events_round_trip_through_version_1_records() {
    for (name, event, record) in list_event_records() {
        let decoded = decode_records(&record).unwrap();
        assert_eq!(decoded.events, [event], "{name}");
        let mut encoded = Vec::new();
        codec::encode_observation(&decoded.as_observation(&RULES), &mut encoded);
        assert_eq!(encoded, [&STATUS, &record[..]].concat(), "{name}");
    }
}

#[test]
fn own_bullet_record_is_not_an_event() {
    let decoded = decode_records(&[10.0, 1.0, 10.0, 20.0, 0.4, 3.0]).unwrap();
    let bullets: Vec<_> = decoded.as_observation(&RULES).iter_own_bullets().copied().collect();
    assert_eq!(bullets, [Bullet::from_external(1, DVec2::new(10.0, 20.0), 0.4, 3.0)]);
    assert_eq!(decoded.events, []);
}

#[test]
fn invalid_observations_are_rejected() {
    let cases: [(&str, &[f64]); 5] = [
        ("unknown code", &[13.0]),
        ("truncated record", &[3.0, 1.0, 10.0]),
        ("robot out of range", &[7.0, 4.0]),
        ("bullet owner out of range", &[3.0, 4.0, 10.0, 20.0, 0.4, 3.0]),
        ("NaN field", &[5.0, f64::NAN]),
    ];
    for (case, record) in cases {
        assert!(decode_records(record).is_none(), "{case}");
    }
    assert!(OwnedObservation::decode_buffer(&STATUS[..15], &RULES).is_none());
}

#[test]
fn commands_keep_the_layout_of_each_version() {
    assert_eq!(codec::encode_commands_v1(&COMMANDS), [100.0, 0.1, 0.2, 0.3, 5.0, 2.0, 1.0, 0.0]);
    assert_eq!(
        codec::encode_commands(&COMMANDS),
        [100.0, 0.1, 0.2, 0.3, 5.0, 0.05, 2.0, 1.0, 0.0, 1.0, 1.0]
    );
    assert!(codec::encode_commands_v1(&RobotCommands::default()).into_iter().all(f64::is_nan));
}

#[test]
fn commands_round_trip_in_current_version() {
    let one_flag = RobotCommands { adjust_radar_for_body: Some(false), ..RobotCommands::default() };
    for commands in [COMMANDS, one_flag, RobotCommands::default()] {
        assert_eq!(codec::decode_commands(&codec::encode_commands(&commands)), commands);
    }
}

#[test]
fn generated_constants_locate_every_event_field() {
    // The value of each field in `list_event_records`. A bullet's first value is its owner.
    let field_values = [
        ("ROBOT", 2.0),
        ("ENERGY", 75.0),
        ("BEARING", 0.25),
        ("DISTANCE", 300.0),
        ("HEADING", 1.5),
        ("VELOCITY", -4.0),
        ("MY_FAULT", 1.0),
        ("BULLET", 1.0),
        ("HIT_BULLET", 0.0),
        ("ROUND", 4.0),
        ("TURNS", 500.0),
        ("TOTAL_TURNS", 900.0),
    ];
    for source in [constants::generate_typescript(), constants::generate_java("host")] {
        let values = parse_constants(&source);
        let mut field_count = 0;
        for (name, _, record) in list_event_records() {
            assert_eq!(values[&*format!("EVENT_{name}")], record[0], "{name}");
            assert_eq!(values[&*format!("{name}_LENGTH")] as usize, record.len() - 1, "{name}");
            for (field, expected) in field_values {
                if let Some(&slot) = values.get(&*format!("{name}_{field}")) {
                    assert_eq!(record[1 + slot as usize], expected, "{name}_{field}");
                    field_count += 1;
                }
            }
        }
        assert_eq!(field_count, 23);
    }
}

#[test]
fn generated_constants_use_the_version_of_their_language() {
    let (typescript, java) = (constants::generate_typescript(), constants::generate_java("host"));
    let (typescript, java) = (parse_constants(&typescript), parse_constants(&java));
    assert_eq!((typescript["COMMAND_FIRE"], typescript["COMMAND_LENGTH"]), (6.0, 11.0));
    assert_eq!((java["COMMAND_V1_FIRE"], java["COMMAND_V1_LENGTH"]), (5.0, 8.0));
    assert_eq!(STATUS[java["STATUS_ENERGY"] as usize], 90.0);
    assert_eq!(typescript["MAX_BODY_TURN"], 10f64.to_radians());
    assert_eq!(typescript["BODY_TURN_LOSS_DEGREES"], 0.75);
    assert!(java.values().all(|value| value.fract() == 0.0), "every Java constant is an int");
}
