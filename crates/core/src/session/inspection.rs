//! Reads a session's bots through [`Inspectable`]: their debug output and their diagnostics.

use wavebreak_bots::Inspectable;
use wavebreak_bots::diagnostics::{BotDiagnostics, DebugOutput, DebugShape, InspectorData};
use wavebreak_protocol::RobotId;

use super::BattleSession;

impl BattleSession {
    /// Returns the inspection interface of the bot at `bot_index`, which must be in range.
    pub fn get_inspector(&self, bot_index: usize) -> &dyn Inspectable {
        let bots = self.playback.as_ref().map_or(self.get_controllers(), |playback| &playback.bots);
        self.participants.inspectors[bot_index](&*bots.0[bot_index])
    }

    /// Iterates over the bots' inspection interfaces in setup order.
    pub(crate) fn iter_inspectors(&self) -> impl Iterator<Item = &dyn Inspectable> {
        (0..self.get_names().len()).map(|bot_index| self.get_inspector(bot_index))
    }

    /// Returns a bot's current debug output, or `None` if `bot_index` is out of range. A bot whose
    /// robot is inactive keeps its last panels and has no debug shapes.
    pub fn get_debug_output(&self, bot_index: usize) -> Option<DebugOutput> {
        self.fill_debug_output(bot_index, DebugOutput::default())
    }

    /// Returns the debug shapes of a bot, without its panels.
    pub fn get_debug_shapes(&self, bot_index: usize) -> Vec<DebugShape> {
        self.fill_debug_output(bot_index, DebugOutput::new_shapes_only()).unwrap_or_default().shapes
    }

    fn fill_debug_output(&self, bot_index: usize, mut out: DebugOutput) -> Option<DebugOutput> {
        if bot_index >= self.get_names().len() {
            return None;
        }
        if self.is_controller_running(bot_index) {
            self.get_inspector(bot_index).write_debug_output(&mut out);
            out.write_panels_only(|out| {
                let BotDiagnostics { counts, log, run_times } = self.get_diagnostics(bot_index);
                out.add_panel(|| InspectorData::Stats(counts));
                out.add_panel(|| InspectorData::Log { entries: log });
                out.add_panel(|| run_times.map(InspectorData::RunTimes));
            });
        }
        if !self.get_world().is_robot_active(bot_index as RobotId) {
            out.shapes.clear();
        }
        Some(out)
    }

    pub(super) fn get_diagnostics(&self, bot_index: usize) -> BotDiagnostics {
        self.get_inspector(bot_index).get_diagnostics(self.count_enemy_shots(bot_index))
    }

    /// Returns the number of shots that the other bots have fired. In an external recording,
    /// returns the number that this bot has detected.
    fn count_enemy_shots(&self, bot_index: usize) -> u32 {
        let inspector = self.get_inspector(bot_index);
        if self.is_external_recording() {
            return inspector.get_world_model().map_or(0, |world_model| {
                world_model.opponents.iter().map(|opponent| opponent.gun.shot_count).sum()
            });
        }
        self.iter_inspectors().map(Inspectable::get_shot_count).sum::<u32>()
            - inspector.get_shot_count()
    }
}
