//! The results file, in JSON Lines format. Each line is either a header that holds a job, or the
//! outcome of a battle of the preceding header's job.
//!
//! Lines are only appended, so an interruption can corrupt only the last line. A run of an edited
//! job appends a new header, and reuses earlier outcomes by [`BattleKey`]. Files of one job may be
//! concatenated.

mod battle_engine;
mod battle_index;
mod compact_outcome;
mod compatibility;
mod outcome_set;
mod section;
mod validation;

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use wavebreak_params::InputError;

use self::compatibility::{create_mismatch_error, includes_job, is_related};
use self::outcome_set::OutcomeRecord;
use self::section::ResultsSection;
use crate::battle::BattleOutcome;
use crate::job::Job;
use crate::spec::PINNED_ROSTER;

pub use self::battle_engine::BattleEngine;
pub use self::battle_index::{BattleIndex, BattleKey};
pub use self::compact_outcome::{decode_outcome, encode_outcome};
pub use self::outcome_set::OutcomeSet;

const FORMAT_VERSION: u32 = 1;
/// The first bytes of every results file.
pub const FILE_PREFIX: &str = "{\"wavebreak_results\":";

#[derive(Deserialize)]
struct ResultsHeader {
    #[serde(rename = "wavebreak_results")]
    format_version: u32,
    /// Absent in files of release 0.1.0.
    #[serde(rename = "engine")]
    engine: Option<BattleEngine>,
    #[serde(rename = "job")]
    job: Value,
}

#[derive(Serialize, Deserialize)]
struct ResultsEntry<T> {
    #[serde(rename = "battle")]
    battle_index: u32,
    #[serde(flatten)]
    outcome: T,
}

/// A parsed results file.
pub struct ResultsLog {
    /// The length of the valid prefix, in bytes. The remainder is a truncated line.
    pub valid_byte_count: usize,
    /// The file's name, for error messages.
    source: Arc<str>,
    /// `None` if no header states the engine and no Java robot implies it.
    engine: Option<BattleEngine>,
    sections: Vec<ResultsSection>,
}

/// The combined content of several files.
pub struct MergedResults {
    /// Holds every outcome that the files have for its battles.
    pub job: Job,
    pub engine: Option<BattleEngine>,
    /// See [`OutcomeSet::surplus_count`].
    pub surplus_count: usize,
}

pub fn format_header(job: &Job, engine: Option<BattleEngine>) -> String {
    let header = json!({
        "wavebreak_results": FORMAT_VERSION, "id": job.compute_id(), "engine": engine, "job": job.to_minimal_json(),
    });
    format!("{header}\n")
}

pub fn format_entry(battle_index: usize, outcome: &BattleOutcome) -> String {
    format!("{}\n", json!(ResultsEntry { battle_index: battle_index as u32, outcome }))
}

/// Combines `logs` under the job with the most battles, which must include the other logs' jobs. If
/// several jobs tie, the last one is used, with its names.
pub fn merge_logs(logs: &[ResultsLog]) -> Result<MergedResults, InputError> {
    let mut jobs = Vec::new();
    let mut engine = None;
    for log in logs {
        jobs.extend(log.create_latest_job()?.map(|job| (job, &log.source)));
        engine = combine_engines(engine, log.engine)
            .map_err(|error| error.prepend_source(&log.source))?;
    }
    let Some(longest_index) = (0..jobs.len()).max_by_key(|&index| jobs[index].0.get_battle_count())
    else {
        let source = logs.first().map_or("", |log| &log.source);
        return Err(InputError::new(
            source,
            "the results file is empty.",
            "Pass files that --results wrote.",
        ));
    };
    let (mut job, longest_source) = jobs.remove(longest_index);
    if let Some((other, source)) = jobs.iter().find(|(other, _)| !includes_job(&job, other)) {
        let error = create_mismatch_error(&job, other);
        // The first file defines the expected job, so the error is attributed to a later file.
        let is_first = logs.first().is_some_and(|first| Arc::ptr_eq(&first.source, source));
        return Err(error.prepend_source(if is_first { longest_source } else { source }));
    }
    let mut outcomes = OutcomeSet::default();
    for log in logs {
        log.collect_outcomes(engine, &mut outcomes)?;
    }
    outcomes.restore_all(&mut job, &mut BattleIndex::default())?;
    Ok(MergedResults { job, engine, surplus_count: outcomes.surplus_count })
}

