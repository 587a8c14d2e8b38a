/** Runs a script that is a targeter, a drive or a scenario, and validates its results. */

import {
  MAX_SPEED,
  SCRIPT_KIND_DRIVE,
  SCRIPT_KIND_SCENARIO,
  SCRIPT_KIND_TARGETER,
} from "../../generated/protocol.ts";
import { readNumber, writeResponse, writeResponseNumber } from "../buffer.ts";
import { recordShapes } from "../graphics.ts";
import { findFunction, findHooks, type Hooks, type ScriptFunction } from "../hooks.ts";
import { formatValue } from "../log.ts";
import type { BattleRules, ScriptRunner } from "../runner.ts";
import { LazyState, setFieldSize } from "./state.ts";
import { AIMED_WAVE_LENGTH, readAimedWave } from "./wave.ts";

/** An aimed wave, the enemy's id and the GuessFactor. */
const BROKEN_WAVE_LENGTH = AIMED_WAVE_LENGTH + 2;
/** The values of a broken wave, and the hit flag. */
const ENDED_WAVE_LENGTH = BROKEN_WAVE_LENGTH + 1;

/** The name of the function that a part must define, and the function that calls it. */
type MainFunctionSpec = [name: string, call: (mainFunction: ScriptFunction) => void];

const MAIN_FUNCTIONS: Record<number, MainFunctionSpec> = {
  [SCRIPT_KIND_TARGETER]: ["aim", callTargeter],
  [SCRIPT_KIND_DRIVE]: ["drive", callDrive],
  [SCRIPT_KIND_SCENARIO]: ["applies", callScenario],
};

export function createPartRunner(kind: number, rules: BattleRules): ScriptRunner {
  const [name, callMainFunction] = MAIN_FUNCTIONS[kind] as MainFunctionSpec;
  let mainFunction: ScriptFunction;
  let hooks: Hooks = {};
  setFieldSize(rules.fieldWidth, rules.fieldHeight);
  return {
    findHooks() {
      hooks = findHooks();
      // Not bound like a hook, because a bound function has no line number.
      const candidate = findFunction(name);
      if (!candidate)
        throw new TypeError(`The script does not define the required function ${name}.`);
      mainFunction = candidate;
      return hooks;
    },
    reportTurn: () => reportTurn(hooks),
    computeResponse: () => callMainFunction(mainFunction),
    drawShapes() {
      const state = new LazyState();
      recordShapes((graphics) => hooks.onPaint?.(graphics, state));
    },
  };
}

function reportTurn(hooks: Hooks): void {
  const state = new LazyState();
  for (let remaining = readNumber(); remaining > 0; remaining -= BROKEN_WAVE_LENGTH) {
    const wave = readAimedWave() as BrokenWave;
    wave.enemyId = readNumber();
    wave.guessFactor = readNumber();
    hooks.onWave?.(wave, state);
  }
  for (let remaining = readNumber(); remaining > 0; remaining -= ENDED_WAVE_LENGTH) {
    const wave = readAimedWave() as EndedWave;
    wave.enemyId = readNumber();
    const guessFactor = readNumber();
    wave.guessFactor = Number.isNaN(guessFactor) ? null : guessFactor;
    wave.hit = readNumber() === 1;
    hooks.onEnemyWave?.(wave, state);
  }
  hooks.onTurn?.(state);
}

function callTargeter(aim: ScriptFunction): void {
  const state = new LazyState();
  state.shot = readAimedWave();
  const heading = aim(state);
  if (heading !== null && !Number.isFinite(heading)) {
    throwResultError(
      aim,
      `aim returned ${formatValue(heading)}. Expected a heading in radians, or null to hold fire.`,
    );
  }
  writeResponseNumber((heading as number | null) ?? Number.NaN);
}

function callDrive(drive: ScriptFunction): void {
  const result = drive(new LazyState());
  if (typeof result !== "object" || result === null) {
    throwResultError(
      drive,
      `drive returned ${formatValue(result)}. Expected an object such as { ahead: 100, turn: 0.1 }.`,
    );
  }
  const command: Required<Steer> = { ahead: 0, turn: 0, maxVelocity: MAX_SPEED };
  for (const key in result) {
    const value = (result as Record<string, unknown>)[key];
    if (!(key in command))
      throwResultError(
        drive,
        `drive returned the unknown key "${key}". Expected ahead, turn or maxVelocity.`,
      );
    if (typeof value !== "number" || Number.isNaN(value))
      throwResultError(
        drive,
        `drive returned ${formatValue(value)} for ${key}. Expected a number.`,
      );
    command[key as keyof Steer] = value;
  }
  writeResponse([command.ahead, command.turn, command.maxVelocity], 0);
}

function callScenario(applies: ScriptFunction): void {
  const result = applies(new LazyState());
  if (result === undefined || Number.isNaN(result))
    throwResultError(applies, `applies returned ${result}. Expected true or false.`);
  writeResponseNumber(result ? 1 : 0);
}

/** Throws an error about the result of `scriptFunction`, located at that function's first line. */
function throwResultError(scriptFunction: ScriptFunction, message: string): never {
  const { lineNumber } = scriptFunction as { lineNumber?: number };
  throw Object.assign(new TypeError(message), { stack: `script:${lineNumber}` });
}
