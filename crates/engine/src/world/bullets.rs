//! Fires bullets, and moves them until they hit a wall, a tank or another bullet.

use wavebreak_protocol::physics::{self, MAX_POWER, MIN_POWER};
use wavebreak_protocol::{Bullet, Event, RobotId};

use std::f64::consts::PI;

use super::World;
use crate::Tank;
use crate::score::BULLET_KILL_BONUS_FRACTION;
use crate::tank::discard_nan;

/// The sentinel owner of a bullet that ended in this turn, until it is removed from the list.
const REMOVED_OWNER: RobotId = RobotId::MAX;

impl World {
    #[inline]
    pub(super) fn fire_bullet(&mut self, id: RobotId, requested_power: Option<f64>) {
        let state = &self.get_tank(id).state;
        let Some(requested_power) =
            discard_nan(requested_power).filter(|_| state.gun_heat == 0.0 && state.energy > 0.0)
        else {
            return;
        };
        let power = requested_power.clamp(MIN_POWER, MAX_POWER).min(state.energy);
        let bullet =
            Bullet::new(self.shot_count, id, state.motion.position, state.gun_heading, power);
        self.bullets.push(bullet);
        self.shot_count += 1;
        self.change_energy(id, -power);
        self.get_tank_mut(id).state.gun_heat += physics::compute_gun_heat(power);
    }

    #[inline]
    pub(super) fn move_bullets(&mut self) {
        /// With fewer bullets, building the broad-phase grid costs more than it saves.
        const MIN_BROAD_PHASE_BULLETS: usize = 8;
        let uses_broad_phase = self.bullets.len() >= MIN_BROAD_PHASE_BULLETS;
        if uses_broad_phase {
            self.broad_phase.rebuild_grid(&self.bullets, &self.tanks);
        }
        let mut has_removed_bullet = false;
        for order_index in 0..self.bullet_order.len() {
            has_removed_bullet |=
                self.move_bullet(self.bullet_order[order_index] as usize, uses_broad_phase);
        }
        if has_removed_bullet {
            self.bullets.retain(|bullet| bullet.owner != REMOVED_OWNER);
        }
    }

    /// Moves the bullet at `index`, and returns whether it has ended.
    #[inline]
    fn move_bullet(&mut self, index: usize, uses_broad_phase: bool) -> bool {
        let bullet = &mut self.bullets[index];
        if bullet.owner == REMOVED_OWNER {
            return true;
        }
        bullet.previous_position = bullet.position;
        bullet.position += bullet.velocity;
        let bullet = *bullet;

        if self.rules.field.is_bullet_at_wall(bullet.position) {
            self.push_event(bullet.owner, Event::BulletMissed { bullet });
        } else if uses_broad_phase && self.broad_phase.is_isolated(index, bullet.owner) {
            return false;
        } else if let Some(victim) = self.find_hit_tank(&bullet) {
            self.apply_tank_hit(bullet, victim);
        } else if let Some(other) = self.find_crossing_bullet(&bullet) {
            self.apply_bullet_collision(bullet, other);
        } else {
            return false;
        }
        self.bullets[index].owner = REMOVED_OWNER;
        true
    }

    #[inline]
    fn find_hit_tank(&self, bullet: &Bullet) -> Option<RobotId> {
        let is_hit =
            |tank: &Tank| tank.hitbox.intersects_segment(bullet.previous_position, bullet.position);
        self.take_first_robot(&mut self.find_other_robots(bullet.owner, is_hit))
    }

    #[inline]
    fn find_crossing_bullet(&self, bullet: &Bullet) -> Option<usize> {
        let is_near = |other: &Bullet| (other.owner != bullet.owner) & bullet.is_near(other);
        if !self
            .bullets
            .iter()
            .fold(false, |has_near_bullet, other| has_near_bullet | is_near(other))
        {
            return None;
        }
        self.bullet_order.iter().map(|&index| index as usize).find(|&index| {
            let other = &self.bullets[index];
            is_near(other) && other.owner != REMOVED_OWNER && bullet.crosses_bullet(other)
        })
    }

    #[cold]
    fn apply_tank_hit(&mut self, bullet: Bullet, victim: RobotId) {
        let damage = physics::compute_bullet_damage(bullet.power);
        let scored_damage = damage.min(self.get_tank(victim).state.energy);
        self.change_energy(victim, -damage);
        let is_killed = self.kill_if_drained(victim);

        let owner = self.get_tank_mut(bullet.owner);
        owner.round_score.bullet_damage += scored_damage;
        owner.damage_dealt[usize::from(victim)] += scored_damage;
        if is_killed {
            owner.round_score.bullet_kill_bonus +=
                owner.damage_dealt[usize::from(victim)] * BULLET_KILL_BONUS_FRACTION;
        }
        if self.is_present(bullet.owner) {
            self.change_energy(bullet.owner, physics::get_bullet_hit_bonus(bullet.power));
        }

        let victim_tank = self.get_tank(victim);
        let (bearing, energy) =
            (victim_tank.compute_bearing(bullet.heading + PI), victim_tank.state.energy);
        self.push_event(victim, Event::HitByBullet { bearing, bullet });
        self.push_event(bullet.owner, Event::BulletHit { robot: victim, energy, bullet });
    }

    #[cold]
    fn apply_bullet_collision(&mut self, moving_bullet: Bullet, index: usize) {
        let [moving_bullet, other_bullet] = [moving_bullet, self.bullets[index]]
            .map(|bullet| bullet.with_position(bullet.previous_position));
        self.bullets[index].owner = REMOVED_OWNER;
        self.push_event(
            moving_bullet.owner,
            Event::BulletHitBullet { bullet: moving_bullet, hit_bullet: other_bullet },
        );
        self.push_event(
            other_bullet.owner,
            Event::BulletHitBullet { bullet: other_bullet, hit_bullet: moving_bullet },
        );
    }
}
