//! Aim geometry: where a wave reaches a target that keeps its velocity or its turn rate.

use wavebreak_protocol::{Battlefield, DVec2, angle};

use super::{TankHistory, Wave};
use crate::math::steering;

/// Returns the point at which `wave` reaches its target, if the target moves at `velocity` until a
/// wall stops it.
pub fn compute_linear_intercept(wave: &Wave, velocity: DVec2, field: Battlefield) -> DVec2 {
    let start = wave.target.motion.position;
    let (course, speed) = velocity.normalize_and_length();
    start
        + course
            * (compute_linear_intercept_time(wave, velocity) * speed)
                .min(steering::compute_wall_distance(start, course, field))
}

/// Returns the number of turns until `wave` reaches its target, if the target moves at `velocity`.
pub fn compute_linear_intercept_time(wave: &Wave, velocity: DVec2) -> f64 {
    let velocity = velocity.clamp_length_max(0.99 * wave.speed);
    // After t turns, the midpoint of the bullet's segment is at `initial_radius + speed × t`, which
    // gives a quadratic in t.
    let initial_radius = wave.compute_radius(wave.target.time) + wave.speed / 2.0;
    let relative_position = wave.target.motion.position - wave.origin;
    let a = wave.speed * wave.speed - velocity.length_squared();
    let half_b = relative_position.dot(velocity) - initial_radius * wave.speed;
    let c = relative_position.length_squared() - initial_radius * initial_radius;
    (half_b + (half_b * half_b + a * c).max(0.0).sqrt()) / a
}

/// Returns the point at which `wave` reaches its target at constant speed and turn rate, and
/// whether the target's path is clear of the walls.
pub fn compute_circular_intercept(wave: &Wave, field: Battlefield) -> (DVec2, bool) {
    trace_circular_intercept(wave, field, |_| {})
}

/// Computes the same result as [`compute_circular_intercept`], and calls `visit_position` for each position
/// of the path.
pub fn trace_circular_intercept(
    wave: &Wave,
    field: Battlefield,
    mut visit_position: impl FnMut(DVec2),
) -> (DVec2, bool) {
    let rotation = angle::to_direction(wave.target.turn_rate);
    let rotation = DVec2::new(rotation.y, -rotation.x);
    let (mut position, mut step) =
        (wave.target.motion.position, wave.target.motion.get_velocity_vector());
    let (mut time, mut is_clear_of_walls) = (wave.target.time, true);
    while !wave.has_reached_distance(position.distance(wave.origin), time) {
        step = rotation.rotate(step);
        position += step;
        if !field.contains_tank(position) {
            (position, is_clear_of_walls) =
                (field.clamp_point(position, wavebreak_protocol::physics::TANK_HALF_SIZE), false);
        }
        visit_position(position);
        time += 1;
    }
    (position, is_clear_of_walls)
}

/// Returns whether the tank has had a constant, nonzero speed and turn rate for `turn_count` turns.
pub fn is_circling(history: &TankHistory, turn_count: u32) -> bool {
    let latest = history.get_latest_snapshot();
    let has_same_motion = |turns_ago: u32| {
        latest.time.checked_sub(turns_ago).and_then(|time| history.get_snapshot(time)).is_some_and(
            |previous| {
                (previous.turn_rate - latest.turn_rate).abs() < 1e-3
                    && (previous.motion.velocity - latest.motion.velocity).abs() < 1e-3
            },
        )
    };
    latest.turn_rate.abs() > 0.01
        && latest.motion.velocity != 0.0
        && (1..turn_count).all(has_same_motion)
}
