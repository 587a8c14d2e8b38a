//! The interface through which a battle runs a robot.

use std::any::Any;

use dyn_clone::DynClone;

use crate::{Observation, RobotCommands};

/// Computes one robot's commands. Cloning a controller checkpoints its state.
pub trait Controller: DynClone + Any {
    /// Returns the commands for the turn after `observation.time`.
    fn compute_commands(&mut self, observation: &Observation) -> RobotCommands;

    /// Replaces [`Self::compute_commands`] on a turn that the robot skips.
    fn skip_turn(&mut self, _observation: &Observation) {}
}

dyn_clone::clone_trait_object!(Controller);
