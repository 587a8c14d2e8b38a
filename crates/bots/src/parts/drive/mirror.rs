//! Mirror movement, and the anti-mirror drive that exploits it.

use arrayvec::ArrayVec;
use wavebreak_engine::SeededRng;
use wavebreak_params::params;
use wavebreak_protocol::physics::{self, MAX_SPEED, TANK_HALF_SIZE};
use wavebreak_protocol::{Battlefield, DVec2, KinematicState, MovementCommand, angle};

use crate::context::{Drive, Part, PartContext, PlannedPath, compute_search_movement};
use crate::math::steering;
use crate::perception::{PartRequirements, WorldModel};

params! {
    /// Follows the enemy's reflection through the center of the field, so it dodges as well as the
    /// enemy does.
    pub struct MirrorDrive as "Mirror" {}
}

impl Part for MirrorDrive {}

impl Drive for MirrorDrive {
    fn compute_movement(&mut self, context: &mut PartContext) -> MovementCommand {
        /// The number of turns over which the position error is corrected.
        const CATCH_UP_TURNS: f64 = 6.0;
        let (world_model, own_state) =
            (context.world_model, &context.world_model.own_status.motion);
        let Some(target) = world_model.get_target() else {
            return compute_search_movement(world_model);
        };
        let enemy_state = &target.get_latest_snapshot().motion;
        let position_error =
            world_model.get_field().reflect_point(enemy_state.position) - own_state.position;
        let desired_velocity = position_error / CATCH_UP_TURNS - enemy_state.get_velocity_vector();
        // At low speed the tank aligns with the enemy's heading, to be ready for its next move.
        let facing = enemy_state.facing * enemy_state.facing.dot(desired_velocity).signum();
        let course = (desired_velocity + facing * 2.0).normalize_or(own_state.facing);
        let wall_distance = steering::compute_wall_distance(
            own_state.position,
            own_state.facing * own_state.facing.dot(course).signum(),
            world_model.get_field(),
        );
        steering::steer_along(
            own_state,
            course,
            desired_velocity.dot(own_state.facing).abs().min(MAX_SPEED).min(wall_distance / 2.5),
        )
    }
}

/// The number of turns planned ahead, which exceeds a bullet's flight time across the field.
const HORIZON_TURNS: usize = 100;
const MAX_SEGMENT_TURNS: usize = 24;

params! {
    /// Plans its path far ahead, so that the anti-mirror gun can predict a mirroring enemy. Each
    /// path segment is the candidate that simple targeting would hit least.
    pub struct AntiMirrorDrive as "AntiMirror" {
        /// The preferred distance from the tank's own reflection, in pixels.
        distance as "distance": f64 = 450, in 150..=1000 "px", primary;
        /// The number of random candidates evaluated for each path segment.
        candidate_count as "choices": u32 = 8, in 1..=30;
    }
}

impl AntiMirrorDrive {
    fn generate_segment(
        &self,
        mut state: KinematicState,
        field: Battlefield,
        rng: &mut SeededRng,
    ) -> ArrayVec<(KinematicState, MovementCommand), MAX_SEGMENT_TURNS> {
        let (direction, speed) =
            (rng.sample_sign(), if rng.sample_bool(0.15) { 0.0 } else { MAX_SPEED });
        let simulate_step = |_| {
            let retreat = steering::create_distance_controller(self.distance / 2.0, 0.5);
            let course = steering::compute_orbit_direction(
                state.position,
                field.get_center(),
                direction,
                retreat,
            );
            let command = steering::steer_along(
                &state,
                steering::smooth_walls(state.position, course, direction, 130.0, field),
                speed,
            );
            let next_state = state.predict_next(command, field);
            (std::mem::replace(&mut state, next_state), command)
        };
        (0..6 + rng.sample_index(MAX_SEGMENT_TURNS as u32 - 5)).map(simulate_step).collect()
    }

    /// Returns the mean number of head-on, linear and circular shots per turn that would hit the
    /// tank along `segment`.
    fn estimate_hit_risk(
        segment: &[(KinematicState, MovementCommand)],
        plan: &PlannedPath,
        world_model: &WorldModel,
    ) -> f64 {
        let bullet_speed = physics::compute_bullet_speed(
            world_model.get_target().map_or(2.0, |target| target.gun.power),
        );
        let start_time = world_model.time + plan.steps.len() as u32;
        let estimate_hits = |((state, _), time): (&(KinematicState, MovementCommand), u32)| {
            let line_of_fire =
                state.position - world_model.get_field().reflect_point(state.position);
            let flight_time = (line_of_fire.length() / bullet_speed).max(1.0);
            let aim_time =
                time.saturating_sub(flight_time as u32 + 1).min(start_time.saturating_sub(1));
            let Some((aim_state, previous_state)) = plan
                .get_state_at(aim_time, world_model)
                .zip(plan.get_state_at(aim_time.saturating_sub(1), world_model))
            else {
                return 0.0;
            };
            let half_turn = angle::normalize_relative(aim_state.heading - previous_state.heading)
                * flight_time
                / 2.0;
            let chord = if half_turn.abs() > 1e-6 { libm::sin(half_turn) / half_turn } else { 1.0 };
            let circular_velocity =
                angle::to_direction(aim_state.heading + half_turn) * aim_state.velocity * chord;
            let compute_miss_distance = |velocity: DVec2| {
                let predicted_position = world_model
                    .get_field()
                    .clamp_point(aim_state.position + velocity * flight_time, TANK_HALF_SIZE);
                (predicted_position - state.position).perp_dot(line_of_fire)
                    / line_of_fire.length().max(1.0)
                    / (2.0 * TANK_HALF_SIZE)
            };
            [DVec2::ZERO, aim_state.get_velocity_vector(), circular_velocity]
                .map(compute_miss_distance)
                .map(|miss| 1.0 / (1.0 + miss * miss * miss * miss))
                .iter()
                .sum()
        };
        segment.iter().zip(start_time..).map(estimate_hits).sum::<f64>() / segment.len() as f64
    }
}

impl Part for AntiMirrorDrive {
    fn declare_requirements(&self, requirements: &mut PartRequirements) {
        requirements.needs_enemy_waves = true;
        requirements.memory_bound.fixed_bytes += 16 << 10;
    }
}

impl Drive for AntiMirrorDrive {
    fn compute_movement(&mut self, context: &mut PartContext) -> MovementCommand {
        let (world_model, plan) = (context.world_model, &mut context.shared_state.planned_path);
        plan.steps.pop_front();
        if plan.start_time + 1 != world_model.time
            || plan.steps.front().is_some_and(|step| step.0 != world_model.own_status.motion)
        {
            plan.steps.clear();
        }
        plan.start_time = world_model.time;
        while plan.steps.len() < HORIZON_TURNS {
            let end_state =
                plan.steps.back().map_or(world_model.own_status.motion, |&(state, command)| {
                    state.predict_next(command, world_model.get_field())
                });
            let segments = (0..self.candidate_count)
                .map(|_| self.generate_segment(end_state, world_model.get_field(), context.rng));
            let scored_segments = segments
                .map(|segment| (Self::estimate_hit_risk(&segment, plan, world_model), segment));
            let best = scored_segments.min_by(|a, b| a.0.total_cmp(&b.0));
            plan.steps.extend(best.into_iter().flat_map(|(_, segment)| segment));
        }
        plan.steps[0].1
    }
}
