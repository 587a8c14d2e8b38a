//! Detects the kind of an input document, so that an error can name a mismatch.

use wavebreak_core::{BattleDocument, InputError, parse_json};
use wavebreak_lab::{Job, results_log, rrc};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum DocumentKind {
    Setup,
    Bot,
    Challenge,
    Job,
    Trace,
    Results,
}

impl DocumentKind {
    pub fn is_json(text: &str) -> bool {
        text.trim_start().starts_with('{')
    }

    /// Returns the size limit of a file after decompression. A replay is accepted as a setup, and a
    /// trace takes about 1 kB per turn. The longest job's results take about 8 GB.
    pub fn get_max_megabytes(self) -> u32 {
        match self {
            Self::Bot | Self::Challenge | Self::Job => 16,
            Self::Setup | Self::Trace => 1024,
            Self::Results => 16384,
        }
    }

    /// Returns the kind of the document in `text`, or `None` if it cannot be determined.
    pub fn detect_kind(text: &str) -> Option<Self> {
        const IDENTIFYING_KEYS: [(DocumentKind, &[&str]); 6] = [
            (DocumentKind::Job, &["job"]),
            (DocumentKind::Setup, &["recording"]),
            (DocumentKind::Bot, &["wavebreak_bots"]),
            (DocumentKind::Setup, &["bots"]),
            (DocumentKind::Trace, &["rules"]),
            (DocumentKind::Bot, &["preset", "chain", "radar", "drive", "gun"]),
        ];
        // Parsed as a JSON value, a long replay would take many times its size in memory.
        const MAX_PARSED_BYTES: usize = 16 << 20;
        if text.starts_with(results_log::FILE_PREFIX) {
            Some(Self::Results)
        } else if text.len() > MAX_PARSED_BYTES {
            None
        } else if let Ok(json) = parse_json(text) {
            let has_key = |key: &&str| json.get(key).is_some();
            IDENTIFYING_KEYS
                .iter()
                .find(|(_, keys)| keys.iter().any(has_key))
                .map(|&(kind, _)| kind)
        } else if rrc::has_header(text) {
            Some(Self::Challenge)
        } else if text.trim().lines().count() > 1 {
            // Text around a link may be a list or an invalid challenge, whose own error is more
            // precise.
            None
        } else if Job::from_text(text).is_ok() {
            Some(Self::Job)
        } else {
            BattleDocument::parse_file(text).is_ok().then_some(Self::Setup)
        }
    }

    pub fn create_mismatch_error(self, expected: Self) -> InputError {
        let usage = match self {
            Self::Setup => "battle SETUP",
            Self::Bot => "battle BOT walls",
            Self::Challenge => "challenge CHALLENGE BOT",
            Self::Job => "lab JOB",
            Self::Trace => "trace TRACE",
            Self::Results => "merge FILE",
        };
        InputError::new_without_path(
            format!(
                "expected a {1}, got a {0}.",
                self.get_display_name(),
                expected.get_display_name()
            ),
            format!("To use a {}, run: wavebreak {usage}", self.get_display_name()),
        )
    }

    fn get_display_name(self) -> &'static str {
        match self {
            Self::Setup => "setup",
            Self::Bot => "bot",
            Self::Challenge => "challenge",
            Self::Job => "lab job",
            Self::Trace => "trace",
            Self::Results => "results file",
        }
    }
}
