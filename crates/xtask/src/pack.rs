//! Builds the npm package: the site, which includes the module, with its entry point and type
//! declarations.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use crate::tools::{self, create_npm_command};

/// Creates the tarball and returns its path. The site must already be built.
pub fn create_tarball(sh: &Shell) -> Result<PathBuf> {
    let pack_directory = tools::get_target_directory(sh)?.join("pack");
    let package_directory = pack_directory.join("package");
    sh.remove_path(&pack_directory)?;
    copy_directory(sh, "www/package".as_ref(), &package_directory)?;
    copy_directory(sh, "www/dist".as_ref(), &package_directory.join("dist"))?;
    sh.copy_file("LICENSE", &package_directory)?;
    sh.copy_file("docs/embedding.md", package_directory.join("README.md"))?;

    let types_directory = package_directory.join("types");
    create_npm_command(sh, "tsc")
        .args(["--project", "www/tsconfig.figure.json", "--noEmit", "false"])
        .args(["--emitDeclarationOnly", "--outDir"])
        .arg(&types_directory)
        .run()?;
    sh.copy_file("www/generated/figure.d.ts", types_directory.join("generated"))?;

    let npm = which::which("npm")?;
    let name =
        cmd!(sh, "{npm} pack {package_directory} --silent --pack-destination {pack_directory}")
            .read()?;
    Ok(pack_directory.join(name))
}

fn copy_directory(sh: &Shell, source_directory: &Path, destination_directory: &Path) -> Result<()> {
    sh.create_dir(destination_directory)?;
    for path in sh.read_dir(source_directory)? {
        let destination_path = destination_directory
            .join(path.file_name().context("a directory entry has no file name")?);
        if path.is_dir() {
            copy_directory(sh, &path, &destination_path)?;
        } else {
            sh.copy_file(&path, &destination_path)?;
        }
    }
    Ok(())
}
