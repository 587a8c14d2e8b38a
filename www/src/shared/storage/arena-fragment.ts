/** The URL fragment of the setup that this tab's arena last showed, for links that return to it. */

import { readTabValue, writeTabValue } from "./tab-storage.ts";

const STORAGE_KEY = "arena.fragment";

/** Returns "" if there is none. */
export function readArenaFragment(): string {
  return String(readTabValue(STORAGE_KEY) ?? "");
}

export function writeArenaFragment(fragment: string): void {
  writeTabValue(STORAGE_KEY, fragment);
}
