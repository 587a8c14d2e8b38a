//! The data of the inspectors beside the field.

use serde::Serialize;

/// One panel. A `setup_path` locates the store or part that produced the panel in the bot's resolved
/// setup, such as `chain[1].drive.dangers[0].model.store`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "panel", rename_all = "kebab-case")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Panel"))]
pub enum InspectorData {
    /// The factor array in use. Its bins are evenly spaced from GuessFactor -1 to +1.
    Histogram {
        title: String,
        setup_path: String,
        /// A gun aims at the peaks; a drive avoids them.
        #[serde(rename = "side")]
        role: PartRole,
        bins: Vec<f32>,
        /// The GuessFactor that a gun aims at, or that a drive moves to.
        aim: Option<f64>,
        /// The GuessFactor of the latest sample.
        last_break: Option<f64>,
        /// The number of samples recorded for this opponent.
        #[serde(rename = "samples")]
        sample_count: u32,
    },
    /// A fixed grid of histograms.
    Grid {
        title: String,
        setup_path: String,
        #[serde(rename = "side")]
        role: PartRole,
        axes: Vec<Axis>,
        /// The number of equal intervals on each axis.
        #[serde(rename = "slices")]
        bin_counts: Vec<u32>,
        /// The weight stored in each cell, in row-major order: the last axis varies fastest.
        cells: Vec<f32>,
        /// For each axis, the index of the interval that contains the current feature value.
        current: Vec<u32>,
        /// The number of leading axes that select the finest histogram with data for the current
        /// features.
        axes_in_use: u32,
    },
    /// A tree of splits with a histogram in each leaf.
    Tree {
        title: String,
        setup_path: String,
        #[serde(rename = "side")]
        role: PartRole,
        axes: Vec<Axis>,
        /// The root is first.
        nodes: Vec<TreeNode>,
        /// The indices of the nodes from the root to the leaf for the current features.
        path: Vec<u32>,
        /// The tree's splits, in the format of the store's `skeleton` parameter.
        #[serde(rename = "skeleton")]
        serialized_structure: String,
    },
    /// The nearest neighbors of the current feature vector.
    #[serde(rename = "neighbours")]
    Neighbors {
        title: String,
        setup_path: String,
        #[serde(rename = "side")]
        role: PartRole,
        axes: Vec<Axis>,
        /// The current feature vector, in each axis's unit.
        query: Vec<f32>,
        /// Nearest first.
        #[serde(rename = "neighbours")]
        neighbors: Vec<Neighbor>,
        /// The number of samples searched.
        #[serde(rename = "stored")]
        stored_count: u32,
    },
    /// The members of a gun array or a drive array.
    Array {
        title: String,
        setup_path: String,
        #[serde(rename = "side")]
        role: PartRole,
        members: Vec<ArrayMemberStats>,
        #[serde(rename = "chosen")]
        selected_index: u32,
    },
    /// The chain entries, with the default parts last, and the indices of the entries that supply
    /// the active radar, drive and gun.
    Chain {
        /// The last entry holds the default parts.
        #[serde(rename = "links")]
        entries: Vec<ChainEntryStatus>,
        radar: u32,
        drive: u32,
        gun: u32,
    },
    /// Counts over the battle so far.
    Stats(Stats),
    Log {
        /// The latest entries, oldest first.
        entries: Vec<LogEntry>,
    },
    /// Present only if the battle has a clock.
    RunTimes(RunTimes),
}

