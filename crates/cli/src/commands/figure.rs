//! `wavebreak figure`: an SVG of one turn, from the same scene that the page renders.

use clap::Args;
use serde_json::{Value, json};
use wavebreak_core::{BattleDocument, BattleTime, InputError, Platform, Timeline};
use wavebreak_render::{OVERLAYS, Overlay, RenderOptions, Scene};

use super::scripts;
use crate::error::CliError;
use crate::io::input::SetupArgs;
use crate::output;

#[derive(Args)]
pub struct FigureArgs {
    #[command(flatten)]
    setup: SetupArgs,
    #[command(flatten)]
    view_args: ViewArgs,
    #[arg(long, default_value = "light", value_parser = ["light", "dark"])]
    theme: String,
    /// The image width in pixels [default: the battlefield's width]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(50..=20000))]
    width: Option<u32>,
}

impl FigureArgs {
    pub fn run_command(self) -> Result<(), CliError> {
        let mut document = self.setup.load_document()?;
        scripts::reject_scripts(document.needs_scripts(), "the setup")?;
        let timeline = self.view_args.apply_to_document(&mut document)?;
        let battle = timeline.get_battle();
        let field_width = battle.get_world().get_rules().field.width;
        let zoom = self.width.map_or(1.0, |width| f64::from(width) / field_width);
        document.view["theme"] = self.theme.into();
        let view = RenderOptions { zoom, ..RenderOptions::from_json(&document.view) };
        let svg = Scene::new(battle, timeline.get_round_history(), &view).to_svg(battle, zoom);
        Ok(output::print_xml(&svg)?)
    }
}

/// Options that override a link's time and view.
#[derive(Args)]
pub struct ViewArgs {
    /// The round and turn, as in 3:150. Rounds count from 1 and turns from 0
    #[arg(long, value_name = "ROUND:TURN", value_parser = parse_battle_time)]
    at: Option<BattleTime>,
    /// One bot's overlays, comma-separated, or "none". Repeat the option for the next bot
    #[arg(long, value_name = "NAMES")]
    overlays: Vec<String>,
    /// Show only what the bot with this index has observed. Indices start at 0
    #[arg(long, value_name = "BOT")]
    eye: Option<usize>,
}

impl ViewArgs {
    /// Applies the options to `document`, and returns a timeline at the resulting time.
    pub fn apply_to_document(&self, document: &mut BattleDocument) -> Result<Timeline, InputError> {
        if !document.view.is_object() {
            document.view = json!({});
        }
        if !self.overlays.is_empty() {
            let overlays_by_bot: Result<Value, InputError> =
                self.overlays.iter().map(|names| parse_overlays(names)).collect();
            document.view["overlays"] =
                overlays_by_bot.map_err(|error| error.prepend_source("--overlays"))?;
        }
        let mut timeline = Timeline::new_forward_only(document.create_battle(&Platform::default()));
        self.check_against_battle(timeline.get_battle())?;
        if let Some(bot_index) = self.eye {
            let max_index = timeline.get_battle().get_names().len() - 1;
            if bot_index > max_index {
                let fix = format!("Choose an index from 0 to {max_index}.");
                return Err(InputError::new("--eye", format!("there is no bot {bot_index}."), fix));
            }
            document.view["eye"] = bot_index.into();
        }
        if document.needs_scripts() {
            // The link can store a time, but the CLI cannot run scripts to compute its fingerprint.
            if self.at.is_some() {
                (document.start_time, document.fingerprint) = (self.at, None);
            }
            return Ok(timeline);
        }
        timeline.enable_history();
        if let Some(time) = self.at.or(document.start_time) {
            while !timeline.seek_to_time(time, u32::MAX) {}
        }
        if self.at.is_none() {
            warn_on_fingerprint_mismatch(document, timeline.get_battle());
        }
        if self.at.is_some() {
            *document = document.clone().with_current_time(timeline.get_battle());
        }
        Ok(timeline)
    }

    /// Rejects an `--at` round or an `--overlays` count that exceeds what `battle` has.
    fn check_against_battle(
        &self,
        battle: &wavebreak_core::BattleSession,
    ) -> Result<(), InputError> {
        let (round_count, bot_count) =
            (battle.get_world().get_rules().round_count, battle.get_names().len());
        if let Some(BattleTime { round, .. }) = self.at.filter(|time| time.round > round_count) {
            let cause = format!("round {round} is after the battle's last round, {round_count}.");
            return Err(InputError::new(
                "--at",
                cause,
                "Choose an earlier round, or raise --rounds.",
            ));
        }
        if self.overlays.len() > bot_count {
            let cause =
                format!("the option is given {} times for {bot_count} bots.", self.overlays.len());
            let fix = "Give it once per bot, with that bot's overlays separated by commas.";
            return Err(InputError::new("--overlays", cause, fix));
        }
        Ok(())
    }
}

/// Prints a warning if the fingerprint of `battle` differs from that of `document`. `battle` must
/// be at the time of `document`.
pub fn warn_on_fingerprint_mismatch(
    document: &BattleDocument,
    battle: &wavebreak_core::BattleSession,
) {
    if document.has_fingerprint_mismatch(battle) {
        output::print_to_stderr(
            "warning: fingerprint mismatch. The setup is the same, but a part has changed since the link was created.",
        );
    }
}

fn parse_overlays(names: &str) -> Result<Value, InputError> {
    let validate_name = |name: &str| match Overlay::from_name(name) {
        Some(_) => Ok(Value::from(name)),
        None => Err(InputError::from_unknown_name(
            "overlay",
            name,
            OVERLAYS.iter().map(|info| info.name),
        )),
    };
    match Vec::from_iter(names.split(',').map(str::trim).filter(|name| !name.is_empty()))[..] {
        ["none"] => Ok(json!([])),
        ref list if list.contains(&"none") => Err(InputError::new_without_path(
            format!("{names:?} combines \"none\" with other overlays."),
            "Remove \"none\", or give it in another --overlays for the next bot.",
        )),
        ref list => list.iter().copied().map(validate_name).collect(),
    }
}

fn parse_battle_time(text: &str) -> Result<BattleTime, &'static str> {
    let round_and_turn =
        text.split_once(':').and_then(|(round, turn)| round.parse().ok().zip(turn.parse().ok()));
    (round_and_turn.map(|(round, turn)| BattleTime { round, turn }).filter(|time| time.round > 0))
        .ok_or("expected ROUND:TURN, with a round from 1 and a turn from 0, as in 3:150")
}
