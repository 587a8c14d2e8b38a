//! The constants and formulas of the game's physics. Lengths are in pixels, and times in turns.

use std::f64::consts::PI;

const DEGREE: f64 = PI / 180.0;

/// Half the side length of a tank's hitbox, in pixels.
pub const TANK_HALF_SIZE: f64 = 18.0;
/// A bullet is removed when its center comes within this many pixels of a wall.
pub const BULLET_RADIUS: f64 = 3.0;
pub const RADAR_RANGE: f64 = 1200.0;
pub const MAX_SPEED: f64 = 8.0;
/// Pixels per turn per turn.
pub const ACCELERATION: f64 = 1.0;
/// Pixels per turn per turn.
pub const DECELERATION: f64 = 2.0;
/// Degrees per turn, at rest.
pub const MAX_BODY_TURN_DEGREES: f64 = 10.0;
/// Radians per turn, at rest.
pub const MAX_BODY_TURN: f64 = MAX_BODY_TURN_DEGREES * DEGREE;
/// The fraction of the body's turn rate that is lost at `MAX_SPEED`.
const BODY_TURN_LOSS_FRACTION: f64 = 0.6;
/// Degrees per turn that the body's turn rate loses for each pixel per turn of speed.
pub const BODY_TURN_LOSS_DEGREES: f64 = BODY_TURN_LOSS_FRACTION * MAX_BODY_TURN_DEGREES / MAX_SPEED;
/// Radians per turn, in addition to the body's turn.
pub const MAX_GUN_TURN: f64 = 20.0 * DEGREE;
/// Radians per turn, in addition to the gun's turn.
pub const MAX_RADAR_TURN: f64 = 45.0 * DEGREE;
pub const MIN_POWER: f64 = 0.1;
pub const MAX_POWER: f64 = 3.0;
/// Pixels per turn, before the loss that depends on the bullet's power.
pub const BASE_BULLET_SPEED: f64 = 20.0;
pub const BULLET_SPEED_LOSS_PER_POWER: f64 = 3.0;
pub const DAMAGE_PER_POWER: f64 = 4.0;
/// Additional damage for each unit of power above `BONUS_DAMAGE_MIN_POWER`.
pub const BONUS_DAMAGE_PER_POWER: f64 = 2.0;
pub const BONUS_DAMAGE_MIN_POWER: f64 = 1.0;
/// Energy that the shooter gains for each unit of power of a bullet that hits.
pub const HIT_BONUS_PER_POWER: f64 = 3.0;
/// Gun heat that a shot adds, before the heat that depends on its power.
pub const BASE_GUN_HEAT: f64 = 1.0;
pub const POWER_PER_GUN_HEAT: f64 = 5.0;
pub const START_ENERGY: f64 = 100.0;
pub const START_GUN_HEAT: f64 = 3.0;
/// Energy that each of the two tanks loses in a ram.
pub const RAM_DAMAGE: f64 = 0.6;
/// Energy that every tank loses each turn once the inactivity time has passed.
pub const INACTIVITY_DRAIN: f64 = 0.1;

/// Returns the speed of a bullet of `power`, in pixels per turn.
#[inline]
pub fn compute_bullet_speed(power: f64) -> f64 {
    BASE_BULLET_SPEED - BULLET_SPEED_LOSS_PER_POWER * power.clamp(MIN_POWER, MAX_POWER)
}

/// Returns the energy that a bullet of `power` removes from the tank that it hits.
#[inline]
pub fn compute_bullet_damage(power: f64) -> f64 {
    let damage = DAMAGE_PER_POWER * power;
    if power > BONUS_DAMAGE_MIN_POWER {
        damage + BONUS_DAMAGE_PER_POWER * (power - BONUS_DAMAGE_MIN_POWER)
    } else {
        damage
    }
}

/// Returns the power that deals `damage`: the inverse of [`compute_bullet_damage`].
#[inline]
pub fn compute_power_for_damage(damage: f64) -> f64 {
    if damage > DAMAGE_PER_POWER * BONUS_DAMAGE_MIN_POWER {
        (damage + BONUS_DAMAGE_PER_POWER * BONUS_DAMAGE_MIN_POWER)
            / (DAMAGE_PER_POWER + BONUS_DAMAGE_PER_POWER)
    } else {
        damage / DAMAGE_PER_POWER
    }
}

/// Returns the energy that the shooter gains when a bullet of `power` hits.
#[inline]
pub fn get_bullet_hit_bonus(power: f64) -> f64 {
    HIT_BONUS_PER_POWER * power
}

/// Returns the gun heat that a shot of `power` adds.
#[inline]
pub fn compute_gun_heat(power: f64) -> f64 {
    BASE_GUN_HEAT + power / POWER_PER_GUN_HEAT
}

/// Returns the gun heat after one turn. A rounding residue counts as heat, so count turns by
/// iterating this function, not by dividing.
#[inline]
pub fn apply_gun_cooling(heat: f64, cooling_rate: f64) -> f64 {
    clamp_min(heat - cooling_rate, 0.0)
}

