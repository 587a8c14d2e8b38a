//! The files that the running command reads and writes.
//!
//! Invariant: a command reads all its inputs before it registers an output, so
//! [`register_output`] sees every conflict before any battle.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{fs, io};

use same_file::Handle;
use wavebreak_core::InputError;

use super::paths::{describe_write_error, get_display_name};

struct Registry {
    /// Paths as they were read; `-` is standard input.
    inputs: Vec<PathBuf>,
    /// Each output's option name and resolved path.
    outputs: Vec<(&'static str, PathBuf)>,
}

fn lock_registry() -> MutexGuard<'static, Registry> {
    static REGISTRY: Mutex<Registry> =
        Mutex::new(Registry { inputs: Vec::new(), outputs: Vec::new() });
    REGISTRY.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Protects the file at `path` from every output of this command.
pub fn register_input(path: &Path) {
    lock_registry().inputs.push(path.into());
}

/// Unregisters `path` as an input, for an output of the same kind as that input, and returns
/// whether it was registered. A later read, such as that of an opponent, registers the file again.
pub fn release_input(path: &Path) -> bool {
    let Some(handle) = open_handle(path) else { return false };
    let inputs = &mut lock_registry().inputs;
    inputs.extract_if(.., |input| open_handle(input).as_ref() == Some(&handle)).count() > 0
}

/// Registers `path` as the output of `option`, and returns it with symbolic links resolved. Rejects
/// any alias of an input or of another output. `kind` describes what `option` may write to, as in
/// "a results file".
pub fn register_output(
    option: &'static str,
    path: &Path,
    kind: &str,
) -> Result<PathBuf, InputError> {
    let resolved =
        resolve_path(path).map_err(|error| describe_write_error(option, path, &error))?;
    let handle = open_handle(path);
    let is_same_file = |other: Option<Handle>| handle.is_some() && other == handle;
    let create_error = |cause: String| {
        let fix = format!("Give {option} another path. --force does not apply.");
        InputError::new(format!("{option} {}", path.display()), cause, fix)
    };

    let mut registry = lock_registry();
    if let Some(input) = registry.inputs.iter().find(|input| is_same_file(open_handle(input))) {
        let input = input.to_string_lossy();
        let input = get_display_name(&input);
        return Err(create_error(format!("this is not {kind}, but an input read from {input}.")));
    }
    let options = (registry.outputs.iter())
        .map(|(option, other)| (*option, *other == resolved || is_same_file(open_handle(other))));
    let streams = [("standard output", Handle::stdout()), ("standard error", Handle::stderr())]
        .map(|(name, stream)| (name, is_same_file(stream.ok())));
    if let Some((other, _)) = options.chain(streams).find(|&(_, is_conflict)| is_conflict) {
        return Err(create_error(format!("{other} writes to the same path.")));
    }
    registry.outputs.push((option, resolved.clone()));
    Ok(resolved)
}

/// Returns the identity of a regular file or of standard input. Opening a pipe would block.
fn open_handle(path: &Path) -> Option<Handle> {
    if path == Path::new("-") {
        Handle::stdin().ok()
    } else {
        path.is_file().then(|| Handle::from_path(path).ok())?
    }
}

/// Returns the absolute path of the file that a write to `path` creates or replaces.
fn resolve_path(path: &Path) -> io::Result<PathBuf> {
    match fs::metadata(path) {
        Ok(metadata) if metadata.is_file() || metadata.is_dir() => path.canonicalize(),
        // An anonymous pipe, such as /dev/stdout, has no canonical path.
        Ok(_) => Ok(path.into()),
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            let has_trailing_separator = path.to_string_lossy().ends_with(std::path::is_separator);
            let path = std::path::absolute(path)?;
            let parts = path.parent().zip(path.file_name()).filter(|_| !has_trailing_separator);
            let (directory, name) = parts.ok_or(error)?;
            match fs::read_link(&path) {
                Ok(target) => resolve_path(&directory.join(target)),
                Err(_) => Ok(directory.canonicalize()?.join(name)),
            }
        }
        Err(error) => Err(error),
    }
}
