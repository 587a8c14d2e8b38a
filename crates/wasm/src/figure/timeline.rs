//! Simulates and seeks a battle, and reads its state.
//!
//! Invariant: no call blocks for long, because the caller limits the turns that each simulates.

use std::alloc::System;

use cap::Cap;
use wasm_bindgen::prelude::*;
use wavebreak_bots::diagnostics::InspectorData;
use wavebreak_core::{BattleTime, parse_json};

use super::setup::Setup;
use super::types::{
    JsBattleResults, JsDebugOutput, JsTankStates, JsTopicPanels, TankState, TopicPanels,
};
use crate::convert::{JsResult, convert_error};
use crate::sandbox::create_platform;

/// Counts the allocated bytes, by which a timeline limits the memory of its checkpoints.
#[global_allocator]
static ALLOCATOR: Cap<System> = Cap::new(System, usize::MAX);

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn get_time_ms() -> f64;
}

#[wasm_bindgen]
pub struct Timeline(pub(crate) wavebreak_core::Timeline);

#[wasm_bindgen]
impl Timeline {
    /// Trails and the energy graph need `is_history_enabled`. Run-time panels need `is_profiled`,
    /// which slows the bots slightly.
    #[wasm_bindgen(constructor)]
    pub fn new(setup: &Setup, is_history_enabled: bool, is_profiled: bool) -> Self {
        let mut platform = create_platform();
        if is_profiled {
            platform.clock = Some(|| 1000.0 * get_time_ms());
        }
        let mut timeline = wavebreak_core::Timeline::new(setup.0.create_battle(&platform));
        timeline.set_allocated_bytes_fn(|| ALLOCATOR.allocated() as u64);
        if is_history_enabled {
            timeline.enable_history();
        }
        Self(timeline)
    }

    /// Simulates up to `max_turns` turns. Returns the number of turns simulated.
    #[wasm_bindgen(js_name = advanceTurns)]
    pub fn advance_turns(&mut self, max_turns: u32) -> u32 {
        self.0.advance_turns(max_turns)
    }

    /// Simulates up to `max_turns` turns toward `round` and `turn`. Returns `true` if the seek is
    /// complete.
    #[wasm_bindgen(js_name = seekToTime)]
    pub fn seek_to_time(&mut self, round: u32, turn: u32, max_turns: u32) -> bool {
        self.0.seek_to_time(BattleTime { round, turn }, max_turns)
    }

    /// Records up to `max_turns` more turns of the history of `round`. Returns `true` if that
    /// history is complete.
    #[wasm_bindgen(js_name = prefetchHistory)]
    pub fn prefetch_history(&mut self, round: u32, max_turns: u32) -> bool {
        self.0.prefetch_history(round, max_turns)
    }

    /// Returns the number of turns in the history of the current round, including turn 0.
    #[wasm_bindgen(js_name = getHistoryTurnCount)]
    pub fn get_history_turn_count(&self) -> u32 {
        self.0.get_round_history().map_or(0, |history| history.get_turn_count())
    }

    /// Returns the URL fragment of a link to the current turn. `setup` must be this timeline's
    /// setup, and `view` is JSON.
    #[wasm_bindgen(js_name = encodeLink)]
    pub fn encode_link(&self, setup: &Setup, view: &str) -> JsResult<String> {
        let mut document = setup.0.clone().with_current_time(self.0.get_battle());
        document.view = parse_json(view).map_err(convert_error)?;
        Ok(document.encode_link())
    }

    #[wasm_bindgen(js_name = getResults)]
    pub fn get_results(&self) -> JsResult<JsBattleResults> {
        JsBattleResults::new(&self.0.get_battle().get_results())
    }

    #[wasm_bindgen(js_name = getRound)]
    pub fn get_round(&self) -> u32 {
        self.0.get_battle().get_time().round
    }

    #[wasm_bindgen(js_name = getTurn)]
    pub fn get_turn(&self) -> u32 {
        self.0.get_battle().get_time().turn
    }

    #[wasm_bindgen(js_name = isOver)]
    pub fn is_over(&self) -> bool {
        self.0.get_battle().is_over()
    }

    #[wasm_bindgen(js_name = getRoundCount)]
    pub fn get_round_count(&self) -> u32 {
        self.0.get_battle().get_world().get_rules().round_count
    }

    #[wasm_bindgen(js_name = getFieldWidth)]
    pub fn get_field_width(&self) -> f64 {
        self.0.get_battle().get_world().get_rules().field.width
    }

    #[wasm_bindgen(js_name = getFieldHeight)]
    pub fn get_field_height(&self) -> f64 {
        self.0.get_battle().get_world().get_rules().field.height
    }

    #[wasm_bindgen(js_name = getTanks)]
    pub fn get_tanks(&self) -> JsResult<JsTankStates> {
        let tanks = self.0.get_battle().get_world().get_tanks().iter().map(|tank| &tank.state);
        JsTankStates::new(&Vec::from_iter(tanks.map(|tank| TankState {
            is_alive: tank.is_alive,
            energy: tank.energy,
            x: tank.motion.position.x,
            y: tank.motion.position.y,
            heading: tank.motion.heading.to_degrees(),
        })))
    }

    /// Returns `null` if there is no bot at `bot_index`.
    #[wasm_bindgen(js_name = getDebugOutput)]
    pub fn get_debug_output(&self, bot_index: usize) -> JsResult<JsDebugOutput> {
        JsDebugOutput::new(&self.0.get_battle().get_debug_output(bot_index))
    }

    /// Converts only the panels of `topic`, because converting a large tree is slow.
    #[wasm_bindgen(js_name = inspectTopic)]
    pub fn inspect_topic(&self, bot_index: usize, topic: &str) -> JsResult<JsTopicPanels> {
        let mut panels = self.0.get_battle().get_debug_output(bot_index).unwrap_or_default().panels;
        let topics = panels.iter().map(InspectorData::get_topic).collect();
        panels.retain(|panel| panel.get_topic() == topic);
        JsTopicPanels::new(&TopicPanels { topics, panels })
    }
}
