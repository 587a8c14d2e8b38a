//! The interactions of tanks in a turn: movement, ramming and scanning.

use wavebreak_protocol::physics::{self, MAX_SPEED, RAM_DAMAGE, TANK_HALF_SIZE};
use wavebreak_protocol::{Event, RobotId, RobotStatus, ScannedRobotEvent, angle};

use std::f64::consts::{FRAC_PI_2, PI};

use super::World;
use crate::Tank;
use crate::hitbox::ScanArc;
use crate::score::{RAM_KILL_BONUS_FRACTION, RAM_POINTS};

impl World {
    #[inline]
    pub(super) fn move_tanks(&mut self) {
        let should_zap = self.inactive_turn_count > self.rules.inactivity_time;
        // If no tanks can collide, the update order has no effect, and index order is fastest.
        let can_collide = self.can_any_tanks_collide();
        let mut has_ram = false;
        for order_index in 0..self.rules.robot_count {
            let id =
                if can_collide { self.robot_order[usize::from(order_index)] } else { order_index };
            if self.get_tank(id).state.is_alive {
                has_ram |= self.move_tank(id, can_collide);
                if should_zap {
                    self.apply_inactivity_zap(id);
                }
            }
        }
        if has_ram {
            self.tanks
                .iter_mut()
                .filter(|tank| tank.has_rammed && tank.state.is_alive)
                .for_each(Tank::refresh_hitbox);
        }
    }

    #[inline]
    fn can_any_tanks_collide(&self) -> bool {
        const MAX_COLLISION_DISTANCE_PX: f64 = 2.0 * (TANK_HALF_SIZE + MAX_SPEED) + 1.0;
        let mut can_collide = false;
        for (id, tank) in
            self.tanks.iter().enumerate().skip(1).filter(|(_, tank)| tank.state.is_alive)
        {
            for other in &self.tanks[..id] {
                let separation = (tank.hitbox.min - other.hitbox.min).abs();
                can_collide |= other.state.is_alive
                    & (separation.x < MAX_COLLISION_DISTANCE_PX)
                    & (separation.y < MAX_COLLISION_DISTANCE_PX);
            }
        }
        can_collide
    }

    /// Moves tank `id`, and returns whether it rammed another tank.
    #[inline]
    fn move_tank(&mut self, id: RobotId, can_collide: bool) -> bool {
        let get_pose = |state: &RobotStatus| {
            (state.motion.position, state.motion.heading, state.gun_heading, state.radar_heading)
        };
        let rules = self.rules;
        let tank = self.get_tank_mut(id);
        let previous_pose = get_pose(&tank.state);
        tank.last_radar_heading = tank.state.radar_heading;
        tank.state.gun_heat =
            physics::apply_gun_cooling(tank.state.gun_heat, rules.gun_cooling_rate);
        tank.apply_turns();
        tank.apply_movement(rules.field);

        let tank = self.get_tank(id);
        let is_rammed = |other: &Tank| {
            tank.hitbox.overlaps_hitbox(&other.hitbox) && is_moving_toward(tank, other)
        };
        let victim = if can_collide {
            self.take_first_robot(&mut self.find_other_robots(id, is_rammed))
        } else {
            None
        };
        if let Some(victim) = victim {
            self.apply_ram(id, victim);
        }
        let tank = self.get_tank_mut(id);
        tank.has_rammed = victim.is_some();
        tank.should_scan |= get_pose(&tank.state) != previous_pose;
        tank.has_rammed
    }

    #[cold]
    fn apply_ram(&mut self, id: RobotId, victim: RobotId) {
        let victim_heading = compute_heading_between(self.get_tank(id), self.get_tank(victim));
        // The move is undone, but the hitbox is not updated until every tank has moved.
        let tank = self.get_tank_mut(id);
        tank.state.motion.position -= tank.state.motion.get_velocity_vector();
        (tank.state.motion.velocity, tank.state.distance_remaining) = (0.0, 0.0);
        tank.round_score.ram_damage += RAM_POINTS;
        tank.damage_dealt[usize::from(victim)] += RAM_DAMAGE;

        self.change_energy(id, -RAM_DAMAGE);
        self.change_energy(victim, -RAM_DAMAGE);
        if self.kill_if_drained(victim) {
            let tank = self.get_tank_mut(id);
            tank.round_score.ram_kill_bonus +=
                tank.damage_dealt[usize::from(victim)] * RAM_KILL_BONUS_FRACTION;
        }
        for (receiver, robot, heading) in
            [(id, victim, victim_heading), (victim, id, PI + victim_heading)]
        {
            let (bearing, energy) = (
                self.get_tank(receiver).compute_bearing(heading),
                self.get_tank(robot).state.energy,
            );
            self.push_event(
                receiver,
                Event::HitRobot { robot, bearing, energy, my_fault: receiver == id },
            );
        }
    }

    #[inline]
    pub(super) fn scan_robots(&mut self) {
        // Scans are independent, so the scanners need no shuffle. The scanned robots follow the
        // update order.
        for id in 0..self.rules.robot_count {
            let tank = self.get_tank_mut(id);
            if !(tank.state.is_alive && tank.should_scan) {
                continue;
            }
            let RobotStatus { motion, radar_heading, .. } = tank.state;
            let start_direction = tank.radar_facing;
            if radar_heading == motion.heading {
                tank.radar_facing = motion.facing;
            } else if radar_heading != tank.last_radar_heading {
                tank.radar_facing = angle::to_direction(radar_heading);
            }
            let scan_arc = ScanArc::new(motion.position, start_direction, tank.radar_facing);
            let mut scanned_robots =
                self.find_other_robots(id, |other| scan_arc.intersects_hitbox(&other.hitbox));
            while let Some(robot) = self.take_first_robot(&mut scanned_robots) {
                let scan = create_scan_event(self.get_tank(id), robot, self.get_tank(robot));
                self.get_tank_mut(id).events.push(Event::ScannedRobot(scan));
            }
        }
    }
}

#[inline]
fn create_scan_event(tank: &Tank, robot: RobotId, other: &Tank) -> ScannedRobotEvent {
    let RobotStatus { motion, energy, .. } = other.state;
    ScannedRobotEvent {
        robot,
        energy,
        bearing: tank.compute_bearing(compute_heading_between(tank, other)),
        distance: motion.position.distance(tank.state.motion.position),
        heading: motion.heading,
        velocity: motion.velocity,
    }
}

#[inline]
fn compute_heading_between(from: &Tank, to: &Tank) -> f64 {
    angle::to_heading(to.state.motion.position - from.state.motion.position)
}

/// Returns whether `tank` is moving toward `other`. Of two overlapping tanks, only such a tank is
/// at fault.
#[cold]
fn is_moving_toward(tank: &Tank, other: &Tank) -> bool {
    let absolute_bearing = tank.compute_bearing(compute_heading_between(tank, other)).abs();
    let velocity = tank.state.motion.velocity;
    (velocity > 0.0 && absolute_bearing < FRAC_PI_2)
        || (velocity < 0.0 && absolute_bearing > FRAC_PI_2)
}
