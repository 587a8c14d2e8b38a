//! Wave surfing (ABC): moves to where the enemy's bullets are least likely to be.
//!
//! [`estimator_weights`] combines the estimated probabilities of a bullet at each angle of a wave,
//! [`prediction`] simulates a movement and the angles at which it would be hit, and [`search`]
//! finds the plan with the lowest cost.

mod estimator_weights;
mod prediction;
mod search;

use arrayvec::ArrayVec;
use estimator_weights::EstimatorWeights;
use prediction::{PredictionState, SurfContext};
use search::{MovementPlan, PlanSearch};
use wavebreak_params::{choice, params};
use wavebreak_protocol::physics::{self, MAX_SPEED};
use wavebreak_protocol::{KinematicState, MovementCommand};

use super::orbit::OrbitDirection;
use crate::context::{
    DangerEstimator, Drive, MAX_SURFED_WAVES, Part, PartContext, SurfedWave, TopPlans, WaveKey,
    compute_search_movement,
};
use crate::diagnostics::{DebugGeometry, DebugOutput, Layer};
use crate::learning::KnnQueryCache;
use crate::perception::{EnemyWave, Opponent, PartRequirements, WorldModel};

choice! {
    /// The set of movements that a surfing drive evaluates.
    pub enum SurfingStyle {
        /// Repeatedly evaluates continuing the orbit, stopping and reversing.
        True = "true-surfing",
        /// Selects the safest reachable position, and drives straight to it.
        GoTo = "go-to",
        /// Selects the time at which to stop or reverse along the orbit.
        Path = "path",
    }
}

params! {
    /// Tracks the enemy's shots as waves, learns where the enemy aims, and moves to the position
    /// with the lowest danger.
    pub struct SurfingDrive as "Surfing" {
        /// The set of movements that the drive evaluates.
        style as "style": SurfingStyle = "true-surfing", primary;
        /// The number of waves that each plan covers.
        wave_count as "waves": u32 = 2, in 1..=3, primary;
        /// The preferred distance from the enemy, in pixels. A greater distance leaves more time to
        /// dodge.
        distance as "distance": f64 = 500, in 100..=1000 "px", primary;
        /// The estimators of where the enemy fires. Their weighted estimates are summed.
        danger_estimators as "dangers": Vec<Box<dyn DangerEstimator>> = ["bullets", "detector"], in 1..=16;
        /// The exponent on each estimator's recent accuracy, which multiplies its weight. At 0,
        /// accuracy has no effect.
        accuracy_exponent as "trust": f32 = 2, in 0..=6;
        /// The relative weight of the probability that a bullet is where no estimator predicts it.
        baseline_danger as "doubt": f32 = 0.03, in 0.001..=1;
        /// Whether angles that the tank's own bullets clear of enemy bullets count as safe.
        bullet_shadows as "shadows": bool = true;
        /// Whether to predict shots from the enemy's gun heat, and so start dodging two turns
        /// before a shot is detected.
        gun_heat_waves as "heat_waves": bool = true;
        /// The maximum fraction of the tank's speed that is directed out of the orbit to reach the
        /// preferred distance.
        max_radial_fraction as "retreat": f64 = 0.45, in 0..=0.7;
        /// The weight of the penalty for a path that ends closer to the enemy.
        proximity_penalty as "shyness": f64 = 2, in 0..=10;
        /// The look-ahead distance of wall smoothing, in pixels.
        wall_stick as "wall_stick": f64 = 150, in 20..=200 "px";
        /// The number of turns between the times at which stopping or reversing is evaluated.
        decision_interval as "stride": u32 = 2, in 1..=10 "turns";
        /// The number of best paths past one wave that the search extends to the next wave.
        beam_width as "branches": u32 = 3, in 1..=10;
    }
    state {
        estimator_weights: EstimatorWeights,
        /// Sorted by time to impact, so the waves that are already passing precede those that the
        /// plan covers.
        surfed_waves: Vec<SurfedWave>,
        plan: MovementPlan,
        /// The time and the state that the last command should produce.
        expected_state: Option<(u32, KinematicState)>,
        search: PlanSearch,
    }
}

fn get_wave_key(shooter: &Opponent, enemy_wave: &EnemyWave) -> WaveKey {
    (shooter.id, enemy_wave.wave.shot_count, enemy_wave.wave.is_real)
}

