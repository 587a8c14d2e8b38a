/** The draft of each job type. Every change of a draft is stored, and no stored job is lost. */

import type { JobKind } from "#types";
import { catchSetupError, SetupError } from "../../../runtime/setup.ts";
import { asList, type JsonObject } from "../../../shared/json-path.ts";
import { prefetchBotMetadata } from "../bindings.ts";
import { JOB_KINDS, JOB_TYPES } from "../job-types.ts";
import { type ArenaBots, addArenaBots } from "./arena-bots.ts";
import { JobDraft } from "./draft.ts";
import { parseSavedText, type SavedJobs } from "./saved-jobs.ts";

export type DraftSnapshot = Pick<JobDraft, "text" | "setup">;

export function prefetchJobMetadata({ bots = [], against = [] }: JsonObject): Promise<void> {
  return prefetchBotMetadata([...asList(bots), ...asList(against)]);
}

/** Dispatches `change` when a draft does, even if its job is unchanged. */
export class JobDraftStore extends EventTarget {
  readonly #drafts = new Map<JobKind, JobDraft>();
  #arenaBots: ArenaBots | undefined;
  #arenaComparison: { text: string; isSame: boolean } | undefined;

  constructor(
    private readonly savedJobs: SavedJobs,
    private readonly onJobChange: (draft: JobDraft, previous: DraftSnapshot) => void,
  ) {
    super();
  }

  async restoreDrafts(): Promise<void> {
    await this.savedJobs.loadDocuments();
    for (const kind of JOB_KINDS) {
      const jobDocument = this.savedJobs.getJobDocument(kind);
      const job = parseSavedText(jobDocument.currentVersion?.text);
      if (!job) continue;
      await prefetchJobMetadata(job);
      const draft = catchSetupError(() => this.#createDraft(kind, job));
      // A job that this release cannot read, such as a later release's, must not be overwritten.
      if (draft instanceof SetupError) jobDocument.keepVersion();
      else this.#registerDraft(draft).applyScriptDrafts();
    }
  }

  /**
   * Returns the draft of `kind`. A job type with no stored job starts from its example, with the
   * arena's bots.
   */
  getDraft(kind: JobKind): JobDraft {
    const existingDraft = this.#drafts.get(kind);
    if (existingDraft) return existingDraft;
    const draft = this.#createDraft(kind, JOB_TYPES[kind].example);
    if (this.#arenaBots) draft.loadJob(addArenaBots(draft, this.#arenaBots), "replace");
    return this.#registerDraft(draft);
  }

  /** The replaced job stays stored as another version. Throws a `SetupError`. */
  replaceJob(kind: JobKind, job: JsonObject): void {
    const draft = this.#drafts.get(kind) ?? this.#registerDraft(this.#createDraft(kind, job));
    if (!draft.isSameJob(job)) {
      this.savedJobs.getJobDocument(kind).keepVersion();
      draft.loadJob(job, "replace");
    }
    this.savedJobs.saveJob(kind, draft.text);
  }

  /** Only the job types with no stored job take `arenaBots` without `takeArenaBots`. */
  setArenaBots(arenaBots: ArenaBots): void {
    this.#arenaBots = arenaBots;
    this.#arenaComparison = undefined;
    for (const kind of JOB_KINDS) if (!this.savedJobs.hasJob(kind)) this.#drafts.delete(kind);
  }

  /** Returns whether `takeArenaBots` would change the job of `kind`. */
  canTakeArenaBots(kind: JobKind): boolean {
    if (!this.#arenaBots) return false;
    const draft = this.getDraft(kind);
    // Cached, because every render calls this method and the comparison resolves the entire job.
    if (this.#arenaComparison?.text !== draft.text) {
      const isSame = draft.isSameJob(addArenaBots(draft, this.#arenaBots));
      this.#arenaComparison = { text: draft.text, isSame };
    }
    return !this.#arenaComparison.isSame;
  }

  /** Returns `false` if no battle has been opened from the arena. */
  takeArenaBots(kind: JobKind): boolean {
    if (!this.#arenaBots) return false;
    const draft = this.getDraft(kind);
    // A rumble only gains bots, so its previous version need not be kept.
    if (kind !== "rumble") this.savedJobs.getJobDocument(kind).keepVersion();
    draft.loadJob(addArenaBots(draft, this.#arenaBots), "replace");
    return true;
  }

  /** Throws a `SetupError`. */
  #createDraft(kind: JobKind, job: JsonObject): JobDraft {
    const edits = this.savedJobs.getEditsDocument(kind);
    return new JobDraft(kind, job, parseSavedText(edits.currentVersion?.text), (value) =>
      edits.saveText(JSON.stringify(value)),
    );
  }

  #registerDraft(draft: JobDraft): JobDraft {
    this.#drafts.set(draft.kind, draft);
    let previous = { text: draft.text, setup: draft.setup };
    draft.addEventListener("change", () => {
      if (draft.text !== previous.text) {
        this.savedJobs.deferJob(draft.kind, draft.text);
        this.onJobChange(draft, previous);
      }
      previous = { text: draft.text, setup: draft.setup };
      if (draft.gestureId === undefined) this.savedJobs.saveDeferredJobs();
      this.dispatchEvent(new Event("change"));
    });
    return draft;
  }
}
