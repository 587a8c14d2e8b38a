//! Traces: the inputs of each turn of a battle, with the resulting states and events.
//!
//! `tests/traces/README.md` specifies the format. [`replay_trace`] reads only the inputs. A replay
//! file is a trace with only the inputs and a setup.

mod input;
mod output;
mod replay;
mod turn;

use serde::Serialize;
use wavebreak_engine::World;
use wavebreak_params::InputError;

use input::TraceInput;
pub(crate) use input::{FORMAT_VERSION, RoundInput, RulesEntry, TurnInput};
pub(crate) use replay::Replay;
use turn::replay_turn;

/// Simulates the inputs of the trace in `text`, and returns the complete trace that this engine
/// computes.
pub fn replay_trace(text: &str) -> Result<impl Serialize + use<>, InputError> {
    let input = TraceInput::parse_text(text)?;
    let mut world = World::new(input.rules.to_validated_rules()?);
    let mut rounds = Vec::new();
    for (index, round) in input.rounds.into_iter().enumerate() {
        let round_output = replay_round(&mut world, round)
            .map_err(|error| error.prepend_index(index).prepend_key("rounds"))?;
        rounds.push(round_output);
    }
    Ok(output::TraceOutput {
        format: input::FORMAT_VERSION,
        engine: input.engine,
        description: input.description,
        setup: input.setup,
        names: input.names,
        rules: input.rules,
        rounds,
        results: world.get_tanks().iter().map(|tank| tank.total_score.to_rounded()).collect(),
    })
}

fn replay_round(
    world: &mut World,
    round: input::RoundInput,
) -> Result<output::RoundOutput, InputError> {
    round.validate_start_poses(world.get_rules())?;
    world.start_round(&round.start);
    let mut turns = Vec::new();
    for (index, turn) in round.turns.into_iter().enumerate() {
        replay_turn(world, &turn)
            .map_err(|error| error.prepend_index(index).prepend_key("turns"))?;
        turns.push(output::TurnOutput::from_world(world, turn));
    }
    Ok(output::RoundOutput {
        start: round.start,
        turns,
        totals: world.get_tanks().iter().map(|tank| tank.total_score).collect(),
    })
}
