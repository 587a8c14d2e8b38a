//! The blocks of points that can still contain a nearest neighbor during a search.
//!
//! Whether a point is near is almost random, so a branch per point would often be mispredicted. The
//! search keeps whole blocks instead, and finds the distance limit by counting in SIMD lanes.

use wide::i16x8;

/// The distances from the query to each point of a block.
pub type Distances = [i16x8; 2];

#[derive(Default)]
pub struct CandidateBlocks {
    blocks: Vec<u32>,
    distances: Vec<Distances>,
    /// The number of entries in use in `blocks` and `distances`.
    len: usize,
}

impl CandidateBlocks {
    pub fn clear(&mut self) {
        self.len = 0;
    }

    /// Computes the distances for `blocks`, and keeps the blocks that have a point within `limit`.
    #[inline]
    pub fn add_blocks(
        &mut self,
        blocks: &[u32],
        limit: i16,
        compute_distances: impl Fn(u32) -> Distances,
    ) {
        let capacity = self.blocks.len().max(self.len + blocks.len());
        self.blocks.resize(capacity, 0);
        self.distances.resize(capacity, Distances::default());
        for &block in blocks {
            self.add_block(block, compute_distances(block), limit);
        }
    }

    #[inline]
    fn add_block(&mut self, block: u32, distances: Distances, limit: i16) {
        (self.blocks[self.len], self.distances[self.len]) = (block, distances);
        self.len +=
            usize::from(distances[0].min(distances[1]).simd_lt(splat_exclusive_limit(limit)).any());
    }

    /// Returns a limit, at most `limit`, that includes `k` points and few more.
    pub fn narrow_limit(&mut self, k: usize, mut limit: i16) -> i16 {
        let (mut count_within_limit, mut lower_bound) = (self.count_within(limit), -1);
        while count_within_limit > k + k / 8 + 2 && limit - lower_bound > 1 {
            // The count grows much faster than the distance, so the result is nearer to the upper
            // bound.
            let trial_limit = limit - ((limit - lower_bound) / 3).max(1);
            let count = self.count_within(trial_limit);
            if count < k {
                lower_bound = trial_limit;
            } else {
                (limit, count_within_limit) = (trial_limit, count);
                for index in 0..std::mem::take(&mut self.len) {
                    self.add_block(self.blocks[index], self.distances[index], limit);
                }
            }
        }
        limit
    }

    fn count_within(&self, limit: i16) -> usize {
        let add_lane_counts = |sum: i16x8, [a, b]: &Distances| {
            sum - a.simd_lt(splat_exclusive_limit(limit)) - b.simd_lt(splat_exclusive_limit(limit))
        };
        let lanes = self.distances[..self.len].iter().fold(i16x8::ZERO, add_lane_counts);
        lanes.to_array().into_iter().map(|lane| lane as usize).sum()
    }

    /// Calls `visit` with the block, the slot and the distance of each point within `limit`.
    #[inline]
    pub fn for_each_within(&self, limit: i16, mut visit: impl FnMut(u32, usize, i16)) {
        for (&block, [a, b]) in self.blocks.iter().zip(&self.distances[..self.len]) {
            let lane_mask = a.simd_lt(splat_exclusive_limit(limit)).to_bitmask()
                | b.simd_lt(splat_exclusive_limit(limit)).to_bitmask() << 8;
            let distances = [a.to_array(), b.to_array()];
            iter_set_bits(lane_mask)
                .for_each(|slot| visit(block, slot, distances.as_flattened()[slot]));
        }
    }
}

#[inline]
fn splat_exclusive_limit(limit: i16) -> i16x8 {
    i16x8::splat(limit + 1)
}

#[inline]
pub fn iter_set_bits(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest_bit = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(lowest_bit)
    })
}
