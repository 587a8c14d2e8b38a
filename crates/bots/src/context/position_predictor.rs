//! The interface of targeters that aim by predicting positions.

use super::{AimRequest, AimResult, Part, PartContext, SharedPartState, Targeter};
use crate::diagnostics::{DebugGeometry, DebugOutput, Layer};
use crate::learning::KnnQueryCache;
use crate::perception::{Opponent, WorldModel};
use crate::wave::{AngleAccumulator, Wave};

/// A targeter that aims by predicting positions. Every implementation is also a [`Targeter`].
pub trait PositionPredictor: Part {
    fn predict_positions(
        &self,
        target: &Opponent,
        wave: &Wave,
        world_model: &WorldModel,
        knn_cache: &KnnQueryCache,
        accumulator: &mut AngleAccumulator,
    );

    /// Draws the predictions for the shot that is being aimed.
    fn draw_predictions(&self, world_model: &WorldModel, debug_output: &mut DebugOutput) {
        let Some((target, wave)) = world_model.get_aimed_wave() else {
            return;
        };
        let mut accumulator = AngleAccumulator::default();
        self.predict_positions(
            target,
            wave,
            world_model,
            &KnnQueryCache::default(),
            &mut accumulator,
        );
        let max_weight = accumulator
            .predictions
            .iter()
            .map(|prediction| prediction.1)
            .fold(f32::MIN_POSITIVE, f32::max);
        for (position, weight) in accumulator.predictions {
            debug_output.add_shape(
                Layer::Prediction,
                f64::from(0.3 + 0.7 * weight / max_weight),
                DebugGeometry::Dot { position: position.into() },
            );
        }
    }
}

impl<T: PositionPredictor> Targeter for T {
    fn compute_aim(&mut self, context: &mut PartContext, request: &AimRequest) -> AimResult {
        let SharedPartState { angle_accumulator: accumulator, knn_cache, .. } =
            context.shared_state;
        accumulator.predictions.clear();
        self.predict_positions(
            request.target,
            request.wave,
            context.world_model,
            knn_cache,
            accumulator,
        );
        request.aim_at_offset(accumulator.find_best_offset(request.wave))
    }
}
