//! The data that the figure's exports return.

use serde::Serialize;
use wavebreak_bots::diagnostics::{DebugOutput, InspectorData};
use wavebreak_core::{BattleResults, BattleTime, BulletProperties, ParameterDescriptor};

use crate::convert::{convert_value, declare_js_types};

declare_js_types! {
    using convert_value;
    JsBattleResults: "types.Results" = BattleResults;
    JsBotIdentities: "Array<types.BotIdentity>" = [BotIdentity<'_>];
    JsBulletProperties: "types.Shot" = BulletProperties;
    JsDebugOutput: "types.Explanation | null" = Option<DebugOutput>;
    JsLinkState: "types.LinkState" = LinkState<'_>;
    JsOverlays: "Array<types.Overlay>" = [OverlayDescriptor];
    JsParameterDescriptor: "types.Knob" = ParameterDescriptor;
    JsTankStates: "Array<types.Tank>" = [TankState];
    JsTopicPanels: "types.TopicPanels" = TopicPanels;
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct BotIdentity<'a> {
    pub name: &'a str,
    /// "A" for the first bot. Distinguishes bots without relying on color.
    pub letter: char,
    /// A CSS color.
    pub color: String,
    /// Black or white, for text on `color`.
    #[serde(rename = "ink")]
    pub text_color: String,
}

/// The contents of a link other than its setup.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct LinkState<'a> {
    pub moment: Option<BattleTime>,
    pub fingerprint: Option<&'a str>,
    /// Not validated.
    #[serde(with = "serde_wasm_bindgen::preserve")]
    #[cfg_attr(feature = "typescript", ts(as = "serde_json::Value"))]
    pub view: wasm_bindgen::JsValue,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Overlay"))]
pub struct OverlayDescriptor {
    pub name: &'static str,
    pub label: &'static str,
    pub help: &'static str,
    /// Whether the overlay is enabled when a view does not list overlays.
    #[serde(rename = "usual")]
    pub is_default: bool,
    /// `None` if the overlay is drawn in the bot's color.
    pub color: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Tank"))]
pub struct TankState {
    #[serde(rename = "alive")]
    pub is_alive: bool,
    pub energy: f64,
    pub x: f64,
    pub y: f64,
    /// In degrees, clockwise from north.
    pub heading: f64,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct TopicPanels {
    /// The topic of each of the bot's panels.
    pub topics: Vec<String>,
    /// The panels of the requested topic.
    pub panels: Vec<InspectorData>,
}
