//! An exact search for the nearest points by Manhattan distance, in 16-bit integers.
//!
//! Points are stored in blocks of 16, each with a bounding box, and a search visits the nearest
//! boxes first. A full page of blocks is sorted in kd-tree order to shrink the boxes. It is
//! immutable after that, so checkpoints share it.

use std::collections::VecDeque;
use std::rc::Rc;

use wide::i16x8;

use super::candidates::{CandidateBlocks, Distances, iter_set_bits};
use crate::learning::MAX_AXES;
use crate::math::MemoryBound;

/// The maximum allowed distance between two points.
pub const MAX_DISTANCE: i16 = 32_000;
const LANE_COUNT: usize = 8;
const BLOCK_SIZE: usize = 2 * LANE_COUNT;
const PAGE_SIZE: usize = 4096;
const LANE_INDICES: i16x8 = i16x8::from_array([0, 1, 2, 3, 4, 5, 6, 7]);

pub type Point = [i16; MAX_AXES];

/// A packed distance and sample index. Sorts nearest first, and newest first at equal distance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct NeighborKey(u64);

impl NeighborKey {
    #[inline]
    fn new(distance: i16, sample_index: u32) -> Self {
        Self((distance as u64) << 32 | u64::from(!sample_index))
    }

    #[inline]
    pub fn get_distance(self) -> i16 {
        (self.0 >> 32) as i16
    }

    #[inline]
    pub fn get_sample_index(self) -> u32 {
        !(self.0 as u32)
    }
}

#[derive(Clone, Default)]
pub struct KnnIndex {
    axis_count: usize,
    capacity: u32,
    pages: VecDeque<Rc<Page>>,
    total_count: u32,
    digest: u64,
    initial_digest: u64,
}

/// The coordinates of eight points on one axis.
type Row = [i16; LANE_COUNT];

#[derive(Clone, Default)]
struct Page {
    /// The sample index of the page's oldest point.
    first_index: u32,
    len: usize,
    is_sorted: bool,
    /// For each block, each point's sample index minus `first_index`; -1 in an empty slot.
    offsets: Vec<[Row; 2]>,
    /// For each block, two rows for each axis.
    points: Vec<[Row; 2]>,
    /// For each group of eight blocks, the minimum and maximum coordinates on each axis.
    boxes: Vec<[Row; 2]>,
}

/// Reusable buffers for a search.
#[derive(Default)]
pub struct SearchScratch {
    /// For each group of eight blocks, the minimum distance from the query to each block.
    bounds: Vec<i16x8>,
    /// The blocks to visit next, indexed across all pages.
    queue: Vec<u32>,
    candidates: CandidateBlocks,
}

impl KnnIndex {
    pub fn new(axis_count: usize, capacity: u32) -> Self {
        Self { axis_count, capacity, digest: capacity.into(), ..Self::default() }
    }

    /// Returns the number of points that a search can find.
    pub fn len(&self) -> u32 {
        self.total_count.min(self.capacity)
    }

    /// Returns a hash that is equal for two indexes to which the same points were added.
    pub fn get_digest(&self) -> u64 {
        self.digest
    }

    /// Returns the digest after the first point, which distinguishes unrelated indexes as they
    /// grow.
    pub fn get_initial_digest(&self) -> u64 {
        self.initial_digest
    }

    pub fn estimate_memory_bound(&self) -> MemoryBound {
        // Two bytes for each axis and for the sample index, plus one eighth for the bounding boxes.
        let compute_bytes = |point_count: u64| point_count * (self.axis_count as u64 + 1) * 9 / 4;
        MemoryBound {
            fixed_bytes: compute_bytes(2 * PAGE_SIZE as u64),
            sample_bytes: compute_bytes(self.capacity.into()),
        }
    }

