//! Runs a job's battles on a thread pool, and records each outcome as it arrives.

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use clap::{Args, value_parser};
use indicatif::{ProgressBar, ProgressStyle};
use rayon::ThreadPoolBuilder;
use rayon::prelude::*;
use wavebreak_core::{InputError, Revision};
use wavebreak_lab::Job;
use wavebreak_lab::results_log::BattleEngine;

use super::save::SaveTarget;
use crate::commands::scripts;
use crate::error::CliError;
use crate::executor::{BattleExecutor, ExecutorArgs};
use crate::io::files;
use crate::io::results_file::ResultsFile;
use crate::output;
use crate::output::OutputFormatArgs;

#[derive(Args)]
#[command(next_help_heading = "Running")]
pub struct RunArgs {
    /// Battles to run in parallel; does not affect the scores [default: one per core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Append each battle's result to this file, and resume from its contents
    #[arg(long, value_name = "FILE", value_parser = files::parse_output_path)]
    results: Option<PathBuf>,
    /// Run only the Kth of every N battles, from 1/N to N/N, for `wavebreak merge`
    #[arg(long, value_name = "K/N", value_parser = parse_shard, requires = "results")]
    shard: Option<Shard>,
    /// Print the job's link instead of running it
    #[arg(long, conflicts_with_all = ["results", "format", "table"])]
    link: bool,
    /// The URL of the arena page, for --link
    #[arg(long, value_name = "URL", requires = "link")]
    base: Option<String>,
    #[command(flatten)]
    executor_args: ExecutorArgs,
    #[command(flatten)]
    pub output_format: OutputFormatArgs,
}

#[derive(Clone, Copy)]
struct Shard {
    /// One-based.
    shard_number: usize,
    shard_count: usize,
}

impl RunArgs {
    /// Runs `job` and returns it. Returns `None` with `--link` or `--shard`.
    pub fn execute_job(&self, job: Job) -> Result<Option<Job>, CliError> {
        if self.link {
            output::print_line(format_args!("{}{}", self.get_lab_page_url(), job.encode_link()))?;
            return Ok(None);
        }
        let executor = self.prepare_executor(&job)?;
        self.run_with_results_file(job, &*executor)
    }

    /// Validates `job` against the options and the executor, and registers the results file.
    fn prepare_executor(&self, job: &Job) -> Result<Box<dyn BattleExecutor>, CliError> {
        if self.shard.is_some() && job.get_planned_count() < job.get_battle_count() {
            let cause =
                "a search cannot be sharded, because each generation depends on the previous one.";
            let fix = "Run it on one machine, or run a search with a different --seed on each.";
            return Err(InputError::new("--shard", cause, fix).into());
        }
        self.output_format.validate_table_name(&job.create_report())?;
        job.iter_contestants().try_for_each(|contestant| {
            scripts::reject_scripts(contestant.has_scripts(), contestant.get_name())
        })?;
        let executor = self.executor_args.create_executor()?;
        (0..job.get_planned_count())
            .filter_map(|battle_index| job.create_request(battle_index))
            .try_for_each(|request| executor.validate_request(&request))?;
        self.results.as_deref().map(register_results_file).transpose()?;
        Ok(executor)
    }

    fn run_with_results_file(
        &self,
        mut job: Job,
        executor: &dyn BattleExecutor,
    ) -> Result<Option<Job>, CliError> {
        let engine = if self.executor_args.uses_robocode() {
            BattleEngine::Robocode
        } else {
            BattleEngine::Wavebreak
        };
        let resume_job = |path| ResultsFile::resume_job(path, &mut job, engine);
        let file = self.results.as_deref().map(resume_job).transpose()?;
        let job = self.run_battles(job, file, executor)?;
        if let Some(Shard { shard_number, shard_count }) = self.shard {
            output::print_to_stderr(format_args!(
                "Shard {shard_number}/{shard_count} is done. `wavebreak merge` reports on all the shards."
            ));
            return Ok(None);
        }
        Ok(Some(job))
    }

