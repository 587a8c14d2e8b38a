//! One JVM process that runs Robocode, and the messages exchanged with it. The Java side is in
//! `java/wavebreakhost`.

use std::fs::{self, File};
use std::io::{self, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use tempfile::TempDir;
use wavebreak_core::InputError;
use wavebreak_protocol::codec::COMMAND_LAYOUT_V1;
use wavebreak_protocol::jvm::MessageTag;

use super::installation::{self, RobocodeInstallation, create_temporary_directory_error};
use super::repository;

const JVM_OPTIONS: [&str; 9] = [
    "-Xmx1g",
    "-XX:+UseSerialGC",
    "-XX:-UsePerfData",
    "-Xlog:disable",
    "-Djava.awt.headless=true",
    "-Djava.security.manager=allow",
    "--add-opens=java.base/sun.net.www.protocol.jar=ALL-UNNAMED",
    "--add-opens=java.base/java.lang.reflect=ALL-UNNAMED",
    "--add-opens=java.desktop/sun.awt=ALL-UNNAMED",
];
/// Robocode waits 300 times `robocode.cpu.constant` nanoseconds for a robot to start its first
/// round.
const ROBOCODE_PROPERTIES: &str =
    "robocode.cpu.constant=5000000\nrobocode.options.common.enableReplayRecording=false\n";
const MAX_MESSAGE_BYTES: u32 = 1 << 20;

pub enum JvmMessage {
    Ready,
    /// An adapter robot's observation. The JVM blocks until it receives that robot's commands.
    Observation(Vec<f64>),
    /// Sent only if the battle is recorded.
    Turn(Vec<f64>),
    /// The cumulative scores after each round but the last.
    Totals(Vec<f64>),
    /// An error of the robot with this index. Errors precede [`JvmMessage::Results`].
    RobotError {
        robot_index: usize,
        description: String,
    },
    Results(Vec<f64>),
    /// The reason that the battle failed. The JVM exits after this message.
    Unfinished(String),
}

pub struct Jvm {
    process: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
    home_directory: TempDir,
    /// `false` once Robocode has banned a robot or failed to stop one, which affects later battles.
    pub is_reusable: bool,
}

impl Jvm {
    pub fn spawn_process(installation: &RobocodeInstallation) -> Result<Self, InputError> {
        let home_directory = TempDir::new_in(installation.temporary_directory.path())
            .map_err(create_temporary_directory_error)?;
        let prepare_home_directory = || {
            fs::create_dir(home_directory.path().join("config"))?;
            fs::write(
                home_directory.path().join("config/robocode.properties"),
                ROBOCODE_PROPERTIES,
            )?;
            repository::copy_robot(
                &installation.get_adapter_directory(),
                &home_directory.path().join("robots"),
            )?;
            let class_path =
                std::env::join_paths([&installation.jar, &installation.get_classes_directory()])
                    .map_err(io::Error::other)?;
            Ok((class_path, File::create(home_directory.path().join("log"))?))
        };
        let (class_path, log) =
            prepare_home_directory().map_err(create_temporary_directory_error)?;
        let mut java = Command::new("java");
        java.args(JVM_OPTIONS)
            .arg("-cp")
            .arg(class_path)
            .arg("wavebreakhost.BattleServer")
            .arg(home_directory.path());
        let mut process = (java.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(log).spawn())
            .map_err(|error| installation::create_java_error("java", error))?;
        let (input, output) =
            process.stdin.take().zip(process.stdout.take()).expect("both are piped");
        let mut jvm = Self {
            process,
            input,
            output: BufReader::new(output),
            home_directory,
            is_reusable: true,
        };
        match jvm.receive_message() {
            Ok(JvmMessage::Ready) => Ok(jvm),
            _ => {
                let cause = format!("the JVM failed to start: {}", jvm.read_error_output());
                Err(InputError::new(
                    "Robocode",
                    cause,
                    "Use a JDK from 17 to 23: later versions have no security manager.",
                ))
            }
        }
    }

    /// Returns the first three lines of the JVM's stderr, without warnings and stack frames.
    pub fn read_error_output(&self) -> String {
        let log = fs::read_to_string(self.home_directory.path().join("log")).unwrap_or_default();
        let lines = log
            .lines()
            .filter(|line| !line.starts_with(['\t', ' ']) && !line.starts_with("WARNING"));
        lines.take(3).collect::<Vec<_>>().join(" ")
    }

    /// Copies the robots in `sources` to the home directory, and deletes the data that robots saved
    /// in previous battles.
    pub fn install_robots(&self, sources: &[&Path]) -> io::Result<()> {
        let robots_directory: PathBuf = self.home_directory.path().join("robots");
        if robots_directory.join(".data").exists() {
            fs::remove_dir_all(robots_directory.join(".data"))?;
        }
        for source in sources {
            if let Some(package) = source.file_name().filter(|_| source.is_dir()) {
                let installed_entries =
                    walkdir::WalkDir::new(robots_directory.join(package)).into_iter().flatten();
                for data_entry in installed_entries.filter(|entry| {
                    entry.path().extension().is_some_and(|extension| extension == "data")
                }) {
                    _ = fs::remove_dir_all(data_entry.path());
                }
            }
            repository::copy_robot(source, &robots_directory)?;
        }
        Ok(())
    }

    pub fn send_request(&mut self, text: &str) -> io::Result<()> {
        self.input.write_all(&[&(text.len() as u32).to_be_bytes(), text.as_bytes()].concat())
    }

    pub fn send_commands(&mut self, commands: [f64; COMMAND_LAYOUT_V1.len()]) -> io::Result<()> {
        self.input.write_all(commands.map(f64::to_be_bytes).as_flattened())
    }

    pub fn receive_message(&mut self) -> io::Result<JvmMessage> {
        let (tag, body) = read_frame(&mut self.output)?;
        let decode_numbers =
            || body.as_chunks().0.iter().map(|&bytes| f64::from_be_bytes(bytes)).collect();
        Ok(match tag {
            MessageTag::Ready => JvmMessage::Ready,
            MessageTag::Observation => JvmMessage::Observation(decode_numbers()),
            MessageTag::Turn => JvmMessage::Turn(decode_numbers()),
            MessageTag::Totals => JvmMessage::Totals(decode_numbers()),
            MessageTag::Results => JvmMessage::Results(decode_numbers()),
            MessageTag::RobotError => {
                let text = String::from_utf8_lossy(&body);
                let (index, description) = text.split_once(' ').unwrap_or_default();
                let robot_index = index.parse().map_err(io::Error::other)?;
                JvmMessage::RobotError { robot_index, description: description.into() }
            }
            MessageTag::NotReusable => {
                self.is_reusable = false;
                self.receive_message()?
            }
            MessageTag::Unfinished => JvmMessage::Unfinished(String::from_utf8_lossy(&body).into()),
        })
    }
}

impl Drop for Jvm {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

/// Reads one message's tag and body. Fails before it reads a body longer than `MAX_MESSAGE_BYTES`.
fn read_frame(reader: &mut impl Read) -> io::Result<(MessageTag, Vec<u8>)> {
    let mut header = [0; 5];
    reader.read_exact(&mut header)?;
    let [code, length @ ..] = header;
    let tag = MessageTag::from_code(code)
        .ok_or_else(|| io::Error::other(format!("malformed message: unknown tag {code:#04x}")))?;
    let length = u32::from_be_bytes(length);
    if length > MAX_MESSAGE_BYTES {
        return Err(io::Error::other(format!(
            "malformed message: its length is {length} bytes, and the limit is {MAX_MESSAGE_BYTES}"
        )));
    }
    let mut body = vec![0; length as usize];
    reader.read_exact(&mut body)?;
    Ok((tag, body))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn create_frame(code: u8, length: u32) -> Vec<u8> {
        [&[code][..], &length.to_be_bytes(), &vec![7; length as usize]].concat()
    }

    #[test]
    fn frame_of_maximum_length_is_read_completely() {
        let (tag, body) = read_frame(&mut &create_frame(b'T', MAX_MESSAGE_BYTES)[..]).unwrap();
        assert_eq!((tag, body), (MessageTag::Turn, vec![7; 1 << 20]));
    }

    #[test]
    fn oversized_or_unknown_frame_is_an_error() {
        for (code, length, expected) in [
            (b'T', MAX_MESSAGE_BYTES + 1, "its length is 1048577 bytes, and the limit is 1048576"),
            (b'?', 0, "unknown tag 0x3f"),
        ] {
            let error = read_frame(&mut &create_frame(code, length)[..]).unwrap_err();
            assert_eq!(error.to_string(), format!("malformed message: {expected}"));
        }
    }
}
