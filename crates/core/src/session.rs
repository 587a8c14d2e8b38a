//! A session: the battle of a setup, with its bots' names, their inspectors and its results.
//!
//! A session either simulates its battle or plays it back from a [`PlaybackSource`]. Timelines,
//! scenes and results treat both alike.
//!
//! Invariant: inspection never modifies a battle.

mod inspection;
mod playback;
mod results;

use std::ops::Deref;
use std::rc::Rc;

use playback::Playback;
pub(crate) use playback::PlaybackSource;
pub use results::{BattleResults, BotResult};
use wavebreak_bots::diagnostics::disambiguate_names;

use crate::battle::Battle;
use crate::controllers::{InspectorFn, Platform, create_controllers};
use crate::setup::{BotConfig, Setup};

/// Dereferences to its [`Battle`] for reading. Cloning a session creates a checkpoint, in which the
/// bots' learned data is shared copy-on-write.
#[derive(Clone)]
pub struct BattleSession {
    battle: Battle,
    participants: Rc<Participants>,
    playback: Option<Playback>,
}

/// Each list is in setup order.
struct Participants {
    names: Vec<String>,
    colors: Vec<Option<String>>,
    inspectors: Vec<InspectorFn>,
}

impl Deref for BattleSession {
    type Target = Battle;

    #[inline]
    fn deref(&self) -> &Battle {
        &self.battle
    }
}

impl BattleSession {
    /// Creates the battle of `setup` at the start of its first round.
    pub fn new(setup: &Setup, platform: &Platform) -> Self {
        Self::with_playback_source(setup, None, platform)
    }

    pub(crate) fn with_playback_source(
        setup: &Setup,
        source: Option<Rc<dyn PlaybackSource>>,
        platform: &Platform,
    ) -> Self {
        let config = setup.build_config();
        let (rules, seed) = (config.get_rules(), config.seed);
        let names = disambiguate_names(config.bots.iter().map(BotConfig::get_display_name));
        let colors = config.bots.iter().map(|bot| bot.color.clone()).collect();
        let fixed_poses = config.bots.iter().map(BotConfig::get_start_pose).collect();
        let external_indices = source.as_deref().map(PlaybackSource::get_external_indices);
        let (bots, inspectors) =
            create_controllers(config, external_indices.unwrap_or_default(), platform);
        let (controllers, playback) = match source {
            None => (bots, None),
            Some(source) => (
                source.clone().create_controllers(rules.robot_count),
                Some(Playback::new(source, bots)),
            ),
        };
        let mut session = Self {
            battle: Battle::new(rules, seed, fixed_poses, controllers),
            participants: Rc::new(Participants { names, colors, inspectors }),
            playback,
        };
        session.start_round();
        session
    }

    /// Runs one turn, first starting the next round if the current one is over. Returns `false` if
    /// the battle was already over.
    #[inline]
    pub fn step_turn(&mut self) -> bool {
        if self.get_world().is_round_over() {
            if self.is_over() {
                return false;
            }
            self.start_round();
        }
        match &mut self.playback {
            None => self.battle.run_turn(),
            Some(playback) => playback.run_turn(&mut self.battle),
        }
        true
    }

    /// Runs the remaining turns and returns the results.
    pub fn run_to_end(&mut self) -> BattleResults {
        while self.step_turn() {}
        self.get_results()
    }

    pub(crate) fn start_round(&mut self) {
        match &mut self.playback {
            None => self.battle.start_round(),
            Some(playback) => playback.start_round(&mut self.battle),
        }
    }

    /// Returns the bots' names in setup order. Duplicate names are numbered, as in Robocode.
    pub fn get_names(&self) -> &[String] {
        &self.participants.names
    }

    /// Returns each bot's color as `#rrggbb`, if the setup specifies one.
    pub fn get_colors(&self) -> &[Option<String>] {
        &self.participants.colors
    }

    /// Returns whether the bot at `bot_index` is running, and so can produce debug output.
    pub fn is_controller_running(&self, bot_index: usize) -> bool {
        bot_index < self.get_names().len()
            && self.playback.as_ref().is_none_or(|playback| playback.is_bot_running(bot_index))
    }

    /// Returns whether the setup reproduces the battle so far, so that a link can represent it.
    pub fn follows_setup(&self) -> bool {
        !self.is_external_recording()
            && (0..self.get_names().len()).all(|bot_index| self.is_controller_running(bot_index))
    }

    /// Returns whether another engine simulated the battle.
    pub fn is_external_recording(&self) -> bool {
        self.playback.as_ref().is_some_and(|playback| playback.source.is_external_recording())
    }
}
