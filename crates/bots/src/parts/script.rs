//! Parts and whole bots that users write in JavaScript or TypeScript.
//!
//! The interpreter is external, behind a [`ScriptBackend`](crate::context::ScriptBackend). This
//! module sends it the world model, enforces its step budget and decodes its responses.
//! The guest side is in `sdk/javascript`.

mod graphics;
mod parts;
mod robot;
mod state;
mod vm;

use std::rc::Rc;

pub(super) use parts::{ScriptDrive, ScriptScenario, ScriptTargeter};
pub(crate) use robot::RobotScript;
use vm::{CallResult, VmHandle};
use wavebreak_params::ScriptSource;
use wavebreak_protocol::codec::CommandSlot;
use wavebreak_protocol::script::{ExitStatus, GuestOpcode, ScriptHook, ScriptKind};

use crate::context::{PartContext, ScriptError};
use crate::diagnostics::{LogArgument, LogLevel};

/// The interpreter steps that a script may use in one turn, and in its top-level code.
const MAX_STEPS_PER_TURN: u32 = 1_000_000;
const MAX_STARTUP_STEPS: u32 = 5_000_000;
const MAX_CONSECUTIVE_OVERRUNS: u32 = 30;

/// One script in its own interpreter, which starts on the bot's first turn.
#[derive(Clone, Default)]
struct Script {
    kind: ScriptKind,
    source: ScriptSource,
    /// Shared with checkpoints until the next call. `None` before the script starts and after it is
    /// disabled.
    vm: Option<Rc<VmHandle>>,
    has_started: bool,
    hook_mask: u32,
    memory_bytes: u32,
    /// The steps remaining in this turn. `was_called` is whether the script ran in this turn.
    remaining_steps: u32,
    was_called: bool,
    /// The number of consecutive turns in which the script exceeded its budget.
    overrun_count: u32,
}

impl Script {
    fn new(kind: ScriptKind, source: &ScriptSource) -> Self {
        Self { kind, source: source.clone(), ..Self::default() }
    }

    fn has_hook(&self, hook: ScriptHook) -> bool {
        self.hook_mask & hook as u32 != 0 && self.vm.is_some()
    }

    /// Resets the step budget. The first call also sends the values that `encode_request` writes
    /// and runs the top-level code.
    fn start_turn(&mut self, context: &mut PartContext, encode_request: RequestEncoder) {
        if !std::mem::replace(&mut self.has_started, true) {
            self.start_vm(context, encode_request);
        }
        if std::mem::take(&mut self.was_called) && self.remaining_steps > 0 {
            self.overrun_count = 0;
        }
        self.remaining_steps = MAX_STEPS_PER_TURN;
    }

    #[cold]
    fn start_vm(&mut self, context: &mut PartContext, encode_request: RequestEncoder) {
        let Some(vm) = context.shared_state.script_backend.clone().map(VmHandle::new) else {
            return self.disable_script(
                context,
                None,
                "The script interpreter has not been loaded.",
            );
        };
        // The top-level code runs only once, so a single overrun there disables the script.
        (self.vm, self.remaining_steps, self.overrun_count) =
            (Some(Rc::new(vm)), MAX_STARTUP_STEPS, MAX_CONSECUTIVE_OVERRUNS);
        let (kind, rules, seed) =
            (self.kind as u8, context.world_model.rules, context.rng.sample_index(u32::MAX));
        self.call_guest(context, GuestOpcode::Prepare, &mut |out| {
            push_values(
                out,
                &[
                    kind.into(),
                    seed.into(),
                    rules.field.width,
                    rules.field.height,
                    rules.round_count.into(),
                    rules.gun_cooling_rate,
                ],
            );
            encode_request(out);
        });
        let source = self.source.0.clone();
        self.run_with_budget(context, &mut |vm, remaining_steps| {
            vm.evaluate_source(&source, remaining_steps)
        });
        self.hook_mask = self
            .call_guest(context, GuestOpcode::FindHooks, &mut |_| {})
            .map_or(0, |[bits, ..]| bits as u32);
        self.overrun_count = 0;
    }

