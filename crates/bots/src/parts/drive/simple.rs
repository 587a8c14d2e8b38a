//! Drives that ignore the enemy.

use std::f64::consts::PI;

use wavebreak_params::params;
use wavebreak_protocol::MovementCommand;

use crate::context::{Drive, Part, PartContext};
use crate::math::steering::UNBOUNDED_DISTANCE;

params! {
    /// Does not move.
    pub struct StationaryDrive as "Still" {}
}

impl Part for StationaryDrive {}

impl Drive for StationaryDrive {
    fn compute_movement(&mut self, _: &mut PartContext) -> MovementCommand {
        MovementCommand::STOP
    }
}

params! {
    /// Drives in circles, as Robocode's SpinBot does.
    pub struct SpinningDrive as "Spinning" {
        /// The speed, in pixels per turn. A faster tank turns more slowly, so its circles are
        /// wider.
        speed as "speed": f64 = 5, in 0..=8 "px/turn", primary;
        /// Whether the tank circles clockwise.
        clockwise as "clockwise": bool = true;
    }
}

impl Part for SpinningDrive {}

impl Drive for SpinningDrive {
    fn compute_movement(&mut self, _: &mut PartContext) -> MovementCommand {
        MovementCommand {
            turn: if self.clockwise { PI } else { -PI },
            ahead: UNBOUNDED_DISTANCE,
            max_velocity: self.speed,
        }
    }
}
