//! The path that the anti-mirror drive publishes for its gun.

use std::collections::VecDeque;

use wavebreak_protocol::{KinematicState, MovementCommand};

use crate::perception::WorldModel;

/// The path that the drive is committed to: a command for each turn, with the state before that
/// command.
#[derive(Clone, Default)]
pub struct PlannedPath {
    /// The time of the first step.
    pub start_time: u32,
    pub steps: VecDeque<(KinematicState, MovementCommand)>,
}

impl PlannedPath {
    /// Returns the tank's past or planned state at `time`, or `None` if `time` is beyond the plan
    /// or the plan is out of date.
    pub fn get_state_at<'a>(
        &'a self,
        time: u32,
        world_model: &'a WorldModel,
    ) -> Option<&'a KinematicState> {
        match time.checked_sub(world_model.time) {
            None | Some(0) => Some(&world_model.own_history.get_nearest_snapshot(time).motion),
            Some(turns_ahead) => self
                .steps
                .get(turns_ahead as usize)
                .filter(|_| self.start_time == world_model.time)
                .map(|step| &step.0),
        }
    }
}
