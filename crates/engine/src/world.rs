//! The complete simulation state of a battle, and the sequence of phases in a turn.

mod broad_phase;
mod bullets;
mod energy;
mod placement;
mod round;
mod snapshot;
mod tanks;

use wavebreak_protocol::{BattleRules, Bullet, Observation, RobotCommands, RobotId};

use broad_phase::BroadPhase;

use crate::event_order::sort_for_delivery;
use crate::{Pose, SeededRng, Tank};

#[derive(Clone, Debug)]
pub struct World {
    rules: BattleRules,
    tanks: Vec<Tank>,
    /// In firing order.
    bullets: Vec<Bullet>,
    /// Numbered from 1; 0 before the first round.
    round: u32,
    time: u32,
    total_turns: u64,
    /// The turn after which at most one robot was alive.
    decided_time: Option<u32>,
    alive_count: u8,
    shot_count: u32,
    /// The turns since the robots last lost a combined 10 energy.
    inactive_turn_count: u32,
    /// The energy lost toward the next inactivity reset, at 10. Carries over between rounds.
    inactivity_energy: f64,
    robot_order: Vec<RobotId>,
    /// Indices into `bullets`.
    bullet_order: Vec<u32>,
    broad_phase: BroadPhase,
}

/// Supplies the order in which robots and bullets are updated in a turn: a seeded shuffle, or a
/// recording.
pub trait UpdateOrder {
    /// Permutes `robots` (including dead ones) and `bullets`, which both count up from 0 on entry.
    /// `get_bullet_id` maps an entry of `bullets` to its ID in a trace.
    fn arrange_updates(
        &mut self,
        robots: &mut [RobotId],
        bullets: &mut [u32],
        get_bullet_id: impl Fn(u32) -> u32,
    );
}

impl UpdateOrder for SeededRng {
    #[inline]
    fn arrange_updates(
        &mut self,
        robots: &mut [RobotId],
        bullets: &mut [u32],
        _: impl Fn(u32) -> u32,
    ) {
        self.shuffle_slice(robots);
        self.shuffle_slice(bullets);
    }
}

impl World {
    /// Creates a world with no round in progress. Call [`Self::start_round`] next.
    pub fn new(rules: BattleRules) -> Self {
        // Reserve the maximum number of bullets in flight under default rules, so that turns do not
        // allocate.
        let bullet_capacity = 16 * usize::from(rules.robot_count);
        Self {
            rules,
            tanks: (0..rules.robot_count).map(|_| Tank::new_unplaced()).collect(),
            bullets: Vec::with_capacity(bullet_capacity),
            round: 0,
            time: 0,
            total_turns: 0,
            decided_time: None,
            alive_count: 0,
            shot_count: 0,
            inactive_turn_count: 0,
            inactivity_energy: 0.0,
            robot_order: (0..rules.robot_count).collect(),
            bullet_order: Vec::with_capacity(bullet_capacity),
            broad_phase: BroadPhase::with_capacity(bullet_capacity),
        }
    }

    /// Simulates one turn. `commands` has one entry for each robot; entries of robots that are not
    /// [active](Self::is_robot_active) are ignored.
    #[inline]
    pub fn run_turn(&mut self, commands: &[RobotCommands], update_order: &mut impl UpdateOrder) {
        // Both halves are neither generic nor inlined, so the wasm build optimizes them for speed
        // and not, like their callers, for size.
        self.start_turn(commands);
        let get_bullet_id = |index| self.bullets[index as usize].get_sequence_number();
        update_order.arrange_updates(&mut self.robot_order, &mut self.bullet_order, get_bullet_id);
        self.finish_turn();
    }

