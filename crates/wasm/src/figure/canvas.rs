//! Draws a [`Scene`] on a 2D canvas.
//!
//! Invariant: the scene decides what is visible. This module only translates its draw commands.

use std::f64::consts::{FRAC_PI_2, TAU};

use wasm_bindgen::JsValue;
use wavebreak_render::{Color, DrawCommand, Scene, Shape, Style};
use web_sys::CanvasRenderingContext2d as Context;

/// The site loads the first font. A figure on another site uses the fallbacks.
const FONTS: &str = "'Inter Variable', system-ui, sans-serif";

/// Clears a canvas of `width` by `height` and draws `scene` centered on it, at `scale` canvas
/// pixels per field pixel.
pub fn draw_scene(
    context: &Context,
    (width, height): (f64, f64),
    scale: f64,
    scene: &Scene,
) -> Result<(), JsValue> {
    context.save();
    let result = (|| {
        context.reset_transform()?;
        context.clear_rect(0.0, 0.0, width, height);
        let size = scene.size;
        // The origin is at the bottom left. Each y is negated when drawn, because a mirroring
        // transform would also mirror the text.
        let (left, bottom) = ((width - size.x * scale) / 2.0, (height + size.y * scale) / 2.0);
        context.set_transform(scale, 0.0, 0.0, scale, left, bottom)?;
        context.begin_path();
        context.rect(0.0, -size.y, size.x, size.y);
        context.clip();
        context.set_line_cap("round");
        context.set_line_join("round");
        context.set_text_align("center");
        let mut renderer =
            CanvasRenderer { context, fill: None, stroke: None, line: None, font_size: None };
        scene.draw_commands.iter().try_for_each(|command| renderer.draw_command(command))
    })();
    context.restore();
    result
}

/// A context with a cache of its style properties. Setting one is slow, because the browser parses
/// the value.
struct CanvasRenderer<'a> {
    context: &'a Context,
    fill: Option<Color>,
    stroke: Option<Color>,
    /// The line width and the dash length.
    line: Option<(f64, f64)>,
    font_size: Option<f64>,
}

impl CanvasRenderer<'_> {
    fn draw_command(&mut self, command: &DrawCommand) -> Result<(), JsValue> {
        let context = self.context;
        self.apply_style(command.style, command.color)?;
        context.begin_path();
        match &command.shape {
            Shape::Line(points) => {
                points.iter().for_each(|point| context.line_to(point.x, -point.y))
            }
            Shape::Polygon(points) => {
                points.iter().for_each(|point| context.line_to(point.x, -point.y));
                context.close_path();
            }
            Shape::Circle { center, radius } => {
                context.arc(center.x, -center.y, *radius, 0.0, TAU)?;
            }
            Shape::Arc { center, radius, start_angle, sweep } => {
                // A canvas also measures clockwise, but from the east.
                let start = start_angle - FRAC_PI_2;
                context.arc(center.x, -center.y, *radius, start, start + sweep)?;
            }
            Shape::Text { position, size, text } => {
                if self.font_size.replace(*size) != Some(*size) {
                    context.set_font(&format!("600 {size:.1}px {FONTS}"));
                }
                return match command.style {
                    Style::Fill => context.fill_text(text, position.x, -position.y),
                    Style::Stroke { .. } => context.stroke_text(text, position.x, -position.y),
                };
            }
        }
        match command.style {
            Style::Fill => context.fill(),
            Style::Stroke { .. } => context.stroke(),
        }
        Ok(())
    }

    fn apply_style(&mut self, style: Style, color: Color) -> Result<(), JsValue> {
        match style {
            Style::Fill => {
                if self.fill.replace(color) != Some(color) {
                    self.context.set_fill_style_str(&color.to_string());
                }
            }
            Style::Stroke { width, dash } => {
                let previous = self.line.replace((width, dash));
                if previous.map(|(width, _)| width) != Some(width) {
                    self.context.set_line_width(width);
                }
                if previous.map_or(0.0, |(_, dash)| dash) != dash {
                    let dashes = (dash > 0.0).then(|| JsValue::from(dash));
                    self.context.set_line_dash(&js_sys::Array::from_iter(dashes))?;
                }
                if self.stroke.replace(color) != Some(color) {
                    self.context.set_stroke_style_str(&color.to_string());
                }
            }
        }
        Ok(())
    }
}
