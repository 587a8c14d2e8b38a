//! The lineup and the seed of each battle of a rumble. Pairings with the lowest battle count are
//! scheduled first, and increasing `battles` appends battles.
//!
//! Invariant: no battle depends on the order of the bots, and a duel depends only on its own two
//! bots, so its outcome stays valid when other bots are added or removed. Melee lineups are
//! generated to cover all pairs in few battles, so they depend on the entire set of bots.

use std::collections::{BTreeMap, BTreeSet};

use wavebreak_engine::SeededRng;
use wavebreak_params::InputError;
use xxhash_rust::xxh64::xxh64;

use crate::battle::Contestant;
use crate::spec::{MAX_BATTLE_COUNT, RumbleConfig, create_battle_limit_error};

/// The RNG stream of the job's seed that the schedule uses. Battles use the streams below 300.
const SCHEDULE_STREAM: u32 = 1001;

#[derive(Default)]
pub(super) struct RumbleSchedule {
    /// The indices, in the job's list, of the bots of every battle, concatenated.
    pub bot_indices: Vec<u16>,
    /// One seed for each battle.
    pub seeds: Vec<u32>,
}

impl RumbleSchedule {
    pub fn new(bots: &[Contestant], config: &RumbleConfig, seed: u32) -> Result<Self, InputError> {
        let bots_per_battle = config.bots_per_battle as usize;
        check_battle_count(bots.len(), bots_per_battle, config.battles)?;
        let contestant_keys = compute_contestant_keys(bots.iter().map(Contestant::get_id));
        let pinned_indices = Vec::from_iter(
            compute_contestant_keys(config.pinned_roster.iter().cloned())
                .into_iter()
                .map(|pinned_key| contestant_keys.iter().position(|&key| key == pinned_key)),
        );
        // Pinned bots in pinned order, then Wavebreak bots by key, then Java robots by name.
        let mut sorted_indices = Vec::from_iter(0..bots.len());
        sorted_indices.sort_by_cached_key(|&index| {
            let pinned_position = pinned_indices.iter().position(|&pinned| pinned == Some(index));
            (
                pinned_position.unwrap_or(usize::MAX),
                bots[index].get_robot_name(),
                contestant_keys[index],
            )
        });
        if bots_per_battle > 2 {
            let mut schedule = Self::default();
            let lineups = generate_lineups(bots.len(), bots_per_battle, config.battles, seed)?;
            for (battle_index, lineup) in (0..).zip(lineups.chunks(bots_per_battle)) {
                let lineup = lineup.iter().map(|&position| sorted_indices[usize::from(position)]);
                schedule.push_battle(lineup, seed.wrapping_add(battle_index));
            }
            return Ok(schedule);
        }
        Self::schedule_duels(
            &contestant_keys,
            &sorted_indices,
            &pinned_indices,
            config.battles,
            seed,
        )
    }

    /// Schedules `pass_count` duels for each pair. `pinned_indices` holds the index in the job's
    /// list of each bot of `pinned_roster`, or `None` if that bot was removed.
    fn schedule_duels(
        contestant_keys: &[u64],
        sorted_indices: &[usize],
        pinned_indices: &[Option<usize>],
        pass_count: u32,
        seed: u32,
    ) -> Result<Self, InputError> {
        let pinned_lineups = generate_lineups(pinned_indices.len(), 2, pass_count, seed)?;
        let pinned_pair_count = pinned_lineups.len() / 2 / pass_count as usize;
        let mut pinned_duels = (0..).zip(pinned_lineups.as_chunks::<2>().0);
        let pinned_set = BTreeSet::from_iter(pinned_indices.iter().flatten());
        let mut unpinned_pairs = Vec::new();
        // Pinned bots sort first, so a pair is unpinned if its second bot is.
        for (position, &second) in sorted_indices.iter().enumerate().skip(pinned_set.len()) {
            unpinned_pairs.extend(sorted_indices[..position].iter().map(|&first| [first, second]));
        }

        let mut rng = SeededRng::new(seed, SCHEDULE_STREAM);
        let mut schedule = Self::default();
        for pass in 0..pass_count {
            for (battle_index, positions) in pinned_duels.by_ref().take(pinned_pair_count) {
                if let [Some(first), Some(second)] =
                    positions.map(|position| pinned_indices[usize::from(position)])
                {
                    schedule.push_battle([first, second], seed.wrapping_add(battle_index));
                }
            }
            rng.shuffle_slice(&mut unpinned_pairs);
            for &[first, second] in &unpinned_pairs {
                let hash_inputs = [contestant_keys[first], contestant_keys[second], pass.into()];
                let hash = xxh64(hash_inputs.map(u64::to_le_bytes).as_flattened(), seed.into());
                schedule.push_battle([first, second], hash as u32);
            }
        }
        Ok(schedule)
    }

