//! Finds the tools that the tasks need, and installs those that are missing.
//!
//! Each function returns quickly if its tool is present. If an installation fails, the error is one
//! line with the command to run.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use which::which;
use xshell::{Cmd, Shell, cmd};

pub const WASM_TARGET: &str = "wasm32-unknown-unknown";

/// The major version in `engines.node` of `package.json`.
const MIN_NODE_VERSION: u32 = 26;

/// An executable that the tests require.
struct ExternalTool {
    /// The user can set this variable to select the executable, and the tests read it.
    environment_variable: &'static str,
    executable_names: &'static [&'static str],
    debian_package: &'static str,
}

const CHROMIUM: ExternalTool = ExternalTool {
    environment_variable: "WAVEBREAK_BROWSER",
    executable_names: &["chromium", "google-chrome", "google-chrome-stable", "chromium-browser"],
    debian_package: "chromium",
};

const FIREFOX: ExternalTool = ExternalTool {
    environment_variable: "WAVEBREAK_FIREFOX",
    executable_names: &[
        "firefox",
        "firefox-esr",
        "/Applications/Firefox.app/Contents/MacOS/firefox",
    ],
    debian_package: "firefox-esr",
};

const PARALLEL: ExternalTool = ExternalTool {
    environment_variable: "WAVEBREAK_PARALLEL",
    executable_names: &["parallel"],
    debian_package: "parallel",
};

/// Returns Cargo's target directory.
pub fn get_target_directory(sh: &Shell) -> Result<PathBuf> {
    let text = cmd!(sh, "cargo metadata --no-deps --format-version 1").read()?;
    let metadata: serde_json::Value = serde_json::from_str(&text)?;
    Ok(metadata["target_directory"]
        .as_str()
        .context("cargo metadata has no target_directory")?
        .into())
}

/// Returns a command that runs `executable_name` from `node_modules/.bin`.
pub fn create_npm_command<'a>(sh: &'a Shell, executable_name: &str) -> Cmd<'a> {
    let extension = if cfg!(windows) { "cmd" } else { "" };
    sh.cmd(
        sh.current_dir().join("node_modules/.bin").join(executable_name).with_extension(extension),
    )
}

pub fn ensure_wasm_target(sh: &Shell) -> Result<()> {
    let library_directory =
        cmd!(sh, "rustc --print target-libdir --target {WASM_TARGET}").read()?;
    if Path::new(&library_directory).is_dir() {
        return Ok(());
    }
    cmd!(sh, "rustup target add {WASM_TARGET}")
        .run()
        .map_err(|_| anyhow!("Rust's wasm target is missing. Run: rustup target add {WASM_TARGET}"))
}

pub fn ensure_linters(sh: &Shell) -> Result<()> {
    for (command, component) in [("fmt", "rustfmt"), ("clippy", "clippy")] {
        if !try_command(cmd!(sh, "cargo {command} --version")) {
            cmd!(sh, "rustup component add {component}").run().map_err(|_| {
                anyhow!("{component} is missing. Run: rustup component add {component}")
            })?;
        }
    }
    Ok(())
}

pub fn ensure_npm_packages(sh: &Shell) -> Result<()> {
    let version = cmd!(sh, "node --version").read().unwrap_or_else(|_| "none".into());
    if !is_node_version_supported(&version) {
        bail!(
            "Node {MIN_NODE_VERSION} or later is required (found: {version}). Get it from https://nodejs.org"
        );
    }
    // The stamp is inside node_modules, so deleting that directory also invalidates it.
    let stamp_path = "node_modules/.installed-lock.json";
    let lock = sh.read_file("package-lock.json")?;
    if sh.read_file(stamp_path).is_ok_and(|installed| installed == lock) {
        return Ok(());
    }
    let npm =
        which("npm").map_err(|_| anyhow!("npm is missing. Get it from https://nodejs.org"))?;
    cmd!(sh, "{npm} ci --include=dev --no-audit --no-fund")
        .run()
        .map_err(|_| anyhow!("The npm packages could not be installed. Run: npm ci"))?;
    Ok(sh.write_file(stamp_path, lock)?)
}

/// Returns whether `version`, as `node --version` prints it, is at least `MIN_NODE_VERSION`.
fn is_node_version_supported(version: &str) -> bool {
    let major_version = version.trim_start_matches('v').split('.').next();
    major_version.and_then(|text| text.parse::<u32>().ok()) >= Some(MIN_NODE_VERSION)
}

