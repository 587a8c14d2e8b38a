//! The movement of a body without other tanks: turning, acceleration, translation and wall
//! collisions.
//!
//! The world moves tanks with these functions and bots predict with them, so predictions are exact.

use std::f64::consts::{FRAC_PI_2, PI};

use glam::DVec2;

use crate::physics::{
    MAX_BODY_TURN, MAX_SPEED, TANK_HALF_SIZE, clamp_max, clamp_symmetric, compute_max_turn_rate,
    compute_next_velocity,
};
use crate::{Battlefield, angle};

/// A body's position, heading and velocity.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct KinematicState {
    pub position: DVec2,
    /// Radians, 0 north, clockwise.
    pub heading: f64,
    /// The unit vector along `heading`, cached because it is expensive to compute.
    pub facing: DVec2,
    /// Pixels per turn; negative in reverse.
    pub velocity: f64,
}

/// One turn's commands for a body.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MovementCommand {
    /// Radians clockwise.
    pub turn: f64,
    /// Pixels; negative to reverse.
    pub ahead: f64,
    /// From 0 to 8 pixels per turn.
    pub max_velocity: f64,
}

impl MovementCommand {
    /// Brakes without turning.
    pub const STOP: Self = Self { turn: 0.0, ahead: 0.0, max_velocity: MAX_SPEED };
}

impl KinematicState {
    /// At rest, facing north.
    pub const AT_ORIGIN: Self =
        Self { position: DVec2::ZERO, heading: 0.0, facing: DVec2::Y, velocity: 0.0 };

    pub fn new(position: DVec2, heading: f64, velocity: f64) -> Self {
        Self { position, heading, facing: angle::to_direction(heading), velocity }
    }

    /// Returns the velocity vector in pixels per turn.
    #[inline]
    pub fn get_velocity_vector(&self) -> DVec2 {
        self.facing * self.velocity
    }

    /// Returns the state one turn after `command` is issued.
    #[inline]
    pub fn predict_next(mut self, command: MovementCommand, field: Battlefield) -> Self {
        self.apply_turn(command.turn, MAX_BODY_TURN);
        self.advance_position(command, field)
    }

    /// Approximates [`Self::predict_next`] to within 0.001 px over 30 turns, for searches that
    /// evaluate thousands of steps. Rotates `facing` with a short Taylor series instead of a sine
    /// and a cosine.
    #[inline(always)]
    pub fn predict_next_approx(mut self, command: MovementCommand, field: Battlefield) -> Self {
        let step = clamp_symmetric(command.turn, compute_max_turn_rate(self.velocity));
        let squared = step * step;
        let sine = step + step * squared * (squared * (1.0 / 120.0) - 1.0 / 6.0);
        let cosine = 1.0 + squared * (squared * (1.0 / 24.0) - 0.5);
        self.heading += step;
        self.facing = self.facing * cosine - self.facing.perp() * sine;
        self.advance_position(command, field)
    }

    #[inline(always)]
    fn advance_position(mut self, command: MovementCommand, field: Battlefield) -> Self {
        self.velocity = compute_next_velocity(self.velocity, command.ahead, command.max_velocity);
        self.position += self.get_velocity_vector();
        if !field.contains_tank(self.position) {
            self.stop_at_wall(field);
        }
        self
    }

    /// Rotates the body by as much of `remaining_angle` as one turn allows, and returns the angle
    /// rotated.
    #[inline]
    pub fn apply_turn(&mut self, remaining_angle: f64, max_turn: f64) -> f64 {
        if remaining_angle == 0.0 {
            return 0.0;
        }
        let step = clamp_symmetric(
            remaining_angle,
            clamp_max(compute_max_turn_rate(self.velocity), max_turn),
        );
        let new_heading = self.heading + step;
        let heading = if step == remaining_angle {
            angle::snap_to_cardinal(new_heading)
        } else {
            angle::normalize_absolute(new_heading)
        };
        if heading != self.heading {
            self.heading = heading;
            self.facing = angle::to_direction(heading);
        }
        step
    }

    /// Moves a body that has left the field back to the first wall that it reached, and stops it.
    /// Returns the heading toward that wall; in a corner, toward the top or bottom wall.
    #[cold]
    pub fn stop_at_wall(&mut self, field: Battlefield) -> f64 {
        let mut correction = field.clamp_point(self.position, TANK_HALF_SIZE) - self.position;
        let wall_heading = match correction {
            DVec2 { y, .. } if y > 0.0 => PI,
            DVec2 { y, .. } if y < 0.0 => 0.0,
            DVec2 { x, .. } if x > 0.0 => 3.0 * PI / 2.0,
            _ => FRAC_PI_2,
        };
        if libm::fmod(self.heading, FRAC_PI_2) != 0.0 {
            let slope = libm::tan(self.heading);
            if correction.x == 0.0 {
                correction.x = correction.y * slope;
            } else if correction.y == 0.0 || (correction.x / slope).abs() > correction.y.abs() {
                correction.y = correction.x / slope;
            } else if (correction.y * slope).abs() > correction.x.abs() {
                correction.x = correction.y * slope;
            }
        }
        self.position = field.clamp_point(self.position + correction, TANK_HALF_SIZE);
        self.velocity = 0.0;
        wall_heading
    }
}
