//! Runs every lint and test, and stops at the first failure.

use std::io::Write;
use std::str::FromStr;

use anyhow::{Result, ensure};
use flate2::{Compression, write::GzEncoder};
use xshell::{Shell, cmd};

use crate::build::bundles::{BUNDLES, WASM_PACKAGE};
use crate::build::{self, GENERATOR_ARGS, Profile};
use crate::tools::{self, WASM_TARGET, create_npm_command};
use crate::{layers, rust_files};

/// The files that a page with figures downloads. `FIGURE_BUDGET_BYTES` limits their total gzipped
/// size.
const FIGURE_FILES: [&str; 2] = ["www/dist/wavebreak.js", "www/dist/wavebreak.wasm"];
const FIGURE_BUDGET_BYTES: usize = 400_000;

/// The workspace without the crates that have their own target or profile.
const NATIVE_ARGS: [&str; 3] = ["--workspace", "--exclude=xtask", "--exclude=wavebreak-wasm"];
const XTASK_ARGS: [&str; 2] = ["--package=xtask", "--profile=xtask"];

#[derive(Clone, Copy, PartialEq)]
pub enum TestGroup {
    Lint,
    Rust,
    Browser,
}

impl FromStr for TestGroup {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        match name {
            "lint" => Ok(Self::Lint),
            "rust" => Ok(Self::Rust),
            "browser" => Ok(Self::Browser),
            _ => Err("the groups are lint, rust and browser"),
        }
    }
}

pub fn run_tests(sh: &Shell, selected_group: Option<TestGroup>) -> Result<()> {
    let is_selected = |group| selected_group.is_none_or(|selected_group| selected_group == group);
    if is_selected(TestGroup::Lint) {
        lint_rust(sh)?;
    }
    if is_selected(TestGroup::Rust) {
        let robocode_flag = tools::ensure_robocode(sh)?.then_some("--include-ignored");
        let parallel_variable = cfg!(unix).then(|| tools::ensure_parallel(sh)).transpose()?;
        cmd!(sh, "cargo test --locked {NATIVE_ARGS...} -- {robocode_flag...}")
            .envs(parallel_variable)
            .run()?;
        for scope in [&XTASK_ARGS[..], &GENERATOR_ARGS] {
            cmd!(sh, "cargo test --locked {scope...}").run()?;
        }
    }
    if is_selected(TestGroup::Lint) || is_selected(TestGroup::Browser) {
        build::generate_sources(sh)?;
    }
    if is_selected(TestGroup::Lint) {
        lint_typescript(sh)?;
    }
    if is_selected(TestGroup::Browser) {
        build::bundle_site(sh)?;
        check_figure_size(sh)?;
        let cli_path = build::build_cli(sh, Profile::Dev)?;
        let tarball = ("WAVEBREAK_TARBALL", crate::pack::create_tarball(sh)?);
        let paths = [("WAVEBREAK_CLI", cli_path), tarball, tools::ensure_firefox(sh)?];
        tools::create_playwright_command(sh, "tests")?.envs(paths).run()?;
    }
    eprintln!("All passed.");
    Ok(())
}

fn lint_rust(sh: &Shell) -> Result<()> {
    tools::ensure_linters(sh)?;
    tools::ensure_wasm_target(sh)?;
    rust_files::run_rustfmt(sh, &["--check"])?;
    layers::check_layers(sh)?;
    let run_clippy = |scope: &[&str]| {
        cmd!(sh, "cargo clippy --locked {scope...} --all-targets -- -D warnings").run()
    };
    for scope in [&NATIVE_ARGS[..], &XTASK_ARGS, &GENERATOR_ARGS] {
        run_clippy(scope)?;
    }
    for bundle in BUNDLES {
        let feature = format!("--features={bundle}");
        run_clippy(&[WASM_PACKAGE, "--target", WASM_TARGET, "--no-default-features", &feature])?;
    }
    Ok(())
}

fn lint_typescript(sh: &Shell) -> Result<()> {
    create_npm_command(sh, "biome").args(["check", "--error-on-warnings"]).run()?;
    for project in [".", "www/tsconfig.figure.json", "sdk/javascript"] {
        create_npm_command(sh, "tsc").args(["--project", project]).run()?;
    }
    Ok(())
}

fn check_figure_size(sh: &Shell) -> Result<()> {
    let mut byte_count = 0;
    for file in FIGURE_FILES {
        let mut gzip = GzEncoder::new(Vec::new(), Compression::default());
        gzip.write_all(&sh.read_binary_file(file)?)?;
        byte_count += gzip.finish()?.len();
    }
    let (size_kb, budget_kb) = (byte_count.div_ceil(1000), FIGURE_BUDGET_BYTES / 1000);
    ensure!(
        byte_count <= FIGURE_BUDGET_BYTES,
        "a figure downloads {size_kb} kB gzipped, over its budget of {budget_kb} kB"
    );
    eprintln!("A figure downloads {size_kb} kB gzipped, of {budget_kb} kB allowed.");
    Ok(())
}