    pub fn add_point(&mut self, point: Point) {
        if self.total_count.is_multiple_of(PAGE_SIZE as u32) {
            self.pages
                .push_back(Rc::new(Page { first_index: self.total_count, ..Page::default() }));
        }
        self.total_count += 1;
        if self.pages[0].first_index + PAGE_SIZE as u32 <= self.total_count - self.len() {
            self.pages.pop_front();
        }
        for &value in &point[..self.axis_count] {
            self.digest =
                (self.digest.rotate_left(5) ^ value as u64).wrapping_mul(0x517c_c1b7_2722_0a95);
        }
        if self.total_count == 1 {
            self.initial_digest = self.digest;
        }
        let Some(page) = self.pages.back_mut().map(Rc::make_mut) else { return };
        page.push_point(&point[..self.axis_count], page.len as i16);
        // With a small capacity, blocks in insertion order are faster, because expired blocks can
        // be skipped.
        if page.len == PAGE_SIZE && self.capacity as usize > PAGE_SIZE {
            *page = page.to_kd_sorted(self.axis_count);
        }
    }

    pub fn find_point(&self, sample_index: u32) -> Option<Point> {
        let page = self.pages.iter().rfind(|page| page.first_index <= sample_index)?;
        let slot = (0..page.len).find(|&slot| page.get_sample_index(slot) == sample_index)?;
        Some(page.get_point(slot, self.axis_count))
    }

    /// Writes the `k` nearest points to `neighbors`, nearest first.
    pub fn find_nearest(
        &self,
        query: &Point,
        k: usize,
        scratch: &mut SearchScratch,
        neighbors: &mut Vec<NeighborKey>,
    ) {
        let SearchScratch { bounds, queue, candidates } = scratch;
        let lanes: [i16x8; MAX_AXES] = std::array::from_fn(|axis| i16x8::splat(query[axis]));
        let (query, oldest_index) = (&lanes[..self.axis_count], self.total_count - self.len());
        bounds.clear();
        self.pages.iter().for_each(|page| page.add_bounds(query, oldest_index, bounds));
        candidates.clear();
        let min_bounds =
            bounds.iter().fold(i16x8::MAX, |min_bounds, &bounds| min_bounds.min(bounds));
        // Blocks are visited in widening bands of distance, so that `limit` decreases early.
        let mut searched_distance = min_bounds.to_array().into_iter().min().unwrap_or(0) - 1;
        let (mut limit, mut band_width) =
            (MAX_DISTANCE, if bounds.len() > 32 { 512 } else { MAX_DISTANCE });
        while searched_distance < limit {
            let band_end = searched_distance.saturating_add(band_width).min(limit);
            queue.clear();
            for (bounds, first) in bounds.iter().zip((0..).step_by(LANE_COUNT)) {
                let in_band = bounds.simd_gt(i16x8::splat(searched_distance))
                    & bounds.simd_lt(i16x8::splat(band_end + 1));
                queue.extend(iter_set_bits(in_band.to_bitmask()).map(|lane| first + lane as u32));
            }
            let compute_distances = |block: u32| {
                let (page, block) = self.locate_block(block);
                page.compute_distances(block, query, oldest_index)
            };
            candidates.add_blocks(queue, limit, compute_distances);
            limit = candidates.narrow_limit(k, limit);
            (searched_distance, band_width) = (band_end, band_width.saturating_mul(2));
        }
        neighbors.clear();
        candidates.for_each_within(limit, |block, lane, distance| {
            let (page, block) = self.locate_block(block);
            neighbors
                .push(NeighborKey::new(distance, page.get_sample_index(block * BLOCK_SIZE + lane)));
        });
        neighbors.sort_unstable();
        neighbors.truncate(k);
    }

    #[inline]
    fn locate_block(&self, block: u32) -> (&Page, usize) {
        (
            &self.pages[block as usize / (PAGE_SIZE / BLOCK_SIZE)],
            block as usize % (PAGE_SIZE / BLOCK_SIZE),
        )
    }
}