    /// Calls the guest and returns its response. Returns `None` if the script is disabled or out of
    /// steps, before or as a result of the call.
    fn call_guest(
        &mut self,
        context: &mut PartContext,
        opcode: GuestOpcode,
        encode_request: RequestEncoder,
    ) -> Option<ResponseValues> {
        self.run_with_budget(context, &mut |vm, remaining_steps| {
            vm.call_guest(opcode, encode_request, remaining_steps, RESPONSE_LENGTH)
        })
    }

    #[inline(never)]
    fn run_with_budget(
        &mut self,
        context: &mut PartContext,
        execute: &mut dyn FnMut(&VmHandle, u32) -> CallResult,
    ) -> Option<ResponseValues> {
        let vm = Rc::make_mut(self.vm.as_mut().filter(|_| self.remaining_steps > 0)?);
        let result = execute(vm, self.remaining_steps);
        (self.remaining_steps, self.was_called) =
            (self.remaining_steps.saturating_sub(result.step_count), true);
        let status = &mut context.shared_state.script_status;
        status.memory_bytes =
            status.memory_bytes + u64::from(result.memory_bytes) - u64::from(self.memory_bytes);
        self.memory_bytes = result.memory_bytes;
        for line in result.iter_log_lines() {
            context.write_log(LogLevel::Info, "script", "{}", LogArgument::Name(line.into()));
        }
        match result.exit_status {
            ExitStatus::Failed => {
                self.disable_script(context, result.line, result.get_error_message())
            }
            ExitStatus::Returned if self.remaining_steps > 0 => return Some(result.get_response()),
            ExitStatus::Returned | ExitStatus::Interrupted => {
                self.record_overrun(context, result.line)
            }
        }
        None
    }

    #[cold]
    fn record_overrun(&mut self, context: &mut PartContext, line: Option<u32>) {
        (self.remaining_steps, self.overrun_count) = (0, self.overrun_count + 1);
        context.shared_state.script_status.skipped_turn_count += 1;
        context.write_log(
            LogLevel::Warning,
            "script",
            "Skipped a turn: the script used too many steps.",
            (),
        );
        if self.overrun_count > MAX_CONSECUTIVE_OVERRUNS {
            self.disable_script(
                context,
                line,
                "The script's top level took too many steps. Check for an infinite loop.",
            );
        } else if self.overrun_count == MAX_CONSECUTIVE_OVERRUNS {
            self.disable_script(
                context,
                line,
                &format!(
                    "The script took too many steps on {MAX_CONSECUTIVE_OVERRUNS} turns in a row. \
                     Check for an infinite loop."
                ),
            );
        }
    }

    #[cold]
    fn disable_script(&mut self, context: &mut PartContext, line: Option<u32>, message: &str) {
        self.vm = None;
        let error = ScriptError {
            part: ["targeter", "drive", "scenario", "bot"][self.kind as usize],
            source: self.source.0.to_string(),
            line,
            message: message.into(),
            round: context.world_model.round,
            turn: context.world_model.time,
        };
        context.write_log(
            LogLevel::Error,
            "script",
            "{}",
            LogArgument::Name(error.to_string().into()),
        );
        context.shared_state.script_status.errors.push(error);
    }
}

/// Writes the values of a request. A trait object instead of a generic, to keep a figure's download
/// small.
type RequestEncoder<'a> = &'a mut dyn FnMut(&mut Vec<f64>);

/// The length of the longest response, a whole bot's commands. NaN marks an absent value.
const RESPONSE_LENGTH: usize = CommandSlot::COUNT;
type ResponseValues = [f64; RESPONSE_LENGTH];

#[inline(never)]
fn push_values(out: &mut Vec<f64>, values: &[f64]) {
    out.extend_from_slice(values);
}
