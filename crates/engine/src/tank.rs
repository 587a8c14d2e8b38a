//! One tank: its stored commands, and the part of its movement that involves no other tank.

use glam::DVec2;
use wavebreak_protocol::physics::{
    self, MAX_BODY_TURN, MAX_GUN_TURN, MAX_RADAR_TURN, MAX_SPEED, clamp_max, clamp_symmetric,
};
use wavebreak_protocol::{
    Battlefield, Event, KinematicState, MAX_TANKS, RobotCommands, RobotStatus, angle,
};

use crate::{Hitbox, Pose, Score};

#[derive(Clone, Debug)]
pub struct Tank {
    pub state: RobotStatus,
    /// This turn's events, in delivery order once the turn is over.
    pub events: Vec<Event>,
    /// The radar's heading before this turn's move.
    pub last_radar_heading: f64,
    /// The unrounded score of the rounds decided so far.
    pub total_score: Score,
    pub(crate) round_score: Score,
    /// Damage dealt to each robot this round, for kill bonuses.
    pub(crate) damage_dealt: [f64; MAX_TANKS as usize],
    /// Stored, because Robocode does not update it on every change of position.
    pub(crate) hitbox: Hitbox,
    /// The unit vector along the radar heading at the last scan.
    pub(crate) radar_facing: DVec2,
    pub(crate) should_scan: bool,
    /// Whether the tank was at fault in a collision during its last move.
    pub(crate) has_rammed: bool,
    pub(crate) death_time: Option<u32>,
    persistent_commands: PersistentCommands,
    /// Whether the tank is too fast to stop within the remaining distance. Carries over between
    /// rounds.
    is_overdriving: bool,
}

/// The commands that persist for the round.
#[derive(Clone, Copy, Debug)]
struct PersistentCommands {
    max_velocity: f64,
    max_turn_rate: f64,
    adjust_gun_for_body: bool,
    adjust_radar_for_gun: bool,
    /// `None` until it is set directly; `adjust_radar_for_gun` applies until then.
    adjust_radar_for_body: Option<bool>,
}

impl Tank {
    /// Creates a tank that has no start position yet. Its hitbox is outside the field.
    pub(crate) fn new_unplaced() -> Self {
        let events = Vec::with_capacity(2 * usize::from(MAX_TANKS));
        Self::new(Pose { x: -100.0, y: -100.0, heading: 0.0 }, events, Score::default(), false)
    }

    pub(crate) fn start_round(&mut self, pose: Pose) {
        self.events.clear();
        *self = Self::new(
            pose,
            std::mem::take(&mut self.events),
            self.total_score,
            self.is_overdriving,
        );
    }

    fn new(pose: Pose, events: Vec<Event>, total_score: Score, is_overdriving: bool) -> Self {
        let motion = KinematicState::new(pose.get_position(), pose.heading, 0.0);
        Self {
            state: RobotStatus {
                is_alive: true,
                motion,
                gun_heading: pose.heading,
                radar_heading: pose.heading,
                energy: physics::START_ENERGY,
                gun_heat: physics::START_GUN_HEAT,
                ..RobotStatus::default()
            },
            events,
            last_radar_heading: pose.heading,
            total_score,
            round_score: Score::default(),
            damage_dealt: [0.0; MAX_TANKS as usize],
            hitbox: Hitbox::from_center(motion.position),
            radar_facing: motion.facing,
            should_scan: false,
            has_rammed: false,
            death_time: None,
            persistent_commands: PersistentCommands {
                max_velocity: MAX_SPEED,
                max_turn_rate: MAX_BODY_TURN,
                adjust_gun_for_body: false,
                adjust_radar_for_gun: false,
                adjust_radar_for_body: None,
            },
            is_overdriving,
        }
    }

    /// Applies every command except `fire`.
    #[inline]
    pub(crate) fn apply_commands(&mut self, commands: &RobotCommands) {
        let (state, persistent_commands) = (&mut self.state, &mut self.persistent_commands);
        let set_remaining =
            |remaining: &mut f64, command| *remaining = discard_nan(command).unwrap_or(*remaining);
        if state.energy > 0.0 {
            set_remaining(&mut state.distance_remaining, commands.ahead);
            set_remaining(&mut state.body_turn_remaining, commands.turn_body);
        }
        set_remaining(&mut state.gun_turn_remaining, commands.turn_gun);
        set_remaining(&mut state.radar_turn_remaining, commands.turn_radar);
        if let Some(limit) = discard_nan(commands.max_velocity) {
            persistent_commands.max_velocity = clamp_max(limit.abs(), MAX_SPEED);
        }
        if let Some(limit) = discard_nan(commands.max_turn_rate) {
            persistent_commands.max_turn_rate = clamp_max(limit.abs(), MAX_BODY_TURN);
        }
        persistent_commands.adjust_gun_for_body =
            commands.adjust_gun_for_body.unwrap_or(persistent_commands.adjust_gun_for_body);
        persistent_commands.adjust_radar_for_gun =
            commands.adjust_radar_for_gun.unwrap_or(persistent_commands.adjust_radar_for_gun);
        persistent_commands.adjust_radar_for_body =
            commands.adjust_radar_for_body.or(persistent_commands.adjust_radar_for_body);
        self.should_scan = commands.scan;
    }

