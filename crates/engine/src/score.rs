//! A robot's score.

use serde::{Deserialize, Serialize};

/// Points, and the counts of first, second and third ranks in rounds. `T` is `f64` during
/// accumulation and `u64` in reports.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Score<T = f64> {
    #[serde(rename = "score")]
    pub score: T,
    #[serde(rename = "survival")]
    pub survival: T,
    #[serde(rename = "last_survivor_bonus")]
    pub last_survivor_bonus: T,
    #[serde(rename = "bullet_damage")]
    pub bullet_damage: T,
    #[serde(rename = "bullet_kill_bonus")]
    pub bullet_kill_bonus: T,
    #[serde(rename = "ram_damage")]
    pub ram_damage: T,
    #[serde(rename = "ram_kill_bonus")]
    pub ram_kill_bonus: T,
    #[serde(rename = "firsts")]
    pub firsts: u32,
    #[serde(rename = "seconds")]
    pub seconds: u32,
    #[serde(rename = "thirds")]
    pub thirds: u32,
}

/// Awarded to each living robot when another robot dies.
pub(crate) const SURVIVAL_POINTS: f64 = 50.0;
/// Awarded to the last living robot, per opponent.
pub(crate) const LAST_SURVIVOR_POINTS: f64 = 10.0;
pub(crate) const RAM_POINTS: f64 = 1.2;
/// The kill bonuses, as fractions of all the damage that the killer dealt to its victim in this
/// round.
pub(crate) const BULLET_KILL_BONUS_FRACTION: f64 = 0.2;
pub(crate) const RAM_KILL_BONUS_FRACTION: f64 = 0.3;

impl<T: Copy> Score<T> {
    /// Creates a score from its total, its [components](Self::get_components) and its
    /// [rank counts](Self::get_rank_counts).
    pub fn from_components(score: T, components: [T; 6], rank_counts: [u32; 3]) -> Self {
        let [
            survival,
            last_survivor_bonus,
            bullet_damage,
            bullet_kill_bonus,
            ram_damage,
            ram_kill_bonus,
        ] = components;
        let [firsts, seconds, thirds] = rank_counts;
        Self {
            score,
            survival,
            last_survivor_bonus,
            bullet_damage,
            bullet_kill_bonus,
            ram_damage,
            ram_kill_bonus,
            firsts,
            seconds,
            thirds,
        }
    }

    /// Returns the six components of `score`, in the column order of Robocode's results table.
    pub fn get_components(&self) -> [T; 6] {
        [
            self.survival,
            self.last_survivor_bonus,
            self.bullet_damage,
            self.bullet_kill_bonus,
            self.ram_damage,
            self.ram_kill_bonus,
        ]
    }

    /// Returns `firsts`, `seconds` and `thirds`.
    pub fn get_rank_counts(&self) -> [u32; 3] {
        [self.firsts, self.seconds, self.thirds]
    }
}

impl Score {
    /// Adds the points and rank counts of `round_score`.
    pub(crate) fn add_round_score(&mut self, round_score: &Self) {
        self.survival += round_score.survival;
        self.last_survivor_bonus += round_score.last_survivor_bonus;
        self.bullet_damage += round_score.bullet_damage;
        self.bullet_kill_bonus += round_score.bullet_kill_bonus;
        self.ram_damage += round_score.ram_damage;
        self.ram_kill_bonus += round_score.ram_kill_bonus;
        self.firsts += round_score.firsts;
        self.seconds += round_score.seconds;
        self.thirds += round_score.thirds;
        self.score = self.bullet_damage
            + self.ram_damage
            + self.survival
            + self.ram_kill_bonus
            + self.bullet_kill_bonus
            + self.last_survivor_bonus;
    }

    /// Returns the score as Robocode reports it. Each value is rounded separately, so the
    /// components may not sum to `score`.
    pub fn to_rounded(&self) -> Score<u64> {
        let round_points = |points: f64| (points + 0.5) as u64;
        Score::from_components(
            round_points(self.score),
            self.get_components().map(round_points),
            self.get_rank_counts(),
        )
    }
}
