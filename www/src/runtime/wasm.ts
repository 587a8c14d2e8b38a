/** Loads the wasm once, on first use, from the script's directory, in a browser or in Node. */

import init, { BUNDLE_NAME, getWasmUrl, setSandbox } from "#bindings";
import { memoizeLoader, readLocalFile } from "../shared/tasks/loading.ts";
import { reattachSandbox } from "./script/load.ts";
import { instanceResets } from "./trap.ts";

let customSource: string | URL | BufferSource | undefined;

/** Sets the URL or bytes of the wasm, replacing the default file in the script's directory. */
export function setWasmSource(source: string | URL | BufferSource): void {
  customSource = source;
}

/** Resolves when the classes of `#bindings` may be used. A failure can be retried. */
export const loadWasm = memoizeLoader("engine", async () => {
  if (customSource) return init({ module_or_path: customSource });
  const url = getWasmUrl();
  return init({ module_or_path: readLocalFile(url) ?? url });
});

/**
 * Calls `listener` whenever a trap has invalidated every battle and setup, until `signal` aborts.
 */
export function addInstanceResetListener(listener: () => void, signal?: AbortSignal): void {
  instanceResets.addEventListener(BUNDLE_NAME, listener, { signal });
}

addInstanceResetListener(() => reattachSandbox(setSandbox));
