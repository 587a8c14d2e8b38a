//! The targeting detector: aims simple targeting methods at this tank, and scores each against the
//! enemy's bullets.

use wavebreak_params::params;

use crate::context::{DangerEstimator, Part, PartContext};
use crate::learning::{DangerProfile, KnnQueryCache, TargetingScores};
use crate::perception::{EnemyWave, Opponent, WorldModel};

params! {
    /// Computes where head-on, linear and circular targeting would fire, and weights each by how
    /// well it matches the observed bullets. One bullet is enough to identify simple targeting
    /// exactly.
    pub struct SimpleTargetingDetector as "Detector" {
        /// The weight of this estimator, relative to the other danger estimators.
        weight as "weight": f32 = 1, in 0..=10, primary;
        /// The distance from a predicted shot at which the danger falls to half, in half tank
        /// widths.
        width as "width": f64 = 0.5, in 0.1..=4 "half tanks";
    }
    state {
        scores: TargetingScores,
    }
}

impl Part for SimpleTargetingDetector {
    fn update_state(&mut self, context: &mut PartContext) {
        self.scores.update_scores(context.world_model);
    }
}

impl DangerEstimator for SimpleTargetingDetector {
    fn get_weight(&self, _: &Opponent) -> f32 {
        self.weight
    }

    fn add_density(
        &self,
        shooter: &Opponent,
        enemy_wave: &EnemyWave,
        world_model: &WorldModel,
        _: &KnnQueryCache,
        profile: &mut DangerProfile,
    ) {
        for (aim_offset, probability) in
            self.scores.predict_offsets(shooter, enemy_wave, world_model.get_field())
        {
            profile.add_lorentzian(
                aim_offset,
                self.width * enemy_wave.wave.compute_half_width(),
                probability,
            );
        }
    }
}
