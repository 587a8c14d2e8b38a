//! A replay: a trace of complete rounds, which can be played back.

use std::rc::Rc;

use serde_json::{Value, json};
use wavebreak_engine::{Pose, World};
use wavebreak_params::InputError;
use wavebreak_protocol::{BattleRules, Controller, Observation, RobotCommands};

use super::input::{RoundInput, TraceInput, TurnInput};
use super::turn::{encode_commands, replay_turn, run_in_recorded_order};
use crate::battle::ControllerSet;
use crate::session::PlaybackSource;
use crate::setup::{Setup, create_placeholder_bot};

pub struct Replay {
    rounds: Vec<RoundInput>,
    /// All robots, unless the trace includes a setup that is still valid.
    external_indices: Vec<usize>,
}

impl Replay {
    /// Parses a replay and its setup. If the trace has no valid setup, returns one with
    /// placeholder bots and the trace's rules and names. `parsed_rounds` contains any rounds that
    /// were removed from `text`.
    pub fn parse_text(
        text: &str,
        parsed_rounds: Vec<RoundInput>,
    ) -> Result<(Self, Setup), InputError> {
        let mut input = TraceInput::parse_text(text)?;
        input.rounds.extend(parsed_rounds);
        let rules = BattleRules {
            round_count: input.rounds.len() as u32,
            ..input.rules.to_validated_rules()?
        };
        if input.rounds.is_empty() {
            return Err(InputError::new(
                "rounds",
                "the list is empty.",
                "Record at least one round.",
            ));
        }
        let embedded_setup = Setup::from_json(&input.setup)
            .ok()
            .filter(|setup| setup.build_config().get_rules() == rules);
        let external_count = if embedded_setup.is_some() { 0 } else { rules.robot_count.into() };
        let setup =
            embedded_setup.map_or_else(|| create_placeholder_setup(&rules, &input.names), Ok)?;
        Ok((Self { rounds: input.rounds, external_indices: (0..external_count).collect() }, setup))
    }

    /// Returns the inputs of the turn after `time` in the 1-based `round`.
    pub fn get_next_turn(&self, round: u32, time: u32) -> &TurnInput {
        &self.rounds[round as usize - 1].turns[time as usize]
    }

    /// Simulates the round at the 0-based `round_index` in `world`, and returns an error unless its
    /// turns are valid and end with the round.
    pub fn simulate_round(&self, round_index: usize, world: &mut World) -> Result<(), InputError> {
        let round = &self.rounds[round_index];
        let fix = "Use the complete file, as it was recorded.";
        round.validate_start_poses(world.get_rules())?;
        world.start_round(&round.start);
        for (turn_index, turn) in round.turns.iter().enumerate() {
            if world.is_round_over() {
                return Err(InputError::new(
                    "turns",
                    format!("the list continues after the round ends at turn {turn_index}."),
                    fix,
                ));
            }
            replay_turn(world, turn)
                .map_err(|error| error.prepend_index(turn_index).prepend_key("turns"))?;
        }
        if world.is_round_over() {
            return Ok(());
        }
        Err(InputError::new("turns", "the list ends before the round is over.", fix))
    }
}

impl PlaybackSource for Replay {
    fn is_external_recording(&self) -> bool {
        false
    }

    fn get_external_indices(&self) -> &[usize] {
        &self.external_indices
    }

    fn create_controllers(self: Rc<Self>, robot_count: u8) -> ControllerSet {
        ControllerSet(vec![Box::new(ReplayController(self)); robot_count.into()])
    }

    fn get_start_poses(&self, round: u32) -> Vec<Pose> {
        self.rounds[round as usize - 1].start.clone()
    }

    fn advance_world(&self, world: &mut World, commands: &[RobotCommands]) {
        let turn = self.get_next_turn(world.get_round(), world.get_time());
        run_in_recorded_order(world, commands, turn)
            .expect("a replay is validated when it is parsed");
    }

    fn run_bots(
        &self,
        world: &World,
        bots: &mut ControllerSet,
        bot_commands: &mut [RobotCommands],
    ) -> bool {
        bots.collect_commands(world, bot_commands);
        true
    }

    fn accepts_commands(&self, world: &World, bot_commands: &[RobotCommands]) -> bool {
        let turn = self.get_next_turn(world.get_round(), world.get_time());
        encode_commands(world, bot_commands)
            .map(|commands| commands.to_commands())
            .eq(turn.robots.iter().map(|robot| robot.commands.to_commands()))
    }
}

/// Issues the commands that a replay stores for the observing robot.
#[derive(Clone)]
struct ReplayController(Rc<Replay>);

impl Controller for ReplayController {
    fn compute_commands(&mut self, observation: &Observation) -> RobotCommands {
        let turn = self.0.get_next_turn(observation.round, observation.time);
        turn.robots[usize::from(observation.id)].commands.to_commands()
    }
}

fn create_placeholder_setup(rules: &BattleRules, names: &[String]) -> Result<Setup, InputError> {
    let create_bot = |bot_index: usize| {
        let name =
            names.get(bot_index).cloned().unwrap_or_else(|| format!("Robot {}", bot_index + 1));
        create_placeholder_bot(&name)
    };
    let setup = json!({
        "bots": (0..rules.robot_count.into()).map(create_bot).collect::<Value>(),
        "rounds": rules.round_count,
        "field": { "width": rules.field.width, "height": rules.field.height },
        "gun_cooling_rate": rules.gun_cooling_rate,
        "inactivity_time": rules.inactivity_time,
    });
    Setup::from_json(&setup).map_err(|error| error.prepend_source("the trace's rules"))
}
