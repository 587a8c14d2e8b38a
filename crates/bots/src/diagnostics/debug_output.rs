//! A bot's debug output: shapes and inspector data. The output describes meaning, and the renderer
//! decides appearance.

use std::fmt::Write;

use serde::Serialize;
use wavebreak_protocol::DVec2;

use super::InspectorData;

/// A bot's debug output.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Explanation"))]
pub struct DebugOutput {
    #[serde(rename = "marks")]
    #[cfg_attr(feature = "typescript", ts(type = "Array<Mark>"))]
    pub shapes: Vec<DebugShape>,
    pub panels: Vec<InspectorData>,
    #[serde(skip)]
    should_skip_panels: bool,
    /// The setup path of the part that is writing. Stays empty if panels are skipped.
    #[serde(skip)]
    setup_path: String,
}

/// A debug shape to draw on the field.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct DebugShape {
    pub layer: Layer,
    /// Importance relative to the other shapes in the layer, from 0 to 1.
    pub strength: f64,
    /// The color as 0xrrggbb, if a script set one.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub color: Option<u32>,
    #[serde(flatten)]
    pub geometry: DebugGeometry,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Layer {
    /// The waves of the bot's own shots.
    Waves,
    VirtualWaves,
    /// The angles that the target can reach, marked at GuessFactors -1, 0 and +1.
    Escape,
    /// The gun's factor array.
    Factors,
    /// The bullet that each gun of an array would have fired.
    VirtualBullets,
    /// The enemy path that the gun predicts.
    Prediction,
    /// The enemy waves that the bot has detected.
    EnemyWaves,
    /// The drive's factor array along the enemy waves.
    Danger,
    /// Bullet shadows: the intervals of enemy waves that the bot's own bullets make safe.
    Shadows,
    /// Paths and destinations that the drive evaluated. Lower danger gives higher `strength`.
    Candidates,
    /// The path that the drive chose.
    Plan,
    /// The shapes that a script draws in `onPaint`.
    Drawing,
}

/// Field coordinates, in pixels.
pub type Point = [f64; 2];

/// The geometry of a debug shape. Headings are in radians, clockwise from north, and are not
/// normalized, so that arcs span the shorter angle.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "shape", rename_all = "kebab-case")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum DebugGeometry {
    /// The front of a wave.
    Ring {
        #[serde(rename = "centre")]
        center: Point,
        radius: f64,
        power: f64,
        fire_time: u32,
    },
    Arc {
        #[serde(rename = "centre")]
        center: Point,
        radius: f64,
        from: f64,
        to: f64,
    },
    /// A curve along an arc: at each heading, a value from 0 to 1.
    Profile {
        #[serde(rename = "centre")]
        center: Point,
        radius: f64,
        headings: Vec<f64>,
        values: Vec<f32>,
    },
    Path {
        points: Vec<Point>,
    },
    Dot {
        #[serde(rename = "at")]
        position: Point,
    },
    Label {
        #[serde(rename = "at")]
        position: Point,
        text: String,
    },
}

impl DebugOutput {
    /// Creates an output that ignores panels, for drawing the field, which happens far more often
    /// than updating the inspectors.
    pub fn new_shapes_only() -> Self {
        Self { should_skip_panels: true, ..Self::default() }
    }

    pub fn add_panel<P: Into<Option<InspectorData>>>(&mut self, create_panel: impl FnOnce() -> P) {
        if !self.should_skip_panels {
            self.panels.extend(create_panel().into());
        }
    }

    /// Adds a panel of the part that is writing. `create_panel` receives that part's setup path.
    pub fn add_part_panel<P: Into<Option<InspectorData>>>(
        &mut self,
        create_panel: impl FnOnce(String) -> P,
    ) {
        if !self.should_skip_panels {
            self.panels.extend(create_panel(self.setup_path.clone()).into());
        }
    }

    /// Calls `write_output` for the part nested under `key` of the current part, at `index` if that key
    /// holds a list. It is not generic, so that all callers share one copy in a figure's wasm.
    #[inline(never)]
    pub fn write_nested_part(
        &mut self,
        key: &str,
        index: Option<usize>,
        write_output: &dyn Fn(&mut Self),
    ) {
        let parent_length = self.setup_path.len();
        if !self.should_skip_panels {
            let separator = if parent_length == 0 { "" } else { "." };
            _ = write!(self.setup_path, "{separator}{key}");
            if let Some(index) = index {
                _ = write!(self.setup_path, "[{index}]");
            }
        }
        write_output(self);
        self.setup_path.truncate(parent_length);
    }

    /// Keeps the panels that `write_output` adds and discards its shapes.
    pub fn write_panels_only(&mut self, write_output: impl FnOnce(&mut Self)) {
        if !self.should_skip_panels {
            let shape_count = self.shapes.len();
            write_output(self);
            self.shapes.truncate(shape_count);
        }
    }

    pub fn add_shape(&mut self, layer: Layer, strength: f64, geometry: DebugGeometry) {
        self.shapes.push(DebugShape { layer, strength, color: None, geometry });
    }

    pub fn add_path(
        &mut self,
        layer: Layer,
        strength: f64,
        points: impl IntoIterator<Item = DVec2>,
    ) {
        self.add_shape(
            layer,
            strength,
            DebugGeometry::Path { points: points.into_iter().map(Point::from).collect() },
        );
    }
}
