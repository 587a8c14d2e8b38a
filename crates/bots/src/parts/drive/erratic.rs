//! A weaving drive that avoids neither walls nor enemies.

use wavebreak_params::params;
use wavebreak_protocol::MovementCommand;

use crate::context::{Drive, Part, PartContext};
use crate::math::steering::UNBOUNDED_DISTANCE;

params! {
    /// Weaves right and left, and reverses on a collision, as Robocode's Crazy does.
    pub struct ErraticDrive as "Erratic" {
        /// The angle of each full turn, in degrees.
        turn_angle as "swing": f64 = 180, in 10..=360 "°", primary;
        /// The maximum speed, in pixels per turn.
        max_speed as "speed": f64 = 8, in 0..=8 "px/turn";
    }
    state {
        next_turn_index: u8,
        is_reversing: bool,
    }
}

/// The clockwise turns of one cycle, as multiples of `turn_angle`. Each cycle starts by driving
/// forward.
const TURN_ANGLE_FACTORS: [f64; 3] = [0.5, -1.0, 1.0];

impl Part for ErraticDrive {
    fn update_state(&mut self, context: &mut PartContext) {
        if context.world_model.is_new_round {
            self.next_turn_index = 0;
        }
    }
}

impl Drive for ErraticDrive {
    fn compute_movement(&mut self, context: &mut PartContext) -> MovementCommand {
        let world_model = context.world_model;
        self.is_reversing ^= world_model.has_hit_wall
            || world_model.collision.is_some_and(|collision| collision.my_fault);
        let mut angle = world_model.own_status.body_turn_remaining;
        if angle == 0.0 {
            self.is_reversing &= self.next_turn_index != 0;
            angle = TURN_ANGLE_FACTORS[usize::from(self.next_turn_index)]
                * self.turn_angle.to_radians();
            self.next_turn_index = (self.next_turn_index + 1) % 3;
        }
        MovementCommand {
            turn: angle,
            ahead: if self.is_reversing { -UNBOUNDED_DISTANCE } else { UNBOUNDED_DISTANCE },
            max_velocity: self.max_speed,
        }
    }
}
