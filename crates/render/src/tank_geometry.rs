//! The dimensions of a drawn tank that drawing and picking share.

use wavebreak_protocol::DVec2;

use crate::visibility::VisibleTank;

/// In field pixels.
pub(crate) const BARREL_LENGTH: f64 = 27.0;
/// In screen pixels.
pub(crate) const BADGE_RADIUS: f64 = 7.5;

/// Returns the position of the rotation handle: ahead of `tank`, clamped to the battlefield.
pub(crate) fn compute_handle_position(
    tank: &VisibleTank,
    pixel_size: f64,
    field_size: DVec2,
) -> DVec2 {
    let (motion, margin) = (&tank.state.motion, DVec2::splat(BADGE_RADIUS * pixel_size));
    (motion.position + motion.facing * compute_handle_distance(pixel_size))
        .max(margin)
        .min(field_size - margin)
}

pub(crate) fn compute_handle_distance(pixel_size: f64) -> f64 {
    BARREL_LENGTH + 22.0 * pixel_size
}
