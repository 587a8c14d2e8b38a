//! Draws a bot's debug shapes, with the color and stroke style of their layer.

use wavebreak_bots::diagnostics::{DebugGeometry, DebugShape, Layer};
use wavebreak_protocol::{DVec2, angle};

use super::builder::SceneBuilder;
use crate::overlay::Overlay;
use crate::primitives::{Color, Shape};

/// The radial height of a factor array's highest bin above its wave, in field pixels.
const PROFILE_HEIGHT_PIXELS: f64 = 38.0;

/// Returns a layer's line width and dash length, in screen pixels, and its opacity.
fn get_stroke_style(layer: Layer) -> (f64, f64, f64) {
    match layer {
        Layer::Waves => (1.25, 0.0, 0.5),
        Layer::VirtualWaves => (1.0, 0.0, 0.1),
        Layer::Escape => (1.25, 0.0, 0.55),
        Layer::Factors | Layer::Danger => (1.5, 0.0, 0.95),
        Layer::Plan => (3.0, 0.0, 0.95),
        Layer::Prediction => (1.5, 4.0, 0.8),
        Layer::VirtualBullets => (1.0, 0.0, 0.8),
        Layer::Candidates => (1.5, 0.0, 0.6),
        Layer::EnemyWaves => (1.25, 5.0, 0.55),
        Layer::Drawing => (1.5, 0.0, 0.9),
        Layer::Shadows => (6.0, 0.0, 0.9),
    }
}

impl SceneBuilder {
    pub(crate) fn draw_debug_shape(&mut self, debug_shape: &DebugShape, bot_color: Color) {
        let color_role = Overlay::DebugLayer(debug_shape.layer).get_color_role();
        let color = color_role.map_or(self.palette.get_line_color(bot_color), |color_role| {
            self.palette.theme.get_role_color(color_role)
        });
        let color = debug_shape.color.map_or(color, Color::from_hex);
        let (width, dash, opacity) = get_stroke_style(debug_shape.layer);
        let (width, dash) = (width * self.pixel_size, dash * self.pixel_size);
        // A shape of strength 0 keeps 20% of the layer's opacity, so it stays visible.
        let stroke_color =
            color.scale_opacity(opacity * (0.2 + 0.8 * debug_shape.strength.clamp(0.0, 1.0)));
        match debug_shape.geometry {
            DebugGeometry::Ring { center, radius, .. } => {
                let ring = Shape::Circle { center: center.into(), radius: radius.max(0.0) };
                self.stroke_dashed(ring, width, dash, stroke_color);
            }
            DebugGeometry::Arc { center, radius, from: start_angle, to: end_angle } => {
                let (start_angle, sweep) =
                    (start_angle.min(end_angle), (end_angle - start_angle).abs());
                let arc = Shape::Arc {
                    center: center.into(),
                    radius: radius.max(0.0),
                    start_angle,
                    sweep,
                };
                self.stroke_dashed(arc, width, dash, stroke_color);
            }
            DebugGeometry::Profile { center, radius, ref headings, ref values } => {
                // The height is limited to a quarter of the radius, or the curve on a small wave
                // would be a spike. Danger is drawn inside its wave, so that it does not overlap
                // the shooter's factors.
                let height_sign = if debug_shape.layer == Layer::Danger { -1.0 } else { 1.0 };
                let height = height_sign * PROFILE_HEIGHT_PIXELS.min(radius / 4.0);
                let directions: Vec<DVec2> =
                    headings.iter().map(|&heading| angle::to_direction(heading)).collect();
                let get_point = |direction: &DVec2, height| {
                    DVec2::from(center) + *direction * (radius + height)
                };
                let curve: Vec<DVec2> = (directions.iter().zip(values))
                    .map(|(direction, &value)| get_point(direction, height * f64::from(value)))
                    .collect();
                let baseline = directions.iter().rev().map(|direction| get_point(direction, 0.0));
                self.fill_shape(
                    Shape::Polygon(curve.iter().copied().chain(baseline).collect()),
                    stroke_color.scale_opacity(0.3),
                );
                self.stroke_shape(Shape::Line(curve), width, stroke_color);
            }
            DebugGeometry::Path { ref points } => {
                let line = Shape::Line(points.iter().copied().map(DVec2::from).collect());
                self.stroke_dashed(line, width, dash, stroke_color);
            }
            DebugGeometry::Dot { position } if debug_shape.layer == Layer::VirtualBullets => {
                let ring =
                    Shape::Circle { center: position.into(), radius: 4.0 + 3.0 * self.pixel_size };
                self.stroke_shape(ring, 1.5 * self.pixel_size, stroke_color);
            }
            DebugGeometry::Dot { position } => {
                let radius = width + 1.5 * self.pixel_size;
                self.fill_shape(Shape::Circle { center: position.into(), radius }, stroke_color);
            }
            DebugGeometry::Label { position, ref text } => {
                // A label outside the battlefield is clamped to it, where it still marks the end of
                // its line.
                let margin = DVec2::splat(10.0 * self.pixel_size);
                let position = DVec2::from(position).max(margin).min(self.size - margin);
                self.draw_text(
                    position,
                    12.0,
                    text.clone(),
                    color.scale_opacity(debug_shape.strength),
                );
            }
        }
    }
}
