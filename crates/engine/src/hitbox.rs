//! A tank's hitbox, and its intersection tests with other hitboxes, bullets and scan arcs.

use glam::DVec2;
use wavebreak_protocol::physics::{RADAR_RANGE, TANK_HALF_SIZE};

/// An axis-aligned box of 36 by 36 pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hitbox {
    pub min: DVec2,
    pub max: DVec2,
}

impl Hitbox {
    /// Creates the hitbox of a tank at `center`. Robocode stores the corner as 32-bit floats, which
    /// decides borderline collisions.
    #[inline]
    pub fn from_center(center: DVec2) -> Self {
        let corner = center - TANK_HALF_SIZE;
        let min = DVec2::new(f64::from(corner.x as f32), f64::from(corner.y as f32));
        Self { min, max: min + 2.0 * TANK_HALF_SIZE }
    }

    #[inline]
    pub fn get_corners(&self) -> [DVec2; 4] {
        let Self { min, max } = *self;
        [min, DVec2::new(min.x, max.y), max, DVec2::new(max.x, min.y)]
    }

    /// Returns whether the hitboxes overlap. Hitboxes that only touch do not.
    #[inline]
    pub fn overlaps_hitbox(&self, other: &Self) -> bool {
        (self.min.x < other.max.x)
            & (other.min.x < self.max.x)
            & (self.min.y < other.max.y)
            & (other.min.y < self.max.y)
    }

    /// Returns whether the segment from `from` to `to` intersects or touches the hitbox.
    #[inline]
    pub fn intersects_segment(&self, from: DVec2, to: DVec2) -> bool {
        if from.max(to).cmplt(self.min).any() | from.min(to).cmpgt(self.max).any() {
            return false;
        }
        // The bounding boxes overlap, so the segment's line is the only remaining separating axis.
        let direction = to - from;
        let (low, high) = (self.min - from, self.max - from);
        let (by_y, by_x) =
            (direction.x * DVec2::new(low.y, high.y), direction.y * DVec2::new(low.x, high.x));
        by_y.min_element() <= by_x.max_element() && by_x.min_element() <= by_y.max_element()
    }
}

/// The sector that a radar sweeps in one turn, from 0 to 75 degrees wide.
pub(crate) struct ScanArc {
    center: DVec2,
    /// Unit vectors along the counterclockwise and the clockwise edge.
    left: DVec2,
    right: DVec2,
}

impl ScanArc {
    #[inline]
    pub fn new(center: DVec2, from: DVec2, to: DVec2) -> Self {
        let (left, right) = if from.perp_dot(to) <= 0.0 { (from, to) } else { (to, from) };
        Self { center, left, right }
    }

    #[inline]
    pub fn intersects_hitbox(&self, hitbox: &Hitbox) -> bool {
        // Fast path: most hitboxes are far to one side of the arc, or have their center inside it.
        const HITBOX_CIRCUMRADIUS_PX: f64 = 26.0;
        let hitbox_offset = hitbox.min + TANK_HALF_SIZE - self.center;
        let (outside_left, outside_right) =
            (self.left.perp_dot(hitbox_offset), hitbox_offset.perp_dot(self.right));
        if (outside_left > HITBOX_CIRCUMRADIUS_PX) | (outside_right > HITBOX_CIRCUMRADIUS_PX) {
            return false;
        }
        (self.contains_direction(hitbox_offset) && is_in_radar_range(hitbox_offset))
            || self.intersects_outline(hitbox)
    }

    fn intersects_outline(&self, hitbox: &Hitbox) -> bool {
        let intersects_radius = |direction: DVec2| {
            hitbox.intersects_segment(self.center, self.center + direction * RADAR_RANGE)
        };
        let contains_corner = |corner: DVec2| {
            self.contains_direction(corner - self.center) && is_in_radar_range(corner - self.center)
        };
        intersects_radius(self.left)
            || intersects_radius(self.right)
            || hitbox.get_corners().into_iter().any(contains_corner)
            || [DVec2::Y, DVec2::X, DVec2::NEG_Y, DVec2::NEG_X].into_iter().any(
                |cardinal_direction| {
                    self.contains_direction(cardinal_direction)
                        && intersects_radius(cardinal_direction)
                },
            )
    }

    /// Returns whether `offset` points strictly between the edges. An arc of zero width contains no
    /// direction.
    #[inline]
    fn contains_direction(&self, offset: DVec2) -> bool {
        (self.left.perp_dot(offset) < 0.0)
            & (offset.perp_dot(self.right) < 0.0)
            & (self.left.dot(offset) > 0.0)
    }
}

#[inline]
fn is_in_radar_range(offset: DVec2) -> bool {
    offset.length_squared() < RADAR_RANGE * RADAR_RANGE
}
