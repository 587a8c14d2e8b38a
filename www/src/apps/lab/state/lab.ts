/**
 * The lab's state: selects the current job, validates it, and connects it to the URL and to its run.
 */

import type { JobKind } from "#types";
import { type SavedBot, SavedBotStore } from "../../../features/saved-bots/saved-bot-store.ts";
import { catchSetupError, SetupError } from "../../../runtime/setup.ts";
import type { Json } from "../../../shared/json-path.ts";
import { getDatabase } from "../../../shared/storage/database.ts";
import type { Version } from "../../../shared/storage/tab-document.ts";
import { Store } from "../../../shared/store.ts";
import { waitForNextTask } from "../../../shared/tasks/scheduler.ts";
import { listUnappliedPaths } from "../../../ui/controls/form.ts";
import type { Messages } from "../../../ui/notifications.ts";
import { readBattle, readBots, withJob } from "../bindings.ts";
import { JOB_KINDS } from "../job-types.ts";
import type { JobDraft } from "./draft.ts";
import { JobDraftStore, prefetchJobMetadata } from "./draft-store.ts";
import { JobHistory, type UndoStep } from "./job-history.ts";
import type { JobRun } from "./run.ts";
import { JobRunStore } from "./runs.ts";
import { parseSavedText, SavedJobs } from "./saved-jobs.ts";
import { TabView } from "./tab-view.ts";

/** Validating an entire job is too slow to do at every slider position. */
const VALIDATION_DEBOUNCE_MS = 200;
export const MAX_WORKER_COUNT = 64;

/** The result of validating a draft that is a complete job. */
export interface ValidatedJob {
  battles: number;
  link: string;
  text: string;
}

export class LabState extends EventTarget {
  readonly savedBots = new SavedBotStore();
  readonly messages = new Store<Messages>({});
  kind: JobKind = "rumble";
  workerCount = Math.min(navigator.hardwareConcurrency, MAX_WORKER_COUNT);
  validationResult: ValidatedJob | SetupError | undefined;
  /**
   * The URL fragment of the battle that was last opened from the arena, for the link back to the
   * arena.
   */
  arenaFragment = "";

  readonly history = new JobHistory({
    messages: this.messages,
    restoreStep: (step) => this.#restoreStep(step),
    handleRestore: () => this.validateDraft(),
  });

