//! The size limits of a job.

use wavebreak_params::InputError;

/// Bounds memory use, because a job holds every outcome.
pub(crate) const MAX_BATTLE_COUNT: usize = 2_000_000;
/// Counts every opponent of a melee separately.
const MAX_OPPONENT_COUNT: usize = 2000;

pub(crate) fn create_battle_limit_error() -> InputError {
    InputError::new(
        "the job",
        format!("it has more than {MAX_BATTLE_COUNT} battles."),
        "Reduce the number of bots, battles or seasons.",
    )
}

/// Returns an error if `bot_count` exceeds the limit of any list in a job. Call it before resolving
/// the bots.
pub(crate) fn check_bot_count(bot_count: usize) -> Result<(), InputError> {
    if bot_count <= MAX_OPPONENT_COUNT {
        return Ok(());
    }
    Err(InputError::new_without_path(
        format!("the list has more than the allowed {MAX_OPPONENT_COUNT} bots."),
        "Remove bots from the list.",
    ))
}
