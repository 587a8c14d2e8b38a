//! Measures real Robocode through `robocode/RobocodeBenchmark.java`: headless, one battle at a
//! time, after JIT warm-up.
//!
//! Robocode is optional, and this module never installs it. Error messages are short, because the
//! table shows them instead of a ratio.

use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, anyhow, ensure};
use xshell::{Shell, cmd};

use super::Measurement;

/// The CPU time that is discarded while the JIT compiles the engine.
const WARM_UP_SECONDS: f64 = 30.0;
const MEASUREMENT_SECONDS: f64 = 10.0;

/// The paths in Debian's `robocode` package.
const DEBIAN_JAR: &str = "/usr/share/java/robocode.jar";
const DEBIAN_ROBOT_DIRECTORY: &str = "/usr/share/games/robocode/robots";

const JAVA_SOURCES: [&str; 2] = [
    "crates/xtask/robocode/RobocodeBenchmark.java",
    "crates/cli/java/wavebreakhost/RobocodeOverrides.java",
];

const JVM_OPTIONS: [&str; 6] = [
    "-Xmx1g",
    "-Djava.awt.headless=true",
    "-Djava.security.manager=allow",
    "--add-opens=java.base/sun.net.www.protocol.jar=ALL-UNNAMED",
    "--add-opens=java.base/java.lang.reflect=ALL-UNNAMED",
    "--add-opens=java.desktop/sun.awt=ALL-UNNAMED",
];

pub struct RobocodeRunner {
    jar: PathBuf,
    temp_directory: PathBuf,
    robot_directory: PathBuf,
}

impl RobocodeRunner {
    /// Compiles the runner and copies the robots into `temp_directory`, because Robocode writes
    /// files in the robot directory.
    pub fn prepare_runner(
        sh: &Shell,
        temp_directory: &Path,
        extra_robot_directory: Option<&Path>,
    ) -> Result<Self> {
        let jar = PathBuf::from(sh.var_os("ROBOCODE_JAR").unwrap_or_else(|| DEBIAN_JAR.into()));
        ensure!(jar.is_file(), "no Robocode (apt install robocode, or set ROBOCODE_JAR)");
        ensure!(which::which("javac").is_ok(), "no JDK (apt install default-jdk-headless)");
        cmd!(sh, "javac -cp {jar} -d {temp_directory} {JAVA_SOURCES...}")
            .run()
            .map_err(|_| anyhow!("the runner does not compile against this Robocode"))?;

        let robot_directory = sh.create_dir(temp_directory.join("robots"))?;
        // Robocode's own installer puts `robots` beside `libs/robocode.jar`.
        let sample_parents = [jar.with_file_name("../robots"), DEBIAN_ROBOT_DIRECTORY.into()];
        if let Some(directory) =
            sample_parents.iter().map(|path| path.join("sample")).find(|path| path.is_dir())
        {
            copy_files(sh, &directory, &sh.create_dir(robot_directory.join("sample"))?)?;
        }
        if let Some(directory) = extra_robot_directory {
            copy_files(sh, directory, &robot_directory)?;
        }
        Ok(Self { jar, temp_directory: temp_directory.into(), robot_directory })
    }

    /// Measures battles between `robot_names` in a new JVM.
    pub fn measure_battles(&self, sh: &Shell, robot_names: &str) -> Result<Measurement> {
        let Self { jar, temp_directory, robot_directory } = self;
        let class_path = std::env::join_paths([jar, temp_directory])?;
        let java =
            cmd!(sh, "java {JVM_OPTIONS...} -Djava.io.tmpdir={temp_directory} -cp {class_path}");
        let log_path = temp_directory.join("robocode.log");
        let mut jvm =
            Command::from(java.arg("RobocodeBenchmark").arg(robot_directory).arg(robot_names))
                .stdin(Stdio::piped())
                .stdout(Stdio::piped())
                .stderr(std::fs::File::create(&log_path)?)
                .spawn()
                .context("the JVM could not be started")?;
        let mut input = jvm.stdin.take().context("the JVM's stdin is not piped")?;
        let mut output =
            BufReader::new(jvm.stdout.take().context("the JVM's stdout is not piped")?).lines();
        let mut run_battle = || {
            let line =
                writeln!(input).ok().and_then(|()| output.next()?.ok()).with_context(|| {
                    eprint!("{}", sh.read_file(&log_path).unwrap_or_default());
                    "Robocode stopped (see its messages above)"
                })?;
            parse_measurement(&line).context(line)
        };
        let measurement = Measurement::repeat_for_duration(WARM_UP_SECONDS, &mut run_battle)
            .and_then(|_| Measurement::repeat_for_duration(MEASUREMENT_SECONDS, &mut run_battle));
        // The runner exits at the end of its input.
        drop(input);
        jvm.wait()?;
        measurement
    }
}

/// Parses a `TURNS SECONDS` line. Returns `None` for any other line, which is an error message.
fn parse_measurement(line: &str) -> Option<Measurement> {
    let (turns, seconds) = line.split_once(' ')?;
    Some(Measurement { turn_count: turns.parse().ok()?, seconds: seconds.parse().ok()? })
}

/// Copies the files of `source_directory`. Skips subdirectories, where robots store learned data.
fn copy_files(sh: &Shell, source_directory: &Path, destination_directory: &Path) -> Result<()> {
    for file in sh.read_dir(source_directory)?.into_iter().filter(|path| path.is_file()) {
        sh.copy_file(file, destination_directory)?;
    }
    Ok(())
}