impl SurfingDrive {
    /// Updates `surfed_waves`. Returns whether a wave, its profile or its shadows changed.
    fn update_surfed_waves(&mut self, world_model: &WorldModel, knn_cache: &KnnQueryCache) -> bool {
        let mut nearest_waves = ArrayVec::<_, MAX_SURFED_WAVES>::new();
        for shooter in world_model.opponents.iter() {
            let gun_heat_wave = shooter.gun.heat_wave.as_ref().filter(|_| self.gun_heat_waves);
            for enemy_wave in shooter.gun.active_waves.iter().chain(gun_heat_wave) {
                let turns_to_impact = enemy_wave
                    .wave
                    .compute_turns_to_reach(world_model.get_own_position(), world_model.time);
                let index = nearest_waves
                    .partition_point(|&(other_turns, _, _)| other_turns <= turns_to_impact);
                if index < MAX_SURFED_WAVES {
                    nearest_waves.truncate(MAX_SURFED_WAVES - 1);
                    nearest_waves.insert(index, (turns_to_impact, shooter, enemy_wave));
                }
            }
        }
        let passing_count =
            nearest_waves.partition_point(|&(turns_to_impact, _, _)| turns_to_impact <= 0.0);
        nearest_waves.truncate(passing_count + self.wave_count as usize);

        let mut has_new_data = false;
        for (index, &(_, shooter, enemy_wave)) in nearest_waves.iter().enumerate() {
            let (key, model_version) =
                (get_wave_key(shooter, enemy_wave), self.estimator_weights.observed_bullet_count);
            let existing_index = self.surfed_waves.iter().position(|surfed_wave| {
                surfed_wave.key == key && surfed_wave.model_version == model_version
            });
            let existing_index = existing_index.unwrap_or_else(|| {
                let profile = self.estimator_weights.compute_profile(
                    &self.danger_estimators,
                    self.accuracy_exponent,
                    self.baseline_danger,
                    shooter,
                    enemy_wave,
                    world_model,
                    knn_cache,
                );
                self.surfed_waves.push(SurfedWave {
                    key,
                    wave: enemy_wave.wave,
                    shadow_version: u32::MAX,
                    model_version,
                    profile,
                });
                self.surfed_waves.len() - 1
            });
            if existing_index != index {
                self.surfed_waves.swap(index, existing_index);
            }
            let (surfed_wave, shadow_version) = (
                &mut self.surfed_waves[index],
                if self.bullet_shadows { enemy_wave.shadow_version } else { 0 },
            );
            if std::mem::replace(&mut surfed_wave.shadow_version, shadow_version) != shadow_version
            {
                // A bullet collision after the wave has reached the tank gives no protection.
                let impact_time = f64::from(world_model.time) + nearest_waves[index].0;
                let shadows = enemy_wave
                    .shadows
                    .iter()
                    .filter(|shadow| self.bullet_shadows && f64::from(shadow.time) < impact_time);
                surfed_wave.profile.apply_shadows(shadows);
                has_new_data = true;
            }
        }
        self.surfed_waves.truncate(nearest_waves.len());
        has_new_data
    }

    fn create_surf_context<'a>(&'a self, world_model: &WorldModel) -> SurfContext<'a> {
        let compute_weight = |surfed_wave: &SurfedWave| {
            let turns_to_impact = surfed_wave
                .wave
                .compute_turns_to_reach(world_model.get_own_position(), world_model.time)
                .max(0.0);
            physics::compute_bullet_damage(surfed_wave.wave.power).max(0.5)
                / (4.0 + turns_to_impact).sqrt()
        };
        SurfContext {
            drive: self,
            weights: self.surfed_waves.iter().map(compute_weight).collect(),
            field: world_model.get_field(),
            enemy: world_model.get_target().map(|target| {
                (target.get_position(), world_model.get_distance_to(target).min(self.distance))
            }),
        }
    }

    /// Returns the movement when there are no waves: continues the orbit toward `distance`.
    fn compute_idle_movement(&self, world_model: &WorldModel) -> MovementCommand {
        let Some(target) = world_model.get_target() else {
            return compute_search_movement(world_model);
        };
        let clockwise_component = world_model
            .own_history
            .get_latest_snapshot()
            .get_course()
            .perp_dot(world_model.get_own_position() - target.get_position());
        OrbitDirection { is_counterclockwise: clockwise_component < 0.0 }.compute_orbit_movement(
            world_model,
            self.distance,
            self.wall_stick,
            MAX_SPEED,
        )
    }
}

impl Part for SurfingDrive {
    fn declare_requirements(&self, requirements: &mut PartRequirements) {
        requirements.needs_enemy_waves = true;
        requirements.needs_shadows |= self.bullet_shadows;
        requirements.needs_heat_waves |= self.gun_heat_waves;
        self.danger_estimators
            .iter()
            .for_each(|estimator| estimator.declare_requirements(requirements));
    }

