//! Play it forward: a history of an enemy's movement, sequences of which are replayed from its
//! current position.

use wavebreak_protocol::{Battlefield, DVec2};

use crate::math::{MemoryBound, PagedLog};
use crate::wave::{TankHistory, TankSnapshot, Wave};

#[derive(Clone, Default)]
pub struct MovementHistory {
    samples: PagedLog<MovementSample>,
    /// The round and time of the latest sample.
    latest: Option<(u32, u32)>,
    sequence_id: u32,
}

#[derive(Clone, Copy)]
struct MovementSample {
    position: [f32; 2],
    course: [f32; 2],
    /// Samples with the same `sequence_id` are consecutive turns.
    sequence_id: u32,
}

impl MovementHistory {
    pub fn estimate_memory_bound(capacity: u32) -> MemoryBound {
        PagedLog::<MovementSample>::estimate_memory_bound(capacity)
    }

    /// Returns the number of samples recorded so far, which is the index of the next sample.
    pub fn get_sample_count(&self) -> u32 {
        self.samples.get_total_count()
    }

    /// Records each new turn of `history` and passes it to `on_sample`. Retains at least `capacity`
    /// samples.
    pub fn record_new_turns(
        &mut self,
        round: u32,
        history: &TankHistory,
        capacity: u32,
        mut on_sample: impl FnMut(&TankSnapshot),
    ) {
        let current_time = history.get_latest_snapshot().time;
        let next_time = self.latest.filter(|latest| latest.0 == round).map(|latest| latest.1 + 1);
        if next_time.is_some_and(|next_time| next_time > current_time) {
            return;
        }
        let next_time =
            next_time.filter(|&next_time| history.get_snapshot(next_time - 1).is_some());
        self.sequence_id += u32::from(next_time.is_none());
        for snapshot in (next_time.unwrap_or(current_time)..=current_time)
            .filter_map(|time| history.get_snapshot(time))
        {
            let [position, course] = [snapshot.motion.position, snapshot.get_course()]
                .map(|vector| [vector.x as f32, vector.y as f32]);
            self.samples
                .push(MovementSample { position, course, sequence_id: self.sequence_id }, capacity);
            on_sample(snapshot);
        }
        self.latest = Some((round, current_time));
    }

    /// Returns the position of the wave's target on each turn if it repeats the movement that
    /// followed sample `start_index`, reflected if `is_mirrored`.
    pub fn replay_movement(
        &self,
        start_index: u32,
        is_mirrored: bool,
        wave: &Wave,
    ) -> impl Iterator<Item = DVec2> {
        let to_vector = |[x, y]: [f32; 2]| DVec2::new(x.into(), y.into());
        let (position, course) = (wave.target.motion.position, wave.target.get_course());
        let lateral_axis = if is_mirrored { -course.perp() } else { course.perp() };
        self.samples.get(start_index).into_iter().flat_map(move |first_sample| {
            let (start_position, start_course) =
                (to_vector(first_sample.position), to_vector(first_sample.course));
            let following_samples = (start_index..).map_while(|index| {
                self.samples
                    .get(index)
                    .filter(|sample| sample.sequence_id == first_sample.sequence_id)
            });
            following_samples.map(move |sample| {
                let displacement = to_vector(sample.position) - start_position;
                position
                    + course * displacement.dot(start_course)
                    + lateral_axis * start_course.perp_dot(displacement)
            })
        })
    }

    /// Returns the point at which `wave` reaches the replayed movement, or `None` if the sequence
    /// ends first or the point is outside `field`.
    pub fn find_intercept(
        &self,
        start_index: u32,
        is_mirrored: bool,
        wave: &Wave,
        field: Battlefield,
    ) -> Option<DVec2> {
        /// Less than `TANK_HALF_SIZE`, because a replay along a wall often ends slightly inside the
        /// wall.
        const WALL_MARGIN_PIXELS: f64 = 10.0;
        let mut path = self.replay_movement(start_index, is_mirrored, wave).zip(wave.target.time..);
        let (intercept_point, _) =
            path.find(|&(position, time)| wave.has_reached_point(position, time))?;
        field.contains_point(intercept_point, WALL_MARGIN_PIXELS).then_some(intercept_point)
    }
}
