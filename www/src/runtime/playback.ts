/**
 * Advances a battle with the frame clock, for the page and for figures.
 *
 * The controller draws nothing. It dispatches `change` whenever the current turn, the battle or the
 * playback state changes. While paused, it schedules no work.
 */

import type { Moment } from "#types";
import { runTimeSlice, SLICE_MS, waitForNextFrame } from "../shared/tasks/scheduler.ts";
import type { Progress } from "./battle.ts";
import type { InteractiveBattle } from "./interactive-battle.ts";

/** The rate at speed 1, which is Robocode's default. */
const TURNS_PER_SECOND = 30;
/**
 * A longer frame interval means that the tab was hidden. Playback does not catch up on the excess.
 */
const MAX_FRAME_INTERVAL_MS = 100;

/** Greater than any round or turn. Unlike `Infinity`, it can be serialized as JSON. */
export const MAX_INDEX = 2 ** 32 - 1;
export const BATTLE_START: Moment = { round: 1, turn: 0 };
export const BATTLE_END: Moment = { round: MAX_INDEX, turn: MAX_INDEX };

export class PlaybackController<
  TBattle extends InteractiveBattle = InteractiveBattle,
> extends EventTarget {
  #battle: TBattle;
  #isPlaying = false;
  #speed = 1;
  #activeSeek:
    | { target: Moment; abortController: AbortController; progress?: Progress }
    | undefined;
  /** The latest scrubber position that was requested during the active seek. */
  #pendingScrubTarget: Moment | undefined;
  /** The moment passed to `loadBattle`. Cleared by the next seek, stop or played turn. */
  #loadTarget: Moment | undefined;
  #pendingFrame: Promise<void> | undefined;
  #lastFrameMs: number | undefined;
  #pendingTurns = 0;
  #lastDestination = BATTLE_START;

  constructor(battle: TBattle) {
    super();
    this.#battle = battle;
  }

  get battle(): TBattle {
    return this.#battle;
  }

  get isPlaying(): boolean {
    return this.#isPlaying;
  }

  /** Defined during a seek that takes more than one time slice. */
  get progress(): Progress | undefined {
    return this.#activeSeek?.progress;
  }

  /**
   * The current moment, or the target of the active seek. It is {@link BATTLE_END} for a finished
   * battle of any length. After `loadBattle` it is the requested moment, even if that round is
   * shorter.
   */
  get destination(): Moment {
    const requestedTarget =
      this.#pendingScrubTarget ?? this.#activeSeek?.target ?? this.#loadTarget;
    return requestedTarget ?? (this.#battle.isOver() ? BATTLE_END : this.#battle.moment());
  }

  /** The latest {@link destination}, which can still be read after a trap has invalidated the battle. */
  get lastDestination(): Moment {
    return this.#pendingScrubTarget ?? this.#activeSeek?.target ?? this.#lastDestination;
  }

  /** Whether the battle is still at the moment passed to `loadBattle`. */
  get isAtLoadTarget(): boolean {
    return this.#loadTarget !== undefined;
  }

  /**
   * A multiple of `TURNS_PER_SECOND`. `Infinity` is the highest rate that keeps the page
   * responsive.
   */
  get speed(): number {
    return this.#speed;
  }

  set speed(speed: number) {
    this.#speed = speed;
    this.#handleStateChange();
  }

  /** Resumes playback, or restarts it if the battle is over. */
  startPlayback(): void {
    this.#isPlaying = true;
    if (!this.#activeSeek && this.#battle.isOver()) void this.seekToMoment(BATTLE_START);
    else this.#handleStateChange();
  }

  /** Pauses playback. An active seek still completes. */
  pausePlayback(): void {
    this.#isPlaying = false;
    this.#handleStateChange();
  }

  /** Pauses playback, and aborts any active seek at its current turn. */
  stopPlayback(): void {
    this.#abortSeek();
    this.#loadTarget = undefined;
    this.pausePlayback();
  }

  /**
   * Pauses and moves by `turnCount` turns, backward if negative. Stops at each round's start and
   * end.
   */
  stepTurns(turnCount: number): void {
    this.#isPlaying = false;
    const requestedTarget = this.#activeSeek?.target;
    if (requestedTarget?.turn === MAX_INDEX) return;
    const { round, turn } = requestedTarget ?? this.#battle.moment();
    const isAtEnd =
      !requestedTarget &&
      this.#battle.isHistoryComplete(round) &&
      turn === this.#battle.getLastHistoryTurn();
    if (turnCount < 0 && turn === 0 && round > 1)
      void this.seekToMoment({ round: round - 1, turn: MAX_INDEX });
    else if (turnCount > 0 && isAtEnd) void this.seekToMoment({ round: round + 1, turn: 0 });
    else void this.seekToMoment({ round, turn: Math.max(turn + turnCount, 0) });
  }

  /** Seeks to `target`, replacing any active seek. Playback continues from `target`. */
  seekToMoment(target: Moment): Promise<void> {
    this.#loadTarget = undefined;
    return this.#runSeek(target);
  }

  /**
   * Like `seekToMoment`, but lets an active seek in the same round complete, so that a drag shows
   * intermediate turns.
   */
  scrubToMoment(target: Moment): void {
    if (this.#activeSeek?.target.round !== target.round) {
      void this.seekToMoment(target);
      return;
    }
    this.#pendingScrubTarget = target;
    this.#handleStateChange();
  }

  /** Disposes of the current battle, and seeks `battle` to `moment`. */
  loadBattle(battle: TBattle, moment: Moment): Promise<void> {
    this.#battle.dispose();
    this.#battle = battle;
    this.#loadTarget = moment;
    return this.#runSeek(moment);
  }

  /** Stops and frees the battle, even one that a trap has invalidated. Dispatches no event. */
  dispose(): void {
    this.#isPlaying = false;
    this.#abortSeek();
    this.#battle.dispose();
  }

  async #runSeek(target: Moment): Promise<void> {
    this.#abortSeek();
    const abortController = new AbortController();
    this.#activeSeek = { target, abortController };
    const onProgress = (progress: Progress) => {
      this.#activeSeek = { target, abortController, progress };
      this.#handleStateChange();
    };
    try {
      await this.#battle.seek(target.round, target.turn, {
        signal: abortController.signal,
        onProgress,
      });
    } catch (error) {
      if (!abortController.signal.aborted) throw error;
    }
    if (abortController.signal.aborted) return;
    this.#activeSeek = undefined;
    this.#handleStateChange();
    if (this.#pendingScrubTarget) await this.seekToMoment(this.#pendingScrubTarget);
  }

  #abortSeek(): void {
    this.#activeSeek?.abortController.abort();
    this.#activeSeek = undefined;
    this.#pendingScrubTarget = undefined;
  }

  #handleStateChange(): void {
    this.#lastDestination = this.destination;
    if (!this.#activeSeek && this.#battle.isOver()) this.#isPlaying = false;
    if (this.#isPlaying && !this.#activeSeek) {
      this.#scheduleFrame();
    } else {
      this.#lastFrameMs = undefined;
    }
    this.dispatchEvent(new Event("change"));
  }

  #scheduleFrame(): void {
    this.#pendingFrame ??= waitForNextFrame().then((nowMs) => this.#handleFrame(nowMs));
  }

  #handleFrame(nowMs: number): void {
    this.#pendingFrame = undefined;
    if (!this.#isPlaying || this.#activeSeek) return;
    const elapsedMs = Math.min(nowMs - (this.#lastFrameMs ?? nowMs), MAX_FRAME_INTERVAL_MS);
    this.#lastFrameMs = nowMs;
    if (elapsedMs > 0) this.#pendingTurns += (this.#speed * TURNS_PER_SECOND * elapsedMs) / 1000;
    // Frame intervals vary, so `#pendingTurns` is rounded: a turn that is nearly due is played.
    if (this.#pendingTurns < 0.5) {
      this.#scheduleFrame();
      return;
    }
    this.#loadTarget = undefined;
    const runBatch = (batchSize: number) => {
      const turnCount = Math.min(batchSize, Math.round(this.#pendingTurns));
      this.#pendingTurns -= turnCount;
      return this.#battle.step(turnCount) < turnCount || this.#pendingTurns < 0.5;
    };
    const hasCaughtUp = runTimeSlice(runBatch, SLICE_MS, this.#battle.largestBatch);
    // If the bots are too slow for this speed, the backlog is dropped so that it cannot accumulate.
    if (!hasCaughtUp || this.#battle.isOver()) this.#pendingTurns = 0;
    this.#handleStateChange();
  }
}
