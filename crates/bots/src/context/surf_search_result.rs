//! The search result that a surfing drive publishes, from which the gun computes how much a shot's
//! shadows would reduce the danger.

use arrayvec::ArrayVec;
use wavebreak_protocol::physics::{clamp_max, clamp_min};
use wavebreak_protocol::{Battlefield, RobotId};

use crate::learning::DangerProfile;
use crate::perception::{OwnBullet, compute_shadows};
use crate::wave::{AngleInterval, Wave};

/// The limit includes both the waves that a plan covers and those that are still passing the tank.
pub const MAX_SURFED_WAVES: usize = 5;
const MAX_PLAN_COUNT: usize = 16;

/// An enemy wave with its danger profile.
#[derive(Clone)]
pub struct SurfedWave {
    pub key: WaveKey,
    pub wave: Wave,
    /// The versions of the shadows and of the learned data from which `profile` was computed.
    pub shadow_version: u32,
    pub model_version: u32,
    pub profile: DangerProfile,
}

/// The shooter, the shot's index, and whether the shot has been fired.
pub type WaveKey = (RobotId, u32, bool);

/// For each surfed wave, the angle offsets at which a bullet would hit a plan, and the weight of
/// that hit.
pub type HitIntervals = ArrayVec<Option<(AngleInterval, f64)>, MAX_SURFED_WAVES>;

/// The lowest-cost plans that a search has evaluated, in ascending order of cost.
#[derive(Clone, Default)]
pub struct TopPlans(ArrayVec<(f64, HitIntervals), MAX_PLAN_COUNT>);

impl TopPlans {
    /// Inserts a plan if its `cost` is among the lowest. Only then is `compute_intervals` called.
    pub fn insert_plan(&mut self, cost: f64, compute_intervals: impl FnOnce() -> HitIntervals) {
        let index = self.0.partition_point(|(other_cost, _)| *other_cost <= cost);
        if index < MAX_PLAN_COUNT {
            self.0.truncate(MAX_PLAN_COUNT - 1);
            self.0.insert(index, (cost, compute_intervals()));
        }
    }
}

#[derive(Clone, Default)]
pub struct SurfSearchResult {
    /// The latest time at which a surfing drive was following these plans.
    pub time: Option<u32>,
    pub surfed_waves: Vec<SurfedWave>,
    pub plans: TopPlans,
}

impl SurfSearchResult {
    /// Returns the cost of the best plan after the shadows of `bullet` are applied, divided by the
    /// waves' total weight.
    pub fn compute_danger_with_bullet(&self, bullet: &OwnBullet, field: Battlefield) -> f64 {
        let mut costs: ArrayVec<f64, MAX_PLAN_COUNT> =
            self.plans.0.iter().map(|(cost, _)| *cost).collect();
        for (wave_index, SurfedWave { wave, profile, .. }) in self.surfed_waves.iter().enumerate() {
            let impact_time = f64::from(bullet.fire_time)
                + wave.compute_turns_to_reach(bullet.origin, bullet.fire_time);
            compute_shadows(bullet, wave, bullet.fire_time, field, |shadow| {
                if f64::from(shadow.time) >= impact_time - 1.0 {
                    return;
                }
                for (cost, (_, hit_intervals)) in costs.iter_mut().zip(&self.plans.0) {
                    let Some((interval, weight)) = hit_intervals[wave_index] else { continue };
                    let shadowed_interval = AngleInterval {
                        low: clamp_min(interval.low, shadow.interval.low),
                        high: clamp_max(interval.high, shadow.interval.high),
                    };
                    if shadowed_interval.low < shadowed_interval.high {
                        *cost -= profile.get_interval_probability(shadowed_interval)
                            * shadow.interception_probability
                            * weight;
                    }
                }
            });
        }
        let total_weight: f64 = self
            .plans
            .0
            .first()
            .iter()
            .flat_map(|(_, hit_intervals)| hit_intervals.iter().flatten())
            .map(|hit_interval| hit_interval.1)
            .sum();
        costs.into_iter().fold(f64::INFINITY, f64::min).max(0.0) / total_weight.max(1e-9)
    }
}