    /// Runs `job` and prints its report. A search's best bot is also written to `save_target`.
    pub fn run_and_report(
        &self,
        job: Job,
        save_target: Option<&SaveTarget>,
    ) -> Result<(), CliError> {
        let (job, file) = match save_target {
            None => (self.execute_job(job)?, None),
            Some(target) => {
                let executor = self.prepare_executor(&job)?;
                let file = target.reserve_file()?;
                (self.run_with_results_file(job, &*executor)?, Some(file))
            }
        };
        let Some(job) = job else { return Ok(()) };
        let report = job.create_report();
        let winner = job.get_tuned_bot();
        // Saving and printing are both attempted, even if one of them fails.
        let save_result = match (save_target, file, winner) {
            (Some(target), Some(file), Some(winner)) => target.save_winner(&file, winner, &report),
            _ => Ok(()),
        };
        let print_result = self.output_format.print_report(&report).and_then(|()| {
            let Some(bot) = winner.filter(|_| self.output_format.is_human_readable()) else {
                return Ok(());
            };
            Ok(output::print_line(format_args!(
                "The tuned bot: {}",
                bot.to_minimal_json(Revision::get_latest())
            ))?)
        });
        save_result?;
        print_result
    }

    fn get_lab_page_url(&self) -> String {
        let Some(base) = self.base.as_deref().and_then(|base| base.split(['#', '?']).next()) else {
            return String::new();
        };
        let base_url = base.trim_end_matches("index.html").trim_end_matches("lab.html");
        format!("{}/lab.html", base_url.trim_end_matches('/'))
    }

    fn run_battles(
        &self,
        job: Job,
        file: Option<ResultsFile>,
        executor: &dyn BattleExecutor,
    ) -> Result<Job, CliError> {
        const LOCK_NOT_POISONED: &str = "a panic terminates the process";
        let pool = ThreadPoolBuilder::new().num_threads(self.threads.map_or(0, usize::from));
        let pool = pool.build().map_err(|error| {
            InputError::new(
                "--threads",
                format!("cannot create the thread pool: {error}."),
                "Use a lower value.",
            )
        })?;
        let Shard { shard_number, shard_count } =
            self.shard.unwrap_or(Shard { shard_number: 1, shard_count: 1 });
        let list_pending_battles = |job: &Job, end| -> Vec<usize> {
            (shard_number - 1..end)
                .step_by(shard_count)
                .filter(|&battle_index| job.get_outcome(battle_index).is_none())
                .collect()
        };
        // The progress bar draws on stderr, and only if that is a terminal.
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} battles, {eta} left");
        let progress =
            ProgressBar::new(list_pending_battles(&job, job.get_battle_count()).len() as u64)
                .with_style(style.expect("a valid template"));

        let mut shared_state = Mutex::new((job, file));
        loop {
            let (job, file) = shared_state.get_mut().expect(LOCK_NOT_POISONED);
            file.iter_mut().try_for_each(|file| file.restore_outcomes(job))?;
            let pending_battles = list_pending_battles(job, job.get_planned_count());
            if pending_battles.is_empty() {
                progress.finish_and_clear();
                return Ok(shared_state.into_inner().expect(LOCK_NOT_POISONED).0);
            }
            let run_battle = |battle_index| -> Result<(), CliError> {
                let request =
                    shared_state.lock().expect(LOCK_NOT_POISONED).0.create_request(battle_index);
                let outcome = executor
                    .run_battle(&request.expect("the battle index is below the planned count"))?;
                let (job, file) = &mut *shared_state.lock().expect(LOCK_NOT_POISONED);
                job.record_outcome(battle_index, outcome.clone())?;
                file.iter_mut().try_for_each(|file| file.append_outcome(battle_index, &outcome))?;
                progress.inc(1);
                Ok(())
            };
            // Battles differ a hundredfold in length, so threads take them one at a time, in order.
            pool.install(|| pending_battles.into_iter().par_bridge().try_for_each(run_battle))?;
        }
    }
}

fn parse_shard(text: &str) -> Result<Shard, &'static str> {
    let parts = text.split_once('/').and_then(|(k, n)| k.parse().ok().zip(n.parse().ok()));
    (parts
        .map(|(shard_number, shard_count)| Shard { shard_number, shard_count })
        .filter(|shard| (1..=shard.shard_count).contains(&shard.shard_number)))
    .ok_or("expected K/N, with K from 1 to N, as in 2/8")
}

/// Registers `path` as the output of `--results`. The file is only appended to, so an existing one
/// needs no `--force`.
pub fn register_results_file(path: &Path) -> Result<PathBuf, InputError> {
    files::register_output("--results", path, "a results file")
}
