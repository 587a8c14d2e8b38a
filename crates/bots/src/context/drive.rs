//! Drives: the parts that compute the tank's movement.

use wavebreak_protocol::MovementCommand;
use wavebreak_protocol::physics::RADAR_RANGE;

use super::{Part, PartContext};
use crate::math::steering;
use crate::perception::WorldModel;

pub trait Drive: Part {
    /// Returns the movement command. Called on each turn on which the drive is active, with or
    /// without a target.
    fn compute_movement(&mut self, context: &mut PartContext) -> MovementCommand;
}

dyn_clone::clone_trait_object!(Drive);

/// Returns the movement of a drive that has no target. The tank stops during the first radar sweep,
/// then moves to the field's center if a corner is beyond `RADAR_RANGE`.
pub fn compute_search_movement(world_model: &WorldModel) -> MovementCommand {
    const RADAR_SWEEP_TURNS: u32 = 10;
    let (own_state, field_center) =
        (&world_model.own_status.motion, world_model.get_field().get_size() / 2.0);
    let farthest_corner_distance =
        ((own_state.position - field_center).abs() + field_center).length();
    if world_model.opponent_count > 0
        && world_model.time > RADAR_SWEEP_TURNS
        && farthest_corner_distance > RADAR_RANGE
    {
        steering::steer_to_point(own_state, field_center)
    } else {
        MovementCommand::STOP
    }
}