impl Page {
    fn push_point(&mut self, point: &[i16], offset: i16) {
        let (slot, axis_count) = (self.len, point.len());
        let block = slot / BLOCK_SIZE;
        if slot.is_multiple_of(BLOCK_SIZE) {
            self.offsets.push([[-1; LANE_COUNT]; 2]);
            self.points.resize((block + 1) * axis_count, Default::default());
            self.boxes.resize(
                (block / LANE_COUNT + 1) * axis_count,
                [[MAX_DISTANCE; LANE_COUNT], [0; LANE_COUNT]],
            );
        }
        self.len += 1;
        self.offsets[block][slot % BLOCK_SIZE / LANE_COUNT][slot % LANE_COUNT] = offset;
        let rows = self.points[block * axis_count..]
            .iter_mut()
            .zip(&mut self.boxes[block / LANE_COUNT * axis_count..]);
        for ((rows, [low, high]), &value) in rows.zip(point) {
            rows[slot % BLOCK_SIZE / LANE_COUNT][slot % LANE_COUNT] = value;
            low[block % LANE_COUNT] = low[block % LANE_COUNT].min(value);
            high[block % LANE_COUNT] = high[block % LANE_COUNT].max(value);
        }
    }

    #[inline]
    fn get_sample_index(&self, slot: usize) -> u32 {
        self.first_index
            + self.offsets[slot / BLOCK_SIZE][slot % BLOCK_SIZE / LANE_COUNT][slot % LANE_COUNT]
                as u32
    }

    fn get_point(&self, slot: usize, axis_count: usize) -> Point {
        let mut point = Point::default();
        for (value, rows) in
            point.iter_mut().zip(&self.points[slot / BLOCK_SIZE * axis_count..][..axis_count])
        {
            *value = rows[slot % BLOCK_SIZE / LANE_COUNT][slot % LANE_COUNT];
        }
        point
    }

    /// Appends the minimum distance from `query` to each block, or `i16::MAX` for a block whose
    /// points have all expired.
    #[inline]
    fn add_bounds(&self, query: &[i16x8], oldest_index: u32, out: &mut Vec<i16x8>) {
        let expired =
            if self.is_sorted { 0 } else { oldest_index.saturating_sub(self.first_index) as usize };
        let live = expired / BLOCK_SIZE..self.offsets.len();
        let groups = self.boxes.chunks_exact(query.len()).zip((0..).step_by(LANE_COUNT));
        out.extend(groups.map(|(boxes, first)| {
            if first + LANE_COUNT <= live.start {
                return i16x8::MAX;
            }
            let sum = boxes.iter().zip(query).fold(i16x8::ZERO, |sum, (&[low, high], &query)| {
                sum + (i16x8::from_array(low) - query)
                    .max(query - i16x8::from_array(high))
                    .max(i16x8::ZERO)
            });
            let blocks = LANE_INDICES + i16x8::splat(first as i16);
            let is_live = blocks.simd_gt(i16x8::splat(live.start as i16 - 1))
                & blocks.simd_lt(i16x8::splat(live.end as i16));
            is_live.select(sum, i16x8::MAX)
        }));
    }

    /// Returns the distance from `query` to each point of `block`, or `i16::MAX` for an empty slot
    /// or a point older than `oldest_index`.
    #[inline]
    fn compute_distances(&self, block: usize, query: &[i16x8], oldest_index: u32) -> Distances {
        let mut sums = [i16x8::ZERO; 2];
        for (rows, &query) in self.points[block * query.len()..].iter().zip(query) {
            for (sum, &row) in sums.iter_mut().zip(rows) {
                *sum += i16x8::from_array(row).max(query) - i16x8::from_array(row).min(query);
            }
        }
        let expired = i16x8::splat(oldest_index.saturating_sub(self.first_index) as i16 - 1);
        let offsets = &self.offsets[block];
        let mask_expired = |half: usize| {
            i16x8::from_array(offsets[half]).simd_gt(expired).select(sums[half], i16x8::MAX)
        };
        [mask_expired(0), mask_expired(1)]
    }

