//! The colors of the battlefield, the bots and the overlays.

use wavebreak_core::BattleSession;

use crate::primitives::Color;

/// Midtones, which are legible in both themes. The first two are distinguishable with color
/// blindness, and the hues that color roles also use come last.
const BOT_COLORS: [u32; 10] = [
    0x2472de, 0xee8a12, 0x14a3b8, 0xd957b4, 0x86a325, 0x9a6a45, 0x75839c, 0x7a5af0, 0xd9463e,
    0x1c9c6b,
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename_all = "lowercase"))]
pub enum Theme {
    Light,
    Dark,
}

/// A semantic color, which is the same for every bot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColorRole {
    Danger,
    Safety,
    Route,
    Guide,
}

pub(crate) struct Palette {
    pub theme: Theme,
    pub background: Color,
    pub grid: Color,
    pub tracks: Color,
    pub text: Color,
}

impl Palette {
    /// Returns a bot's `color` for thin lines: lightened in the dark theme, for contrast.
    pub fn get_line_color(&self, color: Color) -> Color {
        if self.theme == Theme::Dark { color.lerp_color(Color::WHITE, 0.25) } else { color }
    }
}

impl Theme {
    pub(crate) fn get_palette(self) -> Palette {
        let [background, grid, tracks, text] = match self {
            Self::Light => [0xfbfaf7, 0xedebe4, 0x3d4657, 0x2a3344],
            Self::Dark => [0x11151d, 0x1c222e, 0x596479, 0xd5dae5],
        }
        .map(Color::from_hex);
        Palette { theme: self, background, grid, tracks, text }
    }

    pub fn get_role_color(self, color_role: ColorRole) -> Color {
        let (light, dark) = match color_role {
            ColorRole::Danger => (0xdb2b55, 0xff5c7f),
            ColorRole::Safety => (0x12a061, 0x3ddc97),
            ColorRole::Route => (0x7b4fe0, 0xb197fc),
            ColorRole::Guide => (0x566176, 0xa3adc0),
        };
        Color::from_hex(if self == Self::Dark { dark } else { light })
    }
}

/// Returns each bot's color: the one in the setup, or else the default for its index.
pub fn get_bot_colors(battle: &BattleSession) -> Vec<Color> {
    let resolve_color = |(bot_index, custom_color): (usize, &Option<String>)| {
        let custom_color = custom_color
            .as_ref()
            .and_then(|text| u32::from_str_radix(text.strip_prefix('#')?, 16).ok());
        let white_fraction = if bot_index < BOT_COLORS.len() { 0.0 } else { 0.4 };
        let default_color = Color::from_hex(BOT_COLORS[bot_index % BOT_COLORS.len()])
            .lerp_color(Color::WHITE, white_fraction);
        custom_color.map_or(default_color, Color::from_hex)
    };
    battle.get_colors().iter().enumerate().map(resolve_color).collect()
}

/// Returns the letter that identifies a bot without color: A for index 0.
pub fn get_bot_letter(bot_index: usize) -> char {
    char::from(b'A' + bot_index as u8)
}
