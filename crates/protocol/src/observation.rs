//! The data that a robot can observe. Enemy bullets in flight, and an enemy's gun, radar, heat and
//! commands, are excluded: a bot must infer them.

use crate::{BattleRules, Bullet, Event, KinematicState, RobotId};

/// The status of a robot's own tank, which the robot can observe.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct RobotStatus {
    pub is_alive: bool,
    pub motion: KinematicState,
    pub gun_heading: f64,
    pub radar_heading: f64,
    /// At zero the tank is disabled, not dead.
    pub energy: f64,
    pub gun_heat: f64,
    pub distance_remaining: f64,
    pub body_turn_remaining: f64,
    pub gun_turn_remaining: f64,
    pub radar_turn_remaining: f64,
}

#[derive(Clone, Copy)]
pub struct Observation<'a> {
    pub rules: &'a BattleRules,
    pub id: RobotId,
    /// Numbered from 1.
    pub round: u32,
    /// The number of turns simulated in this round.
    pub time: u32,
    /// The number of living opponents.
    pub opponent_count: u8,
    pub own_status: &'a RobotStatus,
    /// This turn's events, in delivery order.
    pub events: &'a [Event],
    bullets: &'a [Bullet],
}

impl<'a> Observation<'a> {
    /// Creates an observation. Only those of `bullets` that robot `id` owns are observable.
    #[inline]
    pub fn new(
        rules: &'a BattleRules,
        id: RobotId,
        (round, time): (u32, u32),
        opponent_count: u8,
        own_status: &'a RobotStatus,
        events: &'a [Event],
        bullets: &'a [Bullet],
    ) -> Self {
        Self { rules, id, round, time, opponent_count, own_status, events, bullets }
    }

    /// Iterates over the robot's own bullets in flight, oldest first.
    pub fn iter_own_bullets(&self) -> impl DoubleEndedIterator<Item = &Bullet> {
        self.bullets.iter().filter(|bullet| bullet.owner == self.id)
    }
}
