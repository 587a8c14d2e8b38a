//! Precise prediction: simulates a tank with the engine's physics until the surfed waves have
//! passed it.

use arrayvec::ArrayVec;
use wavebreak_protocol::physics::{MAX_SPEED, clamp_max, clamp_min};
use wavebreak_protocol::{Battlefield, DVec2, KinematicState, MovementCommand};

use super::SurfingDrive;
use crate::context::MAX_SURFED_WAVES;
use crate::math::steering;
use crate::wave::{AngleBounds, AngleInterval};

/// The cost that a collision adds to a path, comparable to a moderate probability of being hit.
const COLLISION_COST: f64 = 0.2;
/// Tanks whose centers are closer than this may be in contact.
const CONTACT_DISTANCE_PIXELS: f64 = 45.0;

/// The inputs against which a plan is scored.
pub struct SurfContext<'a> {
    pub drive: &'a SurfingDrive,
    /// The weight of each surfed wave, from its bullet's damage and its time to impact.
    pub weights: ArrayVec<f64, MAX_SURFED_WAVES>,
    pub field: Battlefield,
    /// The target's position, and its distance capped at the preferred distance.
    pub enemy: Option<(DVec2, f64)>,
}

/// The movement until one wave reaches the tank.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PathSegment {
    pub kind: PathSegmentKind,
    /// From this time on, the tank stops, or reverses if `should_reverse` is set.
    pub end_time: u32,
    pub should_reverse: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PathSegmentKind {
    /// The orbit is clockwise if `direction` is 1. Without `should_adjust_distance` the radius
    /// stays constant, which maximizes the escape angle.
    Orbit {
        center: DVec2,
        direction: f64,
        should_adjust_distance: bool,
    },
    Line {
        course: DVec2,
    },
}

impl PathSegment {
    #[inline(always)]
    pub fn compute_movement(
        &self,
        motion: &KinematicState,
        time: u32,
        drive: &SurfingDrive,
        field: Battlefield,
    ) -> MovementCommand {
        let (direction_sign, speed) = match (time < self.end_time, self.should_reverse) {
            (true, _) => (1.0, MAX_SPEED),
            (false, true) => (-1.0, MAX_SPEED),
            (false, false) => (1.0, 0.0),
        };
        let course = match self.kind {
            PathSegmentKind::Line { course } => course * direction_sign,
            PathSegmentKind::Orbit { center, direction, should_adjust_distance } => drive
                .compute_orbit_course(
                    motion.position,
                    center,
                    direction * direction_sign,
                    should_adjust_distance,
                    drive.wall_stick,
                    field,
                ),
        };
        steering::steer_along(motion, course, speed)
    }
}

impl SurfingDrive {
    /// Returns the wall-smoothed course around `center`, which tends toward `distance` if
    /// `should_adjust_distance` is set.
    #[inline]
    pub(super) fn compute_orbit_course(
        &self,
        position: DVec2,
        center: DVec2,
        direction: f64,
        should_adjust_distance: bool,
        wall_stick: f64,
        field: Battlefield,
    ) -> DVec2 {
        let retreat = steering::create_distance_controller(
            self.distance,
            if should_adjust_distance { self.max_radial_fraction } else { 0.0 },
        );
        steering::smooth_walls(
            position,
            steering::compute_orbit_direction(position, center, direction, retreat),
            direction,
            wall_stick,
            field,
        )
    }
}

#[derive(Clone)]
pub struct PredictionState {
    pub motion: KinematicState,
    pub time: u32,
    /// For each surfed wave, the range of offsets that would have hit the tank so far.
    hit_bounds: [AngleBounds; MAX_SURFED_WAVES],
    /// For each surfed wave, a cost multiplier for the distance to the enemy when the wave arrived.
    proximity_factors: [f32; MAX_SURFED_WAVES],
    has_collided: bool,
}

impl PredictionState {
    pub fn new(motion: KinematicState, time: u32, context: &SurfContext) -> Self {
        let hit_bounds = [AngleBounds::EMPTY; MAX_SURFED_WAVES];
        let mut state = Self {
            motion,
            time,
            hit_bounds,
            proximity_factors: [1.0; MAX_SURFED_WAVES],
            has_collided: false,
        };
        state.update_hit_bounds(context);
        state
    }

