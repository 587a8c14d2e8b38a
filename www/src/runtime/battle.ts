/**
 * The JavaScript API of a battle. The entry point is {@link createBattle}.
 *
 * This module adds to the wasm `Timeline` only what Rust cannot provide: time slicing of long
 * operations, cancellation, and validation of JavaScript arguments.
 */

import { getBulletProperties, type Setup, setSandbox, Timeline } from "#bindings";
import type { BotIdentity, Explanation, Fault, Moment, Results, Shot, View } from "#types";
import {
  getMaxBatchSize,
  runTimeSlice,
  SLICE_MS,
  waitForNextTask,
} from "../shared/tasks/scheduler.ts";
import { isSandboxLoaded, loadSandbox } from "./script/load.ts";
import { runWithSetup, type SetupSource } from "./setup.ts";
import { loadWasm } from "./wasm.ts";

export interface Progress extends Moment {
  /** From 0 to 1, counted in completed rounds. */
  fraction: number;
}

export interface WorkOptions {
  /** Aborts the operation at the current turn. The promise rejects with the signal's reason. */
  signal?: AbortSignal;
  /** Called between time slices, so never for an operation that fits in one slice. */
  onProgress?: (progress: Progress) => void;
}

const U32_MAX = 2 ** 32 - 1;

let battleCount = 0;
let lastUsedBattleId = 0;

/**
 * Creates a battle at its start. Rejects with a `SetupError` if `source` is an invalid setup or
 * link.
 */
export async function createBattle(source: SetupSource): Promise<Battle> {
  await loadWasm();
  if (runWithSetup(source, (setup) => setup.hasScripts())) await loadSandbox(setSandbox);
  return runWithSetup(source, (setup) => new Battle(setup));
}

/**
 * Returns the properties of a bullet fired with `power`, which is clamped to the range 0.1 to 3.
 */
export async function describeShot(power: number): Promise<Shot> {
  if (typeof power !== "number" || Number.isNaN(power))
    throw new RangeError(`power is ${power}, but must be a number`);
  await loadWasm();
  return getBulletProperties(power);
}

export class Battle {
  readonly rounds: number;
  /** In field pixels. */
  readonly field: { width: number; height: number };

  readonly #id = ++battleCount;
  #timeline: Timeline | undefined;
  /**
   * Incremented by each step, run and seek, so that a `run` or `seek` can detect that it is
   * superseded.
   */
  #requestId = 0;

  /**
   * Set until the sandbox has loaded. The battle stays at its start, and its timeline is then
   * recreated.
   */
  #pendingSandboxLoad: Promise<void> | undefined;
  /** The maximum number of turns to simulate between clock reads. */
  readonly largestBatch: number;
  readonly hasScripts: boolean;

  /** @internal */
  constructor(setup: Setup, isHistoryEnabled = false, isProfiled = false) {
    this.#timeline = new Timeline(setup, isHistoryEnabled, isProfiled);
    this.rounds = this.#timeline.getRoundCount();
    this.field = { width: this.#timeline.getFieldWidth(), height: this.#timeline.getFieldHeight() };
    this.hasScripts = setup.hasScripts();
    this.largestBatch = getMaxBatchSize(this.hasScripts);
    if (!this.hasScripts || isSandboxLoaded()) return;
    const setupCopy = setup.createCopy();
    const recreateTimeline = () => {
      this.#pendingSandboxLoad = undefined;
      this.#timeline?.free();
      this.#timeline &&= new Timeline(setupCopy, isHistoryEnabled, isProfiled);
      setupCopy.free();
    };
    // If the sandbox fails to load, each script reports that as its error.
    this.#pendingSandboxLoad = loadSandbox(setSandbox).then(recreateTimeline, recreateTimeline);
  }

  /** Simulates up to `turnCount` turns synchronously. Returns the number of turns simulated. */
  step(turnCount = 1): number {
    const maxTurns = validateInteger("turns", turnCount, 0);
    if (this.#pendingSandboxLoad) return 0;
    this.#requestId++;
    return this.activeTimeline.advanceTurns(maxTurns);
  }

  /** Simulates to the end of the battle, and returns the results. */
  async run(options: WorkOptions = {}): Promise<Results> {
    await this.#runInSlices(
      this.rounds,
      options,
      (turnCount) => this.activeTimeline.advanceTurns(turnCount) < turnCount,
    );
    return this.results();
  }

  /**
   * Seeks backward or forward to `round` and `turn`. `turn` is clamped to the round's last turn.
   */
  async seek(round: number, turn: number, options: WorkOptions = {}): Promise<Moment> {
    const target = [validateInteger("round", round, 1), validateInteger("turn", turn, 0)] as const;
    const lastRound = Math.min(round, this.rounds);
    await this.#runInSlices(lastRound, options, (turnCount) =>
      this.activeTimeline.seekToTime(...target, turnCount),
    );
    return this.moment();
  }

