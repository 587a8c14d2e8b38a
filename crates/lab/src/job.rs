//! A job in progress: its planned battles, the outcomes recorded so far, and their report.

use serde_json::Value;
use wavebreak_core::formats::link;
use wavebreak_params::InputError;

use crate::battle::{BattleOutcome, BattleRequest, Contestant, hash_json};
use crate::experiments::{Experiment, create_experiment};
use crate::report::{BattleFilter, BattleSummary, Report, RobotError, UnfinishedBattle};
use crate::spec::{
    JobSpec, MAX_BATTLE_COUNT, clear_unused_pinned_roster, create_battle_limit_error,
    read_stored_spec,
};

pub struct Job {
    spec: JobSpec,
    experiment: Box<dyn Experiment>,
    outcomes: Vec<Option<BattleOutcome>>,
    played_count: usize,
}

impl Job {
    /// Parses a job from JSON or from a lab link.
    pub fn from_text(text: &str) -> Result<Self, InputError> {
        let text = &link::extract_link(text)?;
        if link::is_link(text) {
            Self::from_stored_json(&link::decode_entry(text, link::JOB_KEY)?)
        } else {
            Self::from_json(&wavebreak_params::parse_json5(text)?)
        }
    }

    pub fn from_json(input: &Value) -> Result<Self, InputError> {
        Self::from_spec(JobSpec::from_json(input)?)
    }

    /// Reads the job of a link or a results file, which may be from an earlier release.
    pub(crate) fn from_stored_json(stored: &Value) -> Result<Self, InputError> {
        Self::from_spec(read_stored_spec(stored)?)
    }

    fn from_spec(spec: JobSpec) -> Result<Self, InputError> {
        let spec = clear_unused_pinned_roster(spec)?;
        let experiment = create_experiment(&spec)?;
        if experiment.get_battle_count() > MAX_BATTLE_COUNT {
            return Err(create_battle_limit_error());
        }
        Ok(Self {
            outcomes: vec![None; experiment.get_battle_count()],
            spec,
            experiment,
            played_count: 0,
        })
    }

