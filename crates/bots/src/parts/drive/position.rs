//! Drives that select a destination and ignore bullets.

use std::f64::consts::TAU;

use wavebreak_params::params;
use wavebreak_protocol::physics::{MAX_SPEED, TANK_HALF_SIZE, clamp_min};
use wavebreak_protocol::{DVec2, MovementCommand};

use crate::context::{Drive, Part, PartContext, compute_search_movement};
use crate::diagnostics::{DebugGeometry, DebugOutput, Layer};
use crate::math::{find_min_by_cost, generate_directions, steering};
use crate::perception::WorldModel;

fn draw_destination(
    destination: Option<DVec2>,
    world_model: &WorldModel,
    debug_output: &mut DebugOutput,
) {
    if let Some(position) = destination {
        debug_output.add_path(Layer::Plan, 1.0, [world_model.get_own_position(), position]);
        debug_output.add_shape(Layer::Plan, 1.0, DebugGeometry::Dot { position: position.into() });
    }
}

params! {
    /// Moves to a position that is far from the enemy and has space to dodge. Use it while no
    /// bullets are in flight.
    pub struct IdealPositionDrive as "IdealPosition" {
        /// The preferred distance from the enemy, in pixels.
        distance as "distance": f64 = 700, in 100..=1000 "px", primary;
        /// The preferred minimum distance from the walls, in pixels.
        wall_margin as "wall_room": f64 = 60, in 20..=300 "px", primary;
    }
    state {
        destination: Option<DVec2>,
    }
}

impl Part for IdealPositionDrive {
    fn write_debug_output(&self, world_model: &WorldModel, debug_output: &mut DebugOutput) {
        draw_destination(self.destination, world_model, debug_output);
    }
}

impl Drive for IdealPositionDrive {
    fn compute_movement(&mut self, context: &mut PartContext) -> MovementCommand {
        const CANDIDATE_DISTANCE_PIXELS: f64 = 80.0;
        let (world_model, field) = (context.world_model, context.world_model.get_field());
        self.destination = world_model.get_target().and_then(|target| {
            let compute_cost = |candidate: DVec2| {
                let wall_intrusion = (self.wall_margin
                    - candidate.min(field.get_size() - candidate))
                .max(DVec2::ZERO)
                    / self.wall_margin;
                let proximity =
                    self.distance / clamp_min(candidate.distance(target.get_position()), 1.0);
                // Ties go to the current direction, because continuing is faster than turning.
                let turn_cost = 1.0
                    - (candidate - world_model.get_own_position())
                        .dot(world_model.own_status.motion.get_velocity_vector())
                        / (CANDIDATE_DISTANCE_PIXELS * MAX_SPEED);
                clamp_min(proximity, 1.0) + 0.5 * wall_intrusion.length_squared() + 0.01 * turn_cost
            };
            let candidates = generate_directions(0.0, 16).map(|course| {
                field.clamp_point(
                    world_model.get_own_position() + course * CANDIDATE_DISTANCE_PIXELS,
                    TANK_HALF_SIZE + 4.0,
                )
            });
            find_min_by_cost(
                [world_model.get_own_position()].into_iter().chain(candidates),
                compute_cost,
            )
        });
        match (self.destination, world_model.get_target()) {
            (Some(destination), Some(target)) if destination == world_model.get_own_position() => {
                steering::steer_perpendicular(&world_model.own_status.motion, target.get_position())
            }
            (Some(destination), _) => {
                steering::steer_to_point(&world_model.own_status.motion, destination)
            }
            (None, Some(_)) => MovementCommand::STOP,
            (None, None) => compute_search_movement(world_model),
        }
    }
}

params! {
    /// Moves along the sum of repulsive forces from every enemy and from the walls.
    pub struct AntiGravityDrive as "AntiGravity" {
        /// The repulsive force of a wall, relative to that of an enemy at the same distance.
        wall_force as "walls": f64 = 0.15, in 0..=2, primary;
        /// The force around the target, relative to the target's repulsive force. It keeps the tank
        /// from stopping.
        tangential_force as "swirl": f64 = 1, in 0..=5, primary;
        /// The probability on each turn that the tangential force reverses.
        reversal_probability as "reverse_chance": f64 = 0.03, in 0..=0.5;
    }
    state {
        is_counterclockwise: bool,
        net_force: DVec2,
    }
}

