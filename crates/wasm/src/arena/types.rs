//! The data that the arena's exports return.

use wavebreak_core::{HistoryEvent, RoundResult};
use wavebreak_lab::ScoreComparison;
use wavebreak_params::ScriptParameter;
use wavebreak_render::{PickId, TooltipData};

use crate::convert::{convert_value, declare_js_types};

declare_js_types! {
    using convert_value;
    JsHistoryEvents: "Array<types.Incident>" = [HistoryEvent];
    JsPickId: "types.Target | null" = Option<PickId>;
    JsPickIds: "Array<types.Target>" = [PickId];
    JsRoundResults: "Array<types.Outcome>" = [RoundResult];
    JsScoreComparison: "types.ScoreComparison" = ScoreComparison;
    JsScriptParameters: "Array<types.ScriptParameter>" = [ScriptParameter<'_>];
    JsTooltipData: "types.Reading | null" = Option<TooltipData>;
}