  /** Draws the current turn, scaled to fit the `width` and `height` of `canvas`. */
  render(
    canvas: HTMLCanvasElement | OffscreenCanvas,
    view: View = {},
    pixelRatio = getPixelRatio(canvas),
  ): void {
    // Both context types have the same drawing methods.
    const context = (canvas as HTMLCanvasElement).getContext("2d");
    if (!context) throw new TypeError("render requires a canvas that provides a 2d context");
    this.activeTimeline.renderCanvas(
      context,
      canvas.width,
      canvas.height,
      pixelRatio,
      JSON.stringify(view),
    );
  }

  /**
   * Returns the debug output of a bot at the current turn. `bot` is its index in the setup, from 0.
   */
  inspect(bot: number): Explanation {
    const debugOutput = this.activeTimeline.getDebugOutput(validateInteger("bot", bot, 0));
    if (!debugOutput) {
      throw new RangeError(`bot is ${bot}, but must be at most ${this.bots().length - 1}`);
    }
    return debugOutput;
  }

  /** Returns the current score, in the format of `wavebreak battle --json`. */
  results(): Results {
    return this.activeTimeline.getResults();
  }

  /** Returns, for each bot, the errors of the scripts that are disabled at the current turn. */
  faults(): Fault[][] {
    return this.results().results.map(({ faults: scriptErrors = [] }) =>
      this.#pendingSandboxLoad ? [] : scriptErrors,
    );
  }

  bots(): BotIdentity[] {
    return this.activeTimeline.getBotIdentities();
  }

  moment(): Moment {
    return { round: this.activeTimeline.getRound(), turn: this.activeTimeline.getTurn() };
  }

  isOver(): boolean {
    return this.activeTimeline.isOver();
  }

  /** Frees the battle's memory, and aborts any `run` or `seek` in progress. */
  dispose(): void {
    this.#requestId++;
    this.#timeline?.free();
    this.#timeline = undefined;
  }

  protected get isLoading(): boolean {
    return this.#pendingSandboxLoad !== undefined;
  }

  /** @internal Whether this battle was the last to call the wasm. Used to attribute a trap. */
  get isLastUsed(): boolean {
    return lastUsedBattleId === this.#id;
  }

  /** @internal */
  protected get activeTimeline(): Timeline {
    lastUsedBattleId = this.#id;
    if (!this.#timeline) throw new Error("This battle has been disposed of.");
    return this.#timeline;
  }

  async #runInSlices(
    lastRound: number,
    { signal, onProgress }: WorkOptions,
    advanceTurns: (turnCount: number) => boolean,
  ): Promise<void> {
    signal?.throwIfAborted();
    const requestId = ++this.#requestId;
    while (this.#pendingSandboxLoad || !runTimeSlice(advanceTurns, SLICE_MS, this.largestBatch)) {
      const moment = this.moment();
      onProgress?.({ ...moment, fraction: Math.min((moment.round - 1) / lastRound, 1) });
      await (this.#pendingSandboxLoad ?? waitForNextTask());
      signal?.throwIfAborted();
      if (requestId !== this.#requestId) {
        throw new DOMException("A later call on this battle replaced this one.", "AbortError");
      }
    }
  }
}

/** Returns the number of canvas pixels per CSS pixel. */
function getPixelRatio(canvas: HTMLCanvasElement | OffscreenCanvas): number {
  const cssWidth = "clientWidth" in canvas ? canvas.clientWidth : 0;
  return cssWidth > 0 ? canvas.width / cssWidth : 1;
}

/**
 * Validates an integer argument, which the bindings would silently wrap. `Infinity` becomes
 * `U32_MAX`.
 */
function validateInteger(name: string, value: number, min: number): number {
  if (!(Number.isInteger(value) || value === Infinity) || value < min) {
    throw new RangeError(`${name} is ${value}, but must be an integer of at least ${min}`);
  }
  return Math.min(value, U32_MAX);
}
