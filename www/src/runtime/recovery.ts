/** Restarts playback after a trap in any battle replaces the wasm instance. */

import type { Moment } from "#types";
import type { PlaybackController } from "./playback.ts";
import { createTrapError } from "./trap.ts";
import { addInstanceResetListener } from "./wasm.ts";

/** A battle that has trapped this many times is assumed to trap on every restart. */
const MAX_OWN_TRAPS = 2;

/**
 * After each trap, calls `restartBattle` with `player.lastDestination`. Calls `onFailure` instead
 * once the player's battle has caused {@link MAX_OWN_TRAPS} traps, or if `restartBattle` throws.
 * Stops when `signal` aborts.
 */
export function recoverFromTraps(
  player: PlaybackController,
  restartBattle: (moment: Moment) => void,
  onFailure: (error: unknown) => void,
  signal: AbortSignal,
): void {
  let ownTrapCount = 0;
  const recoverBattle = () => {
    if (signal.aborted) return;
    try {
      if (ownTrapCount >= MAX_OWN_TRAPS) throw createTrapError();
      restartBattle(player.lastDestination);
    } catch (error) {
      onFailure(error);
    }
  };
  addInstanceResetListener(() => {
    if (player.battle.isLastUsed) ownTrapCount++;
    // The call that trapped is still on the stack.
    queueMicrotask(recoverBattle);
  }, signal);
}
