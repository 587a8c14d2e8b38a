//! Measures how closely the target follows this bot's reflection through the center of the field.

use wavebreak_protocol::RobotId;

use super::WorldModel;

const LAG_COUNT: usize = 12;
/// The coefficient of the exponential moving averages, per turn.
const SMOOTHING_FACTOR: f32 = 0.01;
/// The turns that a mirroring tank needs to reach its mirror position.
const WARMUP_TURNS: u32 = 50;
/// The approximate mean distance for any movement other than mirroring.
const BASELINE_DISTANCE_PX: f32 = 250.0;

/// The owner must call [`Self::update_state`] on every turn, and must require enemy waves, which
/// enables the bot's own history.
#[derive(Clone)]
pub struct MirrorDetector {
    target_id: Option<RobotId>,
    /// For each lag in turns, the moving average of the target's distance from this bot's
    /// reflection that many turns ago.
    mean_distances: [f32; LAG_COUNT],
}

impl Default for MirrorDetector {
    fn default() -> Self {
        Self { target_id: None, mean_distances: [BASELINE_DISTANCE_PX; LAG_COUNT] }
    }
}

impl MirrorDetector {
    pub fn update_state(&mut self, world_model: &WorldModel) {
        let is_sample_valid =
            world_model.time > WARMUP_TURNS && world_model.own_status.motion.velocity.abs() > 1.0;
        let Some(target) = world_model.get_target().filter(|target| {
            is_sample_valid
                && world_model.get_scan_age(target) == 0
                && target.get_latest_snapshot().energy > 0.0
        }) else {
            return;
        };
        if self.target_id.replace(target.id) != Some(target.id) {
            self.mean_distances = [BASELINE_DISTANCE_PX; LAG_COUNT];
        }
        let reflected_position = world_model.get_field().reflect_point(target.get_position());
        for (mean_distance, lag) in self.mean_distances.iter_mut().zip(0..) {
            let distance = reflected_position.distance(
                world_model
                    .own_history
                    .get_nearest_snapshot(world_model.time - lag)
                    .motion
                    .position,
            ) as f32;
            *mean_distance +=
                (distance.min(BASELINE_DISTANCE_PX) - *mean_distance) * SMOOTHING_FACTOR;
        }
    }

    /// Returns the lag in turns with the lowest mean distance, and that distance in pixels.
    pub fn find_best_lag(&self) -> (u32, f64) {
        let best = (0..)
            .zip(self.mean_distances)
            .reduce(|best, next| if next.1 < best.1 { next } else { best });
        best.map_or((0, 0.0), |(lag, mean_distance)| (lag, mean_distance.into()))
    }
}
