//! Displacement vectors (Voidious): a tank's movement during a wave's flight, in the tank's own
//! reference frame.

use wavebreak_params::params;
use wavebreak_protocol::DVec2;
use wavebreak_protocol::physics::TANK_HALF_SIZE;

use crate::context::{Part, PartContext, PositionPredictor};
use crate::diagnostics::DebugOutput;
use crate::learning::{FeatureContext, KnnQueryCache, KnnStore};
use crate::math::{PagedLog, PerOpponent};
use crate::perception::{Opponent, PartRequirements, WorldModel};
use crate::wave::{AngleAccumulator, Wave, compute_linear_intercept_time};

params! {
    /// Records the enemy's displacement during each wave's flight, and applies the vectors of
    /// similar situations to its current position. It does not assume that the enemy orbits.
    pub struct DisplacementTargeter as "Displacement" {
        /// The nearest-neighbor search that finds similar situations.
        search as "search": KnnStore = {max_k: 60}, primary;
    }
    state {
        /// Each vector is in pixels per turn, with components along the tank's course and away from
        /// the shooter.
        opponent_samples: PerOpponent<(KnnStore, PagedLog<[f32; 2]>)>,
    }
}

/// Returns the unit vectors along the target's course and perpendicular to it, away from the
/// shooter.
fn compute_reference_frame(wave: &Wave) -> [DVec2; 2] {
    let course = wave.target.get_course();
    [course, course.perp() * wave.direction]
}

impl PositionPredictor for DisplacementTargeter {
    fn predict_positions(
        &self,
        target: &Opponent,
        wave: &Wave,
        world_model: &WorldModel,
        knn_cache: &KnnQueryCache,
        accumulator: &mut AngleAccumulator,
    ) {
        let Some((knn_store, vectors)) = self.opponent_samples.get(target.id) else { return };
        let [forward_axis, outward_axis] = compute_reference_frame(wave);
        knn_store.visit_neighbors(
            &FeatureContext { wave, history: &target.history, world_model },
            knn_cache,
            |neighbor| {
                if let Some(&[forward_speed, outward_speed]) = vectors.get(neighbor.sample_index) {
                    let velocity = forward_axis * f64::from(forward_speed)
                        + outward_axis * f64::from(outward_speed);
                    let intercept_point = wave.target.motion.position
                        + velocity * compute_linear_intercept_time(wave, velocity);
                    if world_model.get_field().contains_point(intercept_point, TANK_HALF_SIZE / 2.0)
                    {
                        accumulator.add_prediction(intercept_point, neighbor.compute_weight());
                    }
                }
            },
        );
    }
}

impl Part for DisplacementTargeter {
    fn declare_requirements(&self, requirements: &mut PartRequirements) {
        (requirements.needs_waves, requirements.needs_virtual_waves) = (true, true);
        requirements.memory_bound += self.search.estimate_memory_bound();
    }

    fn update_state(&mut self, context: &mut PartContext) {
        for opponent in context.world_model.iter_living_opponents() {
            for wave_break in &opponent.waves.breaks {
                let (wave, history) = (&wave_break.wave, &opponent.history);
                let displacement = history.get_nearest_snapshot(wave_break.time).motion.position
                    - wave.target.motion.position;
                let flight_time = f64::from((wave_break.time - wave.target.time).max(1));
                let (knn_store, vectors) =
                    self.opponent_samples.get_or_insert_with(opponent.id, || {
                        (
                            self.search.clone_for_opponent(&context.world_model.rules),
                            PagedLog::default(),
                        )
                    });
                knn_store.add_point(&FeatureContext {
                    wave,
                    history,
                    world_model: context.world_model,
                });
                vectors.push(
                    compute_reference_frame(wave)
                        .map(|axis| (displacement.dot(axis) / flight_time) as f32),
                    knn_store.get_capacity(),
                );
            }
        }
    }

    fn write_debug_output(&self, world_model: &WorldModel, debug_output: &mut DebugOutput) {
        self.draw_predictions(world_model, debug_output);
    }
}