/// Returns the number of turns until a gun with `heat` can fire.
#[inline]
pub fn count_cooling_turns(mut heat: f64, cooling_rate: f64) -> u32 {
    let mut turn_count = 0;
    while heat > 0.0 {
        heat = apply_gun_cooling(heat, cooling_rate);
        turn_count += 1;
    }
    turn_count
}

/// Returns the energy lost by hitting a wall at `velocity`.
#[inline]
pub fn compute_wall_damage(velocity: f64) -> f64 {
    clamp_min(velocity.abs() / 2.0 - 1.0, 0.0)
}

/// Returns the maximum body turn rate in radians per turn. `velocity` is the value before this
/// turn's acceleration.
#[inline]
pub fn compute_max_turn_rate(velocity: f64) -> f64 {
    (1.0 - BODY_TURN_LOSS_FRACTION + BODY_TURN_LOSS_FRACTION * (1.0 - velocity.abs() / MAX_SPEED))
        * MAX_BODY_TURN
}

/// Returns the velocity after one turn, for a tank with `distance` pixels remaining.
#[inline]
pub fn compute_next_velocity(velocity: f64, distance: f64, max_velocity: f64) -> f64 {
    if distance < 0.0 {
        -compute_forward_velocity(-velocity, -distance, max_velocity)
    } else {
        compute_forward_velocity(velocity, distance, max_velocity)
    }
}

/// Distance that a tank at full speed covers in this turn and while braking: 8 + 6 + 4 + 2.
const FULL_SPEED_DISTANCE: f64 = 20.0;

#[inline]
fn compute_forward_velocity(velocity: f64, distance: f64, max_velocity: f64) -> f64 {
    let target_velocity = if distance >= FULL_SPEED_DISTANCE {
        max_velocity
    } else if distance == 0.0 {
        0.0
    } else {
        let braking_turns = clamp_min(libm::ceil(((4.0 * distance + 1.0).sqrt() - 1.0) / 2.0), 1.0);
        clamp_max(
            (braking_turns - 1.0) * 2.0
                + (distance - braking_turns * (braking_turns - 1.0)) / braking_turns,
            max_velocity,
        )
    };
    if velocity >= 0.0 {
        clamp_min(clamp_max(target_velocity, velocity + ACCELERATION), velocity - DECELERATION)
    } else {
        // Passing through zero splits the turn between braking and accelerating.
        let braking_time = -velocity / DECELERATION;
        let max_velocity_gain = clamp_max(braking_time, 1.0) * DECELERATION
            + clamp_min(1.0 - braking_time, 0.0) * ACCELERATION;
        clamp_min(clamp_max(target_velocity, velocity + max_velocity_gain), velocity - ACCELERATION)
    }
}

/// Returns the distance that a tank covers after this turn at maximum deceleration.
#[inline]
pub fn compute_stopping_distance(velocity: f64) -> f64 {
    let mut distance = 0.0;
    let mut speed = velocity.abs();
    while speed > 0.0 {
        speed = compute_next_velocity(speed, 0.0, MAX_SPEED);
        distance += speed;
    }
    distance
}

/// Returns `f64::max` without its NaN handling, which costs several instructions on x86-64 and in
/// wasm.
#[inline]
pub fn clamp_min(value: f64, min: f64) -> f64 {
    if value < min { min } else { value }
}

/// Returns `f64::min` without its NaN handling.
#[inline]
pub fn clamp_max(value: f64, max: f64) -> f64 {
    if value > max { max } else { value }
}

/// Returns `value` clamped to `±limit`.
#[inline]
pub fn clamp_symmetric(value: f64, limit: f64) -> f64 {
    clamp_max(clamp_min(value, -limit), limit)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn max_turn_rate_decreases_with_speed() {
        for (velocity, expected) in [(0.0, 10.0), (4.0, 7.0), (8.0, 4.0), (-8.0, 4.0)] {
            let actual = compute_max_turn_rate(velocity).to_degrees();
            assert!(
                (actual - expected).abs() < 1e-12,
                "velocity {velocity}: expected {expected}, got {actual}"
            );
        }
    }

    #[test]
    fn next_velocity_depends_on_remaining_distance() {
        // (case, velocity, remaining distance, expected next velocity)
        let cases = [
            ("accelerates from rest", 0.0, 100.0, 1.0),
            ("keeps maximum speed at infinite distance", 8.0, f64::INFINITY, 8.0),
            ("keeps maximum speed at a huge finite distance", 8.0, 1e308, 8.0),
            ("starts braking in time", 8.0, 12.0, 6.0),
            ("passes through zero", -1.0, 100.0, 0.5),
            ("covers a fractional distance", 0.0, -0.1, -0.1),
            ("stops from reverse", -1.5, 0.0, 0.0),
        ];
        for (case, velocity, distance, expected) in cases {
            assert_eq!(compute_next_velocity(velocity, distance, MAX_SPEED), expected, "{case}");
        }
    }

    #[test]
    fn damage_and_power_are_inverses() {
        for (power, damage) in [(0.1, 0.4), (1.0, 4.0), (2.0, 10.0), (3.0, 16.0)] {
            assert_eq!(
                (compute_bullet_damage(power), compute_power_for_damage(damage)),
                (damage, power)
            );
        }
    }
}
