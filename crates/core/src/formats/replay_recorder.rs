//! Writes a replay file in chunks, which bounds both the time per call and the buffered text.

use std::rc::Rc;

use serde_json::json;
use wavebreak_engine::Pose;
use wavebreak_params::InputError;

use super::document::BattleDocument;
use super::stored_battle::StoredBattle;
use super::trace::{FORMAT_VERSION, RulesEntry, TurnInput};
use crate::controllers::Platform;
use crate::session::BattleSession;

pub struct ReplayRecorder {
    battle: BattleSession,
    /// The replay that `battle` plays back, if any. Its turns are copied unchanged.
    stored_battle: Option<Rc<dyn StoredBattle>>,
    /// Text that has not been returned yet. `None` once the file is complete.
    pending_text: Option<String>,
}

impl ReplayRecorder {
    pub fn new(document: &BattleDocument, platform: &Platform) -> Result<Self, InputError> {
        let battle = document.create_battle(platform);
        if battle.is_external_recording() {
            let cause = "a recording has no commands for external robots, so it cannot be converted to a replay.";
            return Err(InputError::new(
                "the recording",
                cause,
                "Keep the recording file instead.",
            ));
        }
        let header = json!({
            "format": FORMAT_VERSION,
            "setup": battle.follows_setup().then(|| document.setup.to_minimal_json()),
            "names": battle.get_names(),
            "rules": RulesEntry::from_rules(battle.get_world().get_rules()),
        })
        .to_string();
        let text = format!("{},\"rounds\":[", &header[..header.len() - 1]);
        Ok(Self { battle, stored_battle: document.stored_battle.clone(), pending_text: Some(text) })
    }

    /// Returns the battle after the last recorded turn.
    pub fn get_battle(&self) -> &BattleSession {
        &self.battle
    }

    /// Returns the next chunk of the file, with up to `max_turns` turns, or `None` if the file is
    /// complete.
    pub fn record_turns(&mut self, max_turns: u32) -> Option<String> {
        let mut text = self.pending_text.take()?;
        for _ in 0..max_turns {
            if self.battle.get_world().is_round_over() {
                if self.battle.is_over() {
                    return Some(text + "]}]}\n");
                }
                self.battle.start_round();
                text += "]},";
            }
            if self.battle.get_time().turn == 0 {
                text += &format!("\n{{\"start\":{},\"turns\":[\n", json!(self.get_poses()));
            } else {
                text += ",\n";
            }
            text += &serde_json::to_string(&self.get_next_turn_input())
                .expect("turn inputs are serializable");
            self.battle.step_turn();
        }
        self.pending_text = Some(String::new());
        Some(text)
    }

    fn get_next_turn_input(&self) -> TurnInput {
        let world = self.battle.get_world();
        let stored_input =
            self.stored_battle.as_ref().and_then(|stored| stored.find_turn_input(world));
        stored_input.cloned().unwrap_or_else(|| TurnInput::from_battle(&self.battle))
    }

    fn get_poses(&self) -> Vec<Pose> {
        let motions = self.battle.get_world().get_tanks().iter().map(|tank| tank.state.motion);
        motions
            .map(|motion| Pose {
                x: motion.position.x,
                y: motion.position.y,
                heading: motion.heading,
            })
            .collect()
    }
}
