//! Tests of a timeline's memory use. They measure the whole process, so they run serially.

use std::alloc::System;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use cap::Cap;
use serde_json::{Value, json};
use wavebreak_core::{BattleSession, BattleTime, Platform, Setup, Timeline};

#[global_allocator]
static ALLOCATOR: Cap<System> = Cap::new(System, usize::MAX);
static SERIAL_LOCK: Mutex<()> = Mutex::new(());
/// Added to the measured allocation, as if other battles had allocated it.
static OTHER_MEGABYTES: AtomicU64 = AtomicU64::new(0);

fn get_allocated_megabytes() -> usize {
    ALLOCATOR.allocated() >> 20
}

fn create_timeline(setup: &Setup, other_megabytes: u64) -> Timeline {
    OTHER_MEGABYTES.store(other_megabytes, Relaxed);
    let mut timeline = Timeline::new(BattleSession::new(setup, &Platform::default()));
    timeline.set_allocated_bytes_fn(|| {
        ALLOCATOR.allocated() as u64 + (OTHER_MEGABYTES.load(Relaxed) << 20)
    });
    timeline
}

fn create_array(targeter: &Value) -> Value {
    json!({ "kind": "array", "targeters": vec![targeter; 8] })
}

/// Creates a duel in which every checkpoint copies the cell tables of 64 grids, about 10 MB.
fn create_large_duel(round_count: u32) -> Setup {
    let axes = vec![json!({ "by": "distance", "slices": 11 }); 4];
    let grid =
        json!({ "kind": "segmented", "bins": 3, "virtual_weight": 0, "store": { "axes": axes } });
    let bots = json!([{ "gun": { "targeter": create_array(&create_array(&grid)) } }, "walls"]);
    Setup::from_json(&json!({ "bots": bots, "rounds": round_count })).unwrap()
}

/// Seeks to `target`, and returns the peak allocation during the seek, in megabytes.
fn measure_seek(timeline: &mut Timeline, target: BattleTime) -> usize {
    let mut peak_megabytes = 0;
    while !timeline.seek_to_time(target, 50) {
        peak_megabytes = peak_megabytes.max(get_allocated_megabytes());
    }
    peak_megabytes.max(get_allocated_megabytes())
}

fn measure_copy(battle: &BattleSession) -> usize {
    let megabytes_before = get_allocated_megabytes();
    let _copy = battle.clone();
    get_allocated_megabytes() - megabytes_before
}

fn assert_matches_sequential_run(timeline: &Timeline, setup: &Setup) {
    let mut reference = BattleSession::new(setup, &Platform::default());
    while reference.get_time() != timeline.get_battle().get_time() && reference.step_turn() {}
    assert_eq!(timeline.get_battle().compute_fingerprint(), reference.compute_fingerprint());
}

const BATTLE_END: BattleTime = BattleTime { round: u32::MAX, turn: 0 };

#[test]
fn checkpoints_are_thinned_to_memory_budget() {
    let _lock = SERIAL_LOCK.lock().unwrap_or_else(PoisonError::into_inner);
    let mut timeline = create_timeline(&create_large_duel(40), 0);
    let peak_megabytes = measure_seek(&mut timeline, BATTLE_END);
    let checkpoint_megabytes = measure_copy(timeline.get_battle()) as u64;
    let turn_count = timeline.get_battle().get_world().get_total_turns();
    assert!(
        turn_count / 512 * checkpoint_megabytes > 400,
        "{turn_count} turns would fit without thinning"
    );
    assert!((128..=260).contains(&peak_megabytes), "{peak_megabytes} MB");
}

#[test]
fn melee_of_large_grids_allocates_only_visited_cells() {
    let _lock = SERIAL_LOCK.lock().unwrap_or_else(PoisonError::into_inner);
    let setup = Setup::parse_text(include_str!("../../../tests/big-grids.json")).unwrap();
    let mut timeline = create_timeline(&setup, 0);
    // With every cell allocated, one copy of this battle takes 1,023 MB.
    for target in
        [BATTLE_END, BattleTime { round: 2, turn: 300 }, BattleTime { round: 2, turn: 299 }]
    {
        let peak_megabytes = measure_seek(&mut timeline, target);
        assert!(peak_megabytes <= 260, "{peak_megabytes} MB while seeking to {target:?}");
    }
    assert_matches_sequential_run(&timeline, &setup);
}

#[test]
fn process_over_memory_limit_keeps_only_battle_and_prefetch_copy() {
    let _lock = SERIAL_LOCK.lock().unwrap_or_else(PoisonError::into_inner);
    let setup = create_large_duel(6);
    let mut timeline = create_timeline(&setup, 0);
    timeline.enable_history();
    measure_seek(&mut timeline, BattleTime { round: 3, turn: 0 });
    // A copy that is being simulated has vectors with spare capacity, of at most their length.
    let max_copy_megabytes = 2 * (measure_copy(timeline.get_battle()) + 1);
    let assert_within_limit = |copy_count: usize, megabytes: usize| {
        let limit = copy_count * max_copy_megabytes;
        assert!(megabytes <= limit, "{megabytes} MB, expected {copy_count} copies in {limit} MB");
    };
    assert!(get_allocated_megabytes() > max_copy_megabytes, "expected checkpoints");

    OTHER_MEGABYTES.store(1200, Relaxed);
    timeline.advance_turns(16);
    assert_within_limit(1, get_allocated_megabytes());
    while !timeline.prefetch_history(5, 50) {
        assert_within_limit(2, get_allocated_megabytes());
    }
    for target in
        [BATTLE_END, BattleTime { round: 4, turn: 300 }, BattleTime { round: 4, turn: 299 }]
    {
        assert_within_limit(1, measure_seek(&mut timeline, target));
    }
    assert_matches_sequential_run(&timeline, &setup);
}
