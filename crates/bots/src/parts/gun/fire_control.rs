//! Fire control: the timing of a shot.
//!
//! The engine fires a bullet before it turns the gun, so a shot is aimed on one turn, from the
//! tank's next position, and fired on the following turn. The controller persists when the active
//! gun changes.

use wavebreak_protocol::{MovementCommand, RobotId, angle, physics};

use crate::context::{AimRequest, AimResult, FixedGunCommand, PartContext, RotationCommand};
use crate::parts::Gun;
use crate::perception::WorldModel;
use crate::wave::Wave;

/// The gun tracks a target whose latest scan is older than this, but does not fire at it.
const MAX_SCAN_AGE_TURNS: u32 = 8;
/// The number of turns before a shot at which the gun first computes its aim. In two turns the gun
/// rotates 40 degrees.
const EARLY_AIM_TURNS: u32 = 3;

#[derive(Clone, Default)]
pub(crate) struct FireController {
    /// The shot that was aimed on the previous turn, if it is to be fired.
    pending_aim: Option<AimResult>,
    /// The energy that the tank must have left after the pending shot.
    energy_reserve: f64,
    /// The targeter's latest offset, which the gun holds until the next aim is computed.
    offset: f64,
}

pub(crate) struct GunCommand {
    pub rotation: RotationCommand,
    pub fire_power: Option<f64>,
}

impl FireController {
    /// Returns the power of the shot aimed on the previous turn if the gun can fire it, and
    /// launches its wave.
    #[inline]
    pub fn take_pending_shot(&mut self, world_model: &mut WorldModel) -> Option<f64> {
        let aim = self.pending_aim.take();
        let (target, planned_wave) =
            world_model.get_aimed_wave().filter(|(_, wave)| wave.fire_time == world_model.time)?;
        let own_status = &world_model.own_status;
        let (is_alive, target) = (target.is_alive, target.id);
        let is_ready = |aim: &AimResult| {
            own_status.gun_heat == 0.0
                && own_status.energy > 0.0
                && own_status.gun_turn_remaining.abs() <= aim.tolerance
        };
        // A hit since the aim was computed may have consumed the energy reserve.
        let is_affordable = |aim: &AimResult| {
            self.energy_reserve == 0.0
                || own_status.energy - aim.power >= self.energy_reserve - 1e-9
        };
        let shot_power = aim
            .filter(|aim| is_alive && is_ready(aim) && is_affordable(aim))
            .map(|aim| aim.power.min(own_status.energy));

        let is_scan_current = planned_wave.target.time + 1 == world_model.time;
        if world_model.requirements.needs_waves
            && (shot_power.is_some()
                || world_model.requirements.needs_virtual_waves && is_scan_current)
        {
            let power = shot_power.unwrap_or(planned_wave.power);
            let is_as_planned = planned_wave.origin == world_model.get_own_position()
                && planned_wave.power == power;
            let wave = if is_as_planned {
                *planned_wave
            } else {
                Wave::new(
                    world_model.get_own_position(),
                    world_model.time,
                    power,
                    &planned_wave.target,
                )
            };
            let turns_until_cool =
                (own_status.gun_heat / world_model.rules.gun_cooling_rate + 0.5) as u32;
            let turns_from_real_shot =
                turns_until_cool.min(world_model.time.wrapping_sub(world_model.gun.last_fire_time));
            world_model.launch_wave(
                target,
                Wave {
                    is_real: shot_power.is_some(),
                    shot_count: world_model.gun.shot_count,
                    turns_from_real_shot,
                    ..wave
                },
            );
        }
        shot_power
    }

