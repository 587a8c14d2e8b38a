/** Chooses the turns that a shared figure plays. */

import type { FigureOptions } from "../../../embed/options.ts";
import type { InteractiveBattle } from "../../../runtime/interactive-battle.ts";
import { BATTLE_START } from "../../../runtime/playback.ts";

/**
 * Returns the `at` and `until` options of a figure of `battle`'s current moment.
 *
 * `at` is set only if the figure cannot start at that moment: a finished battle plays from its
 * start, and a loop that would overrun the round covers the round's last `loopTurnCount` turns.
 */
export function computeFigureRange(
  battle: InteractiveBattle,
  loopTurnCount: number,
): Pick<FigureOptions, "at" | "until"> {
  if (loopTurnCount === 0) return battle.isOver() ? { at: BATTLE_START } : {};
  const { round, turn } = battle.moment();
  const lastTurn = battle.isHistoryComplete(round) ? battle.getLastHistoryTurn() : Infinity;
  const startTurn = Math.max(Math.min(turn, lastTurn - loopTurnCount), 0);
  return {
    at: startTurn === turn ? undefined : { round, turn: startTurn },
    until: { round, turn: startTurn + loopTurnCount },
  };
}
