//! Linear targeting, with an exact closed-form solution.

use wavebreak_params::params;

use crate::context::{AimRequest, AimResult, Part, PartContext, Targeter};
use crate::diagnostics::{DebugGeometry, DebugOutput, Layer};
use crate::perception::WorldModel;
use crate::wave::compute_linear_intercept;

params! {
    /// Aims at the enemy's predicted position, assuming constant heading and speed until it reaches
    /// a wall.
    pub struct LinearTargeter as "Linear" {
        /// The fraction of the enemy's velocity by which the aim leads. At 0, the gun fires
        /// head-on.
        lead_factor as "lead": f64 = 1, in 0..=1.5, primary;
        /// Whether to fire only while the enemy is neither turning nor changing speed.
        require_steady_target as "declines": bool = false;
    }
}

impl Part for LinearTargeter {
    fn write_debug_output(&self, world_model: &WorldModel, debug_output: &mut DebugOutput) {
        let Some((_, wave)) = world_model.get_aimed_wave() else { return };
        let enemy_state = &wave.target.motion;
        let intercept_point = compute_linear_intercept(
            wave,
            enemy_state.get_velocity_vector() * self.lead_factor,
            world_model.get_field(),
        );
        debug_output.add_path(Layer::Prediction, 1.0, [enemy_state.position, intercept_point]);
        debug_output.add_shape(
            Layer::Prediction,
            1.0,
            DebugGeometry::Dot { position: intercept_point.into() },
        );
    }
}

impl Targeter for LinearTargeter {
    fn is_inexpensive(&self) -> bool {
        true
    }

    fn compute_aim(&mut self, context: &mut PartContext, request: &AimRequest) -> AimResult {
        let enemy_state = &request.wave.target;
        let intercept_point = compute_linear_intercept(
            request.wave,
            enemy_state.motion.get_velocity_vector() * self.lead_factor,
            context.world_model.get_field(),
        );
        let is_steady = enemy_state.turn_rate.abs() < 1e-3 && enemy_state.acceleration == 0.0;
        AimResult {
            should_fire: is_steady || !self.require_steady_target,
            ..request.aim_at_offset(request.wave.compute_offset(intercept_point))
        }
    }
}
