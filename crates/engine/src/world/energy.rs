//! Energy changes, deaths, and the inactivity timer that energy losses reset.

use wavebreak_protocol::physics::INACTIVITY_DRAIN;
use wavebreak_protocol::{Event, RobotId};

use super::World;

impl World {
    pub(super) fn change_energy(&mut self, id: RobotId, energy_delta: f64) {
        let previous_energy = self.get_tank(id).state.energy;
        let new_energy = previous_energy + energy_delta;
        if previous_energy - new_energy > 0.0 {
            self.record_energy_loss(previous_energy - new_energy);
        }
        self.get_tank_mut(id).set_energy(new_energy);
    }

    /// Kills robot `id` if it has no energy. Returns whether it was killed.
    pub(super) fn kill_if_drained(&mut self, id: RobotId) -> bool {
        let time = self.time;
        let tank = self.get_tank_mut(id);
        if tank.state.energy > 0.0 {
            return false;
        }
        tank.state.is_alive = false;
        tank.death_time = Some(time);
        tank.events.push(Event::Death);
        tank.set_energy(0.0);
        self.alive_count -= 1;
        self.record_energy_loss(10.0);
        true
    }

    /// Applies the inactivity penalty. The penalty does not count as an energy loss, so it does not
    /// reset the timer.
    pub(super) fn apply_inactivity_zap(&mut self, id: RobotId) {
        if !self.kill_if_drained(id) {
            let tank = self.get_tank_mut(id);
            let remaining_energy = tank.state.energy - INACTIVITY_DRAIN;
            tank.set_energy(if remaining_energy < INACTIVITY_DRAIN {
                0.0
            } else {
                remaining_energy
            });
        }
    }

    fn record_energy_loss(&mut self, energy: f64) {
        self.inactivity_energy += energy;
        while self.inactivity_energy >= 10.0 {
            self.inactivity_energy -= 10.0;
            self.inactive_turn_count = 0;
        }
    }
}
