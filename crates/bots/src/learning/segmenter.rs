//! Segmenters: each computes one feature of the situation in which a wave was aimed.
//!
//! The *target* is the tank that the wave is aimed at: the enemy for a gun, and this bot for a
//! drive.

use dyn_clone::DynClone;
use wavebreak_params::{InputError, Param, ParamType, Value, WithKindName, family};

use super::FeatureContext;
use crate::diagnostics::Axis;

pub trait Segmenter: DynClone {
    fn compute_feature(&self, feature_context: &FeatureContext) -> f64;

    /// Returns the minimum and maximum feature values that are distinguished, and their unit.
    fn get_range(&self) -> (f64, f64, &'static str);
}

dyn_clone::clone_trait_object!(Segmenter);

family!("segmenter": dyn Segmenter {
    "distance" => Distance in mod shot,
    "bullet-time" => shot::BulletTime,
    "power" => shot::Power,
    "lateral-velocity" => LateralVelocity in mod motion,
    "advancing-velocity" => motion::AdvancingVelocity,
    "speed" => motion::Speed,
    "acceleration" => motion::Acceleration,
    "turn-rate" => motion::TurnRate,
    "attacker-bearing" => motion::AttackerBearing,
    "time-since-reversal" => motion::SinceReversal,
    "time-since-braking" => motion::SinceBraking,
    "recent-distance" => motion::RecentDistance,
    "wall-ahead" => WallAhead in mod walls,
    "wall-behind" => walls::WallBehind,
    "orbit-ahead" => walls::OrbitAhead,
    "orbit-behind" => walls::OrbitBehind,
    "wall-smoothing" => walls::WallSmoothing,
    "shots-fired" => shot::ShotsFired,
    "shot-phase" => shot::ShotPhase,
    "null" => shot::Null,
});

/// Implements [`Segmenter`] from a range expression and a feature expression. The two patterns bind
/// the segmenter and the feature context.
macro_rules! impl_segmenter {
    ($type:ty, |$this:pat_param, $situation:pat_param| $range:expr => $measure:expr) => {
        #[allow(unused_variables)]
        impl $crate::learning::Segmenter for $type {
            fn compute_feature(&self, feature_context: &$crate::learning::FeatureContext) -> f64 {
                let ($this, $situation) = (self, feature_context);
                $measure
            }

            fn get_range(&self) -> (f64, f64, &'static str) {
                let $this = self;
                $range
            }
        }
    };
}
use impl_segmenter;

/// A segmenter whose range is normalized to 0..=1.
#[derive(Clone)]
pub struct NormalizedSegmenter {
    segmenter: WithKindName<Box<dyn Segmenter>>,
    min: f64,
    inverse_range: f64,
}

impl Param for NormalizedSegmenter {
    fn get_param_type() -> ParamType {
        <Box<dyn Segmenter>>::get_param_type()
    }

    fn from_resolved_json(value: &Value) -> Result<Self, InputError> {
        let segmenter = WithKindName::<Box<dyn Segmenter>>::from_resolved_json(value)?;
        let (min, max, _) = segmenter.value.get_range();
        Ok(Self { segmenter, min, inverse_range: 1.0 / (max - min) })
    }
}

impl NormalizedSegmenter {
    #[inline]
    pub fn compute_normalized(&self, feature_context: &FeatureContext) -> f32 {
        (((self.segmenter.value.compute_feature(feature_context) - self.min) * self.inverse_range)
            as f32)
            .clamp(0.0, 1.0)
    }

    pub fn get_kind(&self) -> &str {
        &self.segmenter.name
    }

    /// Converts a `normalized` value to the segmenter's unit.
    pub fn denormalize_value(&self, normalized: f32) -> f32 {
        (self.min + f64::from(normalized) / self.inverse_range) as f32
    }

    pub fn describe_axis(&self) -> Axis {
        let (min, max, unit) = self.segmenter.value.get_range();
        Axis { name: self.get_kind().replace('-', " "), unit, min: min as f32, max: max as f32 }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;
    use wavebreak_protocol::{DVec2, KinematicState};

    use super::*;
    use crate::testing::{build_part, create_world_model};
    use crate::wave::TankHistory;
    use crate::wave::Wave;

    /// A tank with heading 60° reverses for 10 turns, drives forward at 5 px per turn for 20 turns,
    /// then accelerates to 6. It ends at (700, 500), and the wave's origin is 400 px south of it.
    #[test]
    fn each_segmenter_computes_expected_feature() {
        let (heading, end_position) = (60f64.to_radians(), DVec2::new(700.0, 500.0));
        let mut history = TankHistory::new(true);
        for time in 0..=30u32 {
            let velocity =
                [(10, -8.0), (30, 5.0), (31, 6.0)].iter().find(|phase| time < phase.0).unwrap().1;
            let mut state = KinematicState::new(end_position, heading, velocity);
            state.position -= state.facing * 5.0 * f64::from(30 - time.max(10));
            history.record_scan(time, state, 100.0);
        }
        let wave = Wave::new(DVec2::new(700.0, 100.0), 31, 2.0, history.get_latest_snapshot());
        let wave = Wave { shot_count: 7, turns_from_real_shot: 3, ..wave };
        let sin60 = 0.75f64.sqrt();
        // The orbit meets the right wall 82 px across the line of fire.
        let orbit_ahead = 82.0 / (400.0f64 * 400.0 - 82.0 * 82.0).sqrt() / (8.0 / 132f64.sqrt());
        let cases = [
            (json!("distance"), 400.0),
            (json!("bullet-time"), 400.0 / 14.0),
            (json!("power"), 2.0),
            (json!("lateral-velocity"), 6.0 * sin60),
            (json!("advancing-velocity"), -3.0),
            (json!("speed"), 6.0),
            (json!("acceleration"), 1.0),
            (json!("turn-rate"), 0.0),
            (json!("attacker-bearing"), 120.0),
            (json!("time-since-reversal"), 20.0),
            (json!({"kind": "time-since-reversal", "per_flight": true}), 0.7),
            (json!("time-since-braking"), 20.0),
            (json!({"kind": "recent-distance", "turns": 10}), 50.0),
            (json!("wall-ahead"), 82.0 / sin60),
            (json!("wall-behind"), 682.0 / sin60),
            (json!("orbit-ahead"), orbit_ahead),
            (json!("orbit-behind"), 2.0),
            (json!("wall-smoothing"), 1.0),
            (json!("shots-fired"), 7.0),
            (json!("shot-phase"), 3.0),
            (json!("null"), 0.0),
        ];
        for (segmenter, expected) in cases {
            let feature_context = FeatureContext {
                wave: &wave,
                history: &history,
                world_model: &create_world_model(),
            };
            let actual = build_part::<Box<dyn Segmenter>>(segmenter.clone())
                .compute_feature(&feature_context);
            assert!(
                (actual - expected).abs() < 1e-6,
                "{segmenter}: expected {expected}, got {actual}"
            );
        }
    }
}
