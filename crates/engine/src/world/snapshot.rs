//! Applies snapshots of a battle that another engine simulated. No rules are applied.

use wavebreak_protocol::{Bullet, Event, RobotId, RobotStatus};

use super::World;
use crate::Score;

impl World {
    /// Replaces [`Self::run_turn`]: `tanks` and `bullets` are the state after the next turn.
    pub fn apply_turn_snapshot(
        &mut self,
        tanks: &[RobotStatus],
        bullets: impl Iterator<Item = Bullet>,
    ) {
        self.time += 1;
        self.total_turns += 1;
        for (tank, state) in self.tanks.iter_mut().zip(tanks) {
            tank.events.clear();
            if tank.state.is_alive {
                tank.last_radar_heading = tank.state.radar_heading;
                tank.state = *state;
                tank.death_time = (!state.is_alive).then_some(self.time);
                self.alive_count -= u8::from(!state.is_alive);
            }
        }
        self.bullets.clear();
        self.bullets.extend(bullets);
        if self.alive_count <= 1 {
            self.decided_time.get_or_insert(self.time);
        }
    }

    /// Adds `event` to the turn of the latest snapshot.
    pub fn add_snapshot_event(&mut self, receiver: RobotId, event: Event) {
        self.push_event(receiver, event);
    }

    pub fn set_total_scores(&mut self, totals: &[Score]) {
        self.tanks.iter_mut().zip(totals).for_each(|(tank, total)| tank.total_score = *total);
    }
}
