//! The world model, and its update from each turn's observation.

use wavebreak_protocol::physics::{self, INACTIVITY_DRAIN, RAM_DAMAGE};
use wavebreak_protocol::{
    BattleRules, Battlefield, Bullet, DVec2, Event, KinematicState, Observation, RobotId,
    RobotStatus, ScannedRobotEvent, angle,
};

use super::enemy_gun::ScanContext;
use super::{BulletOutcome, EnemyWave, Opponent, OwnBullet, OwnGun, PartRequirements};
use crate::diagnostics::{DebugOutput, Layer};
use crate::math::PerOpponent;
use crate::wave::{TankHistory, Wave};

#[derive(Clone)]
pub struct WorldModel {
    pub rules: BattleRules,
    pub requirements: PartRequirements,
    /// Numbered from 1.
    pub round: u32,
    pub time: u32,
    /// Whether this is the first turn of the round that the bot observes.
    pub is_new_round: bool,
    /// The number of living opponents.
    pub opponent_count: u8,
    pub own_status: RobotStatus,
    /// The bot's own history, recorded only if a part requires enemy waves.
    pub own_history: TankHistory,
    pub gun: OwnGun,
    /// The opponent that the drive and the gun act on, selected by the radar.
    pub target: Option<RobotId>,
    /// The nearest opponent that was scanned on this turn.
    pub scanned_opponent: Option<RobotId>,
    pub has_hit_wall: bool,
    /// This turn's collision with another tank. Of several, one that this bot caused takes
    /// priority.
    pub collision: Option<Collision>,
    /// The target and the wave of the gun's latest aim.
    pub last_aim: Option<(RobotId, Wave)>,
    /// Whether `last_aim` belongs to the latest commands, so that its wave starts on the next turn.
    pub(crate) is_aiming: bool,
    /// The target of the real wave launched on this turn.
    fired_wave_target: Option<RobotId>,
    pub opponents: PerOpponent<Opponent>,
    /// Whether the inactivity penalty is draining every robot's energy.
    is_draining: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Collision {
    /// The bearing of the other tank relative to this bot's body, in radians.
    pub bearing: f64,
    pub my_fault: bool,
}

impl WorldModel {
    /// Creates the world model of a bot whose chain has `gun_count` guns.
    pub fn new(rules: BattleRules, requirements: PartRequirements, gun_count: usize) -> Self {
        Self {
            rules,
            requirements,
            round: 0,
            time: 0,
            is_new_round: false,
            opponent_count: 0,
            own_status: RobotStatus::default(),
            own_history: TankHistory::new(requirements.needs_enemy_waves),
            gun: OwnGun::new(gun_count),
            target: None,
            scanned_opponent: None,
            has_hit_wall: false,
            collision: None,
            last_aim: None,
            is_aiming: false,
            fired_wave_target: None,
            opponents: PerOpponent::default(),
            is_draining: false,
        }
    }

    pub(crate) fn apply_observation(&mut self, observation: &Observation) {
        self.is_new_round = observation.round != self.round;
        let is_next_turn = !self.is_new_round && observation.time == self.time + 1;
        if self.is_new_round {
            (self.target, self.is_aiming, self.is_draining) = (None, false, false);
            self.own_history.clear();
            self.opponents.iter_mut().for_each(Opponent::start_round);
        }
        if !is_next_turn {
            self.gun.retain_bullets(observation.iter_own_bullets());
        }
        if self.requirements.needs_enemy_waves {
            if is_next_turn {
                self.detect_inactivity_drain(observation);
            }
            self.own_history.record_scan(
                observation.time,
                observation.own_status.motion,
                observation.own_status.energy,
            );
        }
        (self.round, self.time, self.opponent_count, self.own_status) = (
            observation.round,
            observation.time,
            observation.opponent_count,
            *observation.own_status,
        );
        (self.scanned_opponent, self.has_hit_wall, self.collision, self.fired_wave_target) =
            (None, false, None, None);
        if self.requirements.needs_waves || self.requirements.needs_enemy_waves {
            self.opponents.iter_mut().for_each(Opponent::start_turn);
        }
        for event in observation.events {
            self.apply_event(event);
        }
        if self.requirements.needs_enemy_waves {
            self.update_enemy_waves(observation.events);
        }
        if self.get_target().is_none() {
            self.target = self.scanned_opponent;
        }
    }

