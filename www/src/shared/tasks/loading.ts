/** Loading helpers shared by the engine and the script interpreter. */

/**
 * Returns a function that calls `load` once, and again only after a failure. `resourceName` appears
 * in the error.
 */
export function memoizeLoader<Args extends unknown[]>(
  resourceName: string,
  load: (...args: Args) => Promise<unknown>,
): (...args: Args) => Promise<unknown> {
  let pendingLoad: Promise<unknown> | undefined;
  return (...args) => {
    pendingLoad ??= load(...args).catch((cause: unknown) => {
      pendingLoad = undefined;
      const reason = cause instanceof Error ? cause.message : String(cause);
      throw new Error(`Wavebreak's ${resourceName} could not be loaded: ${reason}`, { cause });
    });
    return pendingLoad;
  };
}

/**
 * Reads a `file:` URL under Node, whose `fetch` does not support those. Returns `undefined`
 * otherwise.
 */
export function readLocalFile(url: URL): Promise<BufferSource> | undefined {
  // Importing Node's module would cause problems in users' bundlers.
  const fileSystem = globalThis.process?.getBuiltinModule?.("node:fs/promises");
  return url.protocol === "file:" ? fileSystem?.readFile(url) : undefined;
}
