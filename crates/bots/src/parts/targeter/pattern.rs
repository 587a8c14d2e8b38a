//! Symbolic pattern matching: finds earlier occurrences of the enemy's most recent movement.

use wavebreak_params::params;
use wavebreak_protocol::{Battlefield, RobotId};
use wide::u8x16;

use crate::context::{Part, PartContext, PositionPredictor};
use crate::diagnostics::{DebugOutput, Layer};
use crate::learning::{KnnQueryCache, MovementHistory};
use crate::math::PerOpponent;
use crate::perception::{Opponent, PartRequirements, WorldModel};
use crate::wave::{AngleAccumulator, TankSnapshot, Wave};

params! {
    /// Finds the longest sequences in the enemy's history that match its latest movement, replays
    /// the movement that followed, and aims where most replays end.
    pub struct PatternMatchingTargeter as "PatternMatcher" {
        /// The number of matches that are replayed.
        match_count as "matches": u32 = 30, in 1..=200, primary;
        /// The match length, in turns, above which a longer match gains no weight.
        max_match_length as "longest": u32 = 60, in 1..=250 "turns", primary;
        /// The number of turns of history that are searched.
        history_length as "memory": u32 = 8000, in 200..=30000 "turns";
    }
    state {
        histories: PerOpponent<PatternHistory>,
    }
}

#[derive(Clone, Default)]
struct PatternHistory {
    movement: MovementHistory,
    /// One symbol for each of the latest samples of `movement`.
    symbols: Vec<u8>,
    /// For each lag from `symbols.len()` down to 1, the number of latest symbols that match at that
    /// lag.
    match_lengths: Vec<u8>,
}

/// Encodes the speed in whole pixels per turn, the turn rate in steps of 2°, and whether the tank
/// reversed. The sign of the velocity has no effect.
fn encode_symbol(snapshot: &TankSnapshot) -> u8 {
    let turn_rate_bin = (snapshot.turn_rate.to_degrees().clamp(-10.0, 10.0) / 2.0 + 5.5) as u8;
    (snapshot.motion.velocity.abs() + 0.5) as u8 * 11
        + turn_rate_bin
        + if snapshot.last_reversal_time == snapshot.time { 128 } else { 0 }
}

/// Increments each match length whose entry in `symbols` equals `symbol`, and resets the others to
/// 0.
fn extend_matches(match_lengths: &mut [u8], symbols: &[u8], symbol: u8, max_match_length: u8) {
    let extend_chunk = |match_lengths: [u8; 16], earlier_symbols: [u8; 16]| {
        let incremented = u8x16::from_array(match_lengths)
            .saturating_add(u8x16::splat(1))
            .min(u8x16::splat(max_match_length));
        (incremented & u8x16::from_array(earlier_symbols).simd_eq(u8x16::splat(symbol))).to_array()
    };
    let ((match_lengths, remaining_lengths), (symbols, remaining_symbols)) =
        (match_lengths.as_chunks_mut(), symbols.as_chunks());
    match_lengths.iter_mut().zip(symbols).for_each(|(match_lengths, &earlier_symbols)| {
        *match_lengths = extend_chunk(*match_lengths, earlier_symbols)
    });
    for (match_length, &earlier_symbol) in remaining_lengths.iter_mut().zip(remaining_symbols) {
        *match_length = extend_chunk([*match_length; 16], [earlier_symbol; 16])[0];
    }
}

