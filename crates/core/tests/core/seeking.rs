//! Stepping, seeking and reading debug output all leave a battle's results unchanged.

use wavebreak_core::{BattleTime, Revision, Timeline};
use wavebreak_engine::SeededRng;

use super::*;

fn seek_to_turn(timeline: &mut Timeline, round: u32, turn: u32) -> BattleTime {
    while !timeline.seek_to_time(BattleTime { round, turn }, 100) {}
    timeline.get_battle().get_time()
}

#[test]
fn seeking_and_debug_output_do_not_affect_any_preset() {
    let mut rng = SeededRng::new(1, 0);
    for preset in Revision::get_latest().get_presets() {
        let setup = create_setup(json!({ "bots": [preset.name, "guess-factor"], "rounds": 3 }));
        let mut battle = create_battle(&setup);
        let mut expected_states = Vec::new();
        while battle.step_turn() {
            expected_states.push((battle.get_time(), battle.compute_fingerprint()));
        }
        let mut timeline = create_timeline(&setup);
        for _ in 0..12 {
            let (time, fingerprint) =
                expected_states[rng.sample_index(expected_states.len() as u32) as usize];
            assert_eq!(seek_to_turn(&mut timeline, time.round, time.turn), time);
            assert_eq!(
                timeline.get_battle().compute_fingerprint(),
                fingerprint,
                "{} at {time:?}",
                preset.name
            );
            for _ in 0..20 {
                timeline.advance_turns(1);
                assert!(timeline.get_battle().get_debug_output(0).is_some());
            }
        }
        timeline.advance_turns(u32::MAX);
        assert_eq!(timeline.get_battle().get_results(), battle.get_results(), "{}", preset.name);
    }
}

#[test]
fn out_of_range_seek_target_is_clamped() {
    let mut timeline =
        create_timeline(&create_setup(json!({ "bots": ["walls", "linear"], "rounds": 3 })));
    let round_end = seek_to_turn(&mut timeline, 2, u32::MAX);
    assert!(round_end.round == 2 && timeline.get_battle().get_world().is_round_over());
    assert_eq!(seek_to_turn(&mut timeline, 3, 0), BattleTime { round: 3, turn: 0 });
    assert_eq!(seek_to_turn(&mut timeline, 2, round_end.turn + 1), round_end);
    assert_eq!(seek_to_turn(&mut timeline, 99, 0).round, 3);
    assert!(timeline.get_battle().is_over());
    assert_eq!(seek_to_turn(&mut timeline, 0, 0), BattleTime { round: 1, turn: 0 });
}

#[test]
fn seek_to_simulated_time_needs_at_most_520_turns() {
    let mut timeline =
        create_timeline(&create_setup(json!({ "bots": ["guess-factor", "linear"] })));
    timeline.advance_turns(u32::MAX);
    for round in [30, 2, 35, 17] {
        assert!(timeline.seek_to_time(BattleTime { round, turn: 200 }, 520));
    }
}
