/**
 * The guest's entry point. The guest runs inside the interpreter beside one script, and converts the
 * host's requests (`crates/protocol/src/script.rs`) to calls of the script API.
 *
 * Invariant: a script can reach the guest only through the globals and arguments of that API.
 */

import * as protocol from "../generated/protocol.ts";
import { readNumber, readOpcode, writeResponseNumber } from "./buffer.ts";
import { installGlobals } from "./globals.ts";
import { computeHookMask } from "./hooks.ts";
import { seedRandom } from "./math.ts";
import { createPartRunner } from "./part/runner.ts";
import { createRobotRunner } from "./robot/runner.ts";

export { numberBuffer } from "./buffer.ts";
export { textBuffer } from "./log.ts";

/** Indexed by opcode. The host's first request, `OPCODE_PREPARE`, adds the others. */
const requestHandlers: ((() => void) | undefined)[] = [];
requestHandlers[protocol.OPCODE_PREPARE] = prepareScript;

function prepareScript(): void {
  const kind = readNumber();
  seedRandom(readNumber());
  const rules = {
    fieldWidth: readNumber(),
    fieldHeight: readNumber(),
    roundCount: readNumber(),
    gunCoolingRate: readNumber(),
  };
  const runner =
    kind === protocol.SCRIPT_KIND_BOT ? createRobotRunner(rules) : createPartRunner(kind, rules);
  requestHandlers[protocol.OPCODE_FIND_HOOKS] = () =>
    writeResponseNumber(computeHookMask(runner.findHooks()));
  requestHandlers[protocol.OPCODE_OBSERVE] = runner.reportTurn;
  requestHandlers[protocol.OPCODE_ACT] = runner.computeResponse;
  requestHandlers[protocol.OPCODE_PAINT] = runner.drawShapes;
}

/** Handles the request in `numberBuffer`. */
export function dispatchRequest(): void {
  requestHandlers[readOpcode()]?.();
}

installGlobals();
