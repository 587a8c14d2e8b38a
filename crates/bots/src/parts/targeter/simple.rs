//! Targeters that do not predict movement.

use wavebreak_params::params;

use crate::context::{AimRequest, AimResult, FixedGunCommand, Part, PartContext, Targeter};
use crate::wave::EscapeAngleMethod;

params! {
    /// Never fires.
    pub struct NullTargeter as "Unarmed" {}
}

impl Part for NullTargeter {}

impl Targeter for NullTargeter {
    fn compute_aim(&mut self, _: &mut PartContext, request: &AimRequest) -> AimResult {
        AimResult { should_fire: false, ..request.aim_at_offset(0.0) }
    }

    fn get_fixed_command(&self) -> Option<FixedGunCommand> {
        Some(FixedGunCommand { angle: 0.0, should_fire: false })
    }
}

params! {
    /// Keeps the gun fixed to the body, and fires whenever the radar scans an enemy. Use it with
    /// the mounted radar.
    pub struct FixedTargeter as "Mounted" {
        /// The gun's angle from the body's heading, in degrees clockwise.
        angle as "angle" const ANGLE: f64 = 0, in -180..=180 "°", primary;
    }
}

impl Part for FixedTargeter {}

impl Targeter for FixedTargeter {
    fn compute_aim(&mut self, _: &mut PartContext, request: &AimRequest) -> AimResult {
        request.aim_at_offset(0.0)
    }

    fn get_fixed_command(&self) -> Option<FixedGunCommand> {
        Some(FixedGunCommand { angle: self.angle.to_radians(), should_fire: true })
    }
}

params! {
    /// Aims at the enemy's current position.
    pub struct HeadOnTargeter as "HeadOn" {}
}

impl Part for HeadOnTargeter {}

impl Targeter for HeadOnTargeter {
    fn compute_aim(&mut self, _: &mut PartContext, request: &AimRequest) -> AimResult {
        request.aim_at_offset(0.0)
    }
}

params! {
    /// Aims at a random angle that the enemy can reach. No movement can learn to dodge it.
    pub struct RandomTargeter as "Scatter" {
        /// The fraction of the escape angle that the aim covers.
        spread as "spread": f64 = 1, in 0..=1, primary;
    }
    state {
        /// The shot's index and its random GuessFactor. Sampling on every turn would keep the gun
        /// from reaching its aim.
        sampled_aim: Option<(u32, f64)>,
    }
}

impl Part for RandomTargeter {}

impl Targeter for RandomTargeter {
    fn compute_aim(&mut self, context: &mut PartContext, request: &AimRequest) -> AimResult {
        let shot_index = request.wave.shot_count;
        self.sampled_aim.take_if(|(sampled_shot_index, _)| *sampled_shot_index != shot_index);
        let (_, guess_factor) = self
            .sampled_aim
            .get_or_insert_with(|| (shot_index, context.rng.sample_range(-1.0, 1.0)));
        request.aim_at_offset(
            *guess_factor
                * self.spread
                * EscapeAngleMethod::Simple
                    .compute_angles(request.wave, context.world_model.get_field())
                    .ahead,
        )
    }
}
