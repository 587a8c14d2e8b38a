//! Angles in Robocode's convention: radians, clockwise from north.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use glam::DVec2;

/// Returns `angle` normalized to `[0, 2π)`.
#[inline]
pub fn normalize_absolute(angle: f64) -> f64 {
    let angle = compute_remainder(angle);
    if angle < 0.0 { angle + TAU } else { angle }
}

/// Returns `angle` normalized to `[-π, π)`.
#[inline]
pub fn normalize_relative(angle: f64) -> f64 {
    let angle = compute_remainder(angle);
    if angle >= PI {
        angle - TAU
    } else if angle < -PI {
        angle + TAU
    } else {
        angle
    }
}

/// Normalizes like [`normalize_absolute`], and rounds a heading within 1e-5 of a cardinal direction
/// to exactly that direction.
#[inline]
pub fn snap_to_cardinal(angle: f64) -> f64 {
    let angle = normalize_absolute(angle);
    let quarter_turns = (angle * (1.0 / FRAC_PI_2) + 0.5) as u32;
    if (angle - f64::from(quarter_turns) * FRAC_PI_2).abs() < 1e-5 {
        f64::from(quarter_turns % 4) * FRAC_PI_2
    } else {
        angle
    }
}

/// Returns the unit vector along `heading`.
#[inline]
pub fn to_direction(heading: f64) -> DVec2 {
    let (sin, cos) = libm::sincos(heading);
    DVec2::new(sin, cos)
}

/// Returns the heading of `vector`, in `[-π, π]`.
#[inline]
pub fn to_heading(vector: DVec2) -> f64 {
    libm::atan2(vector.x, vector.y)
}

/// Returns `angle % 2π`, bit for bit. Headings are nearly always within two revolutions, where a
/// subtraction is exact and many times faster than `fmod`.
#[inline]
fn compute_remainder(angle: f64) -> f64 {
    if angle.abs() < TAU {
        angle
    } else if angle.abs() < 2.0 * TAU {
        angle - TAU.copysign(angle)
    } else {
        libm::fmod(angle, TAU)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fast_remainder_equals_fmod() {
        for step in -4000..4000 {
            let angle = f64::from(step) * 0.00731;
            assert_eq!(compute_remainder(angle), libm::fmod(angle, TAU), "{angle}");
        }
    }

    #[test]
    fn headings_snap_only_near_cardinal_direction() {
        let cases = [
            ("just short of north", TAU - 9e-6, 0.0),
            ("just past east", FRAC_PI_2 + 9e-6, FRAC_PI_2),
            ("west, from below zero", -FRAC_PI_2 + 9e-6, 3.0 * PI / 2.0),
            ("too far from south", PI + 2e-5, PI + 2e-5),
        ];
        for (case, angle, expected) in cases {
            assert_eq!(snap_to_cardinal(angle), expected, "{case}");
        }
    }
}
