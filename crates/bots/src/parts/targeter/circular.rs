//! Circular targeting.

use wavebreak_params::params;

use crate::context::{AimRequest, AimResult, Part, PartContext, Targeter};
use crate::diagnostics::{DebugGeometry, DebugOutput, Layer};
use crate::perception::{PartRequirements, WorldModel};
use crate::wave::{compute_circular_intercept, is_circling, trace_circular_intercept};

params! {
    /// Aims at the enemy's predicted position, assuming constant speed and turn rate.
    pub struct CircularTargeter as "Circular" {
        /// Whether to fire only while the enemy is circling steadily and clear of the walls.
        require_steady_target as "declines": bool = false, primary;
        /// The number of turns for which the enemy must keep its speed and turn rate to count as
        /// steady.
        steady_turns as "steady_turns": u32 = 8, in 1..=60 "turns";
    }
}

impl Part for CircularTargeter {
    fn declare_requirements(&self, requirements: &mut PartRequirements) {
        requirements.needs_history |= self.require_steady_target;
    }

    fn write_debug_output(&self, world_model: &WorldModel, debug_output: &mut DebugOutput) {
        let Some((_, wave)) = world_model.get_aimed_wave() else { return };
        let mut path = vec![wave.target.motion.position];
        let (intercept_point, _) =
            trace_circular_intercept(wave, world_model.get_field(), |position| path.push(position));
        debug_output.add_path(Layer::Prediction, 1.0, path);
        debug_output.add_shape(
            Layer::Prediction,
            1.0,
            DebugGeometry::Dot { position: intercept_point.into() },
        );
    }
}

impl Targeter for CircularTargeter {
    fn is_inexpensive(&self) -> bool {
        true
    }

    fn compute_aim(&mut self, context: &mut PartContext, request: &AimRequest) -> AimResult {
        let (intercept_point, is_clear_of_walls) =
            compute_circular_intercept(request.wave, context.world_model.get_field());
        let should_fire = !self.require_steady_target
            || is_clear_of_walls && is_circling(&request.target.history, self.steady_turns);
        AimResult {
            should_fire,
            ..request.aim_at_offset(request.wave.compute_offset(intercept_point))
        }
    }
}
