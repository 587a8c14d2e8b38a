//! Playback of a stored battle.
//!
//! The stored data advances the battle. The setup's bots run beside it to produce debug output,
//! until their commands differ from the stored ones.
//!
//! Invariant: the setup's bots never affect the battle, so it stays the same if a part changes.

use std::rc::Rc;

use wavebreak_engine::{Pose, World};
use wavebreak_protocol::RobotCommands;

use crate::battle::{Battle, ControllerSet};

/// A stored battle. Every round is validated before playback starts.
pub(crate) trait PlaybackSource {
    /// Returns whether another engine simulated the battle, so that no commands reproduce it.
    fn is_external_recording(&self) -> bool;

    /// Returns the indices of the robots for which the setup has only a placeholder.
    fn get_external_indices(&self) -> &[usize];

    /// Creates the controllers that issue the stored commands.
    fn create_controllers(self: Rc<Self>, robot_count: u8) -> ControllerSet;

    /// Returns the start poses of the 1-based `round`.
    fn get_start_poses(&self, round: u32) -> Vec<Pose>;

    /// Applies the next turn to `world`. `commands` are those of [`Self::create_controllers`].
    fn advance_world(&self, world: &mut World, commands: &[RobotCommands]);

    /// Runs the setup's `bots` on the current turn of `world`, and may store their commands in
    /// `bot_commands`. Returns `false` if the bots have diverged.
    fn run_bots(
        &self,
        world: &World,
        bots: &mut ControllerSet,
        bot_commands: &mut [RobotCommands],
    ) -> bool;

    /// Returns whether `bot_commands` agree with the stored data for the next turn of `world`.
    fn accepts_commands(&self, world: &World, bot_commands: &[RobotCommands]) -> bool;
}

#[derive(Clone)]
pub(super) struct Playback {
    pub source: Rc<dyn PlaybackSource>,
    pub bots: ControllerSet,
    bot_commands: Vec<RobotCommands>,
    /// Whether the bots' commands have differed from the stored ones. The bots then stop running.
    has_diverged: bool,
}

impl Playback {
    pub fn new(source: Rc<dyn PlaybackSource>, bots: ControllerSet) -> Self {
        let bot_commands = vec![RobotCommands::default(); bots.0.len()];
        Self { source, bots, bot_commands, has_diverged: false }
    }

    pub fn start_round(&mut self, battle: &mut Battle) {
        battle.start_round_at(&self.source.get_start_poses(battle.get_time().round + 1));
        self.run_bots(battle.get_world());
    }

    /// Never inlined, which keeps playback out of the loop of a simulated battle.
    #[inline(never)]
    pub fn run_turn(&mut self, battle: &mut Battle) {
        self.has_diverged |= !self.source.accepts_commands(battle.get_world(), &self.bot_commands);
        battle.run_turn_with(|world, commands| self.source.advance_world(world, commands));
        self.run_bots(battle.get_world());
    }

    fn run_bots(&mut self, world: &World) {
        self.has_diverged = self.has_diverged
            || !self.source.run_bots(world, &mut self.bots, &mut self.bot_commands);
    }

    pub fn is_bot_running(&self, bot_index: usize) -> bool {
        !self.has_diverged && !self.source.get_external_indices().contains(&bot_index)
    }
}
