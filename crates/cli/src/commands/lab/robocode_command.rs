//! `wavebreak robocode`: a challenge against Java robots, reported with RoboRumble's statistics.

use clap::Args;
use serde_json::{Value, json};
use wavebreak_lab::{BattleFilter, BattleOutcome, Estimate, Job, ScoringMode};

use super::options::{OpponentArgs, build_job};
use super::run::RunArgs;
use crate::error::CliError;
use crate::io::contestants;
use crate::output;

#[derive(Args)]
#[command(mut_arg("robots", |arg| arg.required(true)), mut_arg("against", |arg| arg.required(true)))]
pub struct RobocodeCommandArgs {
    /// The bot to test: a preset name, a file, a link or JSON
    #[arg(long)]
    bot: String,
    /// Battles against each opponent
    #[arg(long, value_name = "N", allow_negative_numbers = true, default_value_t = 1)]
    seasons: u32,
    #[command(flatten)]
    opponents: OpponentArgs,
    #[command(flatten)]
    run_args: RunArgs,
}

impl RobocodeCommandArgs {
    pub fn run_command(self) -> Result<(), CliError> {
        let bots = contestants::load_contestants(&[self.bot], "bot")?;
        let command_config = json!({ "job": "challenge", "bots": bots, "seasons": self.seasons });
        let job = build_job([
            json!({ "rules": "open" }),
            self.opponents.to_job_config(None)?,
            command_config,
        ])?;
        let Some(job) = self.run_args.execute_job(job)? else { return Ok(()) };
        let (report, output_format) = (job.create_report(), &self.run_args.output_format);
        let mut report_json = report.to_json();
        let rumble_json = compute_rumble_scores(&job, &report_json);
        if output_format.is_json() {
            report.list_warnings().iter().for_each(output::print_to_stderr);
            for (key, value) in rumble_json.as_object().into_iter().flatten() {
                report_json[key] = value.clone();
            }
            return Ok(output::print_json(&report_json)?);
        }
        if !output_format.is_human_readable()
            || report_json["mode"] != ScoringMode::PercentScore.get_name()
        {
            return output_format.print_report(&report);
        }
        let format_number =
            |value: &Value| value.as_f64().map_or("-".into(), |score| format!("{score:.2}"));
        let format_row = |scores: &Value| {
            let name = scores["name"].as_str().unwrap_or("All").into();
            vec![
                name,
                format_number(&scores["aps"]),
                format_number(&scores["aps_margin"]),
                format_number(&scores["survival"]),
            ]
        };
        let rows = rumble_json["opponents"].as_array().into_iter().flatten().chain([&rumble_json]);
        output::print_table(&["Opponent", "APS", "± (95%)", "Survival"], 1, rows.map(format_row))?;
        Ok(output::print_line(format_args!("\n{}", report.format_summary().join("\n")))?)
    }
}

/// Returns APS and survival per opponent and overall, from the finished battles.
fn compute_rumble_scores(job: &Job, report_json: &Value) -> Value {
    let (round_count, bot_results) =
        (report_json["rounds"].as_u64().unwrap_or(1) as u32, &report_json["results"][0]);
    let compute_opponent_scores = |(opponent_index, opponent): (usize, &Value)| {
        let battles = job.filter_battles(BattleFilter {
            row: Some(0),
            opponent_range: Some((opponent_index, opponent_index + 1)),
        });
        let (percent_scores, survival_percents): (Vec<_>, Vec<_>) = (battles
            .filter_map(|summary| job.get_outcome(summary.battle_index)))
        .filter_map(|outcome| match outcome {
            BattleOutcome::Finished { results, .. } => {
                let survival = 100.0 * f64::from(results[0].score.firsts) / f64::from(round_count);
                Some((
                    ScoringMode::PercentScore.compute_battle_score(outcome, round_count)?,
                    survival,
                ))
            }
            BattleOutcome::Unfinished { .. } => None,
        })
        .unzip();
        let (aps, survival) = (
            Estimate::from_scores(&percent_scores, f64::from(round_count)),
            Estimate::from_samples(&survival_percents).mean,
        );
        json!({ "name": opponent["name"], "aps": aps.mean, "aps_margin": aps.margin, "survival": survival, "battles": percent_scores.len() })
    };
    let opponents: Vec<_> = bot_results["opponents"]
        .as_array()
        .into_iter()
        .flatten()
        .enumerate()
        .map(compute_opponent_scores)
        .collect();
    let compute_mean = |key: &str| {
        Estimate::from_samples(&Vec::from_iter(
            opponents.iter().filter_map(|scores| scores[key].as_f64()),
        ))
        .mean
    };
    // The lab's total is the APS, unless it averages groups or uses another scoring mode.
    let is_aps = report_json["mode"] == ScoringMode::PercentScore.get_name()
        && bot_results["groups"].as_array().is_none_or(Vec::is_empty);
    let margin = bot_results["total"]["margin"].as_f64().filter(|_| is_aps);
    json!({ "aps": compute_mean("aps"), "aps_margin": margin, "survival": compute_mean("survival"), "opponents": opponents })
}
