//! Visit count statistics: a histogram for each cell of a fixed grid.

use arrayvec::ArrayVec;
use wavebreak_params::{InputError, params};

use super::histograms::Histograms;
use crate::diagnostics::{InspectorData, PartRole};
use crate::learning::{
    FeatureContext, HistogramConfig, KnnQueryCache, MAX_AXES, NormalizedSegmenter, Sample,
    SampleStore,
};
use crate::math::MemoryBound;

const MAX_CELLS: u64 = 20_000;

params! {
    /// One axis of a grid.
    struct GridAxis as "Slicing" {
        /// The segmenter that computes this axis's feature.
        segmenter as "by": NormalizedSegmenter = "distance", primary;
        /// Number of equal intervals into which the feature's range is divided.
        bin_count as "slices" label "Segment count": u32 = 5, in 1..=32, primary;
    }
}

params! {
    /// A histogram for each cell of a fixed grid. An empty cell falls back to the grid without the
    /// last axis, recursively.
    pub struct GridStore as "Grid" {
        /// The axes of the grid, most informative first.
        axes as "axes": Vec<GridAxis> = [
            {by: "distance", slices: 6},
            {by: "lateral-velocity", slices: 9},
            {by: "advancing-velocity", slices: 9},
        ], in 0..=16, primary;
        /// Weight of the coarser grid's histogram in a cell that has its own samples, in waves.
        parent_weight as "borrowing": f32 = 0, in 0..=1000 "waves";
    }
    state {
        /// The single cell of the grid without axes, then the cells of the first axis, of the first
        /// two axes, and so on.
        histograms: Histograms,
    }
    then validate_cell_count;
}

impl GridAxis {
    #[inline]
    fn compute_interval_index(&self, feature_context: &FeatureContext) -> u32 {
        ((self.segmenter.compute_normalized(feature_context) * self.bin_count as f32) as u32)
            .min(self.bin_count - 1)
    }
}

impl GridStore {
    fn validate_cell_count(&mut self) -> Result<(), InputError> {
        if self.iter_level_sizes().any(|cell_count| cell_count > MAX_CELLS) {
            let cause = format!("the grid has more than the {MAX_CELLS} cells allowed.");
            return Err(InputError::new(
                "axes",
                cause,
                "Use fewer axes or slices, or the tree store.",
            ));
        }
        Ok(())
    }

    /// Iterates over the cell count of each grid level, coarsest first.
    fn iter_level_sizes(&self) -> impl Iterator<Item = u64> {
        let finer_sizes = self.axes.iter().scan(1u64, |cell_count, axis| {
            *cell_count = cell_count.saturating_mul(axis.bin_count.into());
            Some(*cell_count)
        });
        [1].into_iter().chain(finer_sizes)
    }

    /// Returns the index of the cell for `feature_context` in each grid level, coarsest first.
    fn compute_cell_indices(
        &self,
        feature_context: &FeatureContext,
    ) -> ArrayVec<u32, { MAX_AXES + 1 }> {
        let mut cells = ArrayVec::from_iter([0]);
        let (mut level_offset, mut level_size, mut index_in_level) = (0, 1, 0);
        for axis in &self.axes {
            level_offset += level_size;
            level_size *= axis.bin_count;
            index_in_level =
                index_in_level * axis.bin_count + axis.compute_interval_index(feature_context);
            cells.push(level_offset + index_in_level);
        }
        cells
    }
}

impl SampleStore for GridStore {
    fn add_sample(
        &mut self,
        feature_context: &FeatureContext,
        sample: Sample,
        config: &HistogramConfig,
    ) {
        self.histograms.add_sample(&self.compute_cell_indices(feature_context), &sample, config);
    }

    fn compute_factors(
        &self,
        feature_context: &FeatureContext,
        _: &KnnQueryCache,
        _: &HistogramConfig,
        out: &mut [f32],
    ) {
        self.compute_cell_indices(feature_context).into_iter().rfold(1.0, |fraction, cell| {
            self.histograms.blend_histograms(
                cell,
                fraction,
                if cell == 0 { 0.0 } else { self.parent_weight },
                out,
            )
        });
    }

    fn estimate_memory_bound(&self, bin_count: u32) -> MemoryBound {
        MemoryBound::from_fixed_bytes(
            self.iter_level_sizes().sum::<u64>() * 4 * u64::from(bin_count + 1),
        )
    }

    fn create_panel(
        &self,
        title: &str,
        setup_path: String,
        role: PartRole,
        feature_context: &FeatureContext,
        _: &HistogramConfig,
    ) -> Option<InspectorData> {
        let (total_cell_count, finest_cell_count) =
            (self.iter_level_sizes().sum::<u64>(), self.iter_level_sizes().last()?);
        let cells = self.compute_cell_indices(feature_context);
        let populated_cells =
            cells[1..].iter().take_while(|&&cell| self.histograms.get_weight(cell) > 0.0);
        Some(InspectorData::Grid {
            title: title.into(),
            setup_path,
            role,
            axes: self.axes.iter().map(|axis| axis.segmenter.describe_axis()).collect(),
            bin_counts: self.axes.iter().map(|axis| axis.bin_count).collect(),
            cells: (total_cell_count - finest_cell_count..total_cell_count)
                .map(|cell| self.histograms.get_weight(cell as u32))
                .collect(),
            current: self
                .axes
                .iter()
                .map(|axis| axis.compute_interval_index(feature_context))
                .collect(),
            axes_in_use: populated_cells.count() as u32,
        })
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::diagnostics::InspectorData;
    use crate::testing::ModelFixture;

    #[test]
    fn empty_cell_falls_back_to_finest_grid_with_data() {
        let mut fixture = ModelFixture::new(json!({"store": "grid"}));
        fixture.add_sample(200.0, 8.0, 0.8, true);
        fixture.add_sample(200.0, 0.0, -0.4, true);
        fixture.add_sample(200.0, 0.0, -0.4, true);
        (0..3).for_each(|_| fixture.add_sample(500.0, 8.0, 0.2, true));
        // (case, distance, speed, GuessFactor)
        let cases = [
            ("a populated cell", 200.0, 8.0, 0.8),
            ("an empty speed interval at a populated distance", 200.0, 4.0, -0.4),
            ("an empty distance interval", 350.0, 0.0, 0.2),
        ];
        for (case, distance, speed, expected) in cases {
            assert!((fixture.find_peak(distance, speed) - expected).abs() < 1e-6, "{case}");
        }
        let InspectorData::Grid { cells, current, axes_in_use, .. } =
            fixture.create_store_panel(200.0, 4.0)
        else {
            panic!()
        };
        assert_eq!(
            (cells.len(), cells.iter().sum(), current, axes_in_use),
            (486, 6.0, vec![1, 4, 4], 1)
        );
    }

    #[test]
    fn decay_makes_recent_samples_outweigh_old_samples() {
        for (half_life, expected) in [(0, 0.8), (5, -0.4)] {
            for store in ["flat", "grid", "tree", "knn"] {
                let store =
                    if store == "knn" { json!({"kind": store, "min_k": 50}) } else { json!(store) };
                let mut fixture =
                    ModelFixture::new(json!({"store": store, "half_life": half_life}));
                (0..30).for_each(|sample_index| {
                    fixture.add_sample(200.0, 8.0, if sample_index < 20 { 0.8 } else { -0.4 }, true)
                });
                assert!(
                    (fixture.find_peak(200.0, 8.0) - expected).abs() < 1e-6,
                    "{store}, {half_life}"
                );
            }
        }
    }
}
