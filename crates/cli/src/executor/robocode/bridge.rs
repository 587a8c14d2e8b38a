//! Runs a battle in Robocode. Wavebreak bots compute their commands in this process, and adapter
//! robots execute them in the JVM.

use std::io;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use wavebreak_core::formats::recording::Recording;
use wavebreak_core::{InputError, Platform, Setup, create_controllers};
use wavebreak_lab::{BattleOutcome, BattleRequest, Contestant, ContestantScore, Score};
use wavebreak_protocol::codec::{self, OwnedObservation};

use super::installation::{
    RobocodeInstallation, create_temporary_directory_error, get_adapter_name,
};
use super::jvm::{Jvm, JvmMessage};
use super::recording_directory::RecordingDirectory;
use super::repository::RobotRepository;
use crate::executor::battle_executor::BattleExecutor;

pub struct RobocodeExecutor {
    /// Started JVMs for reuse. Declared first, so that they are dropped before the installation's
    /// temporary directory.
    idle_jvms: Mutex<Vec<Jvm>>,
    installation: RobocodeInstallation,
    repository: RobotRepository,
    seconds_per_round: u32,
    recording_directory: Option<RecordingDirectory>,
}

impl RobocodeExecutor {
    pub fn new(
        robots_directory: &Path,
        robocode_path: Option<&Path>,
        seconds_per_round: u32,
        recording_directory: Option<RecordingDirectory>,
    ) -> Result<Self, InputError> {
        if !robots_directory.is_dir() {
            let cause = format!("{} is not a directory.", robots_directory.display());
            return Err(InputError::new(
                "--robots",
                cause,
                "Give the directory that contains the robots' jars.",
            ));
        }
        let installation = RobocodeInstallation::locate_and_compile(robocode_path)?;
        let repository =
            RobotRepository::scan_directories(&[robots_directory, &installation.robots_directory]);
        Ok(Self {
            idle_jvms: Mutex::default(),
            installation,
            repository,
            seconds_per_round,
            recording_directory,
        })
    }
}

impl BattleExecutor for RobocodeExecutor {
    fn validate_request(&self, battle_request: &BattleRequest) -> Result<(), InputError> {
        let mut robot_names = Vec::new();
        for robot in battle_request.contestants.iter().filter_map(Contestant::get_robot_name) {
            let (name, _) = self.repository.find_robot(robot)?;
            if robot_names.contains(&name) {
                let cause = "the robot appears twice in one battle, and Robocode may give both the same name.";
                return Err(InputError::new(name, cause, "List each robot once in a melee."));
            }
            robot_names.push(name);
        }
        Ok(())
    }

    fn run_battle(&self, battle_request: &BattleRequest) -> Result<BattleOutcome, InputError> {
        let timeout_seconds =
            30 + u64::from(self.seconds_per_round) * u64::from(battle_request.round_count);
        let mut request_text = format!(
            "{}\n{}\n{}\n{timeout_seconds}\n{}",
            battle_request.round_count,
            battle_request.field_size[0],
            battle_request.field_size[1],
            self.recording_directory.is_some()
        );
        let mut sources = Vec::new();
        for (robot_index, contestant) in battle_request.contestants.iter().enumerate() {
            request_text.push('\n');
            match contestant {
                Contestant::Bot(_) => request_text.push_str(&get_adapter_name(robot_index)),
                Contestant::ExternalRobot(name) => {
                    let (name, source) = self.repository.find_robot(name)?;
                    request_text.push_str(name);
                    sources.push(source);
                }
            }
        }
        let setup = battle_request.create_placeholder_setup()?;
        let mut recording = self
            .recording_directory
            .as_ref()
            .map(|_| Recording::new(&setup, battle_request.list_external_indices()));
        let lock_idle_jvms = || self.idle_jvms.lock().unwrap_or_else(PoisonError::into_inner);
        let idle_jvm = lock_idle_jvms().pop();
        let mut jvm = idle_jvm.map_or_else(|| Jvm::spawn_process(&self.installation), Ok)?;
        jvm.install_robots(&sources).map_err(create_temporary_directory_error)?;
        let relay_result = jvm
            .send_request(&request_text)
            .and_then(|()| relay_messages(&mut jvm, battle_request, &setup, recording.as_mut()));
        let outcome = relay_result.unwrap_or_else(|error| BattleOutcome::Unfinished {
            reason: format!(
                "communication with the JVM failed ({error}). {}",
                jvm.read_error_output()
            ),
        });
        if matches!(outcome, BattleOutcome::Finished { .. }) {
            if jvm.is_reusable {
                lock_idle_jvms().push(jvm);
            }
            if let Some((recording_directory, recording)) =
                self.recording_directory.as_ref().zip(recording)
            {
                recording_directory.save_recording(battle_request, &recording)?;
            }
        }
        Ok(outcome)
    }
}

