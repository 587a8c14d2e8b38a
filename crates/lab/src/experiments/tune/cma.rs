//! CMA-ES (Nikolaus Hansen's covariance matrix adaptation) over the unit cube.
//!
//! Updates use the ranks of an entire generation, so one outlier score has little effect. Existing
//! crates use the platform's random numbers and exponential function, whereas this search must be
//! bit-identical on all platforms. The covariance is factored by Cholesky decomposition.

use std::f64::consts::TAU;

use wavebreak_engine::SeededRng;

/// The initial standard deviation, as a fraction of each parameter's range.
const INITIAL_STEP_SIZE: f64 = 0.3;

pub(super) struct CmaEs {
    pub mean: Vec<f64>,
    step_size: f64,
    covariance: Vec<Vec<f64>>,
    /// The lower triangular matrix L for which L × Lᵀ is `covariance`.
    cholesky_factor: Vec<Vec<f64>>,
    /// Exponentially weighted sums of the mean's displacements. `whitened_path` divides out the
    /// covariance.
    evolution_path: Vec<f64>,
    whitened_path: Vec<f64>,
    /// The recombination weights of the better half of a generation, best first. They sum to 1.
    weights: Vec<f64>,
    rng: SeededRng,
}

impl CmaEs {
    pub fn new(initial_mean: Vec<f64>, population_size: u32, rng: SeededRng) -> Self {
        let dimension_count = initial_mean.len();
        let middle = (f64::from(population_size) + 1.0) / 2.0;
        let weights = Vec::from_iter(
            (1..=population_size / 2).map(|rank| libm::log(middle / f64::from(rank))),
        );
        let weight_sum: f64 = weights.iter().sum();
        let create_identity_row =
            |row| Vec::from_iter((0..dimension_count).map(|column| f64::from(row == column)));
        Self {
            mean: initial_mean,
            step_size: INITIAL_STEP_SIZE,
            covariance: (0..dimension_count).map(create_identity_row).collect(),
            cholesky_factor: (0..dimension_count).map(create_identity_row).collect(),
            evolution_path: vec![0.0; dimension_count],
            whitened_path: vec![0.0; dimension_count],
            weights: weights.iter().map(|weight| weight / weight_sum).collect(),
            rng,
        }
    }

    /// Samples a candidate and clamps it to the unit cube.
    pub fn sample_point(&mut self) -> Vec<f64> {
        let normal_samples: Vec<f64> =
            self.mean.iter().map(|_| sample_normal(&mut self.rng)).collect();
        let compute_coordinate = |(mean, row): (&f64, &Vec<f64>)| {
            mean + self.step_size * compute_dot_product(row, &normal_samples)
        };
        self.mean
            .iter()
            .zip(&self.cholesky_factor)
            .map(compute_coordinate)
            .map(|coordinate| coordinate.clamp(0.0, 1.0))
            .collect()
    }

    /// Updates the distribution from `ranked_points`, a generation sorted best first.
    pub fn update_distribution(&mut self, ranked_points: &[&[f64]]) {
        let dimension_count = self.mean.len() as f64;
        let effective_parent_count = 1.0 / compute_dot_product(&self.weights, &self.weights);
        // The learning rates are Hansen's defaults.
        let step_rate =
            (effective_parent_count + 2.0) / (dimension_count + effective_parent_count + 5.0);
        let damping = 1.0
            + step_rate
            + 2.0
                * (((effective_parent_count - 1.0) / (dimension_count + 1.0)).sqrt() - 1.0)
                    .max(0.0);
        let path_rate = (4.0 + effective_parent_count / dimension_count)
            / (dimension_count + 4.0 + 2.0 * effective_parent_count / dimension_count);
        let rank_one_rate =
            2.0 / ((dimension_count + 1.3) * (dimension_count + 1.3) + effective_parent_count);
        let rank_mu_rate = (2.0 * (effective_parent_count - 2.0 + 1.0 / effective_parent_count))
            / ((dimension_count + 2.0) * (dimension_count + 2.0) + effective_parent_count);
        let rank_mu_rate = rank_mu_rate.min(0.9 - rank_one_rate);

        // For each coordinate, each parent's displacement from the mean, in units of `step_size`.
        let displacements: Vec<Vec<f64>> = (self.mean.iter().enumerate())
            .map(|(index, mean)| {
                ranked_points.iter().map(|point| (point[index] - mean) / self.step_size).collect()
            })
            .collect();
        let shift: Vec<f64> = displacements
            .iter()
            .map(|displacements| compute_dot_product(&self.weights, displacements))
            .collect();
        let update_path = |path: &mut [f64], rate: f64, shift: &[f64]| {
            let gain = (rate * (2.0 - rate) * effective_parent_count).sqrt();
            path.iter_mut()
                .zip(shift)
                .for_each(|(sum, component)| *sum = (1.0 - rate) * *sum + gain * component);
        };
        update_path(
            &mut self.whitened_path,
            step_rate,
            &solve_lower_triangular(&self.cholesky_factor, &shift),
        );
        update_path(&mut self.evolution_path, path_rate, &shift);
        self.mean.iter_mut().zip(&shift).for_each(|(mean, shift)| *mean += self.step_size * shift);

        for (i, row) in self.covariance.iter_mut().enumerate() {
            for (j, entry) in row.iter_mut().enumerate() {
                let products = displacements[i].iter().zip(&displacements[j]).map(|(a, b)| a * b);
                let weighted_covariance: f64 =
                    products.zip(&self.weights).map(|(product, weight)| weight * product).sum();
                *entry = (1.0 - rank_one_rate - rank_mu_rate) * *entry
                    + rank_one_rate * self.evolution_path[i] * self.evolution_path[j]
                    + rank_mu_rate * weighted_covariance;
            }
        }
        self.cholesky_factor = compute_cholesky_factor(&self.covariance);

        let expected_length = dimension_count.sqrt()
            * (1.0 - 1.0 / (4.0 * dimension_count)
                + 1.0 / (21.0 * dimension_count * dimension_count));
        let length = compute_dot_product(&self.whitened_path, &self.whitened_path).sqrt();
        let growth = (step_rate / damping * (length / expected_length - 1.0)).min(1.0);
        self.step_size = (self.step_size * libm::exp(growth)).clamp(1e-4, 1.0);
    }
}