    fn update_state(&mut self, context: &mut PartContext) {
        if context.world_model.is_new_round {
            self.surfed_waves.clear();
        }
        self.estimator_weights.update_estimators(
            &mut self.danger_estimators,
            self.accuracy_exponent,
            context,
        );
    }

    fn write_debug_output(&self, world_model: &WorldModel, debug_output: &mut DebugOutput) {
        let surf_context = self.create_surf_context(world_model);
        let start_state =
            PredictionState::new(world_model.own_status.motion, world_model.time, &surf_context);
        let path = self.plan.predict_path(&start_state, &surf_context);
        for surfed_wave in &self.surfed_waves {
            debug_output.add_shape(
                Layer::Danger,
                1.0,
                surfed_wave.profile.to_debug_geometry(&surfed_wave.wave, world_model.time),
            );
        }
        if let Some(&last_position) = path.last().filter(|_| !self.surfed_waves.is_empty()) {
            search::draw_candidates(start_state, &surf_context, debug_output);
            debug_output.add_path(
                Layer::Plan,
                1.0,
                [world_model.get_own_position()].into_iter().chain(path.iter().copied()),
            );
            debug_output.add_shape(
                Layer::Plan,
                1.0,
                DebugGeometry::Dot { position: last_position.into() },
            );
        }
        // When no wave is approaching, the panels show a hypothetical shot fired on this turn.
        let is_approaching = |(_, enemy_wave): &(_, &EnemyWave)| {
            !enemy_wave.wave.has_reached_point(world_model.get_own_position(), world_model.time)
        };
        let Some(enemy) = world_model.get_inspected_opponent() else { return };
        let predicted_wave = world_model.create_predicted_wave(enemy);
        let (shooter, enemy_wave) =
            world_model.iter_enemy_waves().find(is_approaching).unwrap_or((enemy, &predicted_wave));
        let crossing = path
            .iter()
            .zip(world_model.time + 1..)
            .find(|&(&position, time)| enemy_wave.wave.has_reached_point(position, time));
        let planned_offset =
            crossing.map(|(&position, _)| enemy_wave.wave.compute_offset(position));
        let profile = self.estimator_weights.compute_profile(
            &self.danger_estimators,
            self.accuracy_exponent,
            self.baseline_danger,
            shooter,
            enemy_wave,
            world_model,
            &KnnQueryCache::default(),
        );
        debug_output.add_part_panel(|setup_path| {
            profile.to_inspector_data(
                setup_path,
                shooter,
                &enemy_wave.wave,
                planned_offset,
                self.estimator_weights.last_guess_factor,
            )
        });
        for (index, estimator) in self.danger_estimators.iter().enumerate() {
            debug_output.write_nested_part("dangers", Some(index), &|out| {
                estimator.write_wave_debug_output(shooter, enemy_wave, world_model, out)
            });
        }
    }
}

impl Drive for SurfingDrive {
    fn compute_movement(&mut self, context: &mut PartContext) -> MovementCommand {
        let world_model = context.world_model;
        let has_new_data = self.update_surfed_waves(world_model, &context.shared_state.knn_cache);
        if self.surfed_waves.is_empty() {
            self.plan = MovementPlan::default();
            return self.compute_idle_movement(world_model);
        }
        let current_state = (world_model.time, world_model.own_status.motion);
        let is_plan_valid = !has_new_data
            && self.expected_state == Some(current_state)
            && self.plan.is_valid_at(world_model.time);
        if !is_plan_valid
            || self.style == SurfingStyle::True
                && world_model.time.is_multiple_of(self.decision_interval)
        {
            let mut search = std::mem::take(&mut self.search);
            let surf_context = self.create_surf_context(world_model);
            let mut top_plans =
                world_model.requirements.needs_surf_search_result.then(TopPlans::default);
            let plan = search.find_lowest_cost_plan(
                PredictionState::new(current_state.1, current_state.0, &surf_context),
                &surf_context,
                &mut top_plans,
            );
            if let Some(top_plans) = top_plans {
                context.shared_state.surf_search_result.surfed_waves.clone_from(&self.surfed_waves);
                context.shared_state.surf_search_result.plans = top_plans;
            }
            (self.plan, self.search) = (plan, search);
        }
        context.shared_state.surf_search_result.time = Some(world_model.time);
        let command = self.plan.compute_movement(
            &current_state.1,
            world_model.time,
            self,
            world_model.get_field(),
        );
        self.expected_state = Some((
            world_model.time + 1,
            current_state.1.predict_next(command, world_model.get_field()),
        ));
        command
    }
}
