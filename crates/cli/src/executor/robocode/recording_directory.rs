//! The directory of `--record`, with one recording for each battle.

use std::path::Path;

use wavebreak_core::InputError;
use wavebreak_core::formats::recording::Recording;
use wavebreak_lab::BattleRequest;

use crate::io::files::OutputDirectory;

pub struct RecordingDirectory(OutputDirectory);

impl RecordingDirectory {
    pub fn open_directory(directory: &Path) -> Result<Self, InputError> {
        OutputDirectory::create_directory("--record", directory).map(Self)
    }

    /// Saves `recording` in a new file named after the contestants of `request`.
    pub fn save_recording(
        &self,
        request: &BattleRequest,
        recording: &Recording,
    ) -> Result<(), InputError> {
        let names: Vec<_> =
            request.contestants.iter().map(|contestant| contestant.get_name()).collect();
        let sanitize_character = |character: char| {
            if character.is_alphanumeric() || character == '.' { character } else { '-' }
        };
        let stem: String = names.join(" v ").chars().map(sanitize_character).take(55).collect();
        self.0.add_file(&stem, |file| Ok(serde_json::to_writer(file, recording)?))
    }
}
