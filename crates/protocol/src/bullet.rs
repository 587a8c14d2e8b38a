//! A bullet, and the collision test between two bullets.

use glam::DVec2;
use serde::ser::{Serialize, SerializeStruct, Serializer};

use crate::{RobotId, angle, physics};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bullet {
    id: u32,
    pub owner: RobotId,
    pub position: DVec2,
    pub heading: f64,
    pub power: f64,
    /// Pixels per turn along each axis.
    pub velocity: DVec2,
    /// The position at the start of the last step.
    pub previous_position: DVec2,
}

impl Bullet {
    /// Creates a bullet reported by another engine.
    pub fn from_external(owner: RobotId, position: DVec2, heading: f64, power: f64) -> Self {
        Self::new(0, owner, position, heading, power)
    }

    /// Creates the bullet with sequence number `id` in its round.
    #[inline]
    pub fn new(id: u32, owner: RobotId, position: DVec2, heading: f64, power: f64) -> Self {
        let velocity = angle::to_direction(heading) * physics::compute_bullet_speed(power);
        Self { id, owner, position, heading, power, velocity, previous_position: position }
    }

    /// Returns a copy of the bullet at `position`.
    #[inline]
    pub fn with_position(self, position: DVec2) -> Self {
        Self { position, ..self }
    }

    /// Returns the bullet's index among all robots' shots in the round. This is for the engine: it
    /// reveals the enemy's shot count, so the codec omits it and a controller must not read it.
    #[inline]
    pub fn get_sequence_number(&self) -> u32 {
        self.id
    }

    /// Returns whether the last steps of the two bullets started within two maximum step lengths,
    /// which crossing requires.
    #[inline]
    pub fn is_near(&self, other: &Self) -> bool {
        const MAX_COLLISION_DISTANCE_PX: f64 = 40.0;
        self.previous_position.distance_squared(other.previous_position)
            <= MAX_COLLISION_DISTANCE_PX * MAX_COLLISION_DISTANCE_PX
    }

    /// Returns whether the last steps of the two bullets intersect. Parallel steps never do, nor
    /// does a bullet that has not moved yet.
    #[inline]
    pub fn crosses_bullet(&self, other: &Self) -> bool {
        let start_offset = other.previous_position - self.previous_position;
        let (other_step, own_step) =
            (other.position - other.previous_position, self.position - self.previous_position);
        let cross_product = other_step.perp_dot(own_step);
        let is_on_step =
            |step: DVec2| (0.0..=1.0).contains(&(step.perp_dot(start_offset) / cross_product));
        is_on_step(own_step) && is_on_step(other_step)
    }
}

/// Serializes in the trace format.
impl Serialize for Bullet {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Bullet", 6)?;
        fields.serialize_field("id", &self.id)?;
        fields.serialize_field("owner", &self.owner)?;
        fields.serialize_field("x", &self.position.x)?;
        fields.serialize_field("y", &self.position.y)?;
        fields.serialize_field("heading", &self.heading)?;
        fields.serialize_field("power", &self.power)?;
        fields.end()
    }
}
