//! Picking: finds the tank, bullet or wave at a point, and builds its tooltip.

use serde::Serialize;
use wavebreak_bots::diagnostics::{DebugGeometry, DebugShape, Layer};
use wavebreak_protocol::physics::{self, TANK_HALF_SIZE};
use wavebreak_protocol::{Bullet, DVec2};

use crate::pick_id::{PickId, PickKind};
use crate::tank_geometry::compute_handle_position;
use crate::visibility::{VisibleState, VisibleTank};

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Reading"))]
pub struct TooltipData {
    #[serde(rename = "target")]
    pub pick_id: PickId,
    /// The tooltip's anchor, in field pixels.
    #[serde(rename = "at")]
    pub position: [f64; 2],
    #[serde(rename = "facts")]
    pub fields: Vec<TooltipField>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct TooltipField {
    pub label: &'static str,
    pub value: f64,
    /// The unit `heading` means degrees, with 0 north and clockwise.
    pub unit: &'static str,
}

/// A visible object and its hit circle. For a wave, only the circumference is pickable.
pub(crate) struct Pickable<'a> {
    pub pick_id: PickId,
    pub center: DVec2,
    pub radius: f64,
    pub source: PickSource<'a>,
}

pub(crate) enum PickSource<'a> {
    Tank(&'a VisibleTank),
    Bullet(&'a Bullet),
    Wave { power: f64 },
}

impl VisibleState<'_> {
    /// Returns the ids of all pickable objects: tanks, then handles, bullets and waves.
    pub fn list_pick_ids(&self) -> Vec<PickId> {
        self.iter_pickables().map(|pickable| pickable.pick_id).collect()
    }

    /// Returns the nearest object within `tolerance` screen pixels of `point`. Tanks, handles and
    /// bullets take priority over waves.
    pub fn pick_at_point(&self, point: DVec2, tolerance: f64) -> Option<PickId> {
        let candidates = self.iter_pickables().map(|pickable| {
            let distance = point.distance(pickable.center) - pickable.radius;
            match pickable.pick_id.kind {
                PickKind::VirtualWave => (2, distance.abs(), pickable.pick_id),
                PickKind::Wave | PickKind::EnemyWave => (1, distance.abs(), pickable.pick_id),
                _ => (0, distance, pickable.pick_id),
            }
        });
        candidates
            .filter(|(_, distance, _)| distance * self.options.zoom <= tolerance)
            .min_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)))
            .map(|(_, _, pick_id)| pick_id)
    }

    /// Returns the tooltip of the object with `pick_id`, or `None` if that object is no longer
    /// visible.
    pub fn get_tooltip(&self, pick_id: PickId) -> Option<TooltipData> {
        let pickable = self.iter_pickables().find(|pickable| pickable.pick_id == pick_id)?;
        let mut fields = Vec::new();
        let mut add_field = |label, value, unit| fields.push(TooltipField { label, value, unit });
        let mut position = pickable.center;
        match pickable.source {
            PickSource::Tank(VisibleTank { state, scan_age: age, .. }) => {
                add_field("Energy", state.energy, "");
                add_field("x", state.motion.position.x, "px");
                add_field("y", state.motion.position.y, "px");
                add_field("Velocity", state.motion.velocity, "px/turn");
                add_field("Heading", state.motion.heading.to_degrees(), "heading");
                if let Some(age) = *age {
                    add_field("Scanned", age.into(), "turns ago");
                } else {
                    add_field("Gun heading", state.gun_heading.to_degrees(), "heading");
                    add_field("Radar heading", state.radar_heading.to_degrees(), "heading");
                    add_field("Gun heat", state.gun_heat, "");
                }
            }
            PickSource::Bullet(bullet) => {
                add_field("Power", bullet.power, "");
                add_field("Speed", physics::compute_bullet_speed(bullet.power), "px/turn");
                add_field("Heading", bullet.heading.to_degrees(), "heading");
                add_field("Damage", physics::compute_bullet_damage(bullet.power), "");
            }
            PickSource::Wave { power } => {
                let speed = physics::compute_bullet_speed(power);
                add_field("Fired in turn", pick_id.key, "");
                add_field("Power", power, "");
                add_field("Speed", speed, "px/turn");
                add_field("Radius", pickable.radius, "px");
                if let Some(target_offset) = self.find_target_offset(&pickable) {
                    position += target_offset.normalize_or_zero() * pickable.radius;
                    let remaining_turns = (target_offset.length() - pickable.radius) / speed;
                    add_field("Breaks in", remaining_turns.max(0.0).ceil(), "turns");
                }
            }
        }
        Some(TooltipData { pick_id, position: position.into(), fields })
    }

    /// Returns the vector from the origin of `wave` to the nearest tank that could be its target.
    fn find_target_offset(&self, wave: &Pickable) -> Option<DVec2> {
        let is_enemy_wave = wave.pick_id.kind == PickKind::EnemyWave;
        (self.tanks.iter())
            .filter(|tank| (tank.bot_index == wave.pick_id.bot) == is_enemy_wave)
            .map(|tank| tank.state.motion.position - wave.center)
            .min_by(|a, b| a.length().total_cmp(&b.length()))
    }

    pub(crate) fn iter_pickables(&self) -> impl Iterator<Item = Pickable<'_>> {
        let pixel_size = 1.0 / self.options.zoom;
        let tanks = (self.tanks.iter()).map(move |tank| {
            create_tank_pickable(PickKind::Tank, tank, tank.state.motion.position, TANK_HALF_SIZE)
        });
        let handles =
            (self.tanks.iter().filter(|_| self.options.is_editing_start)).map(move |tank| {
                let field = self.battle.get_world().get_rules().field.get_size();
                create_tank_pickable(
                    PickKind::Handle,
                    tank,
                    compute_handle_position(tank, pixel_size, field),
                    8.0 * pixel_size,
                )
            });
        let bullets = self.bullets.iter().map(|&bullet| Pickable {
            pick_id: PickId {
                kind: PickKind::Bullet,
                bot: bullet.owner.into(),
                key: bullet.heading,
            },
            center: bullet.position,
            radius: 4.0,
            source: PickSource::Bullet(bullet),
        });
        let waves = self
            .debug_shapes
            .iter()
            .filter_map(|(bot_index, debug_shape)| create_wave_pickable(*bot_index, debug_shape));
        tanks.chain(handles).chain(bullets).chain(waves)
    }
}

fn create_tank_pickable(
    kind: PickKind,
    tank: &VisibleTank,
    center: DVec2,
    radius: f64,
) -> Pickable<'_> {
    let pick_id = PickId { kind, bot: tank.bot_index, key: 0.0 };
    Pickable { pick_id, center, radius, source: PickSource::Tank(tank) }
}

fn create_wave_pickable(bot_index: usize, debug_shape: &DebugShape) -> Option<Pickable<'_>> {
    let DebugGeometry::Ring { center, radius, power, fire_time } = debug_shape.geometry else {
        return None;
    };
    let kind = match debug_shape.layer {
        Layer::VirtualWaves => PickKind::VirtualWave,
        Layer::EnemyWaves => PickKind::EnemyWave,
        _ => PickKind::Wave,
    };
    let pick_id = PickId { kind, bot: bot_index, key: fire_time.into() };
    Some(Pickable { pick_id, center: center.into(), radius, source: PickSource::Wave { power } })
}
