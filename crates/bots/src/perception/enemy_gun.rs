//! Detects an enemy's shots from drops in its energy, and records their outcomes.

use wavebreak_protocol::physics::{
    self, INACTIVITY_DRAIN, MAX_POWER, MAX_SPEED, MIN_POWER, START_GUN_HEAT, TANK_HALF_SIZE,
};
use wavebreak_protocol::{BattleRules, Battlefield, Bullet, angle};

use super::{BulletOutcome, CompletedEnemyWave, EnemyWave, PartRequirements, ShotStatistics};
use crate::wave::{TankHistory, TankSnapshot, Wave, WaveTracker};

/// Energies that differ by less than this are treated as equal.
const ENERGY_EPSILON: f64 = 1e-6;

#[derive(Clone)]
pub struct EnemyGun {
    /// The waves that can still hit this bot, oldest first.
    pub active_waves: Vec<EnemyWave>,
    /// A gun-heat wave: the shot that the enemy is aiming or firing now, if it fires as soon as its
    /// gun is cool.
    pub heat_wave: Option<EnemyWave>,
    /// The waves that completed on this turn.
    pub completed_waves: Vec<CompletedEnemyWave>,
    /// Tracks where the enemy's real and virtual waves break on this bot, if a part requires
    /// visits.
    pub visits: WaveTracker,
    /// The number of shots detected in this battle.
    pub shot_count: u32,
    pub shot_statistics: ShotStatistics,
    /// The number of enemy bullets that collided with this bot or its bullets and matched no wave.
    pub undetected_bullet_count: u32,
    /// The power of the enemy's latest shot.
    pub power: f64,
    /// The earliest turn on which the enemy can command its next shot.
    pub cool_time: u32,
    last_fire_time: u32,
    /// The change in the enemy's energy since the last scan that events explain.
    explained_energy_delta: f64,
    requirements: PartRequirements,
}

/// The inputs of shot detection at one scan.
pub(super) struct ScanContext<'a> {
    pub rules: &'a BattleRules,
    pub enemy_history: &'a TankHistory,
    pub own_history: &'a TankHistory,
    pub is_duel: bool,
    pub is_draining: bool,
}

impl EnemyGun {
    pub(super) fn new(requirements: PartRequirements) -> Self {
        let capacity = 8 * usize::from(requirements.needs_enemy_waves);
        let visit_requirements = PartRequirements {
            needs_waves: requirements.needs_visits,
            needs_virtual_waves: requirements.needs_virtual_visits,
            ..requirements
        };
        Self {
            active_waves: Vec::with_capacity(capacity),
            heat_wave: None,
            completed_waves: Vec::with_capacity(capacity / 2),
            visits: visit_requirements.create_wave_tracker(),
            shot_count: 0,
            shot_statistics: ShotStatistics::default(),
            undetected_bullet_count: 0,
            power: 2.0,
            cool_time: 0,
            last_fire_time: 0,

            explained_energy_delta: 0.0,
            requirements,
        }
    }

    /// Iterates over the waves whose bullets were observed on this turn, each with its bullet's
    /// offset.
    pub fn iter_observed_bullets(&self) -> impl Iterator<Item = (&EnemyWave, f64)> {
        self.completed_waves
            .iter()
            .filter_map(|completed_wave| Some((&completed_wave.enemy_wave, completed_wave.offset?)))
    }

    pub(super) fn start_round(&mut self) {
        self.active_waves.clear();
        self.visits.clear();
        (self.heat_wave, self.last_fire_time) = (None, 0);
    }

    pub(super) fn start_turn(&mut self) {
        self.completed_waves.clear();
        self.visits.breaks.clear();
    }

    pub(super) fn record_energy_change(&mut self, energy_delta: f64) {
        self.explained_energy_delta += energy_delta;
    }

