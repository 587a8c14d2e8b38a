//! Draws bullets and their impacts. The size of both increases with the bullet's power.

use wavebreak_core::{BulletImpact, ImpactKind};
use wavebreak_protocol::Bullet;

use super::builder::SceneBuilder;
use crate::primitives::{Color, Shape};

/// The number of turns for which an impact is drawn.
const EXPLOSION_DURATION_TURNS: u32 = 14;

impl SceneBuilder {
    pub(crate) fn draw_bullet(&mut self, bullet: &Bullet, color: Color) {
        let color = self.palette.get_line_color(color);
        let radius = (2.4 + 0.8 * bullet.power).max(2.5 * self.pixel_size);
        let tail = vec![bullet.position - bullet.velocity, bullet.position];
        self.stroke_shape(Shape::Line(tail), radius, color.scale_opacity(0.35));
        self.fill_shape(Shape::Circle { center: bullet.position, radius }, color);
        // In a duel, hollow and solid bullets identify their owner without color.
        if bullet.owner % 2 == 1 {
            let core = Shape::Circle { center: bullet.position, radius: 0.45 * radius };
            self.fill_shape(core, self.palette.background);
        }
    }

    /// Draws an explosion in the shooter's `color`, `age` turns after the impact.
    pub(crate) fn draw_impact(&mut self, hit: &BulletImpact, age: u32, color: Color) {
        if age >= EXPLOSION_DURATION_TURNS {
            return;
        }
        let remaining_fraction = 1.0 - f64::from(age) / f64::from(EXPLOSION_DURATION_TURNS);
        let max_expansion = match hit.kind {
            ImpactKind::Tank { .. } => 14.0 + 6.0 * hit.power,
            ImpactKind::Bullet => 9.0,
        };
        let explosion = Shape::Circle {
            center: hit.position,
            radius: 4.0 + max_expansion * (1.0 - remaining_fraction * remaining_fraction),
        };
        self.fill_shape(explosion.clone(), color.scale_opacity(0.35 * remaining_fraction));
        self.stroke_shape(
            explosion,
            2.0 * self.pixel_size,
            color.scale_opacity(remaining_fraction),
        );
    }
}
