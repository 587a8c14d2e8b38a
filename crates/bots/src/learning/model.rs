//! A model converts wave breaks into samples, and keeps one sample store per opponent.

use wavebreak_params::{InputError, choice, params};
use wavebreak_protocol::RobotId;

use super::{FeatureContext, HistogramConfig, KnnQueryCache, Sample, SampleStore, SmoothingKernel};
use crate::diagnostics::{DebugOutput, InspectorData, PartRole};
use crate::math::{FactorArray, PerOpponent, find_peak};
use crate::perception::{PartRequirements, WorldModel};
use crate::wave::{EscapeAngleMethod, TankHistory, WaveBreak};

/// The memory limit for the histograms of one store.
const MAX_BYTES: u64 = 12 << 20;

choice! {
    /// What is measured when a wave breaks.
    pub enum SampleMode {
        /// The angle of the tank's center when the wave reached it.
        Center = "centre",
        /// The precise interval of angles at which a bullet would have hit the tank's hitbox.
        Interval = "interval",
    }
}

params! {
    /// Learns the distribution of a tank's GuessFactors from waves.
    pub struct Model as "Model" {
        /// The data structure that stores samples and finds those similar to the current situation.
        store as "store": Box<dyn SampleStore> = "flat", primary;
        /// Number of bins from GuessFactor -1 to +1. More bins aim more precisely but need more
        /// samples.
        bin_count as "bins": u32 = 31, in 3..=301, primary;
        /// The smoothing kernel that distributes a sample's weight over the bins.
        kernel as "distributer": Box<dyn SmoothingKernel> = "point";
        /// The method of computing the escape angle, which is GuessFactor 1.
        pub escape_angle_method as "escape": EscapeAngleMethod = "simple";
        /// What is measured when a wave breaks.
        sample_mode as "measure": SampleMode = "centre";
        /// Weight of a sample from a real shot's wave.
        real_weight as "real_weight": f32 = 1, in 0..=1;
        /// Weight of a sample from a virtual wave, which is created on every turn without a shot.
        /// Zero disables virtual waves.
        pub virtual_weight as "virtual_weight": f32 = 0, in 0..=1, primary;
        /// A sample's weight halves after this much newer weight, in waves, is stored in the same
        /// histogram. A nearest-neighbor store counts all newer waves. Zero disables decay.
        half_life as "half_life" label "Half-life": f32 = 0, in 0..=5000 "waves";
    }
    state {
        opponent_models: PerOpponent<OpponentModel>,
    }
    then validate_memory_bound;
}

#[derive(Clone)]
struct OpponentModel {
    store: Box<dyn SampleStore>,
    sample_count: u32,
    latest_guess_factor: f32,
}

/// Borrows only the model's settings, so that its stores can be borrowed mutably at the same time.
macro_rules! histogram_config {
    ($model:ident) => {
        HistogramConfig {
            bin_count: $model.bin_count as usize,
            kernel: $model.kernel.as_ref(),
            real_weight: $model.real_weight,
            virtual_weight: $model.virtual_weight,
            half_life: $model.half_life,
        }
    };
}

impl Model {
    fn validate_memory_bound(&mut self) -> Result<(), InputError> {
        if self.store.estimate_memory_bound(self.bin_count).fixed_bytes > MAX_BYTES {
            let cause = format!(
                "with {} bins the store would use more than {} MB.",
                self.bin_count,
                MAX_BYTES >> 20
            );
            return Err(InputError::new("store", cause, "Use fewer bins, or fewer cells."));
        }
        Ok(())
    }

    pub fn declare_store_requirements(&self, requirements: &mut PartRequirements) {
        requirements.needs_intervals |= self.sample_mode == SampleMode::Interval;
        requirements.memory_bound += self.store.estimate_memory_bound(self.bin_count);
    }

    /// Adds a sample for `wave_break`. `history` is that of the wave's target.
    pub fn record_break(
        &mut self,
        opponent: RobotId,
        wave_break: &WaveBreak,
        history: &TankHistory,
        world_model: &WorldModel,
    ) {
        let wave = &wave_break.wave;
        let config = histogram_config!(self);
        if config.get_weight(wave.is_real) == 0.0 {
            return;
        }
        let escape_angles = self.escape_angle_method.compute_angles(wave, world_model.get_field());
        let interval = wave_break.interval.filter(|_| self.sample_mode == SampleMode::Interval);
        let hit_interval = WaveBreak { interval, ..*wave_break }.get_hit_interval();
        let (low, high) = (
            escape_angles.to_guess_factor(hit_interval.low),
            escape_angles.to_guess_factor(hit_interval.high),
        );
        let guess_factor = if interval.is_some() {
            (low + high) / 2.0
        } else {
            escape_angles.to_guess_factor(wave_break.center_offset)
        };
        let sample = Sample {
            guess_factor: guess_factor.clamp(-1.0, 1.0) as f32,
            half_width: ((high - low).abs() / 2.0).min(1.0) as f32,
            is_real: wave.is_real,
        };
        let opponent_model = self.opponent_models.get_or_insert_with(opponent, || {
            let mut store = self.store.clone();
            store.limit_capacity(&world_model.rules);
            OpponentModel { store, sample_count: 0, latest_guess_factor: 0.0 }
        });
        opponent_model.store.add_sample(
            &FeatureContext { wave, history, world_model },
            sample,
            &config,
        );
        opponent_model.sample_count += 1;
        opponent_model.latest_guess_factor = sample.guess_factor;
    }

