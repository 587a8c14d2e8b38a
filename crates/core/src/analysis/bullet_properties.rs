//! The properties of a bullet as a function of its power, for lessons and calculators.

use serde::Serialize;
use wavebreak_protocol::physics;

/// The properties of a bullet of one power.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Shot"))]
pub struct BulletProperties {
    /// Clamped to the range that the rules allow. It is also the energy cost of the shot.
    pub power: f64,
    /// Pixels per turn.
    pub speed: f64,
    pub damage: f64,
    /// The energy that the shooter regains on a hit.
    #[serde(rename = "refund")]
    pub hit_bonus: f64,
    pub heat: f64,
    /// The turns until the gun can fire again, at the default cooling rate.
    #[serde(rename = "turns")]
    pub cooling_turns: u32,
    pub power_per_turn: f64,
    /// Assumes that every shot hits.
    pub damage_per_turn: f64,
}

impl BulletProperties {
    pub fn new(power: f64) -> Self {
        const DEFAULT_COOLING_RATE: f64 = 0.1;
        let power = power.clamp(physics::MIN_POWER, physics::MAX_POWER);
        let (heat, damage) =
            (physics::compute_gun_heat(power), physics::compute_bullet_damage(power));
        let cooling_turns = physics::count_cooling_turns(heat, DEFAULT_COOLING_RATE);
        Self {
            power,
            speed: physics::compute_bullet_speed(power),
            damage,
            hit_bonus: physics::get_bullet_hit_bonus(power),
            heat,
            cooling_turns,
            power_per_turn: power / f64::from(cooling_turns),
            damage_per_turn: damage / f64::from(cooling_turns),
        }
    }
}
