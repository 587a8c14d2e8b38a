//! Resource limits for all bots of one battle together. Each parameter also has its own range.

use wavebreak_params::{InputError, Param, count_parts};

use super::{BattleConfig, BotConfig, BotImplementation, Setup, bot_config};

/// The maximum size of a setup in bytes, whether entered as text or decompressed from a link.
pub(crate) const MAX_BYTES: usize = 1 << 20;
/// Twenty `champion` presets have about 2,300 parts.
const MAX_PARTS: u64 = 5000;
/// Each script has its own interpreter, with its own memory and step budget per turn.
const MAX_SCRIPTS: u64 = 20;
/// The limit for the learned data of one battle. It is also the total allocation, over all battles,
/// above which a timeline keeps no checkpoint: only the battle and its prefetch copy. Twice this
/// limit, or this limit plus one new copy, fits in the 4,096 MB of a wasm memory.
pub(crate) const MAX_MEGABYTES: u64 = 1200;

/// Builds the parts of `setup`, and rejects a setup that could block a tab or exhaust its memory.
pub(crate) fn validate_limits(setup: &Setup) -> Result<(), InputError> {
    let check_limit = |count: u64, limit: u64, unit: &str, fix: &str| {
        let cause =
            format!("the bots need {count} {unit} in total, and the limit per battle is {limit}.");
        if count > limit { Err(InputError::new("bots", cause, fix)) } else { Ok(()) }
    };
    check_limit(
        count_parts(setup.get_resolved_json()) as u64,
        MAX_PARTS,
        "parts",
        "Remove some parts.",
    )?;
    let script_count: usize = setup.get_resolved_bots().iter().map(bot_config::count_scripts).sum();
    check_limit(script_count as u64, MAX_SCRIPTS, "scripts", "Remove some scripts.")?;
    let bots = BattleConfig::from_resolved_json(setup.get_resolved_json())?.bots;
    let opponent_count = bots.len() as u8 - 1;
    let estimate_max_bytes = |bot: BotConfig| match bot.into_implementation() {
        BotImplementation::Components(definition) => definition.estimate_max_bytes(opponent_count),
        // `MAX_SCRIPTS` bounds the memory of interpreters.
        BotImplementation::Script(_) => 0,
    };
    let max_bytes: u64 = bots.into_iter().map(estimate_max_bytes).sum();
    let fix = "Use fewer bots, guns, cells or bins, or a lower capacity.";
    check_limit(max_bytes >> 20, MAX_MEGABYTES, "MB", fix)
}
