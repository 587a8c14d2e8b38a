/** Measures the page's memory usage across battle restarts. */

import type { Page } from "@playwright/test";
import type { ArenaPageObject } from "./arena.ts";

export interface MemoryUsage {
  /** In bytes. Wasm memory never shrinks, so this is the peak usage. */
  wasmBytes: number;
  heapBytes: number;
  domNodeCount: number;
}

/** Exposes the wasm memory as `window.wasmMemory`. Call it before the page loads. */
export async function exposeWasmMemory(page: Page): Promise<void> {
  await page.addInitScript(() => {
    const instantiate = WebAssembly.instantiateStreaming;
    WebAssembly.instantiateStreaming = async (...args) => {
      const instantiated = await instantiate(...args);
      Object.assign(window, { wasmMemory: instantiated.instance.exports.memory });
      return instantiated;
    };
  });
}

/**
 * Restarts the battle `restartCount` times by moving a slider back and forth, and returns the
 * memory usage. Each restart seeks to the same turn.
 */
export async function measureMemoryAfterRestarts(
  arena: ArenaPageObject,
  restartCount: number,
): Promise<MemoryUsage> {
  const slider = arena.getCard("B").getByRole("slider", { name: "Distance" }).first();
  for (let restartIndex = 0; restartIndex < restartCount; restartIndex++) {
    await slider.press(restartIndex % 20 < 10 ? "ArrowRight" : "ArrowLeft");
    await arena.waitUntilReady();
  }
  const devTools = await arena.page.context().newCDPSession(arena.page);
  await devTools.send("HeapProfiler.collectGarbage");
  const { usedSize: heapBytes } = await devTools.send("Runtime.getHeapUsage");
  const { nodes: domNodeCount } = await devTools.send("Memory.getDOMCounters");
  return {
    wasmBytes: await arena.page.evaluate<number>("wasmMemory.buffer.byteLength"),
    heapBytes,
    domNodeCount,
  };
}
