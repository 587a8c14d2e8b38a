//! Scenarios that detect a type of opponent or a tactical situation.

use wavebreak_params::params;
use wavebreak_protocol::physics::MAX_SPEED;

use crate::context::{Part, PartContext, ReasonCollector, Scenario};
use crate::math::PerOpponent;
use crate::perception::{MirrorDetector, PartRequirements, WorldModel};
use crate::wave::{Wave, compute_circular_intercept, is_circling};

params! {
    /// Active while an enemy that repeatedly drives at the tank is close. The activation distance
    /// increases with the fraction of turns on which the enemy does so.
    pub struct RamEscapeScenario as "RamEscape" {
        /// The activation distance, in pixels, for an enemy that approaches on half of its turns.
        distance as "distance": f64 = 120, in 0..=600 "px", primary;
        /// The activation distance, in pixels, for an enemy that approaches on every turn.
        rammer_distance as "rammer_distance": f64 = 220, in 0..=600 "px", primary;
    }
    state {
        /// For each opponent, the moving average of the fraction of turns on which it drove at this
        /// tank.
        approach_fractions: PerOpponent<f64>,
    }
}

impl Part for RamEscapeScenario {
    fn update_state(&mut self, context: &mut PartContext) {
        let world_model = context.world_model;
        for enemy in world_model.iter_living_opponents().filter(|enemy| {
            world_model.get_scan_age(enemy) == 0
                && enemy.get_latest_snapshot().motion.velocity.abs() > MAX_SPEED / 2.0
        }) {
            let approach_component = enemy
                .get_latest_snapshot()
                .get_course()
                .dot(world_model.get_own_position() - enemy.get_position());
            let approach_fraction = self.approach_fractions.get_or_insert_with(enemy.id, || 0.3);
            *approach_fraction +=
                (f64::from(approach_component > 0.7 * world_model.get_distance_to(enemy))
                    - *approach_fraction)
                    * 0.01;
        }
    }
}

impl Scenario for RamEscapeScenario {
    fn is_active(&self, world_model: &WorldModel, reasons: &mut ReasonCollector) -> bool {
        let Some(target) = world_model.get_target() else { return reasons.report_no_target() };
        let approach_fraction = self.approach_fractions.get(target.id).copied().unwrap_or(0.0);
        reasons.add_reason(
            true,
            format_args!("The enemy approaches on {:.0}% of its turns.", 100.0 * approach_fraction),
        );
        if approach_fraction < 0.5 {
            return reasons.add_reason(false, format_args!("A rammer approaches on at least 50%."));
        }
        let activation_distance = self.distance
            + (self.rammer_distance - self.distance) * (2.0 * approach_fraction - 1.0);
        let distance = world_model.get_distance_to(target);
        reasons.add_reason(
            distance < activation_distance,
            format_args!("Its distance is {distance:.0} px; the scenario is active below {activation_distance:.0} px."),
        )
    }
}

params! {
    /// Active while the enemy stays close to the tank's reflection through the center of the field.
    pub struct AntiMirrorScenario as "AntiMirror" {
        /// The maximum mean distance between the enemy and the reflection, in pixels.
        tolerance as "tolerance": f64 = 60, in 5..=200 "px", primary;
    }
    state {
        mirror_detector: MirrorDetector,
    }
}

impl Part for AntiMirrorScenario {
    fn declare_requirements(&self, requirements: &mut PartRequirements) {
        requirements.needs_enemy_waves = true;
    }

    fn update_state(&mut self, context: &mut PartContext) {
        self.mirror_detector.update_state(context.world_model);
    }
}

impl Scenario for AntiMirrorScenario {
    fn is_active(&self, world_model: &WorldModel, reasons: &mut ReasonCollector) -> bool {
        let Some(target) = world_model.get_target() else { return reasons.report_no_target() };
        let (mean_distance, tolerance) = (self.mirror_detector.find_best_lag().1, self.tolerance);
        let current_distance = world_model
            .get_field()
            .reflect_point(world_model.get_own_position())
            .distance(target.get_position());
        reasons.add_reason(mean_distance < tolerance, format_args!("The enemy's mean distance from the reflection is {mean_distance:.0} px; the tolerance is {tolerance} px."))
            && reasons.add_reason(current_distance < 2.0 * tolerance && target.get_latest_snapshot().energy > 0.0, format_args!("Its current distance is {current_distance:.0} px."))
    }
}

