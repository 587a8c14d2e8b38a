//! The lab's commands. Each converts its arguments to a job, which `wavebreak_lab` validates and
//! plans.

mod conflicts;
mod options;
mod robocode_command;
mod run;
mod save;

use std::path::PathBuf;

use clap::{Args, Subcommand};
use serde_json::{Value, json};
use wavebreak_core::InputError;
use wavebreak_lab::Job;

use self::options::{BattleSettingsArgs, OpponentArgs, build_job, parse_range};
use self::run::{RunArgs, register_results_file};
use self::save::SaveTarget;
use crate::error::CliError;
use crate::io::document_kind::DocumentKind;
use crate::io::{contestants, files, input, results_file};
use crate::output::OutputFormatArgs;

#[derive(Subcommand)]
pub enum LabCommand {
    /// Rank bots in a round robin of duels or melees
    Rumble(RumbleArgs),
    /// Score bots' targeting or movement against reference opponents, or run a challenge file
    #[command(
        override_usage = "wavebreak challenge <CHALLENGE> <BOT>... [--against <BOT>...] [OPTIONS]"
    )]
    Challenge(ChallengeArgs),
    /// Test whether a new version of a bot is better than the old
    #[command(override_usage = "wavebreak compare <OLD> <NEW> --against <BOT>... [OPTIONS]")]
    Compare(CompareArgs),
    /// Score a bot over the range of one or two parameters
    #[command(
        override_usage = "wavebreak sweep <BOT> --vary <PATH>... --against <BOT>... [OPTIONS]"
    )]
    Sweep(SweepArgs),
    /// Search for the best values of some parameters, and confirm them on unused seeds
    #[command(
        override_usage = "wavebreak tune <BOT> --vary <PATH>... --against <BOT>... [OPTIONS]"
    )]
    Tune(TuneArgs),
    /// Run battles against Java robots in Robocode
    #[command(
        override_usage = "wavebreak robocode --robots <DIR> --bot <BOT> --against <NAME>... [OPTIONS]"
    )]
    Robocode(robocode_command::RobocodeCommandArgs),
    /// Run a lab job from its link or its file
    Lab(JobFileArgs),
    /// Report on the results files of one job, such as its shards
    Merge(MergeArgs),
}

#[derive(Args)]
pub struct RumbleArgs {
    /// Each a preset name, JSON, a link or a setup (its first bot), a bot file, or a list of links
    /// and names, as text or CSV
    #[arg(required = true, value_name = "BOT")]
    bots: Vec<String>,
    /// Battles for each pair of bots [default: 5]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    battles: Option<u32>,
    /// Bots in each battle, for melees [default: 2]
    #[arg(long, visible_alias = "melee", value_name = "N", allow_negative_numbers = true)]
    size: Option<u32>,
    #[command(flatten)]
    battle_settings: BattleSettingsArgs,
    #[command(flatten)]
    run_args: RunArgs,
}

#[derive(Args)]
pub struct ChallengeArgs {
    /// `targeting` (bots stand still and fire), `surfing` (bots dodge and never fire), `open` (bots
    /// are unmodified) or an .rrc file
    challenge: String,
    /// The challengers, each a preset name, a file, a link or JSON
    #[arg(required = true, value_name = "BOT")]
    challengers: Vec<String>,
    /// Battles against each opponent [default: 10]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seasons: Option<u32>,
    /// Score each round too, for a learning curve
    #[arg(long)]
    curve: bool,
    #[command(flatten)]
    opponents: OpponentArgs,
    #[command(flatten)]
    run_args: RunArgs,
}

#[derive(Args)]
pub struct CompareArgs {
    /// The old version: a preset name, a file, a link or JSON
    old: String,
    /// The new version
    new: String,
    /// Battles of each version against each opponent [default: 30]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seasons: Option<u32>,
    /// The smallest score difference to detect, for the estimate of battles needed [default: 2]
    #[arg(long, value_name = "POINTS", allow_negative_numbers = true)]
    gap: Option<f64>,
    #[command(flatten)]
    opponents: OpponentArgs,
    #[command(flatten)]
    run_args: RunArgs,
}

#[derive(Args)]
pub struct SweepArgs {
    #[command(flatten)]
    varied_bot: VariedBotArgs,
    /// Values to sample for each parameter [default: 7]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    steps: Option<u32>,
    /// Battles against each opponent at each point [default: 5]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seasons: Option<u32>,
    #[command(flatten)]
    opponents: OpponentArgs,
    #[command(flatten)]
    run_args: RunArgs,
}

