//! Radars: the parts that scan for enemies and select the target.

use wavebreak_protocol::RobotId;

use super::{Part, PartContext, RotationCommand};
use crate::perception::WorldModel;

pub trait Radar: Part {
    /// Returns the target of the drive and the gun. The default is the nearest known opponent.
    fn select_target(&mut self, world_model: &WorldModel) -> Option<RobotId> {
        if world_model.opponent_count == 1 && world_model.get_target().is_some() {
            return world_model.target;
        }
        let squared_distances = world_model.iter_living_opponents().map(|opponent| {
            (opponent.get_position().distance_squared(world_model.get_own_position()), opponent.id)
        });
        squared_distances.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, id)| id)
    }

    fn compute_radar_turn(&mut self, context: &mut PartContext) -> RotationCommand;
}

dyn_clone::clone_trait_object!(Radar);
