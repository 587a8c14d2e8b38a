//! A best-first branch-and-bound search for the lowest-cost plan, which has one segment per wave.

use arrayvec::ArrayVec;
use wavebreak_protocol::physics::MAX_SPEED;
use wavebreak_protocol::{Battlefield, DVec2, KinematicState, MovementCommand};

use super::prediction::{PathSegment, PathSegmentKind, PredictionState, SurfContext};
use super::{SurfingDrive, SurfingStyle};
use crate::context::{MAX_SURFED_WAVES, TopPlans};
use crate::diagnostics::{DebugGeometry, DebugOutput, Layer};

/// A sequence of path segments, each with the time at which it ends.
#[derive(Clone, Default)]
pub struct MovementPlan {
    segments: ArrayVec<(PathSegment, u32), MAX_SURFED_WAVES>,
}

impl MovementPlan {
    pub fn is_valid_at(&self, time: u32) -> bool {
        self.segments.last().is_some_and(|&(_, end_time)| time < end_time)
    }

    fn get_segment_at(&self, time: u32) -> Option<&PathSegment> {
        self.segments
            .iter()
            .find(|&&(_, end_time)| time < end_time)
            .or(self.segments.last())
            .map(|(segment, _)| segment)
    }

    pub fn compute_movement(
        &self,
        motion: &KinematicState,
        time: u32,
        drive: &SurfingDrive,
        field: Battlefield,
    ) -> MovementCommand {
        self.get_segment_at(time).map_or(MovementCommand::STOP, |segment| {
            segment.compute_movement(motion, time, drive, field)
        })
    }

    /// Returns the position after each remaining turn, exactly as the engine will compute it.
    pub fn predict_path(&self, start_state: &PredictionState, context: &SurfContext) -> Vec<DVec2> {
        let mut motion = start_state.motion;
        let advance_position = |time| {
            motion = motion.predict_next(
                self.compute_movement(&motion, time, context.drive, context.field),
                context.field,
            );
            motion.position
        };
        (start_state.time..)
            .take_while(|&time| self.is_valid_at(time))
            .map(advance_position)
            .collect()
    }
}

/// A path segment with its predicted end state and cost.
#[derive(Clone)]
struct SegmentCandidate {
    segment: PathSegment,
    state: PredictionState,
    cost: f64,
}

#[derive(Default)]
pub struct PlanSearch {
    /// A stack of the candidates of each wave, from the first to the one being searched.
    candidates: Vec<SegmentCandidate>,
    segments: ArrayVec<(PathSegment, u32), MAX_SURFED_WAVES>,
    best_plan: MovementPlan,
    best_cost: f64,
}

/// Cloning returns an empty search, because no state persists between searches.
impl Clone for PlanSearch {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl PlanSearch {
    pub fn find_lowest_cost_plan(
        &mut self,
        state: PredictionState,
        context: &SurfContext,
        top_plans: &mut Option<TopPlans>,
    ) -> MovementPlan {
        self.best_cost = f64::INFINITY;
        self.search_wave(&state, find_first_approaching_wave(&state, context), context, top_plans);
        std::mem::take(&mut self.best_plan)
    }

