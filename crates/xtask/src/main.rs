//! `cargo xtask`: the repository's build, test and benchmark tasks. Each task installs its
//! prerequisites.
//!
//! This binary only runs other executables. It does not link the product's crates, so it is built
//! once and works while they fail to compile.

mod bench;
mod build;
mod fuel_instrumentation;
mod layers;
mod pack;
mod rust_files;
mod small_copies;
mod strip_panics;
mod test;
mod tools;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use pico_args::Arguments;
use xshell::Shell;

const USAGE: &str = "\
Usage: cargo xtask COMMAND

  serve [--port N]               Build the site and serve it on localhost
  build [site]                   Build www/dist and target/release/wavebreak, or the site alone
  test [lint|rust|browser]       Run every lint and test, or one group
  format                         Format every Rust file, also those that cargo fmt misses
  layers                         Check the order of crates and modules, and find import cycles
  pack                           Build the npm package in target/pack
  bench [FILTER] [--robots DIR]  Benchmark against Robocode, and check the page's budgets

Each command installs its prerequisites. See docs/development.md.";

enum Task {
    Help,
    Serve { port: Option<u16> },
    Build { is_site_only: bool },
    Format,
    Layers,
    Pack,
    Test { group: Option<test::TestGroup> },
    Bench { filter: Option<String>, robot_directory: Option<PathBuf> },
}

fn main() -> ExitCode {
    let task = match Task::parse_arguments(Arguments::from_env()) {
        Ok(task) => task,
        Err(error) => {
            eprintln!("error: {error:#}\n\n{USAGE}");
            return ExitCode::from(2);
        }
    };
    match task.run_task() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

impl Task {
    fn parse_arguments(mut args: Arguments) -> Result<Self> {
        if args.contains(["-h", "--help"]) {
            return Ok(Self::Help);
        }
        let task = match args.subcommand()?.as_deref() {
            None | Some("help") => Self::Help,
            Some("serve") => Self::Serve { port: args.opt_value_from_str("--port")? },
            Some("build") => match args.subcommand()?.as_deref() {
                None => Self::Build { is_site_only: false },
                Some("site") => Self::Build { is_site_only: true },
                Some(other) => {
                    bail!("unknown build target \"{other}\"; expected \"site\" or no target")
                }
            },
            Some("format") => Self::Format,
            Some("layers") => Self::Layers,
            Some("pack") => Self::Pack,
            Some("test") => Self::Test { group: args.opt_free_from_str()? },
            Some("bench") => {
                let robot_directory: Option<PathBuf> = args.opt_value_from_str("--robots")?;
                if let Some(directory) =
                    robot_directory.as_ref().filter(|directory| !directory.is_dir())
                {
                    bail!("--robots {} is not a directory", directory.display());
                }
                let robot_directory = robot_directory.map(std::path::absolute).transpose()?;
                Self::Bench { filter: args.subcommand()?, robot_directory }
            }
            Some(other) => bail!("unknown command \"{other}\""),
        };
        if let Some(extra_argument) = args.finish().first() {
            bail!("unexpected argument {}", extra_argument.display());
        }
        Ok(task)
    }

    fn run_task(self) -> Result<()> {
        let sh = &Shell::new()?;
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2);
        sh.change_dir(root.context("xtask must be in crates/xtask")?);
        match self {
            Self::Help => println!("{USAGE}"),
            Self::Serve { port } => build::serve_site(sh, port)?,
            Self::Build { is_site_only } => {
                build::build_site(sh)?;
                eprintln!("The site is in www/dist");
                if !is_site_only {
                    let cli_path = build::build_cli(sh, build::Profile::Release)?;
                    eprintln!("The CLI is {}", cli_path.display());
                }
            }
            Self::Format => rust_files::run_rustfmt(sh, &[])?,
            Self::Layers => layers::check_layers(sh)?,
            Self::Pack => {
                build::build_site(sh)?;
                println!("{}", pack::create_tarball(sh)?.display());
            }
            Self::Test { group } => test::run_tests(sh, group)?,
            Self::Bench { filter, robot_directory } => {
                bench::run_benchmarks(sh, filter.as_deref(), robot_directory.as_deref())?
            }
        }
        Ok(())
    }
}
