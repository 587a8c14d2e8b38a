//! The lifecycle of a round: its start, deaths and ranks, the result, and the closing turns.

use wavebreak_protocol::{Event, RobotId};

use super::{Pose, World};
use crate::score::{LAST_SURVIVOR_POINTS, SURVIVAL_POINTS};

/// The number of turns simulated after a round is decided.
const CLOSING_TURNS: u32 = 150;
/// The number of closing turns in which the winner still receives events.
const ACTIVE_CLOSING_TURNS: u32 = 121;

impl World {
    /// Starts the next round, with one pose for each robot.
    pub fn start_round(&mut self, poses: &[Pose]) {
        for (tank, &pose) in self.tanks.iter_mut().zip(poses) {
            tank.start_round(pose);
        }
        self.bullets.clear();
        self.round += 1;
        self.alive_count = self.rules.robot_count;
        (self.time, self.shot_count, self.inactive_turn_count, self.decided_time) = (0, 0, 0, None);
    }

    /// Returns the turn after which at most one robot was alive, if it has occurred. The round's
    /// scores were added to the totals on that turn.
    pub fn get_decided_time(&self) -> Option<u32> {
        self.decided_time
    }

    #[inline]
    pub fn is_round_over(&self) -> bool {
        self.decided_time.is_some_and(|turn| self.time >= turn + CLOSING_TURNS)
    }

    #[inline]
    pub fn is_battle_over(&self) -> bool {
        self.is_round_over() && self.round >= self.rules.round_count
    }

    /// Returns whether more than `ACTIVE_CLOSING_TURNS` closing turns have passed, so that even the
    /// winner has stopped running.
    #[inline]
    pub fn is_halted(&self) -> bool {
        self.decided_time.is_some_and(|turn| self.time > turn + ACTIVE_CLOSING_TURNS)
    }

    /// Returns whether robot `id` is alive or died in this turn.
    #[inline]
    pub fn is_present(&self, id: RobotId) -> bool {
        self.get_tank(id).death_time.is_none_or(|turn| turn == self.time)
    }

    pub(super) fn push_event(&mut self, id: RobotId, event: Event) {
        if self.is_present(id) {
            self.get_tank_mut(id).events.push(event);
        }
    }

    #[cold]
    pub(super) fn process_deaths(&mut self) {
        for &robot in &self.robot_order {
            let dead_tank = &mut self.tanks[usize::from(robot)];
            if dead_tank.death_time != Some(self.time) {
                continue;
            }
            match self.alive_count {
                0 => dead_tank.round_score.firsts += 1,
                1 => dead_tank.round_score.seconds += 1,
                2 => dead_tank.round_score.thirds += 1,
                _ => {}
            }
            for tank in self.tanks.iter_mut().filter(|tank| tank.state.is_alive) {
                tank.events.push(Event::RobotDeath { robot });
                tank.round_score.survival += SURVIVAL_POINTS;
            }
        }
    }

    #[cold]
    pub(super) fn decide_round(&mut self) {
        self.decided_time = Some(self.time);
        let round_ended_event = Event::RoundEnded {
            round: self.round - 1,
            turns: self.time,
            total_turns: self.total_turns,
        };
        let (robot_count, is_last_round) =
            (self.rules.robot_count, self.round == self.rules.round_count);
        for id in 0..robot_count {
            self.push_event(id, round_ended_event);
            let tank = self.get_tank_mut(id);
            if tank.state.is_alive {
                tank.round_score.last_survivor_bonus +=
                    LAST_SURVIVOR_POINTS * f64::from(robot_count - 1);
                tank.round_score.firsts += 1;
                tank.events.push(Event::Win);
            }
            if is_last_round {
                tank.events.push(Event::BattleEnded);
            }
            tank.total_score.add_round_score(&tank.round_score);
        }
    }
}
