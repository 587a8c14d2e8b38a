//! Builds the wasm bundles. Each is `crates/wasm` with one Cargo feature, and has its own bindings.
//!
//! Invariant: a bundle is rebuilt only if its own compiled wasm changed.

use std::path::Path;
use std::thread;

use anyhow::Result;
use wasm_bindgen_cli_support::Bindgen;
use xshell::{Shell, cmd};

use super::{glue, is_up_to_date, join_task};
use crate::tools::{self, WASM_TARGET, create_npm_command};

pub const WASM_PACKAGE: &str = "--package=wavebreak-wasm";

/// The features of `crates/wasm`. Each is also the stem of its bundle's files.
pub const BUNDLES: [&str; 3] = ["arena", "lab", "figure"];

/// Writes the `.wasm`, `.js` and `.d.ts` files of each bundle to `output_directory`.
pub fn build_bundles(sh: &Shell, output_directory: &Path) -> Result<()> {
    let artifact_directory = tools::get_target_directory(sh)?.join(WASM_TARGET).join("wasm");
    // Cargo runs one build of a profile at a time, so each bundle is optimized while the next
    // compiles.
    thread::scope(|scope| {
        let mut tasks = Vec::new();
        for bundle in BUNDLES {
            cmd!(sh, "cargo rustc {WASM_PACKAGE} --lib --crate-type=cdylib --profile=wasm")
                .args(["--target", WASM_TARGET, "--no-default-features", "--features", bundle])
                .run()?;
            // Every feature's build has the same file name. Renaming keeps the modification time.
            let compiled_wasm = artifact_directory.join(format!("{bundle}.wasm"));
            sh.remove_path(&compiled_wasm)?;
            std::fs::rename(artifact_directory.join("wavebreak_wasm.wasm"), &compiled_wasm)?;
            let sh = sh.clone();
            tasks.push(
                scope.spawn(move || write_bundle(&sh, &compiled_wasm, output_directory, bundle)),
            );
        }
        tasks.into_iter().try_for_each(join_task)
    })
}

fn write_bundle(sh: &Shell, compiled_wasm: &Path, directory: &Path, bundle: &str) -> Result<()> {
    let output_wasm = directory.join(format!("{bundle}.wasm"));
    if is_up_to_date(&output_wasm, compiled_wasm) {
        return Ok(());
    }
    Bindgen::new()
        .input_path(compiled_wasm)
        .out_name(bundle)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .reset_state_function(true)
        .generate(directory)?;
    glue::add_trap_recovery(sh, directory, bundle)?;
    glue::add_bundle_exports(sh, directory, bundle)?;
    let bindgen_wasm = directory.join(format!("{bundle}_bg.wasm"));
    let mut module = walrus::Module::from_file(&bindgen_wasm)?;
    crate::strip_panics::strip_panics(&mut module)?;
    crate::small_copies::replace_small_copies(&mut module)?;
    module.emit_wasm_file(&bindgen_wasm)?;
    optimize_wasm(sh, &bindgen_wasm)?;
    sh.remove_path(directory.join(format!("{bundle}_bg.wasm.d.ts")))?;
    // The output is written last, so that an interrupted build leaves it out of date.
    Ok(std::fs::rename(bindgen_wasm, output_wasm)?)
}

/// Optimizes the module at `path` in place.
fn optimize_wasm(sh: &Shell, path: &Path) -> Result<()> {
    let run_optimizer = |flags: &[&str]| {
        create_npm_command(sh, "wasm-opt").arg(path).args(flags).arg("-o").arg(path).run()
    };
    // Fast-math must stay off: wasm-opt must not change any floating-point result.
    run_optimizer(&[
        // V8 generates slower code for a turn that is inlined into the timeline's loop.
        "--no-inline=*wavebreak_engine*World*",
        "-O3",
        "--merge-similar-functions",
        "--low-memory-unused",
        "--zero-filled-memory",
        // Sorting by name makes similar functions adjacent, which improves compression.
        "-g",
        "--reorder-functions-by-name",
    ])?;
    // With -g, wasm-opt writes the name section regardless of other flags, so a second run strips
    // it.
    Ok(run_optimizer(&["--strip-debug"])?)
}