    /// Applies `commands`, advances the time, and resets the update orders.
    #[inline(never)]
    fn start_turn(&mut self, commands: &[RobotCommands]) {
        for (id, commands) in (0..self.rules.robot_count).zip(commands) {
            let is_active = self.is_robot_active(id);
            let tank = self.get_tank_mut(id);
            tank.events.clear();
            tank.should_scan = false;
            if is_active {
                tank.apply_commands(commands);
                self.fire_bullet(id, commands.fire);
            }
        }
        self.time += 1;
        self.total_turns += 1;

        self.robot_order.iter_mut().zip(0..).for_each(|(slot, id)| *slot = id);
        self.bullet_order.clear();
        self.bullet_order.extend(0..self.bullets.len() as u32);
    }

    /// Moves bullets and tanks in the update orders, and generates the turn's events.
    #[inline(never)]
    fn finish_turn(&mut self) {
        let previous_alive_count = self.alive_count;
        self.move_bullets();
        self.move_tanks();
        self.scan_robots();
        if self.alive_count < previous_alive_count {
            self.process_deaths();
        }
        if self.alive_count <= 1 && self.decided_time.is_none() {
            self.decide_round();
        }
        self.inactive_turn_count += 1;

        let is_halted = self.is_halted();
        for tank in &mut self.tanks {
            if is_halted {
                tank.events.clear();
            }
            sort_for_delivery(&mut tank.events);
        }
    }

    /// Returns whether robot `id` is still running, so that it receives observations and can issue
    /// commands.
    #[inline]
    pub fn is_robot_active(&self, id: RobotId) -> bool {
        self.get_tank(id).state.is_alive && !self.is_halted()
    }

    #[inline]
    pub fn get_observation(&self, id: RobotId) -> Observation<'_> {
        let tank = self.get_tank(id);
        Observation::new(
            &self.rules,
            id,
            (self.round, self.time),
            self.alive_count - u8::from(tank.state.is_alive),
            &tank.state,
            &tank.events,
            &self.bullets,
        )
    }

    pub fn get_rules(&self) -> &BattleRules {
        &self.rules
    }

    pub fn get_tanks(&self) -> &[Tank] {
        &self.tanks
    }

    /// Returns the bullets in flight, in firing order.
    pub fn get_bullets(&self) -> &[Bullet] {
        &self.bullets
    }

    /// Returns the round number, from 1.
    pub fn get_round(&self) -> u32 {
        self.round
    }

    /// Returns the number of turns simulated in this round.
    pub fn get_time(&self) -> u32 {
        self.time
    }

    /// Returns the number of turns simulated in all rounds, including their closing turns.
    pub fn get_total_turns(&self) -> u64 {
        self.total_turns
    }

    #[inline]
    pub fn get_tank(&self, id: RobotId) -> &Tank {
        &self.tanks[usize::from(id)]
    }

    #[inline]
    fn get_tank_mut(&mut self, id: RobotId) -> &mut Tank {
        &mut self.tanks[usize::from(id)]
    }

    /// Returns the living robots, other than `excluded_id`, that satisfy `predicate`.
    #[inline]
    fn find_other_robots(
        &self,
        excluded_id: RobotId,
        predicate: impl Fn(&Tank) -> bool,
    ) -> RobotSet {
        let to_mask_bit = |(id, tank): (usize, &Tank)| {
            u32::from(id != usize::from(excluded_id) && tank.state.is_alive && predicate(tank))
                << id
        };
        RobotSet(self.tanks.iter().enumerate().map(to_mask_bit).sum())
    }

    /// Removes and returns the robot in `set` that is first in this turn's update order. Searching
    /// in index order and then ordering the rare matches causes far fewer branch mispredictions
    /// than searching in shuffled order.
    #[inline]
    fn take_first_robot(&self, set: &mut RobotSet) -> Option<RobotId> {
        let first_id = match set.0 {
            0 => return None,
            bits if bits & (bits - 1) == 0 => bits.trailing_zeros() as RobotId,
            bits => self.robot_order.iter().copied().find(|id| bits >> id & 1 == 1)?,
        };
        set.0 &= !(1 << first_id);
        Some(first_id)
    }
}

/// A set of robots, in which bit n represents robot n.
struct RobotSet(u32);
