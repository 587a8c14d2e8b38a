//! Seeded random numbers that are identical in every release and on every platform.
//!
//! Only the generator's raw output is used, because libraries may change their distribution
//! algorithms.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

#[derive(Clone, Debug)]
pub struct SeededRng(Pcg32);

impl SeededRng {
    /// Creates the generator for one of the independent streams of `seed`.
    pub fn new(seed: u32, stream: u32) -> Self {
        // PCG streams with the same initial state are correlated, so `stream` is also mixed into
        // the state.
        const GOLDEN_RATIO_MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;
        let key = (u64::from(seed) << 32 | u64::from(stream))
            .wrapping_add(1)
            .wrapping_mul(GOLDEN_RATIO_MULTIPLIER);
        Self(Pcg32::new((key ^ key >> 32).wrapping_mul(GOLDEN_RATIO_MULTIPLIER), u64::from(stream)))
    }

    /// Returns a uniform value in `[0, 1)`.
    #[inline]
    pub fn sample_unit(&mut self) -> f64 {
        f64::from(self.0.next_u32()) / 4_294_967_296.0
    }

    /// Returns a uniform value in `[low, high)`.
    #[inline]
    pub fn sample_range(&mut self, low: f64, high: f64) -> f64 {
        low + self.sample_unit() * (high - low)
    }

    #[inline]
    pub fn sample_bool(&mut self, probability: f64) -> bool {
        self.sample_unit() < probability
    }

    /// Returns -1 or 1 with equal probability.
    #[inline]
    pub fn sample_sign(&mut self) -> f64 {
        if self.sample_bool(0.5) { -1.0 } else { 1.0 }
    }

    /// Returns a uniform value in `0..count`, with a bias of at most `count` parts in 2³².
    #[inline]
    pub fn sample_index(&mut self, count: u32) -> u32 {
        ((u64::from(self.0.next_u32()) * u64::from(count)) >> 32) as u32
    }

    #[inline]
    pub fn shuffle_slice<T>(&mut self, items: &mut [T]) {
        for last_index in 1..items.len() {
            items.swap(last_index, self.sample_index(last_index as u32 + 1) as usize);
        }
    }
}
