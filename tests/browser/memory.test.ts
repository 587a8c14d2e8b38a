/** A replaced battle leaks no memory. */

import { ArenaPageObject } from "./arena.ts";
import { expect, test } from "./fixtures.ts";
import { exposeWasmMemory, measureMemoryAfterRestarts } from "./memory.ts";

test("memory usage is constant over 200 restarts", async ({ page, site }) => {
  await exposeWasmMemory(page);
  const arena = await ArenaPageObject.loadUrl(page, site);
  await arena.openSetup({ bots: ["knn", "tree"], rounds: 2 }, 1, 200);
  const before = await measureMemoryAfterRestarts(arena, 40);
  const after = await measureMemoryAfterRestarts(arena, 200);
  // One of these battles uses about 1 MB, so leaking even a few would exceed these limits.
  expect(after.wasmBytes - before.wasmBytes).toBeLessThan(2e6);
  expect(after.heapBytes - before.heapBytes).toBeLessThan(2e6);
  expect(after.domNodeCount - before.domNodeCount).toBeLessThan(100);
});
