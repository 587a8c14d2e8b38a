//! Verifies that the turns of a round in progress allocate no memory.

use wavebreak_core::{BattleSession, Platform, Setup};

#[test]
fn turns_do_not_allocate() {
    for bots in [
        r#""walls", "spinner""#,
        r#""guess-factor", "circular""#,
        r#""crazy", "tracker", "linear", "random-orbit""#,
    ] {
        let mut battle = BattleSession::new(
            &Setup::parse_text(&format!(r#"{{"bots": [{bots}]}}"#)).unwrap(),
            &Platform::default(),
        );
        // The state of an opponent is allocated at its first scan.
        while battle.get_time().round < 4 {
            battle.step_turn();
        }
        let mut turn_count = 0;
        let allocations = allocation_counter::measure(|| {
            while !battle.get_world().is_round_over() {
                turn_count += u32::from(battle.step_turn());
            }
        });
        assert!(turn_count > 200);
        assert_eq!(allocations.count_total, 0, "{bots}");
    }
}
