/** Settings shared by all figures of a page: the locations of the engine and the arena. */

import { setSandboxWasmSource } from "../runtime/script/load.ts";
import { setWasmSource } from "../runtime/wasm.ts";

type WasmSource = string | URL | BufferSource;

export interface Settings {
  /** The URL of a Wavebreak page, or null if there is none to open battles in. */
  arena?: string | null;
  /** The URL or the bytes of `wavebreak.wasm`, if it is not in the script's directory. */
  wasm?: WasmSource;
  /**
   * The URL or the bytes of `wavebreak-sandbox.wasm`. Defaults to the directory of `wasm`, if that
   * is a URL.
   */
  sandboxWasm?: WasmSource;
}

/** The site serves this module from the same directory as the arena page. */
let arenaUrl: string | null = import.meta.url.replace(/[^/]*$/, "");

/**
 * Must be called immediately after importing the module, before any figure or battle is created.
 */
export function configure(settings: Settings): void {
  if (settings.arena !== undefined) arenaUrl = settings.arena;
  if (settings.wasm !== undefined) setWasmSource(settings.wasm);
  const sandboxWasm = settings.sandboxWasm ?? deriveSandboxUrl(settings.wasm);
  if (sandboxWasm !== undefined) setSandboxWasmSource(sandboxWasm);
}

/**
 * Returns the sandbox's URL if `wasm` is a URL of a file named `wavebreak.wasm`. Only that name
 * implies a copy of the site, which includes the other files.
 */
function deriveSandboxUrl(wasm: WasmSource | undefined): string | undefined {
  if (typeof wasm !== "string" && !(wasm instanceof URL)) return undefined;
  const sandboxUrl = String(wasm).replace(
    /(?<=^|\/)wavebreak(?=\.wasm(\?|$))/,
    "wavebreak-sandbox",
  );
  return sandboxUrl === String(wasm) ? undefined : sandboxUrl;
}

export function getArenaUrl(): string | null {
  return arenaUrl;
}
