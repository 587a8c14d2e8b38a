/**
 * The displayed run of each job type: either one that was started, or one restored from stored
 * outcomes.
 *
 * A job is identified by the text of `Job.minimal`, which is equal for equal jobs.
 */

import type { JobKind } from "#types";
import { catchSetupError, SetupError } from "../../../runtime/setup.ts";
import { readTabValue, writeTabValue } from "../../../shared/storage/tab-storage.ts";
import { readJob } from "../bindings.ts";
import { OutcomeStore } from "./outcome-store.ts";
import { JobRun, restoreOutcomes } from "./run.ts";

/**
 * The `sessionStorage` key prefix, followed by the job type, of the job whose results this tab last
 * displayed.
 */
const DISPLAYED_JOB_KEY_PREFIX = "lab.shown-job.";

/** Dispatches `change` when a run changes or is replaced. */
export class JobRunStore extends EventTarget {
  readonly #store = new OutcomeStore();
  readonly #runs = new Map<JobKind, JobRun>();
  /** Aborts the `restoreRun` call in progress. */
  #restoration: AbortController | undefined;

  getRun(kind: JobKind): JobRun | undefined {
    return this.#runs.get(kind);
  }

  /** Plays the battles of `jobText` that have no stored outcome. */
  startRun(kind: JobKind, jobText: string, workerCount: number): void {
    this.#restoration?.abort();
    const previousRun = this.#runs.get(kind);
    if (previousRun?.jobText === jobText && previousRun.isRunning) return;
    const run = new JobRun(readJob(jobText), jobText, this.#store);
    void run.playMissingBattles(workerCount);
    this.#showRun(kind, run);
  }

  /**
   * Displays the results of `jobText` if all its outcomes are stored. `jobText` is the draft of
   * `kind`, or `undefined` if the draft is invalid. Otherwise, if `kind` has no run, displays the
   * stored outcomes of the last displayed job, or else those of the draft.
   */
  async restoreRun(kind: JobKind, jobText: string | undefined): Promise<void> {
    this.#restoration?.abort();
    this.#restoration = new AbortController();
    const { signal } = this.#restoration;
    const currentRun = this.#runs.get(kind);
    if (currentRun && (currentRun.isRunning || currentRun.jobText === jobText)) return;
    await this.#store.loadOutcomes();
    if (this.#store.isEmpty) return;

    const tryRestoreRun = async (text: unknown, mustBeComplete: boolean): Promise<boolean> => {
      if (typeof text !== "string" || signal.aborted) return false;
      const job = catchSetupError(() => readJob(text));
      if (job instanceof SetupError) return false;
      await restoreOutcomes(job, this.#store, signal, mustBeComplete);
      const isRestored =
        !signal.aborted && job.getPlayedCount() >= (mustBeComplete ? job.getBattleCount() : 1);
      if (isRestored) this.#showRun(kind, new JobRun(job, text, this.#store));
      else job.free();
      return isRestored;
    };
    if ((await tryRestoreRun(jobText, true)) || currentRun) return;
    if (await tryRestoreRun(readTabValue(DISPLAYED_JOB_KEY_PREFIX + kind), false)) {
      return;
    }
    await tryRestoreRun(jobText, false);
  }

  #showRun(kind: JobKind, run: JobRun): void {
    this.#runs.get(kind)?.dispose();
    this.#runs.set(kind, run);
    writeTabValue(DISPLAYED_JOB_KEY_PREFIX + kind, run.jobText);
    const dispatchChange = () => this.dispatchEvent(new Event("change"));
    run.addEventListener("change", dispatchChange);
    dispatchChange();
  }
}
