//! The inputs from which segmenters compute features.

use crate::perception::WorldModel;
use crate::wave::{TankHistory, Wave};

/// The maximum number of axes in one store. A serialized tree has four bits for each split's axis.
pub const MAX_AXES: usize = 16;

/// The inputs from which segmenters compute features: the state when a wave was aimed.
#[derive(Clone, Copy)]
pub struct FeatureContext<'a> {
    pub wave: &'a Wave,
    /// The history of the wave's target.
    pub history: &'a TankHistory,
    pub world_model: &'a WorldModel,
}