/// Returns a command that runs one `project` of `tests/browser`, after ensuring that a browser is
/// installed.
pub fn create_playwright_command<'a>(sh: &'a Shell, project: &str) -> Result<Cmd<'a>> {
    let browser = ensure_browser(sh)?;
    Ok(create_npm_command(sh, "playwright")
        .args(["test", "--config", "tests/browser", "--project", project])
        .envs(browser.map(|path| (CHROMIUM.environment_variable, path))))
}

/// Returns the browser's path, or `None` to use the browser that Playwright downloads.
fn ensure_browser(sh: &Shell) -> Result<Option<PathBuf>> {
    if let Some(path) = CHROMIUM.find_or_install(sh)? {
        return Ok(Some(path));
    }
    create_npm_command(sh, "playwright")
        .args(["install", "--only-shell", "chromium"])
        .run()
        .map_err(|_| {
            anyhow!("The tests need Chromium or Chrome on PATH. Run: sudo apt install chromium")
        })?;
    Ok(None)
}

/// Returns the environment variable from which the tests read Firefox's path, and that path.
pub fn ensure_firefox(sh: &Shell) -> Result<(&'static str, PathBuf)> {
    let path = FIREFOX.find_or_install(sh)?;
    let message = "The tests need Firefox on PATH. Run: sudo apt install firefox-esr";
    Ok((FIREFOX.environment_variable, path.context(message)?))
}

/// Returns the environment variable from which the shard tests read GNU parallel's path, and that
/// path.
pub fn ensure_parallel(sh: &Shell) -> Result<(&'static str, PathBuf)> {
    let path = PARALLEL.find_or_install(sh)?;
    let message = "The tests need GNU parallel on PATH. Run: sudo apt install parallel";
    Ok((PARALLEL.environment_variable, path.context(message)?))
}

impl ExternalTool {
    fn find_or_install(&self, sh: &Shell) -> Result<Option<PathBuf>> {
        let Some(configured_path) = sh.var_os(self.environment_variable) else {
            return Ok(self.find_on_path(sh).or_else(|| {
                install_apt_packages(sh, &[self.debian_package])
                    .and_then(|()| self.find_on_path(sh))
            }));
        };
        which(&configured_path).map(Some).map_err(|_| {
            anyhow!(
                "{} is {}, which is not an executable",
                self.environment_variable,
                configured_path.display()
            )
        })
    }

    fn find_on_path(&self, sh: &Shell) -> Option<PathBuf> {
        // On Ubuntu, a browser may be a stub that only prompts to install a snap, so each candidate
        // is run.
        (self.executable_names.iter())
            .filter_map(|name| which(name).ok())
            .find(|path| try_command(cmd!(sh, "{path} --version")))
    }
}

fn install_apt_packages(sh: &Shell, packages: &[&str]) -> Option<()> {
    which("apt-get").ok()?;
    let is_root = cmd!(sh, "id -u").read().is_ok_and(|id| id == "0");
    let prefix: &[&str] = if is_root {
        &[]
    } else if try_command(cmd!(sh, "sudo -n true")) {
        &["sudo", "-n"]
    } else {
        return None;
    };
    let create_apt_command =
        || cmd!(sh, "env {prefix...} env DEBIAN_FRONTEND=noninteractive apt-get -qq");
    // One unreachable source fails the update, even if the required package lists were downloaded.
    create_apt_command().arg("update").run().ok();
    create_apt_command()
        .args(["install", "-y", "--no-install-recommends"])
        .args(packages)
        .run()
        .ok()
}

/// Returns whether Debian's Robocode and a JDK are installed, after trying apt. With
/// `WAVEBREAK_NO_SKIP`, which CI sets, their absence is an error.
pub fn ensure_robocode(sh: &Shell) -> Result<bool> {
    let is_installed = || sh.path_exists("/usr/share/java/robocode.jar") && which("javac").is_ok();
    if is_installed()
        || install_apt_packages(sh, &["robocode", "default-jdk-headless"]).is_some()
            && is_installed()
    {
        return Ok(true);
    }
    let message =
        "The bridge's tests need Robocode. Run: sudo apt install robocode default-jdk-headless";
    anyhow::ensure!(sh.var_os("WAVEBREAK_NO_SKIP").is_none(), message);
    eprintln!("Skipped. {message}");
    Ok(false)
}

fn try_command(command: Cmd) -> bool {
    command.quiet().ignore_stdout().ignore_stderr().run().is_ok()
}

#[cfg(test)]
mod tests {
    #[test]
    fn node_versions_below_the_minimum_are_rejected() {
        let cases = [("none", false), ("v25.9.0", false), ("v26.0.0", true), ("v100.1.0", true)];
        for (version, expected) in cases {
            assert_eq!(super::is_node_version_supported(version), expected, "{version}");
        }
    }
}
