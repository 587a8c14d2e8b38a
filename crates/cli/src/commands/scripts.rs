//! The CLI has no JavaScript interpreter, so it rejects bots with scripts.

use wavebreak_core::InputError;

pub fn reject_scripts(has_scripts: bool, location: &str) -> Result<(), InputError> {
    if !has_scripts {
        return Ok(());
    }
    let fix = "Run it in the arena page or its lab (`wavebreak link` and --link print the link), \
               or under Node with createBattle from wavebreak.js.";
    Err(InputError::new(location, "it has a script, which the CLI cannot run.", fix))
}
