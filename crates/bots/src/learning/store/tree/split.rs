//! Selects the split of a leaf.
//!
//! A split scores well if the GuessFactors on each side are concentrated, at any values: the Gini
//! criterion over a few soft bins. A variance criterion would miss a split between a bimodal and a
//! unimodal distribution.

use wide::f32x4;

use super::{Entry, Split};

/// Candidate thresholds are the boundaries of this many equal buckets of the leaf's values.
const BUCKET_COUNT: usize = 8;
const SOFT_BIN_COUNT: usize = 12;
/// Each child receives at least 1/`MIN_CHILD_DIVISOR` of the entries.
const MIN_CHILD_DIVISOR: usize = 6;

type SoftHistogram = [f32x4; SOFT_BIN_COUNT / 4];

/// Returns the split that best separates the GuessFactors of `entries`, or `None` if no split
/// improves the score.
pub(super) fn find_best_split(entries: &[Entry], axis_count: usize) -> Option<Split> {
    let soft_histograms: Vec<SoftHistogram> =
        entries.iter().map(|entry| create_soft_histogram(entry.sample.guess_factor)).collect();
    let total_histogram = soft_histograms.iter().fold(SoftHistogram::default(), add_histograms);
    let (count, min_child_count) = (entries.len(), entries.len().div_ceil(MIN_CHILD_DIVISOR));
    let (mut low, mut high) = (entries.first()?.point, entries.first()?.point);
    for Entry { point, .. } in entries {
        low = std::array::from_fn(|axis| low[axis].min(point[axis]));
        high = std::array::from_fn(|axis| high[axis].max(point[axis]));
    }

    // Require a gain larger than rounding error.
    let (mut best_split, mut best_score) =
        (None, compute_gini_score(total_histogram, count) * 1.001);
    for axis in (0..axis_count).filter(|&axis| low[axis] < high[axis]) {
        let bucket_width = u32::from(high[axis] - low[axis]) / BUCKET_COUNT as u32 + 1;
        let inverse_width = (1u64 << 32).div_ceil(bucket_width.into());
        let mut buckets = [(SoftHistogram::default(), 0); BUCKET_COUNT];
        for (entry, soft_histogram) in entries.iter().zip(&soft_histograms) {
            let bucket = (u64::from(entry.point[axis] - low[axis]) * inverse_width) >> 32;
            let (total, count) = &mut buckets[bucket as usize % BUCKET_COUNT];
            (*total, *count) = (add_histograms(*total, soft_histogram), *count + 1);
        }
        let (mut below, mut below_count) = (SoftHistogram::default(), 0);
        for (edge, (total, bucket_count)) in (1..).zip(&buckets) {
            (below, below_count) = (add_histograms(below, total), below_count + bucket_count);
            if below_count >= min_child_count && count - below_count >= min_child_count {
                let above = std::array::from_fn(|lane| total_histogram[lane] - below[lane]);
                let score = compute_gini_score(below, below_count)
                    + compute_gini_score(above, count - below_count);
                if score > best_score {
                    let threshold = low[axis] + (edge * bucket_width) as u16;
                    (best_split, best_score) = (Some(Split { axis: axis as u8, threshold }), score);
                }
            }
        }
    }
    best_split.map(|split| center_threshold(split, entries))
}

/// Returns `split` with its threshold midway between the nearest values on each side.
fn center_threshold(split: Split, entries: &[Entry]) -> Split {
    let values = || entries.iter().map(|entry| split.get_value(&entry.point));
    let below = values().filter(|&value| value < split.threshold).max().unwrap_or(0);
    let above = values().filter(|&value| value >= split.threshold).min().unwrap_or(u16::MAX);
    Split { threshold: above - (above - below) / 2, ..split }
}

/// Returns the soft histogram of one `guess_factor`, using a triangular kernel.
#[inline]
fn create_soft_histogram(guess_factor: f32) -> SoftHistogram {
    let bin_position = f32x4::splat((guess_factor + 1.0) * 0.5 * (SOFT_BIN_COUNT - 1) as f32);
    std::array::from_fn(|group| {
        let bins = f32x4::from_array([0.0, 1.0, 2.0, 3.0]) + f32x4::splat(4.0 * group as f32);
        (f32x4::splat(1.5) - (bins - bin_position).abs()).fast_max(f32x4::ZERO)
    })
}

#[inline]
fn add_histograms(a: SoftHistogram, b: &SoftHistogram) -> SoftHistogram {
    std::array::from_fn(|group| a[group] + b[group])
}

#[inline]
fn compute_gini_score(total: SoftHistogram, count: usize) -> f32 {
    let [a, b, c, d] = total.iter().fold(f32x4::ZERO, |sum, &group| sum + group * group).to_array();
    ((a + b) + (c + d)) / count as f32
}
