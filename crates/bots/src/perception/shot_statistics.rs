//! Counts the outcomes of a gun's shots.

use wavebreak_protocol::physics::{self, MAX_SPEED, TANK_HALF_SIZE};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BulletOutcome {
    Hit,
    Missed,
    /// Destroyed by another bullet.
    Intercepted,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct ShotStatistics {
    pub hit_count: u32,
    pub miss_count: u32,
    /// The number of shots that collided with another bullet.
    pub intercept_count: u32,
    pub damage: f64,
    /// The expected hit count of the same shots with random aim.
    expected_random_hits: f64,
}

/// Returns the hit probability of a shot aimed at random within the escape angle.
fn compute_random_hit_probability(power: f64, distance: f64) -> f64 {
    (TANK_HALF_SIZE
        / distance.max(1.0)
        / libm::asin(MAX_SPEED / physics::compute_bullet_speed(power)))
    .min(1.0)
}

impl ShotStatistics {
    pub(super) fn record_outcome(&mut self, outcome: BulletOutcome, power: f64, distance: f64) {
        self.expected_random_hits += compute_random_hit_probability(power, distance);
        match outcome {
            BulletOutcome::Hit => {
                (self.hit_count, self.damage) =
                    (self.hit_count + 1, self.damage + physics::compute_bullet_damage(power))
            }
            BulletOutcome::Missed => self.miss_count += 1,
            BulletOutcome::Intercepted => self.intercept_count += 1,
        }
    }

    /// Returns the number of shots that hit or passed their target.
    pub fn get_arrival_count(&self) -> u32 {
        self.hit_count + self.miss_count
    }

    /// Returns the hits per arrival, or zero before the first arrival.
    pub fn get_hit_rate(&self) -> f64 {
        f64::from(self.hit_count) / f64::from(self.get_arrival_count().max(1))
    }

    /// Estimates the hit probability of the next shot: the probability for random aim, multiplied
    /// by the ratio of actual to expected random hits.
    pub fn estimate_hit_probability(&self, power: f64, distance: f64) -> f64 {
        (compute_random_hit_probability(power, distance) * (f64::from(self.hit_count) + 2.4)
            / (self.expected_random_hits + 2.0))
            .min(0.9)
    }

    /// Returns whether the hit rate is at least one standard error above `rate`. The hit rate is
    /// normalized to 400 px and power 2, so that close range does not inflate it.
    pub fn is_hit_rate_significantly_above(&self, rate: f64) -> bool {
        const REFERENCE_HIT_PROBABILITY: f64 = 0.074;
        let hit_count = f64::from(self.hit_count);
        rate == 0.0
            || REFERENCE_HIT_PROBABILITY * (hit_count - hit_count.sqrt())
                > rate * self.expected_random_hits
    }
}
