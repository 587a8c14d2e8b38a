//! `wavebreak battle` and `wavebreak link`.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Instant;

use clap::Args;
use wavebreak_core::{
    BattleDocument, BattleResults, BotResult, InputError, Platform, ReplayRecorder, Timeline,
};

use super::figure::{ViewArgs, warn_on_fingerprint_mismatch};
use super::scripts;
use crate::error::CliError;
use crate::io::files;
use crate::io::files::OutputFile;
use crate::io::input::SetupArgs;
use crate::output;

#[derive(Args)]
pub struct BattleArgs {
    #[command(flatten)]
    setup: SetupArgs,
    /// Print JSON instead of the table
    #[arg(long)]
    json: bool,
    /// Add each bot's shots, hit ratios, shares of turns and run times; with --json, also its log
    #[arg(long)]
    stats: bool,
    /// Also write a replay file, gzipped if its name ends in .gz
    #[arg(long, value_name = "FILE", value_parser = files::parse_output_path)]
    record: Option<PathBuf>,
}

impl BattleArgs {
    pub fn run_command(self, force: bool) -> Result<(), CliError> {
        let document = self.setup.load_document()?;
        scripts::reject_scripts(document.needs_scripts(), "the setup")?;
        let replay = (self.record.as_deref())
            .map(|path| prepare_replay(&document, path, force))
            .transpose()?;
        if let Some(time) = document.start_time {
            let mut timeline =
                Timeline::new_forward_only(document.create_battle(&Platform::default()));
            while !timeline.seek_to_time(time, u32::MAX) {}
            warn_on_fingerprint_mismatch(&document, timeline.get_battle());
        }
        let write_result = replay.map_or(Ok(()), |(mut recorder, file)| {
            let mut chunks = std::iter::from_fn(|| recorder.record_turns(1000));
            file.write_output(|writer| {
                chunks.try_for_each(|chunk| writer.write_all(chunk.as_bytes()))
            })
        });
        // The results are printed even if the replay could not be written.
        let print_result = self.print_results(&document);
        write_result?;
        print_result
    }

    fn print_results(&self, document: &BattleDocument) -> Result<(), CliError> {
        let clock = self.stats.then_some(get_elapsed_microseconds as _);
        let mut battle = document.create_battle(&Platform { clock, ..Platform::default() });
        let results = battle.run_to_end();
        let results = if self.stats { battle.get_results_with_stats() } else { results };
        if self.json {
            return Ok(output::print_json(&results)?);
        }
        print_table(&results)?;
        Ok(results.results.iter().try_for_each(print_stats)?)
    }
}

fn prepare_replay(
    document: &BattleDocument,
    path: &Path,
    force: bool,
) -> Result<(ReplayRecorder, OutputFile), InputError> {
    let recorder = ReplayRecorder::new(document, &Platform::default())?;
    // Only a Wavebreak replay may replace itself: a Robocode trace contains more than commands.
    if document.is_replay() && recorder.get_battle().follows_setup() {
        files::release_input(path);
    }
    Ok((recorder, OutputFile::reserve_path("--record", path, "a replay file", force)?))
}

fn get_elapsed_microseconds() -> f64 {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed().as_secs_f64() * 1e6
}

fn print_stats(bot: &BotResult) -> std::io::Result<()> {
    let Some(diagnostics) = &bot.stats else { return Ok(()) };
    let (counts, run_times) = (&diagnostics.counts, &diagnostics.run_times);
    let format_percent =
        |ratio: Option<f64>| ratio.map_or("-".into(), |ratio| format!("{:.1}%", 100.0 * ratio));
    let gun_rows = counts.guns.iter().map(|gun| {
        let text = format!(
            "{} shots, {} hit, {} intercepted",
            gun.shot_count,
            format_percent(gun.hit_ratio),
            gun.intercept_count
        );
        ["gun", &gun.name, &text].map(String::from)
    });
    let usage_rows = [("drive", &counts.drives), ("scenario", &counts.scenarios)]
        .into_iter()
        .flat_map(|(kind, shares)| {
            shares.iter().map(move |usage| {
                [
                    kind.into(),
                    usage.name.clone(),
                    format!("{} of turns", format_percent(Some(usage.fraction))),
                ]
            })
        });
    let enemy_summary = format!(
        "{} shots, {} hit",
        counts.enemy_shot_count,
        format_percent(counts.enemy_hit_ratio)
    );
    let run_time_rows = run_times.iter().flat_map(|timing| &timing.components).map(|timing| {
        [
            "run time".into(),
            timing.name.into(),
            format!("{:.2} µs per turn, {:.0} peak", timing.average, timing.peak),
        ]
    });
    let rows = gun_rows
        .chain([["enemy".into(), String::new(), enemy_summary]])
        .chain(usage_rows)
        .chain(run_time_rows);
    output::print_line("")?;
    output::print_table(&[&bot.name, "", ""], 3, rows.map(Vec::from))
}

/// Prints `results` in the format of Robocode's results table.
fn print_table(results: &BattleResults) -> std::io::Result<()> {
    const HEADER: [&str; 12] = [
        "Bot",
        "Score",
        "Share",
        "Survival",
        "Last alive",
        "Bullets",
        "Bullet bonus",
        "Rams",
        "Ram bonus",
        "1sts",
        "2nds",
        "3rds",
    ];
    let mut ranking: Vec<&BotResult> = results.results.iter().collect();
    ranking.sort_by_key(|bot| Reverse(bot.score.score));
    let format_row = |BotResult { name, percent, score, .. }: &BotResult| {
        let counts =
            score.get_components().into_iter().chain(score.get_rank_counts().map(u64::from));
        [name.clone(), score.score.to_string(), format!("{percent:.1}%")]
            .into_iter()
            .chain(counts.map(|count| count.to_string()))
            .collect()
    };
    output::print_table(&HEADER, 1, ranking.into_iter().map(format_row))?;
    output::print_line(format_args!(
        "\n{} turns, fingerprint {}",
        results.turn_count, results.fingerprint
    ))
}

#[derive(Args)]
pub struct LinkArgs {
    #[command(flatten)]
    setup: SetupArgs,
    #[command(flatten)]
    view: ViewArgs,
    /// The URL of an arena page. Without it, only the fragment (from # on) is printed
    #[arg(long, value_name = "URL", default_value = "", hide_default_value = true)]
    base: String,
}

impl LinkArgs {
    pub fn run_command(self) -> Result<(), CliError> {
        let page_url = self.base.split('#').next().unwrap_or_default();
        let mut document = self.setup.load_document()?;
        if !self.view.apply_to_document(&mut document)?.get_battle().follows_setup() {
            let cause = "a link stores a setup, not commands, and no setup reproduces this replay.";
            return Err(InputError::new("the replay", cause, "Send the file itself.").into());
        }
        Ok(output::print_line(format_args!("{page_url}{}", document.encode_link()))?)
    }
}
