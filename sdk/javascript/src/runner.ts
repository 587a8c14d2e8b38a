/** The interface between the dispatcher and each kind of script. */

import type { Hooks } from "./hooks.ts";

export interface BattleRules {
  fieldWidth: number;
  fieldHeight: number;
  roundCount: number;
  gunCoolingRate: number;
}

/** Calls one script's functions. Each method reads the rest of its request from the buffer. */
export interface ScriptRunner {
  /** Looks up the script's functions, after its top-level code has run. */
  findHooks: () => Hooks;
  /** Reports the turn and its completed waves to a part. */
  reportTurn?: () => void;
  /** Runs the script for one turn, and writes its result as the response. */
  computeResponse: () => void;
  drawShapes: () => void;
}
