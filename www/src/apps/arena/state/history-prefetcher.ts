/**
 * Records the history of turns before they are displayed, so that the energy graph covers the
 * entire round.
 *
 * The current round is prefetched immediately. During playback, the next round is prefetched for
 * `FRAME_BUDGET_MS` per frame, so that no frame is delayed when that round starts.
 */

import type { PlaybackController } from "../../../runtime/playback.ts";
import { runTimeSlice, SLICE_MS, waitForNextTask } from "../../../shared/tasks/scheduler.ts";

/** Above this speed, a round ends before its graph can be read. */
const MAX_PREFETCH_SPEED = 20;
const FRAME_BUDGET_MS = 0.5;

export class HistoryPrefetcher extends EventTarget {
  #isRunning = false;

  constructor(private readonly player: PlaybackController) {
    super();
    player.addEventListener("change", () => this.#handlePlayerChange());
    this.#handlePlayerChange();
  }

  get #currentRound(): number {
    return this.player.battle.moment().round;
  }

  get #canPrefetch(): boolean {
    const { progress, isPlaying, speed } = this.player;
    return !progress && !(isPlaying && speed > MAX_PREFETCH_SPEED);
  }

  #handlePlayerChange(): void {
    const { battle, isPlaying } = this.player;
    if (this.#isRunning || !this.#canPrefetch) return;
    if (!battle.isHistoryComplete(this.#currentRound)) void this.#prefetchCurrentRound();
    else if (isPlaying)
      runTimeSlice(
        (turnCount) => battle.prefetchHistory(this.#currentRound + 1, turnCount),
        FRAME_BUDGET_MS,
        battle.largestBatch,
      );
  }

  async #prefetchCurrentRound(): Promise<void> {
    this.#isRunning = true;
    const prefetchBatch = (turnCount: number) =>
      this.player.battle.prefetchHistory(this.#currentRound, turnCount);
    do await waitForNextTask();
    while (
      this.#canPrefetch &&
      !runTimeSlice(prefetchBatch, SLICE_MS, this.player.battle.largestBatch)
    );
    this.#isRunning = false;
    this.dispatchEvent(new Event("change"));
  }
}