impl ResultsLog {
    /// Parses the file named `source`. Takes bytes, because a line may end inside a character.
    pub fn from_bytes(bytes: &[u8], source: &str) -> Result<Self, InputError> {
        let mut log =
            Self { valid_byte_count: 0, source: source.into(), engine: None, sections: Vec::new() };
        for (line_number, line) in (1..).zip(bytes.split_inclusive(|&byte| byte == b'\n')) {
            let text = String::from_utf8_lossy(line);
            // A power failure may leave zero bytes where the last write was incomplete.
            let text = text.trim_start_matches('\u{feff}').trim_end_matches('\0').trim();
            let is_truncated_header = FILE_PREFIX.starts_with(text) && !line.ends_with(b"\n");
            let is_header = text.contains(&FILE_PREFIX[1..]) || is_truncated_header;
            let parse_result = match (is_header, log.sections.last_mut()) {
                _ if text.is_empty() => Ok(Ok(())),
                (true, _) => serde_json::from_str(text).map(|header| log.add_header(header)),
                (false, Some(section)) => serde_json::from_str(text).map(|entry| {
                    let ResultsEntry { battle_index, outcome } = entry;
                    let source = log.source.clone();
                    let record = OutcomeRecord { outcome, source, line_number };
                    section.entries.push((battle_index as usize, record));
                    Ok(())
                }),
                (false, None) => {
                    let fix =
                        "Pass a file that --results wrote, or a path that does not exist yet.";
                    return Err(InputError::new(source, "this is not a results file.", fix));
                }
            };
            match parse_result {
                Ok(parse_result) => parse_result,
                Err(error) if error.is_eof() && !line.ends_with(b"\n") => break,
                Err(_) => Err(create_corrupted_line_error(text)),
            }
            .map_err(|error| error.prepend_source(&format!("{source}: line {line_number}")))?;
            log.valid_byte_count +=
                line.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
        }
        Ok(log)
    }

    /// Copies the file's `pinned_roster` to `job` if `job` has none, so that the command that wrote
    /// a rumble's file in release 0.1.0 plans the battles in that file.
    pub fn apply_pinned_roster(&self, job: &mut Job) -> Result<(), InputError> {
        let Some(section) = self.sections.last() else { return Ok(()) };
        let pinned_roster = &section.job_json[PINNED_ROSTER];
        let is_pinned = pinned_roster.as_array().is_some_and(|ids| !ids.is_empty());
        if is_pinned && job.to_identity_json()[PINNED_ROSTER] == json!([]) {
            let mut job_json = job.to_minimal_json();
            job_json[PINNED_ROSTER] = pinned_roster.clone();
            *job = Job::from_json(&job_json)?;
        }
        Ok(())
    }

    /// Returns the file's outcomes, if battles of `job` played by `engine` may be appended to it.
    pub fn load_outcomes(
        &self,
        job: &Job,
        engine: Option<BattleEngine>,
    ) -> Result<OutcomeSet, InputError> {
        let engine = (self.check_related(job).and_then(|()| combine_engines(engine, self.engine)))
            .map_err(|error| error.prepend_source(&self.source))?;
        let mut outcomes = OutcomeSet::default();
        self.collect_outcomes(engine, &mut outcomes)?;
        Ok(outcomes)
    }

    /// Returns whether entries of `job` can follow the last header, which must have the same battle
    /// indices and names as `job`, and at least its length.
    pub fn has_header_for(&self, job: &Job) -> bool {
        let Some(last) = self.sections.last() else { return false };
        let ResultsSection { mut job_json, job_id, length_key, length, .. } =
            ResultsSection::new(job);
        job_json[length_key] = last.length.into();
        // Retrying a battle of a tune job can change the battles at later indices.
        let may_diverge = job.get_kind_name() == "tune" && last.has_unfinished_entry();
        job_json == last.job_json && length <= self.get_max_length(&job_id) && !may_diverge
    }

    /// Records in `job` the finished entries of the last section. `has_header_for(job)` must be
    /// true. Unlike a lookup by key, this also covers the battles that a tune job has not planned
    /// yet.
    pub fn record_last_section(&self, job: &mut Job) -> Result<(), InputError> {
        self.sections.last().map_or(Ok(()), |section| section.record_entries(job, true))
    }

