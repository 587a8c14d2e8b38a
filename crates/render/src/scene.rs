//! Builds a [`Scene`]: selects the objects to draw and their painting order.

use wavebreak_core::{BattleSession, RoundHistory};
use wavebreak_protocol::DVec2;

use crate::draw::SceneBuilder;
use crate::overlay::Overlay;
use crate::palette::get_bot_colors;
use crate::primitives::DrawCommand;
use crate::render_options::RenderOptions;
use crate::visibility::VisibleState;

pub struct Scene {
    /// The size of the battlefield. A renderer clips to it.
    pub size: DVec2,
    /// In painting order, back to front.
    pub draw_commands: Vec<DrawCommand>,
}

impl Scene {
    /// Builds the scene. Trails are drawn from `round_history`, which must be that of the current
    /// round.
    pub fn new(
        battle: &BattleSession,
        round_history: Option<&RoundHistory>,
        options: &RenderOptions,
    ) -> Self {
        let world = battle.get_world();
        let visible_state = VisibleState::new(battle, options);
        let colors = get_bot_colors(battle);
        let mut builder = SceneBuilder {
            size: world.get_rules().field.get_size(),
            draw_commands: Vec::new(),
            palette: options.theme.get_palette(),
            pixel_size: 1.0 / options.zoom,
        };

        builder.draw_background();
        for &(bot_index, position) in &visible_state.wrecks {
            builder.draw_wreck(position, colors[bot_index]);
        }
        for tank in visible_state.tanks.iter().filter(|tank| tank.scan_age.is_none()) {
            if options.is_overlay_enabled(tank.bot_index, Overlay::Radar) {
                builder.draw_radar_arc(&world.get_tanks()[tank.bot_index], colors[tank.bot_index]);
            }
            if let Some(round_history) =
                round_history.filter(|_| options.is_overlay_enabled(tank.bot_index, Overlay::Trail))
            {
                builder.draw_trail(
                    round_history.iter_positions(tank.bot_index),
                    world.get_time(),
                    colors[tank.bot_index],
                );
            }
        }
        for (bot_index, debug_shape) in &visible_state.debug_shapes {
            builder.draw_debug_shape(debug_shape, colors[*bot_index]);
        }
        if let Some(focus) = options.highlighted_id {
            builder.draw_highlight(&visible_state, focus, &colors);
        }
        for tank in &visible_state.tanks {
            builder.draw_tank(tank, colors[tank.bot_index]);
        }
        for bullet in &visible_state.bullets {
            builder.draw_bullet(bullet, colors[usize::from(bullet.owner)]);
        }
        for hit in &visible_state.hits {
            builder.draw_impact(hit, world.get_time() - hit.turn, colors[usize::from(hit.owner)]);
        }
        for tank in &visible_state.tanks {
            if options.is_editing_start {
                builder.draw_handle(tank, colors[tank.bot_index]);
            } else {
                builder.draw_label(
                    tank,
                    &battle.get_names()[tank.bot_index],
                    colors[tank.bot_index],
                );
            }
        }
        Self { size: builder.size, draw_commands: builder.draw_commands }
    }
}