    fn to_kd_sorted(&self, axis_count: usize) -> Self {
        let points: Vec<Point> =
            (0..PAGE_SIZE).map(|slot| self.get_point(slot, axis_count)).collect();
        let mut order: Vec<u32> = (0..PAGE_SIZE as u32).collect();
        partition_kd_tree(&mut order, &points);
        let mut page = Self { first_index: self.first_index, is_sorted: true, ..Self::default() };
        for slot in order.into_iter().map(|key| key as u16) {
            page.push_point(&points[usize::from(slot)][..axis_count], slot as i16);
        }
        page
    }
}

/// Recursively partitions `keys` at the median of the axis with the largest spread, down to single
/// blocks. The low 16 bits of each key are an index into `points`.
fn partition_kd_tree(keys: &mut [u32], points: &[Point]) {
    if keys.len() <= BLOCK_SIZE {
        return;
    }
    let get_point = |key: u32| &points[usize::from(key as u16)];
    let mut spread = [0u32; MAX_AXES];
    let stride = keys.len() / 32;
    for pair in 0..16 {
        let (a, b) = (get_point(keys[pair * stride]), get_point(keys[(pair + 16) * stride]));
        spread = std::array::from_fn(|axis| spread[axis] + u32::from(a[axis].abs_diff(b[axis])));
    }
    let axis = (0..MAX_AXES).max_by_key(|&axis| spread[axis]).unwrap_or(0);
    keys.iter_mut().for_each(|key| *key = (get_point(*key)[axis] as u32) << 16 | *key & 0xffff);
    keys.select_nth_unstable(keys.len() / 2);
    let (low, high) = keys.split_at_mut(keys.len() / 2);
    partition_kd_tree(low, points);
    partition_kd_tree(high, points);
}

#[cfg(test)]
mod tests {
    use wavebreak_engine::SeededRng;

    use super::*;

    #[test]
    fn search_matches_brute_force_sort() {
        // (axis count, distinct values per axis, capacity). Few distinct values produce many ties.
        let cases =
            [(1, 32_000, 50_000), (3, 2, 9000), (10, 3200, 5000), (16, 2000, 100), (7, 9, 4096)];
        for (axis_count, value_count, capacity) in cases {
            let mut rng = SeededRng::new(axis_count as u32, 0);
            let step = i32::from(MAX_DISTANCE) / axis_count as i32 / (value_count - 1);
            let generate_point = |rng: &mut SeededRng| -> Point {
                std::array::from_fn(|axis| {
                    (rng.sample_index(value_count as u32) as i32
                        * step
                        * i32::from(axis < axis_count)) as i16
                })
            };
            let (mut index, mut points) = (KnnIndex::new(axis_count, capacity), Vec::new());
            let (mut scratch, mut neighbors) = (SearchScratch::default(), Vec::new());
            for count in 0..14_000usize {
                if count < 40 || count % 211 == 0 || (count + 1) % PAGE_SIZE < 3 {
                    let (query, k) = (generate_point(&mut rng), 1 + rng.sample_index(200) as usize);
                    let compute_distance = |point: &Point| {
                        (0..axis_count).map(|axis| (point[axis] - query[axis]).abs()).sum()
                    };
                    let mut expected: Vec<(i16, u32)> =
                        points.iter().map(compute_distance).zip(0..).collect();
                    expected.drain(..count.saturating_sub(capacity as usize));
                    expected.sort_by_key(|&(distance, sample_index)| {
                        (distance, std::cmp::Reverse(sample_index))
                    });
                    expected.truncate(k);
                    index.find_nearest(&query, k, &mut scratch, &mut neighbors);
                    let actual: Vec<_> = neighbors
                        .iter()
                        .map(|neighbor| (neighbor.get_distance(), neighbor.get_sample_index()))
                        .collect();
                    assert_eq!(actual, expected, "{axis_count} axes, {count} points");
                    assert!(actual.iter().take(3).all(|neighbor| index.find_point(neighbor.1)
                        == Some(points[neighbor.1 as usize])));
                }
                points.push(generate_point(&mut rng));
                index.add_point(points[count]);
            }
            assert!(index.pages.len() <= capacity as usize / PAGE_SIZE + 2);
        }
    }
}
