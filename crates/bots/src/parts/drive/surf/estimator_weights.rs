//! The weighted sum of the danger estimators.

use crate::context::{DangerEstimator, PartContext};
use crate::learning::{DangerProfile, KnnQueryCache};
use crate::math::PerOpponent;
use crate::perception::{EnemyWave, Opponent, WorldModel};
use crate::wave::EscapeAngles;

/// The coefficient of each new bullet in the exponential moving average of an estimator's accuracy.
const ACCURACY_SMOOTHING_FACTOR: f32 = 0.03;

/// The accuracy of each estimator on each opponent's bullets, after Kev Clark's BeepBoop.
#[derive(Clone, Default)]
pub struct EstimatorWeights {
    /// For each estimator, the moving average of the likelihood ratio that it assigned to observed
    /// bullets.
    accuracies: PerOpponent<Vec<f32>>,
    /// Each observed bullet invalidates the profiles of all waves.
    pub observed_bullet_count: u32,
    /// The GuessFactor of the most recently observed bullet.
    pub last_guess_factor: Option<f64>,
}

impl EstimatorWeights {
    pub fn update_estimators(
        &mut self,
        estimators: &mut [Box<dyn DangerEstimator>],
        accuracy_exponent: f32,
        context: &mut PartContext,
    ) {
        for shooter in context.world_model.opponents.iter() {
            for (enemy_wave, offset) in shooter.gun.iter_observed_bullets() {
                self.observed_bullet_count += 1;
                self.last_guess_factor = Some(
                    EscapeAngles::compute_simple(&enemy_wave.wave)
                        .to_guess_factor(offset)
                        .clamp(-1.0, 1.0),
                );
                if accuracy_exponent == 0.0 || estimators.len() == 1 {
                    continue;
                }
                let accuracies =
                    self.accuracies.get_or_insert_with(shooter.id, || vec![1.0; estimators.len()]);
                let mut profile = DangerProfile::new_empty(&enemy_wave.wave);
                for (estimator, accuracy) in estimators.iter().zip(accuracies) {
                    profile.clear_density();
                    estimator.add_density(
                        shooter,
                        enemy_wave,
                        context.world_model,
                        &context.shared_state.knn_cache,
                        &mut profile,
                    );
                    *accuracy += (profile.compute_likelihood_ratio(offset) - *accuracy)
                        * ACCURACY_SMOOTHING_FACTOR;
                }
            }
        }
        estimators.iter_mut().for_each(|estimator| estimator.update_state(context));
    }

    #[expect(clippy::too_many_arguments)]
    pub fn compute_profile(
        &self,
        estimators: &[Box<dyn DangerEstimator>],
        accuracy_exponent: f32,
        baseline_danger: f32,
        shooter: &Opponent,
        enemy_wave: &EnemyWave,
        world_model: &WorldModel,
        knn_cache: &KnnQueryCache,
    ) -> DangerProfile {
        let mut combined_profile = DangerProfile::new_empty(&enemy_wave.wave);
        let (mut estimator_profile, mut total_weight) = (combined_profile.clone(), 0.0);
        for (index, estimator) in estimators.iter().enumerate() {
            let accuracy = self.accuracies.get(shooter.id).map_or(1.0, |accuracies| {
                libm::powf(accuracies[index].max(0.01), accuracy_exponent)
            });
            let weight = estimator.get_weight(shooter) * accuracy;
            if weight > 0.0 {
                estimator_profile.clear_density();
                estimator.add_density(
                    shooter,
                    enemy_wave,
                    world_model,
                    knn_cache,
                    &mut estimator_profile,
                );
                total_weight +=
                    if combined_profile.add_normalized_profile(&estimator_profile, weight) {
                        weight
                    } else {
                        0.0
                    };
            }
        }
        // The prior, which applies alone when there is no estimate, peaks at head-on fire.
        combined_profile.add_lorentzian(
            0.0,
            0.5,
            if total_weight > 0.0 { baseline_danger * total_weight } else { 1.0 },
        );
        combined_profile
    }
}
