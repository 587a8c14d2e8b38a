//! Parses and validates a recording.

use serde::Deserialize;
use wavebreak_params::InputError;
use wavebreak_protocol::BattleRules;

use super::{
    CollisionTarget, FORMAT_VERSION, RecordedBullet, RecordedRound, Recording, VALUES_PER_TANK,
    decode_tanks, get_observation_turn,
};
use crate::setup::Setup;
use wavebreak_protocol::codec::{self, OwnedObservation};

const CORRUPTION_FIX: &str = "Use the complete file that `wavebreak robocode --record` wrote.";

impl Recording {
    /// Parses a recording and its setup. `parsed_rounds` contains any rounds that were removed from
    /// `text`.
    pub(crate) fn parse_text(
        text: &str,
        parsed_rounds: Vec<RecordedRound>,
    ) -> Result<(Self, Setup), InputError> {
        #[derive(Deserialize)]
        struct RecordingHeader {
            #[serde(rename = "recording")]
            format_version: u32,
        }
        let parsed = serde_json::from_str::<Self>(text);
        // A file in another format version may not deserialize as `Self`.
        let parse_header_version = || {
            serde_json::from_str::<RecordingHeader>(text)
                .map_or(FORMAT_VERSION, |header| header.format_version)
        };
        let version = parsed
            .as_ref()
            .map_or_else(|_| parse_header_version(), |recording| recording.format_version);
        if version > FORMAT_VERSION {
            let cause = format!("format {version} is newer than this Wavebreak.");
            return Err(InputError::new("the recording", cause, "Use a newer Wavebreak."));
        }
        let mut recording = parsed.map_err(|error| {
            InputError::new("the recording", format!("{error}."), CORRUPTION_FIX)
        })?;
        recording.rounds.extend(parsed_rounds);
        let setup =
            Setup::from_json(&recording.setup).map_err(|error| error.prepend_key("setup"))?;
        let rules = setup.build_config().get_rules();
        if recording.rounds.len() != rules.round_count as usize {
            let cause = format!(
                "the recording has {} rounds, but its setup has {}.",
                recording.rounds.len(),
                rules.round_count
            );
            return Err(InputError::new("rounds", cause, CORRUPTION_FIX));
        }
        Ok((recording, setup))
    }

    /// Validates the round at the 0-based `round_index`.
    pub(crate) fn validate_round_data(
        &self,
        round_index: usize,
        rules: &BattleRules,
    ) -> Result<(), InputError> {
        self.rounds[round_index].validate_data(round_index + 1, rules)
    }
}

impl RecordedRound {
    fn validate_data(&self, round_number: usize, rules: &BattleRules) -> Result<(), InputError> {
        let robot_count = usize::from(rules.robot_count);
        let is_valid_turn = |turn: &Vec<f64>| {
            turn.len() == robot_count * VALUES_PER_TANK
                && turn.iter().copied().all(codec::is_valid_number)
        };
        let is_decided =
            |turn: &Vec<f64>| decode_tanks(turn).filter(|tank| tank.is_alive).count() <= 1;
        let is_valid_bullet = |bullet: &RecordedBullet| {
            let victim =
                if let Some(CollisionTarget::Tank(victim)) = bullet.collision { victim } else { 0 };
            bullet.owner.max(victim) < rules.robot_count
                && (0.0..=3.0).contains(&bullet.power)
                && [bullet.x, bullet.y, bullet.heading].into_iter().all(codec::is_valid_number)
        };
        let is_valid_observation = |(_, numbers): &(u32, Vec<f64>)| {
            OwnedObservation::decode_buffer(numbers, rules)
                .is_some_and(|observation| observation.round as usize == round_number)
        };
        let checks = [
            (
                "turns",
                self.turns.iter().all(is_valid_turn) && self.turns.last().is_some_and(is_decided),
            ),
            ("bullets", self.bullets.iter().all(is_valid_bullet)),
            (
                "senses",
                self.observations.iter().all(is_valid_observation)
                    && self.observations.is_sorted_by_key(get_observation_turn),
            ),
            (
                "totals",
                self.totals.len() == robot_count
                    && self.totals.iter().all(|total| codec::is_valid_number(total.score)),
            ),
        ];
        let failed = checks.into_iter().find(|(_, is_valid)| !is_valid);
        failed.map_or(Ok(()), |(key, _)| {
            Err(InputError::new(key, "the data is corrupted or truncated.", CORRUPTION_FIX))
        })
    }
}
