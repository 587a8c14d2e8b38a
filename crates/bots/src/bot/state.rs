//! The state that component bots and script bots have in common.

use std::rc::Rc;

use wavebreak_engine::SeededRng;
use wavebreak_protocol::{BattleRules, Observation};

use super::counters::BotCounters;
use crate::context::{PartContext, ScriptBackend, SharedPartState};
use crate::diagnostics::{
    BotDiagnostics, Clock, GunStats, Log, LogLevel, ProfiledStage, Profiler, Stats, UsageFraction,
    Verbosity,
};
use crate::perception::{PartRequirements, ShotStatistics, WorldModel};

/// The inputs of a bot, other than its parts or its script.
pub struct BotEnvironment {
    pub rules: BattleRules,
    /// The bot's own random stream.
    pub rng: SeededRng,
    pub log_verbosity: Verbosity,
    /// Runs the bot's scripts. Without a backend, each script is disabled on its first turn.
    pub script_backend: Option<Rc<dyn ScriptBackend>>,
    /// Enables profiling.
    pub clock: Option<Clock>,
}

#[derive(Clone)]
pub(super) struct BotState {
    pub world_model: WorldModel,
    pub rng: SeededRng,
    pub shared_state: SharedPartState,
    pub counters: BotCounters,
    profiler: Option<Box<Profiler>>,
}

impl BotState {
    pub fn new(
        environment: BotEnvironment,
        requirements: PartRequirements,
        gun_count: usize,
    ) -> Self {
        let BotEnvironment { rules, rng, log_verbosity, script_backend, clock } = environment;
        Self {
            world_model: WorldModel::new(rules, requirements, gun_count),
            rng,
            shared_state: SharedPartState::new(Log::new(log_verbosity), script_backend),
            counters: BotCounters::new(rules.round_count),
            profiler: clock.map(|clock| Box::new(Profiler::new(clock))),
        }
    }

    /// Applies `observation` to the world model, the counters and the log.
    #[inline]
    pub fn start_turn(&mut self, observation: &Observation) {
        if let Some(profiler) = &mut self.profiler {
            profiler.start_turn();
        }
        self.world_model.apply_observation(observation);
        self.counters.turn_count += 1;
        self.record_events(observation);
    }

    /// Skips a turn, like a robot that exceeded its time limit: the turn's events are counted and
    /// logged, and the world model is not updated.
    pub fn skip_turn(&mut self, observation: &Observation) {
        self.counters.skipped_turn_count += 1;
        self.record_events(observation);
        self.shared_state.log.write_entry(
            (observation.round, observation.time),
            LogLevel::Warning,
            "bot",
            "Skipped a turn.",
            ().into(),
        );
    }

    #[inline]
    fn record_events(&mut self, observation: &Observation) {
        let (events, log) = (observation.events.iter(), &mut self.shared_state.log);
        self.counters.record_events(events, observation, &self.world_model, log);
    }

    /// Ends `stage` in the profiler, if profiling is enabled.
    #[inline]
    pub fn record_stage(&mut self, stage: ProfiledStage) {
        if let Some(profiler) = &mut self.profiler {
            profiler.record_stage(stage);
        }
    }

    #[inline]
    pub fn create_context(&mut self) -> PartContext<'_> {
        let Self { world_model, rng, shared_state, .. } = self;
        PartContext { world_model, rng, shared_state }
    }

    /// Returns the diagnostics of a bot whose guns are called `gun_names`.
    pub fn create_diagnostics(
        &self,
        gun_names: Vec<String>,
        drives: Vec<UsageFraction>,
        scenarios: Vec<UsageFraction>,
        enemy_shot_count: u32,
    ) -> BotDiagnostics {
        let compute_ratio = |hit_count: u32, shot_count: u32| {
            (shot_count > 0).then(|| f64::from(hit_count) / f64::from(shot_count))
        };
        let guns = gun_names.into_iter().zip(&self.world_model.gun.statistics_by_gun).map(
            |(name, &(shot_count, ShotStatistics { hit_count, intercept_count, .. }))| {
                let hit_ratio = compute_ratio(hit_count, shot_count);
                GunStats { name, shot_count, hit_count, intercept_count, hit_ratio }
            },
        );
        let Self { counters, shared_state, .. } = self;
        BotDiagnostics {
            counts: Stats {
                turn_count: counters.turn_count,
                skipped_turn_count: counters.skipped_turn_count
                    + shared_state.script_status.skipped_turn_count,
                guns: guns.collect(),
                drives,
                scenarios,
                enemy_shot_count,
                enemy_hit_count: counters.hits_taken_count,
                enemy_hit_ratio: compute_ratio(counters.hits_taken_count, enemy_shot_count),
                rounds_won: counters.rounds_won.clone(),
            },
            log: shared_state.log.format_entries(),
            run_times: self.profiler.as_ref().map(|profiler| profiler.create_report()),
        }
    }
}
