//! The checkpoints of a timeline, thinned to fit a memory budget.
//!
//! Invariant: checkpoints are evenly spaced, and the first is never dropped.

use super::history::BattleHistory;
use crate::battle::BattleTime;
use crate::session::BattleSession;
use crate::setup::limits::MAX_MEGABYTES;

const MAX_CHECKPOINTS: usize = 512;
/// A timeline's memory budget starts at this value and grows with the checkpoint interval, up to
/// `MAX_BUDGET_BYTES`.
const BASE_BUDGET_BYTES: u64 = 48 << 20;
const BUDGET_BYTES_PER_INTERVAL_TURN: u64 = 100 << 10;
const MAX_BUDGET_BYTES: u64 = 256 << 20;
/// Turns between checkpoints until they are first thinned.
pub(super) const INITIAL_INTERVAL_TURNS: u64 = 512;

/// Turns between checks of the process's total allocation. It divides every checkpoint interval.
const MEMORY_CHECK_INTERVAL_TURNS: u64 = 16;

/// Returns the number of bytes that the process has allocated.
pub type AllocatedBytesFn = fn() -> u64;

/// The checkpoints and the history of the turns that the battle and its prefetch copy have
/// simulated.
pub(super) struct CheckpointStore {
    /// Checkpoint n is the battle after `n × checkpoint_interval` turns.
    pub checkpoints: Vec<BattleSession>,
    pub checkpoint_interval: u64,
    /// The start of the last seek's round, if checkpoints are far apart. Consecutive seeks tend to
    /// stay in one round.
    pub round_start_checkpoint: Option<BattleSession>,
    pub capacity: usize,
    pub get_allocated_bytes: AllocatedBytesFn,
    /// The net bytes allocated by the timeline's own calls. During a call, the process's allocation
    /// at the start of that call is subtracted from it.
    pub allocated_bytes: i64,
    pub history: Option<BattleHistory>,
}

impl CheckpointStore {
    /// Creates a store whose only checkpoint is `battle`.
    pub fn new(battle: &BattleSession) -> Self {
        Self {
            checkpoints: vec![battle.clone()],
            checkpoint_interval: INITIAL_INTERVAL_TURNS,
            round_start_checkpoint: None,
            capacity: MAX_CHECKPOINTS,
            get_allocated_bytes: || 0,
            allocated_bytes: 0,
            history: None,
        }
    }

    /// Restores the last checkpoint at or before `target`, unless `battle` is already between the
    /// two.
    pub fn restore_checkpoint(&self, battle: &mut BattleSession, target: BattleTime) {
        let reachable_count =
            self.checkpoints.partition_point(|checkpoint| checkpoint.get_time() <= target);
        let last = &self.checkpoints[reachable_count.saturating_sub(1)];
        let is_nearer = |checkpoint: &&BattleSession| {
            (last.get_time()..=target).contains(&checkpoint.get_time())
        };
        let nearest = self.round_start_checkpoint.as_ref().filter(is_nearer).unwrap_or(last);
        if !(nearest.get_time()..=target).contains(&battle.get_time()) {
            *battle = nearest.clone();
        }
    }

    pub fn simulate_to_time(
        &mut self,
        battle: &mut BattleSession,
        target: BattleTime,
        max_turns: u32,
    ) -> bool {
        let has_reached_target = |battle: &BattleSession| {
            let current_time = battle.get_time();
            current_time == target
                || battle.is_over()
                || current_time.round == target.round && battle.get_world().is_round_over()
        };
        for _ in 0..max_turns {
            if has_reached_target(battle) {
                break;
            }
            self.advance_turn(battle);
        }
        has_reached_target(battle)
    }

    /// Advances `battle` by one turn, or from the end of a round to turn 0 of the next.
    #[inline]
    pub fn advance_turn(&mut self, battle: &mut BattleSession) {
        if battle.get_world().is_round_over() {
            battle.start_round();
        } else {
            battle.step_turn();
            let total_turns = battle.get_world().get_total_turns();
            if total_turns.is_multiple_of(MEMORY_CHECK_INTERVAL_TURNS) {
                self.enforce_memory_limit(total_turns);
            }
            if total_turns == self.checkpoints.len() as u64 * self.checkpoint_interval {
                self.save_checkpoint(battle);
            }
        }
        self.record_history(battle);
    }

    #[inline]
    pub fn record_history(&mut self, battle: &BattleSession) {
        if let Some(history) = &mut self.history {
            history.record_turn(battle);
        }
    }

    fn save_checkpoint(&mut self, battle: &BattleSession) {
        self.checkpoints.push(battle.clone());
        // `get_allocated_bytes` does not include the memory of script interpreters.
        let script_bytes: u64 = battle.iter_inspectors().map(|bot| bot.get_script_bytes()).sum();
        let exceeds_budget = |store: &Self| {
            let used_bytes =
                (store.allocated_bytes + (store.get_allocated_bytes)() as i64).max(0) as u64;
            let budget_bytes =
                BASE_BUDGET_BYTES + BUDGET_BYTES_PER_INTERVAL_TURN * store.checkpoint_interval;
            let checkpoint_count = store.checkpoints.len() as u64;
            checkpoint_count > 2
                && used_bytes + checkpoint_count * script_bytes > budget_bytes.min(MAX_BUDGET_BYTES)
        };
        while self.checkpoints.len() > self.capacity || exceeds_budget(self) {
            self.thin_checkpoints();
        }
    }

    /// Drops every second checkpoint and doubles `checkpoint_interval`.
    fn thin_checkpoints(&mut self) {
        self.checkpoints = std::mem::take(&mut self.checkpoints).into_iter().step_by(2).collect();
        self.checkpoint_interval *= 2;
    }

    /// Returns whether the process, including other timelines, has allocated more than
    /// `MAX_MEGABYTES`.
    pub fn exceeds_memory_limit(&self) -> bool {
        (self.get_allocated_bytes)() > MAX_MEGABYTES << 20
    }

    /// Frees checkpoints, and then `round_start_checkpoint`, until the process is within the memory
    /// limit. If it still is not, only the first checkpoint remains and none is due at
    /// `total_turns`.
    ///
    /// This cannot wait for the next checkpoint: a copy grows as the battle rewrites the data they
    /// share.
    fn enforce_memory_limit(&mut self, total_turns: u64) {
        while self.exceeds_memory_limit() {
            if self.checkpoints.len() > 1 || self.checkpoint_interval <= total_turns {
                self.thin_checkpoints();
            } else if self.round_start_checkpoint.take().is_none() {
                return;
            }
        }
    }
}
