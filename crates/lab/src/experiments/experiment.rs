//! The interface between a job and its kind of experiment.

use crate::battle::{BattleOutcome, BattleRequest, Contestant};
use crate::report::{BattleFilter, ReportBody};

/// The outcomes of a job, by battle index. `None` marks a battle that has not been played.
pub(crate) type Outcomes = [Option<BattleOutcome>];

/// The behavior that is specific to a kind of job.
pub(crate) trait Experiment: Send + Sync {
    fn get_battle_count(&self) -> usize;

    /// Returns the number of battles, counted from index 0, that can be planned now.
    fn get_planned_count(&self) -> usize {
        self.get_battle_count()
    }

    /// Plans the battles that the recorded outcomes make possible.
    fn advance_schedule(&mut self, _: &Outcomes) {}

    fn create_request(&self, battle_index: usize) -> BattleRequest;

    fn get_tuned_bot(&self) -> Option<&Contestant> {
        None
    }

    /// Returns the number of contestants in `battle_index`, which need not be planned yet.
    fn get_contestant_count(&self, battle_index: usize) -> usize;

    fn aggregate_outcomes(&self, outcomes: &Outcomes) -> Box<dyn ReportBody>;

    /// Returns the index and the score of each played battle that matches `filter`.
    fn filter_battles(
        &self,
        filter: BattleFilter,
        outcomes: &Outcomes,
    ) -> Vec<(usize, Option<f64>)>;

    /// Returns the index, within the battle, of the contestant whose score `filter_battles`
    /// reports.
    fn get_scored_contestant_index(&self, _: BattleFilter, _battle_index: usize) -> usize {
        0
    }
}