  readonly #savedJobs = new SavedJobs();
  readonly #drafts = new JobDraftStore(this.#savedJobs, (draft, previous) =>
    this.history.recordChange(draft, previous),
  );
  readonly #runs = new JobRunStore();
  readonly #tabView = new TabView();
  #validationTimer: number | undefined;

  /** Restores the stored jobs and this tab's view, and then opens the URL. */
  async loadState(): Promise<void> {
    this.#runs.addEventListener("change", () => this.#dispatchChange());
    this.#drafts.addEventListener("change", () => this.#scheduleValidation());
    await this.#drafts.restoreDrafts();
    const view = this.#tabView.loadView();
    this.kind = view.kind ?? this.#savedJobs.findLatestKind() ?? "rumble";
    this.#readArenaBots(view.arenaFragment);
    if (view.isOwnUrl) this.validateDraft();
    else await this.#openUrl();
    this.#savedJobs.addEventListener("change", () => this.#dispatchChange());
    addEventListener("hashchange", () => void this.#openUrl());
    addEventListener("pagehide", () => this.#savedJobs.saveDeferredJobs());
    addEventListener("beforeunload", (event) => {
      if (JOB_KINDS.some((kind) => this.isRunning(kind))) event.preventDefault();
    });
  }

  get draft(): JobDraft {
    return this.#drafts.getDraft(this.kind);
  }

  /** The current job as `Job.minimal` writes it, or `undefined` if the last validation failed. */
  get validJobText(): string | undefined {
    return this.validationResult instanceof SetupError ? undefined : this.validationResult?.text;
  }

  get run(): JobRun | undefined {
    return this.#runs.getRun(this.kind);
  }

  /** The stored jobs of the current type that this tab is not editing. */
  get otherVersions(): Version[] {
    return this.#savedJobs.getJobDocument(this.kind).otherVersions;
  }

  /** Whether `takeArenaBots` would change the current job. */
  get canTakeArenaBots(): boolean {
    return this.#drafts.canTakeArenaBots(this.kind);
  }

  isRunning(kind: JobKind): boolean {
    return this.#runs.getRun(kind)?.isRunning ?? false;
  }

  selectJobKind(kind: JobKind): void {
    this.kind = kind;
    this.validateDraft();
  }

  /** Opens a job from a link or JSON. Returns the error if `text` is invalid. */
  async openJob(text: string): Promise<SetupError | undefined> {
    const job = catchSetupError(() => withJob(text, (job) => job.getMinimalJson()));
    if (job instanceof SetupError) return job;
    await prefetchJobMetadata(job);
    const kind = job.job as JobKind;
    this.#drafts.replaceJob(kind, job);
    await waitForNextTask();
    this.selectJobKind(kind);
    return undefined;
  }

  async openVersion({ text }: Version): Promise<void> {
    const { kind } = this;
    const job = parseSavedText(text) ?? {};
    await prefetchJobMetadata(job);
    const error = catchSetupError(() => this.#drafts.replaceJob(kind, job));
    if (error) this.messages.updateValue({ toast: { text: error.message, isError: true } });
  }

  takeArenaBots(): void {
    if (this.#drafts.takeArenaBots(this.kind))
      this.history.offerUndo("The job now has the bots from the arena.");
  }

  /**
   * Commits the focused input. Returns whether the current job is then valid and has no unapplied
   * edits.
   */
  commitInput(): boolean {
    // A tap on a button does not move the focus on iOS, so the input has sent no `change` yet.
    if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
    if (this.#validationTimer !== undefined) this.validateDraft();
    return (
      !(this.validationResult instanceof SetupError) && listUnappliedPaths(this.draft).length === 0
    );
  }

  /** Runs the current draft. Battles with a stored outcome are not run again. */
  startRun(): void {
    const { kind, draft } = this;
    if (!this.commitInput()) return;
    this.#savedJobs.saveJob(kind, draft.text);
    getDatabase().requestPersistence();
    if (this.validJobText) this.#runs.startRun(kind, this.validJobText, this.workerCount);
  }

  /**
   * Returns a saved bot fully resolved. If it is invalid, shows the error and returns `undefined`.
   */
  resolveSavedBot({ revision, bot }: SavedBot): Json | undefined {
    const result = catchSetupError(() => readBots(JSON.stringify({ revision, bots: [bot, {}] })));
    if (!(result instanceof SetupError)) return result[0];
    this.messages.updateValue({ toast: { text: `${bot.name}: ${result.message}`, isError: true } });
    return undefined;
  }

  showToast(text: string, undo?: () => void): void {
    this.messages.updateValue({ toast: { text, undo } });
  }

  /** Validates the current draft in Rust, and writes its link to the URL. */
  validateDraft(): void {
    clearTimeout(this.#validationTimer);
    this.#validationTimer = undefined;
    this.validationResult = catchSetupError(() =>
      withJob(this.draft.text, (job) => {
        job.rejectExternalRobots();
        return {
          battles: job.getBattleCount(),
          link: job.encodeLink(),
          text: job.formatMinimalJson(),
        };
      }),
    );
    // An invalid link stays in the URL while its error is displayed.
    if (!this.messages.value.linkError)
      this.#tabView.writeUrl(
        this.validationResult instanceof SetupError ? "" : this.validationResult.link,
      );
    this.#savedJobs.saveDeferredJobs();
    void this.#runs.restoreRun(this.kind, this.validJobText);
    this.#tabView.saveView(this.kind, this.arenaFragment);
    this.#dispatchChange();
  }

  #scheduleValidation(): void {
    clearTimeout(this.#validationTimer);
    this.#validationTimer = window.setTimeout(() => this.validateDraft(), VALIDATION_DEBOUNCE_MS);
    this.#dispatchChange();
  }

  #restoreStep({ kind, text }: UndoStep): UndoStep | undefined {
    this.kind = kind;
    const { draft } = this;
    const replacedStep = { kind, text: draft.text };
    const error = catchSetupError(() => draft.loadJob(parseSavedText(text) ?? {}, "undo"));
    return error ? undefined : replacedStep;
  }

  async #openUrl(): Promise<void> {
    const { hash } = location;
    this.messages.updateValue({ linkError: undefined });
    if (this.#readArenaBots(hash)) {
      if (!this.#savedJobs.hasJob(this.kind))
        this.showToast("This job has the bots from the arena.");
    } else if (hash) {
      const linkError = await this.openJob(hash);
      if (!linkError) return;
      this.messages.updateValue({ linkError });
    }
    this.validateDraft();
  }

  /**
   * Returns whether `fragment` holds a battle. If so, only the job types with no stored job take
   * its bots.
   */
  #readArenaBots(fragment: string): boolean {
    const bots = fragment ? catchSetupError(() => readBattle(fragment)) : undefined;
    if (!Array.isArray(bots)) return false;
    const [firstBot = {}] = bots;
    const savedBot = this.savedBots.findByName(firstBot.name);
    const baseline = (savedBot && this.resolveSavedBot(savedBot)) ?? firstBot.preset ?? firstBot;
    this.arenaFragment = fragment;
    this.#drafts.setArenaBots({ bots, baseline });
    return true;
  }

  #dispatchChange(): void {
    this.dispatchEvent(new Event("change"));
  }
}
