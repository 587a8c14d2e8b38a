//! Collects the licenses of all third-party code in the site into one file.
//!
//! The texts come from the installed packages, so they match the lock files. Vite lists the bundled
//! npm packages, and Cargo lists the crates in the wasm.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use xshell::{Shell, cmd};

use super::bundles::WASM_PACKAGE;
use crate::tools::WASM_TARGET;

const NOTICES_PATH: &str = "www/dist/wavebreak-licenses.txt";
/// The directory in which each build of `www/vite.config.ts` lists its bundled packages.
const VITE_LIST_DIRECTORY: &str = "www/dist/.licenses";

/// These packages' files are copied instead of imported, so Vite does not list them.
const ASSET_PACKAGES: [&str; 2] = ["@fontsource-variable/inter", "quickjs-wasi"];

/// Precompiled MIT-licensed code whose package contains no notice, with its copyright holders.
const PRECOMPILED_COMPONENTS: [(&str, &str); 3] = [
    (
        "QuickJS-NG (https://github.com/quickjs-ng/quickjs)",
        "Fabrice Bellard, Charlie Gordon, Ben Noordhuis and Saúl Ibarra Corretgé",
    ),
    (
        "wasi-libc, in QuickJS-NG (https://github.com/WebAssembly/wasi-libc)",
        "The wasi-libc contributors, and Rich Felker and the other authors of musl",
    ),
    ("Rust's standard library (https://www.rust-lang.org)", "The Rust Project Contributors"),
];

/// A package's name and its license text.
type LicenseNotice = (String, String);

/// Writes the license file. Must be called after Vite's builds.
pub fn write_license_file(sh: &Shell) -> Result<()> {
    let project_license = sh.read_file("LICENSE")?;
    let mit_text = project_license
        .find("Permission")
        .map(|offset| &project_license[offset..])
        .context("LICENSE is not the MIT license")?;
    let precompiled = PRECOMPILED_COMPONENTS
        .map(|(name, holders)| (name.to_owned(), format!("Copyright (c) {holders}\n\n{mit_text}")));

    // A text that several packages share is printed once.
    let mut names_by_text = BTreeMap::<String, Vec<String>>::new();
    for (name, text) in
        [collect_npm_notices(sh)?, collect_crate_notices(sh)?, precompiled.to_vec()].concat()
    {
        names_by_text.entry(text.trim().replace("\r\n", "\n")).or_default().push(name);
    }
    let mut sections = Vec::from_iter(names_by_text.into_iter().map(|(text, mut names)| {
        names.sort();
        names.dedup();
        (names.join("\n"), text)
    }));
    sections.sort();

    let mut notices =
        format!("Wavebreak\n\n{project_license}\nIt includes the following third-party works.\n");
    for (names, text) in sections {
        write!(notices, "\n{}\n{names}\n\n{text}\n", "=".repeat(80))?;
    }
    sh.write_file(NOTICES_PATH, notices)?;
    Ok(sh.remove_path(VITE_LIST_DIRECTORY)?)
}

fn collect_npm_notices(sh: &Shell) -> Result<Vec<LicenseNotice>> {
    let mut notices = Vec::new();
    for list_path in sh.read_dir(VITE_LIST_DIRECTORY)? {
        for package in serde_json::from_str::<Vec<Value>>(&sh.read_file(list_path)?)? {
            let name = format_package_title(&package)?;
            let text = get_string_field(&package, "text")
                .with_context(|| format!("{name} has no license text"))?;
            notices.push((name, text.to_owned()));
        }
    }
    for name in ASSET_PACKAGES {
        let directory = Path::new("node_modules").join(name);
        let package = serde_json::from_str(&sh.read_file(directory.join("package.json"))?)?;
        notices.push((format_package_title(&package)?, read_license_text(sh, &directory)?));
    }
    Ok(notices)
}

fn collect_crate_notices(sh: &Shell) -> Result<Vec<LicenseNotice>> {
    let linked_crates = cmd!(sh, "cargo tree {WASM_PACKAGE} --target {WASM_TARGET}")
        .args(["--edges=normal,no-proc-macro", "--prefix=none"])
        .read()?;
    let metadata = cmd!(sh, "cargo metadata --format-version=1 --filter-platform {WASM_TARGET}");
    let metadata: Value = serde_json::from_str(&metadata.read()?)?;
    let mut notices = Vec::new();
    for package in metadata["packages"].as_array().context("Cargo lists no packages")? {
        let line = format!(
            "{} v{}",
            get_string_field(package, "name")?,
            get_string_field(package, "version")?
        );
        // The workspace's own crates are followed by their paths, so they match no line.
        if linked_crates.lines().any(|linked_crate| linked_crate == line) {
            let directory =
                Path::new(get_string_field(package, "manifest_path")?).with_file_name("");
            notices.push((format_package_title(package)?, read_license_text(sh, &directory)?));
        }
    }
    Ok(notices)
}

/// Returns the text of every license file in `directory`. Omits the Apache license if the MIT
/// license is also offered.
fn read_license_text(sh: &Shell, directory: &Path) -> Result<String> {
    let get_uppercase_name =
        |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().to_uppercase();
    let mut files = sh.read_dir(directory)?;
    files.retain(|file| {
        ["LICENSE", "LICENCE", "COPY", "NOTICE"]
            .iter()
            .any(|prefix| get_uppercase_name(file).starts_with(prefix))
    });
    if files.iter().any(|file| get_uppercase_name(file).contains("MIT")) {
        files.retain(|file| !get_uppercase_name(file).contains("APACHE"));
    }
    ensure!(!files.is_empty(), "{} has no license file", directory.display());
    let texts = files.iter().map(|file| sh.read_file(file)).collect::<Result<Vec<_>, _>>()?;
    Ok(texts.join("\n"))
}

fn format_package_title(package: &Value) -> Result<String> {
    Ok(format!("{} {}", get_string_field(package, "name")?, get_string_field(package, "version")?))
}

fn get_string_field<'a>(package: &'a Value, key: &str) -> Result<&'a str> {
    package[key].as_str().with_context(|| format!("a package has no {key}"))
}