impl Part for AntiGravityDrive {
    fn write_debug_output(&self, world_model: &WorldModel, debug_output: &mut DebugOutput) {
        draw_destination(
            self.net_force
                .try_normalize()
                .map(|direction| world_model.get_own_position() + direction * 80.0),
            world_model,
            debug_output,
        );
    }
}

impl Drive for AntiGravityDrive {
    fn compute_movement(&mut self, context: &mut PartContext) -> MovementCommand {
        let (world_model, position) = (context.world_model, context.world_model.get_own_position());
        self.is_counterclockwise ^= context.rng.sample_bool(self.reversal_probability);
        let direction = if self.is_counterclockwise { -1.0 } else { 1.0 };
        let compute_repulsion = |source: DVec2| {
            (position - source).normalize_or_zero()
                / clamp_min(position.distance_squared(source), 1.0)
        };
        let far_wall_distances = world_model.get_field().get_size() - position;
        self.net_force = ((position * position).recip()
            - (far_wall_distances * far_wall_distances).recip())
            * self.wall_force;
        self.net_force += world_model
            .iter_living_opponents()
            .map(|enemy| compute_repulsion(enemy.get_position()))
            .sum::<DVec2>();
        self.net_force -= world_model.get_target().map_or(DVec2::ZERO, |target| {
            compute_repulsion(target.get_position()).perp() * direction * self.tangential_force
        });
        let Some(course) = self.net_force.try_normalize() else { return MovementCommand::STOP };
        let wall_distance =
            steering::compute_wall_distance(position, course, world_model.get_field());
        steering::steer_along(
            &world_model.own_status.motion,
            course,
            (wall_distance / 4.0).min(MAX_SPEED),
        )
    }
}

params! {
    /// Evaluates positions around the tank and drives to the one with the lowest risk: far from
    /// strong enemies, across their lines of fire, and not the nearest target of any. It is
    /// designed for melee.
    pub struct MinimumRiskDrive as "MinimumRisk" {
        /// The maximum distance from the tank to a candidate position, in pixels.
        max_candidate_distance as "stride": f64 = 170, in 40..=400 "px", primary;
        /// The number of candidate positions in each evaluation.
        candidate_count as "spots": u32 = 24, in 4..=100;
        /// The additional relative risk of being an enemy's nearest target.
        nearest_target_penalty as "attention": f64 = 3, in 0..=10, primary;
        /// The additional relative risk of driving along an enemy's line of fire instead of across
        /// it.
        line_of_fire_penalty as "line_of_fire" label "Line-of-fire penalty": f64 = 1.5, in 0..=10;
        /// The weight of the risk of returning to the position at which the current move started.
        previous_position_penalty as "restlessness": f64 = 0.3, in 0..=5;
    }
    state {
        destination: Option<DVec2>,
        previous_position: DVec2,
        /// The heading of the first candidate in the latest evaluation, in radians.
        first_candidate_heading: f64,
    }
}

