//! `wavebreak bots`.

use std::path::Path;

use serde_json::Value;
use wavebreak_core::Revision;

use crate::error::CliError;
use crate::io::input;
use crate::output;

pub fn run_command(name: Option<&str>) -> Result<(), CliError> {
    let revision = Revision::get_latest();
    match name {
        Some(name) => {
            output::print_json(&add_revision(
                revision.resolve_bot(&input::load_bot(name, Path::new(""))?)?,
            ))?;
        }
        None => {
            let rows = revision
                .get_presets()
                .iter()
                .map(|preset| vec![preset.name.clone(), preset.description.clone()]);
            output::print_table(&["Preset", "What it does"], 2, rows)?;
        }
    }
    Ok(())
}

/// Adds the latest revision to the resolved `bot`, which pins its defaults and lets the page import
/// it.
pub fn add_revision(mut bot: Value) -> Value {
    if let Some(object) = bot.as_object_mut() {
        object.shift_insert(0, "revision".into(), Revision::LATEST.into());
    }
    bot
}
