//! Plays a recording back: applies its turns to a world, and runs the Wavebreak bots on their
//! recorded observations.

use std::rc::Rc;

use wavebreak_engine::{Pose, World};
use wavebreak_protocol::codec::OwnedObservation;
use wavebreak_protocol::{Bullet, DVec2, Event, RobotCommands, RobotStatus};

use super::{
    CollisionTarget, RecordedBullet, Recording, decode_tanks, get_observation_turn, hash_commands,
};
use crate::battle::ControllerSet;
use crate::controllers::ExternalController;
use crate::session::PlaybackSource;

impl RecordedBullet {
    fn to_bullet_at_turn(&self, turn: u32) -> Bullet {
        let mut bullet =
            Bullet::from_external(self.owner, DVec2::new(self.x, self.y), self.heading, self.power);
        bullet.position += bullet.velocity * f64::from(turn.saturating_sub(self.turns[0]));
        bullet
    }
}

impl PlaybackSource for Recording {
    fn is_external_recording(&self) -> bool {
        true
    }

    fn get_external_indices(&self) -> &[usize] {
        &self.external_robot_indices
    }

    /// Robocode ran every robot, including the adapters of the Wavebreak bots.
    fn create_controllers(self: Rc<Self>, robot_count: u8) -> ControllerSet {
        ControllerSet(vec![Box::new(ExternalController); robot_count.into()])
    }

    fn get_start_poses(&self, round: u32) -> Vec<Pose> {
        let to_pose = |RobotStatus { motion, .. }| Pose {
            x: motion.position.x,
            y: motion.position.y,
            heading: motion.heading,
        };
        decode_tanks(&self.rounds[round as usize - 1].turns[0]).map(to_pose).collect()
    }

    fn advance_world(&self, world: &mut World, _: &[RobotCommands]) {
        let (round, turn) = (&self.rounds[world.get_round() as usize - 1], world.get_time() + 1);
        // Robocode versions differ in how many turns they simulate after a round is decided.
        let states: Vec<_> =
            decode_tanks(&round.turns[(turn as usize).min(round.turns.len() - 1)]).collect();
        let active_bullets = round
            .bullets
            .iter()
            .filter(|bullet| (bullet.turns[0]..bullet.turns[1]).contains(&turn));
        world.apply_turn_snapshot(
            &states,
            active_bullets.map(|bullet| bullet.to_bullet_at_turn(turn)),
        );
        for recorded_bullet in round.bullets.iter().filter(|bullet| bullet.turns[1] == turn) {
            let bullet = recorded_bullet.to_bullet_at_turn(turn);
            match recorded_bullet.collision {
                Some(CollisionTarget::Tank(victim)) => {
                    world.add_snapshot_event(victim, Event::HitByBullet { bearing: 0.0, bullet })
                }
                Some(CollisionTarget::Bullet) => world.add_snapshot_event(
                    bullet.owner,
                    Event::BulletHitBullet { bullet, hit_bullet: bullet },
                ),
                None => {}
            }
        }
        if world.get_decided_time() == Some(turn) {
            world.set_total_scores(&round.totals);
        }
    }

    fn run_bots(&self, world: &World, bots: &mut ControllerSet, _: &mut [RobotCommands]) -> bool {
        let (observations, rules) =
            (&self.rounds[world.get_round() as usize - 1].observations, world.get_rules());
        let rest = &observations[observations
            .partition_point(|entry| get_observation_turn(entry) < world.get_time())..];
        let mut due_observations = rest.iter().take_while(|entry| {
            get_observation_turn(entry) == world.get_time() || world.is_round_over()
        });
        due_observations.all(|(recorded_hash, numbers)| {
            OwnedObservation::decode_buffer(numbers, rules).is_some_and(|observation| {
                hash_commands(&bots.compute_commands(&observation.as_observation(rules)))
                    == *recorded_hash
            })
        })
    }

    /// A recording stores only hashes of commands, which `run_bots` has already compared.
    fn accepts_commands(&self, _: &World, _: &[RobotCommands]) -> bool {
        true
    }
}
