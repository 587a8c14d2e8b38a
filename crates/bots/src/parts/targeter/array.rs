//! Virtual guns: an array of targeters that are rated with virtual bullets.

use arrayvec::ArrayVec;
use wavebreak_params::{WithKindName, params};
use wavebreak_protocol::RobotId;

use crate::context::{AimRequest, AimResult, Part, PartContext, Targeter};
use crate::diagnostics::{
    DebugGeometry, DebugOutput, InspectorData, Layer, PartRole, disambiguate_names,
};
use crate::learning::HitRateTracker;
use crate::math::{FactorArray, PerOpponent};
use crate::perception::{PartRequirements, WorldModel};
use crate::wave::{EscapeAngles, HISTORY_TURNS};

const MAX_TARGETER_COUNT: usize = 8;

params! {
    /// Fires a virtual bullet from each targeter for every shot, and uses the targeter with the
    /// highest virtual hit rate.
    pub struct VirtualGunArray as "Array" {
        /// The targeters. Ties go to the first. If the best targeter declines a shot, the next best
        /// aims it.
        targeters as "targeters": Vec<WithKindName<Box<dyn Targeter>>> = ["knn", "anti-surfer"], in 1..=8, primary;
        /// The weight of the rolling hit rate, from 0 to 1. The hit rate of the whole battle has
        /// the remaining weight.
        rolling_weight as "rolling_share": f32 = 0.25, in 0..=1, primary;
        /// The approximate number of recent shots that the rolling hit rate covers.
        rolling_depth as "rolling_depth": u32 = 50, in 1..=500 "shots";
    }
    state {
        opponent_stats: PerOpponent<VirtualGunStats>,
    }
}

#[derive(Clone)]
struct VirtualGunStats {
    hit_rates: Vec<HitRateTracker>,
    /// Sorted by fire time, oldest first.
    bullet_sets: Vec<VirtualBulletSet>,
}

/// The virtual bullets of one real shot.
#[derive(Clone)]
struct VirtualBulletSet {
    fire_time: u32,
    /// The angle offset of each targeter, or `None` if it declined the shot.
    offsets: ArrayVec<Option<f64>, MAX_TARGETER_COUNT>,
}

impl VirtualGunArray {
    /// Returns the indices of the targeters, in descending order of hit rate.
    fn rank_targeters(&self, opponent_id: RobotId) -> ArrayVec<usize, MAX_TARGETER_COUNT> {
        let mut ranking: ArrayVec<_, MAX_TARGETER_COUNT> = (0..self.targeters.len()).collect();
        if let Some(VirtualGunStats { hit_rates: ratings, .. }) =
            self.opponent_stats.get(opponent_id)
        {
            // Insertion sort, because each instantiation of the standard sort adds kilobytes to the
            // wasm.
            for index in 1..ranking.len() {
                let is_worse = |&other_index: &usize| {
                    ratings[other_index].rating.total_cmp(&ratings[index].rating).is_lt()
                };
                let insertion_index = ranking[..index].iter().position(is_worse).unwrap_or(index);
                ranking[insertion_index..=index].rotate_right(1);
            }
        }
        ranking
    }

    fn fire_virtual_bullets(&mut self, context: &mut PartContext) {
        let Some((target, wave)) = context.world_model.get_fired_wave() else { return };
        let request = AimRequest { wave, target, can_fire_next_turn: true };
        let aims =
            self.targeters.iter_mut().map(|member| member.value.compute_aim(context, &request));
        let offsets = aims.map(|aim| aim.should_fire.then_some(aim.offset)).collect();
        let create_hit_rates = || vec![HitRateTracker::default(); self.targeters.len()];
        let stats = self.opponent_stats.get_or_insert_with(target.id, || VirtualGunStats {
            hit_rates: create_hit_rates(),
            bullet_sets: Vec::new(),
        });
        stats
            .bullet_sets
            .retain(|bullet_set| bullet_set.fire_time + HISTORY_TURNS > wave.fire_time);
        stats.bullet_sets.push(VirtualBulletSet { fire_time: wave.fire_time, offsets });
    }
}

