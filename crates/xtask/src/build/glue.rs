//! Extends the JavaScript that wasm-bindgen generates, and connects it to `www/src/runtime/trap.ts`.
//!
//! wasm-bindgen can replace an instance and reject the old one's objects. It has no hook for a trap
//! short of wasm exception handling, and its `free()` would pass an old pointer to the new instance.

use std::path::Path;

use anyhow::{Result, ensure};
use xshell::Shell;

const IMPORT: &str = "import { createTrapError, guardExports } from '../src/runtime/trap.ts';\n";

/// Rewrites the bindings called `name` in `directory`, which must have a reset-state function.
pub fn add_trap_recovery(sh: &Shell, directory: &Path, name: &str) -> Result<()> {
    let path = directory.join(format!("{name}.js"));
    let guard = "wasm = guardExports(wasmInstance.exports, BUNDLE_NAME, __wbg_reset_state);";
    let mut code = sh.read_file(&path)?;
    for (generated, replacement) in [
        ("wasm = instance.exports;", guard),
        ("wasm = wasmInstance.exports;", guard),
        ("new Error('Invalid stale object from previous Wasm instance')", "createTrapError()"),
        (
            "    free() {",
            "    free() {\n        if (this.__wbg_inst !== __wbg_instance_id) return;",
        ),
    ] {
        ensure!(code.contains(generated), "expected {generated:?} in {}", path.display());
        code = code.replace(generated, replacement);
    }
    Ok(sh.write_file(path, format!("{IMPORT}{code}"))?)
}

/// Adds the exports that let shared TypeScript use whichever bundle it is built with.
pub fn add_bundle_exports(sh: &Shell, directory: &Path, name: &str) -> Result<()> {
    let code = format!(
        "export const BUNDLE_NAME = '{name}';\n\
         export const getWasmUrl = () => new URL('./{name}.wasm', import.meta.url);\n"
    );
    let declarations = "export const BUNDLE_NAME: string;\nexport function getWasmUrl(): URL;\n";
    for (extension, suffix) in [("js", code.as_str()), ("d.ts", declarations)] {
        let path = directory.join(format!("{name}.{extension}"));
        sh.write_file(&path, sh.read_file(&path)? + "\n" + suffix)?;
    }
    Ok(())
}
