//! Skipped-turn injection: seeded sequences of turns in which a controller does not run.

use std::any::Any;

use wavebreak_engine::SeededRng;
use wavebreak_protocol::{Controller, Observation, RobotCommands};

use crate::setup::SkippedTurnConfig;

#[derive(Clone)]
pub(super) struct SkippingController {
    inner: Box<dyn Controller>,
    config: SkippedTurnConfig,
    rng: SeededRng,
    /// Turns left in the current sequence, plus the following turn, which is never skipped.
    remaining_turns: u32,
}

impl SkippingController {
    pub fn new(inner: Box<dyn Controller>, config: SkippedTurnConfig, rng: SeededRng) -> Self {
        Self { inner, config, rng, remaining_turns: 0 }
    }

    /// Returns the controller that `controller` wraps, or `controller` itself if it skips no turns.
    pub fn get_inner(controller: &dyn Controller) -> &dyn Controller {
        (controller as &dyn Any).downcast_ref::<Self>().map_or(controller, |outer| &*outer.inner)
    }

    /// Advances by one turn and returns whether the inner controller skips that turn.
    fn should_skip_turn(&mut self) -> bool {
        if self.remaining_turns == 0 && self.rng.sample_bool(self.config.probability) {
            self.remaining_turns = 2 + self.rng.sample_index(self.config.max_length);
        }
        self.remaining_turns = self.remaining_turns.saturating_sub(1);
        self.remaining_turns > 0
    }
}

impl Controller for SkippingController {
    fn compute_commands(&mut self, observation: &Observation) -> RobotCommands {
        if self.should_skip_turn() {
            self.skip_turn(observation);
            return RobotCommands::default();
        }
        self.inner.compute_commands(observation)
    }

    fn skip_turn(&mut self, observation: &Observation) {
        self.inner.skip_turn(observation);
    }
}
