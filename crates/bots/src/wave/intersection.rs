//! Precise intersection (Krabb, Rednaxela): the offsets at which a wave's bullet would hit a tank.
//!
//! In one turn a bullet covers the band between two circles. The offsets that hit are those of the
//! part of the tank's hitbox in that band, excluding those whose step ends in the wall margin,
//! because the engine tests walls first. The extremes lie at corners in the band, or where a circle
//! intersects an edge. An [`AngleBounds`] accumulates them over the turns, and includes any gap
//! between them.

use std::f64::consts::FRAC_PI_4;

use wavebreak_engine::Hitbox;
use wavebreak_protocol::physics::{BULLET_RADIUS, TANK_HALF_SIZE, clamp_max, clamp_min};
use wavebreak_protocol::{Battlefield, DVec2, angle};
use wide::f64x4;

use super::{TANK_CIRCUMRADIUS_PX, Wave};

/// A range of offsets, in radians.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AngleInterval {
    pub low: f64,
    pub high: f64,
}

impl AngleInterval {
    #[inline]
    pub fn from_center(center: f64, half_width: f64) -> Self {
        Self { low: center - half_width, high: center + half_width }
    }

    #[inline]
    pub fn contains(&self, offset: f64) -> bool {
        (self.low..=self.high).contains(&offset)
    }

    #[inline]
    pub fn get_center(&self) -> f64 {
        (self.low + self.high) / 2.0
    }

    #[inline]
    pub fn get_width(&self) -> f64 {
        self.high - self.low
    }
}

/// The minimum and maximum offsets so far, as pseudo-angles, which order offsets without
/// trigonometry. See `compute_pseudo_angles`.
#[derive(Clone, Copy, Debug)]
pub struct AngleBounds {
    low: f64,
    high: f64,
}

impl AngleBounds {
    pub const EMPTY: Self = Self { low: f64::INFINITY, high: f64::NEG_INFINITY };

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.low > self.high
    }

    #[inline]
    pub fn to_interval(&self) -> Option<AngleInterval> {
        (!self.is_empty()).then(|| AngleInterval {
            low: convert_to_offset(self.low),
            high: convert_to_offset(self.high),
        })
    }

    /// Returns the interval to within 2e-5 radians, at a fraction of the cost of
    /// [`Self::to_interval`].
    #[inline]
    pub fn to_approximate_interval(&self) -> Option<AngleInterval> {
        (!self.is_empty()).then(|| AngleInterval {
            low: approximate_offset(self.low),
            high: approximate_offset(self.high),
        })
    }

    /// Extends the bounds by the offsets that hit, in the turn after `time`, a tank that is at
    /// `center` at `time`.
    #[inline]
    pub fn add_turn(&mut self, wave: &Wave, time: u32, center: DVec2, field: Battlefield) {
        let (inner, outer) =
            (clamp_min(wave.compute_radius(time), 0.0), wave.compute_radius(time + 1));
        let (min_distance, max_distance) =
            (clamp_min(inner - TANK_CIRCUMRADIUS_PX, 0.0), outer + TANK_CIRCUMRADIUS_PX);
        if outer > 0.0
            && (min_distance * min_distance..=max_distance * max_distance)
                .contains(&center.distance_squared(wave.origin))
        {
            let mut band_bounds = Self::from_band(wave, inner, outer, center);
            if !band_bounds.is_empty()
                && !field.contains_point(center, TANK_HALF_SIZE + wave.speed + BULLET_RADIUS + 0.01)
            {
                band_bounds.trim_wall_margins(wave, outer, center, field);
            }
            if !band_bounds.is_empty() {
                (self.low, self.high) =
                    (clamp_max(self.low, band_bounds.low), clamp_min(self.high, band_bounds.high));
            }
        }
    }

    /// Computes the bounds for one band. Each SIMD lane is one edge of the hitbox. The offset is
    /// monotonic along an edge, so the extremes are among each edge's first and last points in the
    /// band.
    #[inline]
    fn from_band(wave: &Wave, inner: f64, outer: f64, center: DVec2) -> Self {
        let hitbox = Hitbox::from_center(center);
        let (min, max) = (hitbox.min - wave.origin, hitbox.max - wave.origin);
        let edge_coordinates = f64x4::from_array([min.x, max.x, min.y, max.y]);
        let (start, end) = (
            f64x4::from_array([min.y, min.y, min.x, min.x]),
            f64x4::from_array([max.y, max.y, max.x, max.x]),
        );
        let [near, far] = [inner, outer]
            .map(|radius| f64x4::splat(radius * radius) - edge_coordinates * edge_coordinates);
        let is_reached = far.simd_ge(f64x4::ZERO);
        let [near, far] = [near, far].map(|squared| squared.fast_max(f64x4::ZERO).sqrt());
        let (below, above) = (
            [start.fast_max(-far), end.fast_min(-near)],
            [start.fast_max(near), end.fast_min(far)],
        );
        let (has_below, has_above) = (below[0].simd_le(below[1]), above[0].simd_le(above[1]));
        let is_intersected = is_reached & (has_below | has_above);

        let DVec2 { x, y } = wave.axis;
        let (across, along) = (
            edge_coordinates * f64x4::from_array([y, y, -x, -x]),
            edge_coordinates * f64x4::from_array([x, x, y, y]),
        );
        let compute_edge_pseudo_angles = |coordinate: f64x4| {
            compute_pseudo_angles(
                across + coordinate * f64x4::from_array([-x, -x, y, y]),
                along + coordinate * f64x4::from_array([y, y, x, x]),
            )
        };
        let first = compute_edge_pseudo_angles(has_below.select(below[0], above[0]));
        let last = compute_edge_pseudo_angles(has_above.select(above[1], below[1]));
        let lows =
            is_intersected.select(first.fast_min(last), f64x4::splat(f64::INFINITY)).to_array();
        let highs =
            is_intersected.select(first.fast_max(last), f64x4::splat(f64::NEG_INFINITY)).to_array();
        Self {
            low: clamp_max(clamp_max(lows[0], lows[1]), clamp_max(lows[2], lows[3])),
            high: clamp_min(clamp_min(highs[0], highs[1]), clamp_min(highs[2], highs[3])),
        }
    }

    /// Moves each bound inward past the offsets whose step, ending at `radius`, is in a wall
    /// margin.
    fn trim_wall_margins(&mut self, wave: &Wave, radius: f64, center: DVec2, field: Battlefield) {
        // On each axis, only the wall on the tank's side of the field can be near the tank.
        let wall_normal = (center - field.get_center()).signum();
        let compute_margin_distance = |point: DVec2| {
            field.get_center() - BULLET_RADIUS - (point - field.get_center()) * wall_normal
        };
        let (margin_distance, is_near) = (
            compute_margin_distance(wave.origin),
            compute_margin_distance(center).cmplt(DVec2::splat(TANK_HALF_SIZE + wave.speed + 0.01)),
        );
        let walls = [
            (DVec2::X * wall_normal, margin_distance.x, is_near.x),
            (DVec2::Y * wall_normal, margin_distance.y, is_near.y),
        ];
        // In a corner, leaving one wall's margin can lead into the other's.
        let walls = walls.iter().chain(&walls[..usize::from(is_near.all())]);
        for &(wall_normal, margin_distance, _) in
            walls.filter(|&&(_, margin_distance, is_near)| is_near && margin_distance < radius)
        {
            let along =
                wall_normal.perp() * (radius * radius - margin_distance * margin_distance).sqrt();
            let [a, b] =
                [along, -along].map(|along| wave.to_local(wall_normal * margin_distance + along));
            let [first, last, ..] = compute_pseudo_angles(
                f64x4::from_array([a.x, b.x, 0.0, 0.0]),
                f64x4::from_array([a.y, b.y, 1.0, 1.0]),
            )
            .to_array();
            // A margin behind the shooter wraps around, and is applied once on each side.
            let wrap = if first > last { PSEUDO_ANGLE_PERIOD } else { 0.0 };
            for (first, last) in [(first - wrap, last), (first, last + wrap)] {
                if (first..=last).contains(&self.low) {
                    self.low = last;
                }
                if (first..=last).contains(&self.high) {
                    self.high = first;
                }
            }
        }
    }
}

