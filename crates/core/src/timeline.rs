//! A seekable battle: seeking restores a checkpoint and simulates forward from it.
//!
//! No method reads a clock. Callers bound each call with a maximum number of turns, and call again.

mod checkpoint_store;
mod history;

pub use checkpoint_store::AllocatedBytesFn;
use checkpoint_store::CheckpointStore;
pub use history::{BattleHistory, HistoryEvent, HistoryEventKind, RoundHistory, RoundResult};

use crate::battle::BattleTime;
use crate::session::BattleSession;

/// The initial interval if history is enabled, because the user may then step backwards.
const INITIAL_HISTORY_INTERVAL_TURNS: u64 = 128;
/// About two rounds.
const LONG_INTERVAL_TURNS: u64 = 2048;

pub struct Timeline {
    battle: BattleSession,
    /// A copy that runs ahead of `battle` during [`prefetch_history`](Self::prefetch_history).
    prefetch_battle: Option<BattleSession>,
    store: CheckpointStore,
}

impl Timeline {
    /// Creates a timeline from `battle`, which must be at its first turn.
    pub fn new(battle: BattleSession) -> Self {
        Self { store: CheckpointStore::new(&battle), battle, prefetch_battle: None }
    }

    /// Creates a timeline for a single forward seek, which needs no checkpoints.
    pub fn new_forward_only(battle: BattleSession) -> Self {
        let mut timeline = Self::new(battle);
        timeline.store.capacity = 1;
        timeline
    }

    /// Enables thinning of checkpoints by their memory use, in addition to their count.
    pub fn set_allocated_bytes_fn(&mut self, get_allocated_bytes: AllocatedBytesFn) {
        self.store.get_allocated_bytes = get_allocated_bytes;
    }

    /// Enables the history, which a headless battle does not need, and resets the battle to its
    /// start.
    pub fn enable_history(&mut self) {
        self.store.checkpoints.truncate(1);
        self.store.round_start_checkpoint = None;
        self.store.checkpoint_interval = INITIAL_HISTORY_INTERVAL_TURNS;
        self.battle = self.store.checkpoints[0].clone();
        self.prefetch_battle = None;
        self.store.history.insert(BattleHistory::default()).record_turn(&self.battle);
    }

    /// Returns the battle at the current time.
    pub fn get_battle(&self) -> &BattleSession {
        &self.battle
    }

    pub fn get_history(&self) -> Option<&BattleHistory> {
        self.store.history.as_ref()
    }

    /// Returns the history of the current round.
    pub fn get_round_history(&self) -> Option<&RoundHistory> {
        self.get_history()?.get_round(self.battle.get_time().round)
    }

    /// Simulates up to `max_turns` turns, and returns the number simulated.
    pub fn advance_turns(&mut self, max_turns: u32) -> u32 {
        self.track_allocation(|Self { battle, store, .. }| {
            for turn_count in 0..max_turns {
                if battle.get_world().is_round_over() {
                    if battle.is_over() {
                        return turn_count;
                    }
                    store.advance_turn(battle);
                }
                store.advance_turn(battle);
            }
            max_turns
        })
    }

    /// Simulates up to `max_turns` turns towards `target`, and returns whether it was reached. A
    /// turn past the end of its round means that round's end, and a round past the last means the
    /// battle's end.
    pub fn seek_to_time(&mut self, target: BattleTime, max_turns: u32) -> bool {
        let target = BattleTime { round: target.round.max(1), ..target };
        self.track_allocation(|Self { battle, store, .. }| {
            store.restore_checkpoint(battle, target);
            let round_start = BattleTime { turn: 0, ..target };
            if store.checkpoint_interval < LONG_INTERVAL_TURNS
                || battle.get_time() >= round_start
                || battle.is_over()
            {
                return store.simulate_to_time(battle, target, max_turns);
            }
            if store.simulate_to_time(battle, round_start, max_turns) {
                store.round_start_checkpoint = None;
                store.round_start_checkpoint =
                    (!store.exceeds_memory_limit()).then(|| battle.clone());
            }
            battle.get_time() == target
        })
    }