    fn search_wave(
        &mut self,
        state: &PredictionState,
        wave_index: usize,
        context: &SurfContext,
        top_plans: &mut Option<TopPlans>,
    ) {
        let (first_index, is_last_wave) =
            (self.candidates.len(), wave_index + 1 == context.drive.surfed_waves.len());
        for_each_candidate(
            state,
            wave_index,
            self.segments.len() as u32,
            context,
            |segment, state| {
                let cost = state.compute_cost(context);
                if let Some(top_plans) = top_plans.as_mut().filter(|_| is_last_wave) {
                    top_plans.insert_plan(cost, || state.iter_hit_intervals(context).collect());
                }
                if cost < self.best_cost {
                    if is_last_wave {
                        self.best_plan.segments.clone_from(&self.segments);
                        self.best_plan.segments.push((segment, state.time));
                        self.best_cost = cost;
                    } else {
                        self.candidates.push(SegmentCandidate { segment, state, cost });
                    }
                }
            },
        );
        for _ in 0..context.drive.beam_width {
            let wave_candidates = self.candidates[first_index..].iter();
            let Some(best_candidate) = wave_candidates
                .min_by(|a, b| a.cost.total_cmp(&b.cost))
                .filter(|candidate| candidate.cost < self.best_cost)
            else {
                break;
            };
            let SegmentCandidate { segment, state, .. } = best_candidate.clone();
            // Candidates with similar end states would only expand to the same segments.
            for other in &mut self.candidates[first_index..] {
                let (a, b) = (&other.state.motion, &state.motion);
                if a.position.distance(b.position) + 4.0 * (a.velocity - b.velocity).abs() < 20.0 {
                    other.cost = f64::INFINITY;
                }
            }
            self.segments.push((segment, state.time));
            self.search_wave(&state, wave_index + 1, context, top_plans);
            self.segments.pop();
        }
        self.candidates.truncate(first_index);
    }
}

/// Returns the index of the first wave that has not reached the tank's center, or the last index if
/// all have.
fn find_first_approaching_wave(state: &PredictionState, context: &SurfContext) -> usize {
    let last_index = context.drive.surfed_waves.len() - 1;
    (0..last_index)
        .find(|&wave_index| !state.has_wave_arrived(wave_index, context))
        .unwrap_or(last_index)
}

/// Predicts each segment of the surfing style past one wave, and passes it to `on_candidate`. The
/// current direction comes first, so it wins ties.
fn for_each_candidate(
    start_state: &PredictionState,
    wave_index: usize,
    depth: u32,
    context: &SurfContext,
    mut on_candidate: impl FnMut(PathSegment, PredictionState),
) {
    let (drive, wave) = (context.drive, &context.drive.surfed_waves[wave_index].wave);
    let (motion, center) = (&start_state.motion, wave.origin);
    let current_direction = if motion.get_velocity_vector().perp_dot(motion.position - center) < 0.0
    {
        -1.0
    } else {
        1.0
    };
    let mut complete_candidate =
        |kind: PathSegmentKind, end_time: u32, should_reverse: bool, mut state: PredictionState| {
            let segment = PathSegment { kind, end_time, should_reverse };
            state.predict_until_waves_pass(&segment, wave_index, context);
            on_candidate(segment, state);
        };
    let mut expand_path = |kind: PathSegmentKind| {
        let (mut state, segment) =
            (start_state.clone(), PathSegment { kind, end_time: u32::MAX, should_reverse: false });
        while drive.style != SurfingStyle::True && !state.has_wave_arrived(wave_index, context) {
            // Decision times count from the round's start, so a new search includes the previous
            // search's choice.
            if state.time > start_state.time
                && state.time.is_multiple_of(drive.decision_interval * (1 + depth))
            {
                complete_candidate(kind, state.time, false, state.clone());
                if drive.style == SurfingStyle::Path {
                    complete_candidate(kind, state.time, true, state.clone());
                }
            }
            state.advance_turn(&segment, context);
        }
        complete_candidate(kind, u32::MAX, false, state);
    };
    // True surfing has only three choices, and later segments are too uncertain to justify more.
    let distance_options =
        if drive.style == SurfingStyle::True || depth > 0 { &[true][..] } else { &[true, false] };
    for direction in [current_direction, -current_direction] {
        for &should_adjust_distance in distance_options {
            expand_path(if drive.style == SurfingStyle::GoTo {
                // A straight line must stay inside the walls for its full length.
                let max_travel_distance = MAX_SPEED
                    * wave.compute_turns_to_reach(motion.position, start_state.time).max(0.0)
                    + 40.0;
                PathSegmentKind::Line {
                    course: drive.compute_orbit_course(
                        motion.position,
                        center,
                        direction,
                        should_adjust_distance,
                        max_travel_distance,
                        context.field,
                    ),
                }
            } else {
                PathSegmentKind::Orbit { center, direction, should_adjust_distance }
            });
        }
    }
    complete_candidate(
        PathSegmentKind::Orbit {
            center,
            direction: current_direction,
            should_adjust_distance: true,
        },
        start_state.time,
        false,
        start_state.clone(),
    );
}

/// Draws the end position of each candidate for the next wave. Also draws the path of a candidate
/// that never stops or that stops immediately.
pub fn draw_candidates(
    start_state: PredictionState,
    context: &SurfContext,
    debug_output: &mut DebugOutput,
) {
    let mut candidates = Vec::new();
    for_each_candidate(
        &start_state,
        find_first_approaching_wave(&start_state, context),
        0,
        context,
        |segment, state| {
            candidates.push(SegmentCandidate { segment, cost: state.compute_cost(context), state });
        },
    );
    let min_cost = candidates.iter().map(|candidate| candidate.cost).fold(f64::INFINITY, f64::min);
    for SegmentCandidate { segment, state, cost } in candidates {
        let strength = 0.25 + 0.75 * ((min_cost + 1e-9) / (cost + 1e-9)).sqrt();
        debug_output.add_shape(
            Layer::Candidates,
            strength,
            DebugGeometry::Dot { position: state.motion.position.into() },
        );
        if segment.end_time == u32::MAX || segment.end_time == start_state.time {
            let path = MovementPlan { segments: ArrayVec::from_iter([(segment, state.time)]) }
                .predict_path(&start_state, context);
            debug_output.add_path(
                Layer::Candidates,
                strength,
                [start_state.motion.position].into_iter().chain(path),
            );
        }
    }
}
