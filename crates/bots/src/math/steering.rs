//! Steering geometry, for drives and for code that predicts them. A *course* is a unit vector in
//! the direction of travel.
//!
//! Predictions call these functions hundreds of times per turn, so they use no trigonometry.

use wavebreak_protocol::physics::{MAX_SPEED, TANK_HALF_SIZE, clamp_min, clamp_symmetric};
use wavebreak_protocol::{Battlefield, DVec2, KinematicState, MovementCommand};

/// A distance in pixels long enough that the tank never brakes for it.
pub const UNBOUNDED_DISTANCE: f64 = 1000.0;
/// The minimum distance from the wall stick's tip to a wall.
const WALL_MARGIN_PX: f64 = TANK_HALF_SIZE + 1.0;

/// Returns the command that follows `course`, in reverse if that requires less turning.
#[inline]
pub fn steer_along(state: &KinematicState, course: DVec2, max_velocity: f64) -> MovementCommand {
    let velocity_sign = if state.facing.dot(course) < 0.0 { -1.0 } else { 1.0 };
    MovementCommand {
        turn: approximate_asin(course.perp_dot(state.facing) * velocity_sign),
        ahead: UNBOUNDED_DISTANCE * velocity_sign,
        max_velocity,
    }
}

/// Returns the command that drives to `point` and stops there. Slows for sharp turns to avoid
/// circling the point.
pub fn steer_to_point(state: &KinematicState, point: DVec2) -> MovementCommand {
    let (course, distance) = (point - state.position).normalize_and_length();
    if distance < 1.0 {
        return MovementCommand::STOP;
    }
    let alignment = state.facing.dot(course);
    let speed = MAX_SPEED * (alignment.abs() * (1.0 + distance / 100.0)).min(1.0);
    MovementCommand { ahead: distance * alignment, ..steer_along(state, course, speed) }
}

/// Returns the command that stops and turns the body perpendicular to the direction of `point`.
pub fn steer_perpendicular(state: &KinematicState, point: DVec2) -> MovementCommand {
    MovementCommand {
        ahead: 0.0,
        ..steer_along(
            state,
            compute_orbit_direction(state.position, point, 1.0, |_| 0.0),
            MAX_SPEED,
        )
    }
}

/// Returns the course that orbits `center`: clockwise if `direction` is 1, counterclockwise if -1.
/// `get_radial_fraction` maps the distance to the outward component of the course, up to about 0.7.
#[inline]
pub fn compute_orbit_direction(
    position: DVec2,
    center: DVec2,
    direction: f64,
    get_radial_fraction: impl FnOnce(f64) -> f64,
) -> DVec2 {
    let radial_offset = position - center;
    let distance = clamp_min(radial_offset.length(), 1e-9);
    let radial_fraction = get_radial_fraction(distance);
    // Approximates √(1 - radial_fraction²), avoiding the latency of a second square root.
    let tangential_fraction =
        1.0 - radial_fraction * radial_fraction * (0.5 + 0.15 * radial_fraction * radial_fraction);
    (radial_offset * radial_fraction - radial_offset.perp() * (direction * tangential_fraction))
        * (1.0 / distance)
}

/// Returns a `get_radial_fraction` function that brings an orbit to `target_distance`, limited to
/// ±`max_radial_fraction`.
#[inline]
pub fn create_distance_controller(
    target_distance: f64,
    max_radial_fraction: f64,
) -> impl Fn(f64) -> f64 {
    let gain_per_pixel = 2.0 / target_distance;
    move |distance| {
        clamp_symmetric((target_distance - distance) * gain_per_pixel, max_radial_fraction)
    }
}

/// Wall smoothing: rotates `course` by the smallest angle, clockwise if `direction` is 1, that
/// keeps the point `wall_stick` pixels along it inside the field.
#[inline]
pub fn smooth_walls(
    position: DVec2,
    mut course: DVec2,
    direction: f64,
    wall_stick: f64,
    field: Battlefield,
) -> DVec2 {
    let (low, high) = (position - WALL_MARGIN_PX, field.get_size() - WALL_MARGIN_PX - position);
    // Smoothing along one wall can point the stick into the next, so a corner takes two iterations.
    for _ in 0..2 {
        let stick_tip = course * wall_stick;
        let (wall_normal, wall_distance) = if stick_tip.x > high.x + 1e-9 {
            (DVec2::X, high.x)
        } else if -stick_tip.x > low.x + 1e-9 {
            (DVec2::NEG_X, low.x)
        } else if stick_tip.y > high.y + 1e-9 {
            (DVec2::Y, high.y)
        } else if -stick_tip.y > low.y + 1e-9 {
            (DVec2::NEG_Y, low.y)
        } else {
            break;
        };
        let normal_component = clamp_symmetric(wall_distance * (1.0 / wall_stick), 1.0);
        course = wall_normal * normal_component
            - wall_normal.perp() * direction * (1.0 - normal_component * normal_component).sqrt();
    }
    course
}

/// Returns the distance that a tank at `position` can travel along `course` before it touches a
/// wall.
#[inline]
pub fn compute_wall_distance(position: DVec2, course: DVec2, field: Battlefield) -> f64 {
    let wall_distance =
        DVec2::select(course.cmplt(DVec2::ZERO), position, field.get_size() - position)
            - TANK_HALF_SIZE;
    clamp_min((wall_distance.max(DVec2::splat(1e-9)) / course.abs()).min_element(), 0.0)
}

/// Approximates `asin` to within 1e-6 up to 10°, the maximum body turn per turn. Larger angles are
/// underestimated, but still command the maximum turn rate.
#[inline]
fn approximate_asin(sine: f64) -> f64 {
    let squared = sine * sine;
    sine * (1.0 + squared * (1.0 / 6.0 + squared * (3.0 / 40.0)))
}
