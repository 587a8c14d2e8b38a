//! Finds Rust files in the file system. Following `mod` items, as `cargo fmt` does, would miss the
//! modules that `family!` declares.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

/// Returns the `.rs` files in `directory` and its subdirectories.
pub fn list_rust_files(sh: &Shell, directory: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for path in sh.read_dir(directory)? {
        if path.is_dir() {
            files.extend(list_rust_files(sh, &path)?);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            files.push(path);
        }
    }
    Ok(files)
}

/// Runs rustfmt with `flags` on every file, one crate at a time to keep the command line short.
pub fn run_rustfmt(sh: &Shell, flags: &[&str]) -> Result<()> {
    for crate_directory in sh.read_dir("crates")?.iter().filter(|path| path.is_dir()) {
        let files = list_rust_files(sh, crate_directory)?;
        if !files.is_empty() {
            let status = cmd!(sh, "rustfmt {flags...} {files...}").secret().quiet().run();
            status.with_context(|| format!("rustfmt failed in {}", crate_directory.display()))?;
        }
    }
    Ok(())
}
