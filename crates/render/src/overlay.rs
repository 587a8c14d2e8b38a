//! The overlays that can be enabled per bot: their names, help text and color roles.

use wavebreak_bots::diagnostics::Layer;

use crate::palette::ColorRole;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overlay {
    Radar,
    Trail,
    /// A layer of the bot's debug shapes.
    DebugLayer(Layer),
}

pub struct OverlayInfo {
    pub overlay: Overlay,
    /// The name in a view's JSON.
    pub name: &'static str,
    pub label: &'static str,
    pub help: &'static str,
    /// Whether the overlay is enabled when a view does not list overlays.
    pub is_default: bool,
    /// `None` if the overlay is drawn in the bot's color.
    pub color_role: Option<ColorRole>,
}

const fn create_overlay_info(
    overlay: Overlay,
    name: &'static str,
    label: &'static str,
    help: &'static str,
) -> OverlayInfo {
    OverlayInfo { overlay, name, label, help, is_default: false, color_role: None }
}

impl OverlayInfo {
    const fn enable_by_default(self) -> Self {
        Self { is_default: true, ..self }
    }

    const fn with_color_role(self, color_role: ColorRole) -> Self {
        Self { color_role: Some(color_role), ..self }
    }
}

#[rustfmt::skip]
pub const OVERLAYS: [OverlayInfo; 14] = {
    use Overlay::{DebugLayer, Radar, Trail};
    [
        create_overlay_info(Radar, "radar", "Radar arc", "The arc that the bot's radar scanned in this turn."),
        create_overlay_info(Trail, "trail", "Trail", "The bot's recent positions.").enable_by_default(),
        create_overlay_info(DebugLayer(Layer::Waves), "waves", "Waves", "A circle that expands with each bullet that the bot fires.").enable_by_default(),
        create_overlay_info(DebugLayer(Layer::VirtualWaves), "virtual-waves", "Virtual waves", "Waves without a bullet, which provide extra training samples."),
        create_overlay_info(DebugLayer(Layer::Escape), "escape", "Escape angle", "The range that the target can reach: GuessFactors −1, 0 and +1.").with_color_role(ColorRole::Guide),
        create_overlay_info(DebugLayer(Layer::Factors), "factors", "Factor array", "The gun's estimate of the target's position along each wave.").enable_by_default(),
        create_overlay_info(DebugLayer(Layer::VirtualBullets), "virtual-bullets", "Virtual bullets", "The bullet that each gun of an array would have fired."),
        create_overlay_info(DebugLayer(Layer::Prediction), "prediction", "Prediction", "The target's path as predicted by the gun.").enable_by_default(),
        create_overlay_info(DebugLayer(Layer::EnemyWaves), "enemy-waves", "Enemy waves", "Enemy shots that the bot has inferred from energy drops.").with_color_role(ColorRole::Danger),
        create_overlay_info(DebugLayer(Layer::Danger), "danger", "Danger", "The bot's estimate of the bullet's position along each enemy wave.").with_color_role(ColorRole::Danger).enable_by_default(),
        create_overlay_info(DebugLayer(Layer::Shadows), "shadows", "Bullet shadows", "Parts of enemy waves that the bot's own bullets have made safe.").with_color_role(ColorRole::Safety).enable_by_default(),
        create_overlay_info(DebugLayer(Layer::Candidates), "candidates", "Candidate paths", "The paths that the drive evaluated. Safer paths are more opaque.").with_color_role(ColorRole::Route),
        create_overlay_info(DebugLayer(Layer::Plan), "plan", "Chosen path", "The path that the drive is following.").with_color_role(ColorRole::Route).enable_by_default(),
        create_overlay_info(DebugLayer(Layer::Drawing), "drawing", "Script's drawing", "The shapes that the bot's scripts paint.").enable_by_default(),
    ]
};

impl Overlay {
    pub fn from_name(name: &str) -> Option<Self> {
        OVERLAYS.iter().find(|info| info.name == name).map(|info| info.overlay)
    }

    pub(crate) fn get_color_role(self) -> Option<ColorRole> {
        OVERLAYS.iter().find(|info| info.overlay == self)?.color_role
    }
}
