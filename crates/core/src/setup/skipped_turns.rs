//! The parameters of skipped-turn injection.

use wavebreak_params::params;

params! {
    /// Skipped turns. In a skipped turn the bot receives no events and issues no commands, and its
    /// previous commands stay in effect.
    pub struct SkippedTurnConfig as "Skips" {
        /// Probability per turn that a sequence of skipped turns starts.
        pub probability as "chance": f64 = 0.02, in 0..=1, primary;
        /// Maximum length of a sequence, in turns. Lengths are uniformly distributed from 1 to this
        /// value.
        pub max_length as "longest": u32 = 4, in 1..=29 "turns", primary;
    }
}
