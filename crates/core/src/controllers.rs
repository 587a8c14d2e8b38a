//! Creates the controllers of a setup's bots.
//!
//! [`create_controller`] is the only function that turns a bot's configuration into a controller,
//! so a new kind of controller needs one more match arm there.
//!
//! Invariant: a controller depends only on the setup and on the [`Platform`] that it is given.

mod external;
mod skipping;

use std::any::Any;
use std::rc::Rc;

pub(crate) use external::ExternalController;
use skipping::SkippingController;
use wavebreak_bots::diagnostics::Clock;
use wavebreak_bots::{
    BotEnvironment, ComponentBot, Inspectable, ScriptBot, context::ScriptBackend,
};
use wavebreak_engine::SeededRng;
use wavebreak_protocol::{BattleRules, Controller};

use crate::battle::ControllerSet;
use crate::setup::{BattleConfig, BotConfig, BotImplementation};

/// The bot at index n uses these random streams of the seed, plus n.
const FIRST_BOT_STREAM: u32 = 100;
const FIRST_SKIPPED_TURN_STREAM: u32 = 200;

/// The services that the embedding program provides to controllers. The default provides none.
#[derive(Clone, Default)]
pub struct Platform {
    /// Runs scripts. Without a backend, each script is disabled with an error on its first turn.
    pub script_backend: Option<Rc<dyn ScriptBackend>>,
    /// Enables the bots' profilers. The clock has no effect on the simulation.
    pub clock: Option<Clock>,
}

/// Returns a controller's inspection interface. The argument must be the controller that was
/// created with this function pointer, or a clone of that controller.
pub type InspectorFn = fn(&dyn Controller) -> &dyn Inspectable;

/// Creates the controller and the inspector of each bot of `config`. Another engine runs the robots
/// at `external_indices`, so their entries in `config` are ignored.
pub fn create_controllers(
    config: BattleConfig,
    external_indices: &[usize],
    platform: &Platform,
) -> (ControllerSet, Vec<InspectorFn>) {
    let (rules, seed) = (config.get_rules(), config.seed);
    let (mut controllers, mut inspectors) = (Vec::new(), Vec::new());
    for (bot_index, bot_config) in config.bots.into_iter().enumerate() {
        let (controller, inspector) = if external_indices.contains(&bot_index) {
            box_without_inspection(ExternalController)
        } else {
            create_controller(bot_config, bot_index as u32, rules, seed, platform)
        };
        controllers.push(controller);
        inspectors.push(inspector);
    }
    (ControllerSet(controllers), inspectors)
}

fn create_controller(
    mut config: BotConfig,
    bot_index: u32,
    rules: BattleRules,
    seed: u32,
    platform: &Platform,
) -> (Box<dyn Controller>, InspectorFn) {
    let environment = BotEnvironment {
        rules,
        rng: SeededRng::new(seed, FIRST_BOT_STREAM + bot_index),
        log_verbosity: config.log_level,
        script_backend: platform.script_backend.clone(),
        clock: platform.clock,
    };
    let skipped_turns = config.skipped_turns.take();
    let (mut controller, inspector) = match config.into_implementation() {
        BotImplementation::Components(definition) => {
            box_with_inspection(ComponentBot::new(*definition, environment))
        }
        BotImplementation::Script(source) => {
            box_with_inspection(ScriptBot::new(&source, environment))
        }
    };
    if let Some(skipped_turns) = skipped_turns {
        let rng = SeededRng::new(seed, FIRST_SKIPPED_TURN_STREAM + bot_index);
        controller = Box::new(SkippingController::new(controller, skipped_turns, rng));
    }
    (controller, inspector)
}

fn box_with_inspection<C: Controller + Inspectable>(
    controller: C,
) -> (Box<dyn Controller>, InspectorFn) {
    (Box::new(controller), |controller| {
        let controller: &dyn Any = SkippingController::get_inner(controller);
        controller.downcast_ref::<C>().expect("an inspector is used with its own controller")
    })
}

fn box_without_inspection(controller: impl Controller) -> (Box<dyn Controller>, InspectorFn) {
    struct EmptyInspector;
    impl Inspectable for EmptyInspector {}
    (Box::new(controller), |_| &EmptyInspector)
}