    fn add_header(
        &mut self,
        ResultsHeader { format_version, engine, job }: ResultsHeader,
    ) -> Result<(), InputError> {
        if format_version > FORMAT_VERSION {
            return Err(InputError::new_without_path(
                "the results format is newer than this Wavebreak supports.",
                "Use a newer Wavebreak.",
            ));
        }
        let job = Job::from_stored_json(&job)?;
        self.check_related(&job)?;
        let has_java_robot =
            job.iter_contestants().any(|contestant| contestant.get_robot_name().is_some());
        let engine = engine.or(has_java_robot.then_some(BattleEngine::Robocode));
        self.engine = combine_engines(self.engine, engine)?;
        self.sections.push(ResultsSection::new(&job));
        Ok(())
    }

    /// Checks that the file is empty or has a header whose job is related to `job`.
    fn check_related(&self, job: &Job) -> Result<(), InputError> {
        let job_id = job.compute_id();
        if self.sections.iter().any(|section| section.job_id == job_id) {
            return Ok(());
        }
        let mut mismatch = None;
        for section in self.sections.iter().rev() {
            let other = Job::from_json(&section.job_json)?;
            if is_related(job, &other) {
                return Ok(());
            }
            mismatch.get_or_insert_with(|| create_mismatch_error(job, &other));
        }
        mismatch.map_or(Ok(()), Err)
    }

    /// Validates every entry and adds it to `outcomes`.
    fn collect_outcomes(
        &self,
        engine: Option<BattleEngine>,
        outcomes: &mut OutcomeSet,
    ) -> Result<(), InputError> {
        // The outcomes that a tune job had when it planned a section's battles.
        let mut previous_outcomes = OutcomeSet::default();
        for section in self.sections.iter().filter(|section| !section.entries.is_empty()) {
            let (mut job, mut index) = (self.create_job(section)?, BattleIndex::default());
            section.validate_entries(&job, engine)?;
            if job.get_planned_count() < job.get_battle_count() {
                section.record_entries(&mut job, true)?;
                section.record_entries(&mut job, false)?;
                previous_outcomes.restore_all(&mut job, &mut index)?;
                section.insert_entries(&job, &mut index, engine, &mut previous_outcomes)?;
            }
            section.insert_entries(&job, &mut index, engine, outcomes)?;
        }
        Ok(())
    }

    fn create_latest_job(&self) -> Result<Option<Job>, InputError> {
        self.sections.last().map(|section| self.create_job(section)).transpose()
    }

    /// Creates the job of `section`, with the maximum length that any header specifies for that
    /// job.
    fn create_job(&self, section: &ResultsSection) -> Result<Job, InputError> {
        let mut job_json = section.job_json.clone();
        job_json[section.length_key] = self.get_max_length(&section.job_id).into();
        Job::from_json(&job_json)
    }

    fn get_max_length(&self, job_id: &str) -> u64 {
        let sections = self.sections.iter().filter(|section| section.job_id == job_id);
        sections.map(|section| section.length).max().unwrap_or_default()
    }
}

/// Returns whichever engine is known, or an error if both are known and differ.
fn combine_engines(
    expected: Option<BattleEngine>,
    actual: Option<BattleEngine>,
) -> Result<Option<BattleEngine>, InputError> {
    match (expected, actual) {
        (Some(expected), Some(actual)) if expected != actual => Err(InputError::new_without_path(
            format!("these battles were played in {actual:?}, and the others in {expected:?}."),
            "Use one results file for runs with --robots, and another for runs without.",
        )),
        _ => Ok(expected.or(actual)),
    }
}

/// Returns the error for an unparsable `line`. It names the battle if `line` is JSON with a battle
/// index, as when a score is negative.
fn create_corrupted_line_error(line: &str) -> InputError {
    let cause = match serde_json::from_str::<Value>(line).map(|entry| entry["battle"].as_u64()) {
        Ok(Some(battle_index)) => format!(
            "this line is corrupted: battle {battle_index} has a missing value, or one that is not a \
             non-negative integer."
        ),
        _ => "this line is corrupted.".into(),
    };
    InputError::new_without_path(
        cause,
        "Delete the line. If it held a result, that battle will be played again.",
    )
}
