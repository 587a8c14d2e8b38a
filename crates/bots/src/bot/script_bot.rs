//! A bot that one script controls.
//!
//! The script receives raw observations. The world model only serves statistics and the view of what
//! the bot has scanned.

use wavebreak_params::ScriptSource;
use wavebreak_protocol::{Controller, Observation, RobotCommands};

use super::inspectable::Inspectable;
use super::state::{BotEnvironment, BotState};
use crate::context::ScriptError;
use crate::diagnostics::{BotDiagnostics, DebugOutput, ProfiledStage, UsageFraction};
use crate::parts::script::RobotScript;
use crate::perception::{PartRequirements, WorldModel};

/// Statistics report the script as the bot's only gun and only drive, under this name.
const PART_NAME: &str = "script";

#[derive(Clone)]
pub struct ScriptBot {
    state: BotState,
    script: RobotScript,
}

impl ScriptBot {
    pub fn new(source: &ScriptSource, environment: BotEnvironment) -> Self {
        let state = BotState::new(environment, PartRequirements::default(), 1);
        Self { state, script: RobotScript::new(source) }
    }
}

impl Controller for ScriptBot {
    fn compute_commands(&mut self, observation: &Observation) -> RobotCommands {
        let Self { state, script } = self;
        state.start_turn(observation);
        state.record_stage(ProfiledStage::Perception);
        let commands = script.compute_commands(observation, &mut state.create_context());
        let status = observation.own_status;
        if let Some(power) = commands.fire
            && status.gun_heat == 0.0
            && status.energy > 0.0
        {
            state.world_model.record_shot(power, 0);
        }
        state.record_stage(ProfiledStage::Radar);
        commands
    }

    fn skip_turn(&mut self, observation: &Observation) {
        self.state.skip_turn(observation);
    }
}

impl Inspectable for ScriptBot {
    fn write_debug_output(&self, out: &mut DebugOutput) {
        self.script.write_debug_output(out);
    }

    fn get_diagnostics(&self, enemy_shot_count: u32) -> BotDiagnostics {
        let fraction = (self.state.counters.turn_count > 0).into();
        let drives = vec![UsageFraction { name: PART_NAME.into(), fraction }];
        self.state.create_diagnostics(vec![PART_NAME.into()], drives, Vec::new(), enemy_shot_count)
    }

    fn get_world_model(&self) -> Option<&WorldModel> {
        Some(&self.state.world_model)
    }

    fn get_script_errors(&self) -> &[ScriptError] {
        &self.state.shared_state.script_status.errors
    }

    fn get_script_bytes(&self) -> u64 {
        self.state.shared_state.script_status.memory_bytes
    }
}
