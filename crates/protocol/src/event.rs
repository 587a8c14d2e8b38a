//! The events that a robot receives at the end of a turn.

use serde::Serialize;

use crate::{Bullet, RobotId};

/// `robot` and `energy` are the other robot's. A bearing is relative to the receiver's body.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(tag = "type")]
pub enum Event {
    /// `round` counts from 0, as in Robocode.
    #[serde(rename = "round_ended")]
    RoundEnded {
        #[serde(rename = "round")]
        round: u32,
        #[serde(rename = "turns")]
        turns: u32,
        #[serde(rename = "total_turns")]
        total_turns: u64,
    },
    #[serde(rename = "win")]
    Win,
    #[serde(rename = "battle_ended")]
    BattleEnded,
    #[serde(rename = "robot_death")]
    RobotDeath {
        #[serde(rename = "robot")]
        robot: RobotId,
    },
    #[serde(rename = "bullet_missed")]
    BulletMissed {
        #[serde(rename = "bullet")]
        bullet: Bullet,
    },
    /// `bullet` is the receiver's own. Both are at the start of their last step.
    #[serde(rename = "bullet_hit_bullet")]
    BulletHitBullet {
        #[serde(rename = "bullet")]
        bullet: Bullet,
        #[serde(rename = "hit_bullet")]
        hit_bullet: Bullet,
    },
    #[serde(rename = "bullet_hit")]
    BulletHit {
        #[serde(rename = "robot")]
        robot: RobotId,
        #[serde(rename = "energy")]
        energy: f64,
        #[serde(rename = "bullet")]
        bullet: Bullet,
    },
    #[serde(rename = "hit_robot")]
    HitRobot {
        #[serde(rename = "robot")]
        robot: RobotId,
        #[serde(rename = "bearing")]
        bearing: f64,
        #[serde(rename = "energy")]
        energy: f64,
        #[serde(rename = "my_fault")]
        my_fault: bool,
    },
    #[serde(rename = "hit_wall")]
    HitWall {
        #[serde(rename = "bearing")]
        bearing: f64,
    },
    #[serde(rename = "hit_by_bullet")]
    HitByBullet {
        #[serde(rename = "bearing")]
        bearing: f64,
        #[serde(rename = "bullet")]
        bullet: Bullet,
    },
    #[serde(rename = "scanned_robot")]
    ScannedRobot(ScannedRobotEvent),
    #[serde(rename = "death")]
    Death,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct ScannedRobotEvent {
    #[serde(rename = "robot")]
    pub robot: RobotId,
    #[serde(rename = "energy")]
    pub energy: f64,
    #[serde(rename = "bearing")]
    pub bearing: f64,
    /// The distance between the tanks' centers, in pixels.
    #[serde(rename = "distance")]
    pub distance: f64,
    #[serde(rename = "heading")]
    pub heading: f64,
    #[serde(rename = "velocity")]
    pub velocity: f64,
}