    /// Updates `is_draining`. The inactivity drain affects all robots at once, so it appears as a
    /// loss of own energy that no event explains.
    fn detect_inactivity_drain(&mut self, observation: &Observation) {
        let mut expected_energy = self.own_status.energy - self.gun.get_power_fired_at(self.time);
        for event in observation.events {
            expected_energy += match event {
                Event::BulletHit { bullet, .. } => physics::get_bullet_hit_bonus(bullet.power),
                Event::HitByBullet { bullet, .. } => -physics::compute_bullet_damage(bullet.power),
                Event::HitRobot { .. } => -RAM_DAMAGE,
                Event::HitWall { .. } => return,
                _ => 0.0,
            };
        }
        if observation.own_status.energy > 0.0 {
            self.is_draining =
                (expected_energy - observation.own_status.energy - INACTIVITY_DRAIN).abs() < 1e-6;
        }
    }

    fn apply_event(&mut self, event: &Event) {
        match *event {
            Event::ScannedRobot(ref scan) => self.apply_scan(scan),
            Event::HitWall { .. } => self.has_hit_wall = true,
            Event::HitRobot { robot, bearing, my_fault, .. } => {
                self.collision.get_or_insert(Collision { bearing, my_fault });
                self.record_energy_change(robot, -RAM_DAMAGE);
            }
            Event::HitByBullet { ref bullet, .. } => {
                self.record_energy_change(
                    bullet.owner,
                    physics::get_bullet_hit_bonus(bullet.power),
                );
            }
            Event::BulletHit { robot, ref bullet, .. } => {
                self.record_energy_change(robot, -physics::compute_bullet_damage(bullet.power));
                self.complete_own_bullet(bullet, BulletOutcome::Hit);
            }
            Event::BulletHitBullet { ref bullet, .. } => {
                self.complete_own_bullet(bullet, BulletOutcome::Intercepted);
            }
            Event::BulletMissed { ref bullet } => {
                self.complete_own_bullet(bullet, BulletOutcome::Missed);
            }
            Event::RobotDeath { robot } => {
                if let Some(opponent) = self.opponents.get_mut(robot) {
                    opponent.mark_dead();
                }
            }
            _ => {}
        }
    }

    /// Records the `outcome` of an own `bullet` for the gun that fired it and for its target.
    fn complete_own_bullet(&mut self, bullet: &Bullet, outcome: BulletOutcome) {
        if let Some(OwnBullet { target: Some((id, distance)), power, .. }) =
            self.gun.complete_bullet(bullet, outcome)
            && let Some(target) = self.opponents.get_mut(id)
        {
            target.own_shot_statistics.record_outcome(outcome, power, distance);
        }
    }

    fn record_energy_change(&mut self, robot: RobotId, energy_delta: f64) {
        if let Some(opponent) = self.opponents.get_mut(robot) {
            opponent.gun.record_energy_change(energy_delta);
        }
    }

    fn apply_scan(&mut self, scan: &ScannedRobotEvent) {
        let own_state = &self.own_status.motion;
        let position = own_state.position
            + angle::to_direction(own_state.heading + scan.bearing) * scan.distance;
        let enemy_state = KinematicState::new(position, scan.heading, scan.velocity);
        let opponent = self
            .opponents
            .get_or_insert_with(scan.robot, || Opponent::new(scan.robot, self.requirements));
        // After a skipped turn, real Robocode can deliver an old scan beside the new one.
        if opponent.is_alive && opponent.get_latest_snapshot().time == self.time {
            return;
        }
        let previous_snapshot = (opponent.is_alive && self.requirements.needs_enemy_waves)
            .then(|| *opponent.get_latest_snapshot());
        opponent.is_alive = true;
        opponent.history.record_scan(self.time, enemy_state, scan.energy);
        opponent.waves.advance_waves(&opponent.history, self.rules.field);
        if self.requirements.needs_enemy_waves {
            let scan_context = ScanContext {
                rules: &self.rules,
                enemy_history: &opponent.history,
                own_history: &self.own_history,
                is_duel: self.opponent_count == 1,
                is_draining: self.is_draining,
            };
            opponent.gun.detect_shot(previous_snapshot.as_ref(), &scan_context);
        }
        self.scanned_opponent.get_or_insert(scan.robot);
    }

    /// Matches bullet events to enemy waves and advances the waves. Runs after the scans, because a
    /// close-range shot can hit on the turn on which it is detected.
    fn update_enemy_waves(&mut self, events: &[Event]) {
        for event in events {
            let (bullet, outcome) = match event {
                Event::HitByBullet { bullet, .. } => (bullet, BulletOutcome::Hit),
                Event::BulletHitBullet { hit_bullet, .. } => {
                    (hit_bullet, BulletOutcome::Intercepted)
                }
                _ => continue,
            };
            if let Some(owner) = self.opponents.get_mut(bullet.owner) {
                owner.gun.match_bullet(bullet, outcome, self.time);
            }
        }
        for opponent in self.opponents.iter_mut() {
            opponent.gun.advance_waves(&self.own_history, self.rules.field);
        }
    }

