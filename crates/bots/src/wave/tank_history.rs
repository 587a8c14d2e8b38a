//! A tank's recent history, with one snapshot per turn.

use std::collections::VecDeque;

use wavebreak_protocol::{DVec2, KinematicState, angle};

/// The number of turns that a history keeps: the longest bullet flight within radar range, plus the
/// longest lookback.
pub const HISTORY_TURNS: u32 = 192;
/// The longest gap between scans that is interpolated. It covers two revolutions of a spinning
/// radar.
const MAX_INTERPOLATED_GAP_TURNS: u32 = 16;

#[derive(Clone, Copy, Debug, Default)]
pub struct TankSnapshot {
    pub time: u32,
    pub motion: KinematicState,
    pub energy: f64,
    /// The body's turn rate since the previous snapshot, in radians per turn.
    pub turn_rate: f64,
    /// The change in speed in the last turn, in pixels per turn; negative while braking.
    pub acceleration: f32,
    /// The sign of the last nonzero velocity: 1 for forward, -1 for reverse.
    pub last_velocity_sign: f32,
    pub last_reversal_time: u32,
    pub last_braking_time: u32,
    /// The time of the last scan, which is earlier than `time` if this snapshot is interpolated.
    pub last_scan_time: u32,
}

#[derive(Clone)]
pub struct TankHistory {
    latest: Option<TankSnapshot>,
    /// The snapshots of consecutive turns up to `latest`, or `None` if only `latest` is kept.
    snapshots: Option<VecDeque<TankSnapshot>>,
}

impl TankHistory {
    pub fn new(should_keep_snapshots: bool) -> Self {
        Self {
            latest: None,
            snapshots: should_keep_snapshots
                .then(|| VecDeque::with_capacity(HISTORY_TURNS as usize)),
        }
    }

    pub fn clear(&mut self) {
        self.latest = None;
        self.snapshots.iter_mut().for_each(VecDeque::clear);
    }

    /// Adds a scan. Turns missed since the previous scan are interpolated linearly. After a gap
    /// longer than `MAX_INTERPOLATED_GAP_TURNS`, the history restarts.
    pub fn record_scan(&mut self, time: u32, motion: KinematicState, energy: f64) {
        let initial = TankSnapshot {
            time,
            motion,
            energy,
            last_velocity_sign: 1.0,
            last_reversal_time: time,
            last_braking_time: time,
            last_scan_time: time,
            ..TankSnapshot::default()
        };
        let previous =
            self.latest.filter(|previous| time - previous.time <= MAX_INTERPOLATED_GAP_TURNS);
        let mut current =
            previous.map_or(initial, |previous| previous.derive_next_snapshot(initial));
        if motion.velocity != 0.0 {
            current.last_velocity_sign = motion.velocity.signum() as f32;
        }
        self.latest = Some(current);

        let Some(snapshots) = &mut self.snapshots else { return };
        let Some(previous) = previous else {
            snapshots.clear();
            return snapshots.push_back(current);
        };
        for snapshot_time in previous.time + 1..=time {
            if snapshots.len() == HISTORY_TURNS as usize {
                snapshots.pop_front();
            }
            snapshots.push_back(if snapshot_time == time {
                current
            } else {
                previous.interpolate_snapshot(&current, snapshot_time)
            });
        }
    }

    /// Returns the snapshot of the last scan, or a default snapshot before the first scan.
    #[inline]
    pub fn get_latest_snapshot(&self) -> &TankSnapshot {
        const DEFAULT_SNAPSHOT: &TankSnapshot = &TankSnapshot {
            time: 0,
            motion: KinematicState::AT_ORIGIN,
            energy: 0.0,
            turn_rate: 0.0,
            acceleration: 0.0,
            last_velocity_sign: 1.0,
            last_reversal_time: 0,
            last_braking_time: 0,
            last_scan_time: 0,
        };
        self.latest.as_ref().unwrap_or(DEFAULT_SNAPSHOT)
    }

    #[inline]
    pub fn get_snapshot(&self, time: u32) -> Option<&TankSnapshot> {
        let snapshots = self.snapshots.as_ref()?;
        snapshots.get(time.checked_sub(snapshots.front()?.time)? as usize)
    }

    /// Returns the snapshot of the last scan at or before `time`.
    pub fn find_last_scan(&self, time: u32) -> Option<&TankSnapshot> {
        self.get_snapshot(self.get_snapshot(time)?.last_scan_time)
    }

    /// Returns the snapshot at `time`, or the stored snapshot nearest to that time.
    #[inline]
    pub fn get_nearest_snapshot(&self, time: u32) -> &TankSnapshot {
        let oldest =
            self.snapshots.as_ref().and_then(VecDeque::front).filter(|oldest| time < oldest.time);
        oldest.or_else(|| self.get_snapshot(time)).unwrap_or(self.get_latest_snapshot())
    }
}

impl TankSnapshot {
    /// Returns the unit vector of the tank's current or most recent direction of travel.
    #[inline]
    pub fn get_course(&self) -> DVec2 {
        self.motion.facing * f64::from(self.last_velocity_sign)
    }

    fn derive_next_snapshot(&self, next: Self) -> Self {
        let elapsed_turns = f64::from(next.time - self.time);
        let speed_change = next.motion.velocity.abs() - self.motion.velocity.abs();
        let has_reversed = next.motion.velocity * f64::from(self.last_velocity_sign) < 0.0;
        Self {
            turn_rate: angle::normalize_relative(next.motion.heading - self.motion.heading)
                / elapsed_turns,
            acceleration: (speed_change / elapsed_turns) as f32,
            last_velocity_sign: self.last_velocity_sign,
            last_reversal_time: if has_reversed { next.time } else { self.last_reversal_time },
            last_braking_time: if speed_change < 0.0 { next.time } else { self.last_braking_time },
            ..next
        }
    }

    /// Estimates the snapshot at `time`, between this snapshot and `later`.
    fn interpolate_snapshot(&self, later: &Self, time: u32) -> Self {
        let fraction = f64::from(time - self.time) / f64::from(later.time - self.time);
        let nearer = if fraction < 0.5 { self } else { later };
        let position = self.motion.position.lerp(later.motion.position, fraction);
        Self {
            time,
            motion: KinematicState { position, ..nearer.motion },
            last_reversal_time: nearer.last_reversal_time.min(time),
            last_braking_time: nearer.last_braking_time.min(time),
            turn_rate: later.turn_rate,
            last_scan_time: self.time,
            ..*nearer
        }
    }
}