    /// Returns the command that turns the gun for the next turn's shot, with that shot's target and
    /// wave. `shot_power` is the power of the shot fired on this turn.
    #[inline]
    pub fn compute_gun_command(
        &mut self,
        gun: &mut Gun,
        context: &mut PartContext,
        movement_command: MovementCommand,
        shot_power: Option<f64>,
    ) -> (GunCommand, Option<(RobotId, Wave)>) {
        let world_model = context.world_model;
        let own_status = &world_model.own_status;
        if let Some(fixed_command) = gun.targeter.get_fixed_command() {
            return (compute_fixed_gun_command(gun, fixed_command, world_model, shot_power), None);
        }
        let Some(target) = world_model.get_target() else {
            return (
                GunCommand { rotation: RotationCommand::FOLLOW_PARENT, fire_power: shot_power },
                None,
            );
        };

        let (power, is_affordable) = gun.select_fire_power(
            world_model,
            target,
            own_status.energy - shot_power.unwrap_or(0.0),
        );
        let origin = own_status
            .motion
            .predict_next(
                if own_status.energy > 0.0 { movement_command } else { MovementCommand::STOP },
                world_model.get_field(),
            )
            .position;
        let wave = Wave {
            shot_count: world_model.gun.shot_count,
            ..Wave::new(origin, world_model.time + 1, power, target.get_latest_snapshot())
        };
        let heat = own_status.gun_heat + shot_power.map_or(0.0, physics::compute_gun_heat);
        let cooling_rate = world_model.rules.gun_cooling_rate;
        let is_cooling = heat > cooling_rate * f64::from(EARLY_AIM_TURNS + 1);
        let turns_until_cool =
            if is_cooling { u32::MAX } else { physics::count_cooling_turns(heat, cooling_rate) };
        let should_aim = is_affordable
            && own_status.energy > 0.0
            && wave.distance <= gun.max_range
            && world_model.get_scan_age(target) <= MAX_SCAN_AGE_TURNS;
        if should_aim
            && (turns_until_cool <= 1
                || turns_until_cool == EARLY_AIM_TURNS
                || !is_cooling && gun.targeter.is_inexpensive())
        {
            let mut aim = gun.targeter.compute_aim(
                context,
                &AimRequest { wave: &wave, target, can_fire_next_turn: turns_until_cool <= 1 },
            );
            self.offset = aim.offset;
            if !gun.wait_for_aim {
                aim.tolerance = f64::INFINITY;
            }
            self.energy_reserve = gun.get_energy_reserve(world_model, target);
            self.pending_aim = aim.should_fire.then_some(aim);
        }
        let angle = angle::normalize_relative(
            wave.compute_bearing() + self.offset - own_status.gun_heading,
        );
        (
            GunCommand {
                rotation: RotationCommand::from_independent_angle(angle),
                fire_power: shot_power,
            },
            Some((target.id, wave)),
        )
    }
}

/// Returns the command of a gun that is fixed to the body, which fires without aiming whenever the
/// radar scans an enemy.
#[inline]
fn compute_fixed_gun_command(
    gun: &Gun,
    fixed_command: FixedGunCommand,
    world_model: &WorldModel,
    shot_power: Option<f64>,
) -> GunCommand {
    let own_status = &world_model.own_status;
    let heading_error = angle::normalize_relative(
        own_status.motion.heading + fixed_command.angle - own_status.gun_heading,
    );
    let rotation = RotationCommand {
        angle: if heading_error.abs() > 1e-4 { heading_error } else { 0.0 },
        is_independent: false,
    };
    let scanned_enemy = world_model.scanned_opponent.and_then(|id| world_model.opponents.get(id));
    let fire_power = scanned_enemy
        .filter(|scanned_enemy| {
            fixed_command.should_fire
                && own_status.gun_heat == 0.0
                && own_status.energy > 0.0
                && world_model.get_distance_to(scanned_enemy) <= gun.max_range
        })
        .map(|scanned_enemy| gun.select_fire_power(world_model, scanned_enemy, own_status.energy))
        .and_then(|(power, is_affordable)| is_affordable.then_some(power));
    GunCommand { rotation, fire_power: shot_power.or(fire_power) }
}
