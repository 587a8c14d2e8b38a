//! A drive that escapes from a rammer.

use arrayvec::ArrayVec;
use wavebreak_engine::Hitbox;
use wavebreak_params::params;
use wavebreak_protocol::physics::{self, MAX_SPEED, TANK_HALF_SIZE, clamp_min};
use wavebreak_protocol::{Battlefield, DVec2, KinematicState, MovementCommand, angle};

use super::ram::RamDrive;
use crate::context::{Drive, Part, PartContext, compute_search_movement};
use crate::diagnostics::{DebugOutput, Layer};
use crate::learning::TargetingScores;
use crate::math::{find_min_by_cost, generate_directions, steering};
use crate::perception::{Opponent, PartRequirements, WorldModel};

params! {
    /// Escapes from a rammer. Simulates the pursuit for each escape path, including the shots of
    /// simple targeting, and selects the path with the lowest cost.
    pub struct RamEscapeDrive as "RamEscape" {
        /// The number of turns of the pursuit to simulate.
        horizon as "horizon": u32 = 36, in 5..=60 "turns", primary;
        /// The distance, in pixels, at which half of the enemy's future shots are expected to hit.
        danger_distance as "danger_distance": f64 = 90, in 40..=300 "px", primary;
        /// The cost, in points of damage, of ending the simulated pursuit against one wall.
        wall_penalty as "wall_dread": f64 = 3, in 0..=30;
        /// The look-ahead distance of wall smoothing, in pixels.
        wall_stick as "wall_stick": f64 = 130, in 20..=200 "px";
        /// The drive that models the rammer's movement.
        rammer as "rammer": RamDrive = {turning_speed: 6};
    }
    state {
        targeting_scores: TargetingScores,
        selected_candidate: Option<EscapeCandidate>,
        /// The time of the last selection, and a key of the enemy's fired and predicted shots at
        /// that time.
        last_selection: (u32, u32),
    }
}

#[derive(Clone, Copy)]
struct EscapeCandidate {
    path_kind: EscapePathKind,
    /// The direction of wall smoothing: 1 for clockwise, -1 for counterclockwise.
    direction: f64,
}

#[derive(Clone, Copy)]
enum EscapePathKind {
    Straight {
        course: DVec2,
    },
    /// Orbits the pursuer, with `radial_fraction` of the course directed away from it.
    Spiral {
        radial_fraction: f64,
    },
    /// Turns at the maximum rate for `speed`, forward or backward by `velocity_sign`.
    Curve {
        velocity_sign: f64,
        speed: f64,
    },
}

/// An enemy bullet that may be in flight.
#[derive(Clone, Copy)]
struct PredictedBullet {
    position: DVec2,
    velocity: DVec2,
    /// The bullet's damage times the probability that it exists.
    cost: f64,
}

impl RamEscapeDrive {
    #[inline]
    fn compute_escape_movement(
        &self,
        EscapeCandidate { path_kind, direction }: EscapeCandidate,
        state: &KinematicState,
        pursuer_position: DVec2,
        field: Battlefield,
    ) -> MovementCommand {
        let (course, speed) = match path_kind {
            EscapePathKind::Straight { course } => (course, MAX_SPEED),
            EscapePathKind::Spiral { radial_fraction } => (
                steering::compute_orbit_direction(
                    state.position,
                    pursuer_position,
                    direction,
                    |_| radial_fraction,
                )
                .normalize_or(DVec2::Y),
                MAX_SPEED,
            ),
            EscapePathKind::Curve { velocity_sign, speed } => {
                (state.facing.rotate(DVec2::new(0.96, -0.28 * direction)) * velocity_sign, speed)
            }
        };
        steering::steer_along(
            state,
            steering::smooth_walls(state.position, course, direction, self.wall_stick, field),
            speed,
        )
    }

