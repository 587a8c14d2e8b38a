//! Bullet shielding: intercepts the enemy's bullets with lower-power bullets.

use wavebreak_params::params;
use wavebreak_protocol::physics::MIN_POWER;
use wavebreak_protocol::{DVec2, angle, physics};

use crate::context::{AimRequest, AimResult, Part, PartContext, Targeter};
use crate::diagnostics::{DebugOutput, Layer};
use crate::learning::ShieldPredictors;
use crate::math::PerOpponent;
use crate::perception::{EnemyWave, Opponent, PartRequirements, WorldModel};
use crate::wave::{TANK_CIRCUMRADIUS_PX, Wave};

params! {
    /// Intercepts each enemy bullet. This requires the bullet's almost exact heading, so the
    /// targeter needs the shield drive and learns the enemy's aiming method.
    pub struct ShieldTargeter as "Shield" {
        /// The maximum bullet power. A choice of powers lets the two bullets collide closer to the
        /// middle of a turn's movement.
        max_power as "max_power": f64 = 0.3, in 0.1..=3;
    }
    state {
        opponent_states: PerOpponent<OpponentShieldState>,
        /// The fire time of the latest aim, and the index of the enemy shot that it intercepts.
        pending_interception: Option<(u32, u32)>,
    }
}

#[derive(Clone, Default)]
struct OpponentShieldState {
    predictors: ShieldPredictors,
    /// Enemy shots with a lower index have been handled.
    handled_shot_count: u32,
}

/// The aim point and power that intercept a bullet.
struct Interception {
    point: DVec2,
    power: f64,
    /// The length, in pixels, over which the two bullets' segments overlap along the enemy bullet's
    /// path.
    overlap: f64,
}

impl ShieldTargeter {
    /// Returns the predicted angle offset of the bullet of `enemy_wave`.
    fn predict_offset(&self, enemy: &Opponent, enemy_wave: &EnemyWave) -> f64 {
        self.opponent_states
            .get(enemy.id)
            .unwrap_or(&OpponentShieldState::default())
            .predictors
            .predict_offset(enemy_wave)
    }

    /// Returns the unhandled bullets that would hit the tank, each with its direction as a unit
    /// vector.
    fn iter_unhandled_bullets<'a>(
        &'a self,
        enemy: &'a Opponent,
        world_model: &'a WorldModel,
    ) -> impl Iterator<Item = (&'a Wave, DVec2)> {
        let opponent_state = self.opponent_states.get(enemy.id);
        let is_unhandled = move |enemy_wave: &&EnemyWave| {
            !enemy_wave.is_estimated
                && enemy_wave.wave.shot_count
                    >= opponent_state.map_or(0, |opponent_state| opponent_state.handled_shot_count)
        };
        let bullets = enemy.gun.active_waves.iter().filter(is_unhandled).map(move |enemy_wave| {
            (
                &enemy_wave.wave,
                angle::to_direction(
                    enemy_wave.wave.compute_bearing() + self.predict_offset(enemy, enemy_wave),
                ),
            )
        });
        bullets.filter(|(wave, bullet_direction)| {
            let own_offset = world_model.get_own_position() - wave.origin;
            own_offset.perp_dot(*bullet_direction).abs() < TANK_CIRCUMRADIUS_PX
                && wave.compute_radius(world_model.time + 2)
                    < own_offset.length() - TANK_CIRCUMRADIUS_PX
        })
    }

    fn find_interception(
        &self,
        wave: &Wave,
        bullet_direction: DVec2,
        own_position: DVec2,
        fire_time: u32,
    ) -> Option<Interception> {
        /// More overlap than this does not justify more power.
        const SUFFICIENT_OVERLAP_PIXELS: f64 = 5.0;
        let (longitudinal_distance, lateral_distance) = (
            (own_position - wave.origin).dot(bullet_direction),
            (own_position - wave.origin).perp_dot(bullet_direction),
        );
        let intercept_with_power = |power: f64| {
            // The distance along the enemy bullet's path at which this tank's bullet crosses it
            // after `turn_count` turns.
            let compute_crossing_distance = |turn_count: u32| {
                let flight_distance = f64::from(turn_count) * physics::compute_bullet_speed(power);
                longitudinal_distance
                    - (flight_distance * flight_distance - lateral_distance * lateral_distance)
                        .max(0.0)
                        .sqrt()
            };
            let turn_count = (1..).find(|&turn_count| {
                wave.compute_radius(fire_time + turn_count) >= compute_crossing_distance(turn_count)
            })?;
            let wave_radius = wave.compute_radius(fire_time + turn_count);
            let (low, high) = (
                compute_crossing_distance(turn_count).max(wave_radius - wave.speed),
                compute_crossing_distance(turn_count - 1).min(wave_radius),
            );
            (wave_radius < longitudinal_distance - TANK_CIRCUMRADIUS_PX).then(|| Interception {
                point: wave.origin + bullet_direction * (low + high) / 2.0,
                power,
                overlap: high - low,
            })
        };
        let max_power = self.max_power.min(wave.power - 0.01).max(MIN_POWER);
        let interceptions = (0..5).filter_map(|step| {
            intercept_with_power(MIN_POWER + (max_power - MIN_POWER) * f64::from(step) / 4.0)
        });
        interceptions.reduce(|best, candidate| {
            if best.overlap < SUFFICIENT_OVERLAP_PIXELS && candidate.overlap > best.overlap {
                candidate
            } else {
                best
            }
        })
    }
}