    /// Returns `rumble`, `challenge`, `compare`, `sweep` or `tune`.
    pub fn get_kind_name(&self) -> &'static str {
        self.spec.kind.get_name()
    }

    /// Returns a hash that is equal for two jobs if they have the same battle at every index that
    /// both have.
    pub fn compute_id(&self) -> String {
        hash_json(&self.to_identity_json())
    }

    pub(crate) fn to_identity_json(&self) -> Value {
        self.spec.to_identity_json()
    }

    /// Returns the setting that adds battles at the end when it is raised, such as `seasons`.
    pub(crate) fn get_length_key(&self) -> &'static str {
        self.spec.kind.get_length_key()
    }

    /// Returns the JSON with every default filled in, which is itself a valid job.
    pub fn to_resolved_json(&self) -> Value {
        self.spec.to_resolved_json()
    }

    /// Returns the job's JSON with each bot minimized.
    pub fn to_minimal_json(&self) -> Value {
        self.spec.to_minimal_json()
    }

    /// Returns the fragment of the job's link, including `#`.
    pub fn encode_link(&self) -> String {
        link::encode_entry(link::JOB_KEY, self.to_minimal_json())
    }

    /// Iterates over the job's bots and opponents, without a challenge's overrides.
    pub fn iter_contestants(&self) -> impl Iterator<Item = &Contestant> {
        self.spec.iter_contestants()
    }

    /// Returns the total number of battles. Their indices start at 0.
    pub fn get_battle_count(&self) -> usize {
        self.outcomes.len()
    }

    /// Returns the number of battles that can be planned now. A tune job plans more as outcomes are
    /// recorded.
    pub fn get_planned_count(&self) -> usize {
        self.experiment.get_planned_count()
    }

    /// Returns the number of battles that have an outcome.
    pub fn get_played_count(&self) -> usize {
        self.played_count
    }

    /// Returns `None` if `battle_index` is not planned.
    pub fn create_request(&self, battle_index: usize) -> Option<BattleRequest> {
        (battle_index < self.get_planned_count())
            .then(|| self.experiment.create_request(battle_index))
    }

    pub fn get_outcome(&self, battle_index: usize) -> Option<&BattleOutcome> {
        self.outcomes.get(battle_index)?.as_ref()
    }

    /// Stores `outcome` and returns `true`, unless `battle_index` already has an outcome. An index
    /// beyond the last battle belongs to a longer run of the same job, and is ignored.
    pub fn record_outcome(
        &mut self,
        battle_index: usize,
        outcome: BattleOutcome,
    ) -> Result<bool, InputError> {
        let Some(slot @ None) = self.outcomes.get_mut(battle_index) else { return Ok(false) };
        let contestant_count = self.experiment.get_contestant_count(battle_index);
        if !outcome.has_contestant_count(contestant_count) {
            let cause = format!(
                "the result of battle {battle_index} does not have the expected {contestant_count} bots."
            );
            return Err(InputError::new_without_path(
                cause,
                "Remove that result, so that it is played again.",
            ));
        }
        *slot = Some(outcome);
        self.played_count += 1;
        self.experiment.advance_schedule(&self.outcomes);
        Ok(true)
    }

    /// Returns the round count and the contestant count of `battle_index`, which need not be
    /// planned yet.
    pub(crate) fn get_dimensions(&self, battle_index: usize) -> (u32, usize) {
        (
            self.experiment.create_request(0).round_count,
            self.experiment.get_contestant_count(battle_index),
        )
    }

    /// Formats `battle_index` for an error message, as in `battle 3 (walls v linear, seed 4)`.
    pub(crate) fn format_battle(&self, battle_index: usize) -> String {
        if battle_index >= self.get_planned_count() {
            return format!("battle {battle_index}");
        }
        let BattleSummary { seed, bots, .. } = self.summarize_battle(battle_index, 0, None);
        format!("battle {battle_index} ({}, seed {seed})", bots.join(" v "))
    }

    /// Creates the report of the outcomes recorded so far.
    pub fn create_report(&self) -> Report {
        let unfinished_battles =
            (0..self.get_planned_count()).filter_map(|battle_index| {
                match self.get_outcome(battle_index)? {
                    BattleOutcome::Finished { .. } => None,
                    BattleOutcome::Unfinished { reason } => {
                        let BattleSummary { seed, bots, .. } =
                            self.summarize_battle(battle_index, 0, None);
                        Some(UnfinishedBattle { battle_index, seed, bots, reason: reason.clone() })
                    }
                }
            });
        Report {
            kind: self.get_kind_name(),
            battle_count: self.get_battle_count(),
            played_count: self.played_count,
            unfinished_battles: unfinished_battles.collect(),
            errors: self.collect_robot_errors(),
            body: self.experiment.aggregate_outcomes(&self.outcomes),
        }
    }

    fn collect_robot_errors(&self) -> Vec<RobotError> {
        let mut errors = Vec::new();
        for battle_index in 0..self.get_planned_count() {
            let results = self
                .get_outcome(battle_index)
                .and_then(BattleOutcome::get_results)
                .unwrap_or_default();
            for (index, result) in results.iter().enumerate() {
                errors.extend(result.errors.iter().map(|message| {
                    let BattleSummary { seed, bots, .. } =
                        self.summarize_battle(battle_index, 0, None);
                    let bot = bots[index].clone();
                    RobotError { battle_index, seed, bots, bot, message: message.clone() }
                }));
            }
        }
        errors
    }

    /// Returns the bot that a tune job selected, or `None` until its search has ended.
    pub fn get_tuned_bot(&self) -> Option<&Contestant> {
        self.experiment.get_tuned_bot()
    }

    /// Returns the played battles that match `filter`.
    pub fn filter_battles(
        &self,
        filter: BattleFilter,
    ) -> impl ExactSizeIterator<Item = BattleSummary> {
        let matches = self.experiment.filter_battles(filter, &self.outcomes).into_iter();
        matches.map(move |(battle_index, score)| {
            self.summarize_battle(
                battle_index,
                self.experiment.get_scored_contestant_index(filter, battle_index),
                score,
            )
        })
    }

    fn summarize_battle(
        &self,
        battle_index: usize,
        contestant_index: usize,
        score: Option<f64>,
    ) -> BattleSummary {
        let BattleRequest { seed, mut contestants, .. } =
            self.experiment.create_request(battle_index);
        contestants.swap(0, contestant_index);
        let bots = contestants.iter().map(|contestant| contestant.get_name().into()).collect();
        BattleSummary { battle_index, seed, bots, score }
    }
}
