//! Active bullet shadows (Kev Clark): aims a shot both to hit and to cast a shadow that protects
//! the tank.

use wavebreak_params::params;
use wavebreak_protocol::angle;
use wavebreak_protocol::physics::MAX_GUN_TURN;

use crate::context::{AimRequest, AimResult, Part, PartContext, Targeter};
use crate::diagnostics::DebugOutput;
use crate::math::{compute_bin_guess_factor, compute_bin_index, find_min_by_cost, find_peak};
use crate::perception::{OwnBullet, PartRequirements, WorldModel};

params! {
    /// Wraps a GuessFactor targeter, and trades some hit probability for a shot whose shadow covers
    /// the surfing drive's planned path. It has no effect with other targeters or drives.
    pub struct ActiveShadowTargeter as "Shading" {
        /// The targeter that computes the aim.
        targeter as "targeter": Box<dyn Targeter> = "knn", primary;
        /// The weight of danger relative to hit probability. Between equal guns, halving the danger
        /// is worth halving the hit probability this many times.
        danger_weight as "caution": f64 = 2, in 0..=8, primary;
        /// The probability of being hit below which a further reduction has little value.
        min_danger as "negligible": f64 = 0.01, in 0.0001..=0.2;
    }
}

impl Part for ActiveShadowTargeter {
    fn declare_requirements(&self, requirements: &mut PartRequirements) {
        requirements.needs_surf_search_result = true;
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

impl Targeter for ActiveShadowTargeter {
    fn compute_aim(&mut self, context: &mut PartContext, request: &AimRequest) -> AimResult {
        const CANDIDATE_ANGLE_COUNT: usize = 34;
        let (world_model, wave, enemy) = (context.world_model, request.wave, request.target);
        let is_surfing = request.can_fire_next_turn
            && context.shared_state.surf_search_result.time == Some(world_model.time);
        let Some((factors, escape_angles)) =
            is_surfing.then(|| self.targeter.compute_hit_distribution(context, request)).flatten()
        else {
            return self.targeter.compute_aim(context, request);
        };
        let enemy_hit_probability =
            enemy.gun.shot_statistics.estimate_hit_probability(enemy.gun.power, wave.distance);
        let own_hit_probability =
            enemy.own_shot_statistics.estimate_hit_probability(wave.power, wave.distance);
        let danger_weight = self.danger_weight
            * (enemy_hit_probability * enemy.gun.power / (own_hit_probability * wave.power))
                .sqrt()
                .sqrt();
        // Every angle gets a nonzero baseline, because the factor array is only an estimate.
        let baseline_factor =
            0.5 * factors.iter().sum::<f32>() / factors.len() as f32 + f32::MIN_POSITIVE;

        let (bearing, peak_guess_factor) = (wave.compute_bearing(), find_peak(&factors));
        let is_reachable = |&guess_factor: &f64| {
            angle::normalize_relative(
                bearing + escape_angles.to_offset(guess_factor)
                    - world_model.own_status.gun_heading,
            )
            .abs()
                < 0.8 * MAX_GUN_TURN
        };
        let candidates = (0..CANDIDATE_ANGLE_COUNT)
            .map(|bin| compute_bin_guess_factor(bin, CANDIDATE_ANGLE_COUNT))
            .filter(is_reachable);
        let compute_cost = |guess_factor: f64| {
            let bullet = OwnBullet::new(
                wave.origin,
                bearing + escape_angles.to_offset(guess_factor),
                wave.power,
                wave.fire_time,
            );
            let danger = context
                .shared_state
                .surf_search_result
                .compute_danger_with_bullet(&bullet, world_model.get_field())
                + self.min_danger;
            let hit_likelihood =
                factors[compute_bin_index(guess_factor as f32, factors.len())] + baseline_factor;
            danger_weight * libm::log(danger) - libm::log(hit_likelihood.into())
        };
        request.aim_at_offset(
            escape_angles.to_offset(
                find_min_by_cost([peak_guess_factor].into_iter().chain(candidates), compute_cost)
                    .unwrap_or(peak_guess_factor),
            ),
        )
    }
}
