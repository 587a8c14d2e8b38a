/** Synchronous text in `localStorage`. Reads and writes do nothing if it is blocked or full. */

import type { Json } from "../json-path.ts";

export const LOCAL_KEY_PREFIX = "wavebreak.";

function readLocalText(key: string): string | undefined {
  return tryStorage(() => localStorage.getItem(LOCAL_KEY_PREFIX + key) ?? undefined);
}

/** Returns `undefined` if `key` is absent, and the text itself if that is not JSON. */
export function readLocalValue(key: string): Json | undefined {
  const text = readLocalText(key);
  try {
    return text === undefined ? undefined : JSON.parse(text);
  } catch {
    return text;
  }
}

export function writeLocalText(key: string, text: string): void {
  tryStorage(() => localStorage.setItem(LOCAL_KEY_PREFIX + key, text));
}

export function removeLocalKey(key: string): void {
  tryStorage(() => localStorage.removeItem(LOCAL_KEY_PREFIX + key));
}

/** Returns the keys that start with `prefix`, sorted. */
export function listLocalKeys(prefix: string): string[] {
  return (tryStorage(() => Object.keys(localStorage)) ?? [])
    .filter((key) => key.startsWith(LOCAL_KEY_PREFIX + prefix))
    .map((key) => key.slice(LOCAL_KEY_PREFIX.length))
    .sort();
}

function tryStorage<Result>(operation: () => Result): Result | undefined {
  try {
    return operation();
  } catch {
    return undefined;
  }
}
