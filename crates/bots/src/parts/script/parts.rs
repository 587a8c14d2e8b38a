//! Scripts as parts of a chain.

use std::rc::Rc;

use wavebreak_params::{InputError, ScriptSource, params};
use wavebreak_protocol::physics::MAX_SPEED;
use wavebreak_protocol::script::{GuestOpcode, ScriptHook, ScriptKind};
use wavebreak_protocol::{MovementCommand, angle};

use super::state::{HistorySyncCursor, Segmenters};
use super::{ResponseValues, Script, state};
use crate::context::{
    AimRequest, AimResult, Drive, Part, PartContext, ReasonCollector, Scenario, Targeter,
};
use crate::diagnostics::DebugOutput;
use crate::perception::{PartRequirements, WorldModel};

params! {
    /// Aims with a user script.
    pub struct ScriptTargeter as "ScriptTargeter" {
        /// JavaScript or TypeScript with a function `aim`, which returns the heading to fire along.
        source as "source": ScriptSource = "function aim({ shot }) {\n  return shot.bearing;\n}\n", in 0..=65536, primary;
        /// Also creates a virtual wave on every turn without a shot, for `onWave` to learn from.
        virtual_waves as "virtual_waves": bool = false;
    }
    state {
        part_state: ScriptPartState,
    }
    then initialize_script;
}

params! {
    /// Moves with a user script.
    pub struct ScriptDrive as "ScriptDrive" {
        /// JavaScript or TypeScript with a function `drive`, which returns the distance to move and
        /// the angle to turn.
        source as "source": ScriptSource = "function drive() {\n  return { ahead: 100, turn: 0.05 };\n}\n", in 0..=65536, primary;
    }
    state {
        part_state: ScriptPartState,
    }
    then initialize_script;
}

params! {
    /// Applies when a user script returns true.
    pub struct ScriptScenario as "ScriptScenario" {
        /// JavaScript or TypeScript with a function `applies`, which returns true or false.
        source as "source": ScriptSource = "function applies({ me }) {\n  return me.energy < 30;\n}\n", in 0..=65536, primary;
    }
    state {
        part_state: ScriptPartState,
        result: Option<bool>,
    }
    then initialize_script;
}

/// The state common to the script targeter, drive and scenario.
#[derive(Clone, Default)]
struct ScriptPartState {
    script: Script,
    history_cursor: HistorySyncCursor,
    /// The segmenters whose values accompany each wave. Empty until the script starts.
    segmenters: Rc<Segmenters>,
    uses_virtual_waves: bool,
}

impl ScriptPartState {
    fn new(kind: ScriptKind, source: &ScriptSource) -> Self {
        Self { script: Script::new(kind, source), ..Self::default() }
    }

    /// Calls the script's main function. `encode_arguments` writes the values that follow the
    /// state.
    fn call_main_function(
        &mut self,
        context: &mut PartContext,
        encode_arguments: &dyn Fn(&Segmenters, &mut Vec<f64>),
    ) -> Option<ResponseValues> {
        let world_model = context.world_model;
        self.script.call_guest(context, GuestOpcode::Act, &mut |out| {
            self.history_cursor.write_state(world_model, &self.segmenters, out);
            encode_arguments(&self.segmenters, out);
        })
    }
}

impl Part for ScriptPartState {
    fn declare_requirements(&self, requirements: &mut PartRequirements) {
        (requirements.needs_history, requirements.needs_waves, requirements.needs_enemy_waves) =
            (true, true, true);
        requirements.needs_virtual_waves |= self.uses_virtual_waves;
    }

    fn update_state(&mut self, context: &mut PartContext) {
        let (world_model, script) = (context.world_model, &mut self.script);
        if !script.has_started {
            self.segmenters = state::create_segmenters().into();
        }
        script.start_turn(context, &mut |_| {});
        let mut breaks =
            world_model.iter_living_opponents().flat_map(|opponent| &opponent.waves.breaks);
        let has_own_wave_breaks = script.has_hook(ScriptHook::Wave)
            && breaks.any(|wave_break| wave_break.wave.is_real || self.uses_virtual_waves);
        let has_completed_enemy_waves = script.has_hook(ScriptHook::EnemyWave)
            && world_model
                .opponents
                .iter()
                .any(|opponent| !opponent.gun.completed_waves.is_empty());
        if has_own_wave_breaks || has_completed_enemy_waves || script.has_hook(ScriptHook::Turn) {
            script.call_guest(context, GuestOpcode::Observe, &mut |out| {
                self.history_cursor.write_state(world_model, &self.segmenters, out);
                state::write_wave_events(
                    world_model,
                    &self.segmenters,
                    has_own_wave_breaks,
                    has_completed_enemy_waves,
                    self.uses_virtual_waves,
                    out,
                );
            });
        }
    }

