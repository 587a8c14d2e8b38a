//! Predictors for the ways in which guns aim at a stationary tank. Their predictions differ by very
//! small angles.

use wavebreak_protocol::angle;

use crate::perception::EnemyWave;

/// The approximate maximum prediction error at which an interception succeeds.
const TOLERANCE_RADIANS: f64 = 1e-5;
const BASE_COUNT: usize = 4;
/// Each base prediction has three variants: uncorrected, plus its last error, and plus that error
/// signed by this tank's direction.
const VARIANT_COUNT: usize = 3;

#[derive(Clone, Default)]
pub struct ShieldPredictors {
    /// The last error of each base prediction. `direction` is this tank's direction at that time.
    errors: [f64; BASE_COUNT],
    direction: f64,
    scores: [[f64; BASE_COUNT]; VARIANT_COUNT],
}

fn compute_base_offsets(enemy_wave: &EnemyWave) -> [f64; BASE_COUNT] {
    let (wave, shooter) = (&enemy_wave.wave, &enemy_wave.shooter.motion);
    let compute_offset_from =
        |position| angle::to_heading(wave.to_local(wave.target.motion.position - position));
    let aim_time_offset = compute_offset_from(shooter.position);
    [
        // The offsets from: the shooter's position when it aimed; its position when it fired; the
        // first with a gun that turns with the body; and its linearly extrapolated position.
        aim_time_offset,
        0.0,
        aim_time_offset + enemy_wave.shooter_turn,
        compute_offset_from(shooter.position + shooter.get_velocity_vector()),
    ]
}

impl ShieldPredictors {
    fn compute_predictions(&self, enemy_wave: &EnemyWave) -> [[f64; BASE_COUNT]; VARIANT_COUNT] {
        let bases = compute_base_offsets(enemy_wave);
        [0.0, 1.0, self.direction * enemy_wave.wave.direction].map(|error_factor| {
            std::array::from_fn(|base| bases[base] + error_factor * self.errors[base])
        })
    }

    /// Returns the offset from the predictor with the highest score. Ties go to the simplest
    /// predictor.
    pub fn predict_offset(&self, enemy_wave: &EnemyWave) -> f64 {
        let scored_predictions = self
            .scores
            .as_flattened()
            .iter()
            .zip(self.compute_predictions(enemy_wave).into_iter().flatten());
        scored_predictions
            .reduce(|best, candidate| if *candidate.0 > best.0 + 1e-6 { candidate } else { best })
            .map_or(0.0, |prediction| prediction.1)
    }

    /// Returns whether any predictor is within `TOLERANCE_RADIANS` of the observed `offset`.
    pub fn has_matching_predictor(&self, enemy_wave: &EnemyWave, offset: f64) -> bool {
        self.compute_predictions(enemy_wave)
            .as_flattened()
            .iter()
            .any(|prediction| (prediction - offset).abs() < TOLERANCE_RADIANS)
    }

    pub fn update_scores(&mut self, enemy_wave: &EnemyWave, offset: f64) {
        let predictions = self.compute_predictions(enemy_wave);
        for (score, prediction) in
            self.scores.as_flattened_mut().iter_mut().zip(predictions.as_flattened())
        {
            *score = 0.9 * *score + 1.0 / (1.0 + (prediction - offset).abs() / TOLERANCE_RADIANS);
        }
        self.errors = predictions[0].map(|base| offset - base);
        self.direction = enemy_wave.wave.direction;
    }
}
