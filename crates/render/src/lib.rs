//! One frame of a battle, as a list of draw commands that any renderer can execute.
//!
//! This crate determines everything that is drawn on the battlefield, so canvas and SVG output
//! match. The entry point is [`Scene::new`]. A scene never modifies its battle and depends only on
//! the battle's current state, so seeking and playing to a turn give the same scene.

mod draw;
mod overlay;
mod palette;
mod pick_id;
mod picking;
mod primitives;
mod render_options;
mod scene;
mod svg;
mod tank_geometry;
#[cfg(test)]
mod tests;
mod visibility;

pub use overlay::{OVERLAYS, Overlay, OverlayInfo};
pub use palette::{ColorRole, Theme, get_bot_colors, get_bot_letter};
pub use pick_id::{PickId, PickKind};
pub use picking::{TooltipData, TooltipField};
pub use primitives::{Color, DrawCommand, Shape, Style};
pub use render_options::RenderOptions;
pub use scene::Scene;
pub use visibility::VisibleState;
