//! The subcommands, with their arguments. A new one is a module here and a variant of [`Command`].

mod battle;
mod bots;
mod figure;
mod lab;
mod scripts;

use clap::Subcommand;
use wavebreak_core::formats::trace;

use crate::error::CliError;
use crate::io::document_kind::DocumentKind;
use crate::io::input;
use crate::output;

#[derive(Subcommand)]
pub enum Command {
    /// Run a battle
    Battle(battle::BattleArgs),
    /// Print a battle's link
    Link(battle::LinkArgs),
    #[command(flatten)]
    Lab(Box<lab::LabCommand>),
    /// Print an SVG of one turn of a battle
    Figure(figure::FigureArgs),
    /// List the presets, or print a bot's resolved JSON
    Bots {
        /// A preset name, a bot file or JSON
        name: Option<String>,
    },
    /// Replay the inputs of a trace, and print the full trace as this engine computes it
    Trace {
        /// The trace file, optionally gzipped; - for standard input
        file: String,
    },
}

/// `force` lets `command` replace an existing output file.
pub fn run_command(command: Command, force: bool) -> Result<(), CliError> {
    match command {
        Command::Battle(args) => args.run_command(force),
        Command::Link(args) => args.run_command(),
        Command::Lab(command) => command.run_command(force),
        Command::Figure(args) => args.run_command(),
        Command::Bots { name } => bots::run_command(name.as_deref()),
        Command::Trace { file } => Ok(output::print_compact_json(&input::read_document(
            &file,
            DocumentKind::Trace,
            trace::replay_trace,
        )?)?),
    }
}
