//! A recording of a battle in real Robocode: the battlefield on each turn, and the observations of
//! the Wavebreak bots.
//!
//! External robots cannot run here, so the battlefield is only displayed. The Wavebreak bots run
//! again on their recorded observations. `docs/robocode.md` specifies the format.

mod playback;
mod reader;
mod writer;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use wavebreak_engine::Score;
use wavebreak_protocol::{DVec2, KinematicState, RobotCommands, RobotId, RobotStatus, codec};
use xxhash_rust::xxh64::xxh64;

const FORMAT_VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
pub struct Recording {
    #[serde(rename = "recording")]
    format_version: u32,
    /// The setup, in which a placeholder has the index and the name of each external
    /// robot.
    #[serde(rename = "setup")]
    setup: Value,
    #[serde(rename = "outsiders")]
    external_robot_indices: Vec<usize>,
    #[serde(rename = "rounds")]
    rounds: Vec<RecordedRound>,
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct RecordedRound {
    /// For each turn from 0, [`VALUES_PER_TANK`] values per tank.
    #[serde(rename = "turns")]
    turns: Vec<Vec<f64>>,
    #[serde(rename = "bullets")]
    bullets: Vec<RecordedBullet>,
    /// In turn order: the hash of a bot's commands, and the encoded observation that produced them.
    #[serde(rename = "senses")]
    observations: Vec<(u32, Vec<f64>)>,
    /// Each robot's cumulative score, including this round.
    #[serde(rename = "totals")]
    totals: Vec<Score>,
}

/// Alive (1 or 0), x, y, heading, velocity, gun heading, radar heading, energy and gun heat.
const VALUES_PER_TANK: usize = 9;

#[derive(Serialize, Deserialize)]
struct RecordedBullet {
    #[serde(rename = "owner")]
    owner: RobotId,
    /// The first turn in which the bullet exists, and the first in which it no longer does.
    #[serde(rename = "turns")]
    turns: [u32; 2],
    /// The position in the first turn.
    #[serde(rename = "x")]
    x: f64,
    #[serde(rename = "y")]
    y: f64,
    #[serde(rename = "heading")]
    heading: f64,
    #[serde(rename = "power")]
    power: f64,
    #[serde(rename = "met", default, skip_serializing_if = "Option::is_none")]
    collision: Option<CollisionTarget>,
    /// Robocode's bullet id. It is only used while recording.
    #[serde(skip)]
    id: f64,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
enum CollisionTarget {
    #[serde(rename = "bullet")]
    Bullet,
    #[serde(rename = "tank")]
    Tank(RobotId),
}

fn hash_commands(commands: &RobotCommands) -> u32 {
    // The bit pattern of NaN differs between platforms.
    let to_bytes =
        |value: f64| if value.is_nan() { [0xff; 8] } else { (value + 0.0).to_le_bytes() };
    xxh64(codec::encode_commands_v1(commands).map(to_bytes).as_flattened(), 0) as u32
}

fn get_observation_turn((_, numbers): &(u32, Vec<f64>)) -> u32 {
    numbers[codec::StatusSlot::Time as usize] as u32
}

fn decode_tanks(turn: &[f64]) -> impl Iterator<Item = RobotStatus> {
    turn.as_chunks::<VALUES_PER_TANK>().0.iter().map(
        |&[alive, x, y, heading, velocity, gun_heading, radar_heading, energy, gun_heat]| {
            RobotStatus {
                is_alive: alive != 0.0,
                motion: KinematicState::new(DVec2::new(x, y), heading, velocity),
                gun_heading,
                radar_heading,
                energy,
                gun_heat,
                ..RobotStatus::default()
            }
        },
    )
}