    /// Records a shot commanded on this turn by the chain's gun at `gun_index`.
    pub(crate) fn record_shot(&mut self, power: f64, gun_index: usize) {
        let target = self.get_target().map(|target| (target.id, self.get_distance_to(target)));
        self.gun.record_shot(&self.own_status, self.time, power, gun_index, target);
    }

    /// Updates the bullet shadows. Call this after recording this turn's shot.
    pub(crate) fn update_shadows(&mut self) {
        for opponent in self.opponents.iter_mut() {
            for enemy_wave in &mut opponent.gun.active_waves {
                enemy_wave.update_shadows(&self.gun, self.time, self.rules.field);
            }
        }
        self.gun.has_recent_collision = false;
    }

    /// Starts tracking `wave` toward `target`, if that opponent is alive.
    pub(crate) fn launch_wave(&mut self, target: RobotId, wave: Wave) {
        if let Some(opponent) = self.opponents.get_mut(target).filter(|opponent| opponent.is_alive)
        {
            opponent.waves.add_wave(wave);
            self.fired_wave_target = wave.is_real.then_some(target);
        }
    }

    /// Creates the wave of a shot that `enemy` aims on this turn with the power of its last shot.
    pub fn create_predicted_wave(&self, enemy: &Opponent) -> EnemyWave {
        let wave = Wave::new(
            enemy.get_position(),
            self.time + 1,
            enemy.gun.power,
            self.own_history.get_latest_snapshot(),
        );
        EnemyWave::new(Wave { shot_count: enemy.gun.shot_count, ..wave }, &enemy.history, true)
    }

    /// Returns the target and the wave of the gun's current aim.
    #[inline]
    pub fn get_aimed_wave(&self) -> Option<(&Opponent, &Wave)> {
        let (target, wave) = self.last_aim.as_ref().filter(|_| self.is_aiming)?;
        Some((self.opponents.get(*target)?, wave))
    }

    /// Returns the target and the wave of the shot fired on this turn, if a part requires waves.
    #[inline]
    pub fn get_fired_wave(&self) -> Option<(&Opponent, &Wave)> {
        let target = self.opponents.get(self.fired_wave_target?)?;
        Some((target, target.waves.iter_waves().next_back()?))
    }

    #[inline]
    pub fn get_field(&self) -> Battlefield {
        self.rules.field
    }

    #[inline]
    pub fn get_own_position(&self) -> DVec2 {
        self.own_status.motion.position
    }

    /// Returns the radar's target, if it is alive.
    #[inline]
    pub fn get_target(&self) -> Option<&Opponent> {
        self.opponents
            .get(self.target?)
            .filter(|opponent| opponent.is_alive && self.opponent_count > 0)
    }

    /// Returns the opponent that debug output describes: the radar's latest target, alive or dead.
    pub fn get_inspected_opponent(&self) -> Option<&Opponent> {
        self.target.and_then(|id| self.opponents.get(id)).or_else(|| self.opponents.iter().next())
    }

    /// Iterates over the opponents that were scanned in this round and are not known to be dead.
    pub fn iter_living_opponents(&self) -> impl Iterator<Item = &Opponent> {
        self.opponents.iter().filter(|opponent| opponent.is_alive)
    }

    /// Iterates over the enemy waves that can still hit this bot, each with its shooter, which may
    /// be dead.
    pub fn iter_enemy_waves(&self) -> impl Iterator<Item = (&Opponent, &EnemyWave)> {
        self.opponents
            .iter()
            .flat_map(|opponent| opponent.gun.active_waves.iter().map(move |wave| (opponent, wave)))
    }

    /// Returns the distance in pixels to the last scanned position of `opponent`.
    #[inline]
    pub fn get_distance_to(&self, opponent: &Opponent) -> f64 {
        opponent.get_position().distance(self.get_own_position())
    }

    /// Returns the number of turns since `opponent` was last scanned.
    #[inline]
    pub fn get_scan_age(&self, opponent: &Opponent) -> u32 {
        self.time - opponent.get_latest_snapshot().time
    }

    /// Draws the own and enemy waves in flight.
    pub(crate) fn write_debug_output(&self, out: &mut DebugOutput) {
        for wave in self.iter_living_opponents().flat_map(|opponent| opponent.waves.iter_waves()) {
            let layer = if wave.is_real { Layer::Waves } else { Layer::VirtualWaves };
            out.add_shape(layer, 1.0, wave.create_ring_geometry(self.time));
        }
        self.iter_enemy_waves()
            .for_each(|(_, enemy_wave)| enemy_wave.write_debug_output(self.time, out));
    }
}
