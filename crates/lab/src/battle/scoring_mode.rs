//! The scoring modes of a challenge, with RoboRunner's names and definitions.

use wavebreak_params::choice;

use super::outcome::{BattleOutcome, RoundScore, to_round_score};

choice! {
    pub enum ScoringMode {
        /// The bot's share of the total score, in percent.
        PercentScore = "PERCENT_SCORE",
        /// The bot's share of the rounds won, in percent.
        SurvivalFirsts = "SURVIVAL_FIRSTS",
        /// The bot's share of the survival points, in percent.
        SurvivalScore = "SURVIVAL_SCORE",
        /// The bot's mean bullet damage per round.
        BulletDamage = "BULLET_DAMAGE",
        /// 100 minus the opponent's mean bullet damage per round.
        MovementChallenge = "MOVEMENT_CHALLENGE",
    }
}

impl ScoringMode {
    pub const ALL: [Self; 5] = [
        Self::PercentScore,
        Self::SurvivalFirsts,
        Self::SurvivalScore,
        Self::BulletDamage,
        Self::MovementChallenge,
    ];

    /// Returns the mode whose name occurs in `text`, ignoring case.
    pub fn find_in_text(text: &str) -> Option<Self> {
        let text = text.to_ascii_uppercase().replace([' ', '-'], "_");
        (Self::ALL.into_iter().find(|mode| text.contains(mode.get_name())))
            .or(text.contains("ENERGY_CONSERVED").then_some(Self::MovementChallenge))
    }

    /// Returns the first contestant's score in a battle, or `None` if the battle is unfinished.
    pub fn compute_battle_score(self, outcome: &BattleOutcome, round_count: u32) -> Option<f64> {
        let scores: Vec<_> =
            outcome.get_results()?.iter().map(|result| to_round_score(&result.score)).collect();
        Some(self.compute_mean_pairwise_score(&scores, round_count))
    }

    /// Returns the first contestant's score in the zero-based `round_index`, or `None` if `outcome`
    /// has no per-round scores.
    pub(crate) fn compute_round_score(
        self,
        outcome: &BattleOutcome,
        round_index: usize,
    ) -> Option<f64> {
        let BattleOutcome::Finished { by_round, .. } = outcome else { return None };
        Some(self.compute_mean_pairwise_score(by_round.get(round_index)?, 1))
    }

    /// Returns the mean of the first contestant's pairwise scores against each opponent.
    fn compute_mean_pairwise_score(self, scores: &[RoundScore], round_count: u32) -> f64 {
        let [score, survival, damage, firsts] = scores[0];
        let compute_pairwise_score = |&[
            opponent_score,
            opponent_survival,
            opponent_damage,
            opponent_firsts,
        ]: &RoundScore| match self {
            Self::PercentScore => compute_score_share(score, opponent_score),
            Self::SurvivalFirsts => compute_score_share(firsts, opponent_firsts),
            Self::SurvivalScore => compute_score_share(survival, opponent_survival),
            Self::BulletDamage => damage as f64 / f64::from(round_count),
            Self::MovementChallenge => 100.0 - opponent_damage as f64 / f64::from(round_count),
        };
        scores[1..].iter().map(compute_pairwise_score).sum::<f64>() / (scores.len() - 1) as f64
    }
}

/// Returns `own_points` as a percentage of the sum of both arguments, or 50 if both are 0.
pub fn compute_score_share(own_points: u64, opponent_points: u64) -> f64 {
    if own_points == opponent_points {
        50.0
    } else {
        100.0 * own_points as f64 / (own_points as f64 + opponent_points as f64)
    }
}
