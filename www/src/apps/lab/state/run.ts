/** A running, stopped or finished job, with its latest report. */

import type { Job, Report } from "#lab-bindings";
import type { BattleFilter, BattleSummaryList, BattleTask, ReportTable } from "#types";
import { createSetupError, type SetupError, wrapWasmErrors } from "../../../runtime/setup.ts";
import { runTimeSlice, waitForNextTask } from "../../../shared/tasks/scheduler.ts";
import { WorkerPool } from "../../../shared/tasks/worker-pool.ts";
import { waitForRenderQueue } from "../../../ui/incremental-render.ts";
import type { OutcomeStore } from "./outcome-store.ts";
import workerUrl from "./worker.ts?worker&url";

const REFRESH_INTERVAL_MS = 400;
/**
 * The interval between reports, as a multiple of the time taken to build one. This leaves the CPU
 * to the battles.
 */
const REPORT_INTERVAL_FACTOR = 50;
const MAX_REPORT_INTERVAL_MS = 3000;

/** After this many worker failures, a battle is reported as unfinished. */
const MAX_ATTEMPTS = 3;
const WORKER_TIMEOUT_SECONDS = { starting: 120, running: 20 };

/** A task is a battle index. Its input and its outcome are JSON text. */
type BattlePool = WorkerPool<number, BattleTask, string>;

/** The `maxCount` at which `Job.restoreOutcomes` looks up every planned battle. */
const ALL_BATTLES = 2 ** 32 - 1;

/**
 * Records in `job` the outcomes that `store` has for it, in time slices, until `signal` aborts.
 * With `shouldStopAtFirstMiss`, returns soon after the first battle that has no stored outcome.
 */
export async function restoreOutcomes(
  job: Job,
  store: OutcomeStore,
  signal: AbortSignal,
  shouldStopAtFirstMiss = false,
): Promise<void> {
  let lookupCount = 0;
  const restoreBatch = (batchSize: number) => {
    lookupCount += batchSize;
    const isFinished = job.restoreOutcomes(batchSize, (key: string) => store.getOutcome(key));
    return isFinished || (shouldStopAtFirstMiss && job.getPlayedCount() < lookupCount);
  };
  while (!signal.aborted && !runTimeSlice(restoreBatch)) await waitForNextTask();
}

export class JobRun extends EventTarget {
  report: Report;
  error: SetupError | undefined;
  /** The time spent running battles. Restored battles add no time. */
  elapsedSeconds = 0;
  /** Battles whose workers failed. They are not stored, so the next run retries them. */
  failedBattleCount = 0;

  /** Set from the start of `playMissingBattles` until the run stops. */
  #runController: AbortController | undefined;
  #pool: BattlePool | undefined;
  #refreshTimer: number | undefined;
  #reportDueMs = 0;
  #tables = new Map<string, ReportTable | undefined>();
  #startMs = 0;
  #playedBattleCount = 0;
  /** How many battles were planned at the last lookup in the store. */
  #plannedBattleCount = 0;

  /** Takes ownership of `job`, which was read from `jobText`. */
  constructor(
    readonly job: Job,
    readonly jobText: string,
    private readonly store: OutcomeStore,
  ) {
    super();
    this.report = job.createReport();
  }

  get isRunning(): boolean {
    return this.#runController !== undefined;
  }

  get isDone(): boolean {
    return !this.isRunning && this.#remainingBattleCount === 0;
  }

  get hasUnsavedOutcomes(): boolean {
    return this.store.hasUnsavedOutcomes;
  }

