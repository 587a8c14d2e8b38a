//! The radar lock, which scans one enemy on every turn.

use std::f64::consts::PI;

use wavebreak_params::params;
use wavebreak_protocol::{RobotId, angle};

use crate::context::{Part, PartContext, Radar, RotationCommand};
use crate::perception::WorldModel;

/// The number of turns without a scan after which the lock is lost.
const LOCK_TIMEOUT_TURNS: u32 = 2;
/// The lock switches to another enemy only at or below this fraction of the target's distance.
const SWITCH_DISTANCE_RATIO: f64 = 0.8;

params! {
    /// Spins until it scans an enemy, then sweeps back and forth across that enemy. The lock
    /// switches to another scanned enemy that is at least 20% closer.
    pub struct LockRadar as "Lock" {
        /// The distance past the enemy's center that each sweep covers, in pixels. Below 16, the
        /// enemy can leave the scan arc.
        overscan as "overscan": f64 = 36, in 0..=200 "px";
    }
    state {
        /// The search direction: toward the lost target, or initially toward the field's center.
        is_clockwise: Option<bool>,
    }
}

impl Part for LockRadar {
    fn update_state(&mut self, context: &mut PartContext) {
        if context.world_model.is_new_round {
            self.is_clockwise = None;
        }
    }
}

impl Radar for LockRadar {
    fn select_target(&mut self, world_model: &WorldModel) -> Option<RobotId> {
        let Some(scanned_id) = world_model
            .scanned_opponent
            .filter(|_| world_model.scanned_opponent != world_model.target)
        else {
            return world_model.target;
        };
        let should_keep_target = world_model
            .get_target()
            .zip(world_model.opponents.get(scanned_id))
            .is_some_and(|(target, scanned_enemy)| {
                world_model.get_scan_age(target) <= LOCK_TIMEOUT_TURNS
                    && world_model.get_distance_to(scanned_enemy)
                        > SWITCH_DISTANCE_RATIO * world_model.get_distance_to(target)
            });
        if should_keep_target { world_model.target } else { Some(scanned_id) }
    }

    fn compute_radar_turn(&mut self, context: &mut PartContext) -> RotationCommand {
        let world_model = context.world_model;
        let compute_turn_to = |point| {
            angle::normalize_relative(
                angle::to_heading(point - world_model.get_own_position())
                    - world_model.own_status.radar_heading,
            )
        };
        match world_model
            .get_target()
            .filter(|target| world_model.get_scan_age(target) <= LOCK_TIMEOUT_TURNS)
        {
            Some(target) => {
                let turn_to_center = compute_turn_to(target.get_position());
                self.is_clockwise = Some(turn_to_center >= 0.0);
                RotationCommand::from_independent_angle(
                    turn_to_center
                        + (self.overscan
                            / world_model.get_distance_to(target).max(self.overscan).max(1.0))
                        .copysign(turn_to_center),
                )
            }
            // No opponents remain to be scanned.
            None if world_model.opponent_count == 0 => RotationCommand::FOLLOW_PARENT,
            None => {
                let is_clockwise = *self.is_clockwise.get_or_insert_with(|| {
                    compute_turn_to(world_model.get_field().get_center()) >= 0.0
                });
                RotationCommand::from_independent_angle(if is_clockwise { PI } else { -PI })
            }
        }
    }
}
