//! The bot's own shots: the bullets in flight, and the outcomes of the others.

use wavebreak_protocol::physics::{self, MAX_POWER, MIN_POWER};
use wavebreak_protocol::{Bullet, DVec2, RobotId, RobotStatus, angle};

use super::{BulletOutcome, ShotStatistics};

#[derive(Clone)]
pub struct OwnGun {
    /// The number of shots fired in this battle.
    pub shot_count: u32,
    /// The bullets in flight, oldest first, including one commanded on this turn.
    pub bullets: Vec<OwnBullet>,
    /// Incremented whenever a bullet is fired or collides with a tank or another bullet.
    pub(super) version: u32,
    /// Whether a bullet collided with a tank or another bullet in the last turn.
    pub(super) has_recent_collision: bool,
    /// The time of the latest shot in this round.
    pub last_fire_time: u32,
    /// The shot count and the outcomes for each gun of the chain.
    pub statistics_by_gun: Vec<(u32, ShotStatistics)>,
}

#[derive(Clone, Copy, Debug)]
pub struct OwnBullet {
    pub origin: DVec2,
    pub heading: f64,
    pub power: f64,
    pub fire_time: u32,
    gun_index: u8,
    /// The intended target, and its distance in pixels at `fire_time`.
    pub(super) target: Option<(RobotId, f64)>,
}

impl OwnBullet {
    pub fn new(origin: DVec2, heading: f64, power: f64, fire_time: u32) -> Self {
        Self { origin, heading, power, fire_time, gun_index: 0, target: None }
    }

    /// Returns the velocity vector in pixels per turn.
    pub fn compute_velocity(&self) -> DVec2 {
        angle::to_direction(self.heading) * physics::compute_bullet_speed(self.power)
    }

    fn matches_bullet(&self, bullet: &Bullet) -> bool {
        self.heading == bullet.heading && self.power == bullet.power
    }
}

impl OwnGun {
    pub(super) fn new(gun_count: usize) -> Self {
        let (bullets, statistics_by_gun) =
            (Vec::with_capacity(16), vec![Default::default(); gun_count]);
        Self {
            shot_count: 0,
            bullets,
            version: 0,
            has_recent_collision: false,
            last_fire_time: 0,
            statistics_by_gun,
        }
    }

    pub(super) fn record_shot(
        &mut self,
        own_status: &RobotStatus,
        time: u32,
        power: f64,
        gun_index: usize,
        target: Option<(RobotId, f64)>,
    ) {
        let power = power.clamp(MIN_POWER, MAX_POWER).min(own_status.energy);
        let bullet =
            OwnBullet::new(own_status.motion.position, own_status.gun_heading, power, time);
        self.bullets.push(OwnBullet { gun_index: gun_index as u8, target, ..bullet });
        self.statistics_by_gun[gun_index].0 += 1;
        (self.shot_count, self.version, self.last_fire_time) =
            (self.shot_count + 1, self.version + 1, time);
    }

    pub(super) fn get_power_fired_at(&self, time: u32) -> f64 {
        self.bullets
            .last()
            .filter(|own_bullet| own_bullet.fire_time == time)
            .map_or(0.0, |own_bullet| own_bullet.power)
    }

    /// Removes `bullet` and records its `outcome`. Returns it if it was in flight.
    pub(super) fn complete_bullet(
        &mut self,
        bullet: &Bullet,
        outcome: BulletOutcome,
    ) -> Option<OwnBullet> {
        let index = self.bullets.iter().position(|own_bullet| own_bullet.matches_bullet(bullet))?;
        let completed_bullet = self.bullets.remove(index);
        let distance = completed_bullet.target.map_or(0.0, |(_, distance)| distance);
        self.statistics_by_gun[usize::from(completed_bullet.gun_index)].1.record_outcome(
            outcome,
            completed_bullet.power,
            distance,
        );
        self.version += u32::from(outcome != BulletOutcome::Missed);
        self.has_recent_collision |= outcome != BulletOutcome::Missed;
        Some(completed_bullet)
    }

    /// Removes the bullets that are not in `bullets_in_flight`: they ended during skipped turns or
    /// with the previous round.
    pub(super) fn retain_bullets<'a>(
        &mut self,
        bullets_in_flight: impl DoubleEndedIterator<Item = &'a Bullet>,
    ) {
        let mut bullets_in_flight = bullets_in_flight.rev().peekable();
        self.bullets.reverse();
        self.bullets.retain(|own_bullet| {
            bullets_in_flight.next_if(|bullet| own_bullet.matches_bullet(bullet)).is_some()
        });
        self.bullets.reverse();
        self.version += 1;
    }
}
