/** Passes setups to Rust as text. Rust does all validation and fills in the defaults. */

import { Setup } from "#bindings";
import type { Setup as SetupJson } from "../../generated/setup.ts";

/** A setup as an object, as JSON text, or as a link from any host. */
export type SetupSource = SetupJson | string;

/** An error in a setup or link, with a message for its author. */
export class SetupError extends Error {
  override readonly name = "SetupError";

  constructor(
    message: string,
    /** A path such as `bots[1].drive.distance`, or another description of the error's location. */
    readonly place: string,
    override readonly cause: string,
    readonly fix: string,
  ) {
    super(message);
  }
}

/**
 * @internal Parses `source`, passes the setup to `callback`, then frees it. The wasm must be
 * loaded.
 */
export function runWithSetup<T>(source: SetupSource, callback: (setup: Setup) => T): T {
  const text = typeof source === "string" ? source : (JSON.stringify(source) ?? "");
  const setup = wrapWasmErrors(() => new Setup(text));
  try {
    return wrapWasmErrors(() => callback(setup));
  } finally {
    setup.free();
  }
}

export function createSetupError(location: string, cause: string, fix: string): SetupError {
  return new SetupError(`${location}: ${cause}\n${fix}`, location, cause, fix);
}

/** Returns the result of `operation`, or the `SetupError` that it throws. */
export function catchSetupError<T>(operation: () => T): T | SetupError {
  try {
    return operation();
  } catch (error) {
    if (error instanceof SetupError) return error;
    throw error;
  }
}

/** Calls `operation`, and rethrows any input error from Rust as a `SetupError`. */
export function wrapWasmErrors<T>(operation: () => T): T {
  try {
    return operation();
  } catch (error) {
    if (!(error instanceof Error && "fix" in error)) throw error;
    const { message, place: location, cause, fix } = error as SetupError;
    throw new SetupError(message, location, cause, fix);
  }
}
