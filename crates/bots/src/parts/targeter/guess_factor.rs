//! GuessFactor targeting (Paul Evans): a [`Model`] of this tank's waves, used as a targeter.

use crate::context::{AimRequest, AimResult, Part, PartContext, Targeter};
use crate::diagnostics::{DebugGeometry, DebugOutput, Layer, PartRole};
use crate::learning::{FeatureContext, KnnQueryCache, Model};
use crate::math::{FactorArray, compute_bin_guess_factor, find_peak};
use crate::perception::{PartRequirements, WorldModel};
use crate::wave::EscapeAngles;

impl Part for Model {
    fn declare_requirements(&self, requirements: &mut PartRequirements) {
        requirements.needs_waves = true;
        requirements.needs_virtual_waves |= self.virtual_weight > 0.0;
        self.declare_store_requirements(requirements);
    }

    fn update_state(&mut self, context: &mut PartContext) {
        for opponent in context.world_model.iter_living_opponents() {
            for wave_break in &opponent.waves.breaks {
                self.record_break(opponent.id, wave_break, &opponent.history, context.world_model);
            }
        }
    }

    fn write_debug_output(&self, world_model: &WorldModel, debug_output: &mut DebugOutput) {
        let Some((target_id, next_wave)) = &world_model.last_aim else { return };
        let Some(target) = world_model.opponents.get(*target_id) else { return };
        let knn_cache = KnnQueryCache::default();
        let create_feature_context =
            |wave| FeatureContext { wave, history: &target.history, world_model };
        debug_output.add_part_panel(|setup_path| {
            self.create_histogram_panel(
                "Gun",
                setup_path,
                *target_id,
                &self.compute_factors(*target_id, &create_feature_context(next_wave), &knn_cache),
            )
        });
        self.write_store_panel(
            "Gun",
            PartRole::Gun,
            *target_id,
            &create_feature_context(next_wave),
            debug_output,
        );

        // The inspectors above stay visible after the target has died. The overlays below require a
        // current aim.
        if world_model.get_aimed_wave().is_none() {
            return;
        }
        let escape_angles =
            self.escape_angle_method.compute_angles(next_wave, world_model.get_field());
        for (guess_factor, text) in [(-1.0, "-1"), (0.0, "0"), (1.0, "+1")] {
            let get_point =
                |radius| next_wave.compute_point(escape_angles.to_offset(guess_factor), radius);
            debug_output.add_path(
                Layer::Escape,
                1.0,
                [next_wave.origin, get_point(next_wave.distance)],
            );
            debug_output.add_shape(
                Layer::Escape,
                1.0,
                DebugGeometry::Label {
                    position: get_point(next_wave.distance + 32.0).into(),
                    text: text.into(),
                },
            );
        }
        let [from, to] = [-1.0, 1.0].map(|side| {
            next_wave.compute_bearing() + escape_angles.to_offset(side * next_wave.direction)
        });
        debug_output.add_shape(
            Layer::Escape,
            1.0,
            DebugGeometry::Arc {
                center: next_wave.origin.into(),
                radius: next_wave.distance,
                from,
                to,
            },
        );

        for wave in target.waves.iter_waves().filter(|wave| wave.is_real) {
            let factors =
                self.compute_factors(*target_id, &create_feature_context(wave), &knn_cache);
            let escape_angles =
                self.escape_angle_method.compute_angles(wave, world_model.get_field());
            let get_bin_offset =
                |bin| escape_angles.to_offset(compute_bin_guess_factor(bin, factors.len()));
            debug_output.add_shape(
                Layer::Factors,
                1.0,
                wave.create_profile_geometry(world_model.time, &factors, get_bin_offset),
            );
        }
    }
}

impl Targeter for Model {
    fn compute_aim(&mut self, context: &mut PartContext, request: &AimRequest) -> AimResult {
        let distribution = self.compute_hit_distribution(context, request);
        request.aim_at_offset(
            distribution.map_or(0.0, |(factors, escape_angles)| {
                escape_angles.to_offset(find_peak(&factors))
            }),
        )
    }

    fn compute_hit_distribution(
        &self,
        context: &PartContext,
        request: &AimRequest,
    ) -> Option<(FactorArray, EscapeAngles)> {
        let world_model = context.world_model;
        let feature_context =
            FeatureContext { wave: request.wave, history: &request.target.history, world_model };
        Some((
            self.compute_factors(
                request.target.id,
                &feature_context,
                &context.shared_state.knn_cache,
            ),
            self.escape_angle_method.compute_angles(request.wave, world_model.get_field()),
        ))
    }
}
