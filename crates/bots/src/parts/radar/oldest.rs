//! The melee radar, which always turns toward the least recently scanned enemy.

use std::f64::consts::PI;

use wavebreak_params::params;
use wavebreak_protocol::{RobotId, angle};

use crate::context::{Part, PartContext, Radar, RotationCommand};
use crate::math::find_min_by_cost;
use crate::perception::{Opponent, WorldModel};

params! {
    /// Sweeps toward the least recently scanned enemy, so from a corner it covers only the field.
    /// The target is the nearest enemy, weighted in favor of low energy.
    pub struct OldestScannedRadar as "OldestScanned" {
        /// The fraction added to an enemy's distance in target selection for each 100 energy that
        /// it has.
        energy_weight as "spares_the_strong": f64 = 0.5, in 0..=5, primary;
        /// The fraction subtracted from the current target's distance in target selection, which
        /// reduces target switching.
        target_hysteresis as "loyalty": f64 = 0.15, in 0..=0.9;
    }
    state {
        /// The enemy that the radar is turning toward, and the time of its latest scan.
        sweep_target: Option<(RobotId, u32)>,
        is_counterclockwise: bool,
    }
}

impl Part for OldestScannedRadar {}

impl Radar for OldestScannedRadar {
    fn select_target(&mut self, world_model: &WorldModel) -> Option<RobotId> {
        let compute_cost = |enemy: &Opponent| {
            let target_hysteresis =
                if world_model.target == Some(enemy.id) { self.target_hysteresis } else { 0.0 };
            world_model.get_distance_to(enemy)
                * (1.0 + self.energy_weight * enemy.get_latest_snapshot().energy / 100.0)
                * (1.0 - target_hysteresis)
        };
        find_min_by_cost(world_model.iter_living_opponents(), compute_cost).map(|enemy| enemy.id)
    }

    fn compute_radar_turn(&mut self, context: &mut PartContext) -> RotationCommand {
        let world_model = context.world_model;
        let has_scanned_all =
            world_model.iter_living_opponents().count() >= usize::from(world_model.opponent_count);
        if let Some(oldest) = world_model
            .iter_living_opponents()
            .min_by_key(|enemy| enemy.get_latest_snapshot().time)
            .filter(|_| has_scanned_all)
        {
            // The radar keeps its direction until it scans that enemy, wherever the enemy has
            // moved.
            let next_sweep_target = Some((oldest.id, oldest.get_latest_snapshot().time));
            if std::mem::replace(&mut self.sweep_target, next_sweep_target) != next_sweep_target {
                let bearing =
                    angle::to_heading(oldest.get_position() - world_model.get_own_position());
                self.is_counterclockwise =
                    angle::normalize_relative(bearing - world_model.own_status.radar_heading) < 0.0;
            }
        }
        RotationCommand::from_independent_angle(if self.is_counterclockwise { -PI } else { PI })
    }
}