    /// Simulates up to `max_turns` turns of `round` on a copy and records their history. Returns
    /// `true` if nothing is left to prefetch.
    pub fn prefetch_history(&mut self, round: u32, max_turns: u32) -> bool {
        let is_valid_round = (1..=self.battle.get_world().get_rules().round_count).contains(&round);
        let Some(history) = self.get_history().filter(|_| is_valid_round) else { return true };
        let round_history = history.get_round(round);
        if round_history.is_some_and(RoundHistory::is_complete) {
            return true;
        }
        if max_turns == 0 {
            return false;
        }
        // Turn 0 is recorded when a round starts, so an empty history is filled from the end of the
        // previous round.
        let last_recorded_time = match round_history
            .and_then(|round_history| round_history.get_turn_count().checked_sub(1))
        {
            Some(turn) => BattleTime { round, turn },
            None => BattleTime { round: round - 1, turn: u32::MAX },
        };
        self.track_allocation(|Self { battle, prefetch_battle, store }| {
            // An outdated copy is freed before its replacement is allocated.
            let mut copy = prefetch_battle
                .take()
                .filter(|_| battle.get_time() != last_recorded_time)
                .unwrap_or_else(|| battle.clone());
            store.restore_checkpoint(&mut copy, last_recorded_time);
            store.record_history(&copy);
            let is_done =
                store.simulate_to_time(&mut copy, BattleTime { round, turn: u32::MAX }, max_turns);
            *prefetch_battle = (!is_done).then_some(copy);
            is_done
        })
    }

    /// Runs `operation` and adds its net allocation to `allocated_bytes`. Checkpoints share data,
    /// so their size has to be measured.
    fn track_allocation<T>(&mut self, operation: impl FnOnce(&mut Self) -> T) -> T {
        self.store.allocated_bytes -= (self.store.get_allocated_bytes)() as i64;
        let result = operation(self);
        self.store.allocated_bytes += (self.store.get_allocated_bytes)() as i64;
        result
    }

    #[cfg(test)]
    pub(crate) fn get_history_mut(&mut self) -> &mut BattleHistory {
        self.store.history.get_or_insert_default()
    }
}

#[cfg(test)]
mod tests {
    use super::checkpoint_store::INITIAL_INTERVAL_TURNS;
    use super::*;
    use crate::controllers::Platform;
    use crate::setup::Setup;

    pub fn create_timeline(setup: &Setup) -> Timeline {
        Timeline::new(BattleSession::new(setup, &Platform::default()))
    }

    #[test]
    fn backward_step_with_sparse_checkpoints_simulates_only_its_round() {
        let setup = Setup::parse_text(r#"{"bots": ["walls", "guess-factor"]}"#).unwrap();
        let mut timeline = create_timeline(&setup);
        timeline.store.capacity = 2;
        while !timeline.seek_to_time(BattleTime { round: 99, turn: 0 }, 100) {}
        assert!(timeline.get_battle().is_over());
        while !timeline.seek_to_time(BattleTime { round: 9, turn: 200 }, 100) {}
        let target = BattleTime { round: 9, turn: 199 };
        assert!(timeline.seek_to_time(target, 199));
        let mut reference = BattleSession::new(&setup, &Platform::default());
        while reference.get_time() != target && reference.step_turn() {}
        assert_eq!(timeline.get_battle().compute_fingerprint(), reference.compute_fingerprint());
    }

    #[test]
    fn thinning_respects_capacity_and_keeps_uniform_spacing() {
        let mut timeline =
            create_timeline(&Setup::parse_text(r#"{"bots": ["walls", "guess-factor"]}"#).unwrap());
        timeline.store.capacity = 6;
        timeline.advance_turns(u32::MAX);
        let CheckpointStore { checkpoints, checkpoint_interval, .. } = &timeline.store;
        assert!(
            (3..=6).contains(&checkpoints.len()) && *checkpoint_interval > INITIAL_INTERVAL_TURNS
        );
        for (index, checkpoint) in (0..).zip(checkpoints) {
            assert_eq!(checkpoint.get_world().get_total_turns(), index * checkpoint_interval);
        }
    }
}
