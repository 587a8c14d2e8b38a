//! The benchmark: turns per CPU second natively, in Chromium and in real Robocode.
//!
//! The three are measured consecutively in the same run, so the ratios are comparable across
//! machines. Each battle has 35 rounds and a new seed. A missed target is reported and is not an
//! error. The other tables are in [`page`]. To add a case, edit [`cases::BENCHMARK_CASES`].

mod cases;
mod page;
mod robocode;

use std::io::Read;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;
use wait4::Wait4;
use xshell::{Cmd, Shell, cmd};

use crate::build::{self, Profile};
use crate::tools;
use cases::{BENCHMARK_CASES, BenchmarkCase};
use robocode::RobocodeRunner;

/// The CPU time for which each case is measured, natively and again in the browser.
const MEASUREMENT_SECONDS: f64 = 4.0;

/// A number of simulated turns, and the CPU time that they took.
#[derive(Clone, Copy, Default)]
struct Measurement {
    turn_count: f64,
    seconds: f64,
}

impl Measurement {
    /// Calls `run_battle` until the total CPU time reaches `min_seconds`, and returns the totals.
    fn repeat_for_duration(
        min_seconds: f64,
        mut run_battle: impl FnMut() -> Result<Measurement>,
    ) -> Result<Measurement> {
        let mut total = Measurement::default();
        while total.seconds < min_seconds {
            let measurement = run_battle()?;
            total.turn_count += measurement.turn_count;
            total.seconds += measurement.seconds;
        }
        Ok(total)
    }

    fn compute_turn_rate(self) -> f64 {
        self.turn_count / self.seconds
    }
}

pub fn run_benchmarks(
    sh: &Shell,
    filter: Option<&str>,
    robot_directory: Option<&Path>,
) -> Result<()> {
    let filter = filter.unwrap_or_default();
    let cases: Vec<&BenchmarkCase> =
        BENCHMARK_CASES.iter().filter(|case| case.name.contains(filter)).collect();
    let tables: Vec<_> = page::TABLES.iter().filter(|(name, _)| name.contains(filter)).collect();
    if cases.is_empty() && tables.is_empty() {
        let table_names = page::TABLES.map(|(name, _)| name);
        let names: Vec<&str> =
            BENCHMARK_CASES.iter().map(|case| case.name).chain(table_names).collect();
        bail!("no benchmark name contains \"{filter}\". The names are: {}", names.join("; "));
    }
    build::build_site(sh)?;
    let temp_directory = sh.create_temp_dir()?;
    if !cases.is_empty() {
        println!(
            "\nTurns per CPU second\n\n{}",
            measure_speed_table(sh, &cases, temp_directory.path(), robot_directory)?
        );
    }
    for (name, title) in tables {
        println!("\n{title}\n\n{}", page::measure_table(sh, name, temp_directory.path())?);
    }
    Ok(())
}

fn measure_speed_table(
    sh: &Shell,
    cases: &[&BenchmarkCase],
    temp_directory: &Path,
    robot_directory: Option<&Path>,
) -> Result<String> {
    let cli_path = build::build_cli(sh, Profile::Release)?;
    let setup_path = temp_directory.join("setup.json");
    let robocode = RobocodeRunner::prepare_runner(sh, temp_directory, robot_directory);

    let header = ["Battle", "Native", "Chromium", "Robocode", "Native ratio", "Chromium ratio"];
    let mut table = vec![header.map(String::from)];
    for case in cases {
        eprintln!("Measuring {}", case.name);
        sh.write_file(&setup_path, case.setup)?;
        let own_rates = [
            measure_native(sh, &cli_path, &setup_path)?.compute_turn_rate(),
            measure_browser(sh, &setup_path, temp_directory)?.compute_turn_rate(),
        ];
        let robocode_result = match &robocode {
            _ if case.robocode_robots.is_empty() => Err("no counterpart in Robocode".to_string()),
            Ok(robocode) => robocode
                .measure_battles(sh, case.robocode_robots)
                .map_err(|error| format!("{error:#}")),
            Err(error) => Err(format!("{error:#}")),
        };
        table.push(format_row(
            case,
            own_rates,
            robocode_result.map(Measurement::compute_turn_rate),
        ));
    }
    Ok(format_markdown_table(&table))
}

/// Measures the CLI's complete process, including startup.
fn measure_native(sh: &Shell, cli_path: &Path, setup_path: &Path) -> Result<Measurement> {
    let mut seed = 0;
    Measurement::repeat_for_duration(MEASUREMENT_SECONDS, || {
        seed += 1;
        let command =
            cmd!(sh, "{cli_path} battle {setup_path} --json --seed").arg(seed.to_string());
        let mut child = Command::from(command).stdout(Stdio::piped()).spawn()?;
        let mut json = String::new();
        child.stdout.take().context("the CLI's stdout is not piped")?.read_to_string(&mut json)?;
        let exit = child.wait4()?;
        ensure!(exit.status.success(), "the CLI failed on this benchmark's setup");
        Ok(Measurement {
            turn_count: get_report_number(&serde_json::from_str(&json)?, "turns")?,
            seconds: (exit.rusage.utime + exit.rusage.stime).as_secs_f64(),
        })
    })
}

