//! The drive for use with the bullet-shielding targeter.

use wavebreak_params::params;
use wavebreak_protocol::MovementCommand;

use crate::context::{Drive, Part, PartContext, compute_search_movement};
use crate::math::steering;

params! {
    /// Stands perpendicular to the enemy, so that the enemy fires head-on. For each shot of the
    /// shield gun, the tank moves a fraction of a pixel and back, because collinear bullets never
    /// collide.
    pub struct ShieldDrive as "Shield" {
        /// The distance of that move, in pixels. A longer move tolerates more error, but the
        /// enemy's gun may react to it.
        step_distance as "step": f64 = 0.1, in 0.01..=0.6 "px";
    }
    state {
        /// The signed distance ahead of the resting position, in pixels.
        displacement: f64,
    }
}

impl Part for ShieldDrive {
    fn update_state(&mut self, context: &mut PartContext) {
        if context.world_model.own_status.motion.velocity.abs() > 1.0
            || context.world_model.is_new_round
        {
            self.displacement = 0.0;
        }
    }
}

impl Drive for ShieldDrive {
    fn compute_movement(&mut self, context: &mut PartContext) -> MovementCommand {
        let (world_model, own_state) =
            (context.world_model, &context.world_model.own_status.motion);
        let ahead = match (context.shared_state.is_sidestep_requested, self.displacement != 0.0) {
            (true, false)
                if world_model
                    .get_field()
                    .contains_tank(own_state.position + own_state.facing * self.step_distance) =>
            {
                self.step_distance
            }
            (true, false) => -self.step_distance,
            (true, true) => 0.0,
            (false, true) => -self.displacement,
            (false, false) => {
                let Some(target) = world_model.get_target() else {
                    return compute_search_movement(world_model);
                };
                return steering::steer_perpendicular(own_state, target.get_position());
            }
        };
        self.displacement += ahead;
        MovementCommand { ahead, ..MovementCommand::STOP }
    }
}
