//! Drives that orbit the enemy at a constant distance. They differ in when they reverse or stop.

use wavebreak_params::params;
use wavebreak_protocol::MovementCommand;
use wavebreak_protocol::physics::MAX_SPEED;

use crate::context::{Drive, Part, PartContext, compute_search_movement};
use crate::math::steering;
use crate::perception::{PartRequirements, WorldModel};

/// The maximum fraction of an orbit's course that corrects the distance to the enemy.
const MAX_RADIAL_FRACTION: f64 = 0.625;
/// A wall-smoothed course is a dive if more than this fraction of it points at the enemy.
const DIVE_THRESHOLD: f64 = 0.75;

/// The current direction of an orbit.
#[derive(Clone, Copy, Default)]
pub struct OrbitDirection {
    pub is_counterclockwise: bool,
}

impl OrbitDirection {
    pub fn reverse_direction(&mut self) {
        self.is_counterclockwise = !self.is_counterclockwise;
    }

    /// Returns the command that orbits the target. Reverses the direction if wall smoothing would
    /// dive at the target.
    pub fn compute_orbit_movement(
        &mut self,
        world_model: &WorldModel,
        preferred_distance: f64,
        wall_stick: f64,
        speed: f64,
    ) -> MovementCommand {
        let Some(target) = world_model.get_target() else {
            return compute_search_movement(world_model);
        };
        let (position, center) = (world_model.get_own_position(), target.get_position());
        let distance = position.distance(center);
        let compute_course = |direction| {
            let course = steering::compute_orbit_direction(
                position,
                center,
                direction,
                steering::create_distance_controller(preferred_distance, MAX_RADIAL_FRACTION),
            );
            steering::smooth_walls(position, course, direction, wall_stick, world_model.get_field())
        };
        let direction = if self.is_counterclockwise { -1.0 } else { 1.0 };
        let mut selected_course = compute_course(direction);
        let approach_component = selected_course.dot(center - position);
        if approach_component > DIVE_THRESHOLD * distance {
            let reversed_course = compute_course(-direction);
            if reversed_course.dot(center - position) < DIVE_THRESHOLD * distance {
                self.reverse_direction();
                selected_course = reversed_course;
            }
        }
        steering::steer_along(&world_model.own_status.motion, selected_course, speed)
    }
}

params! {
    /// Orbits the enemy at a constant distance, and reverses at random.
    pub struct RandomOrbitDrive as "RandomOrbit" {
        /// The preferred distance from the enemy, in pixels. A greater distance leaves more time to
        /// dodge.
        distance as "distance": f64 = 400, in 100..=800 "px", primary;
        // The default leaves a profile that guns can learn. Near 0.08 the profile is so flat that
        // `guess-factor` scores no higher than `head-on`.
        /// The probability of reversing on each turn. At 0, the tank reverses only at walls.
        reversal_probability as "reverse_chance": f64 = 0.06, in 0..=0.5, primary;
        /// The maximum speed, in pixels per turn.
        max_speed as "speed": f64 = 8, in 0..=8 "px/turn";
        /// The look-ahead distance of wall smoothing, in pixels. Below 115, the tank cannot turn
        /// away in time at maximum speed.
        wall_stick as "wall_stick": f64 = 140, in 20..=200 "px";
    }
    state {
        orbit: OrbitDirection,
    }
}

impl Part for RandomOrbitDrive {}

impl Drive for RandomOrbitDrive {
    fn compute_movement(&mut self, context: &mut PartContext) -> MovementCommand {
        if context.rng.sample_bool(self.reversal_probability) {
            self.orbit.reverse_direction();
        }
        self.orbit.compute_orbit_movement(
            context.world_model,
            self.distance,
            self.wall_stick,
            self.max_speed,
        )
    }
}

params! {
    /// Moves back and forth across the enemy's line of fire, and reverses at a fixed interval.
    pub struct OscillatorDrive as "Oscillator" {
        /// The preferred distance from the enemy, in pixels.
        distance as "distance": f64 = 400, in 100..=800 "px", primary;
        /// The number of turns between reversals.
        reversal_interval as "swing": u32 = 24, in 2..=200 "turns", primary;
        /// The look-ahead distance of wall smoothing, in pixels.
        wall_stick as "wall_stick": f64 = 140, in 20..=200 "px";
    }
    state {
        orbit: OrbitDirection,
    }
}

impl Part for OscillatorDrive {}

impl Drive for OscillatorDrive {
    fn compute_movement(&mut self, context: &mut PartContext) -> MovementCommand {
        if context.world_model.time.is_multiple_of(self.reversal_interval) {
            self.orbit.reverse_direction();
        }
        self.orbit.compute_orbit_movement(
            context.world_model,
            self.distance,
            self.wall_stick,
            MAX_SPEED,
        )
    }
}

params! {
    /// Stops while the enemy aims, and moves sideways after it fires. This evades head-on, linear
    /// and circular targeting. The tank stays stopped while the enemy does not fire.
    pub struct StopAndGoDrive as "StopAndGo" {
        /// The preferred distance from the enemy, in pixels.
        distance as "distance": f64 = 400, in 100..=800 "px", primary;
        /// The probability of reversing at each enemy shot.
        reversal_probability as "reverse_chance": f64 = 0, in 0..=1, primary;
        /// The look-ahead distance of wall smoothing, in pixels.
        wall_stick as "wall_stick": f64 = 140, in 20..=200 "px";
    }
    state {
        orbit: OrbitDirection,
        /// The number of enemy shots that the drive has reacted to.
        handled_shot_count: u32,
    }
}

impl Part for StopAndGoDrive {
    fn declare_requirements(&self, requirements: &mut PartRequirements) {
        requirements.needs_enemy_waves = true;
    }
}

impl Drive for StopAndGoDrive {
    fn compute_movement(&mut self, context: &mut PartContext) -> MovementCommand {
        let world_model = context.world_model;
        let Some(gun) = world_model.get_target().map(|target| &target.gun) else {
            return compute_search_movement(world_model);
        };
        if std::mem::replace(&mut self.handled_shot_count, gun.shot_count) != gun.shot_count
            && context.rng.sample_bool(self.reversal_probability)
        {
            self.orbit.reverse_direction();
        }
        // The enemy aims on the turn before its gun is cool, so the tank must have stopped by then.
        let turns_left = f64::from(gun.cool_time) - 1.0 - f64::from(world_model.time);
        let speed = (2.0 * (turns_left - 1.0)).clamp(0.0, MAX_SPEED);
        self.orbit.compute_orbit_movement(world_model, self.distance, self.wall_stick, speed)
    }
}
