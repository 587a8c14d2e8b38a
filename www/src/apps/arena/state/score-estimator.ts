/**
 * Simulates the current setup, and the setup from before the last edit, on new seeds in workers.
 *
 * Both setups use the same seeds, so that Rust can make a paired comparison. Battles of an outdated
 * setup are aborted immediately. Completed results are cached, so an undo needs no simulation.
 */

import { compareScores } from "#bindings";
import type { Fault, ScoreComparison } from "#types";
import type { Preferences } from "../../../features/preferences/preferences.ts";
import { toBotObject } from "../../../runtime/schema/schema-fields.ts";
import { asList, asObject, type Json, type JsonObject } from "../../../shared/json-path.ts";
import type { Store } from "../../../shared/store.ts";
import { WorkerPool } from "../../../shared/tasks/worker-pool.ts";
import type { ForecastOutput } from "./forecast-worker.ts";
import workerUrl from "./forecast-worker.ts?worker&url";
import type { SetupStore } from "./setup-store.ts";

/** Far from the seeds that users type, and from those that New seed generates. */
const FIRST_SEED = 4_000_000_001;
const INITIAL_BATTLE_COUNT = 20;
/** With fewer battles, a confidence interval is wider than the scale. */
const MIN_BATTLE_COUNT = 3;
/** No battle starts until the setup has been unchanged for this long, as after a slider drag. */
const DEBOUNCE_MS = 250;
const MAX_WORKERS = 4;
/** With fewer cores, an unthrottled worker delays the frames of a playing battle. */
const MIN_UNTHROTTLED_CORES = 4;
const MAX_CACHED_SETUPS = 50;

/** The results of one setup's battles. */
interface ScoreSamples {
  setup: JsonObject;
  requestedCount: number;
  /** Each bot's score share, by seed index. Entries are missing while their battles are running. */
  shares: (number[] | undefined)[];
  /** By bot, from a battle in which a script was disabled. If set, `shares` is ignored. */
  scriptErrors?: Fault[][];
  /** The error that prevents the setup's battles from running. */
  error?: string;
}

interface ForecastTask {
  samples: ScoreSamples;
  seedIndex: number;
}

