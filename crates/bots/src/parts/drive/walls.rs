//! A drive that follows the walls.

use std::f64::consts::FRAC_PI_2;

use wavebreak_params::params;
use wavebreak_protocol::MovementCommand;

use crate::context::{Drive, Part, PartContext};
use crate::math::steering;

/// The distance that the tank backs away after a collision.
const BACKOFF_DISTANCE_PIXELS: f64 = 100.0;

params! {
    /// Drives clockwise along the walls, stopping to turn in each corner, as Robocode's Walls does.
    pub struct WallsDrive as "Walls" {
        /// The maximum speed, in pixels per turn.
        max_speed as "speed": f64 = 8, in 0..=8 "px/turn", primary;
        /// The distance to keep from the walls, in pixels.
        wall_margin as "gap": f64 = 0, in 0..=150 "px";
    }
    state {
        /// `false` while the tank turns in place.
        is_driving_straight: bool,
    }
}

impl Part for WallsDrive {
    fn update_state(&mut self, context: &mut PartContext) {
        self.is_driving_straight &= context.world_model.time > 0;
    }
}

impl Drive for WallsDrive {
    fn compute_movement(&mut self, context: &mut PartContext) -> MovementCommand {
        let (world_model, own_status) = (context.world_model, &context.world_model.own_status);
        let mut command = MovementCommand {
            turn: own_status.body_turn_remaining,
            ahead: own_status.distance_remaining,
            max_velocity: self.max_speed,
        };
        if let Some(collision) = world_model.collision {
            command.ahead = if collision.bearing.abs() < FRAC_PI_2 {
                -BACKOFF_DISTANCE_PIXELS
            } else {
                BACKOFF_DISTANCE_PIXELS
            };
            self.is_driving_straight = true;
        } else if command.turn == 0.0
            && command.ahead.abs() < 1e-9
            && own_status.motion.velocity.abs() < 1e-9
        {
            let heading_error = libm::fmod(own_status.motion.heading, FRAC_PI_2);
            if heading_error > 1e-4 && heading_error < FRAC_PI_2 - 1e-4 {
                (command.turn, self.is_driving_straight) = (-heading_error, false);
            } else if self.is_driving_straight {
                (command.turn, self.is_driving_straight) = (FRAC_PI_2, false);
            } else {
                // Robocode's Walls extends `Robot`, which takes no wall damage. This tank would
                // take damage, so it brakes.
                let wall_distance = steering::compute_wall_distance(
                    own_status.motion.position,
                    own_status.motion.facing.round(),
                    world_model.get_field(),
                );
                (command.ahead, self.is_driving_straight) =
                    ((wall_distance - self.wall_margin).max(0.0), true);
            }
        }
        command
    }
}
