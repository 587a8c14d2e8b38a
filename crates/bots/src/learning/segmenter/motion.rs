//! Segmenters of the target's movement.

use wavebreak_params::params;
use wavebreak_protocol::physics::MAX_SPEED;
use wavebreak_protocol::{DVec2, angle};

use super::impl_segmenter;
use crate::wave::Wave;

/// Returns the target's velocity as (clockwise around the shooter, away from the shooter).
#[inline]
fn compute_local_velocity(wave: &Wave) -> DVec2 {
    wave.to_local(wave.target.motion.get_velocity_vector())
}

params! {
    /// The target's velocity perpendicular to the line of fire, in px per turn.
    pub struct LateralVelocity as "LateralVelocity" {
        /// Distinguishes clockwise from counterclockwise movement. GuessFactors already account for
        /// direction, so this halves the samples per segment.
        signed as "signed": bool = false;
    }
}
impl_segmenter!(LateralVelocity, |segmenter, context| (if segmenter.signed { -MAX_SPEED } else { 0.0 }, MAX_SPEED, "px/turn") => {
    let lateral_velocity = compute_local_velocity(context.wave).x;
    if segmenter.signed { lateral_velocity } else { lateral_velocity.abs() }
});

params! {
    /// The target's velocity toward the shooter, in px per turn.
    pub struct AdvancingVelocity as "AdvancingVelocity" {}
}
impl_segmenter!(AdvancingVelocity, |_, context| (-MAX_SPEED, MAX_SPEED, "px/turn") => -compute_local_velocity(context.wave).y);

params! {
    /// The target's speed, in px per turn.
    pub struct Speed as "Speed" {}
}
impl_segmenter!(Speed, |_, context| (0.0, MAX_SPEED, "px/turn") => context.wave.target.motion.velocity.abs());

params! {
    /// The target's change in speed, in px per turn²: negative while braking, zero at constant
    /// speed.
    pub struct Acceleration as "Acceleration" {}
}
impl_segmenter!(Acceleration, |_, context| (-1.0, 1.0, "px/turn²") => context.wave.target.acceleration.into());

params! {
    /// The target's turn rate, in degrees per turn. Positive values turn toward the shooter.
    pub struct TurnRate as "TurnRate" {}
}
impl_segmenter!(TurnRate, |_, context| (-10.0, 10.0, "°/turn") => (context.wave.target.turn_rate * context.wave.direction).to_degrees());

params! {
    /// The angle between the target's direction of travel and the direction to the shooter, in
    /// degrees: 90° in a circular orbit.
    pub struct AttackerBearing as "AttackerBearing" {}
}
impl_segmenter!(AttackerBearing, |_, context| (0.0, 180.0, "°") => {
    angle::to_heading(-context.wave.to_local(context.wave.target.get_course())).abs().to_degrees()
});

/// Declares a segmenter of the time elapsed since the turn stored in the snapshot's `$field`.
macro_rules! time_since {
    ($(#[doc = $help:literal])+ $name:ident as $schema_name:literal: $field:ident) => {
        params! {
            $(#[doc = $help])+
            pub struct $name as $schema_name {
                /// Upper limit of the range, in turns. Longer times are clamped.
                max as "max": f64 = 60, in 5..=200 "turns";
                /// Measures the time in bullet flight times, up to two, for a target whose timing
                /// depends on the distance.
                normalize_by_flight_time as "per_flight": bool = false;
            }
        }
        impl_segmenter!($name, |segmenter, context| if segmenter.normalize_by_flight_time { (0.0, 2.0, "flights") } else { (0.0, segmenter.max, "turns") } => {
            let turns = f64::from(context.wave.target.time - context.wave.target.$field);
            if segmenter.normalize_by_flight_time { turns / context.wave.compute_flight_time().max(1.0) } else { turns }
        });
    };
}

time_since! {
    /// The time since the target last switched between forward and reverse.
    SinceReversal as "SinceReversal": last_reversal_time
}

time_since! {
    /// The time since the target last decelerated.
    SinceBraking as "SinceBraking": last_braking_time
}

params! {
    /// The distance between the target's current position and its position `turns` turns ago, in
    /// px.
    pub struct RecentDistance as "RecentDistance" {
        /// Age of the earlier position, in turns.
        lookback_turns as "turns": u32 = 10, in 1..=60 "turns", primary;
    }
}
impl_segmenter!(RecentDistance, |segmenter, context| (0.0, MAX_SPEED * f64::from(segmenter.lookback_turns), "px") => {
    let past_snapshot = context.history.get_nearest_snapshot(context.wave.target.time.saturating_sub(segmenter.lookback_turns));
    past_snapshot.motion.position.distance(context.wave.target.motion.position)
});
