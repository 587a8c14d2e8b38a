//! Encodes and decodes [`RobotCommands`].

use super::{COMMAND_LAYOUT_V1, CommandSlot};
use crate::RobotCommands;

/// Encodes `commands` in the current version.
pub fn encode_commands(commands: &RobotCommands) -> [f64; CommandSlot::COUNT] {
    CommandSlot::ALL.map(|slot| encode_slot(commands, slot))
}

/// Encodes `commands` in version 1, which omits those that are not in [`COMMAND_LAYOUT_V1`].
pub fn encode_commands_v1(commands: &RobotCommands) -> [f64; COMMAND_LAYOUT_V1.len()] {
    COMMAND_LAYOUT_V1.map(|slot| encode_slot(commands, slot))
}

fn encode_slot(commands: &RobotCommands, slot: CommandSlot) -> f64 {
    let value = match slot {
        CommandSlot::Ahead => commands.ahead,
        CommandSlot::TurnBody => commands.turn_body,
        CommandSlot::TurnGun => commands.turn_gun,
        CommandSlot::TurnRadar => commands.turn_radar,
        CommandSlot::MaxVelocity => commands.max_velocity,
        CommandSlot::MaxTurnRate => commands.max_turn_rate,
        CommandSlot::Fire => commands.fire,
        CommandSlot::AdjustGunForBody => commands.adjust_gun_for_body.map(f64::from),
        CommandSlot::AdjustRadarForGun => commands.adjust_radar_for_gun.map(f64::from),
        CommandSlot::AdjustRadarForBody => commands.adjust_radar_for_body.map(f64::from),
        CommandSlot::Scan => commands.scan.then_some(1.0),
    };
    value.unwrap_or(f64::NAN)
}

/// Decodes commands in the current version. Every input is valid, because the engine clamps values.
#[inline]
pub fn decode_commands(values: &[f64; CommandSlot::COUNT]) -> RobotCommands {
    let get_value = |slot: CommandSlot| Some(values[slot as usize]).filter(|value| !value.is_nan());
    let get_flag = |slot| get_value(slot).map(|value| value != 0.0);
    RobotCommands {
        ahead: get_value(CommandSlot::Ahead),
        turn_body: get_value(CommandSlot::TurnBody),
        turn_gun: get_value(CommandSlot::TurnGun),
        turn_radar: get_value(CommandSlot::TurnRadar),
        max_velocity: get_value(CommandSlot::MaxVelocity),
        max_turn_rate: get_value(CommandSlot::MaxTurnRate),
        fire: get_value(CommandSlot::Fire),
        adjust_gun_for_body: get_flag(CommandSlot::AdjustGunForBody),
        adjust_radar_for_gun: get_flag(CommandSlot::AdjustRadarForGun),
        adjust_radar_for_body: get_flag(CommandSlot::AdjustRadarForBody),
        scan: get_value(CommandSlot::Scan).is_some(),
    }
}