const PSEUDO_ANGLE_PERIOD: f64 = 4.0;

/// Returns pseudo-angles from -2 to 2, which increase monotonically with the offsets of vectors in
/// a wave's frame.
#[inline]
fn compute_pseudo_angles(across: f64x4, along: f64x4) -> f64x4 {
    let ratio = across / (across.abs() + along.abs()).fast_max(f64x4::splat(f64::MIN_POSITIVE));
    along.simd_ge(f64x4::ZERO).select(ratio, f64x4::splat(2.0).copysign(ratio) - ratio)
}

#[inline]
fn convert_to_offset(pseudo_angle: f64) -> f64 {
    let across = if pseudo_angle.abs() <= 1.0 {
        pseudo_angle
    } else {
        2.0f64.copysign(pseudo_angle) - pseudo_angle
    };
    angle::to_heading(DVec2::new(across, 1.0 - pseudo_angle.abs()))
}

/// Approximates the offset of `pseudo_angle`. Within each quadrant the offset is π/4 + atan(2
/// pseudo_angle - 1), and the arctangent is approximated by a polynomial (Abramowitz and Stegun,
/// 4.4.47).
#[inline]
fn approximate_offset(pseudo_angle: f64) -> f64 {
    let quadrant = if pseudo_angle.abs() > 1.0 { 1.0 } else { 0.0 };
    let x = 2.0 * (pseudo_angle.abs() - quadrant) - 1.0;
    let x2 = x * x;
    let atan = x
        * (0.999_866
            + x2 * (-0.330_299_5 + x2 * (0.180_141 + x2 * (-0.085_133 + x2 * 0.020_835_1))));
    (FRAC_PI_4 * (1.0 + 2.0 * quadrant) + atan).copysign(pseudo_angle)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn approximate_offset_is_within_tolerance_of_exact_offset() {
        for pseudo_angle in (-1999..2000).map(|step| f64::from(step) / 1000.0) {
            assert!(
                (approximate_offset(pseudo_angle) - convert_to_offset(pseudo_angle)).abs() < 2e-5,
                "{pseudo_angle}"
            );
        }
    }
}
