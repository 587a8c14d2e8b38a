//! The melee gun of ABC's Shadow: plays nearest neighbors forward for all enemies at once.

use wavebreak_params::params;

use crate::context::{Part, PartContext, PositionPredictor};
use crate::diagnostics::DebugOutput;
use crate::learning::{FeatureContext, KnnQueryCache, KnnStore, MovementHistory};
use crate::math::{PagedLog, PerOpponent};
use crate::perception::{Opponent, PartRequirements, WorldModel};
use crate::wave::{AngleAccumulator, Wave};

/// The duration of a full radar sweep, which is the maximum interval between two stored situations.
const RADAR_SWEEP_TURNS: u32 = 8;

params! {
    /// Finds the situations in an enemy's history that are most similar to the current one, and
    /// replays the movement that followed. It uses no waves, so it learns from every scanned enemy.
    pub struct PlayItForwardTargeter as "PlayItForward" {
        /// The nearest-neighbor search that finds similar situations.
        search as "search": KnnStore = {
            axes: [
                {by: "speed", weight: 3},
                {by: "acceleration", weight: 1},
                {by: "turn-rate", weight: 4},
                {by: "wall-ahead", weight: 4, bend: 1},
                {by: "wall-behind", weight: 1, bend: 1},
                {by: "time-since-reversal", weight: 2},
                {by: {kind: "recent-distance", turns: 20}, weight: 2},
                {by: "attacker-bearing", weight: 1},
                {by: "distance", weight: 1},
            ],
            max_k: 30,
            capacity: 8000,
        }, primary;
        /// Whether to aim at the most probable hit on any enemy, instead of only at the radar's
        /// target.
        target_any_enemy as "any_enemy": bool = true, primary;
    }
    state {
        histories: PerOpponent<OpponentHistory>,
    }
}

#[derive(Clone)]
struct OpponentHistory {
    movement: MovementHistory,
    knn_store: KnnStore,
    /// For each stored situation, its index in `movement`, and whether the enemy was moving
    /// clockwise around this tank.
    sample_references: PagedLog<(u32, bool)>,
    /// The round and time of the latest stored situation.
    latest: (u32, u32),
}

/// A situation is stored after this delay, when there is subsequent movement to replay.
const STORAGE_DELAY_TURNS: u32 = 30;
/// An enemy whose latest scan is older than this has an unknown position.
const MAX_SCAN_AGE_TURNS: u32 = 12;
/// An enemy that is more than this many times as distant as the radar's target is skipped.
const MAX_DISTANCE_RATIO: f64 = 1.6;

impl PositionPredictor for PlayItForwardTargeter {
    fn predict_positions(
        &self,
        target: &Opponent,
        aimed_wave: &Wave,
        world_model: &WorldModel,
        knn_cache: &KnnQueryCache,
        accumulator: &mut AngleAccumulator,
    ) {
        for enemy in world_model
            .iter_living_opponents()
            .filter(|enemy| self.target_any_enemy || enemy.id == target.id)
        {
            let wave = &Wave::new(
                aimed_wave.origin,
                aimed_wave.fire_time,
                aimed_wave.power,
                enemy.history.get_nearest_snapshot(aimed_wave.fire_time - 1),
            );
            if world_model.get_scan_age(enemy) > MAX_SCAN_AGE_TURNS
                || wave.distance > MAX_DISTANCE_RATIO * aimed_wave.distance
            {
                continue;
            }
            let first_index = accumulator.get_prediction_count();
            if let Some(history) = self.histories.get(enemy.id) {
                history.knn_store.visit_neighbors(
                    &FeatureContext { wave, history: &enemy.history, world_model },
                    knn_cache,
                    |neighbor| {
                        let Some(&(sample_index, is_clockwise)) =
                            history.sample_references.get(neighbor.sample_index)
                        else {
                            return;
                        };
                        let is_mirrored = is_clockwise != (wave.direction > 0.0);
                        if let Some(intercept_point) = history.movement.find_intercept(
                            sample_index,
                            is_mirrored,
                            wave,
                            world_model.get_field(),
                        ) {
                            accumulator.add_prediction(intercept_point, neighbor.compute_weight());
                        }
                    },
                );
            }
            if accumulator.get_prediction_count() == first_index {
                accumulator.add_prediction(enemy.get_position(), 1.0);
            }
            // A closer enemy has more weight: it is easier to hit, and more likely to hit this
            // tank.
            accumulator.normalize_weights(first_index, (100.0 / wave.distance.max(1.0)) as f32);
        }
    }
}

impl Part for PlayItForwardTargeter {
    fn declare_requirements(&self, requirements: &mut PartRequirements) {
        // `needs_enemy_waves` also enables this tank's own history.
        (requirements.needs_history, requirements.needs_enemy_waves) = (true, true);
        requirements.memory_bound += self.search.estimate_memory_bound();
        requirements.memory_bound +=
            MovementHistory::estimate_memory_bound(RADAR_SWEEP_TURNS * self.search.get_capacity());
    }

    fn update_state(&mut self, context: &mut PartContext) {
        let world_model = context.world_model;
        for enemy in
            world_model.iter_living_opponents().filter(|enemy| world_model.get_scan_age(enemy) == 0)
        {
            let history = self.histories.get_or_insert_with(enemy.id, || OpponentHistory {
                movement: MovementHistory::default(),
                knn_store: self.search.clone_for_opponent(&world_model.rules),
                sample_references: PagedLog::default(),
                latest: (0, 0),
            });
            let capacity = history.knn_store.get_capacity();
            history.movement.record_new_turns(
                world_model.round,
                &enemy.history,
                RADAR_SWEEP_TURNS * capacity,
                |_| {},
            );
            let snapshot = world_model
                .time
                .checked_sub(STORAGE_DELAY_TURNS)
                .and_then(|time| enemy.history.find_last_scan(time));
            if let Some(snapshot) =
                snapshot.filter(|snapshot| (world_model.round, snapshot.time) > history.latest)
            {
                let origin =
                    world_model.own_history.get_nearest_snapshot(snapshot.time).motion.position;
                let wave = &Wave::new(origin, snapshot.time + 1, 2.0, snapshot);
                history.knn_store.add_point(&FeatureContext {
                    wave,
                    history: &enemy.history,
                    world_model,
                });
                let sample_index = (history.movement.get_sample_count() - 1)
                    .wrapping_sub(world_model.time - snapshot.time);
                history.sample_references.push((sample_index, wave.direction > 0.0), capacity);
                history.latest = (world_model.round, snapshot.time);
            }
        }
    }

    fn write_debug_output(&self, world_model: &WorldModel, debug_output: &mut DebugOutput) {
        self.draw_predictions(world_model, debug_output);
    }
}
