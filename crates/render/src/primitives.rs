//! The primitives of a scene.
//!
//! Points and lengths are in field pixels, with the origin bottom left and y up. Angles are
//! headings: radians, 0 north, clockwise. Each primitive maps to exactly one canvas path or one SVG
//! element.

use std::fmt;

use wavebreak_protocol::DVec2;

#[derive(Clone, Debug, PartialEq)]
pub struct DrawCommand {
    pub shape: Shape,
    pub style: Style,
    pub color: Color,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    /// An open polyline.
    Line(Vec<DVec2>),
    /// A closed polyline.
    Polygon(Vec<DVec2>),
    Circle {
        center: DVec2,
        radius: f64,
    },
    /// A circular arc, clockwise from `start_angle` through `sweep`, which is not negative.
    Arc {
        center: DVec2,
        radius: f64,
        start_angle: f64,
        sweep: f64,
    },
    /// One line of sans-serif text, `size` high, with the center of its baseline at `position`.
    Text {
        position: DVec2,
        size: f64,
        text: String,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Style {
    Fill,
    /// A stroke with round caps and joins.
    Stroke {
        width: f64,
        /// The length of each dash and of each gap. Zero draws a solid line.
        dash: f64,
    },
}

/// An sRGB color. `Display` formats it as `#rrggbbaa`, as in CSS and SVG.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Color {
    rgb: [u8; 3],
    alpha: u8,
}

impl Color {
    pub const WHITE: Self = Self::from_hex(0xffffff);

    /// Creates an opaque color from `0xrrggbb`.
    pub const fn from_hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self { rgb: [red, green, blue], alpha: u8::MAX }
    }

    /// Returns this color with its opacity multiplied by `opacity`, from 0 to 1.
    pub fn scale_opacity(self, opacity: f64) -> Self {
        Self { alpha: (f64::from(self.alpha) * opacity) as u8, ..self }
    }

    /// Returns `#rrggbb` and an opacity from 0 to 1, for SVG renderers that do not support
    /// `#rrggbbaa`.
    pub fn to_rgb_and_opacity(self) -> (String, f64) {
        (self.to_string()[..7].into(), f64::from(self.alpha) / 255.0)
    }

    /// Returns black or white, whichever has the higher WCAG contrast ratio against this color.
    pub fn get_contrast_color(self) -> Self {
        let linearize_channel =
            |channel: u8| libm::pow((f64::from(channel) / 255.0 + 0.055) / 1.055, 2.4);
        let [red, green, blue] = self.rgb.map(linearize_channel);
        let luminance = 0.2126 * red + 0.7152 * green + 0.0722 * blue;
        if luminance > 0.179 { Self::from_hex(0) } else { Self::WHITE }
    }

    /// Interpolates linearly from this color to `other` by `fraction`, from 0 to 1.
    pub fn lerp_color(self, other: Self, fraction: f64) -> Self {
        let lerp_channel = |channel: usize| {
            f64::from(self.rgb[channel]) * (1.0 - fraction)
                + f64::from(other.rgb[channel]) * fraction
        };
        Self { rgb: std::array::from_fn(|channel| lerp_channel(channel).round() as u8), ..self }
    }
}

impl fmt::Display for Color {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.rgb;
        write!(formatter, "#{:08x}", u32::from_be_bytes([red, green, blue, self.alpha]))
    }
}
