//! A script as a whole bot, with the calls and the events of Robocode's `AdvancedRobot`.

use wavebreak_params::ScriptSource;
use wavebreak_protocol::script::{GuestOpcode, ScriptKind};
use wavebreak_protocol::{Observation, RobotCommands, codec};

use super::Script;
use crate::context::PartContext;
use crate::diagnostics::DebugOutput;

#[derive(Clone)]
pub(crate) struct RobotScript(Script);

impl RobotScript {
    pub fn new(source: &ScriptSource) -> Self {
        Self(Script::new(ScriptKind::Bot, source))
    }

    #[inline(never)]
    pub fn compute_commands(
        &mut self,
        observation: &Observation,
        context: &mut PartContext,
    ) -> RobotCommands {
        let encode_observation = &mut |out: &mut Vec<f64>| {
            codec::encode_observation(observation, out);
            out.push(-1.0);
        };
        self.0.start_turn(context, encode_observation);
        let Some(response) = self.0.call_guest(context, GuestOpcode::Act, encode_observation)
        else {
            // A script that skips a turn keeps its previous commands. A disabled script stops the
            // tank.
            let stop = self.0.vm.is_none().then_some(0.0);
            return RobotCommands {
                ahead: stop,
                turn_body: stop,
                turn_gun: stop,
                turn_radar: stop,
                ..RobotCommands::default()
            };
        };
        codec::decode_commands(&response)
    }

    pub fn write_debug_output(&self, out: &mut DebugOutput) {
        self.0.write_graphics(&mut |_| {}, out);
    }
}
