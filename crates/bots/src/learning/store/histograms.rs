//! The histograms of a store that adds each sample to a sequence of successively finer cells.
//!
//! A histogram is allocated on its first sample, and is shared between checkpoints until one of them
//! writes to it. So a checkpoint costs one pointer per cell, plus the cells written since.

use std::iter::repeat_n;
use std::rc::Rc;

use wide::f32x8;

use crate::learning::{HistogramConfig, Sample};
use crate::math::FactorArray;

#[derive(Clone, Default)]
pub struct Histograms {
    /// By cell index: the total weight, followed by the bins. Cells past the end are empty.
    cells: Vec<Option<Rc<[f32]>>>,
}

impl Histograms {
    /// Empties every cell but cell 0.
    pub fn retain_first_cell(&mut self) {
        self.cells.truncate(1);
    }

    #[inline]
    pub fn get_weight(&self, cell: u32) -> f32 {
        self.get_cell(cell).map_or(0.0, |(weight, _)| *weight)
    }

    /// Returns no bins for a cell without samples.
    pub fn get_bins(&self, cell: u32) -> &[f32] {
        self.get_cell(cell).map_or(&[], |(_, bins)| bins)
    }

    /// Returns the weight and the bins of `cell`, if it has samples.
    #[inline]
    fn get_cell(&self, cell: u32) -> Option<(&f32, &[f32])> {
        self.cells.get(cell as usize)?.as_ref()?.split_first()
    }

    /// Returns the weight and the bins of `cell`, allocated or unshared as needed.
    #[inline(always)]
    fn get_cell_mut(&mut self, cell: u32, bin_count: usize) -> (&mut f32, &mut [f32]) {
        let index = cell as usize;
        if !matches!(self.cells.get(index), Some(Some(values)) if Rc::strong_count(values) == 1) {
            self.make_cell_unique(index, bin_count);
        }
        let values = self.cells[index].as_mut().and_then(Rc::get_mut);
        values.and_then(<[f32]>::split_first_mut).expect("the cell is allocated and not shared")
    }

    /// Allocates the cell at `index`, or copies it if a checkpoint shares it.
    #[cold]
    #[inline(never)]
    fn make_cell_unique(&mut self, index: usize, bin_count: usize) {
        if self.cells.len() <= index {
            self.cells.resize(index + 1, None);
        }
        Rc::make_mut(
            self.cells[index].get_or_insert_with(|| repeat_n(0.0, 1 + bin_count).collect()),
        );
    }

    /// Adds a sample to each of `cells`, whose older weight decays.
    #[inline]
    pub fn add_sample(&mut self, cells: &[u32], sample: &Sample, config: &HistogramConfig) {
        let weight = config.get_weight(sample.is_real);
        let decay = config.compute_decay(weight);
        if let (&[cell], 1.0) = (cells, decay) {
            let (total_weight, bins) = self.get_cell_mut(cell, config.bin_count);
            *total_weight += weight;
            return config.kernel.add_sample(sample, weight, bins);
        }
        let mut sample_weights = FactorArray::new();
        sample_weights.extend(repeat_n(0.0, config.bin_count));
        config.kernel.add_sample(sample, weight, &mut sample_weights);
        for &cell in cells {
            let (total_weight, bins) = self.get_cell_mut(cell, config.bin_count);
            *total_weight = *total_weight * decay + weight;
            if decay < 1.0 {
                // Flush to zero above the subnormal range, where arithmetic is slow.
                bins.iter_mut().zip(&sample_weights).for_each(|(bin, added_weight)| {
                    *bin = if *bin > 1e-20 { *bin * decay } else { 0.0 } + added_weight
                });
            } else {
                add_scaled_bins(bins, &sample_weights, 1.0);
            }
        }
    }

    /// Adds the histogram of `cell` to `out` as part of `fraction` of a factor array, and returns
    /// the fraction that remains for the parent cell. The remainder grows with `parent_weight`
    /// relative to the cell's weight, and is all of `fraction` for an empty cell.
    #[inline]
    pub fn blend_histograms(
        &self,
        cell: u32,
        fraction: f32,
        parent_weight: f32,
        out: &mut [f32],
    ) -> f32 {
        let Some((weight, bins)) = self.get_cell(cell).filter(|(weight, _)| **weight != 0.0) else {
            return fraction;
        };
        let scale = fraction / (weight + parent_weight);
        add_scaled_bins(out, bins, scale);
        scale * parent_weight
    }
}

/// Adds `scale` times `sources` to `targets`, which has the same length.
#[inline(always)]
fn add_scaled_bins(targets: &mut [f32], sources: &[f32], scale: f32) {
    debug_assert_eq!(targets.len(), sources.len());
    let compute_sum = |targets: &[f32; 8], sources: &[f32; 8]| {
        (f32x8::from(*targets) + f32x8::from(*sources) * scale).to_array()
    };
    let (Some(last_targets), Some(last_sources)) = (targets.last_chunk(), sources.last_chunk())
    else {
        return targets.iter_mut().zip(sources).for_each(|(bin, source)| *bin += source * scale);
    };
    // Bin counts are usually odd. One more vector, which overlaps the others and so is computed
    // before them, is faster than a scalar loop over the remainder.
    let last_sum = compute_sum(last_targets, last_sources);
    for (targets, sources) in targets.as_chunks_mut().0.iter_mut().zip(sources.as_chunks().0) {
        *targets = compute_sum(targets, sources);
    }
    if let Some(last_targets) = targets.last_chunk_mut() {
        *last_targets = last_sum;
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn add_scaled_bins_equals_scalar_arithmetic_for_every_length() {
        for length in 0..=50 {
            let sources = Vec::from_iter((0..length).map(|index| 1.0 / (index + 1) as f32));
            let mut targets = Vec::from_iter((0..length).map(|index| index as f32 * 0.3));
            let expected = targets.iter().zip(&sources).map(|(bin, source)| bin + source * 0.7);
            let expected = Vec::from_iter(expected);
            super::add_scaled_bins(&mut targets, &sources, 0.7);
            assert_eq!(targets, expected, "length {length}");
        }
    }
}
