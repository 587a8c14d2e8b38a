//! The benchmark tables for the page, scripts, the lab and input sizes. For each table, a file in
//! `tests/browser` takes the measurements and defines the budgets.

use std::path::Path;

use anyhow::{Context, Result};
use serde_json::Value;
use xshell::Shell;

use super::{format_markdown_table, get_report_number, run_browser_benchmark};
use crate::build::{self, Profile};
use crate::tools;

/// Each table's name, which the filter matches, and its title.
pub const TABLES: [(&str, &str); 4] = [
    ("page", "The page, with xander v tree and every overlay"),
    ("scripts", "Scripts in Chromium"),
    ("lab", "The lab"),
    ("sizes", "Small and large inputs"),
];

pub fn measure_table(sh: &Shell, name: &str, temp_directory: &Path) -> Result<String> {
    let mut command = tools::create_playwright_command(sh, &format!("{name}-bench"))?;
    if ["lab", "sizes"].contains(&name) {
        command = command.env("WAVEBREAK_CLI", build::build_cli(sh, Profile::Release)?);
    }
    eprintln!("Measuring the {name}");
    let report = run_browser_benchmark(sh, command, temp_directory)?;
    let mut table = vec![["Measure", "Result", "Budget"].map(String::from)];
    for row in report.as_array().context("the page's report is not a list")? {
        table.push(format_row(row)?);
    }
    Ok(format_markdown_table(&table))
}

fn format_row(row: &Value) -> Result<[String; 3]> {
    let (value, unit) =
        (get_report_number(row, "value")?, row["unit"].as_str().unwrap_or_default());
    let append_unit = |text: String| format!("{text} {unit}").trim_end().to_string();
    let format_status = |is_met| if is_met { "meets" } else { "MISSES" };
    let budget = match (row["max"].as_f64(), row["min"].as_f64()) {
        (Some(max), _) => append_unit(format!("{} at most {max}", format_status(value <= max))),
        (_, Some(min)) => append_unit(format!("{} at least {min}", format_status(value >= min))),
        _ => "-".into(),
    };
    let decimal_count = usize::from(value < 10.0);
    let name = row["name"].as_str().context("a row has no name")?;
    Ok([name.into(), append_unit(format!("{value:.decimal_count$}")), budget])
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    #[test]
    fn result_is_compared_with_its_budget() {
        let cases = [
            (json!({"value": 3.26, "unit": "ms", "max": 4}), ["3.3 ms", "meets at most 4 ms"]),
            (json!({"value": 51.2, "unit": "ms", "max": 50}), ["51 ms", "MISSES at most 50 ms"]),
            (json!({"value": 58, "min": 60}), ["58", "MISSES at least 60"]),
            (json!({"value": 120, "unit": "ms"}), ["120 ms", "-"]),
        ];
        for (mut row, expected) in cases {
            row["name"] = "example".into();
            assert_eq!(super::format_row(&row).unwrap()[1..], expected);
        }
    }
}