fn relay_messages(
    jvm: &mut Jvm,
    battle_request: &BattleRequest,
    setup: &Setup,
    mut recording: Option<&mut Recording>,
) -> io::Result<BattleOutcome> {
    let config = setup.build_config();
    let rules = config.get_rules();
    let external_indices = battle_request.list_external_indices();
    let (mut controllers, _) = create_controllers(config, &external_indices, &Platform::default());
    let create_protocol_error = || io::Error::other("malformed message");
    let mut update_recording = |update: &mut dyn FnMut(&mut Recording) -> Option<()>| {
        recording.as_deref_mut().map_or(Some(()), update).ok_or_else(create_protocol_error)
    };
    let decode_scores =
        |numbers: &[f64]| numbers.as_chunks().0.iter().map(decode_score).collect::<Vec<_>>();
    let mut errors = vec![Vec::new(); battle_request.contestants.len()];
    let mut totals_by_round = Vec::new();
    loop {
        match jvm.receive_message()? {
            JvmMessage::Observation(numbers) => {
                let observation = OwnedObservation::decode_buffer(&numbers, &rules)
                    .ok_or_else(create_protocol_error)?;
                let commands = controllers.compute_commands(&observation.as_observation(&rules));
                jvm.send_commands(codec::encode_commands_v1(&commands))?;
                update_recording(&mut |recording| {
                    recording.add_observation(numbers.clone(), &commands)
                })?;
            }
            JvmMessage::Turn(numbers) => {
                update_recording(&mut |recording| recording.add_turn(&numbers))?
            }
            JvmMessage::Totals(numbers) => {
                update_recording(&mut |recording| recording.add_totals(decode_scores(&numbers)))?;
                totals_by_round
                    .push(decode_scores(&numbers).iter().map(Score::to_rounded).collect());
            }
            JvmMessage::RobotError { robot_index, description } => {
                errors.get_mut(robot_index).ok_or_else(create_protocol_error)?.push(description);
            }
            JvmMessage::Results(numbers) => {
                update_recording(&mut |recording| recording.add_totals(decode_scores(&numbers)))?;
                totals_by_round
                    .push(decode_scores(&numbers).iter().map(Score::to_rounded).collect());
                return Ok(build_outcome(battle_request, &totals_by_round, errors));
            }
            JvmMessage::Unfinished(reason) => return Ok(BattleOutcome::Unfinished { reason }),
            JvmMessage::Ready => {}
        }
    }
}

/// Builds the outcome from `totals_by_round`, the cumulative scores after each round. Each round's
/// scores and `errors` are indexed by contestant.
fn build_outcome(
    battle_request: &BattleRequest,
    totals_by_round: &[Vec<Score<u64>>],
    errors: Vec<Vec<String>>,
) -> BattleOutcome {
    let final_scores = totals_by_round.last().into_iter().flatten();
    let mut results = Vec::new();
    for ((contestant, &score), mut errors) in
        battle_request.contestants.iter().zip(final_scores).zip(errors)
    {
        let name = contestant.get_name().into();
        if matches!(contestant, Contestant::Bot(_)) {
            // On a busy machine an adapter's thread can outlast a round that is already scored.
            errors.retain(|error| !error.ends_with(": cannot be stopped"));
        }
        // An adapter's error is a failure of the bridge, so the score says nothing about the bot.
        if let (Contestant::Bot(_), [error, ..]) = (contestant, errors.as_slice()) {
            return BattleOutcome::Unfinished {
                reason: format!("the adapter of {name} failed in {error}"),
            };
        }
        results.push(ContestantScore { name, score, errors });
    }
    let by_round = if battle_request.should_record_rounds {
        BattleOutcome::compute_round_gains(totals_by_round)
    } else {
        Vec::new()
    };
    BattleOutcome::Finished { results, by_round }
}

fn decode_score(numbers: &[f64; 10]) -> Score {
    let [total, components @ .., firsts, seconds, thirds] = *numbers;
    Score::from_components(total, components, [firsts, seconds, thirds].map(|count| count as u32))
}
