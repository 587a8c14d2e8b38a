//! The start positions of tanks in a round.

use std::f64::consts::TAU;

use wavebreak_protocol::physics::TANK_HALF_SIZE;

use super::World;
use crate::{Hitbox, Pose, SeededRng};

impl World {
    /// Returns the poses for the next round. A robot with an entry in `fixed_poses` gets that pose.
    /// The others get a random pose that overlaps no hitbox, including those remaining from the
    /// previous round.
    pub fn generate_start_poses(
        &self,
        fixed_poses: &[Option<Pose>],
        rng: &mut SeededRng,
    ) -> Vec<Pose> {
        const MAX_ATTEMPTS: u32 = 1000;
        const WALL_MARGIN_PX: f64 = 2.0 * TANK_HALF_SIZE;
        let field = self.rules.field;
        let mut hitboxes: Vec<Hitbox> = (self.tanks.iter().zip(fixed_poses))
            .map(|(tank, pose)| {
                pose.map_or(tank.hitbox, |pose| Hitbox::from_center(pose.get_position()))
            })
            .collect();
        let mut generate_pose = |robot_index: usize| {
            let mut pose = Pose::default();
            for _ in 0..MAX_ATTEMPTS {
                pose = Pose {
                    x: rng.sample_range(WALL_MARGIN_PX, field.width - WALL_MARGIN_PX),
                    y: rng.sample_range(WALL_MARGIN_PX, field.height - WALL_MARGIN_PX),
                    heading: rng.sample_range(0.0, TAU),
                };
                hitboxes[robot_index] = Hitbox::from_center(pose.get_position());
                if (0..hitboxes.len()).all(|other_index| {
                    other_index == robot_index
                        || !hitboxes[robot_index].overlaps_hitbox(&hitboxes[other_index])
                }) {
                    break;
                }
            }
            pose
        };
        fixed_poses
            .iter()
            .enumerate()
            .map(|(robot_index, pose)| pose.unwrap_or_else(|| generate_pose(robot_index)))
            .collect()
    }
}