export class ScoreEstimator extends EventTarget {
  #workerFailure: string | undefined;
  readonly #samplesByKey = new Map<string, ScoreSamples>();
  // A failure is shown with a Retry button. There is no timeout, because a throttled worker waits
  // for animation frames, which a hidden tab does not get.
  readonly #pool = new WorkerPool<ForecastTask, string, ForecastOutput>({
    workerUrl,
    maxAttempts: 1,
    takeTask: () => (this.#timer === undefined ? this.#findMissingTask() : undefined),
    createInput: ({ samples, seedIndex }) =>
      JSON.stringify({ ...samples.setup, seed: FIRST_SEED + seedIndex }),
    handleOutput: (task, output) => this.#recordOutput(task, output),
    handleTaskFailure: (_, reason) => this.#handleWorkerFailure(reason),
    handleStartFailure: (reason) => this.#handleWorkerFailure(reason),
  });
  #currentSamples!: ScoreSamples;
  #previousSamples: ScoreSamples | undefined;
  #timer: number | undefined;

  constructor(
    private readonly setupStore: SetupStore,
    private readonly preferences: Store<Preferences>,
  ) {
    super();
    for (const source of [setupStore, preferences]) {
      source.addEventListener("change", () => this.#handleSetupChange());
    }
    setupStore.player.addEventListener("change", () => this.#updateThrottling());
    this.#handleSetupChange();
  }

  /** The error message if battles cannot be simulated. */
  get failure(): string | undefined {
    return this.#workerFailure ?? this.#currentSamples.error;
  }

  get scriptErrors(): Fault[][] | undefined {
    return this.#currentSamples.scriptErrors;
  }

  get completedCount(): number {
    return getCompletedShares(this.#currentSamples).length;
  }

  get requestedCount(): number {
    return this.#currentSamples.requestedCount;
  }

  getForecast(botIndex: number): ScoreComparison {
    const getBotShares = (samples?: ScoreSamples) => {
      const battles = getCompletedShares(samples);
      return Float64Array.from(
        battles.length < MIN_BATTLE_COUNT ? [] : battles,
        (battleShares) => battleShares[botIndex] ?? 0,
      );
    };
    const { rounds: roundCount, bots = null } = asObject(this.setupStore.setup);
    return compareScores(
      getBotShares(this.#currentSamples),
      getBotShares(this.#previousSamples),
      Number(roundCount),
      asList(bots).length,
    );
  }

  /** Doubles the number of battles. */
  doubleBattleCount(): void {
    this.#currentSamples.requestedCount *= 2;
    this.#dispatchTasks();
  }

  /** Clears `failure` and plays the missing battles. */
  retryBattles(): void {
    this.#workerFailure = undefined;
    for (const samples of [this.#currentSamples, this.#previousSamples]) delete samples?.error;
    this.#dispatchTasks();
  }

  #handleSetupChange(): void {
    const key = computeCacheKey(this.setupStore.text);
    const { undoStack } = this.setupStore.history;
    const previousStep = undoStack.findLast(
      (step) => step.moment || computeCacheKey(step.text) !== key,
    );
    this.#currentSamples = this.#getOrCreateSamples(key);
    const previousSamples =
      previousStep && !previousStep.moment
        ? this.#getOrCreateSamples(computeCacheKey(previousStep.text))
        : undefined;
    const countBots = (samples?: ScoreSamples) => asList(samples?.setup.bots ?? null).length;
    this.#previousSamples =
      countBots(previousSamples) === countBots(this.#currentSamples) ? previousSamples : undefined;
    // Equal battle counts make the displayed change equal to the difference of the two shares.
    const playedCounts = [this.#currentSamples, this.#previousSamples].map(
      (samples) => samples?.shares.length ?? 0,
    );
    this.#currentSamples.requestedCount = Math.max(
      this.#currentSamples.requestedCount,
      ...playedCounts,
    );

    this.#pool.abortTasks(({ samples }) => !this.#activeSamples.includes(samples));
    this.#scheduleDispatch();
    this.dispatchEvent(new Event("change"));
  }

  /** Dispatches after `DEBOUNCE_MS`, and not during a seek, which workers would slow down. */
  #scheduleDispatch(): void {
    const handleTimeout = () =>
      this.setupStore.player.progress ? this.#scheduleDispatch() : this.#dispatchTasks();
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(handleTimeout, DEBOUNCE_MS);
  }

  /** With few cores, restricts the workers to the intervals between frames during playback. */
  #updateThrottling(): void {
    this.#pool.setThrottled(
      this.setupStore.player.isPlaying && navigator.hardwareConcurrency < MIN_UNTHROTTLED_CORES,
    );
  }

  #getOrCreateSamples(key: string): ScoreSamples {
    const samples = this.#samplesByKey.get(key) ?? {
      setup: JSON.parse(key),
      requestedCount: INITIAL_BATTLE_COUNT,
      shares: [],
    };
    this.#samplesByKey.delete(key);
    this.#samplesByKey.set(key, samples);
    for (const evictedKey of [...this.#samplesByKey.keys()].slice(0, -MAX_CACHED_SETUPS))
      this.#samplesByKey.delete(evictedKey);
    return samples;
  }

  get #activeSamples(): ScoreSamples[] {
    if (!this.preferences.value.forecast || this.failure || this.setupStore.isReadOnlyReplay)
      return [];
    if (this.scriptErrors) return [];
    const previousSamples = this.#previousSamples;
    return previousSamples && !previousSamples.scriptErrors && !previousSamples.error
      ? [this.#currentSamples, previousSamples]
      : [this.#currentSamples];
  }

  /** Starts the missing battles, on workers that leave one core to the page. */
  #dispatchTasks(): void {
    this.#timer = undefined;
    if (this.#findMissingTask()) {
      this.#updateThrottling();
      this.#pool.resizePool(Math.max(1, Math.min(navigator.hardwareConcurrency - 1, MAX_WORKERS)));
    }
    this.dispatchEvent(new Event("change"));
  }

  /** Returns the battle with the lowest seed that has no result and is not running. */
  #findMissingTask(): ForecastTask | undefined {
    const { pendingTasks } = this.#pool;
    for (let seedIndex = 0; seedIndex < this.requestedCount; seedIndex++) {
      const samples = this.#activeSamples.find(
        (candidate) =>
          !candidate.shares[seedIndex] &&
          !pendingTasks.some((task) => task.samples === candidate && task.seedIndex === seedIndex),
      );
      if (samples) return { samples, seedIndex };
    }
    return undefined;
  }

  #recordOutput({ samples, seedIndex }: ForecastTask, output: ForecastOutput): void {
    if ("error" in output) samples.error = output.error;
    else if (output.scriptErrors.flat().length > 0) samples.scriptErrors ??= output.scriptErrors;
    else samples.shares[seedIndex] = output.shares;
    this.dispatchEvent(new Event("change"));
  }

  #handleWorkerFailure(reason: string): void {
    this.#workerFailure = `The forecast's worker failed: ${reason}`;
    this.dispatchEvent(new Event("change"));
  }
}

/** Returns the results before the first missing seed, to avoid a bias toward short battles. */
function getCompletedShares(samples: ScoreSamples | undefined): number[][] {
  if (samples?.scriptErrors) return [];
  const paddedShares = [...(samples?.shares ?? []), undefined];
  return paddedShares
    .slice(0, paddedShares.indexOf(undefined))
    .filter((shares) => shares !== undefined);
}

/**
 * Returns the setup in `text` without the values that cannot affect a forecast: the seed, names and
 * colors.
 */
function computeCacheKey(text: string): string {
  const { seed: _, bots = null, ...battleConfig } = asObject(JSON.parse(text));
  const stripNameAndColor = (bot: Json) => {
    const { name: _name, color: _color, ...botConfig } = toBotObject(bot);
    return botConfig;
  };
  return JSON.stringify({ ...battleConfig, bots: asList(bots).map(stripNameAndColor) });
}
