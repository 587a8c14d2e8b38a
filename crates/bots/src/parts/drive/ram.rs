//! A drive that rams the enemy.

use wavebreak_params::params;
use wavebreak_protocol::physics::{MAX_SPEED, TANK_HALF_SIZE};
use wavebreak_protocol::{Battlefield, KinematicState, MovementCommand};

use crate::context::{Drive, Part, PartContext, compute_search_movement};
use crate::math::steering;

params! {
    /// Drives into the enemy, and leads it at close range.
    pub struct RamDrive as "Ram" {
        /// The distance, in pixels, below which the tank steers increasingly toward the enemy's
        /// predicted position.
        lead_distance as "lead_within": f64 = 400, in 0..=1200 "px", primary;
        /// The speed to which the tank slows for a sharp turn, in pixels per turn. A slower tank
        /// turns faster.
        min_speed as "turning_speed": f64 = 2, in 0..=8 "px/turn";
    }
}

impl RamDrive {
    #[inline]
    pub fn compute_intercept_movement(
        &self,
        pursuer: &KinematicState,
        evader: &KinematicState,
        field: Battlefield,
    ) -> MovementCommand {
        let distance = pursuer.position.distance(evader.position);
        let lead_fraction = (2.0 - 2.0 * distance / self.lead_distance.max(1.0)).clamp(0.0, 1.0);
        let turns_to_contact = (distance - 2.0 * TANK_HALF_SIZE).max(0.0) / (1.5 * MAX_SPEED);
        let intercept_point = field.clamp_point(
            evader.position + evader.get_velocity_vector() * turns_to_contact * lead_fraction,
            TANK_HALF_SIZE,
        );
        let course = (intercept_point - pursuer.position).normalize_or(pursuer.facing);
        let speed = MAX_SPEED * 1.2 * pursuer.facing.dot(course).abs();
        steering::steer_along(pursuer, course, speed.clamp(self.min_speed, MAX_SPEED))
    }
}

impl Part for RamDrive {}

impl Drive for RamDrive {
    fn compute_movement(&mut self, context: &mut PartContext) -> MovementCommand {
        let world_model = context.world_model;
        let Some(target) = world_model.get_target() else {
            return compute_search_movement(world_model);
        };
        self.compute_intercept_movement(
            &world_model.own_status.motion,
            &target.get_latest_snapshot().motion,
            world_model.get_field(),
        )
    }
}
