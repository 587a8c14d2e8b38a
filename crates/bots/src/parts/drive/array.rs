//! A drive array, which selects among several drives by the enemy's hit rate against each.

use wavebreak_params::{WithKindName, choice, params};
use wavebreak_protocol::{MovementCommand, RobotId};

use crate::context::{Drive, Part, PartContext};
use crate::diagnostics::{DebugOutput, InspectorData, LogLevel, PartRole, disambiguate_names};
use crate::learning::HitRateTracker;
use crate::math::PerOpponent;
use crate::perception::{BulletOutcome, PartRequirements, WorldModel};

choice! {
    /// The policy by which a drive array selects its active drive.
    pub enum DriveSelectionPolicy {
        /// The first acceptable drive, or the last drive if none is acceptable.
        FirstAcceptable = "first-good",
        /// The first acceptable drive, or the drive with the lowest enemy hit rate if none is
        /// acceptable.
        LowestHitRate = "least-hit",
    }
}

params! {
    /// Tries several drives, and stays with one against which the enemy's hit rate is low. Inactive
    /// drives keep learning.
    pub struct DriveArray as "Array" {
        /// The drives, in the order in which they are tried.
        drives as "drives": Vec<WithKindName<Box<dyn Drive>>> = [{kind: "surfing", dangers: ["detector"]}, "surfing"], in 1..=8, primary;
        /// The policy that selects the active drive.
        selection_policy as "selector": DriveSelectionPolicy = "first-good", primary;
        /// The highest enemy hit rate, from 0 to 1, at which a drive is acceptable.
        max_enemy_hit_rate as "good_hit_rate": f32 = 0.04, in 0..=1, primary;
        /// The minimum number of shots by which a drive's hits are divided, so that a few early
        /// hits do not reject it.
        min_shot_count as "trial": u32 = 50, in 1..=1000 "shots";
    }
    state {
        hit_rates: PerOpponent<Vec<HitRateTracker>>,
        /// The index of the most recently active drive, and the time at which it was active.
        active_drive: Option<(usize, u32)>,
    }
}

impl DriveArray {
    fn select_drive_index(&self, opponent_id: Option<RobotId>) -> usize {
        let Some(hit_rates) = opponent_id.and_then(|id| self.hit_rates.get(id)) else { return 0 };
        let compute_hit_rate = |index: usize| {
            let HitRateTracker { rating: value, shot_count: shots, .. } = hit_rates[index];
            value * shots as f32 / shots.max(self.min_shot_count) as f32
        };
        let (indices, last_index) = (0..hit_rates.len(), hit_rates.len() - 1);
        indices.clone().find(|&index| compute_hit_rate(index) <= self.max_enemy_hit_rate).unwrap_or(
            match self.selection_policy {
                DriveSelectionPolicy::FirstAcceptable => last_index,
                DriveSelectionPolicy::LowestHitRate => indices
                    .min_by(|&a, &b| compute_hit_rate(a).total_cmp(&compute_hit_rate(b)))
                    .unwrap_or(last_index),
            },
        )
    }
}

impl Part for DriveArray {
    fn declare_requirements(&self, requirements: &mut PartRequirements) {
        requirements.needs_enemy_waves = true;
        self.drives.iter().for_each(|member| member.value.declare_requirements(requirements));
    }

    fn update_state(&mut self, context: &mut PartContext) {
        self.drives.iter_mut().for_each(|member| member.value.update_state(context));
        let Some((active_index, _)) =
            self.active_drive.filter(|(_, time)| time + 1 == context.world_model.time)
        else {
            return;
        };
        for shooter in context.world_model.opponents.iter() {
            for completed in shooter
                .gun
                .completed_waves
                .iter()
                .filter(|completed_wave| completed_wave.outcome != BulletOutcome::Intercepted)
            {
                let hit_rates = self.hit_rates.get_or_insert_with(shooter.id, || {
                    vec![HitRateTracker::default(); self.drives.len()]
                });
                hit_rates[active_index].record_shot(
                    completed.outcome == BulletOutcome::Hit,
                    4 * self.min_shot_count,
                    0.25,
                );
            }
        }
    }

    fn write_debug_output(&self, world_model: &WorldModel, debug_output: &mut DebugOutput) {
        let (opponent_id, active_index) = (
            world_model.get_inspected_opponent().map(|opponent| opponent.id),
            self.active_drive.map_or(0, |entry| entry.0),
        );
        debug_output.write_nested_part("drives", Some(active_index), &|out| {
            self.drives[active_index].value.write_debug_output(world_model, out)
        });
        debug_output.add_part_panel(|setup_path| {
            let names = disambiguate_names(self.drives.iter().map(|member| &*member.name));
            let members = HitRateTracker::create_member_stats(
                opponent_id.and_then(|id| self.hit_rates.get(id)),
                names,
            );
            InspectorData::Array {
                title: "Drive array".into(),
                setup_path,
                role: PartRole::Drive,
                members,
                selected_index: active_index as u32,
            }
        });
    }
}

impl Drive for DriveArray {
    fn compute_movement(&mut self, context: &mut PartContext) -> MovementCommand {
        let selected_index = self.select_drive_index(
            context.world_model.get_inspected_opponent().map(|opponent| opponent.id),
        );
        if self
            .active_drive
            .replace((selected_index, context.world_model.time))
            .is_some_and(|(previous_index, _)| previous_index != selected_index)
        {
            context.write_log(
                LogLevel::Info,
                "drive",
                "The drive array switched to drive {}.",
                selected_index as f64 + 1.0,
            );
        }
        self.drives[selected_index].value.compute_movement(context)
    }
}
