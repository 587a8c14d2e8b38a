//! A drive that follows the enemy at close range.

use wavebreak_params::params;
use wavebreak_protocol::physics::MAX_SPEED;
use wavebreak_protocol::{MovementCommand, angle};

use crate::context::{Drive, Part, PartContext, compute_search_movement};
use crate::math::steering;

/// The drive follows the enemy when it is more than this much beyond `distance`.
const FOLLOW_THRESHOLD_PIXELS: f64 = 10.0;
/// The drive retreats by this distance when the enemy is more than this much inside `distance`.
const RETREAT_DISTANCE_PIXELS: f64 = 40.0;

params! {
    /// Turns in place, drives to the enemy's last scanned position and repeats, as Robocode's
    /// Tracker does.
    pub struct ChasingDrive as "Chase" {
        /// The distance from the enemy at which the tank stops, in pixels.
        distance as "distance": f64 = 140, in 40..=800 "px", primary;
    }
    state {
        /// The distance to drive once the body turn is complete, in pixels.
        pending_distance: f64,
    }
}

impl Part for ChasingDrive {
    fn update_state(&mut self, context: &mut PartContext) {
        if context.world_model.is_new_round {
            self.pending_distance = 0.0;
        }
    }
}

impl Drive for ChasingDrive {
    fn compute_movement(&mut self, context: &mut PartContext) -> MovementCommand {
        let (world_model, own_status) = (context.world_model, &context.world_model.own_status);
        let mut command = MovementCommand {
            turn: own_status.body_turn_remaining,
            ahead: own_status.distance_remaining,
            ..MovementCommand::STOP
        };
        // A remaining distance near `steering::UNBOUNDED_DISTANCE` can only come from another drive of the chain.
        let is_command_in_progress = command.turn != 0.0
            || (1e-9..steering::UNBOUNDED_DISTANCE - MAX_SPEED).contains(&command.ahead.abs());
        if is_command_in_progress && world_model.collision.is_none() {
            return command;
        }
        command = MovementCommand {
            ahead: std::mem::take(&mut self.pending_distance),
            ..MovementCommand::STOP
        };
        if command.ahead == 0.0 {
            let Some(target) = world_model.get_target() else {
                return compute_search_movement(world_model);
            };
            let bearing = angle::normalize_relative(
                angle::to_heading(target.get_position() - world_model.get_own_position())
                    - own_status.motion.heading,
            );
            let excess_distance = world_model.get_distance_to(target) - self.distance;
            if excess_distance > FOLLOW_THRESHOLD_PIXELS {
                (command.turn, self.pending_distance) =
                    (bearing, excess_distance.min(steering::UNBOUNDED_DISTANCE / 2.0));
            } else if excess_distance < -RETREAT_DISTANCE_PIXELS {
                command.ahead = if bearing.abs() <= std::f64::consts::FRAC_PI_2 {
                    -RETREAT_DISTANCE_PIXELS
                } else {
                    RETREAT_DISTANCE_PIXELS
                };
            }
        }
        command
    }
}