    /// Returns this tank's position and its distance to the pursuer for each turn of a simulated
    /// pursuit.
    fn simulate_pursuit<'a>(
        &'a self,
        candidate: EscapeCandidate,
        rammer: &Opponent,
        world_model: &'a WorldModel,
    ) -> impl Iterator<Item = (DVec2, f64)> + 'a {
        let (mut own_state, mut enemy_state, field) = (
            world_model.own_status.motion,
            rammer.get_latest_snapshot().motion,
            world_model.get_field(),
        );
        // A tank that would collide with the other keeps its position.
        let simulate_move =
            move |state: KinematicState, command: MovementCommand, other_state: &KinematicState| {
                let next_state = state.predict_next(command, field);
                let separation = other_state.position - next_state.position;
                let is_collision = separation.abs().max_element() < 2.0 * TANK_HALF_SIZE
                    && separation.dot(next_state.get_velocity_vector()) > 0.0;
                if is_collision {
                    KinematicState { position: state.position, velocity: 0.0, ..next_state }
                } else {
                    next_state
                }
            };
        (0..self.horizon).map(move |_| {
            let (escape_command, pursuit_command) = (
                self.compute_escape_movement(candidate, &own_state, enemy_state.position, field),
                self.rammer.compute_intercept_movement(&enemy_state, &own_state, field),
            );
            enemy_state = simulate_move(enemy_state, pursuit_command, &own_state);
            own_state = simulate_move(own_state, escape_command, &enemy_state);
            (own_state.position, own_state.position.distance(enemy_state.position))
        })
    }

    fn select_candidate(
        &self,
        rammer: &Opponent,
        world_model: &WorldModel,
    ) -> Option<EscapeCandidate> {
        /// The points that a rammer gains per turn of contact, including its expected kill bonus.
        const CONTACT_COST_PER_TURN: f64 = 1.5;
        const CONTACT_DISTANCE_PIXELS: f64 = 50.0;
        let mut bullets = ArrayVec::<PredictedBullet, 16>::new();
        for enemy_wave in rammer.gun.active_waves.iter().chain(&rammer.gun.heat_wave) {
            let wave = &enemy_wave.wave;
            for (offset, probability) in self
                .targeting_scores
                .predict_offsets(rammer, enemy_wave, world_model.get_field())
                .filter(|prediction| prediction.1 > 0.04)
            {
                let velocity = angle::to_direction(wave.compute_bearing() + offset) * wave.speed;
                let position =
                    wave.origin + velocity * wave.compute_radius(world_model.time) / wave.speed;
                _ = bullets.try_push(PredictedBullet {
                    position,
                    velocity,
                    cost: f64::from(probability) * physics::compute_bullet_damage(wave.power),
                });
            }
        }
        let compute_cost = |candidate: EscapeCandidate| {
            let (mut bullets, mut cost, mut end_position) =
                (bullets.clone(), 0.0, world_model.get_own_position());
            for (position, distance) in self.simulate_pursuit(candidate, rammer, world_model) {
                // Firing at power 3 does about 1 point of damage per turn.
                let relative_distance = distance / self.danger_distance;
                cost += 1.0 / (1.0 + relative_distance * relative_distance * relative_distance)
                    + if distance < CONTACT_DISTANCE_PIXELS { CONTACT_COST_PER_TURN } else { 0.0 };
                // The hitbox is enlarged by 2 px, because the bullets are only predictions.
                let Hitbox { min, max } = Hitbox::from_center(position);
                let hitbox = Hitbox { min: min - 2.0, max: max + 2.0 };
                bullets.retain(|bullet| {
                    bullet.position += bullet.velocity;
                    let is_hit = hitbox
                        .intersects_segment(bullet.position, bullet.position + bullet.velocity);
                    cost += if is_hit { bullet.cost } else { 0.0 };
                    !is_hit
                });
                end_position = position;
            }
            let wall_distances =
                end_position.min(world_model.get_field().get_size() - end_position);
            let wall_proximity = clamp_min(1.0 - wall_distances.x / 200.0, 0.0)
                + clamp_min(1.0 - wall_distances.y / 200.0, 0.0);
            cost + self.wall_penalty * wall_proximity * wall_proximity
        };
        let straight_paths = generate_directions(
            angle::to_heading(world_model.get_own_position() - rammer.get_position()),
            8,
        )
        .map(|course| EscapePathKind::Straight { course });
        let spirals =
            [0.0, 0.5, 0.85].map(|radial_fraction| EscapePathKind::Spiral { radial_fraction });
        let curves = [(1.0, 8.0), (-1.0, 8.0), (1.0, 5.0), (-1.0, 5.0)]
            .map(|(velocity_sign, speed)| EscapePathKind::Curve { velocity_sign, speed });
        let candidates = straight_paths.chain(spirals).chain(curves).flat_map(|path_kind| {
            [1.0, -1.0].map(|direction| EscapeCandidate { path_kind, direction })
        });
        find_min_by_cost(self.selected_candidate.into_iter().chain(candidates), compute_cost)
    }
}

impl Part for RamEscapeDrive {
    fn declare_requirements(&self, requirements: &mut PartRequirements) {
        (requirements.needs_enemy_waves, requirements.needs_heat_waves) = (true, true);
    }

    fn update_state(&mut self, context: &mut PartContext) {
        self.targeting_scores.update_scores(context.world_model);
    }

    fn write_debug_output(&self, world_model: &WorldModel, debug_output: &mut DebugOutput) {
        if let Some((candidate, rammer)) = self.selected_candidate.zip(world_model.get_target()) {
            debug_output.add_path(
                Layer::Plan,
                1.0,
                self.simulate_pursuit(candidate, rammer, world_model).map(|(position, _)| position),
            );
        }
    }
}

impl Drive for RamEscapeDrive {
    fn compute_movement(&mut self, context: &mut PartContext) -> MovementCommand {
        const REPLAN_INTERVAL_TURNS: u32 = 4;
        let world_model = context.world_model;
        let Some(rammer) = world_model.get_target() else {
            return compute_search_movement(world_model);
        };
        let shot_key = 2 * rammer.gun.shot_count + u32::from(rammer.gun.heat_wave.is_some());
        if world_model.time.wrapping_sub(self.last_selection.0) >= REPLAN_INTERVAL_TURNS
            || shot_key != self.last_selection.1
        {
            (self.selected_candidate, self.last_selection) =
                (self.select_candidate(rammer, world_model), (world_model.time, shot_key));
        }
        self.selected_candidate.map_or(MovementCommand::STOP, |candidate| {
            self.compute_escape_movement(
                candidate,
                &world_model.own_status.motion,
                rammer.get_position(),
                world_model.get_field(),
            )
        })
    }
}
