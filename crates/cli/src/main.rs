//! The `wavebreak` CLI: file I/O, threads and table output for the core and lab crates. Data goes
//! to stdout, progress and errors to stderr, and invalid input exits with code 2.
//!
//! Each layer imports only the layers before it in this crate's `Cargo.toml`.

// `println!` and `eprintln!` panic on a closed pipe. Use the functions in `output` instead.
#![deny(clippy::print_stdout, clippy::print_stderr)]

mod commands;
mod error;
mod executor;
mod io;
mod output;

use std::io::ErrorKind;
use std::process::ExitCode;

use clap::Parser;

use self::commands::{Command, run_command};
use self::error::CliError;

/// A Robocode arena: exact physics, and bots that show what they learn.
#[derive(Parser)]
#[command(version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Let `battle --record` and `tune --save` replace an existing file
    #[arg(long, global = true)]
    force: bool,
}

fn main() -> ExitCode {
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(error) => return output::print_usage(&error),
    };
    match run_command(cli.command, cli.force) {
        Ok(()) => ExitCode::SUCCESS,
        Err(CliError::Output(error)) if error.kind() == ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(CliError::Output(error)) => {
            output::print_to_stderr(format_args!("error: cannot write the output: {error}"));
            ExitCode::FAILURE
        }
        Err(CliError::Input(error)) => {
            output::print_error(error);
            ExitCode::from(2)
        }
    }
}
