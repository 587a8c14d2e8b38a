//! The danger profile of one wave: the probability that its bullet is in each of `CELL_COUNT` angle
//! cells.

use wavebreak_protocol::physics::MAX_SPEED;

use crate::diagnostics::{DebugGeometry, InspectorData, PartRole};
use crate::math::compute_bin_guess_factor;
use crate::perception::{Opponent, Shadow};
use crate::wave::{AngleInterval, EscapeAngles, Wave};

const CELL_COUNT: usize = 128;
/// The fraction of the danger that remains in a full shadow, because a detected wave may be
/// inaccurate.
const MIN_SHADOWED_DANGER: f32 = 0.02;

#[derive(Clone)]
pub struct DangerProfile {
    /// The cells cover the offsets from `-max_offset` to `max_offset` radians.
    max_offset: f64,
    cells_per_radian: f64,
    density: [f32; CELL_COUNT],
    /// The cumulative shadowed density at each cell boundary.
    cumulative_density: [f32; CELL_COUNT + 1],
}

impl DangerProfile {
    pub fn new_empty(wave: &Wave) -> Self {
        let max_offset = 1.1 * libm::asin(MAX_SPEED / wave.speed) + wave.compute_half_width();
        Self {
            max_offset,
            cells_per_radian: (CELL_COUNT / 2) as f64 / max_offset,
            density: [0.0; CELL_COUNT],
            cumulative_density: [0.0; CELL_COUNT + 1],
        }
    }

    pub fn clear_density(&mut self) {
        self.density = [0.0; CELL_COUNT];
    }

    #[inline]
    fn get_cell_offset(&self, cell: usize) -> f32 {
        self.max_offset as f32 * ((cell as i32 as f32 + 0.5) * (2.0 / CELL_COUNT as f32) - 1.0)
    }

    /// Converts `offset`, in radians, to a fractional cell index that is clamped to the profile.
    #[inline]
    fn get_fractional_index(&self, offset: f64) -> f32 {
        ((offset * self.cells_per_radian + (CELL_COUNT / 2) as f64) as f32)
            .clamp(0.0, CELL_COUNT as f32 - 1e-3)
    }

    /// Adds a Lorentzian peak at `offset`, with an area of about `weight` and a half width at half
    /// maximum of `width`.
    pub fn add_lorentzian(&mut self, offset: f64, width: f64, weight: f32) {
        let height = weight
            * (2.0 * self.max_offset / CELL_COUNT as f64 / width / std::f64::consts::PI) as f32;
        let (offset, inverse_width) = (offset as f32, (1.0 / width) as f32);
        for cell in 0..CELL_COUNT {
            let normalized_distance = (self.get_cell_offset(cell) - offset) * inverse_width;
            self.density[cell] += height / (1.0 + normalized_distance * normalized_distance);
        }
    }

    /// Adds a factor array whose GuessFactor 0 is at `zero_offset`. The density falls off gradually
    /// beyond ±1, because a gun may aim slightly outside the escape angles.
    pub fn add_factors(&mut self, factors: &[f32], escape_angles: &EscapeAngles, zero_offset: f64) {
        let last_index = factors.len() - 1;
        let [negative_scale, positive_scale] =
            [-1.0, 1.0].map(|side| (escape_angles.to_guess_factor(side) * side) as f32);
        for cell in 0..CELL_COUNT {
            let offset = self.get_cell_offset(cell) - zero_offset as f32;
            let guess_factor = offset * if offset < 0.0 { negative_scale } else { positive_scale };
            let fractional_index = (guess_factor.clamp(-1.0, 1.0) + 1.0) * 0.5 * last_index as f32;
            let lower_index = (fractional_index as i32 as usize).min(last_index - 1);
            let value = factors[lower_index]
                + (factors[lower_index + 1] - factors[lower_index])
                    * (fractional_index - lower_index as i32 as f32);
            self.density[cell] += value * (1.0 - 6.0 * (guess_factor.abs() - 1.0)).clamp(0.0, 1.0);
        }
    }

    fn sum_density(&self) -> f32 {
        let lanes = (self.density.as_chunks::<4>().0.iter())
            .fold([0.0; 4], |sum, chunk| std::array::from_fn(|lane| sum[lane] + chunk[lane]));
        lanes.iter().sum()
    }

