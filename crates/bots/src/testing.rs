//! Fixtures shared by the unit tests.

use std::f64::consts::FRAC_PI_2;

use wavebreak_params::{Param, Resolver, Value};
use wavebreak_protocol::{BattleRules, Battlefield, DVec2, KinematicState};

use crate::diagnostics::{DebugOutput, InspectorData, PartRole};
use crate::learning::{FeatureContext, KnnQueryCache, Model};
use crate::math::{FactorArray, find_peak};
use crate::perception::{PartRequirements, WorldModel};
use crate::wave::{TankHistory, TankSnapshot, Wave, WaveBreak};

pub const FIELD: Battlefield = Battlefield { width: 800.0, height: 600.0 };

/// Builds a part from `json` in the setup format.
pub fn build_part<T: Param>(json: Value) -> T {
    T::from_resolved_json(
        &Resolver::default().resolve_value(T::get_param_type(), &json, &Value::Null).unwrap(),
    )
    .unwrap()
}

pub fn create_world_model() -> WorldModel {
    let rules = BattleRules {
        field: FIELD,
        robot_count: 2,
        round_count: 1,
        gun_cooling_rate: 0.1,
        inactivity_time: 450,
    };
    WorldModel::new(rules, PartRequirements::default(), 1)
}

/// Trains a model with waves of power 2 at a target that moves perpendicular to the line of fire.
pub struct ModelFixture {
    model: Model,
    world_model: WorldModel,
}

impl ModelFixture {
    pub fn new(model: Value) -> Self {
        Self { model: build_part(model), world_model: create_world_model() }
    }

    fn create_wave(distance: f64, velocity: f64) -> Wave {
        let origin = DVec2::new(400.0, 50.0);
        let state = KinematicState::new(origin + DVec2::Y * distance, FRAC_PI_2, velocity);
        let target = TankSnapshot {
            motion: state,
            last_velocity_sign: velocity.signum() as f32,
            ..TankSnapshot::default()
        };
        Wave::new(origin, 1, 2.0, &target)
    }

    pub fn add_sample(&mut self, distance: f64, velocity: f64, guess_factor: f64, is_real: bool) {
        let wave = Wave { is_real, ..Self::create_wave(distance, velocity) };
        let center_offset = guess_factor * velocity.signum() * libm::asin(8.0 / 14.0);
        self.model.record_break(
            1,
            &WaveBreak::from_offset(wave, center_offset),
            &TankHistory::new(false),
            &self.world_model,
        );
    }

    pub fn compute_factors(&self, distance: f64, velocity: f64) -> FactorArray {
        let (wave, history) = (&Self::create_wave(distance, velocity), &TankHistory::new(false));
        self.model.compute_factors(
            1,
            &FeatureContext { wave, history, world_model: &self.world_model },
            &KnnQueryCache::default(),
        )
    }

    pub fn find_peak(&self, distance: f64, velocity: f64) -> f64 {
        find_peak(&self.compute_factors(distance, velocity))
    }

    /// Returns the inspector data of the model's store.
    pub fn create_store_panel(&self, distance: f64, velocity: f64) -> InspectorData {
        let (wave, history) = (&Self::create_wave(distance, velocity), &TankHistory::new(false));
        let (feature_context, mut out) = (
            FeatureContext { wave, history, world_model: &self.world_model },
            DebugOutput::default(),
        );
        self.model.write_store_panel("", PartRole::Gun, 1, &feature_context, &mut out);
        out.panels.pop().unwrap()
    }
}