impl Part for ShieldTargeter {
    fn declare_requirements(&self, requirements: &mut PartRequirements) {
        requirements.needs_enemy_waves = true;
    }

    fn update_state(&mut self, context: &mut PartContext) {
        let world_model = context.world_model;
        for enemy in world_model.opponents.iter() {
            // Only shots at a stationary tank predict the shots that the shield will face.
            for (enemy_wave, offset) in enemy
                .gun
                .iter_observed_bullets()
                .filter(|(enemy_wave, _)| enemy_wave.is_target_stationary())
            {
                self.opponent_states
                    .get_or_insert_with(enemy.id, OpponentShieldState::default)
                    .predictors
                    .update_scores(enemy_wave, offset);
            }
        }
        let fired_interception = self.pending_interception.take().filter(|&(time, _)| {
            time == world_model.time && world_model.gun.last_fire_time == time
        });
        if let Some(((_, shot_index), target_id)) = fired_interception.zip(world_model.target) {
            self.opponent_states
                .get_or_insert_with(target_id, OpponentShieldState::default)
                .handled_shot_count = shot_index + 1;
        }
        let is_ready = world_model.gun.last_fire_time != world_model.time
            && world_model.own_status.gun_heat <= world_model.rules.gun_cooling_rate;
        context.shared_state.is_sidestep_requested = is_ready
            && world_model.get_target().is_some_and(|target| {
                self.iter_unhandled_bullets(target, world_model).next().is_some()
            });
    }

    fn write_debug_output(&self, world_model: &WorldModel, debug_output: &mut DebugOutput) {
        let Some(enemy) = world_model.get_target() else { return };
        for enemy_wave in &enemy.gun.active_waves {
            let (wave, offset) = (&enemy_wave.wave, self.predict_offset(enemy, enemy_wave));
            debug_output.add_path(
                Layer::Prediction,
                1.0,
                [wave.compute_radius(world_model.time), wave.distance]
                    .map(|radius| wave.compute_point(offset, radius)),
            );
        }
    }
}

impl Targeter for ShieldTargeter {
    fn compute_aim(&mut self, context: &mut PartContext, request: &AimRequest) -> AimResult {
        let (own_position, fire_time) = (request.wave.origin, request.wave.fire_time);
        let mut bullets = self.iter_unhandled_bullets(request.target, context.world_model);
        let first_interception = bullets.find_map(|(wave, bullet_direction)| {
            Some((
                wave.shot_count,
                self.find_interception(wave, bullet_direction, own_position, fire_time)?,
            ))
        });
        drop(bullets);
        let Some((shot_index, interception)) = first_interception else {
            return AimResult { should_fire: false, ..request.aim_at_offset(0.0) };
        };
        self.pending_interception = Some((fire_time, shot_index));
        AimResult {
            offset: request.wave.compute_offset(interception.point),
            should_fire: true,
            power: interception.power,
            tolerance: 1e-9,
        }
    }
}
