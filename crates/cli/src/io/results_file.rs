//! Results files on disk: resuming from one, appending to it, and merging several.

use std::fs::{File, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use wavebreak_core::InputError;
use wavebreak_lab::results_log::{
    self, BattleEngine, BattleIndex, MergedResults, OutcomeSet, ResultsLog,
};
use wavebreak_lab::{BattleOutcome, Job};

use crate::error::CliError;
use crate::io::document_kind::DocumentKind;
use crate::io::files;
use crate::output;

/// A locked results file that one job appends to.
pub struct ResultsFile {
    file: File,
    path: PathBuf,
    /// The outcomes that the file contained when it was opened.
    outcomes: OutcomeSet,
    index: BattleIndex,
}

impl ResultsFile {
    /// Opens or creates the file at `path`, and records its finished outcomes in `job`. A rejected
    /// file is left unchanged.
    pub fn resume_job(
        path: &Path,
        job: &mut Job,
        engine: BattleEngine,
    ) -> Result<Self, InputError> {
        let (mut file, log) = Self::open_log(path)?;
        log.apply_pinned_roster(job)?;
        file.outcomes = log.load_outcomes(job, Some(engine))?;
        file.repair_last_line(&log)?;
        if log.has_header_for(job) {
            log.record_last_section(job)?;
        } else {
            file.write_line(&results_log::format_header(job, Some(engine)))?;
        }
        file.restore_outcomes(job)?;
        Ok(file)
    }

    /// Records in `job` the file's finished outcomes of battles planned since the last call.
    pub fn restore_outcomes(&mut self, job: &mut Job) -> Result<(), InputError> {
        self.outcomes.restore_finished(job, &mut self.index)
    }

    pub fn append_outcome(
        &mut self,
        battle_index: usize,
        outcome: &BattleOutcome,
    ) -> Result<(), InputError> {
        self.write_line(&results_log::format_entry(battle_index, outcome))
    }

    /// Locks and parses the file at `path`, which is created if it does not exist.
    fn open_log(path: &Path) -> Result<(Self, ResultsLog), InputError> {
        let source = path.display().to_string();
        let open_result =
            File::options().read(true).write(true).create(true).truncate(false).open(path);
        let mut file = open_result.map_err(|error| create_open_error(path, &error))?;
        if !path.is_file() {
            let cause = "a job cannot resume from a pipe or a device.";
            return Err(InputError::new(source, cause, "Use a regular file."));
        }
        // Some clusters' file systems have no locks, and the job must run there too.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            let fix = "Wait for that process to exit, or give each run or shard its own file.";
            return Err(InputError::new(source, "another process has locked the file.", fix));
        }
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes).map_err(|error| create_open_error(path, &error))?;
        // The first bytes of gzip, and of UTF-16 in either byte order.
        if let Some(0x1f | 0xfe | 0xff) = bytes.first() {
            let cause = "cannot append to a file that is gzipped or UTF-16.";
            let fix = "Create an uncompressed UTF-8 copy with: wavebreak merge FILE --results NEW";
            return Err(InputError::new(source, cause, fix));
        }
        let log = ResultsLog::from_bytes(&bytes, &source)?;
        let (outcomes, index) = Default::default();
        Ok((Self { file, path: path.into(), outcomes, index }, log))
    }

    /// Removes a truncated last line, and adds the line break that a complete one lacks.
    fn repair_last_line(&mut self, log: &ResultsLog) -> Result<(), InputError> {
        let (file, valid_byte_count) = (&mut self.file, log.valid_byte_count as u64);
        let mut try_repair = || {
            if file.metadata()?.len() > valid_byte_count {
                file.set_len(valid_byte_count)?;
            }
            let mut last_byte = *b"\n";
            file.seek(SeekFrom::Start(valid_byte_count.saturating_sub(1)))?;
            if valid_byte_count > 0 {
                file.read_exact(&mut last_byte)?;
            }
            if last_byte == *b"\n" { Ok(()) } else { file.write_all(b"\n") }
        };
        try_repair().map_err(|error| files::create_write_error(&self.path, &error))
    }

    fn write_line(&mut self, line: &str) -> Result<(), InputError> {
        self.file
            .write_all(line.as_bytes())
            .map_err(|error| files::create_write_error(&self.path, &error))
    }
}

/// Returns the job of the files at `paths` with all their outcomes. The file at `output_path` is
/// merged too, and then gets the outcomes that it lacks.
pub fn merge_files(paths: &[String], output_path: Option<&Path>) -> Result<Job, CliError> {
    let mut logs = Vec::new();
    for path in paths {
        let bytes = files::read_bytes(path, DocumentKind::Results.get_max_megabytes())?;
        // A multi-byte character truncated by an interruption corrupts only its own line.
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        logs.push(ResultsLog::from_bytes(text.as_bytes(), files::get_display_name(path))?);
    }
    // The inputs are checked before the output file is created.
    let mut merged = results_log::merge_logs(&logs)?;
    if let Some(path) = output_path {
        let (mut file, log) = ResultsFile::open_log(path)?;
        file.outcomes = log.load_outcomes(&merged.job, merged.engine)?;
        // Inserted first, so that the inputs' names take precedence.
        logs.insert(0, log);
        if logs[0].valid_byte_count > 0 {
            merged = results_log::merge_logs(&logs)?;
        }
        append_merged_results(&mut file, &logs[0], &merged)?;
    }
    if merged.surplus_count > 0 {
        output::print_to_stderr(format_args!(
            "Robocode cannot be seeded, and some battles have several results. One of each is \
             used; results discarded: {}.",
            merged.surplus_count
        ));
    }
    Ok(merged.job)
}

/// Appends to `file`, whose content is `log`, the outcomes in `merged` that it lacks.
fn append_merged_results(
    file: &mut ResultsFile,
    log: &ResultsLog,
    MergedResults { job, engine, .. }: &MergedResults,
) -> Result<(), InputError> {
    let missing_entries = Vec::from_iter((0..job.get_planned_count()).filter_map(|battle_index| {
        let (key, outcome) =
            (file.index.get_key(job, battle_index)?, job.get_outcome(battle_index)?);
        (!file.outcomes.supersedes_outcome(key, outcome)).then_some((battle_index, outcome))
    }));
    file.repair_last_line(log)?;
    if !missing_entries.is_empty() || !log.has_header_for(job) {
        file.write_line(&results_log::format_header(job, *engine))?;
    }
    missing_entries
        .into_iter()
        .try_for_each(|(battle_index, outcome)| file.append_outcome(battle_index, outcome))
}

fn create_open_error(path: &Path, error: &io::Error) -> InputError {
    let cause = format!("cannot open the file: {error}.");
    InputError::new(path.display().to_string(), cause, "Check the path and the file's permissions.")
}