    fn write_debug_output(&self, world_model: &WorldModel, out: &mut DebugOutput) {
        self.script.write_graphics(
            &mut |values| {
                { self.history_cursor }.write_state(world_model, &self.segmenters, values)
            },
            out,
        );
    }
}

impl ScriptTargeter {
    fn initialize_script(&mut self) -> Result<(), InputError> {
        self.part_state = ScriptPartState {
            uses_virtual_waves: self.virtual_waves,
            ..ScriptPartState::new(ScriptKind::Targeter, &self.source)
        };
        Ok(())
    }
}

impl ScriptDrive {
    fn initialize_script(&mut self) -> Result<(), InputError> {
        self.part_state = ScriptPartState::new(ScriptKind::Drive, &self.source);
        Ok(())
    }
}

impl ScriptScenario {
    fn initialize_script(&mut self) -> Result<(), InputError> {
        self.part_state = ScriptPartState::new(ScriptKind::Scenario, &self.source);
        Ok(())
    }
}

macro_rules! scripted_part {
    ($type:ty $(, |$this:ident, $turn:ident| $after:expr)?) => {
        impl Part for $type {
            fn declare_requirements(&self, requirements: &mut PartRequirements) {
                self.part_state.declare_requirements(requirements);
            }

            fn update_state(&mut self, context: &mut PartContext) {
                self.part_state.update_state(context);
                $(let ($this, $turn) = (self, context); $after;)?
            }

            fn write_debug_output(&self, world_model: &WorldModel, out: &mut DebugOutput) {
                self.part_state.write_debug_output(world_model, out);
            }
        }
    };
}

scripted_part!(ScriptTargeter);
scripted_part!(ScriptDrive);
scripted_part!(ScriptScenario, |this, context| {
    this.result =
        this.part_state.call_main_function(context, &|_, _| {}).map(|[result, ..]| result == 1.0)
});

impl Targeter for ScriptTargeter {
    fn compute_aim(&mut self, context: &mut PartContext, request: &AimRequest) -> AimResult {
        let world_model = context.world_model;
        let encode_wave = |segmenters: &Segmenters, out: &mut Vec<f64>| {
            state::write_wave(
                request.wave,
                Some(&request.target.history),
                world_model,
                segmenters,
                out,
            )
        };
        match self.part_state.call_main_function(context, &encode_wave) {
            Some([heading, ..]) if heading.is_finite() => request
                .aim_at_offset(angle::normalize_relative(heading - request.wave.compute_bearing())),
            _ => AimResult { should_fire: false, ..request.aim_at_offset(0.0) },
        }
    }
}

impl Drive for ScriptDrive {
    fn compute_movement(&mut self, context: &mut PartContext) -> MovementCommand {
        // Other parts predict with this command, so each value is clamped to a range that the
        // engine accepts.
        let clamp_value =
            |value: f64, limit: f64| if value.is_nan() { 0.0 } else { value.clamp(-limit, limit) };
        self.part_state.call_main_function(context, &|_, _| {}).map_or(
            MovementCommand::STOP,
            |[ahead, turn_angle, max_velocity, ..]| MovementCommand {
                ahead: clamp_value(ahead, 1e6),
                turn: clamp_value(turn_angle, 1e6),
                max_velocity: clamp_value(max_velocity, MAX_SPEED).abs(),
            },
        )
    }
}

impl Scenario for ScriptScenario {
    fn is_active(&self, _: &WorldModel, reason_collector: &mut ReasonCollector) -> bool {
        let reason = match self.result {
            Some(true) => "The script returned true.",
            Some(false) => "The script returned false.",
            None => "The script has not returned a result.",
        };
        reason_collector.add_reason(self.result == Some(true), format_args!("{reason}"))
    }
}
