//! The controller of a robot that another engine runs.

use wavebreak_protocol::{Controller, Observation, RobotCommands};

/// Issues no commands, because the other engine reports the robot's state.
#[derive(Clone)]
pub(crate) struct ExternalController;

impl Controller for ExternalController {
    fn compute_commands(&mut self, _: &Observation) -> RobotCommands {
        RobotCommands::default()
    }
}
