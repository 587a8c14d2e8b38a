//! Detects outcomes that no battle can produce under Robocode's scoring rules.

use crate::battle::{BattleOutcome, ContestantScore, RoundScore, to_round_score};

/// Points to each living robot when another dies.
const SURVIVAL_POINTS: u128 = 50;
/// Points to the last living robot for each opponent.
const LAST_SURVIVOR_POINTS: u128 = 10;
/// Damage points in a round for each bot in it. Each point costs the bots at least 0.5 energy, and
/// a bot starts with at most 220.
const MAX_DAMAGE_POINTS_PER_BOT: u128 = 500;
/// A score and its six parts are rounded separately.
const MAX_ROUNDING_ERROR: u128 = 6;

/// Returns the cause if `outcome` is impossible for `bot_count` bots in `round_count` rounds.
///
/// `is_seeded` is true for Wavebreak's engine, which awards every rank in every round. Robocode
/// resets the scores of a robot that it bans, so only upper bounds apply to its outcomes.
pub(super) fn validate_outcome(
    outcome: &BattleOutcome,
    round_count: u32,
    bot_count: usize,
    is_seeded: bool,
) -> Result<(), String> {
    let BattleOutcome::Finished { results, by_round } = outcome else { return Ok(()) };
    if !outcome.has_contestant_count(bot_count) {
        return Err(format!("its result does not have the expected {bot_count} bots"));
    }
    // A reset score would also break the sums of the per-round gains.
    let by_round = if is_seeded { by_round.as_slice() } else { &[] };
    let (round_count, opponent_count) = (u128::from(round_count), bot_count as u128 - 1);
    for (index, result) in results.iter().enumerate() {
        validate_score(result, round_count, opponent_count, is_seeded)
            .and_then(|()| validate_rounds(result, by_round, index, round_count))
            .map_err(|cause| format!("results[{index}] has {cause}"))?;
    }
    let iter_scores = || results.iter().map(|result| result.score);
    let bonus_total: u128 = iter_scores().map(|score| u128::from(score.last_survivor_bonus)).sum();
    let win_count = bonus_total.div_ceil(LAST_SURVIVOR_POINTS * opponent_count);
    if win_count > round_count {
        return Err(format!("it has {win_count} last survivors with rounds = {round_count}"));
    }
    let first_count: u128 = iter_scores().map(|score| u128::from(score.firsts)).sum();
    // A round has one first, its last survivor, unless the last bots die in the same turn.
    let drawn_round_count = round_count - win_count;
    let max_first_count = win_count + drawn_round_count * bot_count as u128;
    let min_first_count = if is_seeded { win_count + 2 * drawn_round_count } else { 0 };
    if !(min_first_count..=max_first_count).contains(&first_count) {
        return Err(format!(
            "it has {first_count} firsts and {win_count} last survivors with rounds = {round_count}"
        ));
    }
    Ok(())
}

fn validate_score(
    ContestantScore { score, .. }: &ContestantScore,
    round_count: u128,
    opponent_count: u128,
    is_seeded: bool,
) -> Result<(), String> {
    let [firsts, seconds, thirds] = score.get_rank_counts().map(u128::from);
    let top_three_count = firsts + seconds + thirds;
    let is_always_in_top_three = is_seeded && opponent_count <= 2;
    if top_three_count > round_count
        || (is_always_in_top_three && top_three_count < round_count)
        || (opponent_count == 1 && thirds > 0)
    {
        return Err(format!(
            "{firsts} firsts, {seconds} seconds and {thirds} thirds with rounds = {round_count}"
        ));
    }
    let parts @ [survival, last_survivor_bonus, bullet_damage, bullet_bonus, ram_damage, ram_bonus] =
        score.get_components().map(u128::from);
    let upper_bounds = [
        ("survival", survival, SURVIVAL_POINTS * opponent_count * round_count),
        (
            "last_survivor_bonus",
            last_survivor_bonus,
            LAST_SURVIVOR_POINTS * opponent_count * firsts,
        ),
        (
            "bullet and ram damage",
            bullet_damage + ram_damage,
            MAX_DAMAGE_POINTS_PER_BOT * (opponent_count + 1) * round_count,
        ),
        // A kill bonus is at most 30% of the damage dealt to the victim.
        ("kill bonuses", bullet_bonus + ram_bonus, (bullet_damage + ram_damage) * 3 / 10 + 2),
    ];
    if let Some((name, value, max_value)) = upper_bounds.iter().find(|(_, value, max)| value > max)
    {
        return Err(format!("{name} {value}, where at most {max_value} is possible"));
    }
    let part_total: u128 = parts.iter().sum();
    if part_total.abs_diff(score.score.into()) > MAX_ROUNDING_ERROR {
        return Err(format!("score {}, but its parts add up to {part_total}", score.score));
    }
    Ok(())
}

/// Checks that the per-round scores of the bot at `index`, if any, add up to its totals.
fn validate_rounds(
    result: &ContestantScore,
    by_round: &[Vec<RoundScore>],
    index: usize,
    round_count: u128,
) -> Result<(), String> {
    if by_round.is_empty() {
        return Ok(());
    }
    if by_round.len() as u128 != round_count {
        return Err(format!("{} items in by_round with rounds = {round_count}", by_round.len()));
    }
    let sums: [u128; 4] = std::array::from_fn(|part_index| {
        by_round.iter().map(|round_scores| u128::from(round_scores[index][part_index])).sum()
    });
    let totals = to_round_score(&result.score).map(u128::from);
    if sums != totals {
        return Err(format!("totals {totals:?}, but its by_round items add up to {sums:?}"));
    }
    Ok(())
}