impl InspectorData {
    /// Returns the name by which an inspector tab selects this panel: the panel's kind, with the
    /// prefix `drive-` for a drive's panel.
    pub fn get_topic(&self) -> String {
        let (kind, role) = match self {
            Self::Histogram { role, .. } => ("histogram", Some(role)),
            Self::Grid { role, .. } => ("grid", Some(role)),
            Self::Tree { role, .. } => ("tree", Some(role)),
            Self::Neighbors { role, .. } => ("neighbours", Some(role)),
            Self::Array { role, .. } => ("array", Some(role)),
            Self::Chain { .. } => ("chain", None),
            Self::Stats(_) => ("stats", None),
            Self::Log { .. } => ("log", None),
            Self::RunTimes(_) => ("run-times", None),
        };
        if role == Some(&PartRole::Drive) { format!("drive-{kind}") } else { kind.into() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum PartRole {
    Gun,
    Drive,
}

/// The feature that a segmenter measures. Values are clamped to `min..=max`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Axis {
    pub name: String,
    pub unit: &'static str,
    pub min: f32,
    pub max: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct TreeNode {
    #[serde(rename = "samples")]
    pub sample_count: u32,
    /// `None` in a leaf.
    pub split: Option<TreeSplit>,
    /// A leaf's downsampled histogram: a digit from 0 to 9 for each of 15 bins. Empty in an
    /// internal node.
    #[serde(rename = "sketch")]
    pub histogram_digits: String,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct TreeSplit {
    pub axis: u32,
    /// In the axis's unit.
    pub threshold: f32,
    /// The child indices for values below `threshold`, and for all other values.
    pub children: [u32; 2],
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Neighbor {
    /// In each axis's unit.
    #[serde(rename = "situation")]
    pub features: Vec<f32>,
    pub guess_factor: f32,
    pub distance: f32,
    /// Normalized so that the maximum weight is 1.
    pub weight: f32,
    /// The number of samples stored after this one.
    pub age: u32,
    #[serde(rename = "real")]
    pub is_real: bool,
}

/// The hit ratios of one array member, from 0 to 1: a gun's virtual hits, or the enemy's hits on a
/// drive.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ArrayMemberStats {
    pub name: String,
    #[serde(rename = "shots")]
    pub shot_count: u32,
    pub overall: f32,
    pub rolling: f32,
    /// The blend of `overall` and `rolling` by which the array selects a member.
    pub rating: f32,
    /// Ratings at evenly spaced shots from the first to the latest, at most 128.
    pub history: Vec<f32>,
}

/// The status of one chain entry. A part is named by its kind, and a gun by its targeter's kind.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ChainEntryStatus {
    /// The scenario's kind, or "default" for the last entry.
    pub scenario: String,
    #[serde(rename = "applies")]
    pub is_active: bool,
    /// A sentence that explains why the scenario is active or inactive.
    pub reason: String,
    pub radar: Option<String>,
    pub drive: Option<String>,
    pub gun: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "BotStats"))]
pub struct Stats {
    /// The number of turns that the bot has run.
    #[serde(rename = "turns")]
    pub turn_count: u32,
    #[serde(rename = "skipped_turns")]
    pub skipped_turn_count: u32,
    pub guns: Vec<GunStats>,
    pub drives: Vec<UsageFraction>,
    pub scenarios: Vec<UsageFraction>,
    /// The number of shots that enemies fired, as counted by the battle.
    #[serde(rename = "enemy_shots")]
    pub enemy_shot_count: u32,
    /// The number of those shots that hit this bot.
    #[serde(rename = "enemy_hits")]
    pub enemy_hit_count: u32,
    pub enemy_hit_ratio: Option<f64>,
    /// The rounds that the bot won, numbered from 1.
    pub rounds_won: Vec<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct GunStats {
    pub name: String,
    #[serde(rename = "shots")]
    pub shot_count: u32,
    #[serde(rename = "hits")]
    pub hit_count: u32,
    /// The number of enemy bullets that this gun's bullets destroyed.
    #[serde(rename = "intercepts")]
    pub intercept_count: u32,
    pub hit_ratio: Option<f64>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct UsageFraction {
    pub name: String,
    /// The fraction of the bot's turns, from 0 to 1.
    #[serde(rename = "share")]
    pub fraction: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct LogEntry {
    pub round: u32,
    pub turn: u32,
    pub level: LogLevel,
    pub component: &'static str,
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum LogLevel {
    Debug,
    Info,
    Warning,
    Stat,
    Error,
}

/// In microseconds.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "BotRunTimes"))]
pub struct RunTimes {
    pub components: Vec<RunTime>,
    /// The total time of each recent turn, oldest first.
    pub recent: Vec<f32>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct RunTime {
    pub name: &'static str,
    pub average: f64,
    pub peak: f64,
}

/// A bot's counters, log and run times.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct BotDiagnostics {
    #[serde(flatten)]
    pub counts: Stats,
    pub log: Vec<LogEntry>,
    /// `None` if the battle had no clock.
    pub run_times: Option<RunTimes>,
}
