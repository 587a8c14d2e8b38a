/** Fetches the script sandbox, once, for the first battle that has a script. */

import { memoizeLoader } from "../../shared/tasks/loading.ts";
import type { Sandbox } from "./sandbox.ts";

let sandbox: Sandbox | undefined;
let wasmSource: string | URL | BufferSource | undefined;

/**
 * Sets the URL or the bytes of the interpreter's wasm, overriding the file in the sandbox's
 * directory.
 */
export function setSandboxWasmSource(source: string | URL | BufferSource): void {
  wasmSource = source;
}

/**
 * Loads the sandbox and passes it to `registerSandbox`, the wasm module's binding. A failure can be
 * retried.
 */
export const loadSandbox = memoizeLoader(
  "script interpreter",
  async (registerSandbox: (sandbox: object) => void) => {
    const { openSandbox } = await import("./sandbox.ts");
    sandbox = await openSandbox(wasmSource);
    registerSandbox(sandbox);
  },
);

export function isSandboxLoaded(): boolean {
  return sandbox !== undefined;
}

/**
 * Passes a loaded sandbox to a new wasm instance, after freeing the VMs of the previous instance.
 */
export function reattachSandbox(registerSandbox: (sandbox: object) => void): void {
  if (!sandbox) return;
  sandbox.freeAll();
  registerSandbox(sandbox);
}