impl PatternMatchingTargeter {
    /// Adds the intercept of each match to `accumulator`. Returns the index of the sample at which
    /// the best match ends.
    fn collect_matches(
        &self,
        target_id: RobotId,
        wave: &Wave,
        field: Battlefield,
        accumulator: &mut AngleAccumulator,
    ) -> Option<u32> {
        let history = self.histories.get(target_id)?;
        // A lag shorter than the flight time has too little subsequent movement to replay.
        let min_lag = (wave.compute_flight_time() as usize).min(history.match_lengths.len());
        let match_lengths = &history.match_lengths[..history.match_lengths.len() - min_lag];
        let oldest_index = (history.movement.get_sample_count()
            - history.match_lengths.len() as u32)
            .wrapping_sub(1);
        let (mut best_index, mut upper_length) = (None, u8::MAX);
        let mut lower_length = match_lengths.iter().copied().max()?;
        // Each pass collects a range of shorter matches, newest first.
        while lower_length > 0 {
            let is_in_length_range =
                |match_length: u8| (lower_length <= match_length) & (match_length < upper_length);
            for (chunk_index, match_lengths) in match_lengths.chunks(32).enumerate().rev() {
                if !match_lengths.iter().fold(false, |has_match, &match_length| {
                    has_match | is_in_length_range(match_length)
                }) {
                    continue;
                }
                for (index, &match_length) in match_lengths
                    .iter()
                    .enumerate()
                    .rev()
                    .filter(|(_, match_length)| is_in_length_range(**match_length))
                {
                    let start_index = oldest_index.wrapping_add((chunk_index * 32 + index) as u32);
                    let Some(intercept_point) =
                        history.movement.find_intercept(start_index, false, wave, field)
                    else {
                        continue;
                    };
                    accumulator.add_prediction(intercept_point, f32::from(match_length));
                    best_index.get_or_insert(start_index);
                    if accumulator.get_prediction_count() == self.match_count as usize {
                        return best_index;
                    }
                }
            }
            (upper_length, lower_length) = (lower_length, lower_length - lower_length.div_ceil(3));
        }
        best_index
    }
}

impl Part for PatternMatchingTargeter {
    fn declare_requirements(&self, requirements: &mut PartRequirements) {
        requirements.needs_history = true;
        requirements.memory_bound.fixed_bytes += 3 * u64::from(self.history_length)
            + MovementHistory::estimate_memory_bound(self.history_length).compute_total_bytes(1);
    }

    fn update_state(&mut self, context: &mut PartContext) {
        let (history_length, max_match_length) =
            (self.history_length as usize, self.max_match_length as u8);
        for opponent in context.world_model.iter_living_opponents() {
            let PatternHistory { movement, symbols, match_lengths } =
                self.histories.get_or_insert_with(opponent.id, PatternHistory::default);
            movement.record_new_turns(
                context.world_model.round,
                &opponent.history,
                self.history_length + 1,
                |snapshot| {
                    let symbol = encode_symbol(snapshot);
                    extend_matches(match_lengths, symbols, symbol, max_match_length);
                    // Removing old entries in batches keeps the vectors contiguous at a low amortized
                    // cost.
                    if symbols.len() >= history_length {
                        symbols.drain(..history_length / 8);
                        match_lengths.drain(..history_length / 8);
                    }
                    symbols.push(symbol);
                    match_lengths.insert(0, 0);
                },
            );
        }
    }

    fn write_debug_output(&self, world_model: &WorldModel, debug_output: &mut DebugOutput) {
        let Some((target, wave)) = world_model.get_aimed_wave() else { return };
        let mut accumulator = AngleAccumulator::default();
        if let Some((start_index, history)) = self
            .collect_matches(target.id, wave, world_model.get_field(), &mut accumulator)
            .zip(self.histories.get(target.id))
        {
            let path =
                history.movement.replay_movement(start_index, false, wave).zip(wave.target.time..);
            let path = path.take_while(|&(position, time)| {
                !wave.has_reached_point(position, time.saturating_sub(1))
            });
            debug_output.add_path(Layer::Prediction, 1.0, path.map(|(position, _)| position));
        }
        self.draw_predictions(world_model, debug_output);
    }
}

impl PositionPredictor for PatternMatchingTargeter {
    fn predict_positions(
        &self,
        target: &Opponent,
        wave: &Wave,
        world_model: &WorldModel,
        _: &KnnQueryCache,
        accumulator: &mut AngleAccumulator,
    ) {
        self.collect_matches(target.id, wave, world_model.get_field(), accumulator);
    }
}