    /// Sets the energy. A value below 0.01 becomes zero and disables the tank.
    #[inline]
    pub(crate) fn set_energy(&mut self, energy: f64) {
        let state = &mut self.state;
        state.energy = energy;
        if energy < 0.01 {
            (state.energy, state.distance_remaining, state.body_turn_remaining) = (0.0, 0.0, 0.0);
        }
    }

    /// Rotates the body, the gun and the radar. The body rotates the gun, and the gun rotates the
    /// radar; the adjust flags change only the mounted component's remaining turn.
    #[inline]
    pub(crate) fn apply_turns(&mut self) {
        let (state, persistent_commands) = (&mut self.state, &self.persistent_commands);
        if !self.has_rammed {
            let step = state
                .motion
                .apply_turn(state.body_turn_remaining, persistent_commands.max_turn_rate);
            state.body_turn_remaining -= step;
            state.gun_heading += step;
            state.radar_heading += step;
            if persistent_commands.adjust_gun_for_body {
                state.gun_turn_remaining -= step;
            }
            if persistent_commands
                .adjust_radar_for_body
                .unwrap_or(persistent_commands.adjust_radar_for_gun)
            {
                state.radar_turn_remaining -= step;
            }
        }

        let step = clamp_symmetric(state.gun_turn_remaining, MAX_GUN_TURN);
        state.gun_turn_remaining -= step;
        state.gun_heading = angle::normalize_absolute(state.gun_heading + step);
        state.radar_heading += step;
        if persistent_commands.adjust_radar_for_gun {
            state.radar_turn_remaining -= step;
        }

        let step = clamp_symmetric(state.radar_turn_remaining, MAX_RADAR_TURN);
        state.radar_turn_remaining -= step;
        state.radar_heading = angle::normalize_absolute(state.radar_heading + step);
    }

    /// Accelerates and moves the tank, stopping it at a wall.
    #[inline]
    pub(crate) fn apply_movement(&mut self, field: Battlefield) {
        let state = &mut self.state;
        let mut distance = state.distance_remaining;
        let velocity = physics::compute_next_velocity(
            state.motion.velocity,
            distance,
            self.persistent_commands.max_velocity,
        );
        if velocity.abs() < 1e-5 && self.is_overdriving {
            (distance, self.is_overdriving) = (0.0, false);
        }
        if distance * velocity >= 0.0 || velocity == 0.0 {
            const MAX_STOPPING_DISTANCE_PX: f64 = 12.0;
            self.is_overdriving = distance.abs() < MAX_STOPPING_DISTANCE_PX
                && physics::compute_stopping_distance(velocity) > distance.abs();
        }
        state.distance_remaining = distance - velocity;
        state.motion.velocity = velocity;
        if velocity != 0.0 {
            state.motion.position += state.motion.get_velocity_vector();
            self.refresh_hitbox();
        }
        if !field.contains_tank(self.state.motion.position) {
            self.apply_wall_hit(field);
        }
    }

    #[cold]
    fn apply_wall_hit(&mut self, field: Battlefield) {
        let damage = physics::compute_wall_damage(self.state.motion.velocity);
        let wall_heading = self.state.motion.stop_at_wall(field);
        self.events.push(Event::HitWall { bearing: self.compute_bearing(wall_heading) });
        self.set_energy(self.state.energy - damage);
        self.state.distance_remaining = 0.0;
        self.refresh_hitbox();
    }

    #[inline]
    pub(crate) fn refresh_hitbox(&mut self) {
        self.hitbox = Hitbox::from_center(self.state.motion.position);
    }

    /// Returns `heading` relative to the body's heading.
    #[inline]
    pub(crate) fn compute_bearing(&self, heading: f64) -> f64 {
        angle::normalize_relative(heading - self.state.motion.heading)
    }
}

/// Returns `command`, or `None` if it is NaN.
#[inline]
pub(crate) fn discard_nan(command: Option<f64>) -> Option<f64> {
    command.filter(|value| !value.is_nan())
}