    /// Detects a shot between the `previous` scan, if this round has one, and the latest scan.
    pub(super) fn detect_shot(
        &mut self,
        previous: Option<&TankSnapshot>,
        scan_context: &ScanContext,
    ) {
        let explained_energy_delta = std::mem::take(&mut self.explained_energy_delta);
        let cooling_rate = scan_context.rules.gun_cooling_rate;
        let current = scan_context.enemy_history.get_latest_snapshot();
        let Some(previous) = previous else {
            self.cool_time = physics::count_cooling_turns(START_GUN_HEAT, cooling_rate);
            return;
        };
        if let Some((power, is_exact)) =
            self.infer_fire_power(previous, explained_energy_delta, scan_context)
        {
            // Most bots fire as soon as the gun is cool, which gives the time of a shot between two
            // scans.
            let fire_time = self.cool_time.clamp(previous.time, current.time - 1);
            let wave = Wave { is_real: true, ..self.create_wave(fire_time, power, scan_context) };
            self.active_waves.push(EnemyWave::new(wave, scan_context.enemy_history, !is_exact));
            if self.requirements.needs_visits {
                self.visits.add_wave(wave);
            }
            self.cool_time = fire_time
                + physics::count_cooling_turns(physics::compute_gun_heat(power), cooling_rate);
            (self.shot_count, self.power, self.last_fire_time) =
                (self.shot_count + 1, power, fire_time);
        } else if self.requirements.needs_virtual_visits {
            let time = current.time - 1;
            let turns_from_real_shot =
                (time - self.last_fire_time).min(self.cool_time.saturating_sub(time));
            self.visits.add_wave(Wave {
                turns_from_real_shot,
                ..self.create_wave(time, self.power, scan_context)
            });
        }
        if self.requirements.needs_heat_waves
            && current.time + 1 == self.cool_time
            && current.energy > 0.0
        {
            let origin = current.motion.position + current.motion.get_velocity_vector();
            let wave = Wave::new(
                origin,
                self.cool_time,
                self.power.min(current.energy),
                scan_context.own_history.get_latest_snapshot(),
            );
            self.heat_wave = Some(EnemyWave::new(
                Wave { shot_count: self.shot_count, ..wave },
                scan_context.enemy_history,
                true,
            ));
        }
    }

    /// Creates a wave from the shooter's position at `fire_time`, aimed at this bot's state one
    /// turn earlier.
    fn create_wave(&self, fire_time: u32, power: f64, scan_context: &ScanContext) -> Wave {
        let origin = scan_context.enemy_history.get_nearest_snapshot(fire_time).motion.position;
        let target = scan_context.own_history.get_nearest_snapshot(fire_time.saturating_sub(1));
        Wave { shot_count: self.shot_count, ..Wave::new(origin, fire_time, power, target) }
    }

    /// Returns the fire power that the energy drop indicates, and whether the power and the fire
    /// time are exact.
    fn infer_fire_power(
        &self,
        previous: &TankSnapshot,
        explained_energy_delta: f64,
        scan_context: &ScanContext,
    ) -> Option<(f64, bool)> {
        let current = scan_context.enemy_history.get_latest_snapshot();
        let elapsed_turns = current.time - previous.time;
        let drain = if scan_context.is_draining {
            INACTIVITY_DRAIN * f64::from(elapsed_turns)
        } else {
            0.0
        };
        let energy_drop = previous.energy + explained_energy_delta - drain - current.energy;
        if energy_drop < ENERGY_EPSILON || previous.energy == 0.0 {
            return None;
        }
        let is_cool = self.cool_time < current.time;
        if elapsed_turns == 1 && has_hit_wall(previous, current, scan_context.rules.field) {
            return self
                .infer_power_with_wall_hit(energy_drop, previous, current)
                .filter(|_| is_cool)
                .map(|power| (power, false));
        }
        // A final shot can be below `MIN_POWER`, but the inactivity drain also removes all of a
        // small remainder.
        let min_power =
            if current.energy == 0.0 && !scan_context.is_draining { 0.0 } else { MIN_POWER };
        // In a duel with consecutive scans only a shot explains a drop, so a wrong gun heat
        // estimate must not reject it.
        let is_only_cause = elapsed_turns == 1 && scan_context.is_duel;
        let has_continuous_history =
            scan_context.enemy_history.get_snapshot(previous.time).is_some();
        ((min_power - ENERGY_EPSILON..MAX_POWER + ENERGY_EPSILON).contains(&energy_drop)
            && (is_only_cause || is_cool && has_continuous_history))
            .then_some((energy_drop.min(MAX_POWER), elapsed_turns == 1))
    }

