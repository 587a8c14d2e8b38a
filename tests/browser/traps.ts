/** Injects wasm traps for tests. */

/** Matches the console message of an uncaught trap. */
export const TRAP_MESSAGE = /Wavebreak's engine stopped/;

/**
 * Makes the next `count` calls from wasm to the built-in `className.prototype[methodName]` trap. As
 * after a panic, the stack is not unwound, so the battle stays borrowed. Runs in a page, a worker
 * or Node.
 */
export function injectWasmTrap([className, methodName, count = 1]: readonly [
  string,
  string,
  number?,
]): void {
  // (module (func (export "f") unreachable))
  const bytes = Uint8Array.from(atob("AGFzbQEAAAABBAFgAAADAgEABwUBAWYAAAoFAQMAAAs="), (character) =>
    character.charCodeAt(0),
  );
  const triggerTrap = new WebAssembly.Instance(new WebAssembly.Module(bytes)).exports
    .f as () => void;
  const { prototype } = Reflect.get(globalThis, className);
  const originalMethod = prototype[methodName];
  prototype[methodName] = function (...args: unknown[]) {
    if (new Error().stack?.includes("wasm-function")) {
      if (--count === 0) prototype[methodName] = originalMethod;
      triggerTrap();
    }
    return originalMethod.apply(this, args);
  };
}