impl MinimumRiskDrive {
    /// Returns a function that computes the risk of a position from `world_model`.
    fn create_risk_function<'a>(
        &'a self,
        world_model: &'a WorldModel,
    ) -> impl Fn(DVec2) -> f64 + 'a {
        let position = world_model.get_own_position();
        // For each enemy: its position, relative strength, direction to this tank, and squared
        // distance to the nearest other enemy.
        let enemies: arrayvec::ArrayVec<_, { wavebreak_protocol::MAX_TANKS as usize }> =
            (world_model.iter_living_opponents())
                .map(|enemy| {
                    let enemy_position = enemy.get_position();
                    let other_enemies =
                        world_model.iter_living_opponents().filter(|other| other.id != enemy.id);
                    let nearest_distance_squared = other_enemies
                        .map(|other| other.get_position().distance_squared(enemy_position))
                        .fold(f64::INFINITY, f64::min);
                    let strength = ((enemy.get_latest_snapshot().energy + 10.0)
                        / (world_model.own_status.energy + 10.0))
                        .clamp(0.5, 2.0);
                    (
                        enemy_position,
                        strength,
                        (position - enemy_position).normalize_or_zero(),
                        nearest_distance_squared,
                    )
                })
                .collect();
        move |candidate| {
            let course = (candidate - position).normalize_or_zero();
            let enemy_risks = enemies.iter().map(
                |&(enemy_position, strength, line_of_fire, nearest_distance_squared)| {
                    let distance_squared =
                        clamp_min(candidate.distance_squared(enemy_position), 1.0);
                    let alignment = course.dot(line_of_fire).abs();
                    let target_factor = if distance_squared < 1.2 * nearest_distance_squared {
                        1.0 + self.nearest_target_penalty
                    } else {
                        1.0
                    };
                    strength * target_factor * (1.0 + self.line_of_fire_penalty * alignment)
                        / distance_squared
                },
            );
            enemy_risks.sum::<f64>()
                + self.previous_position_penalty
                    / (candidate.distance_squared(self.previous_position) + 400.0)
        }
    }

    fn generate_candidates<'a>(
        &'a self,
        world_model: &'a WorldModel,
    ) -> impl Iterator<Item = DVec2> + 'a {
        let nearest_distance = world_model
            .iter_living_opponents()
            .map(|enemy| world_model.get_distance_to(enemy))
            .fold(f64::INFINITY, f64::min);
        let candidate_distance = self.max_candidate_distance.min(0.8 * nearest_distance).max(40.0);
        let directions = generate_directions(self.first_candidate_heading, self.candidate_count)
            .zip([1.0, 0.6].into_iter().cycle());
        directions
            .map(move |(course, distance_fraction)| {
                world_model.get_own_position() + course * candidate_distance * distance_fraction
            })
            .filter(|&candidate| {
                world_model.get_field().contains_point(candidate, TANK_HALF_SIZE + 8.0)
            })
    }
}

impl Part for MinimumRiskDrive {
    fn update_state(&mut self, context: &mut PartContext) {
        if context.world_model.is_new_round {
            (self.destination, self.previous_position) =
                (None, context.world_model.get_own_position());
        }
    }

    fn write_debug_output(&self, world_model: &WorldModel, debug_output: &mut DebugOutput) {
        let compute_risk = self.create_risk_function(world_model);
        let min_risk =
            self.generate_candidates(world_model).map(&compute_risk).fold(f64::INFINITY, f64::min);
        for candidate in self.generate_candidates(world_model) {
            debug_output.add_shape(
                Layer::Candidates,
                (min_risk + 1e-12) / (compute_risk(candidate) + 1e-12),
                DebugGeometry::Dot { position: candidate.into() },
            );
        }
        draw_destination(self.destination, world_model, debug_output);
    }
}

impl Drive for MinimumRiskDrive {
    fn compute_movement(&mut self, context: &mut PartContext) -> MovementCommand {
        const REPLAN_INTERVAL_TURNS: u32 = 4;
        let world_model = context.world_model;
        let has_arrived = |destination: &mut DVec2| {
            destination.distance(world_model.get_own_position()) < 20.0
                || world_model.collision.is_some()
        };
        if self.destination.take_if(has_arrived).is_some()
            || self.destination.is_none()
            || world_model.time.is_multiple_of(REPLAN_INTERVAL_TURNS)
        {
            self.first_candidate_heading = context.rng.sample_range(0.0, TAU);
            let (compute_risk, previous_destination) =
                (self.create_risk_function(world_model), self.destination);
            // Hysteresis: a new destination must have 15% less risk, or the tank would oscillate.
            let best_destination = find_min_by_cost(
                self.generate_candidates(world_model).chain(previous_destination),
                |candidate| {
                    compute_risk(candidate)
                        * if Some(candidate) == previous_destination { 0.85 } else { 1.0 }
                },
            );
            drop(compute_risk);
            if best_destination != previous_destination {
                (self.destination, self.previous_position) =
                    (best_destination, world_model.get_own_position());
            }
        }
        self.destination.map_or(MovementCommand::STOP, |destination| {
            steering::steer_to_point(&world_model.own_status.motion, destination)
        })
    }
}
