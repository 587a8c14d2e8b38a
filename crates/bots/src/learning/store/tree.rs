//! Symbolic Dynamic Segmentation (Vic Stewart): a tree that chooses its own segments.
//!
//! Every node has a histogram, so a leaf with few samples can blend in those of its ancestors.
//! Samples are stored only so that a leaf can distribute them to its children when it splits.

mod serialization;
mod split;
#[cfg(test)]
mod tests;

use arrayvec::ArrayVec;
use wavebreak_params::{InputError, params};
use wavebreak_protocol::BattleRules;

use super::histograms::Histograms;
use crate::diagnostics::{InspectorData, PartRole, TreeNode, TreeSplit};
use crate::learning::{
    FeatureContext, HistogramConfig, KnnQueryCache, MAX_AXES, NormalizedSegmenter, Sample,
    SampleStore,
};
use crate::math::{MemoryBound, PagedLog, compute_capacity_per_opponent};

const MAX_DEPTH: usize = 32;
const MAX_LEAVES: u32 = 4000;
const FIRST_REBUILD_SAMPLE_COUNT: u32 = 256;
/// Terminates a leaf's linked list of entries.
const NO_ENTRY: u32 = u32::MAX;

params! {
    /// Starts as one histogram, and splits a leaf when it has enough samples and a split separates
    /// their GuessFactors.
    pub struct TreeStore as "Tree" {
        /// The features on which a leaf may split.
        axes as "axes": Vec<NormalizedSegmenter> = [
            "bullet-time", "lateral-velocity", "advancing-velocity", "acceleration", "turn-rate",
            "time-since-reversal", "time-since-braking", "orbit-ahead", "orbit-behind", "shot-phase",
        ], in 1..=16;
        /// Number of samples that a leaf collects before it splits.
        split_sample_count as "split_at": u32 = 40, in 4..=1000, primary;
        /// The tree is rebuilt each time that the sample count doubles, up to this many waves.
        /// Waves of consecutive turns are strongly correlated, so the first splits are unreliable.
        max_rebuild_sample_count as "regrow_until" label "Rebuild sample limit": u32 = 4096, in 0..=16384 "waves";
        /// Weight of the parent's histogram in each node, in waves.
        parent_weight as "borrowing": f32 = 50, in 0..=1000 "waves";
        /// Within this distance of a split threshold, as a fraction of the range of values observed
        /// there, both children contribute to the result.
        split_margin as "blur": f32 = 0.25, in 0..=0.5;
        /// Maximum number of leaves. The tree stops splitting at this size.
        max_leaves as "max_leaves": u32 = 2000, in 1..=4000;
        /// The serialized splits of an earlier tree with the same axes, used as the initial
        /// structure with empty histograms. Such a tree continues to split, but is never rebuilt.
        initial_structure as "skeleton" label "Skeleton": String = "", in 0..=14000;
    }
    state {
        /// The root is first, and the two children of a node are adjacent.
        nodes: Vec<Node>,
        histograms: Histograms,
        /// The samples used to split leaves. The tree stops growing at `max_entries`.
        entries: PagedLog<Entry>,
        max_entries: u32,
        /// For each entry, the index of the previous entry in the same leaf.
        previous_entries: Vec<u32>,
    }
    then initialize_nodes;
}

/// Feature values from 0 to 1, quantized to 16 bits.
type Point = [u16; MAX_AXES];

#[derive(Clone, Copy)]
struct Entry {
    point: Point,
    sample: Sample,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Split {
    axis: u8,
    threshold: u16,
}

#[derive(Clone, Copy)]
struct Node {
    /// The split and the index of the first of the two children. `None` in a leaf.
    split: Option<(Split, u32)>,
    sample_count: u32,
    /// The index of a leaf's newest entry.
    newest_entry: u32,
    /// The leaf's sample count when the last search for a split failed.
    failed_split_sample_count: u32,
    /// The minimum and maximum values observed on the split's axis.
    value_range: [u16; 2],
}

impl Node {
    const LEAF: Self = Self {
        split: None,
        sample_count: 0,
        newest_entry: NO_ENTRY,
        failed_split_sample_count: 0,
        value_range: [u16::MAX, 0],
    };

    /// Counts a sample at `point`, and returns the index of the child that receives it.
    #[inline]
    fn route_sample(&mut self, point: &Point) -> Option<u32> {
        self.sample_count += 1;
        let (split, first_child) = self.split?;
        let value = split.get_value(point);
        self.value_range = [self.value_range[0].min(value), self.value_range[1].max(value)];
        Some(first_child + split.get_child_offset(point))
    }
}

impl Split {
    #[inline]
    fn get_value(self, point: &Point) -> u16 {
        point[usize::from(self.axis) % MAX_AXES]
    }

