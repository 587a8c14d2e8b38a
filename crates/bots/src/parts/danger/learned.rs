//! Danger estimators that train a [`Model`], as a GuessFactor targeter does.

use wavebreak_params::params;

use crate::context::{DangerEstimator, Part, PartContext};
use crate::diagnostics::{DebugOutput, PartRole};
use crate::learning::{DangerProfile, FeatureContext, KnnQueryCache, Model};
use crate::perception::{EnemyWave, Opponent, PartRequirements, WorldModel};
use crate::wave::WaveBreak;

params! {
    /// Learns from the enemy bullets that hit the tank or collided with one of its bullets.
    pub struct ObservedBulletEstimator as "Bullets" {
        /// The statistical model. Every sample is a real wave.
        model as "model": Model = {bins: 47, distributer: {kind: "exponential", half_distance: 0.06}, half_life: 8}, primary;
        /// Whether to measure angles from the enemy's bearing to the tank when it aimed, one turn
        /// before it fired from a different position. Most hand-written guns aim this way.
        use_aim_time_bearing as "as_aimed": bool = false;
        /// The weight of this estimator, relative to the other danger estimators.
        weight as "weight": f32 = 1, in 0..=10, primary;
        /// The estimator is active only while the enemy's hit rate, normalized to 400 px and power
        /// 2, is at least one standard error above this value, in hits per shot.
        min_enemy_hit_rate as "above_hit_rate": f64 = 0, in 0..=0.3;
    }
}

params! {
    /// Also avoids the GuessFactors that the tank has visited, whether it was hit or not, because a
    /// learning gun aims at them.
    pub struct FlattenerEstimator as "Flattener" {
        /// The statistical model. With virtual waves, it matches a gun that also learns from
        /// virtual waves.
        model as "model": Model = {
            store: {kind: "knn", min_k: 3, max_k: 20, capacity: 1000},
            bins: 47,
            distributer: {kind: "exponential", half_distance: 0.06},
        }, primary;
        /// The weight of this estimator, relative to the other danger estimators.
        weight as "weight": f32 = 1, in 0..=10, primary;
        /// The estimator is active only while the enemy's hit rate, normalized to 400 px and power
        /// 2, is at least one standard error above this value, in hits per shot. Against simple
        /// targeting, a flattener steers into bullets.
        min_enemy_hit_rate as "above_hit_rate": f64 = 0.06, in 0..=0.3, primary;
    }
}

impl ObservedBulletEstimator {
    /// Returns the angle offset of GuessFactor 0.
    fn get_zero_offset(&self, enemy_wave: &EnemyWave) -> f64 {
        if self.use_aim_time_bearing {
            enemy_wave.compute_aim_time_offset(enemy_wave.wave.target.motion.position)
        } else {
            0.0
        }
    }
}

impl FlattenerEstimator {
    fn get_zero_offset(&self, _: &EnemyWave) -> f64 {
        0.0
    }
}

impl Part for ObservedBulletEstimator {
    fn declare_requirements(&self, requirements: &mut PartRequirements) {
        self.model.declare_store_requirements(requirements);
    }

    fn update_state(&mut self, context: &mut PartContext) {
        for shooter in context.world_model.opponents.iter() {
            for (enemy_wave, offset) in shooter.gun.iter_observed_bullets() {
                self.model.record_break(
                    shooter.id,
                    &WaveBreak::from_offset(
                        enemy_wave.wave,
                        offset - self.get_zero_offset(enemy_wave),
                    ),
                    &context.world_model.own_history,
                    context.world_model,
                );
            }
        }
    }
}

impl Part for FlattenerEstimator {
    fn declare_requirements(&self, requirements: &mut PartRequirements) {
        requirements.needs_visits = true;
        requirements.needs_virtual_visits |= self.model.virtual_weight > 0.0;
        self.model.declare_store_requirements(requirements);
    }

    fn update_state(&mut self, context: &mut PartContext) {
        for shooter in context.world_model.opponents.iter() {
            for visit in &shooter.gun.visits.breaks {
                self.model.record_break(
                    shooter.id,
                    visit,
                    &context.world_model.own_history,
                    context.world_model,
                );
            }
        }
    }
}

macro_rules! learned_danger {
    ($type:ty, $title:literal) => {
        impl DangerEstimator for $type {
            fn get_weight(&self, shooter: &Opponent) -> f32 {
                if shooter
                    .gun
                    .shot_statistics
                    .is_hit_rate_significantly_above(self.min_enemy_hit_rate)
                {
                    self.weight
                } else {
                    0.0
                }
            }

            fn add_density(
                &self,
                shooter: &Opponent,
                enemy_wave: &EnemyWave,
                world_model: &WorldModel,
                knn_cache: &KnnQueryCache,
                profile: &mut DangerProfile,
            ) {
                let wave = &enemy_wave.wave;
                let factors = self.model.compute_factors(
                    shooter.id,
                    &FeatureContext { wave, history: &world_model.own_history, world_model },
                    knn_cache,
                );
                profile.add_factors(
                    &factors,
                    &self.model.escape_angle_method.compute_angles(wave, world_model.get_field()),
                    self.get_zero_offset(enemy_wave),
                );
            }

            fn write_wave_debug_output(
                &self,
                shooter: &Opponent,
                enemy_wave: &EnemyWave,
                world_model: &WorldModel,
                debug_output: &mut DebugOutput,
            ) {
                if self.get_weight(shooter) > 0.0 {
                    let feature_context = FeatureContext {
                        wave: &enemy_wave.wave,
                        history: &world_model.own_history,
                        world_model,
                    };
                    debug_output.write_nested_part("model", None, &|out| {
                        self.model.write_store_panel(
                            $title,
                            PartRole::Drive,
                            shooter.id,
                            &feature_context,
                            out,
                        )
                    });
                }
            }
        }
    };
}

learned_danger!(ObservedBulletEstimator, "Bullets seen");
learned_danger!(FlattenerEstimator, "Flattener");
