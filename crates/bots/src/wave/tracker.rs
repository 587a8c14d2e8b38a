//! Tracks the waves in flight toward one tank against its history until they break.

use std::collections::VecDeque;

use wavebreak_protocol::Battlefield;
use wavebreak_protocol::physics::MAX_SPEED;

use super::{AngleBounds, AngleInterval, HISTORY_TURNS, TANK_CIRCUMRADIUS_PX, TankHistory, Wave};

/// A tank's position on a wave when the wave passed it.
#[derive(Clone, Copy, Debug)]
pub struct WaveBreak {
    pub wave: Wave,
    /// The offset of the tank's center when the wave reached it.
    pub center_offset: f64,
    /// The offsets that would have hit the tank, if a part requires intervals.
    pub interval: Option<AngleInterval>,
    /// The turn on which the wave reached the tank's center.
    pub time: u32,
}

impl WaveBreak {
    /// Creates the break of a wave for which only a collision at `offset` is known.
    pub fn from_offset(wave: Wave, offset: f64) -> Self {
        Self {
            wave,
            center_offset: offset,
            interval: None,
            time: wave.fire_time + wave.compute_flight_time() as u32,
        }
    }

    /// Returns the offsets that would have hit: the precise interval if measured, or else an
    /// estimate.
    pub fn get_hit_interval(&self) -> AngleInterval {
        self.interval.unwrap_or(AngleInterval::from_center(
            self.center_offset,
            self.wave.compute_half_width(),
        ))
    }
}

#[derive(Clone)]
pub struct WaveTracker {
    tracked_waves: VecDeque<TrackedWave>,
    /// The waves that broke on this turn.
    pub breaks: Vec<WaveBreak>,
    should_measure_intervals: bool,
}

#[derive(Clone)]
struct TrackedWave {
    /// The earliest untested time at which the wave could touch the tank.
    next_test_time: u32,
    wave: Wave,
    /// The offset and the time at which the wave reached the tank's center.
    center_crossing: Option<(f64, u32)>,
    angle_bounds: AngleBounds,
}

impl WaveTracker {
    /// Creates a tracker with preallocated space for `capacity` waves.
    pub fn new(capacity: usize, should_measure_intervals: bool) -> Self {
        Self {
            tracked_waves: VecDeque::with_capacity(capacity),
            breaks: Vec::with_capacity(capacity / 4),
            should_measure_intervals,
        }
    }

    pub fn clear(&mut self) {
        self.tracked_waves.clear();
        self.breaks.clear();
    }

    pub fn add_wave(&mut self, wave: Wave) {
        // Waves toward a tank that is never scanned again would otherwise accumulate.
        if self
            .tracked_waves
            .front()
            .is_some_and(|oldest| oldest.wave.fire_time + HISTORY_TURNS < wave.fire_time)
        {
            self.tracked_waves.pop_front();
        }
        let next_test_time = wave.fire_time.max(
            wave.target.time + compute_min_turns_to_contact(&wave, wave.target.time, wave.distance),
        );
        self.tracked_waves.push_back(TrackedWave {
            next_test_time,
            wave,
            center_crossing: None,
            angle_bounds: AngleBounds::EMPTY,
        });
    }

    /// Advances every wave to the latest time in `history`.
    pub fn advance_waves(&mut self, history: &TankHistory, field: Battlefield) {
        let current_time = history.get_latest_snapshot().time;
        let mut index = 0;
        while let Some(tracked_wave) = self.tracked_waves.get_mut(index) {
            if tracked_wave.next_test_time <= current_time
                && tracked_wave.advance_wave(
                    history,
                    field,
                    self.should_measure_intervals,
                    &mut self.breaks,
                )
            {
                self.tracked_waves.remove(index);
            } else {
                index += 1;
            }
        }
    }

    pub fn iter_waves(&self) -> impl DoubleEndedIterator<Item = &Wave> {
        self.tracked_waves.iter().map(|tracked_wave| &tracked_wave.wave)
    }
}

impl TrackedWave {
    /// Returns whether the wave has ended: it broke, or it passed during a long gap between scans.
    fn advance_wave(
        &mut self,
        history: &TankHistory,
        field: Battlefield,
        should_measure_interval: bool,
        breaks: &mut Vec<WaveBreak>,
    ) -> bool {
        let wave = &self.wave;
        while self.next_test_time <= history.get_latest_snapshot().time {
            // After a long gap, resume at the first turn that has a snapshot.
            let snapshot = history.get_nearest_snapshot(self.next_test_time);
            let (time, position) = (snapshot.time, snapshot.motion.position);
            let distance = position.distance(wave.origin);
            if time != self.next_test_time
                && wave.compute_radius(time) > distance - TANK_CIRCUMRADIUS_PX
            {
                return true;
            }
            if self.center_crossing.is_none() && wave.has_reached_distance(distance, time) {
                self.center_crossing = Some((wave.compute_offset(position), time));
            }
            if should_measure_interval {
                self.angle_bounds.add_turn(wave, time, position, field);
            }
            if let Some((center_offset, time)) = self
                .center_crossing
                .filter(|_| !should_measure_interval || wave.has_passed(position, time))
            {
                breaks.push(WaveBreak {
                    wave: *wave,
                    center_offset,
                    interval: self.angle_bounds.to_interval(),
                    time,
                });
                return true;
            }
            self.next_test_time = time + compute_min_turns_to_contact(wave, time, distance).max(1);
        }
        false
    }
}

/// Returns the minimum turns from `time` until a tank at `distance` can touch the wave, driving
/// straight toward it.
#[inline]
fn compute_min_turns_to_contact(wave: &Wave, time: u32, distance: f64) -> u32 {
    ((distance - TANK_CIRCUMRADIUS_PX - wave.compute_radius(time + 1)) / (wave.speed + MAX_SPEED))
        as u32
}
