//! The settings that are constant for a whole battle.

use glam::DVec2;

use crate::physics::{BULLET_RADIUS, TANK_HALF_SIZE};

/// The maximum number of tanks in one battle.
pub const MAX_TANKS: u8 = 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BattleRules {
    pub field: Battlefield,
    pub robot_count: u8,
    pub round_count: u32,
    /// Gun heat lost each turn.
    pub gun_cooling_rate: f64,
    /// The number of turns without significant damage before every tank starts to lose energy.
    pub inactivity_time: u32,
}

/// The battlefield, in pixels. The origin is bottom left and y points up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Battlefield {
    pub width: f64,
    pub height: f64,
}

impl Battlefield {
    #[inline]
    pub fn get_size(self) -> DVec2 {
        DVec2::new(self.width, self.height)
    }

    #[inline]
    pub fn get_center(self) -> DVec2 {
        self.get_size() / 2.0
    }

    /// Returns `point` reflected through the center of the field.
    #[inline]
    pub fn reflect_point(self, point: DVec2) -> DVec2 {
        self.get_size() - point
    }

    /// Returns whether `point` is at least `margin` from every wall.
    #[inline]
    pub fn contains_point(self, point: DVec2, margin: f64) -> bool {
        (point.x >= margin)
            & (point.y >= margin)
            & (point.x <= self.width - margin)
            & (point.y <= self.height - margin)
    }

    /// Returns the point nearest to `point` that is at least `margin` from every wall.
    #[inline]
    pub fn clamp_point(self, point: DVec2, margin: f64) -> DVec2 {
        point.max(DVec2::splat(margin)).min(self.get_size() - margin)
    }

    /// Returns whether a tank at `center` is entirely inside the field.
    #[inline]
    pub fn contains_tank(self, center: DVec2) -> bool {
        self.contains_point(center, TANK_HALF_SIZE)
    }

    /// Returns whether a bullet whose step ends at `point` has hit a wall.
    #[inline]
    pub fn is_bullet_at_wall(self, point: DVec2) -> bool {
        (point.x - BULLET_RADIUS <= 0.0)
            | (point.y - BULLET_RADIUS <= 0.0)
            | (point.x + BULLET_RADIUS >= self.width)
            | (point.y + BULLET_RADIUS >= self.height)
    }
}
