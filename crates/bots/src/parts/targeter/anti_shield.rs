//! Aim jitter, which defeats bullet shielding.

use wavebreak_params::params;

use crate::context::{AimRequest, AimResult, Part, PartContext, Targeter};
use crate::diagnostics::DebugOutput;
use crate::perception::{PartRequirements, WorldModel};

params! {
    /// Wraps any targeter. While the enemy is stationary or intercepts many bullets, adds a small
    /// random offset to each shot. A shield cannot predict the offset, and the shot still hits.
    pub struct AntiShieldTargeter as "Protected" {
        /// The targeter that computes the aim.
        targeter as "targeter": Box<dyn Targeter> = "knn", primary;
        /// The maximum random offset, in half tank widths.
        jitter as "jitter": f64 = 0.3, in 0.01..=1 "half tanks";
    }
}

impl Part for AntiShieldTargeter {
    fn declare_requirements(&self, requirements: &mut PartRequirements) {
        self.targeter.declare_requirements(requirements);
    }

    fn update_state(&mut self, context: &mut PartContext) {
        self.targeter.update_state(context);
    }

    fn write_debug_output(&self, world_model: &WorldModel, debug_output: &mut DebugOutput) {
        debug_output.write_nested_part("targeter", None, &|out| {
            self.targeter.write_debug_output(world_model, out)
        });
    }
}

impl Targeter for AntiShieldTargeter {
    fn compute_aim(&mut self, context: &mut PartContext, request: &AimRequest) -> AimResult {
        let (mut aim, shot_statistics) =
            (self.targeter.compute_aim(context, request), &request.target.own_shot_statistics);
        if request.wave.target.motion.velocity.abs() < 1.0
            || shot_statistics.intercept_count > 2 + shot_statistics.get_arrival_count() / 4
        {
            aim.offset += context.rng.sample_sign()
                * context.rng.sample_range(0.2, 1.0)
                * self.jitter
                * request.wave.compute_half_width();
        }
        aim
    }
}
