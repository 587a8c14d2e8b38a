//! Radars whose rotation does not depend on scans.

use wavebreak_params::params;
use wavebreak_protocol::RobotId;

use crate::context::{Part, PartContext, Radar, RotationCommand};
use crate::perception::WorldModel;

params! {
    /// Rotates continuously, and scans each enemy once per revolution. The target is the nearest
    /// enemy.
    pub struct SpinRadar as "Spin" {
        /// The turn rate, in degrees per turn.
        turn_rate as "rate": f64 = 45, in 1..=45 "°/turn";
    }
}

impl Part for SpinRadar {}

impl Radar for SpinRadar {
    fn compute_radar_turn(&mut self, _: &mut PartContext) -> RotationCommand {
        RotationCommand::from_independent_angle(self.turn_rate.to_radians())
    }
}

params! {
    /// Keeps the radar fixed to the gun, so it scans only where the gun points. The target is the
    /// most recently scanned enemy.
    pub struct FixedRadar as "Mounted" {}
}

impl Part for FixedRadar {}

impl Radar for FixedRadar {
    fn select_target(&mut self, world_model: &WorldModel) -> Option<RobotId> {
        world_model.scanned_opponent.or(world_model.target)
    }

    fn compute_radar_turn(&mut self, _: &mut PartContext) -> RotationCommand {
        RotationCommand::FOLLOW_PARENT
    }
}
