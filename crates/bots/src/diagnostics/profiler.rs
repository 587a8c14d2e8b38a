//! Measures run time per stage of a turn. The times are only reported and never affect behavior.

use std::collections::VecDeque;

use super::{RunTime, RunTimes};

/// Returns the time in microseconds since an arbitrary fixed origin.
pub type Clock = fn() -> f64;

const STAGE_NAMES: [&str; 5] = ["perception", "learning", "drive", "gun", "radar"];
const RECENT_TURN_COUNT: usize = 240;

/// The stages of a turn, in execution order.
#[derive(Clone, Copy, PartialEq)]
pub enum ProfiledStage {
    Perception,
    /// Updating the state of every part, and selecting the active parts.
    Learning,
    Drive,
    Gun,
    Radar,
}

#[derive(Clone)]
pub struct Profiler {
    clock: Clock,
    turn_start_time: f64,
    stage_start_time: f64,
    turn_count: u32,
    /// The total and the peak time of each stage, in microseconds.
    stage_times: [(f64, f64); STAGE_NAMES.len()],
    recent_turn_times: VecDeque<f32>,
}

impl Profiler {
    pub fn new(clock: Clock) -> Self {
        Self {
            clock,
            turn_start_time: 0.0,
            stage_start_time: 0.0,
            turn_count: 0,
            stage_times: Default::default(),
            recent_turn_times: VecDeque::new(),
        }
    }

    pub fn start_turn(&mut self) {
        self.turn_start_time = (self.clock)();
        self.stage_start_time = self.turn_start_time;
    }

    /// Adds the time since the previous call to `stage`.
    pub fn record_stage(&mut self, stage: ProfiledStage) {
        let current_time = (self.clock)();
        let elapsed = current_time - std::mem::replace(&mut self.stage_start_time, current_time);
        let (total, peak) = &mut self.stage_times[stage as usize];
        (*total, *peak) = (*total + elapsed, peak.max(elapsed));
        if stage == ProfiledStage::Radar {
            self.turn_count += 1;
            if self.recent_turn_times.len() == RECENT_TURN_COUNT {
                self.recent_turn_times.pop_front();
            }
            self.recent_turn_times.push_back((current_time - self.turn_start_time) as f32);
        }
    }

    pub fn create_report(&self) -> RunTimes {
        let create_run_time = |(name, (total, peak))| RunTime {
            name,
            average: total / f64::from(self.turn_count.max(1)),
            peak,
        };
        RunTimes {
            components: STAGE_NAMES
                .into_iter()
                .zip(self.stage_times)
                .map(create_run_time)
                .collect(),
            recent: self.recent_turn_times.iter().copied().collect(),
        }
    }
}