    /// Infers the power of a shot on a turn on which the enemy also hit a wall. Wall damage depends
    /// on the unobserved impact speed, so this tries accelerating, constant speed and braking, and
    /// selects the power nearest to that of the previous shot.
    fn infer_power_with_wall_hit(
        &self,
        energy_drop: f64,
        previous: &TankSnapshot,
        current: &TankSnapshot,
    ) -> Option<f64> {
        let speed = previous.motion.velocity.abs();
        let distance_traveled = previous.motion.position.distance(current.motion.position);
        let powers = [(speed + 1.0).min(MAX_SPEED), speed, speed - 2.0]
            .map(|speed| energy_drop - physics::compute_wall_damage(speed.max(distance_traveled)));
        let is_candidate =
            |power: f64| powers.iter().any(|candidate| (candidate - power).abs() < ENERGY_EPSILON);
        if powers[0] < ENERGY_EPSILON && (is_candidate(0.0) || !is_candidate(self.power)) {
            return None;
        }
        let valid_powers = powers.into_iter().filter(|power| {
            (MIN_POWER - ENERGY_EPSILON..MAX_POWER + ENERGY_EPSILON).contains(power)
        });
        valid_powers.min_by(|a, b| (a - self.power).abs().total_cmp(&(b - self.power).abs()))
    }

    /// Completes the wave that best matches `bullet`, or counts the bullet as undetected.
    pub(super) fn match_bullet(&mut self, bullet: &Bullet, outcome: BulletOutcome, time: u32) {
        // The reported position of an intercepted bullet is one or two steps old.
        let time = f64::from(time) - if outcome == BulletOutcome::Hit { 0.0 } else { 1.5 };
        let compute_match_error = |enemy_wave: &EnemyWave| {
            let wave = &enemy_wave.wave;
            let flight_turns =
                bullet.position.distance(wave.origin) / physics::compute_bullet_speed(bullet.power);
            let time_error = (time - flight_turns - f64::from(wave.fire_time)).abs();
            if enemy_wave.is_estimated {
                time_error / 8.0
            } else {
                time_error + (wave.power - bullet.power).abs()
            }
        };
        let match_errors = self.active_waves.iter().map(compute_match_error).enumerate();
        match match_errors
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .filter(|(_, match_error)| *match_error < 2.0)
        {
            Some((index, _)) => {
                let offset = angle::normalize_relative(
                    bullet.heading - self.active_waves[index].wave.compute_bearing(),
                );
                self.complete_wave(index, outcome, Some(offset));
            }
            None => self.undetected_bullet_count += 1,
        }
    }

    /// Completes the waves that have passed this bot.
    pub(super) fn advance_waves(&mut self, own_history: &TankHistory, field: Battlefield) {
        let TankSnapshot { time, motion, .. } = *own_history.get_latest_snapshot();
        let has_passed = |enemy_wave: &EnemyWave| enemy_wave.wave.is_beyond(motion.position, time);
        while let Some(index) = self.active_waves.iter().position(has_passed) {
            self.complete_wave(index, BulletOutcome::Missed, None);
        }
        self.heat_wave.take_if(|heat_wave| heat_wave.wave.fire_time < time);
        self.visits.advance_waves(own_history, field);
    }

    fn complete_wave(&mut self, index: usize, outcome: BulletOutcome, offset: Option<f64>) {
        let enemy_wave = self.active_waves.remove(index);
        self.shot_statistics.record_outcome(
            outcome,
            enemy_wave.wave.power,
            enemy_wave.wave.distance,
        );
        self.completed_waves.push(CompletedEnemyWave { enemy_wave, outcome, offset });
    }
}

fn has_hit_wall(previous: &TankSnapshot, current: &TankSnapshot, field: Battlefield) -> bool {
    current.motion.velocity == 0.0
        && previous.motion.velocity.abs() > 1.0
        && !field.contains_point(current.motion.position, TANK_HALF_SIZE + 1e-3)
}
