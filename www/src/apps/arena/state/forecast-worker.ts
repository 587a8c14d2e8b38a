/** The forecast's worker: simulates the battle of a setup, in time slices so that it can abort. */

import type { Fault } from "#types";
import { createBattle } from "../../../runtime/battle.ts";
import { runTimeSlice, waitForNextTask } from "../../../shared/tasks/scheduler.ts";
import { serveTasks, type TaskContext } from "../../../shared/tasks/worker-protocol.ts";

export type ForecastOutput = { shares: number[]; scriptErrors: Fault[][] } | { error: string };

/**
 * Offsets from a frame's start: when the page's work has ended, and when to yield to the next
 * frame.
 */
const IDLE_INTERVAL_MS = { start: 9, end: 14 };
const SLICE_MS = 5;
/**
 * The maximum turns between clock reads. Fast turns would otherwise grow a batch that overruns the
 * interval.
 */
const MAX_THROTTLED_BATCH_SIZE = 16;

serveTasks(
  (setup: string, context): Promise<ForecastOutput> =>
    simulateBattle(setup, context).catch((error) => ({ error: String(error) })),
);

/** While throttled, simulates only in the idle intervals between the page's frames. */
async function simulateBattle(setup: string, context: TaskContext): Promise<ForecastOutput> {
  const isThrottled = () => context.isThrottled() && "requestAnimationFrame" in globalThis;
  const battle = await createBattle(setup);
  const runBatch = (batchSize: number) => {
    const turnCount = isThrottled() ? Math.min(batchSize, MAX_THROTTLED_BATCH_SIZE) : batchSize;
    return battle.step(turnCount) < turnCount;
  };
  try {
    for (let sliceMs = SLICE_MS; ; sliceMs = await waitForSlice(isThrottled())) {
      context.signal.throwIfAborted();
      if (runTimeSlice(runBatch, sliceMs, battle.largestBatch)) break;
    }
    const shares = battle.results().results.map(({ percent }) => percent);
    return { shares, scriptErrors: battle.faults() };
  } finally {
    battle.dispose();
  }
}

/**
 * Waits for the next time slice, and returns its length in milliseconds. A late timer shortens it,
 * possibly to 0.
 */
async function waitForSlice(isThrottled: boolean): Promise<number> {
  if (!isThrottled) return waitForNextTask().then(() => SLICE_MS);
  const frameStartMs = await new Promise<number>(requestAnimationFrame);
  await new Promise((resolve) =>
    setTimeout(resolve, frameStartMs + IDLE_INTERVAL_MS.start - performance.now()),
  );
  return Math.min(frameStartMs + IDLE_INTERVAL_MS.end - performance.now(), SLICE_MS);
}
