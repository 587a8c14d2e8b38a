//! The interface through which results, timelines and scenes read a controller.

use std::any::Any;

use crate::context::ScriptError;
use crate::diagnostics::{BotDiagnostics, DebugOutput, Stats};
use crate::perception::WorldModel;

/// Read-only access to a controller's state. Each default reports no data, so a controller
/// implements only the methods that it has data for.
pub trait Inspectable: Any {
    /// Writes the shapes and panels for the latest commands, other than the panels of
    /// [`Self::get_diagnostics`].
    fn write_debug_output(&self, _out: &mut DebugOutput) {}

    /// Returns the counters, the log and the run times. The caller supplies `enemy_shot_count`,
    /// because a controller cannot observe the true count.
    fn get_diagnostics(&self, enemy_shot_count: u32) -> BotDiagnostics {
        let counts = Stats { enemy_shot_count, ..Stats::default() };
        BotDiagnostics { counts, log: Vec::new(), run_times: None }
    }

    /// Returns the state that the controller has estimated from its observations.
    fn get_world_model(&self) -> Option<&WorldModel> {
        None
    }

    /// Returns the number of shots fired in this battle.
    fn get_shot_count(&self) -> u32 {
        self.get_world_model().map_or(0, |world_model| world_model.gun.shot_count)
    }

    /// Returns the errors that have disabled scripts so far.
    fn get_script_errors(&self) -> &[ScriptError] {
        &[]
    }

    /// Returns the bytes held by script interpreters, which the allocator does not count.
    fn get_script_bytes(&self) -> u64 {
        0
    }

    /// Returns the indices of the chain entries that supply the active radar, drive and gun. The
    /// default parts have the index after the last entry.
    fn get_active_entries(&self) -> [u32; 3] {
        [0; 3]
    }
}
