//! Waves: circles that expand from a shot's origin at the bullet's speed.
//!
//! A bot cannot observe enemy bullets, but each bullet lies on such a circle. Guns and surfing
//! drives both learn from the target's position when a wave reaches it.
//!
//! Angles on a wave are *offsets*: radians clockwise from the line to the target's last scanned
//! position at aim time. Waves are kept in firing order, because the order of learning affects
//! later shots.

mod angle_accumulator;
mod escape;
mod intercept;
mod intersection;
mod tank_history;
mod tracker;

pub use angle_accumulator::AngleAccumulator;
pub use escape::{EscapeAngleMethod, EscapeAngles};
pub use intercept::{
    compute_circular_intercept, compute_linear_intercept, compute_linear_intercept_time,
    is_circling, trace_circular_intercept,
};
pub use intersection::{AngleBounds, AngleInterval};
pub use tank_history::{HISTORY_TURNS, TankHistory, TankSnapshot};
pub use tracker::{WaveBreak, WaveTracker};
use wavebreak_protocol::physics::{self, TANK_HALF_SIZE};
use wavebreak_protocol::{DVec2, angle};

use crate::diagnostics::DebugGeometry;

/// The distance from a tank's center to its corners, rounded up.
pub const TANK_CIRCUMRADIUS_PX: f64 = 25.5;

#[derive(Clone, Copy, Debug)]
pub struct Wave {
    pub origin: DVec2,
    /// The turn of the fire command. The bullet first moves in the following turn.
    pub fire_time: u32,
    pub power: f64,
    /// Pixels per turn.
    pub speed: f64,
    /// The target's state as scanned by the shooter at aim time, at least one turn before
    /// `fire_time`.
    pub target: TankSnapshot,
    /// The unit vector from the origin to `target`: offset zero.
    pub axis: DVec2,
    /// The distance from the origin to `target`, in pixels.
    pub distance: f64,
    /// 1 if the target's current or last movement is clockwise around the origin, or else -1.
    pub direction: f64,
    /// Whether the wave belongs to a real shot, as opposed to a virtual wave.
    pub is_real: bool,
    /// The number of shots that the shooter fired in the battle before this wave.
    pub shot_count: u32,
    /// The turns since the shooter's last shot or until its gun is cool, whichever is smaller.
    pub turns_from_real_shot: u32,
}

impl Wave {
    #[inline]
    pub fn new(origin: DVec2, fire_time: u32, power: f64, target: &TankSnapshot) -> Self {
        let to_target = target.motion.position - origin;
        let distance = to_target.length();
        let axis = if distance > 0.0 { to_target / distance } else { DVec2::Y };
        let is_clockwise = target.get_course().perp_dot(axis) >= 0.0;
        let direction = if is_clockwise { 1.0 } else { -1.0 };
        let speed = physics::compute_bullet_speed(power);
        Self {
            origin,
            fire_time,
            power,
            speed,
            target: *target,
            axis,
            distance,
            direction,
            is_real: false,
            shot_count: 0,
            turns_from_real_shot: 0,
        }
    }

    /// Returns the distance that the bullet has traveled at `time`. In the next turn the bullet
    /// continues from there, and collides with tanks at their positions at `time`.
    #[inline]
    pub fn compute_radius(&self, time: u32) -> f64 {
        (f64::from(time) - f64::from(self.fire_time)) * self.speed
    }

    /// Returns whether the wave has reached the center of a tank that is `distance` from the origin
    /// at `time`.
    #[inline]
    pub fn has_reached_distance(&self, distance: f64, time: u32) -> bool {
        self.compute_radius(time) + self.speed / 2.0 >= distance
    }

    /// Returns whether the wave has reached `point` at `time`, without computing a square root.
    #[inline]
    pub fn has_reached_point(&self, point: DVec2, time: u32) -> bool {
        let radius = self.compute_radius(time) + self.speed / 2.0;
        radius >= 0.0 && radius * radius >= point.distance_squared(self.origin)
    }

    /// Returns the turns from `time` until the wave reaches `point`; negative if it already has.
    #[inline]
    pub fn compute_turns_to_reach(&self, point: DVec2, time: u32) -> f64 {
        (point.distance(self.origin) - self.compute_radius(time)) / self.speed - 0.5
    }

    /// Returns whether the wave is entirely beyond a tank at `center` at `time`. The wave is faster
    /// than any tank, so it then stays beyond.
    #[inline]
    pub fn is_beyond(&self, center: DVec2, time: u32) -> bool {
        let farthest_corner = (center - self.origin).abs() + TANK_HALF_SIZE + 1e-3;
        let radius = self.compute_radius(time);
        radius > 0.0 && radius * radius > farthest_corner.length_squared()
    }

    /// Returns whether the bullet cannot hit a tank at `center` after the next turn, however the
    /// tank moves.
    #[inline]
    pub fn has_passed(&self, center: DVec2, time: u32) -> bool {
        let farthest_corner = (center - self.origin).abs() + TANK_HALF_SIZE + 1e-3;
        let radius = self.compute_radius(time + 1) - physics::MAX_SPEED;
        radius > 0.0 && radius * radius > farthest_corner.length_squared()
    }

    /// Returns the bullet's flight time in turns to the target's aim-time position.
    #[inline]
    pub fn compute_flight_time(&self) -> f64 {
        self.distance / self.speed
    }

    /// Returns the heading of offset zero, in radians.
    #[inline]
    pub fn compute_bearing(&self) -> f64 {
        angle::to_heading(self.axis)
    }

    /// Converts `vector` to the wave's frame: (clockwise across the axis, along the axis).
    #[inline]
    pub fn to_local(&self, vector: DVec2) -> DVec2 {
        DVec2::new(vector.perp_dot(self.axis), vector.dot(self.axis))
    }

    #[inline]
    pub fn compute_offset(&self, point: DVec2) -> f64 {
        angle::to_heading(self.to_local(point - self.origin))
    }

    pub fn compute_point(&self, offset: f64, radius: f64) -> DVec2 {
        self.origin + angle::to_direction(self.compute_bearing() + offset) * radius
    }

    /// Returns a lower bound on half the target's angular width, in radians.
    #[inline]
    pub fn compute_half_width(&self) -> f64 {
        TANK_HALF_SIZE / physics::clamp_min(self.distance, TANK_HALF_SIZE)
    }

    pub fn create_ring_geometry(&self, time: u32) -> DebugGeometry {
        let radius = self.compute_radius(time).max(0.0);
        DebugGeometry::Ring {
            center: self.origin.into(),
            radius,
            power: self.power,
            fire_time: self.fire_time,
        }
    }

    /// Returns the geometry that draws `values` along the wave, normalized to a maximum of 1.
    pub fn create_profile_geometry(
        &self,
        time: u32,
        values: &[f32],
        get_bin_offset: impl Fn(usize) -> f64,
    ) -> DebugGeometry {
        let max_value = values.iter().copied().fold(f32::MIN_POSITIVE, f32::max);
        let bearing = self.compute_bearing();
        DebugGeometry::Profile {
            center: self.origin.into(),
            radius: self.compute_radius(time).max(0.0),
            headings: (0..values.len()).map(|bin| bearing + get_bin_offset(bin)).collect(),
            values: values.iter().map(|value| value / max_value).collect(),
        }
    }
}
