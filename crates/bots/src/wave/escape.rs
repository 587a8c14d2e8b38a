//! Escape angles, which convert offsets to GuessFactors (Paul Evans).

use wavebreak_params::choice;
use wavebreak_protocol::physics::{
    MAX_SPEED, TANK_HALF_SIZE, clamp_max, clamp_min, clamp_symmetric,
};
use wavebreak_protocol::{Battlefield, DVec2, angle};

use super::Wave;
use crate::math::steering;

choice! {
    /// The method of computing the maximum offset that a target can reach before the wave arrives.
    pub enum EscapeAngleMethod {
        /// asin(8 / bullet speed) on both sides. Assumes immediate maximum speed and no walls.
        Simple = "simple",
        /// The simple angle, reduced on each side where a wall limits the target's movement.
        WallClipped = "wall-clipped",
        /// Predicts each side turn by turn with the engine's physics. Exact, and much slower.
        Precise = "precise",
    }
}

/// The escape angles of one wave, which convert between offsets and GuessFactors.
#[derive(Clone, Copy, Debug)]
pub struct EscapeAngles {
    /// The angle in the target's direction of travel, in radians: GuessFactor +1.
    pub ahead: f64,
    /// The angle in the opposite direction, in radians: GuessFactor -1.
    pub behind: f64,
    direction: f64,
}

impl EscapeAngleMethod {
    pub fn compute_angles(self, wave: &Wave, field: Battlefield) -> EscapeAngles {
        let simple_angle = EscapeAngles::compute_simple(wave).ahead;
        let compute_side_angle = |direction: f64| {
            let angle = match self {
                Self::Simple => return simple_angle,
                Self::WallClipped => {
                    compute_wall_clipped_angle(wave, direction, field).unwrap_or(simple_angle)
                }
                Self::Precise => predict_escape_angle(wave, direction, field),
            };
            // A target in a corner still needs a nonzero scale for its GuessFactors.
            clamp_min(angle, simple_angle / 8.0)
        };
        EscapeAngles {
            ahead: compute_side_angle(wave.direction),
            behind: compute_side_angle(-wave.direction),
            direction: wave.direction,
        }
    }
}

impl EscapeAngles {
    pub fn compute_simple(wave: &Wave) -> Self {
        let angle = libm::asin(MAX_SPEED / wave.speed);
        Self { ahead: angle, behind: angle, direction: wave.direction }
    }

    /// Converts `offset` to a GuessFactor. The result is not clamped, because the edge of a tank
    /// can lie beyond ±1.
    #[inline]
    pub fn to_guess_factor(&self, offset: f64) -> f64 {
        let directed_offset = offset * self.direction;
        directed_offset / if directed_offset < 0.0 { self.behind } else { self.ahead }
    }

    #[inline]
    pub fn to_offset(&self, guess_factor: f64) -> f64 {
        guess_factor * self.direction * if guess_factor < 0.0 { self.behind } else { self.ahead }
    }
}

/// Returns the maximum offset inside the field of the circle of points where a target at maximum
/// speed can meet the bullet. Returns `None` if the circle's point of maximum offset is inside the
/// field.
fn compute_wall_clipped_angle(wave: &Wave, direction: f64, field: Battlefield) -> Option<f64> {
    let speed_ratio = MAX_SPEED / wave.speed;
    let target = wave.target.motion.position;
    let lateral_direction = wave.axis.perp() * -direction;
    if field.contains_tank(
        target
            + lateral_direction * wave.distance * speed_ratio
                / (1.0 - speed_ratio * speed_ratio).sqrt(),
    ) {
        return None;
    }
    let center_distance = wave.distance / (1.0 - speed_ratio * speed_ratio);
    let (center, radius) =
        (wave.origin + wave.axis * center_distance, speed_ratio * center_distance);
    let (min, max) = (DVec2::splat(TANK_HALF_SIZE), field.get_size() - TANK_HALF_SIZE);
    let mut max_tangent = 0.0;
    // The reachable segment of each wall is a chord of the circle, possibly clipped by a corner.
    for (normal_axis, tangent_axis) in [(0, 1), (1, 0)] {
        for wall in [min[normal_axis], max[normal_axis]] {
            let wall_offset = wall - center[normal_axis];
            if wall_offset.abs() >= radius {
                continue;
            }
            let half_chord = (radius * radius - wall_offset * wall_offset).sqrt();
            let ends = [
                clamp_min(center[tangent_axis] - half_chord, min[tangent_axis]),
                clamp_max(center[tangent_axis] + half_chord, max[tangent_axis]),
            ];
            for end in ends.into_iter().filter(|_| ends[0] <= ends[1]) {
                let mut point = DVec2::splat(wall);
                point[tangent_axis] = end;
                let local = wave.to_local(point - wave.origin);
                max_tangent = clamp_min(max_tangent, direction * local.x / local.y);
            }
        }
    }
    Some(libm::atan(max_tangent))
}

/// Returns the maximum offset of a target that drives perpendicular to the line of fire, with wall
/// smoothing, until the wave reaches it.
fn predict_escape_angle(wave: &Wave, direction: f64, field: Battlefield) -> f64 {
    const WALL_STICK_PX: f64 = 100.0;
    let lateral_direction = wave.axis.perp() * -direction;
    let mut state = wave.target.motion;
    let mut max_offset_vector = DVec2::Y;
    for time in wave.target.time + 1.. {
        let course = steering::smooth_walls(
            state.position,
            lateral_direction,
            direction,
            WALL_STICK_PX,
            field,
        );
        state = state.predict_next(steering::steer_along(&state, course, MAX_SPEED), field);
        let local = wave.to_local(state.position - wave.origin) * DVec2::new(direction, 1.0);
        if local.perp_dot(max_offset_vector) > 0.0 {
            max_offset_vector = local;
        }
        if wave.has_reached_distance(local.length(), time) {
            break;
        }
    }
    clamp_symmetric(angle::to_heading(max_offset_vector), std::f64::consts::FRAC_PI_2)
}
