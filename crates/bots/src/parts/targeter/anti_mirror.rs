//! The targeter for use with the anti-mirror drive.

use wavebreak_params::params;

use crate::context::{AimRequest, AimResult, Part, PartContext, Targeter};
use crate::diagnostics::{DebugOutput, Layer};
use crate::perception::{MirrorDetector, PartRequirements, WorldModel};

params! {
    /// Aims at the reflection of the anti-mirror drive's planned position. With any other drive, it
    /// fires head-on.
    pub struct AntiMirrorTargeter as "AntiMirror" {}
    state {
        mirror_detector: MirrorDetector,
        /// The enemy's predicted path, up to its intercept with the latest shot.
        predicted_path: Vec<wavebreak_protocol::DVec2>,
    }
}

impl Part for AntiMirrorTargeter {
    fn declare_requirements(&self, requirements: &mut PartRequirements) {
        requirements.needs_enemy_waves = true;
    }

    fn update_state(&mut self, context: &mut PartContext) {
        self.mirror_detector.update_state(context.world_model);
    }

    fn write_debug_output(&self, _: &WorldModel, debug_output: &mut DebugOutput) {
        debug_output.add_path(Layer::Prediction, 1.0, self.predicted_path.iter().copied());
    }
}

impl Targeter for AntiMirrorTargeter {
    fn compute_aim(&mut self, context: &mut PartContext, request: &AimRequest) -> AimResult {
        let (world_model, (lag, _)) = (context.world_model, self.mirror_detector.find_best_lag());
        self.predicted_path.clear();
        for time in world_model.time.. {
            let Some(own_state) = context
                .shared_state
                .planned_path
                .get_state_at(time.saturating_sub(lag), world_model)
            else {
                break;
            };
            let enemy_position = world_model.get_field().reflect_point(own_state.position);
            self.predicted_path.push(enemy_position);
            if request.wave.has_reached_point(enemy_position, time) {
                return request.aim_at_offset(request.wave.compute_offset(enemy_position));
            }
        }
        request.aim_at_offset(0.0)
    }
}
