//! Upper bounds on the memory of learned data, and the per-opponent capacity that keeps a melee
//! within them.

use std::ops::AddAssign;

use wavebreak_protocol::BattleRules;

/// With more opponents than this, a part divides the sample capacity of this many among them.
const MAX_FULL_CAPACITY_OPPONENTS: u8 = 4;

/// The maximum number of bytes that a part holds in a duel.
#[derive(Clone, Copy, Debug, Default)]
pub struct MemoryBound {
    /// The bytes required for each opponent, whatever the opponent count.
    pub fixed_bytes: u64,
    /// The bytes for stored samples, whose count is limited by [`compute_capacity_per_opponent`].
    pub sample_bytes: u64,
}

impl MemoryBound {
    pub fn from_fixed_bytes(bytes: u64) -> Self {
        Self { fixed_bytes: bytes, sample_bytes: 0 }
    }

    pub fn compute_total_bytes(self, opponent_count: u8) -> u64 {
        self.fixed_bytes * u64::from(opponent_count)
            + self.sample_bytes * u64::from(opponent_count.min(MAX_FULL_CAPACITY_OPPONENTS))
    }
}

impl AddAssign for MemoryBound {
    fn add_assign(&mut self, other: Self) {
        self.fixed_bytes += other.fixed_bytes;
        self.sample_bytes += other.sample_bytes;
    }
}

/// Returns one opponent's share of a part's `capacity`.
pub fn compute_capacity_per_opponent(capacity: u32, rules: &BattleRules) -> u32 {
    let opponent_count = (rules.robot_count - 1).max(MAX_FULL_CAPACITY_OPPONENTS);
    (capacity * u32::from(MAX_FULL_CAPACITY_OPPONENTS)).div_ceil(opponent_count.into())
}
