/** JSON values in `sessionStorage`, which belongs to one tab and survives its navigations. */

import type { Json } from "../json-path.ts";

const KEY_PREFIX = "wavebreak.";

/** Returns `undefined` if `key` is absent, its text is not JSON, or storage is blocked. */
export function readTabValue(key: string): Json | undefined {
  try {
    const text = sessionStorage.getItem(KEY_PREFIX + key);
    return text === null ? undefined : JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Returns `false` if storage is blocked or full. A `value` of `undefined` removes `key`. */
export function writeTabValue(key: string, value: unknown): boolean {
  try {
    if (value === undefined) sessionStorage.removeItem(KEY_PREFIX + key);
    else sessionStorage.setItem(KEY_PREFIX + key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
