//! `tune --save`: writing the tuned bot without losing the original.

use std::path::PathBuf;

use serde_json::Value;
use wavebreak_core::{InputError, Revision, parse_json};
use wavebreak_lab::{Contestant, Report};

use crate::commands::bots;
use crate::io::document_kind::DocumentKind;
use crate::io::files::{self, OutputFile};

pub struct SaveTarget {
    path: PathBuf,
    force: bool,
    /// The JSON in the file at `path`, if the bot being tuned was read from that file.
    original: Option<Value>,
}

impl SaveTarget {
    /// Call this after loading the bot being tuned and before loading its opponents, whose files
    /// stay registered as inputs. So does a list, a link or an export that the bot was read from.
    pub fn new(path: PathBuf, force: bool) -> Result<Self, InputError> {
        let mut original = None;
        if files::release_input(&path) {
            let text =
                files::read_text(&path.to_string_lossy(), DocumentKind::Bot.get_max_megabytes())?;
            original = parse_json(&text)
                .ok()
                .filter(|json| Revision::get_latest().resolve_bot(json).is_ok());
            if original.is_some() {
                // The read above registered the file again.
                files::release_input(&path);
            }
        }
        Ok(Self { path, force, original })
    }

    pub fn reserve_file(&self) -> Result<OutputFile, InputError> {
        OutputFile::reserve_path("--save", &self.path, "a file of the tuned bot alone", self.force)
    }

    /// Writes `winner` to `file`. An error includes the bot's JSON, so that the result is not lost.
    pub fn save_winner(
        &self,
        file: &OutputFile,
        winner: &Contestant,
        report: &Report,
    ) -> Result<(), InputError> {
        let mut bot = bots::add_revision(winner.to_resolved_json());
        // An unnamed bot is named after its file, which distinguishes a new file from the original.
        let name = self.original.as_ref().and_then(|original| original["name"].as_str());
        bot["name"] = name.unwrap_or_default().into();
        // The lab ignores `start`, but the original's file keeps it.
        if let Some(start) = self.original.as_ref().and_then(|original| original.get("start")) {
            bot["start"] = start.clone();
        }
        let result = (self.check_score(report))
            .and_then(|()| file.write_output(|writer| writeln!(writer, "{bot:#}")));
        result.map_err(|error| {
            let bot = winner.to_minimal_json(Revision::get_latest());
            InputError { fix: format!("{}\nThe tuned bot: {bot}", error.fix), ..error }
        })
    }

    /// Fails if the original would be replaced by a winner that scored lower on the confirmation
    /// seeds.
    fn check_score(&self, report: &Report) -> Result<(), InputError> {
        if self.original.is_none() {
            return Ok(());
        }
        let totals = &report.to_json()["confirmation"]["total"];
        let reason = match ["old", "new"].map(|version| totals[version]["mean"].as_f64()) {
            [Some(original), Some(tuned)] if tuned >= original => return Ok(()),
            [Some(original), Some(tuned)] => {
                format!("the tuned bot scored lower, {tuned:.2} against {original:.2}")
            }
            _ => "no confirmation battle was finished".into(),
        };
        let cause = format!("{} was not replaced: {reason}.", self.path.display());
        Err(InputError::new(
            "--save",
            cause,
            "Keep the original, or tune again with more --seasons.",
        ))
    }
}