params! {
    /// Active while no enemy bullet is in flight and no enemy is about to fire.
    pub struct NoWavesScenario as "NoWaves" {
        /// The number of turns before the enemy's gun is cool at which the scenario ends. A gun
        /// that has been cool for this many turns is ignored.
        lead_turns as "warning": u32 = 4, in 0..=30 "turns";
    }
}

impl Part for NoWavesScenario {
    fn declare_requirements(&self, requirements: &mut PartRequirements) {
        requirements.needs_enemy_waves = true;
    }
}

impl Scenario for NoWavesScenario {
    fn is_active(&self, world_model: &WorldModel, reasons: &mut ReasonCollector) -> bool {
        let wave_count = world_model.iter_enemy_waves().count();
        if wave_count > 0 {
            return reasons.add_reason(false, format_args!("Enemy waves in flight: {wave_count}."));
        }
        if world_model
            .iter_living_opponents()
            .any(|enemy| enemy.gun.cool_time.abs_diff(world_model.time) < self.lead_turns)
        {
            return reasons.add_reason(false, format_args!("An enemy is about to fire."));
        }
        reasons.add_reason(true, format_args!("No enemy wave is in flight."))
    }
}

params! {
    /// Active while the enemy drives in a steady circle that reaches no wall before a shot would
    /// arrive.
    pub struct CircularDriverScenario as "CircularDriver" {
        /// The number of turns for which the enemy must keep its speed and turn rate.
        steady_turns as "steady_turns": u32 = 30, in 1..=150 "turns", primary;
    }
    state {
        steady_turn_counts: PerOpponent<u32>,
    }
}

impl Part for CircularDriverScenario {
    fn declare_requirements(&self, requirements: &mut PartRequirements) {
        requirements.needs_history = true;
    }

    fn update_state(&mut self, context: &mut PartContext) {
        for enemy in context
            .world_model
            .iter_living_opponents()
            .filter(|enemy| context.world_model.get_scan_age(enemy) == 0)
        {
            let steady_turn_count = self.steady_turn_counts.get_or_insert_with(enemy.id, || 0);
            *steady_turn_count =
                if is_circling(&enemy.history, 2) { *steady_turn_count + 1 } else { 0 };
        }
    }
}

impl Scenario for CircularDriverScenario {
    fn is_active(&self, world_model: &WorldModel, reasons: &mut ReasonCollector) -> bool {
        let Some(target) = world_model.get_target() else { return reasons.report_no_target() };
        let (steady_turn_count, required_turn_count) =
            (self.steady_turn_counts.get(target.id).copied().unwrap_or(0), self.steady_turns);
        if !reasons.add_reason(
            steady_turn_count >= required_turn_count,
            format_args!("The enemy has circled steadily for {steady_turn_count} turns; {required_turn_count} are required."),
        ) {
            return false;
        }
        let wave = Wave::new(
            world_model.get_own_position(),
            world_model.time + 1,
            3.0,
            target.get_latest_snapshot(),
        );
        compute_circular_intercept(&wave, world_model.get_field()).1
            || reasons.add_reason(false, format_args!("Its predicted path reaches a wall."))
    }
}

params! {
    /// Active when the last enemy has too little energy to fight and none of its bullets is in
    /// flight.
    pub struct LowEnergyScenario as "LowEnergy" {
        /// The enemy's maximum energy. At 0, the enemy is disabled.
        max_enemy_energy as "energy": f64 = 0.19, in 0..=20, primary;
        /// The tank's own minimum energy, because ramming damages both tanks.
        min_own_energy as "reserve": f64 = 3, in 0..=100;
    }
}

impl Part for LowEnergyScenario {
    fn declare_requirements(&self, requirements: &mut PartRequirements) {
        requirements.needs_enemy_waves = true;
    }
}

impl Scenario for LowEnergyScenario {
    fn is_active(&self, world_model: &WorldModel, reasons: &mut ReasonCollector) -> bool {
        let Some(target) = world_model.get_target() else { return reasons.report_no_target() };
        let (enemy_energy, max_enemy_energy) =
            (target.get_latest_snapshot().energy, self.max_enemy_energy);
        reasons.add_reason(
            enemy_energy <= max_enemy_energy,
            format_args!(
                "The enemy has {enemy_energy:.1} energy; the maximum is {max_enemy_energy}."
            ),
        ) && (world_model.opponent_count == 1 && world_model.iter_enemy_waves().next().is_none()
            || reasons.add_reason(
                false,
                format_args!("Another opponent is alive, or an enemy wave is in flight."),
            ))
            && (world_model.own_status.energy >= self.min_own_energy
                || reasons
                    .add_reason(false, format_args!("The tank's own energy is below the minimum.")))
    }
}
