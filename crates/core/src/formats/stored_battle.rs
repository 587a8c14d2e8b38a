//! The interface through which a document uses a replay or a recording.
//!
//! A document holds a trait object and not an enum, so that a figure, which parses neither format,
//! does not include their code.

use wavebreak_engine::World;
use wavebreak_params::InputError;

use super::recording::Recording;
use super::trace::{Replay, TurnInput};
use crate::session::PlaybackSource;

pub(super) trait StoredBattle: PlaybackSource {
    /// Validates the round at the 0-based `round_index`. Rounds must be validated in order in one
    /// `world`.
    fn validate_round(&self, round_index: usize, world: &mut World) -> Result<(), InputError>;

    /// Returns the inputs of the next turn of `world`, if the format stores inputs.
    fn find_turn_input(&self, world: &World) -> Option<&TurnInput>;
}

impl StoredBattle for Replay {
    fn validate_round(&self, round_index: usize, world: &mut World) -> Result<(), InputError> {
        self.simulate_round(round_index, world)
    }

    fn find_turn_input(&self, world: &World) -> Option<&TurnInput> {
        Some(self.get_next_turn(world.get_round(), world.get_time()))
    }
}

impl StoredBattle for Recording {
    fn validate_round(&self, round_index: usize, world: &mut World) -> Result<(), InputError> {
        self.validate_round_data(round_index, world.get_rules())
    }

    fn find_turn_input(&self, _: &World) -> Option<&TurnInput> {
        None
    }
}