    /// Returns 0 if `point` is below the threshold, or else 1.
    #[inline]
    fn get_child_offset(self, point: &Point) -> u32 {
        u32::from(self.get_value(point) >= self.threshold)
    }
}

impl TreeStore {
    fn initialize_nodes(&mut self) -> Result<(), InputError> {
        self.nodes = match self.initial_structure.trim() {
            "" => vec![Node::LEAF],
            text => serialization::deserialize_tree(text, &self.axes)
                .map_err(|error| error.prepend_key("skeleton"))?,
        };
        if self.nodes.len() > 1 {
            self.max_rebuild_sample_count = 0;
        }
        self.max_entries = (self.max_leaves * self.split_sample_count).min(1 << 17);
        // Each opponent gets a copy of the tree, and the copies do not need the text.
        self.initial_structure = String::new();
        Ok(())
    }

    #[inline]
    fn compute_point(&self, feature_context: &FeatureContext) -> Point {
        let mut point = Point::default();
        for (value, axis) in point.iter_mut().zip(&self.axes) {
            *value = (axis.compute_normalized(feature_context) * f32::from(u16::MAX)) as u16;
        }
        point
    }

    /// Adds `fraction` of the factor array from the subtree at `node_index` to `out`, and returns
    /// the fraction that remains for the parent.
    fn accumulate_factors(
        &self,
        node_index: u32,
        fraction: f32,
        point: &Point,
        out: &mut [f32],
    ) -> f32 {
        const MIN_FRACTION: f32 = 0.02;
        let (node, mut remaining_fraction) = (&self.nodes[node_index as usize], fraction);
        if let Some((split, first_child)) = node.split.filter(|_| fraction > MIN_FRACTION) {
            let threshold_distance = f32::from(split.get_value(point).abs_diff(split.threshold));
            let margin = self.split_margin
                * f32::from(node.value_range[1].saturating_sub(node.value_range[0]));
            let opposite_fraction = if threshold_distance < margin {
                fraction * 0.5 * (1.0 - threshold_distance / margin)
            } else {
                0.0
            };
            let child_offset = split.get_child_offset(point);
            remaining_fraction = self.accumulate_factors(
                first_child + child_offset,
                fraction - opposite_fraction,
                point,
                out,
            );
            if opposite_fraction > 0.0 {
                remaining_fraction += self.accumulate_factors(
                    first_child + 1 - child_offset,
                    opposite_fraction,
                    point,
                    out,
                );
            }
        }
        self.histograms.blend_histograms(
            node_index,
            remaining_fraction,
            if node_index == 0 { 0.0 } else { self.parent_weight },
            out,
        )
    }

    fn can_add_leaf(&self) -> bool {
        (self.nodes.len().div_ceil(2) as u32) < self.max_leaves
    }

    /// Prepends an entry to the linked list of `leaf`.
    #[inline]
    fn link_entry(&mut self, leaf: u32, entry_index: u32) {
        self.previous_entries[entry_index as usize] =
            std::mem::replace(&mut self.nodes[leaf as usize].newest_entry, entry_index);
    }

    /// Splits `leaf` if it has enough samples, and then its children recursively.
    fn split_leaf(&mut self, leaf: u32, depth: usize, config: &HistogramConfig) {
        let Node { newest_entry, sample_count, failed_split_sample_count, .. } =
            self.nodes[leaf as usize];
        if sample_count < self.split_sample_count.max(2 * failed_split_sample_count)
            || depth == MAX_DEPTH
            || !self.can_add_leaf()
        {
            return;
        }
        let to_optional_index =
            |entry_index: u32| Some(entry_index).filter(|&entry_index| entry_index != NO_ENTRY);
        let mut entry_indices = Vec::with_capacity(sample_count as usize);
        entry_indices
            .extend(std::iter::successors(to_optional_index(newest_entry), |&entry_index| {
                to_optional_index(self.previous_entries[entry_index as usize])
            }));
        entry_indices.reverse();
        let mut entries = Vec::with_capacity(entry_indices.len());
        entries.extend(
            entry_indices.iter().filter_map(|&entry_index| self.entries.get(entry_index).copied()),
        );
        let Some(split) = split::find_best_split(&entries, self.axes.len()) else {
            self.nodes[leaf as usize].failed_split_sample_count = sample_count;
            return;
        };
        let first_child = self.nodes.len() as u32;
        self.nodes[leaf as usize] = Node { split: Some((split, first_child)), ..Node::LEAF };
        self.nodes.extend([Node::LEAF; 2]);
        for (entry_index, Entry { point, sample }) in entry_indices.into_iter().zip(entries) {
            let child = self.nodes[leaf as usize].route_sample(&point).unwrap_or(first_child);
            self.nodes[child as usize].sample_count += 1;
            self.histograms.add_sample(&[child], &sample, config);
            self.link_entry(child, entry_index);
        }
        self.split_leaf(first_child, depth + 1, config);
        self.split_leaf(first_child + 1, depth + 1, config);
    }

