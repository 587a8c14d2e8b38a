//! The estimated state of one opponent, created at its first scan.

use wavebreak_protocol::{DVec2, RobotId};

use super::{EnemyGun, PartRequirements, ShotStatistics};
use crate::wave::{TankHistory, TankSnapshot, WaveTracker};

#[derive(Clone)]
pub struct Opponent {
    pub id: RobotId,
    /// Whether the opponent was scanned in this round and is not known to have died since.
    pub is_alive: bool,
    pub history: TankHistory,
    /// This bot's waves toward the opponent.
    pub waves: WaveTracker,
    /// The outcomes of this bot's shots at the opponent.
    pub own_shot_statistics: ShotStatistics,
    /// Updated only if a part requires enemy waves.
    pub gun: EnemyGun,
}

impl Opponent {
    pub(super) fn new(id: RobotId, requirements: PartRequirements) -> Self {
        Self {
            id,
            is_alive: false,
            history: TankHistory::new(
                requirements.needs_history
                    || requirements.needs_waves
                    || requirements.needs_enemy_waves,
            ),
            waves: requirements.create_wave_tracker(),
            own_shot_statistics: ShotStatistics::default(),
            gun: EnemyGun::new(requirements),
        }
    }

    pub(super) fn start_round(&mut self) {
        self.mark_dead();
        self.history.clear();
        self.gun.start_round();
    }

    pub(super) fn start_turn(&mut self) {
        self.waves.breaks.clear();
        self.gun.start_turn();
    }

    /// Marks the opponent dead and discards the waves toward it, which can no longer yield samples.
    pub(super) fn mark_dead(&mut self) {
        self.is_alive = false;
        self.waves.clear();
    }

    #[inline]
    pub fn get_latest_snapshot(&self) -> &TankSnapshot {
        self.history.get_latest_snapshot()
    }

    #[inline]
    pub fn get_position(&self) -> DVec2 {
        self.get_latest_snapshot().motion.position
    }
}
