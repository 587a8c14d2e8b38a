//! Segmenters of the shot itself.

use wavebreak_params::params;

use super::impl_segmenter;

params! {
    /// The distance from the shooter to the target, in px.
    pub struct Distance as "Distance" {
        /// Upper limit of the range, in px. Greater distances are clamped.
        max as "max": f64 = 900, in 100..=1300 "px";
    }
}
impl_segmenter!(Distance, |segmenter, context| (0.0, segmenter.max, "px") => context.wave.distance);

params! {
    /// The bullet's flight time to the target's position, in turns.
    pub struct BulletTime as "BulletTime" {
        /// Upper limit of the range, in turns. Longer flight times are clamped.
        max as "max": f64 = 70, in 10..=120 "turns";
    }
}
impl_segmenter!(BulletTime, |segmenter, context| (0.0, segmenter.max, "turns") => context.wave.compute_flight_time());

params! {
    /// The bullet's power.
    pub struct Power as "Power" {}
}
impl_segmenter!(Power, |_, context| (0.0, 3.0, "") => context.wave.power);

params! {
    /// The number of shots that the shooter has fired in the battle, which makes recent waves more
    /// similar than old ones.
    pub struct ShotsFired as "ShotsFired" {
        /// Upper limit of the range, in shots. Greater counts are clamped.
        max as "max": f64 = 2000, in 10..=20000 "shots";
    }
}
impl_segmenter!(ShotsFired, |segmenter, context| (0.0, segmenter.max, "shots") => context.wave.shot_count.into());

params! {
    /// The number of turns between a virtual wave and the nearest real shot. A target reacts only
    /// to real shots.
    pub struct ShotPhase as "ShotPhase" {}
}
impl_segmenter!(ShotPhase, |_, context| (0.0, 8.0, "turns") => context.wave.turns_from_real_shot.into());

params! {
    /// A constant feature: no segmentation.
    pub struct Null as "Null" {}
}
impl_segmenter!(Null, |_, _| (0.0, 1.0, "") => 0.0);
