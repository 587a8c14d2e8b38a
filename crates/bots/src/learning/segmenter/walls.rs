//! Segmenters of the target's distance from the walls.

use wavebreak_params::params;
use wavebreak_protocol::DVec2;
use wavebreak_protocol::physics::{MAX_SPEED, TANK_HALF_SIZE, clamp_max, clamp_min};

use super::impl_segmenter;
use crate::learning::FeatureContext;
use crate::math::steering;

params! {
    /// The distance that the target can drive straight ahead before it hits a wall, in px.
    pub struct WallAhead as "WallAhead" {
        /// Upper limit of the range, in px. Greater distances are clamped.
        max as "max": f64 = 400, in 50..=1000 "px";
    }
}
impl_segmenter!(WallAhead, |segmenter, context| (0.0, segmenter.max, "px") => compute_straight_wall_distance(context, 1.0));

params! {
    /// The distance that the target can reverse before it hits a wall, in px.
    pub struct WallBehind as "WallBehind" {
        /// Upper limit of the range, in px. Greater distances are clamped.
        max as "max": f64 = 400, in 50..=1000 "px";
    }
}
impl_segmenter!(WallBehind, |segmenter, context| (0.0, segmenter.max, "px") => compute_straight_wall_distance(context, -1.0));

#[inline]
fn compute_straight_wall_distance(context: &FeatureContext, direction_sign: f64) -> f64 {
    let target = &context.wave.target;
    steering::compute_wall_distance(
        target.motion.position,
        target.get_course() * direction_sign,
        context.world_model.get_field(),
    )
}

/// The upper limit of the orbit features, in escape angles.
const MAX_ORBIT_ESCAPE_ANGLES: f64 = 2.0;

params! {
    /// The angle that the target can orbit forward around the shooter before it hits a wall, in
    /// escape angles.
    pub struct OrbitAhead as "OrbitAhead" {}
}
impl_segmenter!(OrbitAhead, |_, context| (0.0, MAX_ORBIT_ESCAPE_ANGLES, "escape angles") => compute_orbit_wall_distance(context, 1.0));

params! {
    /// The angle that the target can orbit backward around the shooter before it hits a wall, in
    /// escape angles.
    pub struct OrbitBehind as "OrbitBehind" {}
}
impl_segmenter!(OrbitBehind, |_, context| (0.0, MAX_ORBIT_ESCAPE_ANGLES, "escape angles") => compute_orbit_wall_distance(context, -1.0));

/// Returns the orbit angle to the first wall divided by the escape angle. Uses the tangents of both
/// angles, which is faster.
fn compute_orbit_wall_distance(context: &FeatureContext, direction_sign: f64) -> f64 {
    let wave = context.wave;
    let direction = wave.direction * direction_sign;
    let (low, high) = (
        wave.origin - TANK_HALF_SIZE,
        context.world_model.get_field().get_size() - TANK_HALF_SIZE - wave.origin,
    );
    let walls =
        [(DVec2::NEG_X, low.x), (DVec2::NEG_Y, low.y), (DVec2::X, high.x), (DVec2::Y, high.y)];
    let mut min_tangent = f64::INFINITY;
    for (wall_normal, wall_distance) in walls {
        if wall_distance < wave.distance {
            let half_chord = (wave.distance * wave.distance - wall_distance * wall_distance).sqrt();
            let exit = wave.to_local(
                wall_normal * wall_distance + wall_normal.perp() * half_chord * direction,
            );
            if exit.y > 0.0 && exit.x * direction > -1e-6 {
                min_tangent = clamp_max(min_tangent, clamp_min(exit.x * direction, 0.0) / exit.y);
            }
        }
    }
    let escape_tangent = MAX_SPEED / (wave.speed * wave.speed - MAX_SPEED * MAX_SPEED).sqrt();
    clamp_max(min_tangent / escape_tangent, MAX_ORBIT_ESCAPE_ANGLES)
}

params! {
    /// The orbit directions in which wall smoothing would turn the target: neither (0), clockwise
    /// (1), counterclockwise (2) or both (3).
    pub struct WallSmoothing as "WallSmoothing" {
        /// Length of the wall stick: the lateral distance tested for walls, in px.
        wall_stick as "stick": f64 = 140, in 20..=400 "px";
    }
}
impl_segmenter!(WallSmoothing, |segmenter, context| (0.0, 3.0, "") => {
    let (position, clockwise) = (context.wave.target.motion.position, -context.wave.axis.perp());
    let is_blocked = |direction_sign: f64| !context.world_model.get_field().contains_tank(position + clockwise * direction_sign * segmenter.wall_stick);
    f64::from(u8::from(is_blocked(1.0)) + 2 * u8::from(is_blocked(-1.0)))
});
