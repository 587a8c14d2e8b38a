//! Atomic writing of output files.
//!
//! Invariant: a file is replaced only if `--force` was given and the file is unchanged since
//! [`OutputFile::reserve_path`]. Every other write creates a new file.

use std::fs::{self, File, Metadata};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use flate2::{Compression, write::GzEncoder};
use tempfile::NamedTempFile;
use wavebreak_core::InputError;

use super::paths::describe_write_error;
use super::registry::register_output;

/// An output path that was checked before the battles.
pub struct OutputFile {
    option: &'static str,
    /// The path as given on the command line.
    path: PathBuf,
    resolved_path: PathBuf,
    /// Metadata of the file, pipe or device at `path` when it was reserved.
    reserved_metadata: Option<Metadata>,
}

impl OutputFile {
    /// Rejects a `path` that [`register_output`] rejects, is not writable, or is an existing
    /// regular file without `force`. Leaves the file system unchanged.
    pub fn reserve_path(
        option: &'static str,
        path: &Path,
        kind: &str,
        force: bool,
    ) -> Result<Self, InputError> {
        let resolved_path = register_output(option, path, kind)?;
        let reserved_metadata = fs::metadata(path).ok();
        if !force && reserved_metadata.as_ref().is_some_and(Metadata::is_file) {
            let fix = "Choose another path, or add --force to replace the file.";
            return Err(InputError::new(
                option,
                format!("{} already exists.", path.display()),
                fix,
            ));
        }
        let output = Self { option, path: path.into(), resolved_path, reserved_metadata };
        output.check_writable().map_err(|error| describe_write_error(option, path, &error))?;
        Ok(output)
    }

    /// Writes the output of `write_content`, gzipped if the path ends in `.gz`. If a file has
    /// appeared or changed at the path, writes to a numbered sibling, which the error names.
    pub fn write_output(
        &self,
        write_content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), InputError> {
        let sibling = (self.write_or_divert(write_content))
            .map_err(|error| describe_write_error(self.option, &self.path, &error))?;
        let Some(sibling) = sibling else { return Ok(()) };
        let cause = format!(
            "{} was created or changed during the run, so it was not replaced.",
            self.path.display()
        );
        Err(InputError::new(self.option, cause, format!("The output is in {}", sibling.display())))
    }

    fn is_stream(&self) -> bool {
        self.reserved_metadata
            .as_ref()
            .is_some_and(|metadata| !metadata.is_file() && !metadata.is_dir())
    }

    fn get_directory(&self) -> &Path {
        self.resolved_path.parent().unwrap_or(&self.resolved_path)
    }

    fn check_writable(&self) -> io::Result<()> {
        if self.is_stream() {
            return Ok(());
        }
        if let Some(metadata) = &self.reserved_metadata {
            if metadata.is_dir() {
                return Err(ErrorKind::IsADirectory.into());
            } else if metadata.permissions().readonly() {
                return Err(io::Error::other("the file is read-only"));
            }
        }
        create_temporary_file(self.get_directory()).map(drop)
    }

    /// Writes the content, and returns the sibling's path if it was written there.
    fn write_or_divert(
        &self,
        write_content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<Option<PathBuf>> {
        let is_gzipped = self.path.extension().is_some_and(|extension| extension == "gz");
        if self.is_stream() {
            let stream = File::options().write(true).open(&self.path)?;
            return encode_content(&stream, is_gzipped, write_content).map(|()| None);
        }
        let file = write_temporary_file(self.get_directory(), is_gzipped, write_content)?;
        let get_version = |metadata: &Metadata| (metadata.len(), metadata.modified().ok());
        if let Some(reserved) = &self.reserved_metadata
            && let Ok(current) = fs::symlink_metadata(&self.resolved_path)
            && get_version(&current) == get_version(reserved)
        {
            file.as_file().set_permissions(current.permissions())?;
            file.persist(&self.resolved_path)?;
            return Ok(None);
        }
        let name = self.resolved_path.file_name().unwrap_or_default().to_string_lossy();
        let (stem, extensions) = name.split_at(name.find('.').unwrap_or(name.len()));
        let path = persist_as_new_file(file, |attempt| match attempt {
            0 => self.resolved_path.clone(),
            _ => self.resolved_path.with_file_name(format!("{stem}-{attempt}{extensions}")),
        })?;
        Ok((path != self.resolved_path).then_some(path))
    }
}

/// A directory of numbered, gzipped output files.
pub struct OutputDirectory {
    option: &'static str,
    path: PathBuf,
}

impl OutputDirectory {
    /// Creates the directory if it is missing. Fails if it is not writable.
    pub fn create_directory(option: &'static str, path: &Path) -> Result<Self, InputError> {
        (fs::create_dir_all(path).and_then(|()| create_temporary_file(path)))
            .map_err(|error| describe_write_error(option, path, &error))?;
        register_output(option, path, "a directory")?;
        Ok(Self { option, path: path.into() })
    }

    /// Writes `STEM-N.json.gz`, with the lowest `N` from 1 that no file has.
    pub fn add_file(
        &self,
        stem: &str,
        write_content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), InputError> {
        let get_path = |attempt: u64| self.path.join(format!("{stem}-{}.json.gz", attempt + 1));
        write_temporary_file(&self.path, true, write_content)
            .and_then(|file| persist_as_new_file(file, get_path))
            .map(drop)
            .map_err(|error| describe_write_error(self.option, &self.path, &error))
    }
}

/// Unlike `NamedTempFile::new_in`, gives the file the default permissions.
fn create_temporary_file(directory: &Path) -> io::Result<NamedTempFile> {
    tempfile::Builder::new().prefix(".wavebreak-").make_in(directory, |path| File::create_new(path))
}

fn write_temporary_file(
    directory: &Path,
    is_gzipped: bool,
    write_content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<NamedTempFile> {
    let file = create_temporary_file(directory)?;
    encode_content(file.as_file(), is_gzipped, write_content)?;
    file.as_file().sync_all()?;
    Ok(file)
}

fn encode_content(
    mut file: &File,
    is_gzipped: bool,
    write_content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let write_buffered = |writer: &mut dyn Write| {
        let mut buffer = BufWriter::new(writer);
        write_content(&mut buffer)?;
        buffer.flush()
    };
    if !is_gzipped {
        return write_buffered(&mut file);
    }
    let mut encoder = GzEncoder::new(file, Compression::default());
    write_buffered(&mut encoder)?;
    encoder.try_finish()
}

/// Renames `file` to the first of `get_path(0)`, `get_path(1)`, … that does not exist.
fn persist_as_new_file(
    mut file: NamedTempFile,
    get_path: impl Fn(u64) -> PathBuf,
) -> io::Result<PathBuf> {
    let mut attempt = 0;
    loop {
        let path = get_path(attempt);
        match file.persist_noclobber(&path) {
            Ok(_) => return Ok(path),
            Err(failure) if failure.error.kind() == ErrorKind::AlreadyExists => file = failure.file,
            Err(failure) => return Err(failure.error),
        }
        attempt += 1;
    }
}
