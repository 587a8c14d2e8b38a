//! The trait that all parts implement, and the context that they receive each turn.

use std::rc::Rc;

use dyn_clone::DynClone;
use wavebreak_engine::SeededRng;

use super::{PlannedPath, ScriptBackend, ScriptStatus, SurfSearchResult};
use crate::diagnostics::{DebugOutput, Log, LogArgument, LogLevel};
use crate::learning::KnnQueryCache;
use crate::perception::{PartRequirements, WorldModel};
use crate::wave::AngleAccumulator;

/// A radar, drive, targeter, power selector or scenario. A clone of a part is its checkpoint.
pub trait Part: DynClone {
    /// Declares the perception data that the part reads. Data that no part requires is not
    /// computed.
    fn declare_requirements(&self, _requirements: &mut PartRequirements) {}

    /// Updates the part's learned state. Called on every turn, also while the part is inactive.
    /// Reset per-round state here when `context.world_model.is_new_round` is set.
    fn update_state(&mut self, _context: &mut PartContext) {}

    /// Writes the part's debug shapes and panels. Called only while the battle is displayed.
    fn write_debug_output(&self, _world_model: &WorldModel, _out: &mut DebugOutput) {}
}

pub struct PartContext<'a> {
    pub world_model: &'a WorldModel,
    /// The bot's own random stream.
    pub rng: &'a mut SeededRng,
    pub shared_state: &'a mut SharedPartState,
}

impl PartContext<'_> {
    /// Writes an entry to the bot's log. `argument` replaces `{}` in `template`.
    pub fn write_log(
        &mut self,
        level: LogLevel,
        component: &'static str,
        template: &'static str,
        argument: impl Into<LogArgument>,
    ) {
        self.shared_state.log.write_entry(
            (self.world_model.round, self.world_model.time),
            level,
            component,
            template,
            argument.into(),
        );
    }
}

/// Mutable state shared between a bot's parts.
#[derive(Clone)]
pub struct SharedPartState {
    pub(crate) log: Log,
    pub(crate) knn_cache: KnnQueryCache,
    /// A scratch buffer for targeters.
    pub(crate) angle_accumulator: AngleAccumulator,
    /// Written by the anti-mirror drive and read by its gun.
    pub(crate) planned_path: PlannedPath,
    /// Written by a surfing drive and read by the active-shadow gun.
    pub(crate) surf_search_result: SurfSearchResult,
    /// Written by the shield gun and read by its drive.
    pub(crate) is_sidestep_requested: bool,
    pub(crate) script_backend: Option<Rc<dyn ScriptBackend>>,
    pub(crate) script_status: ScriptStatus,
}

impl SharedPartState {
    pub(crate) fn new(log: Log, script_backend: Option<Rc<dyn ScriptBackend>>) -> Self {
        Self {
            log,
            knn_cache: KnnQueryCache::default(),
            angle_accumulator: AngleAccumulator::default(),
            planned_path: PlannedPath::default(),
            surf_search_result: SurfSearchResult::default(),
            is_sidestep_requested: false,
            script_backend,
            script_status: ScriptStatus::default(),
        }
    }
}