    fn push_battle(&mut self, lineup: impl IntoIterator<Item = usize>, seed: u32) {
        self.bot_indices.extend(lineup.into_iter().map(|index| index as u16));
        self.seeds.push(seed);
    }
}

/// Hashes each id with the count of equal ids before it, so that identical bots get distinct keys
/// and their battles are independent samples.
fn compute_contestant_keys(ids: impl Iterator<Item = String>) -> Vec<u64> {
    let mut counts = BTreeMap::<String, u64>::new();
    ids.map(|id| {
        let count = counts.entry(id.clone()).or_default();
        *count += 1;
        xxh64(id.as_bytes(), *count)
    })
    .collect()
}

/// Rejects a schedule whose lower bound on the battle count exceeds `MAX_BATTLE_COUNT`.
fn check_battle_count(
    bot_count: usize,
    bots_per_battle: usize,
    pass_count: u32,
) -> Result<(), InputError> {
    let count_pairs = |count: usize| (count * count.saturating_sub(1) / 2) as u64;
    let min_battle_count =
        count_pairs(bot_count) * u64::from(pass_count) / count_pairs(bots_per_battle);
    if min_battle_count > MAX_BATTLE_COUNT as u64 {
        Err(create_battle_limit_error())
    } else {
        Ok(())
    }
}

/// Returns concatenated lineups in which each pair of bots occurs at least `pass_count` times.
/// Increasing `pass_count` only appends lineups.
fn generate_lineups(
    bot_count: usize,
    bots_per_battle: usize,
    pass_count: u32,
    seed: u32,
) -> Result<Vec<u16>, InputError> {
    let mut pairs =
        Vec::from_iter((0..bot_count).flat_map(|a| (a + 1..bot_count).map(move |b| [a, b])));
    check_battle_count(bot_count, bots_per_battle, pass_count)?;
    let mut rng = SeededRng::new(seed, SCHEDULE_STREAM);
    let mut pair_counts = vec![vec![0; bot_count]; bot_count];
    let mut bot_indices = Vec::new();
    for pass in 0..pass_count {
        rng.shuffle_slice(&mut pairs);
        for &[a, b] in &pairs {
            if pair_counts[a][b] > pass {
                continue;
            }
            let mut lineup = vec![a, b];
            if bots_per_battle > 2 {
                fill_lineup(&mut lineup, bots_per_battle, &pair_counts, &mut rng);
            }
            for &a in &lineup {
                lineup.iter().for_each(|&b| pair_counts[a][b] += 1);
            }
            bot_indices.extend(lineup.iter().map(|&bot_index| bot_index as u16));
        }
    }
    Ok(bot_indices)
}

/// Extends `lineup` to `bots_per_battle`. Each step adds the bot with the lowest total of
/// `pair_counts` with the lineup. Ties are broken randomly.
fn fill_lineup(
    lineup: &mut Vec<usize>,
    bots_per_battle: usize,
    pair_counts: &[Vec<u32>],
    rng: &mut SeededRng,
) {
    let bot_count = pair_counts.len();
    // Each bot's total of `pair_counts` with the lineup so far, or `u32::MAX` if it is in the
    // lineup.
    let mut total_counts = vec![0u32; bot_count];
    for position in 0..bots_per_battle {
        if position == lineup.len() {
            let start_index = rng.sample_index(bot_count as u32) as usize;
            lineup.extend(
                (start_index..bot_count)
                    .chain(0..start_index)
                    .min_by_key(|&bot_index| total_counts[bot_index]),
            );
        }
        total_counts[lineup[position]] = u32::MAX;
        for (sum, &pair_count) in total_counts.iter_mut().zip(&pair_counts[lineup[position]]) {
            *sum = sum.saturating_add(pair_count);
        }
    }
}
