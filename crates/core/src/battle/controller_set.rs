//! The controllers of a battle, independent of any world: they map observations to commands.

use wavebreak_engine::World;
use wavebreak_protocol::{Controller, Observation, RobotCommands};

/// One controller for each robot, in the order of the robots' IDs.
#[derive(Clone)]
pub struct ControllerSet(pub(crate) Vec<Box<dyn Controller>>);

impl ControllerSet {
    /// Updates `commands` for each robot that is present in `world`. A controller also observes the
    /// turn in which its robot dies.
    #[inline]
    pub(crate) fn collect_commands(&mut self, world: &World, commands: &mut [RobotCommands]) {
        if world.is_halted() {
            return;
        }
        for (robot_id, (controller, commands)) in (0..).zip(self.0.iter_mut().zip(commands)) {
            if world.is_present(robot_id) {
                *commands = controller.compute_commands(&world.get_observation(robot_id));
            }
        }
    }

    /// Returns the commands of the robot that `observation` belongs to.
    pub fn compute_commands(&mut self, observation: &Observation) -> RobotCommands {
        self.0[usize::from(observation.id)].compute_commands(observation)
    }
}