/// Returns the dot product over the length of the shorter slice.
fn compute_dot_product(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// Samples the standard normal distribution with the Box-Muller transform.
fn sample_normal(rng: &mut SeededRng) -> f64 {
    (-2.0 * libm::log(1.0 - rng.sample_unit())).sqrt() * libm::cos(TAU * rng.sample_unit())
}

fn compute_cholesky_factor(matrix: &[Vec<f64>]) -> Vec<Vec<f64>> {
    let mut cholesky_factor: Vec<Vec<f64>> = Vec::new();
    for (index, row) in matrix.iter().enumerate() {
        let mut factor_row = solve_lower_triangular(&cholesky_factor, row);
        // A coordinate that stays at its bound has zero variance, so the diagonal needs a lower
        // limit.
        factor_row
            .push((row[index] - compute_dot_product(&factor_row, &factor_row)).max(1e-12).sqrt());
        cholesky_factor.push(factor_row);
    }
    cholesky_factor
}

/// Returns the x for which `lower_triangle` × x equals the first `lower_triangle.len()` elements of
/// `target`.
fn solve_lower_triangular(lower_triangle: &[Vec<f64>], target: &[f64]) -> Vec<f64> {
    let mut x = Vec::new();
    for (index, (row, target)) in lower_triangle.iter().zip(target).enumerate() {
        x.push((target - compute_dot_product(row, &x)) / row[index]);
    }
    x
}

#[cfg(test)]
mod tests {
    use super::*;

    fn minimize_cost(
        dimension_count: usize,
        generation_count: u32,
        mut compute_cost: impl FnMut(&[f64]) -> f64,
    ) -> Vec<f64> {
        let mut cma = CmaEs::new(vec![0.0; dimension_count], 10, SeededRng::new(1, 0));
        for _ in 0..generation_count {
            let mut scored_points = Vec::from_iter(
                (0..10).map(|_| cma.sample_point()).map(|point| (compute_cost(&point), point)),
            );
            scored_points.sort_by(|a, b| a.0.total_cmp(&b.0));
            cma.update_distribution(&Vec::from_iter(
                scored_points.iter().map(|(_, point)| point.as_slice()),
            ));
        }
        cma.mean
    }

    #[test]
    fn search_converges_on_ill_conditioned_function_from_corner() {
        let compute_cost = |x: &[f64]| {
            let coupling_cost: f64 =
                x.windows(2).map(|pair| (pair[0] - pair[1]) * (pair[0] - pair[1])).sum();
            1000.0 * coupling_cost + (x[0] - 0.7) * (x[0] - 0.7)
        };
        let optimum = minimize_cost(4, 150, compute_cost);
        assert!(optimum.iter().all(|coordinate| (coordinate - 0.7).abs() < 0.01), "{optimum:?}");
    }

    #[test]
    fn search_converges_to_boundary_optimum_of_noisy_function() {
        let mut noise = SeededRng::new(2, 0);
        let compute_cost = |x: &[f64]| (x[1] - 0.4).abs() - x[0] + 0.05 * sample_normal(&mut noise);
        let optimum = minimize_cost(2, 1000, compute_cost);
        assert!(optimum[0] > 0.95 && (optimum[1] - 0.4).abs() < 0.05, "{optimum:?}");
    }
}