fn measure_browser(sh: &Shell, setup_path: &Path, temp_directory: &Path) -> Result<Measurement> {
    let command = tools::create_playwright_command(sh, "bench")?
        .env("WAVEBREAK_BENCH_SETUP", setup_path)
        .env("WAVEBREAK_BENCH_SECONDS", MEASUREMENT_SECONDS.to_string());
    let report = run_browser_benchmark(sh, command, temp_directory)?;
    Ok(Measurement {
        turn_count: get_report_number(&report, "turns")?,
        seconds: get_report_number(&report, "seconds")?,
    })
}

/// Runs a benchmark in the browser, and returns its JSON report.
fn run_browser_benchmark(sh: &Shell, playwright: Cmd, temp_directory: &Path) -> Result<Value> {
    let report_path = temp_directory.join("report.json");
    let output = playwright.env("WAVEBREAK_BENCH_REPORT", &report_path).ignore_status().output()?;
    let log = String::from_utf8_lossy(&output.stdout) + String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "the browser benchmark failed:\n{log}");
    Ok(serde_json::from_str(&sh.read_file(report_path)?)?)
}

fn get_report_number(report: &Value, key: &str) -> Result<f64> {
    report[key].as_f64().with_context(|| format!("the report has no \"{key}\""))
}

/// Returns one table row from the native and browser rates, and Robocode's rate or the reason that
/// it is unavailable.
fn format_row(
    case: &BenchmarkCase,
    own_rates: [f64; 2],
    robocode: Result<f64, String>,
) -> [String; 6] {
    let [robocode_cell, native_ratio, browser_ratio] = match robocode {
        Ok(robocode_rate) => [
            format_with_separators(robocode_rate),
            format_ratio(
                own_rates[0] / robocode_rate,
                case.target_ratios.map(|(native_target, _)| native_target),
            ),
            format_ratio(
                own_rates[1] / robocode_rate,
                case.target_ratios.map(|(_, browser_target)| browser_target),
            ),
        ],
        Err(reason) => ["-".into(), format!("none: {reason}"), "-".into()],
    };
    [
        case.name.into(),
        format_with_separators(own_rates[0]),
        format_with_separators(own_rates[1]),
        robocode_cell,
        native_ratio,
        browser_ratio,
    ]
}

fn format_ratio(ratio: f64, target: Option<u32>) -> String {
    match target {
        Some(target) if ratio >= f64::from(target) => format!("{ratio:.1}x (meets {target}x)"),
        Some(target) => format!("{ratio:.1}x (MISSES {target}x)"),
        None => format!("{ratio:.1}x"),
    }
}

/// Formats `number` as an integer with thousands separators.
fn format_with_separators(number: f64) -> String {
    let mut digits = format!("{number:.0}");
    for index in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(index, ',');
    }
    digits
}

/// Formats `table` as Markdown, with columns padded for a terminal. The first row is the header.
fn format_markdown_table<const N: usize>(table: &[[String; N]]) -> String {
    let widths: [usize; N] = std::array::from_fn(|column| {
        table.iter().map(|line| line[column].len()).max().unwrap_or(0)
    });
    let format_line = |line: &[String; N]| {
        let padded_cells = line.iter().zip(widths).map(|(cell, width)| format!("{cell:width$}"));
        format!("| {} |", padded_cells.collect::<Vec<_>>().join(" | "))
    };
    let mut lines: Vec<String> = table.iter().map(format_line).collect();
    lines.insert(1, format_line(&widths.map(|width| "-".repeat(width))));
    lines.join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEST_CASE: BenchmarkCase = BenchmarkCase {
        name: "duel",
        setup: "",
        robocode_robots: "",
        target_ratios: Some((30, 20)),
    };

    #[test]
    fn each_ratio_is_compared_with_its_own_target() {
        assert_eq!(
            format_row(&TEST_CASE, [1_500_000.0, 1_200_000.0], Ok(60_000.0)),
            ["duel", "1,500,000", "1,200,000", "60,000", "25.0x (MISSES 30x)", "20.0x (meets 20x)"]
        );
    }

    #[test]
    fn missing_ratio_reports_the_reason() {
        assert_eq!(
            format_row(&TEST_CASE, [150_000.0, 900.0], Err("no Java".into())),
            ["duel", "150,000", "900", "-", "none: no Java", "-"]
        );
    }
}
