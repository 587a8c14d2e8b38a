//! Integration tests that run the CLI as a subprocess, and fuzz tests of every format that it reads.

mod challenges;
mod commands;
mod conflicts;
mod corpus;
mod escaping;
mod files;
mod fuzz;
mod lab;
mod lists;
mod manual;
#[cfg(unix)]
mod output_files;
mod results_files;
mod robocode;
mod robot_errors;
mod sharing;
mod traces;

use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Output, Stdio};

use serde_json::Value;
use tempfile::TempDir;

fn run_with_input(arguments: &[&str], input: &[u8]) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_wavebreak"));
    let mut child = command
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(input).unwrap();
    child.wait_with_output().unwrap()
}

/// Builds a command that runs the space-separated arguments of `line` in `directory`.
fn build_command(directory: &TempDir, line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_wavebreak"));
    command.current_dir(directory).args(split_arguments(line));
    command
}

fn split_arguments(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

/// Asserts that the process succeeded, and returns its stdout.
fn expect_success(output: Output) -> String {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn run_for_text(arguments: &[&str]) -> String {
    expect_success(run_with_input(arguments, b""))
}

fn run_for_json(arguments: &[&str]) -> Value {
    serde_json::from_str(&run_for_text(arguments)).unwrap()
}

/// Asserts that the process exited with code 2 and an empty stdout, and returns its stderr.
fn expect_input_error(output: Output) -> String {
    assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0));
    String::from_utf8(output.stderr).unwrap()
}

/// Writes `content` to the file `name` in `directory`, and returns its path.
fn write_file(directory: &TempDir, name: &str, content: impl AsRef<[u8]>) -> String {
    let path = directory.path().join(name);
    std::fs::write(&path, content).unwrap();
    path.to_str().unwrap().to_owned()
}

/// Encodes `text` as UTF-16LE with a byte order mark, as PowerShell and Notepad's "Unicode" do.
fn encode_utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

fn get_test_data_path(path: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "../../tests", path].iter().collect()
}
