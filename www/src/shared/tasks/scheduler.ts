/**
 * Simulates many turns without blocking the thread.
 *
 * A turn takes from under a microsecond to a millisecond, depending on the bots, so slices are
 * measured in time and the number of turns between clock reads adapts. Clock values never reach
 * Rust, and cannot affect a battle.
 */

/** The length of a time slice, after which the page can paint and handle input. */
export const SLICE_MS = 8;

const MAX_BATCH_SIZE = 4096;
/** The batch size doubles until about this many batches fill a slice. */
const BATCHES_PER_SLICE = 8;

/**
 * Returns the maximum turns between clock reads. It is 1 with scripts, whose turns can become slow
 * at any time.
 */
export function getMaxBatchSize(hasScripts: boolean): number {
  return hasScripts ? 1 : MAX_BATCH_SIZE;
}

/**
 * Calls `runBatch` until it returns `true` or `sliceMs` has elapsed. Returns whether it returned
 * `true`.
 */
export function runTimeSlice(
  runBatch: (turnCount: number) => boolean,
  sliceMs = SLICE_MS,
  maxBatchSize = MAX_BATCH_SIZE,
): boolean {
  const startMs = performance.now();
  let batchSize = 1;
  for (let batchStartMs = startMs; batchStartMs - startMs < sliceMs; ) {
    if (runBatch(batchSize)) return true;
    const batchEndMs = performance.now();
    if (batchEndMs - batchStartMs < sliceMs / BATCHES_PER_SLICE)
      batchSize = Math.min(batchSize * 2, maxBatchSize);
    batchStartMs = batchEndMs;
  }
  return false;
}

/**
 * Yields to other tasks. Unlike a timer, a message is not throttled by nesting or in a hidden tab.
 */
export function waitForNextTask(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

/**
 * Waits for an animation frame, which it requests only after the current frame is painted. The
 * request wakes the browser's compositor, which with few cores would preempt this thread mid-frame.
 */
export function waitForNextFrame(): Promise<number> {
  return new Promise((resolve) => setTimeout(() => requestAnimationFrame(resolve)));
}
