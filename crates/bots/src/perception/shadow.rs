//! Bullet shadows (Rednaxela; partial shadows by Xor): the intervals of an enemy wave in which an
//! own bullet would destroy the enemy bullet.
//!
//! Two steps of the same turn that cross always collide. Bullets move in random order, so a step
//! also collides with the other bullet's step of the previous turn with probability ½.

use wavebreak_protocol::Battlefield;
use wavebreak_protocol::physics::{clamp_max, clamp_min};

use super::OwnBullet;
use crate::wave::{AngleInterval, Wave};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shadow {
    pub interval: AngleInterval,
    /// The probability that a bullet in `interval` is destroyed: 1 or ½.
    pub interception_probability: f64,
    /// The turn of the collision.
    pub time: u32,
}

/// Calls `on_shadow` with each shadow that `bullet` casts on `wave` after `current_time`.
pub fn compute_shadows(
    bullet: &OwnBullet,
    wave: &Wave,
    current_time: u32,
    field: Battlefield,
    mut on_shadow: impl FnMut(Shadow),
) {
    let velocity = bullet.compute_velocity();
    let get_position = |time: f64| bullet.origin + velocity * (time - f64::from(bullet.fire_time));
    // The bullet's distance from the wave's origin has its minimum, √`min_distance_squared`, at
    // `closest_time`.
    let (start, speed_squared) = (bullet.origin - wave.origin, velocity.length_squared());
    let closest_time = f64::from(bullet.fire_time) - start.dot(velocity) / speed_squared;
    let min_distance_squared = get_position(closest_time).distance_squared(wave.origin);
    // The turns before and after `closest_time` for which the bullet is inside the wave's radius at
    // `time`.
    let compute_half_duration = |time: u32| {
        let radius = clamp_min(wave.compute_radius(time), 0.0);
        (clamp_min(radius * radius - min_distance_squared, 0.0) / speed_squared).sqrt()
    };

    let first_turn = current_time.max(bullet.fire_time) + 1;
    let gap = get_position(f64::from(first_turn - 1)).distance(wave.origin)
        - wave.compute_radius(first_turn);
    let clear_turn_count = (gap / (wave.speed + speed_squared.sqrt())) as u32;
    for turn in first_turn + clear_turn_count.saturating_sub(1).. {
        let has_hit_wall = field.is_bullet_at_wall(get_position(f64::from(turn)));
        // (own step, enemy step, interception probability). A step that ends in a wall intercepts
        // nothing.
        for (own_step, enemy_step, interception_probability) in
            [(turn - 1, turn, 0.5), (turn, turn, 1.0), (turn, turn - 1, 0.5)]
        {
            if own_step <= bullet.fire_time
                || enemy_step <= wave.fire_time
                || has_hit_wall && own_step == turn
            {
                continue;
            }
            let (inner, outer) =
                (compute_half_duration(enemy_step - 1), compute_half_duration(enemy_step));
            for (from, to) in [
                (closest_time - outer, closest_time - inner),
                (closest_time + inner, closest_time + outer),
            ] {
                let (from, to) =
                    (clamp_min(from, f64::from(own_step - 1)), clamp_max(to, f64::from(own_step)));
                if from < to {
                    let [a, b] = [from, to].map(|time| wave.compute_offset(get_position(time)));
                    // Skip an interval that wraps around ±π: it lies behind the shooter.
                    if (a - b).abs() < std::f64::consts::PI {
                        on_shadow(Shadow {
                            interval: AngleInterval { low: a.min(b), high: a.max(b) },
                            interception_probability,
                            time: turn,
                        });
                    }
                }
            }
        }
        // A bullet inside the wave stays inside, unless it is faster than the wave and has a long
        // flight remaining.
        let is_inside = get_position(f64::from(turn)).distance(wave.origin)
            < wave.compute_radius(turn - 1) - wave.speed;
        if has_hit_wall || is_inside {
            break;
        }
    }
}
