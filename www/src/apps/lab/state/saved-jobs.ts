/** Stores the job of each type, complete or not, so that it outlives the tab. */

import type { JobKind } from "#types";
import { asObject, type Json, type JsonObject } from "../../../shared/json-path.ts";
import { TabDocument } from "../../../shared/storage/tab-document.ts";
import { readTabValue, writeTabValue } from "../../../shared/storage/tab-storage.ts";
import { JOB_KINDS } from "../job-types.ts";

/** The `sessionStorage` key of the selected job type and the arena's battle. */
export const VIEW_KEY = "lab.view";
/** Release 0.1.0 kept all of a tab's jobs, and its view, under this `sessionStorage` key. */
const LEGACY_KEY = "lab.drafts";

/** Dispatches `change` when the versions of a job may have changed. */
export class SavedJobs extends EventTarget {
  readonly #documents = new Map<string, TabDocument>();
  readonly #deferredJobs = new Map<JobKind, string>();

  async loadDocuments(): Promise<void> {
    for (const key of JOB_KINDS.flatMap((kind) => [`lab.job.${kind}`, `lab.edits.${kind}`])) {
      const document = await TabDocument.openDocument(key);
      document.addEventListener("change", () => this.dispatchEvent(new Event("change")));
      this.#documents.set(key, document);
    }
    this.#migrateTabDrafts();
  }

  /** Returns the document that holds `JobDraft.text`. */
  getJobDocument(kind: JobKind): TabDocument {
    return this.#getDocument(`lab.job.${kind}`);
  }

  /**
   * Returns the document that holds the JSON of the edits that a `JobDraft` stores with its job.
   */
  getEditsDocument(kind: JobKind): TabDocument {
    return this.#getDocument(`lab.edits.${kind}`);
  }

  /** Returns `false` until the user has edited, opened or run a job of this `kind`. */
  hasJob(kind: JobKind): boolean {
    return this.getJobDocument(kind).currentVersion !== undefined || this.#deferredJobs.has(kind);
  }

  /** Returns the kind of the job that was saved last. */
  findLatestKind(): JobKind | undefined {
    const getSaveTime = (kind: JobKind) => this.getJobDocument(kind).currentVersion?.savedAtMs ?? 0;
    return JOB_KINDS.filter(getSaveTime).sort((a, b) => getSaveTime(b) - getSaveTime(a))[0];
  }

  saveJob(kind: JobKind, text: string): void {
    this.#deferredJobs.delete(kind);
    this.getJobDocument(kind).saveText(text);
  }

  /**
   * Queues `text` for `saveDeferredJobs`. A large job is too slow to save at each step of a drag.
   */
  deferJob(kind: JobKind, text: string): void {
    this.#deferredJobs.set(kind, text);
  }

  saveDeferredJobs(): void {
    for (const [kind, text] of this.#deferredJobs) this.saveJob(kind, text);
  }

  #getDocument(key: string): TabDocument {
    const document = this.#documents.get(key);
    if (!document)
      throw new Error(`The document "${key}" is not open. Call loadDocuments() first.`);
    return document;
  }

  #migrateTabDrafts(): void {
    const stored = readTabValue(LEGACY_KEY);
    if (stored === undefined) return;
    const { shown, battle, ...jobs } = asObject(stored);
    for (const kind of JOB_KINDS.filter((kind) => kind in jobs)) {
      this.getJobDocument(kind).keepVersion();
      this.saveJob(kind, JSON.stringify(jobs[kind]));
    }
    writeTabValue(VIEW_KEY, { shown, battle });
    writeTabValue(LEGACY_KEY, undefined);
  }
}

/** Returns `undefined` if `text` is absent or is not JSON. */
export function parseSavedText(text: string | undefined): JsonObject | undefined {
  try {
    return text === undefined ? undefined : asObject(JSON.parse(text) as Json);
  } catch {
    return undefined;
  }
}
