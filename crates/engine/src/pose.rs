//! The position and heading at which a robot starts a round.

use glam::DVec2;
use serde::{Deserialize, Serialize};

/// A start position, with the heading of body, gun and radar in radians.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pose {
    #[serde(rename = "x")]
    pub x: f64,
    #[serde(rename = "y")]
    pub y: f64,
    #[serde(rename = "heading")]
    pub heading: f64,
}

impl Pose {
    pub fn get_position(self) -> DVec2 {
        DVec2::new(self.x, self.y)
    }
}
