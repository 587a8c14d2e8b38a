//! A bot made of parts. Each turn updates the world model, selects the active parts and collects
//! their commands.

use wavebreak_protocol::{Controller, Observation, RobotCommands};

use super::inspectable::Inspectable;
use super::state::{BotEnvironment, BotState};
use crate::chain::{Chain, ChainEntry, DefaultParts};
use crate::context::ScriptError;
use crate::diagnostics::{BotDiagnostics, DebugOutput, LogLevel, ProfiledStage};
use crate::parts::FireController;
use crate::perception::{PartRequirements, WorldModel};

/// A bot's parts: its chain entries, and the default parts used when no entry applies.
pub struct BotDefinition {
    pub chain: Vec<ChainEntry>,
    pub defaults: DefaultParts,
}

impl BotDefinition {
    /// Returns an upper bound on the bytes that the parts hold against `opponent_count` opponents,
    /// in a battle of any length.
    pub fn estimate_max_bytes(self, opponent_count: u8) -> u64 {
        let mut requirements = PartRequirements::default();
        Chain::new(self.chain, self.defaults).declare_requirements(&mut requirements);
        requirements.memory_bound.compute_total_bytes(opponent_count)
    }
}

#[derive(Clone)]
pub struct ComponentBot {
    state: BotState,
    chain: Chain,
    fire_controller: FireController,
}

impl ComponentBot {
    pub fn new(definition: BotDefinition, environment: BotEnvironment) -> Self {
        let chain = Chain::new(definition.chain, definition.defaults);
        let mut requirements = PartRequirements::default();
        chain.declare_requirements(&mut requirements);
        Self {
            state: BotState::new(environment, requirements, chain.get_gun_count()),
            chain,
            fire_controller: FireController::default(),
        }
    }

    /// Returns the number of kNN searches executed, which excludes cache hits.
    pub fn get_knn_search_count(&self) -> u32 {
        self.state.shared_state.knn_cache.get_search_count()
    }
}

impl Controller for ComponentBot {
    fn compute_commands(&mut self, observation: &Observation) -> RobotCommands {
        let Self { state, chain, fire_controller } = self;
        state.start_turn(observation);
        let shot_power = fire_controller.take_pending_shot(&mut state.world_model);
        if let Some(power) = shot_power {
            state.world_model.record_shot(power, chain.get_active_gun_index());
        }
        if state.world_model.requirements.needs_shadows {
            state.world_model.update_shadows();
        }
        state.record_stage(ProfiledStage::Perception);
        chain.update_state(&mut state.create_context());
        state.record_stage(ProfiledStage::Learning);

        state.world_model.target = chain.get_active_radar_mut().select_target(&state.world_model);
        let movement = chain.get_active_drive_mut().compute_movement(&mut state.create_context());
        state.record_stage(ProfiledStage::Drive);
        let (gun_command, next_wave) = fire_controller.compute_gun_command(
            chain.get_active_gun_mut(),
            &mut state.create_context(),
            movement,
            shot_power,
        );
        state.record_stage(ProfiledStage::Gun);
        let radar_command =
            chain.get_active_radar_mut().compute_radar_turn(&mut state.create_context());
        if (movement.turn
            + movement.max_velocity
            + gun_command.rotation.angle
            + radar_command.angle)
            .is_nan()
        {
            state.create_context().write_log(
                LogLevel::Error,
                "bot",
                "A part returned a command that is NaN.",
                (),
            );
        }
        state.world_model.is_aiming = next_wave.is_some();
        if state.world_model.is_aiming {
            state.world_model.last_aim = next_wave;
        }
        if let Some(power) = gun_command.fire_power.filter(|_| shot_power.is_none()) {
            state.world_model.record_shot(power, chain.get_active_gun_index());
        }
        state.record_stage(ProfiledStage::Radar);
        RobotCommands {
            ahead: Some(movement.ahead),
            turn_body: Some(movement.turn),
            max_velocity: Some(movement.max_velocity),
            turn_gun: Some(gun_command.rotation.angle),
            turn_radar: Some(radar_command.angle),
            adjust_gun_for_body: Some(gun_command.rotation.is_independent),
            adjust_radar_for_gun: Some(radar_command.is_independent),
            fire: gun_command.fire_power,
            ..RobotCommands::default()
        }
    }

    fn skip_turn(&mut self, observation: &Observation) {
        self.state.skip_turn(observation);
    }
}

impl Inspectable for ComponentBot {
    fn write_debug_output(&self, out: &mut DebugOutput) {
        self.state.world_model.write_debug_output(out);
        self.chain.write_debug_output(&self.state.world_model, out);
    }

    fn get_diagnostics(&self, enemy_shot_count: u32) -> BotDiagnostics {
        let turn_count = self.state.counters.turn_count;
        self.state.create_diagnostics(
            self.chain.list_gun_names(),
            self.chain.get_drive_usage(turn_count),
            self.chain.get_scenario_usage(turn_count),
            enemy_shot_count,
        )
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

    fn get_active_entries(&self) -> [u32; 3] {
        self.chain.get_active_entries()
    }
}