impl Part for VirtualGunArray {
    fn declare_requirements(&self, requirements: &mut PartRequirements) {
        (requirements.needs_waves, requirements.needs_intervals) = (true, true);
        requirements.memory_bound.fixed_bytes +=
            (self.targeters.len() * size_of::<HitRateTracker>()) as u64;
        self.targeters.iter().for_each(|member| member.value.declare_requirements(requirements));
    }

    fn update_state(&mut self, context: &mut PartContext) {
        if context.world_model.is_new_round {
            self.opponent_stats.iter_mut().for_each(|stats| stats.bullet_sets.clear());
        }
        // This must precede the targeters' update, so that they aim with the data that they had for
        // the real shot.
        self.fire_virtual_bullets(context);
        self.targeters.iter_mut().for_each(|member| member.value.update_state(context));
        for opponent in context.world_model.iter_living_opponents() {
            let Some(stats) = self.opponent_stats.get_mut(opponent.id) else { continue };
            for wave_break in
                opponent.waves.breaks.iter().filter(|wave_break| wave_break.wave.is_real)
            {
                let is_same_shot = |bullet_set: &VirtualBulletSet| {
                    bullet_set.fire_time == wave_break.wave.fire_time
                };
                let Some(index) = stats.bullet_sets.iter().position(is_same_shot) else { continue };
                for (hit_rate, offset) in
                    stats.hit_rates.iter_mut().zip(stats.bullet_sets.remove(index).offsets)
                {
                    if let Some(offset) = offset {
                        hit_rate.record_shot(
                            wave_break.get_hit_interval().contains(offset),
                            self.rolling_depth,
                            self.rolling_weight,
                        );
                    }
                }
            }
        }
    }

    fn write_debug_output(&self, world_model: &WorldModel, debug_output: &mut DebugOutput) {
        let Some(target) = world_model.get_inspected_opponent() else { return };
        let best_index = self.rank_targeters(target.id)[0];
        debug_output.write_nested_part("targeters", Some(best_index), &|out| {
            self.targeters[best_index].value.write_debug_output(world_model, out)
        });
        let stats = self.opponent_stats.get(target.id);
        debug_output.add_part_panel(|setup_path| {
            let names = disambiguate_names(self.targeters.iter().map(|member| &*member.name));
            let members =
                HitRateTracker::create_member_stats(stats.map(|stats| &stats.hit_rates), names);
            InspectorData::Array {
                title: "Gun array".into(),
                setup_path,
                role: PartRole::Gun,
                members,
                selected_index: best_index as u32,
            }
        });
        for wave in target.waves.iter_waves().filter(|wave| wave.is_real) {
            let bullet_sets = stats.iter().flat_map(|stats| &stats.bullet_sets);
            for bullet_set in
                bullet_sets.filter(|bullet_set| bullet_set.fire_time == wave.fire_time)
            {
                for (index, offset) in bullet_set.offsets.iter().enumerate() {
                    let Some(offset) = *offset else { continue };
                    let position =
                        wave.compute_point(offset, wave.compute_radius(world_model.time)).into();
                    debug_output.add_shape(
                        Layer::VirtualBullets,
                        if index == best_index { 1.0 } else { 0.6 },
                        DebugGeometry::Dot { position },
                    );
                }
            }
        }
    }
}

impl Targeter for VirtualGunArray {
    fn compute_hit_distribution(
        &self,
        context: &PartContext,
        request: &AimRequest,
    ) -> Option<(FactorArray, EscapeAngles)> {
        self.targeters[self.rank_targeters(request.target.id)[0]]
            .value
            .compute_hit_distribution(context, request)
    }

    fn compute_aim(&mut self, context: &mut PartContext, request: &AimRequest) -> AimResult {
        let ranking = self.rank_targeters(request.target.id);
        let mut aims = ranking
            .into_iter()
            .map(|index| self.targeters[index].value.compute_aim(context, request));
        let best_aim = aims.next().unwrap_or(request.aim_at_offset(0.0));
        if best_aim.should_fire {
            best_aim
        } else {
            aims.find(|aim| aim.should_fire).unwrap_or(best_aim)
        }
    }
}
