//! The command that turns a gun or a radar.

/// A command that turns the gun or the radar.
#[derive(Clone, Copy, Debug)]
pub struct RotationCommand {
    /// The angle in radians, clockwise.
    pub angle: f64,
    /// Whether `angle` is relative to the field. If `false`, it adds to the rotation of the parent:
    /// the body for the gun, the gun for the radar.
    pub is_independent: bool,
}

impl RotationCommand {
    pub const FOLLOW_PARENT: Self = Self { angle: 0.0, is_independent: false };

    pub fn from_independent_angle(angle: f64) -> Self {
        Self { angle, is_independent: true }
    }
}
