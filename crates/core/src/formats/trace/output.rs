//! The serialized form of a complete trace.

use serde::Serialize;
use serde_json::Value;
use wavebreak_engine::{Pose, Score, World};
use wavebreak_protocol::{Bullet, Event, RobotStatus};

use super::input::{self, CommandsEntry, JsonFloat, RulesEntry};

#[derive(Serialize)]
pub struct TraceOutput {
    #[serde(rename = "format")]
    pub format: u32,
    #[serde(rename = "engine", skip_serializing_if = "Option::is_none")]
    pub engine: Option<String>,
    #[serde(rename = "description", skip_serializing_if = "Option::is_none")]
    pub description: Option<String>,
    #[serde(rename = "setup", skip_serializing_if = "Value::is_null")]
    pub setup: Value,
    #[serde(rename = "names", skip_serializing_if = "Vec::is_empty")]
    pub names: Vec<String>,
    #[serde(rename = "rules")]
    pub rules: RulesEntry,
    #[serde(rename = "rounds")]
    pub rounds: Vec<RoundOutput>,
    #[serde(rename = "results")]
    pub results: Vec<Score<u64>>,
}

#[derive(Serialize)]
pub struct RoundOutput {
    #[serde(rename = "start")]
    pub start: Vec<Pose>,
    #[serde(rename = "turns")]
    pub turns: Vec<TurnOutput>,
    #[serde(rename = "totals")]
    pub totals: Vec<Score>,
}

#[derive(Serialize)]
pub struct TurnOutput {
    #[serde(rename = "turn")]
    turn: u32,
    #[serde(rename = "robot_order")]
    robot_order: Vec<u32>,
    #[serde(rename = "bullet_order")]
    bullet_order: Vec<u32>,
    #[serde(rename = "robots")]
    robots: Vec<RobotOutput>,
    #[serde(rename = "bullets")]
    bullets: Vec<Bullet>,
}

#[derive(Serialize)]
struct RobotOutput {
    #[serde(rename = "orders")]
    commands: CommandsEntry,
    #[serde(rename = "state")]
    state: StateOutput,
    #[serde(rename = "events")]
    events: Vec<Event>,
}

#[derive(Serialize)]
struct StateOutput {
    #[serde(rename = "alive")]
    alive: bool,
    #[serde(rename = "x")]
    x: f64,
    #[serde(rename = "y")]
    y: f64,
    #[serde(rename = "body_heading")]
    body_heading: f64,
    #[serde(rename = "gun_heading")]
    gun_heading: f64,
    #[serde(rename = "radar_heading")]
    radar_heading: f64,
    #[serde(rename = "velocity")]
    velocity: f64,
    #[serde(rename = "energy")]
    energy: f64,
    #[serde(rename = "gun_heat")]
    gun_heat: f64,
    #[serde(rename = "distance_remaining")]
    distance_remaining: JsonFloat,
    #[serde(rename = "body_turn_remaining")]
    body_turn_remaining: JsonFloat,
    #[serde(rename = "gun_turn_remaining")]
    gun_turn_remaining: JsonFloat,
    #[serde(rename = "radar_turn_remaining")]
    radar_turn_remaining: JsonFloat,
}

impl TurnOutput {
    /// Captures the turn that `world` has just simulated from `inputs`.
    pub fn from_world(world: &World, inputs: input::TurnInput) -> Self {
        let robots = inputs.robots.into_iter().zip(world.get_tanks());
        Self {
            turn: world.get_time(),
            robot_order: inputs.robot_order,
            bullet_order: inputs.bullet_order,
            robots: robots
                .map(|(robot, tank)| RobotOutput {
                    commands: robot.commands,
                    state: StateOutput::from_status(&tank.state),
                    events: tank.events.clone(),
                })
                .collect(),
            bullets: world.get_bullets().to_vec(),
        }
    }
}

impl StateOutput {
    fn from_status(state: &RobotStatus) -> Self {
        Self {
            alive: state.is_alive,
            x: state.motion.position.x,
            y: state.motion.position.y,
            body_heading: state.motion.heading,
            gun_heading: state.gun_heading,
            radar_heading: state.radar_heading,
            velocity: state.motion.velocity,
            energy: state.energy,
            gun_heat: state.gun_heat,
            distance_remaining: state.distance_remaining.into(),
            body_turn_remaining: state.body_turn_remaining.into(),
            gun_turn_remaining: state.gun_turn_remaining.into(),
            radar_turn_remaining: state.radar_turn_remaining.into(),
        }
    }
}
