//! The bridge to Robocode: a [`BattleExecutor`] whose battles run in a JVM.

mod bridge;
mod installation;
mod jvm;
mod recording_directory;
mod repository;

use std::path::PathBuf;

use bridge::RobocodeExecutor;
use clap::Args;
use recording_directory::RecordingDirectory;
use wavebreak_core::InputError;

use super::battle_executor::BattleExecutor;

#[derive(Args)]
#[command(next_help_heading = "Real Robocode")]
pub struct RobocodeArgs {
    /// Run battles in Robocode, with the robots in this directory and Robocode's sample robots
    #[arg(long, value_name = "DIR")]
    pub robots: Option<PathBuf>,
    /// Robocode's installation directory, or its robocode.jar [default: Debian's package]
    #[arg(long, value_name = "DIR", requires = "robots")]
    robocode: Option<PathBuf>,
    /// The battle timeout, in seconds per round
    #[arg(long, value_name = "SECONDS", default_value_t = 20, requires = "robots")]
    time_limit: u32,
    /// Save each battle in this directory, as a recording that the arena page opens
    #[arg(long, value_name = "DIR", requires = "robots", conflicts_with = "link")]
    record: Option<PathBuf>,
}

impl RobocodeArgs {
    /// Returns the Robocode executor, or `None` without `--robots`.
    pub fn create_executor(&self) -> Result<Option<Box<dyn BattleExecutor>>, InputError> {
        let Some(robots_directory) = &self.robots else { return Ok(None) };
        let recording_directory =
            self.record.as_deref().map(RecordingDirectory::open_directory).transpose()?;
        Ok(Some(Box::new(RobocodeExecutor::new(
            robots_directory,
            self.robocode.as_deref(),
            self.time_limit,
            recording_directory,
        )?)))
    }
}