    /// Returns the factor array for a wave, which is all zeros until `opponent` has samples.
    pub fn compute_factors(
        &self,
        opponent: RobotId,
        feature_context: &FeatureContext,
        knn_cache: &KnnQueryCache,
    ) -> FactorArray {
        let mut factors: FactorArray = (0..self.bin_count).map(|_| 0.0).collect();
        if let Some(opponent_model) = self.opponent_models.get(opponent) {
            opponent_model.store.compute_factors(
                feature_context,
                knn_cache,
                &histogram_config!(self),
                &mut factors,
            );
        }
        factors
    }

    /// Creates the inspector data for `factors`, a factor array from this model.
    pub fn create_histogram_panel(
        &self,
        title: &str,
        setup_path: String,
        opponent: RobotId,
        factors: &[f32],
    ) -> InspectorData {
        let opponent_model = self.opponent_models.get(opponent);
        InspectorData::Histogram {
            title: title.into(),
            setup_path,
            role: PartRole::Gun,
            bins: factors.to_vec(),
            aim: Some(find_peak(factors)),
            last_break: opponent_model
                .map(|opponent_model| f64::from(opponent_model.latest_guess_factor)),
            sample_count: opponent_model.map_or(0, |opponent_model| opponent_model.sample_count),
        }
    }

    /// Adds the panel of the store, if it has one.
    pub fn write_store_panel(
        &self,
        title: &str,
        role: PartRole,
        opponent: RobotId,
        feature_context: &FeatureContext,
        out: &mut DebugOutput,
    ) {
        let store = self
            .opponent_models
            .get(opponent)
            .map_or(&self.store, |opponent_model| &opponent_model.store);
        out.write_nested_part("store", None, &|out| {
            out.add_part_panel(|setup_path| {
                store.create_panel(
                    title,
                    setup_path,
                    role,
                    feature_context,
                    &histogram_config!(self),
                )
            })
        });
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::math::{compute_bin_index, find_peak};
    use crate::testing::ModelFixture;

    /// The example from the article "Introducing Waves", for both orbit directions.
    #[test]
    fn eight_sample_example_peaks_in_bin_22() {
        for velocity in [8.0, -8.0] {
            let mut fixture = ModelFixture::new(json!({}));
            for guess_factor in [0.45, -0.12, 0.78, 0.45, 0.02, 0.45, 0.89, -0.34] {
                fixture.add_sample(400.0, velocity, guess_factor, true);
            }
            let factors = fixture.compute_factors(400.0, velocity);
            assert_eq!((factors.len(), factors[22], factors.iter().sum::<f32>()), (31, 3.0, 8.0));
            assert_eq!(compute_bin_index(find_peak(&factors) as f32, 31), 22);
        }
    }

    #[test]
    fn real_and_virtual_waves_use_separate_weights() {
        let mut fixture = ModelFixture::new(json!({"real_weight": 0.5, "virtual_weight": 0.125}));
        fixture.add_sample(400.0, 8.0, 1.0, true);
        fixture.add_sample(400.0, 8.0, -1.0, false);
        let factors = fixture.compute_factors(400.0, 8.0);
        assert_eq!((factors[0], factors[30]), (0.125, 0.5));
    }

    /// At 400 px a tank covers 0.074 GuessFactors, or 7.4 of 201 bins, on each side of its center.
    #[test]
    fn each_kernel_produces_expected_weights() {
        // (kernel, expected weights 0, 4 and 10 bins from the sample)
        let cases = [
            ("point", [1.0, 0.0, 0.0]),
            ("triangle", [1.0, 1.0 - 4.0 / 7.4, 0.0]),
            ("interval", [1.0, 1.0, 0.0]),
            ("exponential", [1.0, 0.758, 0.5]),
        ];
        for (kernel, expected) in cases {
            let mut fixture = ModelFixture::new(json!({"distributer": kernel, "bins": 201}));
            fixture.add_sample(400.0, 8.0, 0.5, true);
            let factors = fixture.compute_factors(400.0, 8.0);
            for (bin_distance, expected) in [0, 4, 10].into_iter().zip(expected) {
                for actual in [factors[150 - bin_distance], factors[150 + bin_distance]] {
                    assert!(
                        (actual - expected).abs() < 0.002,
                        "{kernel} at {bin_distance}: {actual}"
                    );
                }
            }
        }
    }
}