    /// Simulates one turn. Returns whether `segment` can still move the tank.
    #[inline(never)]
    pub fn advance_turn(&mut self, segment: &PathSegment, context: &SurfContext) -> bool {
        let (previous_state, time) = (self.motion, self.time);
        self.motion = previous_state.predict_next_approx(
            segment.compute_movement(&previous_state, time, context.drive, context.field),
            context.field,
        );
        let is_in_contact = |(enemy_position, _): (DVec2, f64)| {
            enemy_position.distance_squared(self.motion.position)
                < CONTACT_DISTANCE_PIXELS * CONTACT_DISTANCE_PIXELS
        };
        self.has_collided |= (self.motion.velocity == 0.0) & (previous_state.velocity.abs() > 2.0)
            | context.enemy.is_some_and(is_in_contact);
        self.time += 1;
        self.update_hit_bounds(context);
        time < segment.end_time || segment.should_reverse || self.motion.velocity != 0.0
    }

    /// Simulates until `is_done` returns `true`. Once the tank has stopped, only the time advances,
    /// because body rotation does not change the hitbox.
    #[inline]
    fn predict_until(
        &mut self,
        segment: &PathSegment,
        context: &SurfContext,
        is_done: impl Fn(&Self) -> bool,
    ) {
        while !is_done(self) && self.advance_turn(segment, context) {}
        while !is_done(self) {
            self.time += 1;
            self.update_hit_bounds(context);
        }
    }

    #[inline]
    fn update_hit_bounds(&mut self, context: &SurfContext) {
        for (bounds, surfed_wave) in self.hit_bounds.iter_mut().zip(&context.drive.surfed_waves) {
            bounds.add_turn(&surfed_wave.wave, self.time, self.motion.position, context.field);
        }
    }

    #[inline]
    pub fn has_wave_arrived(&self, wave_index: usize, context: &SurfContext) -> bool {
        context.drive.surfed_waves[wave_index]
            .wave
            .has_reached_point(self.motion.position, self.time)
    }

    /// Simulates until the wave at `wave_index` reaches the tank's center. For the last wave,
    /// continues until every wave has passed.
    pub fn predict_until_waves_pass(
        &mut self,
        segment: &PathSegment,
        wave_index: usize,
        context: &SurfContext,
    ) {
        self.predict_until(segment, context, |state| state.has_wave_arrived(wave_index, context));
        if let Some((enemy_position, initial_distance)) = context.enemy {
            let final_distance = clamp_max(
                clamp_min(enemy_position.distance(self.motion.position), CONTACT_DISTANCE_PIXELS),
                context.drive.distance,
            );
            self.proximity_factors[wave_index] = libm::expf(clamp_max(
                context.drive.proximity_penalty * (initial_distance / final_distance - 1.0),
                20.0,
            ) as f32);
        }
        let surfed_waves = &context.drive.surfed_waves;
        if wave_index + 1 == surfed_waves.len() {
            self.predict_until(segment, context, |state| {
                surfed_waves.iter().all(|surfed_wave| {
                    surfed_wave.wave.has_passed(state.motion.position, state.time)
                })
            });
        }
    }

    /// Returns, for each surfed wave, the offsets that would hit the tank and the weight of that
    /// hit.
    #[inline]
    pub fn iter_hit_intervals(
        &self,
        context: &SurfContext,
    ) -> impl Iterator<Item = Option<(AngleInterval, f64)>> {
        let wave_entries = self.hit_bounds.iter().zip(self.proximity_factors).zip(&context.weights);
        wave_entries.map(|((bounds, proximity_factor), weight)| {
            Some((bounds.to_approximate_interval()?, weight * f64::from(proximity_factor)))
        })
    }

    /// Returns the cost of the path so far. Further prediction never decreases it.
    pub fn compute_cost(&self, context: &SurfContext) -> f64 {
        let hit_intervals = self.iter_hit_intervals(context).zip(&context.drive.surfed_waves);
        let dangers = hit_intervals.filter_map(|(hit_interval, surfed_wave)| {
            hit_interval.map(|(interval, weight)| {
                surfed_wave.profile.get_interval_probability(interval) * weight
            })
        });
        dangers.sum::<f64>() + if self.has_collided { COLLISION_COST } else { 0.0 }
    }
}
