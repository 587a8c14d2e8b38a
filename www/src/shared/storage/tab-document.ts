/**
 * A text that several tabs may edit at once, such as a reader's script or a lab job.
 *
 * The database holds a list of versions, newest first. A tab reopens the version that it last saved,
 * or else the newest. Saving replaces only the version that the tab was editing.
 *
 * Invariant: no tab destroys another tab's text. If two tabs edit one version, the tab that saved it
 * stores it again, and each then has its own. A save is in the write-ahead log when `saveText` returns.
 */

import { asObject, type Json } from "../json-path.ts";
import { PersistentState } from "./persistent-state.ts";
import { readTabValue, writeTabValue } from "./tab-storage.ts";

const MAX_VERSIONS = 30;

export type Version = { text: string; savedAtMs: number };

type VersionAction =
  { type: "save"; version: Version; replacedText?: string } | { type: "restore"; version: Version };

/** Dispatches `change` when `otherVersions` may have changed. */
export class TabDocument extends EventTarget {
  /** The version that this tab is editing. `undefined` if nothing was ever saved. */
  currentVersion: Version | undefined;

  readonly #versions: PersistentState<Version[], VersionAction>;
  #isSavedByTab: boolean;
  #shouldKeepVersion = false;

  /** Follows other tabs' writes until `signal` aborts. */
  static async openDocument(key: string, signal?: AbortSignal): Promise<TabDocument> {
    const versions = new PersistentState<Version[], VersionAction>(
      { key, initialState: [], applyAction: applyVersionAction },
      signal,
    );
    await versions.synchronized;
    return new TabDocument(key, versions);
  }

  private constructor(
    private readonly key: string,
    versions: PersistentState<Version[], VersionAction>,
  ) {
    super();
    const tabVersion = parseVersion(readTabValue(key));
    this.#versions = versions;
    this.#isSavedByTab = tabVersion !== undefined;
    this.currentVersion = tabVersion ?? versions.value[0];
    this.#restoreCurrentVersion();
    // The microtask keeps listeners from running inside `saveText`, in the middle of an edit.
    versions.addEventListener("change", () =>
      queueMicrotask(() => {
        this.#restoreCurrentVersion();
        this.dispatchEvent(new Event("change"));
      }),
    );
  }

  /** Those of other tabs, and those kept by `keepVersion`. */
  get otherVersions(): Version[] {
    return this.#versions.value.filter(({ text }) => text !== this.currentVersion?.text);
  }

  /** Makes the next `saveText` add a version and not replace the current one. */
  keepVersion(): void {
    this.#shouldKeepVersion = true;
  }

  saveText(text: string): void {
    // Going back to another version, as an undo can, is not an edit of the current one.
    const isSwitch =
      this.#shouldKeepVersion || this.otherVersions.some((other) => other.text === text);
    const replacedText = isSwitch ? text : this.currentVersion?.text;
    const version = { text, savedAtMs: Date.now() };
    this.currentVersion = version;
    this.#isSavedByTab = true;
    this.#shouldKeepVersion = false;
    // An outdated copy would take precedence over the database after a reload.
    if (!writeTabValue(this.key, version)) writeTabValue(this.key, undefined);
    void this.#versions.dispatchAction({ type: "save", version, replacedText });
  }

  /** Stores this tab's version again if another tab's save replaced it. */
  #restoreCurrentVersion(): void {
    const version = this.currentVersion;
    if (!version || !this.#isSavedByTab) return;
    if (this.#versions.value.some(({ text }) => text === version.text)) return;
    void this.#versions.dispatchAction({ type: "restore", version });
  }
}

function applyVersionAction(versions: Version[], action: VersionAction): Version[] {
  const { version } = action;
  const otherVersions = versions.filter(({ text }) => text !== version.text);
  if (action.type === "restore") {
    return [...otherVersions, version].sort((a, b) => b.savedAtMs - a.savedAtMs);
  }
  const keptVersions = otherVersions.filter(({ text }) => text !== action.replacedText);
  return [version, ...keptVersions].slice(0, MAX_VERSIONS);
}

function parseVersion(json: Json | undefined): Version | undefined {
  const { text, savedAtMs } = asObject(json ?? null);
  return typeof text === "string" && typeof savedAtMs === "number"
    ? { text, savedAtMs }
    : undefined;
}
