//! Draws a tank: its tracks, hull, gun, radar, trail, letter, name and energy.

use wavebreak_engine::Tank;
use wavebreak_protocol::physics::{RADAR_RANGE, START_ENERGY, TANK_HALF_SIZE};
use wavebreak_protocol::{DVec2, angle};

use super::builder::SceneBuilder;
use crate::palette::get_bot_letter;
use crate::primitives::{Color, Shape};
use crate::tank_geometry::{
    BADGE_RADIUS, BARREL_LENGTH, compute_handle_distance, compute_handle_position,
};
use crate::visibility::VisibleTank;

/// Outlines as (right, forward) offsets from the tank's center, in field pixels.
const HULL: [(f64, f64); 6] =
    [(-12.0, -16.0), (12.0, -16.0), (12.0, 11.0), (6.0, 18.0), (-6.0, 18.0), (-12.0, 11.0)];
const RADAR_DISH: [(f64, f64); 4] = [(-5.5, 3.0), (-2.5, -0.5), (2.5, -0.5), (5.5, 3.0)];
const TRACK_OFFSET: f64 = 14.0;
const TRACK_WIDTH: f64 = 8.0;
const TURRET_RADIUS: f64 = 9.5;

const TRAIL_TURNS: usize = 60;
/// A trail fades in steps of this many turns.
const TRAIL_SEGMENT_TURNS: usize = 10;

/// In screen pixels, so that labels stay legible on a small field.
const TEXT_SIZE: f64 = 12.0;
const BAR_WIDTH: f64 = 32.0;
/// Below these zoom levels, in screen pixels per field pixel, names and energy bars are hidden
/// because they would cover the battle.
const MIN_NAME_ZOOM: f64 = 0.5;
const MIN_ENERGY_BAR_ZOOM: f64 = 0.42;

impl SceneBuilder {
    pub(crate) fn draw_tank(&mut self, visible_tank: &VisibleTank, color: Color) {
        let tank = &visible_tank.state;
        let center = tank.motion.position;
        let color =
            if tank.energy > 0.0 { color } else { color.lerp_color(self.palette.background, 0.6) };
        let dark_color = color.lerp_color(Color::from_hex(0x10141c), 0.5);
        let transform_outline = |heading, outline: &[(f64, f64)]| {
            let ahead = angle::to_direction(heading);
            let transform_point =
                |&(right, forward)| center - ahead.perp() * right + ahead * forward;
            outline.iter().map(transform_point).collect()
        };
        let hull = Shape::Polygon(transform_outline(tank.motion.heading, &HULL));
        if let Some(age) = visible_tank.scan_age {
            self.fill_shape(hull.clone(), color.scale_opacity(if age == 0 { 0.45 } else { 0.15 }));
            let dash = if age == 0 { 0.0 } else { 3.0 * self.pixel_size };
            return self.stroke_dashed(hull, 1.5 * self.pixel_size, dash, color);
        }

        let track_half_length = TANK_HALF_SIZE - TRACK_WIDTH / 2.0;
        for side in [-TRACK_OFFSET, TRACK_OFFSET] {
            let track = transform_outline(
                tank.motion.heading,
                &[(side, -track_half_length), (side, track_half_length)],
            );
            self.stroke_shape(Shape::Line(track), TRACK_WIDTH, self.palette.tracks);
        }
        self.fill_shape(hull, color);

        let barrel =
            Shape::Line(transform_outline(tank.gun_heading, &[(0.0, 0.0), (0.0, BARREL_LENGTH)]));
        self.stroke_shape(barrel.clone(), 5.0, dark_color);
        self.stroke_shape(barrel, 2.0, color.lerp_color(Color::WHITE, 0.45));
        self.fill_shape(Shape::Circle { center, radius: TURRET_RADIUS }, dark_color);
        self.stroke_shape(
            Shape::Line(transform_outline(tank.radar_heading, &RADAR_DISH)),
            2.2,
            Color::WHITE,
        );
    }

    /// Draws the sector that the radar scanned in the last turn.
    pub(crate) fn draw_radar_arc(&mut self, tank: &Tank, color: Color) {
        let center = tank.state.motion.position;
        let sweep = angle::normalize_relative(tank.state.radar_heading - tank.last_radar_heading);
        let get_arc_point = |fraction: f64| {
            center + angle::to_direction(tank.last_radar_heading + sweep * fraction) * RADAR_RANGE
        };
        let sector =
            (0..=8).map(|step| get_arc_point(f64::from(step) / 8.0)).chain([center]).collect();
        self.fill_shape(Shape::Polygon(sector), color.scale_opacity(0.09));
        self.stroke_shape(
            Shape::Line(vec![center, get_arc_point(1.0)]),
            self.pixel_size,
            color.scale_opacity(0.35),
        );
    }