    /// Adds `other`, a profile of the same wave, scaled to a total of `weight`. Returns `false` if
    /// `other` is empty.
    pub fn add_normalized_profile(&mut self, other: &Self, weight: f32) -> bool {
        let total = other.sum_density();
        if total > 1e-30 {
            let scale = weight / total;
            self.density
                .iter_mut()
                .zip(&other.density)
                .for_each(|(density, other_density)| *density += other_density * scale);
        }
        total > 1e-30
    }

    /// Returns the density at `offset` relative to a uniform distribution, or 1 if the profile is
    /// empty.
    pub fn compute_likelihood_ratio(&self, offset: f64) -> f32 {
        let total = self.sum_density();
        if total > 1e-30 {
            self.density[self.get_fractional_index(offset) as usize] / total * CELL_COUNT as f32
        } else {
            1.0
        }
    }

    /// Applies `shadows` and computes the cumulative density that
    /// [`Self::get_interval_probability`] reads.
    pub fn apply_shadows<'a>(&mut self, shadows: impl Iterator<Item = &'a Shadow>) {
        let mut unshadowed_fractions = [1.0f32; CELL_COUNT];
        for shadow in shadows {
            let (low, high) = (
                self.get_fractional_index(shadow.interval.low),
                self.get_fractional_index(shadow.interval.high),
            );
            for (unshadowed_fraction, cell) in
                unshadowed_fractions[low as usize..=high as usize].iter_mut().zip(low as i32..)
            {
                *unshadowed_fraction -= shadow.interception_probability as f32
                    * (high.min(cell as f32 + 1.0) - low.max(cell as f32));
            }
        }
        let (scale, mut sum) = (1.0 / self.sum_density(), 0.0);
        for ((edge, density), unshadowed_fraction) in
            self.cumulative_density[1..].iter_mut().zip(&self.density).zip(unshadowed_fractions)
        {
            sum += density * scale * unshadowed_fraction.max(MIN_SHADOWED_DANGER);
            *edge = sum;
        }
    }

    #[inline]
    pub fn get_interval_probability(&self, interval: AngleInterval) -> f64 {
        let get_cumulative_density = |offset: f64| {
            let fractional_index = self.get_fractional_index(offset);
            let cell = fractional_index as i32 as usize % CELL_COUNT;
            self.cumulative_density[cell]
                + (self.cumulative_density[cell + 1] - self.cumulative_density[cell])
                    * (fractional_index - cell as i32 as f32)
        };
        f64::from(get_cumulative_density(interval.high) - get_cumulative_density(interval.low))
    }

    pub fn to_debug_geometry(&self, wave: &Wave, time: u32) -> DebugGeometry {
        let shadowed_density: Vec<f32> =
            self.cumulative_density.windows(2).map(|edges| edges[1] - edges[0]).collect();
        wave.create_profile_geometry(time, &shadowed_density, |cell| {
            self.get_cell_offset(cell).into()
        })
    }

    /// Returns the profile as a histogram over the GuessFactors of the simple escape angle.
    pub fn to_inspector_data(
        &self,
        setup_path: String,
        shooter: &Opponent,
        wave: &Wave,
        planned_offset: Option<f64>,
        last_break: Option<f64>,
    ) -> InspectorData {
        const BIN_COUNT: usize = 61;
        let escape_angles = EscapeAngles::compute_simple(wave);
        let get_bin_density = |bin| {
            let fractional_index = self.get_fractional_index(
                escape_angles.to_offset(compute_bin_guess_factor(bin, BIN_COUNT)),
            );
            self.density[fractional_index as usize]
        };
        InspectorData::Histogram {
            title: "Danger".into(),
            setup_path,
            role: PartRole::Drive,
            bins: (0..BIN_COUNT).map(get_bin_density).collect(),
            aim: planned_offset
                .map(|offset| escape_angles.to_guess_factor(offset).clamp(-1.0, 1.0)),
            last_break,
            sample_count: shooter.gun.shot_statistics.hit_count
                + shooter.gun.shot_statistics.intercept_count,
        }
    }
}
