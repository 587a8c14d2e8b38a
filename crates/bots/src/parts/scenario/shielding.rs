//! The scenario that enables bullet shielding, and disables it when it fails.

use wavebreak_params::params;

use crate::context::{Part, PartContext, ReasonCollector, Scenario};
use crate::diagnostics::LogLevel;
use crate::learning::ShieldPredictors;
use crate::math::PerOpponent;
use crate::perception::{BulletOutcome, Opponent, PartRequirements, WorldModel};

const MAX_CONSECUTIVE_FAILURES: u32 = 3;

params! {
    /// Active in a duel while the tank intercepts the enemy's bullets successfully. Use it with the
    /// shield drive and the shield gun.
    pub struct BulletShieldingScenario as "Shielding" {
        /// The number of enemy hits allowed, in addition to the allowed predictable hits and the
        /// hits per interception. More hits disable the scenario for the rest of the battle.
        allowed_hits as "allowed_hits": u32 = 2, in 0..=100, primary;
        /// The number of additional hits allowed if their aim matched a method that the shield can
        /// learn.
        allowed_predictable_hits as "lessons": u32 = 3, in 0..=100;
        /// The number of additional hits allowed per intercepted bullet.
        max_hits_per_interception as "leak": f64 = 0.03, in 0..=1, primary;
        /// The distance, in pixels, below which there is no time to intercept a shot. The scenario
        /// resumes at 4/3 of this distance.
        min_distance as "min_distance": f64 = 110, in 50..=600 "px";
        /// The number of turns without enemy fire after which the scenario is disabled for the rest
        /// of the round.
        enemy_fire_timeout as "patience": u32 = 80, in 10..=450 "turns";
    }
    state {
        statistics: PerOpponent<ShieldingStatistics>,
        /// The time since which the scenario has been continuously active.
        active_since: Option<u32>,
    }
}

#[derive(Clone, Default)]
struct ShieldingStatistics {
    hit_count: u32,
    /// The number of hits whose aim matched one of `predictors`.
    predictable_hit_count: u32,
    predictors: ShieldPredictors,
    interception_count: u32,
    /// The latest round in which `enemy_fire_timeout` expired.
    timeout_round: u32,
    /// The number of deactivations, by distance or timeout, since the last interception.
    consecutive_failure_count: u32,
}

/// The reason that the scenario is inactive.
#[derive(Clone, Copy, PartialEq)]
enum ShieldingDisabledReason {
    Melee,
    TooManyHits,
    NoInterceptions,
    EnemyNotFiring,
    LowEnergy,
    EnemyTooClose,
    Dodging,
}

impl BulletShieldingScenario {
    fn find_disabled_reason(
        &self,
        enemy: &Opponent,
        world_model: &WorldModel,
    ) -> Option<ShieldingDisabledReason> {
        let ShieldingStatistics {
            hit_count,
            predictable_hit_count,
            interception_count,
            timeout_round,
            consecutive_failure_count,
            ..
        } = self.statistics.get(enemy.id).cloned().unwrap_or_default();
        let (was_active, has_no_waves) =
            (self.active_since.is_some(), enemy.gun.active_waves.is_empty());
        let conditions = [
            (ShieldingDisabledReason::Melee, world_model.opponent_count != 1),
            (
                ShieldingDisabledReason::TooManyHits,
                f64::from(hit_count - predictable_hit_count.min(self.allowed_predictable_hits))
                    > f64::from(self.allowed_hits)
                        + self.max_hits_per_interception * f64::from(interception_count),
            ),
            (
                ShieldingDisabledReason::NoInterceptions,
                consecutive_failure_count >= MAX_CONSECUTIVE_FAILURES,
            ),
            (ShieldingDisabledReason::EnemyNotFiring, timeout_round == world_model.round),
            (
                ShieldingDisabledReason::LowEnergy,
                has_no_waves && enemy.get_latest_snapshot().energy < 0.2
                    || world_model.own_status.energy < 0.5,
            ),
            (
                ShieldingDisabledReason::EnemyTooClose,
                world_model.get_distance_to(enemy)
                    < self.min_distance * if was_active { 1.0 } else { 4.0 / 3.0 },
            ),
            (ShieldingDisabledReason::Dodging, !was_active && !has_no_waves),
        ];
        conditions
            .into_iter()
            .find(|(_, is_met)| *is_met)
            .map(|(disabled_reason, _)| disabled_reason)
    }
}

