//! Scores simple targeting methods against an enemy's bullets.

use wavebreak_protocol::Battlefield;

use crate::math::PerOpponent;
use crate::perception::{EnemyWave, Opponent, WorldModel};
use crate::wave::{compute_circular_intercept, compute_linear_intercept};

const METHOD_COUNT: usize = 7;

/// The score of each method of [`compute_simple_aim_offsets`] before any bullet is observed.
const INITIAL_SCORES: [f32; METHOD_COUNT] = [0.5, 0.5, 0.45, 0.3, 0.45, 0.3, 0.2];

/// Returns the angle offset at which each simple targeting method would fire.
fn compute_simple_aim_offsets(enemy_wave: &EnemyWave, field: Battlefield) -> [f64; METHOD_COUNT] {
    let wave = &enemy_wave.wave;
    let velocity = wave.target.motion.get_velocity_vector();
    let compute_aim_time_offset = |point| enemy_wave.compute_aim_time_offset(point);
    let head_on = compute_aim_time_offset(wave.target.motion.position);
    let (linear_intercept, circular_intercept) = (
        compute_linear_intercept(wave, velocity, field),
        compute_circular_intercept(wave, field).0,
    );
    let linear_ignoring_walls = head_on + wave.to_local(velocity).x / wave.speed;
    [
        0.0,
        head_on,
        wave.compute_offset(linear_intercept),
        compute_aim_time_offset(linear_intercept),
        wave.compute_offset(circular_intercept),
        compute_aim_time_offset(circular_intercept),
        linear_ignoring_walls,
    ]
}

/// For each opponent, how well each method of `compute_simple_aim_offsets` has matched its
/// bullets.
#[derive(Clone, Default)]
pub struct TargetingScores(PerOpponent<[f32; METHOD_COUNT]>);

impl TargetingScores {
    pub fn update_scores(&mut self, world_model: &WorldModel) {
        for shooter in world_model.opponents.iter() {
            for (enemy_wave, offset) in shooter.gun.iter_observed_bullets() {
                let scores = self.0.get_or_insert_with(shooter.id, || INITIAL_SCORES);
                for (score, aim_offset) in scores
                    .iter_mut()
                    .zip(compute_simple_aim_offsets(enemy_wave, world_model.get_field()))
                {
                    let error =
                        (3.0 * (aim_offset - offset) / enemy_wave.wave.compute_half_width()) as f32;
                    *score += (1.0 / (1.0 + error * error) - *score) * 0.2;
                }
            }
        }
    }

    /// Returns each method's angle offset, with the probability that `shooter` uses that method.
    pub fn predict_offsets(
        &self,
        shooter: &Opponent,
        enemy_wave: &EnemyWave,
        field: Battlefield,
    ) -> impl Iterator<Item = (f64, f32)> {
        let weights = self
            .0
            .get(shooter.id)
            .unwrap_or(&INITIAL_SCORES)
            .map(|score| score * score * score + 1e-6);
        let total_weight: f32 = weights.iter().sum();
        compute_simple_aim_offsets(enemy_wave, field)
            .into_iter()
            .zip(weights.map(|weight| weight / total_weight))
    }
}
