//! Accumulates weighted predictions of an enemy's position, and finds the angle that hits the
//! greatest total weight.

use wavebreak_protocol::DVec2;
use wavebreak_protocol::physics::TANK_HALF_SIZE;

use super::Wave;

#[derive(Clone, Default)]
pub struct AngleAccumulator {
    /// Each predicted position, with its weight.
    pub predictions: Vec<(DVec2, f32)>,
    /// The start and end offsets of each prediction's interval, with the weight added or subtracted
    /// there.
    edges: Vec<(f32, f32)>,
}

impl AngleAccumulator {
    pub fn get_prediction_count(&self) -> usize {
        self.predictions.len()
    }

    pub fn add_prediction(&mut self, position: DVec2, weight: f32) {
        self.predictions.push((position, weight));
    }

    /// Scales the weights of the predictions from `first_index` on, so that they sum to
    /// `total_weight`.
    pub fn normalize_weights(&mut self, first_index: usize, total_weight: f32) {
        let sum: f32 = self.predictions[first_index..].iter().map(|prediction| prediction.1).sum();
        self.predictions[first_index..]
            .iter_mut()
            .for_each(|prediction| prediction.1 *= total_weight / sum);
    }

    /// Returns the midpoint of the overlap with the greatest weight, or 0 (head-on) if there are no
    /// predictions.
    pub fn find_best_offset(&mut self, wave: &Wave) -> f64 {
        self.edges.clear();
        for &(position, weight) in &self.predictions {
            let (offset, half_width) = (
                wave.compute_offset(position),
                TANK_HALF_SIZE / position.distance(wave.origin).max(TANK_HALF_SIZE),
            );
            self.edges.extend([
                ((offset - half_width) as f32, weight),
                ((offset + half_width) as f32, -weight),
            ]);
        }
        self.edges.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1)));
        let (mut weight, mut max_weight, mut best_offset) = (0.0, 0.0, 0.0);
        for pair in self.edges.windows(2) {
            weight += pair[0].1;
            if weight > max_weight {
                (max_weight, best_offset) = (weight, (pair[0].0 + pair[1].0) / 2.0);
            }
        }
        best_offset.into()
    }
}
