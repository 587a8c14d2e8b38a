//! The overrides that a built-in challenge type applies to bots, to isolate targeting or movement.

use wavebreak_bots::chain::ChainEntry;
use wavebreak_bots::context::{Drive, PowerSelector, Radar, Targeter};
use wavebreak_bots::parts::{FixedPowerSelector, FixedTargeter, Gun};
use wavebreak_core::{BotConfig, Revision};
use wavebreak_params::{FieldKey, InputError, ParamEditor, WithKindName};
use wavebreak_protocol::physics::MAX_POWER;

use super::config::ChallengeType;
use crate::battle::Contestant;

type BotEditor<'a> = ParamEditor<'a, BotConfig>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ChallengeOverride {
    NoOverride,
    /// Does not move, and always requests fire power 3.
    StationaryGun,
    /// Moves and never fires.
    MovementOnly,
    /// Fires power 3 whenever its gun is cool.
    ContinuousFire,
}

impl ChallengeOverride {
    /// Returns the overrides of the measured bot and of its opponents.
    pub fn from_challenge_type(challenge_type: ChallengeType) -> (Self, Self) {
        match challenge_type {
            ChallengeType::Open => (Self::NoOverride, Self::NoOverride),
            ChallengeType::Targeting => (Self::StationaryGun, Self::MovementOnly),
            ChallengeType::Surfing => (Self::MovementOnly, Self::ContinuousFire),
        }
    }

    /// Returns `contestant` with these overrides. An external robot is returned unchanged.
    pub fn apply_overrides(
        self,
        contestant: &Contestant,
        revision: &Revision,
    ) -> Result<Contestant, InputError> {
        if self == Self::NoOverride || contestant.get_robot_name().is_some() {
            return Ok(contestant.clone());
        }
        let mut bot_json = contestant.to_resolved_json();
        let bot = &mut BotEditor::new(&mut bot_json);
        match self {
            Self::NoOverride => {}
            Self::StationaryGun => {
                update_guns(bot, set_full_power);
                remove_chain_parts(bot, ChainEntry::DRIVE);
                bot.edit_field(BotConfig::DRIVE).into_inner().set_kind(<dyn Drive>::STILL);
            }
            Self::MovementOnly => remove_guns(bot),
            Self::ContinuousFire => update_guns(bot, |gun| {
                set_full_power(gun);
                gun.edit_field(Gun::WAIT_FOR_AIM).set_value(false);
            }),
        }
        Contestant::from_json(&bot_json, revision)
    }
}

/// Makes `gun` request the maximum power at any distance and with any energy.
fn set_full_power(gun: &mut ParamEditor<Gun>) {
    let mut selector = gun.edit_field(Gun::POWER);
    selector
        .set_kind(<dyn PowerSelector>::FIXED)
        .edit_field(FixedPowerSelector::POWER)
        .set_value(MAX_POWER);
    gun.edit_field(Gun::CONSERVE_ENERGY).set_value(false);
    gun.edit_field(Gun::MAX_RANGE).set_to_max();
}

fn remove_guns(bot: &mut BotEditor) {
    let mut has_rotating_gun = false;
    update_guns(bot, |gun| has_rotating_gun |= !is_aligned_with_body(gun));
    remove_chain_parts(bot, ChainEntry::GUN);
    let mut gun = bot.edit_field(BotConfig::GUN).into_inner();
    gun.replace_with_field(Gun::TARGETER).set_kind(<dyn Targeter>::NONE);
    // A gun with no targeter stays aligned with the body. A mounted radar that relied on the gun's
    // rotation would no longer scan the enemy for the drive.
    update_parts(bot, ChainEntry::RADAR, BotConfig::RADAR, |radar| {
        if has_rotating_gun && radar.edit_kind(<dyn Radar>::MOUNTED).is_some() {
            radar.set_kind(<dyn Radar>::LOCK);
        }
    });
}

fn is_aligned_with_body(gun: &mut ParamEditor<Gun>) -> bool {
    let mut targeter = gun.edit_field(Gun::TARGETER);
    match targeter.edit_kind(<dyn Targeter>::MOUNTED) {
        Some(mut mounted) => mounted.edit_field(FixedTargeter::ANGLE).get_value() == 0.0,
        None => targeter.edit_kind(<dyn Targeter>::NONE).is_some(),
    }
}

fn update_guns(bot: &mut BotEditor, update: impl FnMut(&mut ParamEditor<Gun>)) {
    update_parts(bot, ChainEntry::GUN, BotConfig::GUN, update);
}

/// Calls `update` on the part at `entry_key` of each chain entry, and on the part at `default_key`.
fn update_parts<T>(
    bot: &mut BotEditor,
    entry_key: FieldKey<ChainEntry, Option<WithKindName<T>>>,
    default_key: FieldKey<BotConfig, WithKindName<T>>,
    mut update: impl FnMut(&mut ParamEditor<T>),
) {
    for mut entry in bot.edit_field(BotConfig::CHAIN).into_items() {
        if let Some(part) = entry.edit_field(entry_key).into_option() {
            update(&mut part.into_inner());
        }
    }
    update(&mut bot.edit_field(default_key).into_inner());
}

fn remove_chain_parts<T>(bot: &mut BotEditor, entry_key: FieldKey<ChainEntry, Option<T>>) {
    for mut entry in bot.edit_field(BotConfig::CHAIN).into_items() {
        entry.edit_field(entry_key).set_to_none();
    }
}
