//! The interface between a bot and its parts: a trait for each family, the [`PartContext`] that
//! parts receive, and the data that they pass to each other in [`SharedPartState`].
//!
//! Invariant: this module imports no concrete part.

mod danger;
mod drive;
mod part;
mod planned_path;
mod position_predictor;
mod power;
mod radar;
mod rotation;
mod scenario;
mod script_backend;
mod script_status;
mod surf_search_result;
mod targeter;

pub use danger::DangerEstimator;
pub use drive::{Drive, compute_search_movement};
pub use part::{Part, PartContext, SharedPartState};
pub use planned_path::PlannedPath;
pub use position_predictor::PositionPredictor;
pub use power::PowerSelector;
pub use radar::Radar;
pub use rotation::RotationCommand;
pub use scenario::{ReasonCollector, Scenario};
pub use script_backend::ScriptBackend;
pub use script_status::{ScriptError, ScriptStatus};
pub use surf_search_result::{MAX_SURFED_WAVES, SurfSearchResult, SurfedWave, TopPlans, WaveKey};
pub use targeter::{AimRequest, AimResult, FixedGunCommand, Targeter};
