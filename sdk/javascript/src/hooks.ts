/** Looks up the functions that a script defines. */

import { HOOK_ENEMY_WAVE, HOOK_PAINT, HOOK_TURN, HOOK_WAVE } from "../generated/protocol.ts";

/** A function of the script. It may return any value. */
export type ScriptFunction = (...args: unknown[]) => unknown;

/** The script's optional functions, by name. */
export type Hooks = Record<string, ScriptFunction | undefined>;

/** The hooks that are reported to the host, with their bits in the hook mask. */
const MASK_BITS = [
  ["onTurn", HOOK_TURN],
  ["onWave", HOOK_WAVE],
  ["onEnemyWave", HOOK_ENEMY_WAVE],
  ["onPaint", HOOK_PAINT],
] as const;

/** Captured before the script runs, because a script may replace the global. */
const OriginalFunction = Function;

/**
 * Returns the global function `name`. Evaluates code, because a `const` declaration creates no
 * property of the global object.
 */
export function findFunction(name: string): ScriptFunction | undefined {
  return new OriginalFunction(`return typeof ${name} === "function" ? ${name} : undefined`)();
}

/** Returns the hooks in the mask and those in `extraNames`. As in Java, `this` has the API's methods. */
export function findHooks(extraNames: readonly string[] = []): Hooks {
  const hooks: Hooks = {};
  for (const name of [...MASK_BITS.map(([maskName]) => maskName), ...extraNames])
    hooks[name] = findFunction(name)?.bind(globalThis);
  return hooks;
}

export function computeHookMask(hooks: Hooks): number {
  return MASK_BITS.reduce((mask, [name, bit]) => (hooks[name] ? mask | bit : mask), 0);
}
