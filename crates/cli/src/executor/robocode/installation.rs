//! Locates Java and Robocode, and compiles the Java side of the bridge against them.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{fs, io};

use tempfile::TempDir;
use wavebreak_core::InputError;
use wavebreak_protocol::{MAX_TANKS, constants};

use crate::io::files;

/// Paths in Debian's `robocode` package.
const DEBIAN_JAR: &str = "/usr/share/java/robocode.jar";
const DEBIAN_ROBOTS: &str = "/usr/share/games/robocode/robots";

const SOURCES: [(&str, &str); 6] = [
    ("Adapter.java", include_str!("../../../java/wavebreak/Adapter.java")),
    (
        "TurnSnapshotSender.java",
        include_str!("../../../java/wavebreakhost/TurnSnapshotSender.java"),
    ),
    ("BattleServer.java", include_str!("../../../java/wavebreakhost/BattleServer.java")),
    ("RobocodeOverrides.java", include_str!("../../../java/wavebreakhost/RobocodeOverrides.java")),
    ("RobotErrors.java", include_str!("../../../java/wavebreakhost/RobotErrors.java")),
    ("MessageChannel.java", include_str!("../../../java/wavebreakhost/MessageChannel.java")),
];

pub struct RobocodeInstallation {
    pub jar: PathBuf,
    /// The installation's own robots directory, which contains the sample robots.
    pub robots_directory: PathBuf,
    /// Contains the compiled classes and each JVM's home directory. Deleted on drop.
    pub temporary_directory: TempDir,
}

impl RobocodeInstallation {
    /// Locates Robocode and compiles the bridge. `path` is an installation directory or its
    /// `robocode.jar`; `None` selects Debian's package.
    pub fn locate_and_compile(path: Option<&Path>) -> Result<Self, InputError> {
        let jar = match path {
            Some(directory) if directory.is_dir() => directory.join("libs/robocode.jar"),
            Some(jar) => jar.into(),
            None => DEBIAN_JAR.into(),
        };
        if !jar.is_file() {
            let fix = "Install it (on Debian: apt install robocode), or give its directory with --robocode DIR.";
            return Err(InputError::new(
                "Robocode",
                format!("there is no {}.", jar.display()),
                fix,
            ));
        }
        let jar = std::path::absolute(jar).map_err(create_temporary_directory_error)?;
        files::register_input(&jar);
        let robots_directory = if jar == Path::new(DEBIAN_JAR) {
            DEBIAN_ROBOTS.into()
        } else {
            jar.with_file_name("../robots")
        };
        let temporary_directory =
            TempDir::with_prefix("wavebreak-").map_err(create_temporary_directory_error)?;
        let installation = Self { jar, robots_directory, temporary_directory };
        installation.compile_bridge()?;
        Ok(installation)
    }

    fn compile_bridge(&self) -> Result<(), InputError> {
        let directory = self.temporary_directory.path();
        let create_adapter_source = |robot_index| {
            (
                format!("Adapter{robot_index}.java"),
                format!(
                    "package wavebreak; public class Adapter{robot_index} extends Adapter {{}}"
                ),
            )
        };
        let sources: Vec<_> = SOURCES
            .map(|(name, text)| (name.into(), text.into()))
            .into_iter()
            .chain([("Protocol.java".into(), constants::generate_java("wavebreakhost"))])
            .chain((0..usize::from(MAX_TANKS)).map(create_adapter_source))
            .collect();
        for (name, text) in &sources {
            fs::write(directory.join(name), text).map_err(create_temporary_directory_error)?;
        }
        let mut javac = Command::new("javac");
        javac
            .current_dir(directory)
            .args(["-J-XX:TieredStopAtLevel=1", "-d", "classes", "-cp"])
            .arg(&self.jar);
        let output = javac
            .args(sources.iter().map(|(name, _)| name))
            .output()
            .map_err(|error| create_java_error("javac", error))?;
        if !output.status.success() {
            let compiler_output = String::from_utf8_lossy(&output.stderr);
            let cause = format!(
                "the bridge does not compile against this jar: {}",
                compiler_output.lines().next().unwrap_or_default()
            );
            return Err(InputError::new(
                self.jar.display().to_string(),
                cause,
                "Use Robocode 1.9.3 or later, and a JDK from 17 to 23.",
            ));
        }
        // Robocode loads a robot only from its robots directory, and that must be its only copy.
        fs::rename(self.get_classes_directory().join("wavebreak"), self.get_adapter_directory())
            .map_err(create_temporary_directory_error)?;
        (0..usize::from(MAX_TANKS)).try_for_each(|robot_index| {
            let properties = format!("robot.classname={}\n", get_adapter_name(robot_index));
            fs::write(
                self.get_adapter_directory().join(format!("Adapter{robot_index}.properties")),
                properties,
            )
            .map_err(create_temporary_directory_error)
        })
    }

    pub fn get_classes_directory(&self) -> PathBuf {
        self.temporary_directory.path().join("classes")
    }

    /// Returns the directory of the adapter robot's package.
    pub fn get_adapter_directory(&self) -> PathBuf {
        self.temporary_directory.path().join("wavebreak")
    }
}

pub fn get_adapter_name(robot_index: usize) -> String {
    format!("wavebreak.Adapter{robot_index}")
}

pub fn create_java_error(executable: &str, error: io::Error) -> InputError {
    let fix = "Install a JDK from 17 to 23 (on Debian: apt install default-jdk-headless), and put it on PATH.";
    InputError::new("Java", format!("{executable} cannot be run: {error}."), fix)
}

pub fn create_temporary_directory_error(error: io::Error) -> InputError {
    InputError::new(
        "the temporary directory",
        format!("write failed: {error}."),
        "Free some space, or set TMPDIR.",
    )
}
