//! Builds the site and the CLI, and serves the site.
//!
//! The files generated from Rust (the wasm, its bindings, the schemas and the types) are
//! written to `www/generated`, which Vite treats as source.

pub mod bundles;
mod glue;
mod licenses;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::thread::{self, ScopedJoinHandle};

use anyhow::Result;
use serde_json::Value;
use xshell::{Shell, cmd};

use crate::tools::{self, create_npm_command};
use bundles::WASM_PACKAGE;

const GENERATED_DIRECTORY: &str = "www/generated";

/// The arguments that select the native build of `crates/wasm`, which generates the types and the
/// schemas. It runs briefly, so it uses the profile that compiles fastest.
pub const GENERATOR_ARGS: [&str; 3] = [WASM_PACKAGE, "--features=typescript", "--profile=xtask"];

#[derive(Clone, Copy)]
pub enum Profile {
    Dev,
    Release,
}

/// Builds the static site in `www/dist`.
pub fn build_site(sh: &Shell) -> Result<()> {
    generate_sources(sh)?;
    bundle_site(sh)
}

/// Builds the `wavebreak` CLI and returns its path.
pub fn build_cli(sh: &Shell, profile: Profile) -> Result<PathBuf> {
    let (name, directory) = match profile {
        Profile::Dev => ("dev", "debug"),
        Profile::Release => ("release", "release"),
    };
    cmd!(sh, "cargo build --profile {name} --package wavebreak").run()?;
    let path = tools::get_target_directory(sh)?.join(directory).join("wavebreak");
    Ok(path.with_extension(std::env::consts::EXE_EXTENSION))
}

/// Builds the site and serves it on loopback until interrupted.
pub fn serve_site(sh: &Shell, port: Option<u16>) -> Result<()> {
    build_site(sh)?;
    let mut server = Command::from(create_npm_command(sh, "vite").args(["preview", "www"]));
    if let Some(port) = port {
        server.args(["--strictPort", "--port", &port.to_string()]);
    }
    // `exec` replaces this process, so terminating it cannot leave the server running.
    #[cfg(unix)]
    return Err(std::os::unix::process::CommandExt::exec(&mut server).into());
    #[cfg(not(unix))]
    {
        anyhow::ensure!(server.status()?.success(), "the server stopped with an error");
        Ok(())
    }
}

/// Writes the contents of `www/generated`.
pub fn generate_sources(sh: &Shell) -> Result<()> {
    tools::ensure_npm_packages(sh)?;
    tools::ensure_wasm_target(sh)?;
    let directory = sh.create_dir(GENERATED_DIRECTORY)?;
    thread::scope(|scope| {
        let (bundle_shell, directory) = (sh.clone(), &directory);
        let bundle_task = scope.spawn(move || bundles::build_bundles(&bundle_shell, directory));
        build_interpreter(sh, directory)?;
        run_generator(sh, directory, "types.ts")?;
        run_generator(sh, directory, "lab-schema.json")?;
        generate_setup_schema(sh, directory)?;
        build_guest(sh, directory)?;
        join_task(bundle_task)
    })
}

