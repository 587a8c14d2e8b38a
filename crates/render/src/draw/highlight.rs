//! Draws the highlight of a picked object.

use super::builder::SceneBuilder;
use crate::pick_id::PickId;
use crate::picking::PickSource;
use crate::primitives::{Color, Shape};
use crate::visibility::VisibleState;

impl SceneBuilder {
    pub(crate) fn draw_highlight(
        &mut self,
        visible_state: &VisibleState,
        pick_id: PickId,
        colors: &[Color],
    ) {
        let Some(pickable) =
            visible_state.iter_pickables().find(|pickable| pickable.pick_id == pick_id)
        else {
            return;
        };
        let (center, color) = (pickable.center, colors[pick_id.bot]);
        if let PickSource::Wave { .. } = pickable.source {
            let outline = Shape::Circle { center, radius: pickable.radius.max(0.0) };
            self.stroke_shape(outline, 2.5 * self.pixel_size, color);
            self.fill_shape(Shape::Circle { center, radius: 3.0 * self.pixel_size }, color);
        } else {
            let halo =
                Shape::Circle { center, radius: 1.4 * pickable.radius + 4.0 * self.pixel_size };
            self.fill_shape(halo, color.scale_opacity(0.22));
        }
    }
}
