//! The interface of danger estimators, which predict where an enemy fires.

use super::Part;
use crate::diagnostics::DebugOutput;
use crate::learning::{DangerProfile, KnnQueryCache};
use crate::perception::{EnemyWave, Opponent, WorldModel};

pub trait DangerEstimator: Part {
    /// Returns the estimator's weight against `shooter`. A weight of 0 disables it.
    fn get_weight(&self, shooter: &Opponent) -> f32;

    /// Adds the estimated bullet density of `enemy_wave` to `profile`, at any scale. Adds nothing
    /// if there is no estimate.
    fn add_density(
        &self,
        shooter: &Opponent,
        enemy_wave: &EnemyWave,
        world_model: &WorldModel,
        knn_cache: &KnnQueryCache,
        profile: &mut DangerProfile,
    );

    fn write_wave_debug_output(
        &self,
        _: &Opponent,
        _: &EnemyWave,
        _: &WorldModel,
        _: &mut DebugOutput,
    ) {
    }
}

dyn_clone::clone_trait_object!(DangerEstimator);
