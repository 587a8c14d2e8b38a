//! Options for rendering a scene. They never affect the battle.

use serde_json::Value;

use crate::overlay::{OVERLAYS, Overlay};
use crate::palette::Theme;
use crate::pick_id::PickId;

/// The number of bots that have the default overlays if none are specified. More would obscure the
/// battle.
const DEFAULT_OVERLAY_BOT_COUNT: usize = 2;

/// Render options of the battlefield.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "View"))]
pub struct RenderOptions {
    #[cfg_attr(feature = "typescript", ts(as = "Option<_>", optional))]
    pub theme: Theme,
    /// Screen (CSS) pixels per field pixel. Thin lines and text keep their size on the screen.
    #[cfg_attr(feature = "typescript", ts(skip))]
    pub zoom: f64,
    /// The enabled overlays of each bot. Bots beyond the end of the list have none.
    #[cfg_attr(feature = "typescript", ts(as = "Option<Vec<Vec<String>>>", optional))]
    pub overlays: Vec<Vec<Overlay>>,
    /// If set, only what this bot has observed is drawn.
    #[cfg_attr(feature = "typescript", ts(rename = "eye", optional = nullable))]
    pub observer_index: Option<usize>,
    /// The object to highlight.
    #[cfg_attr(feature = "typescript", ts(rename = "focus", optional = nullable))]
    pub highlighted_id: Option<PickId>,
    /// Whether each tank is drawn with a rotation handle.
    #[cfg_attr(feature = "typescript", ts(rename = "placing", as = "Option<_>", optional))]
    pub is_editing_start: bool,
}

impl Default for RenderOptions {
    fn default() -> Self {
        let default_overlays =
            OVERLAYS.iter().filter(|info| info.is_default).map(|info| info.overlay).collect();
        Self {
            theme: Theme::Light,
            zoom: 1.0,
            overlays: vec![default_overlays; DEFAULT_OVERLAY_BOT_COUNT],
            observer_index: None,
            highlighted_id: None,
            is_editing_start: false,
        }
    }
}

impl RenderOptions {
    /// Reads the keys `theme`, `overlays`, `eye`, `focus` and `placing`. Missing or unknown values
    /// keep their defaults, so that a view from another release still opens.
    pub fn from_json(input: &Value) -> Self {
        let parse_overlays = |names: &Value| {
            let names = names.as_array().into_iter().flatten();
            names.filter_map(|name| Overlay::from_name(name.as_str()?)).collect()
        };
        let mut options = Self {
            theme: if input["theme"] == "dark" { Theme::Dark } else { Theme::Light },
            observer_index: input["eye"].as_u64().map(|bot_index| bot_index as usize),
            highlighted_id: PickId::from_json(&input["focus"]),
            is_editing_start: input["placing"] == true,
            ..Self::default()
        };
        if let Some(bots) = input["overlays"].as_array() {
            options.overlays = bots.iter().map(parse_overlays).collect();
        }
        options
    }

    pub fn is_overlay_enabled(&self, bot_index: usize, overlay: Overlay) -> bool {
        self.overlays.get(bot_index).is_some_and(|overlays| overlays.contains(&overlay))
    }
}
