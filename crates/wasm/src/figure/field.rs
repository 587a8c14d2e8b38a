//! Draws the battlefield, and returns the colors of its bots and overlays.
//!
//! A `view` argument is the JSON text of a TypeScript `View`.

use wasm_bindgen::prelude::*;
use wavebreak_render::{OVERLAYS, RenderOptions, Scene, get_bot_colors, get_bot_letter};
use web_sys::CanvasRenderingContext2d;

use super::canvas;
use super::timeline::Timeline;
use super::types::{BotIdentity, JsBotIdentities, JsOverlays, OverlayDescriptor};
use crate::convert::{JsResult, convert_error};

#[wasm_bindgen]
impl Timeline {
    /// Draws the current turn on a canvas of `width` by `height` pixels, with `pixel_ratio` canvas
    /// pixels per CSS pixel.
    #[wasm_bindgen(js_name = renderCanvas)]
    pub fn render_canvas(
        &self,
        context: &CanvasRenderingContext2d,
        width: f64,
        height: f64,
        pixel_ratio: f64,
        view: &str,
    ) -> JsResult<()> {
        let scale = (width / self.get_field_width()).min(height / self.get_field_height());
        if scale <= 0.0 {
            return Ok(());
        }
        let scene = self.create_scene(&parse_view(view, scale / pixel_ratio)?);
        canvas::draw_scene(context, (width, height), scale, &scene)
    }

    #[wasm_bindgen(js_name = getBotIdentities)]
    pub fn get_bot_identities(&self) -> JsResult<JsBotIdentities> {
        let battle = self.0.get_battle();
        let bots = battle.get_names().iter().zip(get_bot_colors(battle)).enumerate();
        JsBotIdentities::new(&Vec::from_iter(bots.map(|(bot_index, (name, color))| BotIdentity {
            name,
            letter: get_bot_letter(bot_index),
            color: color.to_string(),
            text_color: color.get_contrast_color().to_string(),
        })))
    }
}

impl Timeline {
    pub(crate) fn create_scene(&self, options: &RenderOptions) -> Scene {
        Scene::new(self.0.get_battle(), self.0.get_round_history(), options)
    }
}

/// Returns every overlay, with its color in the theme of `view`.
#[wasm_bindgen(js_name = listOverlays)]
pub fn list_overlays(view: &str) -> JsResult<JsOverlays> {
    let theme = parse_view(view, 1.0)?.theme;
    JsOverlays::new(&Vec::from_iter(OVERLAYS.iter().map(|info| OverlayDescriptor {
        name: info.name,
        label: info.label,
        help: info.help,
        is_default: info.is_default,
        color: info.color_role.map(|role| theme.get_role_color(role).to_string()),
    })))
}

/// `zoom` is in CSS pixels per field pixel.
pub fn parse_view(view: &str, zoom: f64) -> JsResult<RenderOptions> {
    let json = wavebreak_core::parse_json(view).map_err(convert_error)?;
    Ok(RenderOptions { zoom, ..RenderOptions::from_json(&json) })
}
