//! Guns: a targeter that computes the aim, and a power selector that computes the fire power.

mod fire_control;

pub(crate) use fire_control::FireController;
use wavebreak_params::params;
use wavebreak_protocol::physics::{self, MIN_POWER};

use crate::context::{Part, PartContext, PowerSelector, Targeter};
use crate::diagnostics::DebugOutput;
use crate::perception::{Opponent, PartRequirements, WorldModel};

/// The energy that the tank keeps when `conserve_energy` is set.
const ENERGY_RESERVE: f64 = 0.1;

params! {
    /// Aims and fires.
    pub struct Gun as "Gun" {
        /// The targeting method.
        targeter as "targeter" const TARGETER: Box<dyn Targeter> = "head-on", primary;
        /// Selects the bullet power of each shot.
        power as "power" const POWER: Box<dyn PowerSelector> = 2, primary;
        /// The maximum distance to the target at which the gun fires, in pixels.
        max_range as "range" const MAX_RANGE: f64 = 1300, in 50..=1300 "px";
        /// Whether to limit the power to what a kill requires, and to keep the last energy while an
        /// enemy can still fire.
        conserve_energy as "thrifty" const CONSERVE_ENERGY: bool = true;
        /// Whether to fire only when the gun has turned to its aim. Otherwise the gun fires as soon
        /// as it is cool.
        wait_for_aim as "waits_for_aim" const WAIT_FOR_AIM: bool = true;
    }
}

impl Gun {
    /// Returns the fire power for a tank with `energy`, and whether the tank can afford the shot.
    fn select_fire_power(
        &self,
        world_model: &WorldModel,
        target: &Opponent,
        energy: f64,
    ) -> (f64, bool) {
        let requested_power = self.power.compute_power(world_model, target);
        if !self.conserve_energy {
            return (requested_power.min(energy).max(MIN_POWER), true);
        }
        let kill_power = physics::compute_power_for_damage(target.get_latest_snapshot().energy);
        let energy_reserve = self.get_energy_reserve(world_model, target);
        let available_energy = energy - energy_reserve;
        (
            requested_power.min(kill_power).min(available_energy).max(MIN_POWER),
            energy_reserve == 0.0 || available_energy >= MIN_POWER,
        )
    }

    /// Returns the energy that the tank must have left after a shot.
    fn get_energy_reserve(&self, world_model: &WorldModel, target: &Opponent) -> f64 {
        let is_threatened =
            target.get_latest_snapshot().energy > 0.0 || world_model.opponent_count > 1;
        if self.conserve_energy && is_threatened { ENERGY_RESERVE } else { 0.0 }
    }
}

impl Part for Gun {
    fn declare_requirements(&self, requirements: &mut PartRequirements) {
        self.targeter.declare_requirements(requirements);
        self.power.declare_requirements(requirements);
    }

    fn update_state(&mut self, context: &mut PartContext) {
        self.targeter.update_state(context);
        self.power.update_state(context);
    }

    fn write_debug_output(&self, world_model: &WorldModel, debug_output: &mut DebugOutput) {
        debug_output.write_nested_part("targeter", None, &|out| {
            self.targeter.write_debug_output(world_model, out)
        });
    }
}