#[derive(Args)]
pub struct TuneArgs {
    #[command(flatten)]
    varied_bot: VariedBotArgs,
    /// Search iterations, each of which scores candidates and moves towards the best [default: 20]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    generations: Option<u32>,
    /// Candidates in each generation [default: 10]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    population: Option<u32>,
    /// Battles of each candidate against each opponent [default: 1]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seasons: Option<u32>,
    /// Seasons on unused seeds that compare the best candidate with the original [default: 20]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    confirm: Option<u32>,
    /// Write the tuned bot to this file
    #[arg(long, value_name = "FILE", value_parser = files::parse_output_path, conflicts_with = "link")]
    save: Option<PathBuf>,
    #[command(flatten)]
    opponents: OpponentArgs,
    #[command(flatten)]
    run_args: RunArgs,
}

#[derive(Args)]
struct VariedBotArgs {
    /// A preset name, a file, a link or JSON
    bot: String,
    /// Parameters, each as gun.power or as gun.power=1..3. Omit the option to list the bot's
    /// parameters
    #[arg(long, num_args = 1.., value_name = "PATH[=MIN..MAX]", value_parser = parse_range)]
    vary: Vec<Value>,
}

#[derive(Args)]
pub struct JobFileArgs {
    /// A lab link, JSON, or a file that contains either; - for standard input
    job: String,
    #[command(flatten)]
    run_args: RunArgs,
}

#[derive(Args)]
pub struct MergeArgs {
    /// Files that --results wrote; - for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<String>,
    /// Also merge them into this file, from which the job can resume
    #[arg(long, value_name = "FILE", value_parser = files::parse_output_path)]
    results: Option<PathBuf>,
    #[command(flatten)]
    output_format: OutputFormatArgs,
}

impl LabCommand {
    pub fn run_command(self, force: bool) -> Result<(), CliError> {
        match self {
            Self::Rumble(RumbleArgs { bots, battles, size, battle_settings, run_args }) => {
                let bots = contestants::load_contestants(&bots, "bots")?;
                let command_config =
                    json!({ "job": "rumble", "bots": bots, "battles": battles, "size": size });
                run_args.run_and_report(
                    build_job([battle_settings.to_job_config(), command_config])?,
                    None,
                )
            }
            Self::Challenge(ChallengeArgs {
                challenge,
                challengers,
                seasons,
                curve,
                opponents,
                run_args,
            }) => {
                let opponent_config = opponents.to_job_config(Some(&challenge))?;
                let bots = contestants::load_contestants(&challengers, "challengers")?;
                let command_config = json!({
                    "job": "challenge", "bots": bots, "seasons": seasons, "curve": curve,
                });
                run_args.run_and_report(build_job([opponent_config, command_config])?, None)
            }
            Self::Compare(CompareArgs { old, new, seasons, gap, opponents, run_args }) => {
                let bots = contestants::load_contestants(&[old, new], "bots")?;
                let command_config =
                    json!({ "job": "compare", "bots": bots, "seasons": seasons, "gap": gap });
                run_args.run_and_report(
                    build_job([opponents.to_job_config(None)?, command_config])?,
                    None,
                )
            }
            Self::Sweep(SweepArgs { varied_bot, steps, seasons, opponents, run_args }) => {
                let command_config = json!({ "job": "sweep", "steps": steps, "seasons": seasons });
                run_args.run_and_report(
                    build_job([
                        varied_bot.to_job_config()?,
                        opponents.to_job_config(None)?,
                        command_config,
                    ])?,
                    None,
                )
            }
            Self::Tune(args) => {
                let command_config = json!({
                    "job": "tune", "generations": args.generations, "population": args.population,
                    "seasons": args.seasons, "confirm": args.confirm,
                });
                let varied_bot = args.varied_bot.to_job_config()?;
                let save = args.save.map(|path| SaveTarget::new(path, force)).transpose()?;
                args.run_args.run_and_report(
                    build_job([varied_bot, args.opponents.to_job_config(None)?, command_config])?,
                    save.as_ref(),
                )
            }
            Self::Lab(JobFileArgs { job, run_args })
                if DocumentKind::is_json(&job) || input::is_link_argument(&job) =>
            {
                run_args.run_and_report(Job::from_text(&job)?, None)
            }
            Self::Lab(JobFileArgs { job, run_args }) => run_args.run_and_report(
                input::read_document(&job, DocumentKind::Job, Job::from_text)?,
                None,
            ),
            Self::Robocode(args) => args.run_command(),
            Self::Merge(MergeArgs { files, results, output_format }) => {
                // Every input is a results file, so the output may be one of them.
                results.as_deref().map(register_results_file).transpose()?;
                output_format.print_report(
                    &results_file::merge_files(&files, results.as_deref())?.create_report(),
                )
            }
        }
    }
}

impl VariedBotArgs {
    fn to_job_config(&self) -> Result<Value, InputError> {
        let bots = contestants::load_contestants(std::slice::from_ref(&self.bot), "bots")?;
        Ok(json!({ "bots": bots, "parameters": self.vary }))
    }
}
