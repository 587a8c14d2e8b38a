//! Range conditions: each scenario is active while one value is within a range.

use wavebreak_params::{InputError, params};

use crate::context::{Part, ReasonCollector, Scenario};
use crate::perception::{PartRequirements, WorldModel};

macro_rules! conditions {
    ($(
        $(#[doc = $help:literal])+
        $name:ident as $schema_name:literal: $type:ty = $min:literal to $max:literal in $lower_limit:literal..=$upper_limit:literal $unit:literal,
        $subject:literal to $decimal_count:literal decimals $(, needs $need:ident)?: |$world_model:ident| $value:expr;
    )+) => {$(
        params! {
            $(#[doc = $help])+
            pub struct $name as $schema_name {
                /// The minimum value at which the scenario is active.
                min as "min": $type = $min, in $lower_limit..=$upper_limit $unit, primary;
                /// The maximum value at which the scenario is active.
                max as "max": $type = $max, in $lower_limit..=$upper_limit $unit, primary;
            }
            then validate_range;
        }

        impl $name {
            fn validate_range(&mut self) -> Result<(), InputError> {
                validate_range_order(self.min.into(), self.max.into())
            }
        }

        impl Part for $name {
            fn declare_requirements(&self, _requirements: &mut PartRequirements) {
                $(_requirements.$need = true;)?
            }
        }

        impl Scenario for $name {
            fn is_active(&self, $world_model: &WorldModel, reasons: &mut ReasonCollector) -> bool {
                evaluate_range($value, [self.min.into(), self.max.into()], $subject, $decimal_count, reasons)
            }
        }
    )+};
}

conditions! {
    /// Active while the distance to the target, in pixels, is within a range.
    DistanceScenario as "Distance": f64 = 0 to 200 in 0..=1300 "px",
    "The distance" to 0 decimals: |world_model| world_model.get_target().map(|target| world_model.get_distance_to(target));
    /// Active while the tank's own energy is within a range.
    EnergyScenario as "Energy": f64 = 0 to 20 in 0..=1000 "",
    "The tank's energy" to 1 decimals: |world_model| Some(world_model.own_status.energy);
    /// Active while the target's energy is within a range.
    EnemyEnergyScenario as "EnemyEnergy": f64 = 0 to 20 in 0..=1000 "",
    "The enemy's energy" to 1 decimals: |world_model| world_model.get_target().map(|target| target.get_latest_snapshot().energy);
    /// Active while the number of living opponents is within a range. A duel has at most one.
    OpponentCountScenario as "OpponentCount": u32 = 0 to 1 in 0..=19 "",
    "The number of opponents" to 0 decimals: |world_model| Some(world_model.opponent_count.into());
    /// Active while the tank's hit rate against the target is within a range.
    HitRateScenario as "HitRate": f64 = 0.3 to 1 in 0..=1 "",
    "The tank's hit rate" to 2 decimals: |world_model| world_model.get_target().map(|target| target.own_shot_statistics.get_hit_rate());
    /// Active while the target's hit rate is within a range.
    EnemyHitRateScenario as "EnemyHitRate": f64 = 0.1 to 1 in 0..=1 "",
    "The enemy's hit rate" to 2 decimals, needs needs_enemy_waves: |world_model| world_model.get_target().map(|target| target.gun.shot_statistics.get_hit_rate());
    /// Active while the round number, counted from 1, is within a range.
    RoundScenario as "Round": u32 = 1 to 3 in 1..=10000 "",
    "The round" to 0 decimals: |world_model| Some(world_model.round.into());
}

fn validate_range_order(min: f64, max: f64) -> Result<(), InputError> {
    if min > max {
        let cause = format!(
            "min ({min}) is greater than max ({max}), so the scenario can never be active."
        );
        return Err(InputError::new("min", cause, "Decrease min, or increase max."));
    }
    Ok(())
}

fn evaluate_range(
    value: Option<f64>,
    [min, max]: [f64; 2],
    subject: &str,
    decimal_count: usize,
    reasons: &mut ReasonCollector,
) -> bool {
    let Some(value) = value else { return reasons.report_no_target() };
    let is_in_range = (min..=max).contains(&value);
    let relation = if is_in_range { "within" } else { "outside" };
    reasons.add_reason(
        is_in_range,
        format_args!("{subject} is {value:.decimal_count$}, {relation} {min} to {max}."),
    )
}
