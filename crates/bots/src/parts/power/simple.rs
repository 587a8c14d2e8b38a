//! Power selectors with a closed-form rule.

use wavebreak_params::params;
use wavebreak_protocol::physics::MIN_POWER;

use crate::context::{Part, PowerSelector};
use crate::perception::{Opponent, PartRequirements, WorldModel};

params! {
    /// Uses the same power for every shot.
    pub struct FixedPowerSelector as "Fixed" {
        /// The bullet power. A bullet moves at 20 - 3 × power pixels per turn, and does 4 × power
        /// damage, or more above power 1.
        power as "power" const POWER: f64 = 2, in 0.1..=3, primary;
    }
}

impl Part for FixedPowerSelector {}

impl PowerSelector for FixedPowerSelector {
    fn compute_power(&self, _: &WorldModel, _: &Opponent) -> f64 {
        self.power
    }
}

params! {
    /// Interpolates linearly between two powers by the distance to the enemy.
    pub struct DistancePowerSelector as "ByDistance" {
        /// The bullet power at or below the near distance.
        near_power as "near_power": f64 = 3, in 0.1..=3, primary;
        /// The bullet power at or beyond the far distance.
        far_power as "far_power": f64 = 1, in 0.1..=3, primary;
        /// The distance at which the interpolation starts, in pixels.
        near_distance as "near": f64 = 150, in 0..=1200 "px";
        /// The distance at which the interpolation ends, in pixels.
        far_distance as "far": f64 = 700, in 0..=1200 "px";
    }
}

impl Part for DistancePowerSelector {}

impl PowerSelector for DistancePowerSelector {
    fn compute_power(&self, world_model: &WorldModel, target: &Opponent) -> f64 {
        let fraction = (world_model.get_distance_to(target) - self.near_distance)
            / (self.far_distance - self.near_distance).max(1e-9);
        self.near_power + (self.far_power - self.near_power) * fraction.clamp(0.0, 1.0)
    }
}

params! {
    /// Fires at full power while hits are likely, and reduces the power as the tank's energy
    /// decreases.
    pub struct EnergyAwarePowerSelector as "EnergyAware" {
        /// The default bullet power.
        power as "power": f64 = 1.95, in 0.1..=3, primary;
        /// The bullet power when hits are likely.
        full_power as "full_power": f64 = 2.95, in 0.1..=3;
        /// The distance, in pixels, within which the gun uses full power.
        full_power_distance as "close": f64 = 150, in 0..=600 "px";
        /// The hit rate, in hits per shot, above which the gun uses full power. At 1/3, the energy
        /// returned by hits covers the cost of all shots.
        full_power_hit_rate as "good_hit_rate": f64 = 0.33, in 0..=1;
        /// The energy below which the power decreases with the square of the remaining energy.
        low_energy as "low_energy": f64 = 40, in 0..=100, primary;
        /// The hit rate, in hits per shot, below which the gun uses slightly less power than the
        /// enemy, unless the tank has a large energy lead.
        undercut_hit_rate as "undercut_hit_rate": f64 = 0.12, in 0..=1;
    }
}

impl Part for EnergyAwarePowerSelector {
    fn declare_requirements(&self, requirements: &mut PartRequirements) {
        requirements.needs_enemy_waves |= self.undercut_hit_rate > 0.0;
    }
}

impl PowerSelector for EnergyAwarePowerSelector {
    fn compute_power(&self, world_model: &WorldModel, target: &Opponent) -> f64 {
        /// Misses assumed before the first shot, so that an early hit does not inflate the hit
        /// rate.
        const PRIOR_MISS_COUNT: u32 = 6;
        const SAFE_ENERGY_LEAD: f64 = 30.0;
        let hit_rate = f64::from(target.own_shot_statistics.hit_count + 1)
            / f64::from(target.own_shot_statistics.get_arrival_count() + 1 + PRIOR_MISS_COUNT);
        if world_model.get_distance_to(target) <= self.full_power_distance
            || hit_rate > self.full_power_hit_rate
        {
            return self.full_power;
        }
        let energy_lead = world_model.own_status.energy - target.get_latest_snapshot().energy;
        let low_energy = self.low_energy - energy_lead.clamp(0.0, self.low_energy / 2.0);
        let energy_fraction = (world_model.own_status.energy / low_energy.max(1e-9)).min(1.0);
        let should_undercut = hit_rate < self.undercut_hit_rate && energy_lead < SAFE_ENERGY_LEAD;
        let max_power = if should_undercut { target.gun.power - 0.1 } else { self.power };
        (self.power * energy_fraction * energy_fraction).min(max_power).max(MIN_POWER)
    }
}
