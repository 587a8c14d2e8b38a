/**
 * Runs a script that is a whole bot. A request is an observation and the response is its commands,
 * both in the codec's current version.
 */

import { COMMAND_LENGTH, STATUS_LENGTH, STATUS_ROUND } from "../../generated/protocol.ts";
import { readInto, writeResponse } from "../buffer.ts";
import { recordShapes } from "../graphics.ts";
import { findHooks, type Hooks } from "../hooks.ts";
import type { BattleRules, ScriptRunner } from "../runner.ts";
import { dispatchEvents, EVENT_HOOK_NAMES } from "./events.ts";
import { createGetters } from "./getters.ts";
import { createSetters } from "./setters.ts";

/** Makes the methods of `AdvancedRobot` global, and reads the status that top-level code sees. */
export function createRobotRunner(rules: BattleRules): ScriptRunner {
  const status = new Float64Array(STATUS_LENGTH);
  const commands = new Float64Array(COMMAND_LENGTH).fill(Number.NaN);
  const getters = createGetters(status, rules);
  let hooks: Hooks = {};
  /** The last round for which `run` was called. */
  let startedRound = 0;
  /** Remains true after a turn that exceeded its step budget, whose commands are discarded. */
  let isTurnInProgress = false;

  Object.assign(globalThis, getters, createSetters(commands, status));
  readInto(status);
  return {
    findHooks() {
      hooks = findHooks(["run", "onStatus", ...EVENT_HOOK_NAMES]);
      return hooks;
    },
    computeResponse() {
      if (isTurnInProgress) commands.fill(Number.NaN);
      isTurnInProgress = true;
      readInto(status);
      if (startedRound !== status[STATUS_ROUND]) {
        startedRound = status[STATUS_ROUND] as number;
        hooks.run?.();
      }
      hooks.onStatus?.({ getStatus: () => getters, getTime: getters.getTime });
      dispatchEvents(hooks, getters.getTime);
      hooks.onTurn?.();
      writeResponse(commands, 0);
      commands.fill(Number.NaN);
      isTurnInProgress = false;
    },
    drawShapes: () => recordShapes((graphics) => hooks.onPaint?.(graphics, undefined)),
  };
}