    /// Removes all nodes except the root, and links every entry to the root.
    fn reset_to_root(&mut self) {
        self.nodes = vec![Node { sample_count: self.entries.get_total_count(), ..Node::LEAF }];
        self.histograms.retain_first_cell();
        (0..self.entries.get_total_count()).for_each(|entry_index| self.link_entry(0, entry_index));
    }

    fn describe_node(&self, node: &Node, bins: &[f32]) -> TreeNode {
        let split = node.split.map(|(node_split, first_child)| TreeSplit {
            axis: node_split.axis.into(),
            threshold: self.axes[usize::from(node_split.axis)]
                .denormalize_value(f32::from(node_split.threshold) / f32::from(u16::MAX)),
            children: [first_child, first_child + 1],
        });
        let histogram_digits =
            if split.is_some() { String::new() } else { format_histogram_digits(bins) };
        TreeNode { sample_count: node.sample_count, split, histogram_digits }
    }
}

/// Formats a histogram as 15 digits.
fn format_histogram_digits(bins: &[f32]) -> String {
    let mut coarse_bins = [0.0f32; 15];
    for (bin, &weight) in bins.iter().enumerate() {
        let coarse_bin = &mut coarse_bins[(bin * 28 / (bins.len() - 1)).div_ceil(2)];
        *coarse_bin = coarse_bin.max(weight);
    }
    let max_weight = coarse_bins.into_iter().fold(f32::MIN_POSITIVE, f32::max);
    coarse_bins
        .iter()
        .map(|weight| char::from(b'0' + (weight / max_weight * 9.0 + 0.5) as u8))
        .collect()
}

impl SampleStore for TreeStore {
    fn add_sample(
        &mut self,
        feature_context: &FeatureContext,
        sample: Sample,
        config: &HistogramConfig,
    ) {
        let point = self.compute_point(feature_context);
        let mut path = ArrayVec::<u32, { MAX_DEPTH + 1 }>::new();
        let mut next = Some(0);
        while let Some(node) = next {
            path.push(node);
            next = self.nodes[node as usize].route_sample(&point);
        }
        self.histograms.add_sample(&path, &sample, config);

        let (entry_count, depth) = (self.entries.get_total_count() + 1, path.len() - 1);
        if !self.can_add_leaf() || entry_count > self.max_entries {
            return;
        }
        self.entries.push(Entry { point, sample }, u32::MAX);
        self.previous_entries.push(NO_ENTRY);
        if (FIRST_REBUILD_SAMPLE_COUNT..=self.max_rebuild_sample_count).contains(&entry_count)
            && entry_count.is_power_of_two()
        {
            self.reset_to_root();
            self.split_leaf(0, 0, config);
        } else {
            self.link_entry(path[depth], entry_count - 1);
            self.split_leaf(path[depth], depth, config);
        }
    }

    fn compute_factors(
        &self,
        feature_context: &FeatureContext,
        _: &KnnQueryCache,
        _: &HistogramConfig,
        out: &mut [f32],
    ) {
        self.accumulate_factors(0, 1.0, &self.compute_point(feature_context), out);
    }

    fn estimate_memory_bound(&self, bin_count: u32) -> MemoryBound {
        let node_count = u64::from(2 * self.max_leaves).max(self.nodes.len() as u64);
        let bytes_per_node = size_of::<Node>() as u64 + 4 * u64::from(bin_count + 1);
        let mut memory_bound = MemoryBound {
            fixed_bytes: node_count * bytes_per_node,
            sample_bytes: 4 * u64::from(self.max_entries),
        };
        memory_bound += PagedLog::<Entry>::estimate_memory_bound(self.max_entries);
        memory_bound
    }

    fn limit_capacity(&mut self, rules: &BattleRules) {
        self.max_entries = compute_capacity_per_opponent(self.max_entries, rules);
    }

    fn create_panel(
        &self,
        title: &str,
        setup_path: String,
        role: PartRole,
        feature_context: &FeatureContext,
        _: &HistogramConfig,
    ) -> Option<InspectorData> {
        let describe_node =
            |(node_index, node)| self.describe_node(node, self.histograms.get_bins(node_index));
        let point = self.compute_point(feature_context);
        let find_child = |&node: &u32| {
            self.nodes[node as usize]
                .split
                .map(|(split, first_child)| first_child + split.get_child_offset(&point))
        };
        Some(InspectorData::Tree {
            title: title.into(),
            setup_path,
            role,
            axes: self.axes.iter().map(NormalizedSegmenter::describe_axis).collect(),
            nodes: (0..).zip(&self.nodes).map(describe_node).collect(),
            path: std::iter::successors(Some(0), find_child).collect(),
            serialized_structure: serialization::serialize_tree(&self.nodes, &self.axes),
        })
    }
}
