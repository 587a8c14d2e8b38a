//! Collects draw commands, and draws the background.

use wavebreak_protocol::DVec2;

use crate::palette::Palette;
use crate::primitives::{Color, DrawCommand, Shape, Style};

/// The distance between grid lines, in field pixels.
const GRID_SPACING_PIXELS: usize = 100;

/// Builds a scene. Each sibling module adds the methods that draw one type of object.
pub(crate) struct SceneBuilder {
    /// The size of the battlefield.
    pub size: DVec2,
    pub draw_commands: Vec<DrawCommand>,
    pub palette: Palette,
    /// The size of one screen pixel, in field pixels.
    pub pixel_size: f64,
}

impl SceneBuilder {
    pub fn draw_background(&mut self) {
        let size = self.size;
        let corners = vec![DVec2::ZERO, size.with_y(0.0), size, size.with_x(0.0)];
        self.fill_shape(Shape::Polygon(corners), self.palette.background);
        for (offset_axis, line_axis) in [(DVec2::X, DVec2::Y), (DVec2::Y, DVec2::X)] {
            for offset in
                (GRID_SPACING_PIXELS..size.dot(offset_axis) as usize).step_by(GRID_SPACING_PIXELS)
            {
                let start = offset_axis * offset as f64;
                let line = Shape::Line(vec![start, start + line_axis * size]);
                self.stroke_shape(line, self.pixel_size, self.palette.grid);
            }
        }
    }

    pub(super) fn fill_shape(&mut self, shape: Shape, color: Color) {
        self.draw_commands.push(DrawCommand { shape, style: Style::Fill, color });
    }

    pub(super) fn stroke_shape(&mut self, shape: Shape, width: f64, color: Color) {
        self.stroke_dashed(shape, width, 0.0, color);
    }

    pub(super) fn stroke_dashed(&mut self, shape: Shape, width: f64, dash: f64, color: Color) {
        self.draw_commands.push(DrawCommand { shape, style: Style::Stroke { width, dash }, color });
    }

    /// Draws `text` centered at `position`, `size` screen pixels high.
    pub(super) fn draw_text(&mut self, position: DVec2, size: f64, text: String, color: Color) {
        let size = size * self.pixel_size;
        self.fill_shape(
            Shape::Text { position: position - DVec2::Y * 0.36 * size, size, text },
            color,
        );
    }
}