impl Part for BulletShieldingScenario {
    fn declare_requirements(&self, requirements: &mut PartRequirements) {
        requirements.needs_enemy_waves = true;
    }

    fn update_state(&mut self, context: &mut PartContext) {
        let world_model = context.world_model;
        let active_since = self.active_since.take().filter(|_| !world_model.is_new_round);
        let Some(enemy) = world_model.get_target() else { return };
        if let Some(active_since) = active_since {
            let statistics =
                self.statistics.get_or_insert_with(enemy.id, ShieldingStatistics::default);
            // A wave with an estimated fire time does not count against the shield.
            for completed_wave in enemy
                .gun
                .completed_waves
                .iter()
                .filter(|completed_wave| !completed_wave.enemy_wave.is_estimated)
            {
                let is_hit = completed_wave.outcome == BulletOutcome::Hit;
                statistics.hit_count += u32::from(is_hit);
                if let Some(offset) = completed_wave
                    .offset
                    .filter(|_| completed_wave.enemy_wave.is_target_stationary())
                {
                    statistics.predictable_hit_count += u32::from(
                        is_hit
                            && statistics
                                .predictors
                                .has_matching_predictor(&completed_wave.enemy_wave, offset),
                    );
                    statistics.predictors.update_scores(&completed_wave.enemy_wave, offset);
                }
                if completed_wave.outcome == BulletOutcome::Intercepted {
                    (statistics.interception_count, statistics.consecutive_failure_count) =
                        (statistics.interception_count + 1, 0);
                }
            }
            if world_model.time > active_since.max(enemy.gun.cool_time) + self.enemy_fire_timeout {
                statistics.timeout_round = world_model.round;
            }
        }
        self.active_since = active_since;
        let disabled_reason = self.find_disabled_reason(enemy, world_model);
        self.active_since =
            disabled_reason.is_none().then(|| active_since.unwrap_or(world_model.time));
        match active_since.and(disabled_reason) {
            Some(ShieldingDisabledReason::TooManyHits) => context.write_log(
                LogLevel::Warning,
                "scenario",
                "Bullet shielding is disabled: too many enemy bullets hit.",
                (),
            ),
            Some(
                ShieldingDisabledReason::EnemyTooClose | ShieldingDisabledReason::EnemyNotFiring,
            ) => {
                self.statistics
                    .get_or_insert_with(enemy.id, ShieldingStatistics::default)
                    .consecutive_failure_count += 1
            }
            _ => {}
        }
    }
}

impl Scenario for BulletShieldingScenario {
    fn is_active(&self, world_model: &WorldModel, reasons: &mut ReasonCollector) -> bool {
        let Some(enemy) = world_model.get_target() else { return reasons.report_no_target() };
        let ShieldingStatistics { hit_count, interception_count, .. } =
            self.statistics.get(enemy.id).cloned().unwrap_or_default();
        let status = match self.find_disabled_reason(enemy, world_model) {
            None => "Shielding is active",
            Some(ShieldingDisabledReason::Melee) => "The battle is not a duel",
            Some(ShieldingDisabledReason::TooManyHits) => {
                "Shielding is disabled, because too many bullets hit"
            }
            Some(ShieldingDisabledReason::NoInterceptions) => {
                "Shielding is disabled, because the enemy repeatedly approached or stopped firing"
            }
            Some(ShieldingDisabledReason::EnemyNotFiring) => "The enemy is not firing",
            Some(ShieldingDisabledReason::LowEnergy) => {
                "One of the tanks has too little energy to fire"
            }
            Some(ShieldingDisabledReason::EnemyTooClose) => "The enemy is too close",
            Some(ShieldingDisabledReason::Dodging) => {
                "Enemy bullets in flight must be dodged first"
            }
        };
        reasons.add_reason(
            self.active_since.is_some(),
            format_args!("{status}: {interception_count} intercepted, {hit_count} hit."),
        )
    }
}
