/**
 * Runs the start of a battle headless, so that a script error is reported before the displayed
 * battle reaches it.
 */

import type { Fault } from "#types";
import type { Battle } from "../../runtime/battle.ts";
import { runTimeSlice, SLICE_MS, waitForNextTask } from "../../shared/tasks/scheduler.ts";

/** The second round detects errors caused by state that persists from the first. */
const DRY_RUN_ROUND_COUNT = 2;

/** Returns the script's error, or else the number of rounds that ran. Disposes of `battle`. */
export async function runDryRun(
  battle: Battle,
  findScriptError: (battle: Battle) => Fault | undefined,
  signal: AbortSignal,
): Promise<Fault | number> {
  const advanceBattle = (turnCount: number) =>
    battle.step(turnCount) < turnCount || battle.moment().round > DRY_RUN_ROUND_COUNT;
  try {
    for (;;) {
      await waitForNextTask();
      signal.throwIfAborted();
      const isDone = runTimeSlice(advanceBattle, SLICE_MS, battle.largestBatch);
      const scriptError = findScriptError(battle);
      if (scriptError || isDone) return scriptError ?? Math.min(battle.rounds, DRY_RUN_ROUND_COUNT);
    }
  } finally {
    battle.dispose();
  }
}
