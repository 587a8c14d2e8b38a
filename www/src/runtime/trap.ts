/**
 * Replaces a wasm instance that has trapped. The build makes the generated bindings call this file;
 * see `crates/xtask/src/build/glue.rs`.
 *
 * Rust does not unwind in wasm, so any exception that passes through it leaves borrows, locks and the
 * stack pointer invalid. Errors in user input are return values, and never pass through it.
 */

/** Dispatches an event, whose type is a bundle's name, after its instance has been replaced. */
export const instanceResets = new EventTarget();

/** Creates the error of the call that trapped, and of later calls on that instance's objects. */
export function createTrapError(cause?: unknown): WebAssembly.RuntimeError {
  const message =
    "Wavebreak's engine stopped through an internal error or a lack of memory, and this battle was lost. Create it again.";
  return Object.assign(new WebAssembly.RuntimeError(message), { cause });
}

/** Wraps each exported function, so that an exception in one calls `resetInstance`. */
export function guardExports(
  exports: WebAssembly.Exports,
  bundleName: string,
  resetInstance: () => void,
): WebAssembly.Exports {
  let callDepth = 0;
  let hasTrapped = false;
  const guardedExports = { ...exports };
  for (const [name, exported] of Object.entries(exports)) {
    if (typeof exported !== "function") continue;
    guardedExports[name] = (...args: unknown[]) => {
      callDepth++;
      try {
        // These exports stay in use only if `resetInstance` failed, so it is retried.
        if (hasTrapped) throw createTrapError();
        return exported(...args);
      } catch (cause) {
        // An import has called back into the instance, whose outer frames must exit first.
        if (callDepth > 1) throw cause;
        hasTrapped = true;
        resetInstance();
        instanceResets.dispatchEvent(new Event(bundleName));
        throw createTrapError(cause);
      } finally {
        callDepth--;
      }
    };
  }
  return guardedExports;
}