fn join_task(task: ScopedJoinHandle<Result<()>>) -> Result<()> {
    task.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

/// Bundles in several modes, so that `wavebreak.js` shares no chunk with the page and a figure loads alone.
pub fn bundle_site(sh: &Shell) -> Result<()> {
    for mode in ["page", "module", "sandbox", "editor"] {
        create_npm_command(sh, "vite")
            .args(["build", "www", "--logLevel=warn", "--mode", mode])
            .run()?;
    }
    sh.copy_file(format!("{GENERATED_DIRECTORY}/schema.json"), "www/dist/setup.schema.json")?;
    licenses::write_license_file(sh)
}

/// Generates the protocol's constants for the page in `directory` and for the JavaScript guest, and
/// bundles the guest.
fn build_guest(sh: &Shell, directory: &Path) -> Result<()> {
    let args = ["--package=wavebreak-protocol", "--example=typescript_constants"];
    let constants = save_cargo_output(sh, &args, &directory.join("protocol.ts"))?;
    sh.write_file("sdk/javascript/generated/protocol.ts", constants)?;
    Ok(create_npm_command(sh, "vite").args(["build", "sdk/javascript", "--logLevel=warn"]).run()?)
}

fn build_interpreter(sh: &Shell, directory: &Path) -> Result<()> {
    let (original_wasm, instrumented_wasm) = (
        sh.current_dir().join("node_modules/quickjs-wasi/quickjs.wasm"),
        directory.join("quickjs.wasm"),
    );
    if is_up_to_date(&instrumented_wasm, &original_wasm) {
        Ok(())
    } else {
        crate::fuel_instrumentation::add_fuel_counter(&original_wasm, &instrumented_wasm)
    }
}

/// Generates the file `file_name` in `directory` with the generator of `crates/wasm`, and returns
/// its contents.
fn run_generator(sh: &Shell, directory: &Path, file_name: &str) -> Result<Vec<u8>> {
    let args = [&GENERATOR_ARGS[..], &["--example=generate", "--", file_name]].concat();
    save_cargo_output(sh, &args, &directory.join(file_name))
}

/// Returns the stdout of `cargo run` with `args`. Writes it to `file` only if the contents differ.
fn save_cargo_output(sh: &Shell, args: &[&str], file: &Path) -> Result<Vec<u8>> {
    let command = cmd!(sh, "cargo run {args...}");
    eprintln!("$ {command}");
    // Capturing stderr as well would hide the compiler's progress and errors.
    let output = Command::from(command).stderr(std::process::Stdio::inherit()).output()?;
    anyhow::ensure!(output.status.success(), "failed to generate {}", file.display());
    if !sh.read_binary_file(file).is_ok_and(|existing| existing == output.stdout) {
        sh.write_file(file, &output.stdout)?;
    }
    Ok(output.stdout)
}

fn generate_setup_schema(sh: &Shell, directory: &Path) -> Result<()> {
    let (json_path, types_path) = (directory.join("schema.json"), directory.join("setup.ts"));
    let schema_json = run_generator(sh, directory, "schema.json")?;
    if !is_up_to_date(&types_path, &json_path) {
        let mut schema = serde_json::from_slice(&schema_json)?;
        strip_references(&mut schema);
        remove_pattern_properties(&mut schema);
        remove_field_titles(&mut schema);
        create_npm_command(sh, "json2ts")
            .args(["--ignoreMinAndMaxItems", "--output"])
            .arg(&types_path)
            .stdin(schema.to_string())
            .run()?;
    }
    Ok(())
}

/// Removes the sibling keys of each `$ref`. The type generator inlines a reference that has a
/// description or a default, which grows exponentially for nested parts.
fn strip_references(schema: &mut Value) {
    match schema {
        Value::Object(node) if node.contains_key("$ref") => node.retain(|key, _| key == "$ref"),
        Value::Object(node) => node.values_mut().for_each(strip_references),
        Value::Array(nodes) => nodes.iter_mut().for_each(strip_references),
        _ => {}
    }
}

/// Removes the label of each field. The type generator would declare a type alias for every title.
fn remove_field_titles(schema: &mut Value) {
    match schema {
        Value::Object(node) => {
            if let Some(Value::Object(fields)) = node.get_mut("properties") {
                for field in fields.values_mut().filter_map(Value::as_object_mut) {
                    field.retain(|key, _| key != "title");
                }
            }
            node.values_mut().for_each(remove_field_titles);
        }
        Value::Array(nodes) => nodes.iter_mut().for_each(remove_field_titles),
        _ => {}
    }
}

/// The schema allows `$schema` by a pattern. The type generator would make that an index signature,
/// which accepts every misspelled key.
fn remove_pattern_properties(schema: &mut Value) {
    match schema {
        Value::Object(node) => {
            node.retain(|key, _| key != "patternProperties");
            node.values_mut().for_each(remove_pattern_properties);
        }
        Value::Array(nodes) => nodes.iter_mut().for_each(remove_pattern_properties),
        _ => {}
    }
}

/// Returns whether `output` is at least as new as both `input` and the xtask executable.
fn is_up_to_date(output: &Path, input: &Path) -> bool {
    let get_modified_time = |path: &Path| path.metadata().and_then(|file| file.modified()).ok();
    let Some(output_time) = get_modified_time(output) else { return false };
    let executable = std::env::current_exe().unwrap_or_default();
    [input, &executable]
        .into_iter()
        .all(|source| get_modified_time(source).is_some_and(|time| time <= output_time))
}