  get #remainingBattleCount(): number {
    return this.job.getBattleCount() - this.job.getPlayedCount();
  }

  /** Restores the stored outcomes, and plays the other battles on at most `workerCount` workers. */
  async playMissingBattles(workerCount: number): Promise<void> {
    this.#runController = new AbortController();
    const { signal } = this.#runController;
    await this.store.loadOutcomes();
    if (!this.store.isEmpty) await restoreOutcomes(this.job, this.store, signal);
    if (signal.aborted) return;
    if (this.#remainingBattleCount === 0) return this.stopRun();
    this.#startMs = performance.now();
    this.#plannedBattleCount = this.job.getPlannedCount();
    const pool = this.#createPool(signal);
    this.#pool = pool;
    // Deferred, because starting the workers immediately would compete for every core with the task
    // that starts the run.
    setTimeout(() => {
      if (!signal.aborted) pool.resizePool(Math.min(workerCount, this.#remainingBattleCount));
    });
    if (this.job.getPlayedCount() > 0) this.#refreshProgress();
  }

  /** The estimated remaining time, at the average rate so far. */
  get remainingSeconds(): number | undefined {
    if (this.#playedBattleCount === 0 || this.elapsedSeconds < 1) return undefined;
    return (this.elapsedSeconds * this.#remainingBattleCount) / this.#playedBattleCount;
  }

  getTable(name: string): ReportTable | undefined {
    if (!this.#tables.has(name)) this.#tables.set(name, this.report.createTable(name));
    return this.#tables.get(name);
  }

  listBattles(filter: BattleFilter, maxCount: number): BattleSummaryList {
    return wrapWasmErrors(() => this.job.listBattles(JSON.stringify(filter), maxCount));
  }

  stopRun(): void {
    if (!this.isRunning) return;
    this.#abortExecution();
    this.#refreshProgress();
  }

  dispose(): void {
    this.#abortExecution();
    clearTimeout(this.#refreshTimer);
    void this.store.flushWrites();
    this.report.free();
    this.job.free();
  }

  #abortExecution(): void {
    this.#runController?.abort();
    this.#runController = undefined;
    this.#pool?.resizePool(0);
  }

  /** `signal` is that of `#runController`. */
  #createPool(signal: AbortSignal): BattlePool {
    const { job, store } = this;
    // Every battle below this index has been dispatched or has an outcome.
    let cursor = 0;
    return new WorkerPool<number, BattleTask, string>({
      workerUrl,
      maxAttempts: MAX_ATTEMPTS,
      timeoutSeconds: WORKER_TIMEOUT_SECONDS,
      takeTask() {
        const battleIndex = job.findUnplayedBattle(cursor);
        if (battleIndex !== undefined) cursor = battleIndex + 1;
        return battleIndex;
      },
      createInput: (battleIndex) => job.createTask(battleIndex),
      handleOutput: (battleIndex, outcome) => {
        job.recordOutcome(battleIndex, outcome);
        store.addOutcome(job.getBattleKey(battleIndex), job.encodeOutcome(battleIndex));
        this.#advanceJob(signal);
      },
      handleTaskFailure: (battleIndex, reason) => {
        job.recordFailure(battleIndex, `${MAX_ATTEMPTS} workers failed (${reason})`);
        this.failedBattleCount++;
        this.#advanceJob(signal);
      },
      handleStartFailure: (reason) => {
        if (this.#pool?.workerCount) return;
        const cause = `no worker could be started (${reason}).`;
        const fix = "Check the connection and press Run again. The battles so far are kept.";
        this.error = createSetupError("the workers", cause, fix);
        this.stopRun();
      },
    });
  }

  /** Updates the run after a battle is recorded. `signal` is that of `#runController`. */
  #advanceJob(signal: AbortSignal): void {
    this.#playedBattleCount++;
    // A search may have planned its next generation, whose outcomes can be stored too.
    if (this.job.getPlannedCount() > this.#plannedBattleCount) {
      this.job.restoreOutcomes(ALL_BATTLES, (key: string) => this.store.getOutcome(key));
      this.#plannedBattleCount = this.job.getPlannedCount();
    }
    if (this.#remainingBattleCount > 0) {
      this.#refreshTimer ??= window.setTimeout(() => this.#refreshProgress(), REFRESH_INTERVAL_MS);
      return;
    }
    // The run shows as done only once a reload would restore it.
    void this.store.flushWrites().then(() => signal.aborted || this.stopRun());
  }

  #refreshProgress(): void {
    clearTimeout(this.#refreshTimer);
    this.#refreshTimer = undefined;
    void this.store.flushWrites();
    const startMs = performance.now();
    if (this.#pool) this.elapsedSeconds = (startMs - this.#startMs) / 1000;
    if (this.isRunning && startMs < this.#reportDueMs) {
      this.#refreshTimer = window.setTimeout(() => this.#refreshProgress(), REFRESH_INTERVAL_MS);
    } else {
      this.#rebuildReport(startMs);
    }
    this.dispatchEvent(new Event("change"));
  }

  #rebuildReport(startMs: number): void {
    this.report.free();
    this.report = this.job.createReport();
    this.#tables = new Map();
    // When this resolves, the page has rendered the report's tables, which is most of the report's
    // cost.
    void waitForRenderQueue().then(() => {
      const busyMs = performance.now() - startMs;
      this.#reportDueMs =
        startMs + Math.min(REPORT_INTERVAL_FACTOR * busyMs, MAX_REPORT_INTERVAL_MS);
    });
  }
}
