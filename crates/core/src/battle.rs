//! A battle: a world, and the controllers that command its robots.
//!
//! Invariant: a battle knows its robots only as [`Controller`](wavebreak_protocol::Controller)s. It
//! is a pure function of its rules, its seed and those controllers.

mod bullet_impact;
mod controller_set;
mod fingerprint;

use std::collections::VecDeque;
use std::rc::Rc;

pub use bullet_impact::{BulletImpact, ImpactKind};
pub use controller_set::ControllerSet;
use serde::{Deserialize, Serialize};
use wavebreak_engine::{Pose, SeededRng, World};
use wavebreak_protocol::{BattleRules, RobotCommands};

/// Indices of the seed's random streams. Controllers use the streams from 100 on.
const PLACEMENT_STREAM: u32 = 0;
const SHUFFLE_STREAM: u32 = 1;

const MAX_RECENT_HITS: usize = 32;

/// Cloning a battle creates a checkpoint.
#[derive(Clone)]
pub struct Battle {
    world: World,
    controllers: ControllerSet,
    /// Each robot's commands for the next turn.
    commands: Vec<RobotCommands>,
    /// Each robot's start pose, or `None` for a random one.
    fixed_poses: Rc<[Option<Pose>]>,
    placement_rng: SeededRng,
    update_order_rng: SeededRng,
    /// The fingerprint at the end of the previous round.
    previous_round_fingerprint: u64,
    hits: VecDeque<BulletImpact>,
}

/// A round and a turn of a battle. Rounds are 1-based; turn 0 is the start of a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Moment"))]
pub struct BattleTime {
    /// From 1.
    pub round: u32,
    /// The number of turns simulated in the round.
    pub turn: u32,
}

impl Battle {
    /// Creates a battle with no round in progress. Call [`Self::start_round`] next.
    pub(crate) fn new(
        rules: BattleRules,
        seed: u32,
        fixed_poses: Vec<Option<Pose>>,
        controllers: ControllerSet,
    ) -> Self {
        Self {
            world: World::new(rules),
            controllers,
            commands: vec![RobotCommands::default(); rules.robot_count.into()],
            fixed_poses: fixed_poses.into(),
            placement_rng: SeededRng::new(seed, PLACEMENT_STREAM),
            update_order_rng: SeededRng::new(seed, SHUFFLE_STREAM),
            previous_round_fingerprint: 0,
            hits: VecDeque::with_capacity(MAX_RECENT_HITS),
        }
    }

    /// Starts the next round. Robots without a fixed pose get a random one.
    pub(crate) fn start_round(&mut self) {
        let poses = self.world.generate_start_poses(&self.fixed_poses, &mut self.placement_rng);
        self.start_round_at(&poses);
    }

    /// Starts the next round with the robots at `poses`.
    pub(crate) fn start_round_at(&mut self, poses: &[Pose]) {
        if self.world.get_round() > 0 {
            self.previous_round_fingerprint = self.compute_fingerprint();
        }
        self.world.start_round(poses);
        self.hits.clear();
        self.finish_turn();
    }

    /// Simulates one turn of the current round, in a random update order.
    #[inline]
    pub(crate) fn run_turn(&mut self) {
        self.world.run_turn(&self.commands, &mut self.update_order_rng);
        self.finish_turn();
    }

    /// Runs one turn of the current round, in which `advance_world` applies the robots' commands.
    pub(crate) fn run_turn_with(
        &mut self,
        advance_world: impl FnOnce(&mut World, &[RobotCommands]),
    ) {
        advance_world(&mut self.world, &self.commands);
        self.finish_turn();
    }

    /// Collects the commands for the next turn, and records this turn's hits.
    #[inline]
    fn finish_turn(&mut self) {
        let Self { world, controllers, commands, hits, .. } = self;
        controllers.collect_commands(world, commands);
        for (robot_id, tank) in (0..).zip(world.get_tanks()) {
            for hit in tank
                .events
                .iter()
                .filter_map(|event| BulletImpact::from_event(event, robot_id, world.get_time()))
            {
                if hits.len() == MAX_RECENT_HITS {
                    hits.pop_front();
                }
                hits.push_back(hit);
            }
        }
    }

    pub fn is_over(&self) -> bool {
        self.world.is_battle_over()
    }

    pub fn get_time(&self) -> BattleTime {
        BattleTime { round: self.world.get_round(), turn: self.world.get_time() }
    }

    #[inline]
    pub fn get_world(&self) -> &World {
        &self.world
    }

    pub(crate) fn get_controllers(&self) -> &ControllerSet {
        &self.controllers
    }

    /// Returns each robot's commands for the next turn.
    pub fn get_commands(&self) -> &[RobotCommands] {
        &self.commands
    }

    /// Returns the random stream from which [`Self::run_turn`] takes the next update order.
    pub(crate) fn get_update_order_rng(&self) -> &SeededRng {
        &self.update_order_rng
    }

    /// Iterates over the last `MAX_RECENT_HITS` hits of the current round, oldest first.
    pub fn iter_recent_hits(&self) -> impl Iterator<Item = &BulletImpact> {
        self.hits.iter()
    }

    /// Returns a hash of the current state and of the final state of each previous round.
    pub fn compute_fingerprint(&self) -> u64 {
        fingerprint::hash_world(&self.world, self.previous_round_fingerprint)
    }
}
