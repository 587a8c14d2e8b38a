//! Evenly spaced directions, from which drives choose candidates.

use std::f64::consts::TAU;

use wavebreak_protocol::{DVec2, angle};

/// Returns `count` evenly spaced unit vectors, starting at `first_heading` radians.
pub fn generate_directions(first_heading: f64, count: u32) -> impl Iterator<Item = DVec2> {
    let rotation = angle::to_direction(TAU / f64::from(count)).perp() * -1.0;
    std::iter::successors(Some(angle::to_direction(first_heading)), move |&course| {
        Some(rotation.rotate(course))
    })
    .take(count as usize)
}
