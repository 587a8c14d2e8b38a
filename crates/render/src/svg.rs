//! Writes a [`Scene`] as SVG, using only basic elements and attributes, which any wiki's renderer
//! supports.

use std::f64::consts::TAU;

use wavebreak_core::BattleSession;
use wavebreak_protocol::DVec2;

use crate::primitives::{DrawCommand, Shape, Style};
use crate::scene::Scene;

impl Scene {
    /// Returns the SVG of this scene, which must be that of `battle`, at `zoom` times the
    /// battlefield's size.
    pub fn to_svg(&self, battle: &BattleSession, zoom: f64) -> String {
        let ([width, height], output_size) = (self.size.to_array(), (self.size * zoom).round());
        let time = battle.get_time();
        let title =
            format!("{}: round {}, turn {}", battle.get_names().join(" v "), time.round, time.turn);
        let elements: String =
            self.draw_commands.iter().map(|command| self.format_element(command) + "\n").collect();
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{}\" height=\"{}\" \
             viewBox=\"0 0 {width} {height}\" role=\"img\" font-family=\"Inter, system-ui, sans-serif\" \
             font-weight=\"600\" text-anchor=\"middle\" stroke-linecap=\"round\" \
             stroke-linejoin=\"round\">\n<title>{}</title>\n{elements}</svg>\n",
            output_size.x,
            output_size.y,
            escape_xml(&title)
        )
    }

    fn format_element(&self, DrawCommand { shape, style, color }: &DrawCommand) -> String {
        let (rgb, opacity) = color.to_rgb_and_opacity();
        let mut paint = match *style {
            Style::Fill => format!("fill=\"{rgb}\""),
            Style::Stroke { width, dash } => {
                let dashes = if dash > 0.0 {
                    format!(" stroke-dasharray=\"{}\"", round_value(dash))
                } else {
                    String::new()
                };
                format!(
                    "fill=\"none\" stroke=\"{rgb}\" stroke-width=\"{}\"{dashes}",
                    round_value(width)
                )
            }
        };
        if opacity < 1.0 {
            paint += &format!(" opacity=\"{}\"", round_value(opacity));
        }
        let flip_y =
            |position: DVec2| (round_value(position.x), round_value(self.size.y - position.y));
        let format_point =
            |position: DVec2| format!("{},{}", flip_y(position).0, flip_y(position).1);
        let format_points = |vertices: &[DVec2]| {
            vertices.iter().map(|&position| format_point(position)).collect::<Vec<_>>().join(" ")
        };
        match shape {
            Shape::Line(vertices) => {
                format!("<polyline points=\"{}\" {paint}/>", format_points(vertices))
            }
            Shape::Polygon(vertices) => {
                format!("<polygon points=\"{}\" {paint}/>", format_points(vertices))
            }
            Shape::Circle { center, radius } => {
                let (x, y) = flip_y(*center);
                format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"{}\" {paint}/>", round_value(*radius))
            }
            &Shape::Arc { center, radius, start_angle, sweep } => {
                let format_arc_point = |fraction: f64| {
                    let (sin, cos) = libm::sincos(start_angle + fraction * sweep.min(TAU));
                    format_point(center + radius * DVec2::new(sin, cos))
                };
                // Two half arcs, because one SVG arc cannot draw a full circle.
                let half_arc = format!("A{0},{0} 0 0 1 ", round_value(radius));
                format!(
                    "<path d=\"M{}{half_arc}{}{half_arc}{}\" {paint}/>",
                    format_arc_point(0.0),
                    format_arc_point(0.5),
                    format_arc_point(1.0)
                )
            }
            Shape::Text { position, size, text } => {
                let ((x, y), size) = (flip_y(*position), round_value(*size));
                format!(
                    "<text x=\"{x}\" y=\"{y}\" font-size=\"{size}\" {paint}>{}</text>",
                    escape_xml(text)
                )
            }
        }
    }
}

fn round_value(number: f64) -> f64 {
    (number * 100.0).round() / 100.0 + 0.0
}

/// Escapes `text` for XML. U+FFFE and U+FFFF are replaced, because XML forbids them even when
/// escaped.
fn escape_xml(text: &str) -> String {
    let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    text.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}
