//! Overall and rolling hit rates, by which an array selects among its members.

use arrayvec::ArrayVec;

use crate::diagnostics::ArrayMemberStats;

const MAX_HISTORY_LENGTH: usize = 128;

#[derive(Clone, Default)]
pub struct HitRateTracker {
    pub shot_count: u32,
    hit_count: f32,
    rolling_rate: f32,
    /// The blend of the overall and the rolling hit rate.
    pub rating: f32,
    /// The rating after every `1 << downsample_count` shots.
    history: ArrayVec<f32, MAX_HISTORY_LENGTH>,
    downsample_count: u32,
}

impl HitRateTracker {
    /// Records a shot. The rolling rate averages about `window_size` shots, and has weight
    /// `rolling_weight` in the rating.
    pub fn record_shot(&mut self, is_hit: bool, window_size: u32, rolling_weight: f32) {
        let hit = f32::from(u8::from(is_hit));
        self.shot_count += 1;
        self.hit_count += hit;
        self.rolling_rate += (hit - self.rolling_rate) / self.shot_count.min(window_size) as f32;
        self.rating = self.get_overall_rate()
            + (self.rolling_rate - self.get_overall_rate()) * rolling_weight;
        if self.shot_count.is_multiple_of(1 << self.downsample_count) {
            self.history.push(self.rating);
            if self.history.is_full() {
                self.history = self.history.iter().copied().skip(1).step_by(2).collect();
                self.downsample_count += 1;
            }
        }
    }

    fn get_overall_rate(&self) -> f32 {
        self.hit_count / self.shot_count.max(1) as f32
    }

    /// Returns the statistics of an array's members. `trackers` is `None` before the first shot.
    pub fn create_member_stats(
        trackers: Option<&Vec<Self>>,
        names: Vec<String>,
    ) -> Vec<ArrayMemberStats> {
        let create_stats = |(index, name): (usize, String)| {
            let tracker = trackers.map(|trackers| trackers[index].clone()).unwrap_or_default();
            let history = tracker.history.to_vec();
            ArrayMemberStats {
                name,
                shot_count: tracker.shot_count,
                overall: tracker.get_overall_rate(),
                rolling: tracker.rolling_rate,
                rating: tracker.rating,
                history,
            }
        };
        names.into_iter().enumerate().map(create_stats).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rolling_rate_tracks_change_faster_than_overall_rate() {
        let mut tracker = HitRateTracker::default();
        (0..1000).for_each(|shot| tracker.record_shot(shot >= 900, 10, 0.25));
        let ArrayMemberStats { overall, rolling, rating, history, .. } =
            HitRateTracker::create_member_stats(Some(&vec![tracker]), vec!["".into()]).remove(0);
        assert!(overall == 0.1 && rolling > 0.99 && (rating - 0.325).abs() < 0.001);
        assert_eq!((history.len(), history[0], history[124]), (125, 0.0, rating));
    }
}