    /// Draws the trail up to `current_turn`. `positions` has one item per turn, starting at turn 0.
    pub(crate) fn draw_trail(
        &mut self,
        positions: impl Iterator<Item = DVec2>,
        current_turn: u32,
        color: Color,
    ) {
        let current_turn = current_turn as usize;
        let mut trail: Vec<DVec2> = positions
            .take(current_turn + 1)
            .skip(current_turn.saturating_sub(TRAIL_TURNS))
            .collect();
        trail.reverse();
        for age in (0..trail.len().saturating_sub(1)).step_by(TRAIL_SEGMENT_TURNS) {
            let segment = trail[age..trail.len().min(age + TRAIL_SEGMENT_TURNS + 1)].to_vec();
            let fade_fraction = 0.6 + 0.38 * age as f64 / TRAIL_TURNS as f64;
            let stroke_color = self
                .palette
                .get_line_color(color)
                .lerp_color(self.palette.background, fade_fraction);
            self.stroke_shape(Shape::Line(segment), 3.0 * self.pixel_size, stroke_color);
        }
    }

    /// Draws a cross at the position where a tank died.
    pub(crate) fn draw_wreck(&mut self, center: DVec2, color: Color) {
        let stroke_color = color.lerp_color(self.palette.background, 0.5);
        for arm in [DVec2::new(8.0, 8.0), DVec2::new(8.0, -8.0)] {
            self.stroke_shape(Shape::Line(vec![center - arm, center + arm]), 4.0, stroke_color);
        }
    }

    /// Draws the letter, energy and name above the tank, or below it near the top wall.
    pub(crate) fn draw_label(&mut self, visible_tank: &VisibleTank, name: &str, color: Color) {
        let (tank, pixel_size, field_size) = (&visible_tank.state, self.pixel_size, self.size);
        let center = tank.motion.position;
        let clearance = BARREL_LENGTH + (BADGE_RADIUS + 2.0) * pixel_size;
        let vertical_sign =
            if center.y + clearance + 24.0 * pixel_size < field_size.y { 1.0 } else { -1.0 };
        let y = center.y + vertical_sign * clearance;
        let clamp_x = |half_width: f64| {
            let half_width = (half_width * pixel_size).min(field_size.x / 2.0);
            center.x.clamp(half_width, field_size.x - half_width)
        };

        if 1.0 / pixel_size < MIN_ENERGY_BAR_ZOOM {
            return self.draw_badge(
                DVec2::new(clamp_x(BADGE_RADIUS), y),
                visible_tank.bot_index,
                color,
            );
        }
        let x = clamp_x(BAR_WIDTH / 2.0 + 24.0);
        let get_bar_point = |pixels: f64| DVec2::new(x + pixels * pixel_size, y);
        let create_bar = |fraction: f64| {
            Shape::Line(vec![
                get_bar_point(-BAR_WIDTH / 2.0),
                get_bar_point(BAR_WIDTH * (fraction - 0.5)),
            ])
        };
        self.draw_badge(
            get_bar_point(-BAR_WIDTH / 2.0 - BADGE_RADIUS - 5.0),
            visible_tank.bot_index,
            color,
        );
        self.stroke_shape(create_bar(1.0), 4.0 * pixel_size, color.scale_opacity(0.22));
        if tank.energy > 0.0 {
            self.stroke_shape(
                create_bar((tank.energy / START_ENERGY).min(1.0)),
                4.0 * pixel_size,
                color,
            );
        }
        let energy = format!("{}", tank.energy.ceil() as u32);
        self.draw_text(get_bar_point(BAR_WIDTH / 2.0 + 14.0), 11.0, energy, self.palette.text);

        if 1.0 / pixel_size >= MIN_NAME_ZOOM {
            let text = if tank.energy > 0.0 { name.into() } else { format!("{name} (disabled)") };
            // A scene cannot measure text, so this uses a conservative width per character.
            let x = clamp_x(0.29 * TEXT_SIZE * text.chars().count() as f64 + 2.0);
            self.draw_text(
                DVec2::new(x, y + vertical_sign * 15.0 * pixel_size),
                TEXT_SIZE,
                text,
                self.palette.text,
            );
        }
    }

    /// Draws the handle that rotates a tank while its start position is edited.
    pub(crate) fn draw_handle(&mut self, tank: &VisibleTank, color: Color) {
        let center = tank.state.motion.position;
        let orbit = Shape::Circle { center, radius: compute_handle_distance(self.pixel_size) };
        self.stroke_dashed(
            orbit,
            1.5 * self.pixel_size,
            4.0 * self.pixel_size,
            color.scale_opacity(0.6),
        );
        self.draw_badge(
            compute_handle_position(tank, self.pixel_size, self.size),
            tank.bot_index,
            color,
        );
    }

    fn draw_badge(&mut self, center: DVec2, bot_index: usize, color: Color) {
        self.fill_shape(Shape::Circle { center, radius: BADGE_RADIUS * self.pixel_size }, color);
        self.draw_text(center, 10.0, get_bot_letter(bot_index).into(), color.get_contrast_color());
    }
}
