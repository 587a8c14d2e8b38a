//! Tests of recordings from real Robocode, and of the encoding that Wavebreak bots use there.
//!
//! `tests/corpus/recording-1.json.gz` is two rounds of `basic-surfer` against sample.Walls, which
//! Robocode scored 312 to 0.

use wavebreak_bots::diagnostics::Layer;
use wavebreak_core::ReplayRecorder;
use wavebreak_core::formats::recording::Recording;
use wavebreak_core::{HistoryEventKind, create_controllers};
use wavebreak_protocol::codec::{self, OwnedObservation};

use super::*;

fn load_recording_json() -> Value {
    let bytes = include_bytes!("../../../../tests/corpus/recording-1.json.gz");
    serde_json::from_reader(flate2::read::GzDecoder::new(&bytes[..])).unwrap()
}

fn parse_document(file: &Value) -> BattleDocument {
    BattleDocument::parse_file(&file.to_string()).unwrap()
}

#[test]
fn recording_replays_battlefield_and_runs_only_wavebreak_bot() {
    let document = parse_document(&load_recording_json());
    let mut timeline = Timeline::new(document.create_battle(&Platform::default()));
    timeline.enable_history();
    timeline.advance_turns(u32::MAX);
    let finished_battle = timeline.get_battle();
    let scores: Vec<_> = finished_battle
        .get_results()
        .results
        .into_iter()
        .map(|result| (result.name, result.score.score))
        .collect();
    assert_eq!(scores, [("basic-surfer".into(), 312), ("sample.Walls".into(), 0)]);
    assert!(
        finished_battle.is_controller_running(0)
            && !finished_battle.is_controller_running(1)
            && !finished_battle.follows_setup()
    );
    let external_stats = get_bot_stats(finished_battle, 1);
    assert!(external_stats.guns.is_empty() && external_stats.drives.is_empty());
    let is_hit = |event: &&wavebreak_core::HistoryEvent| {
        event.bot == 1 && matches!(event.kind, HistoryEventKind::Hit { shooter: 0, .. })
    };
    assert!(timeline.get_round_history().unwrap().get_events().iter().filter(is_hit).count() >= 6);

    while !timeline.seek_to_time(BattleTime { round: 2, turn: 200 }, 50) {}
    let battle = timeline.get_battle();
    let world_model = get_world_model(battle, 0);
    let compute_tank_distance = |position: wavebreak_protocol::DVec2, bot| {
        position.distance(battle.get_world().get_tank(bot).state.motion.position)
    };
    assert!(
        compute_tank_distance(world_model.get_own_position(), 0) < 1e-3
            && compute_tank_distance(world_model.get_target().unwrap().get_position(), 1) < 1e-3
    );
    let own_bullet = world_model.gun.bullets[0];
    let expected_position =
        own_bullet.origin + own_bullet.compute_velocity() * f64::from(200 - own_bullet.fire_time);
    assert!(
        battle
            .get_world()
            .get_bullets()
            .iter()
            .any(|bullet| bullet.position.distance(expected_position) < 1e-2)
    );
    assert!(
        battle.get_debug_shapes(0).iter().any(|debug_shape| debug_shape.layer == Layer::Waves)
            && battle.get_debug_shapes(1).is_empty()
    );
    assert!(ReplayRecorder::new(&document, &Platform::default()).is_err());
}

#[test]
fn diverging_bot_stops_and_playback_continues() {
    let mut file = load_recording_json();
    file["setup"]["bots"][0] = "walls".into();
    let mut battle = parse_document(&file).create_battle(&Platform::default());
    assert_eq!(battle.run_to_end().results[0].score.score, 312);
    assert!(!battle.is_controller_running(0));
}

#[test]
fn corrupted_recording_is_rejected_with_error_location() {
    // (JSON pointer to modify, new value, expected error location)
    let cases = [
        ("/recording", json!(2), "the recording"),
        ("/setup/rounds", json!(3), "rounds"),
        ("/rounds/1/turns", json!([]), "rounds[1].turns"),
        ("/rounds/0/turns/5", json!([1, 2]), "rounds[0].turns"),
        ("/rounds/0/bullets/0/owner", json!(2), "rounds[0].bullets"),
        ("/rounds/0/senses/9/1", json!([0]), "rounds[0].senses"),
        ("/rounds/0/senses/9/1/2", json!(5000), "rounds[0].senses"),
        ("/rounds/1/totals", json!([]), "rounds[1].totals"),
    ];
    for (pointer, value, expected_location) in cases {
        let mut file = load_recording_json();
        *file.pointer_mut(pointer).unwrap() = value;
        assert_eq!(
            BattleDocument::parse_file(&file.to_string()).err().unwrap().location,
            expected_location,
            "{pointer}"
        );
    }
}

#[test]
fn late_observations_are_recorded_in_turn_order() {
    let mut recording = Recording::new(
        &create_setup(json!({ "bots": ["walls", "crazy"], "rounds": 1 })),
        Vec::new(),
    );
    for (robot_index, time) in [(0.0, 7.0), (0.0, 8.0), (0.0, 9.0), (1.0, 8.0)] {
        recording.add_observation(vec![robot_index, 1.0, time], &Default::default()).unwrap();
    }
    let observations = json!(recording)["rounds"][0]["senses"].take();
    let times: Value =
        observations.as_array().unwrap().iter().map(|entry| entry[1][2].clone()).collect();
    assert_eq!(times, json!([7.0, 8.0, 8.0, 9.0]));
}

#[test]
fn encoded_observations_produce_identical_commands() {
    let pairings = [
        json!(["champion", "rammer"]),
        json!(["xander", "shielder"]),
        json!(["brawler", "walls", "crazy", "tracker", "spinner", "knn", "mirror", "stop-and-go"]),
    ];
    for bots in pairings {
        let setup = create_setup(json!({ "bots": bots, "rounds": 2 }));
        let (mut remote_controllers, rules) = (
            create_controllers(setup.build_config(), &[], &Platform::default()).0,
            setup.build_config().get_rules(),
        );
        let mut timeline = create_timeline(&setup);
        while !timeline.get_battle().is_over() {
            let world = timeline.get_battle().get_world();
            for id in
                (0..rules.robot_count).filter(|&id| world.is_present(id) && !world.is_halted())
            {
                let mut numbers = Vec::new();
                codec::encode_observation(&world.get_observation(id), &mut numbers);
                let observation = OwnedObservation::decode_buffer(&numbers, &rules).unwrap();
                let [remote_commands, local_commands] = [
                    remote_controllers.compute_commands(&observation.as_observation(&rules)),
                    timeline.get_battle().get_commands()[usize::from(id)],
                ];
                assert_eq!(
                    remote_commands,
                    local_commands,
                    "{bots}: bot {id} at {:?}",
                    timeline.get_battle().get_time()
                );
            }
            timeline.seek_to_time(BattleTime { round: 2, turn: u32::MAX }, 1);
        }
    }
}
