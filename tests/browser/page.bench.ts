/**
 * The page table of `cargo xtask bench`: measures the built page against its performance budgets.
 *
 * The battle is `xander` against `tree`, with every overlay enabled, the most expensive inspectors
 * open and the forecast running.
 */

import type { Browser } from "@playwright/test";
import { ArenaPageObject } from "./arena.ts";
import {
  type BenchmarkRow,
  computeMedian,
  computeQuantile,
  measurePaintLatencyMs,
  recordPaintTimes,
  writeReport,
} from "./benchmark-helpers.ts";
import { test } from "./fixtures.ts";
import { exposeWasmMemory, measureMemoryAfterRestarts } from "./memory.ts";
import { profileMainThread } from "./trace.ts";

const LOAD_COUNT = 5;
const PLAYBACK_DURATION_MS = 20_000;

test("page performance budgets", async ({ browser, page, site }) => {
  test.setTimeout(0);
  const rows: BenchmarkRow[] = [];
  const addRow = (name: string, value: number, unit: string, max: number) =>
    rows.push({ name, value, unit, max });

  await recordPaintTimes(page);
  await exposeWasmMemory(page);
  const arena = new ArenaPageObject(page);
  const loading = await profileMainThread(page, () =>
    page.goto(site).then(() => page.waitForTimeout(2000)),
  );
  await arena.openSetup({ bots: ["xander", "tree"] });
  const link = await arena.getShareLink();
  for (const letter of ["A", "B"]) {
    await arena.clickButton("Overlays", arena.getCard(letter));
    await arena.clickButton("All", arena.getCard(letter));
    await arena.clickButton("Parts", arena.getCard(letter));
  }

  const speed = page.getByLabel("Playback speed");
  await speed.selectOption("Infinity");
  await arena.clickButton("Play");
  const topSpeed = await profileMainThread(page, () =>
    page.waitForFunction(() => document.querySelector("code:not(.json-key *)"), undefined, {
      polling: 250,
      timeout: 0,
    }),
  );
  await arena.seekToTurn(30, 100);
  await arena.openInspector("A", "Neighbours");
  await arena.openInspector("B", "Tree");

  // At 2× speed, each frame simulates and renders a new turn.
  await speed.selectOption("2");
  await arena.clickButton("Play");
  const watching = await profileMainThread(page, () => page.waitForTimeout(PLAYBACK_DURATION_MS));
  await arena.pausePlayback();
  const scriptTimesMs = watching.scriptMsByFrame;
  const mean = scriptTimesMs.reduce((sum, ms) => sum + ms) / scriptTimesMs.length;
  rows.push({
    name: "Frames a second",
    value: Math.round(watching.framesPerSecond),
    unit: "",
    min: 60,
  });
  addRow("Script in a frame, mean", mean, "ms", 4);
  const computeP99 = (values: number[]) => computeQuantile(values, 0.99);
  addRow("Script in a frame, 99th percentile", computeP99(scriptTimesMs), "ms", 4);
  const scriptCpuP99Ms = computeP99(watching.scriptCpuMsByFrame);
  rows.push({
    name: "Script CPU time in a frame, 99th percentile",
    value: scriptCpuP99Ms,
    unit: "ms",
  });

  const seekTimesMs: number[] = [];
  const roundInput = page.getByRole("spinbutton", { name: "Round", exact: true });
  const seeking = await profileMainThread(page, async () => {
    for (let seek = 1; seek <= 35; seek++) {
      seekTimesMs.push(await measurePaintLatencyMs(roundInput, "change", [1 + ((seek * 16) % 35)]));
      await page.waitForTimeout(100);
      const turn = Math.floor((await arena.getGraphTurnCount()) * (0.05 + ((seek * 0.37) % 0.9)));
      seekTimesMs.push(await measurePaintLatencyMs(arena.scrubber, "input", [turn]));
    }
  });
  addRow(`Slowest of ${seekTimesMs.length} seeks`, Math.max(...seekTimesMs), "ms", 100);

  await arena.seekToTurn(10, 100);
  const slider = arena.getControl("bots[1].drive.distance").getByRole("slider");
  const dragValues = Array.from({ length: 60 }, (_, step) => 600 - 5 * step);
  const replays = { once: [] as number[], dragged: [] as number[] };
  const tweaking = await profileMainThread(page, async () => {
    for (let repeat = 0; repeat < 3; repeat++) {
      replays.dragged.push(await measurePaintLatencyMs(slider, "input", dragValues));
      await measurePaintLatencyMs(slider, "input", [400]);
      replays.once.push(await measurePaintLatencyMs(slider, "input", dragValues.slice(-1)));
    }
  });
  const [once, dragged] = [computeMedian(replays.once), computeMedian(replays.dragged)];
  rows.push({ name: "Replay to round 10 after one change", value: once, unit: "ms" });
  // This time would double if even one stale replay ran to completion first.
  addRow("The same after a drag through 60 values", dragged, "ms", Math.round(1.5 * once));

  for (const [name, { longestTaskMs }] of Object.entries({
    loading,
    watching,
    topSpeed,
    seeking,
    tweaking,
  })) {
    addRow(
      `Longest task while ${name === "topSpeed" ? "at top speed" : name}`,
      longestTaskMs,
      "ms",
      50,
    );
  }

  await arena.seekToTurn(1, 300);
  const before = await measureMemoryAfterRestarts(arena, 40);
  const after = await measureMemoryAfterRestarts(arena, 200);
  const growthBytes = after.wasmBytes + after.heapBytes - before.wasmBytes - before.heapBytes;
  addRow("Growth of memory over 200 restarts", growthBytes / 1e6, "MB", 2);
  await page.close();

  addRow(
    `First frame of a first visit, slowest of ${LOAD_COUNT}`,
    await measureColdLoadMs(browser, site),
    "ms",
    1000,
  );
  addRow(
    `First frame of a link, slowest of ${LOAD_COUNT}`,
    await measureColdLoadMs(browser, link),
    "ms",
    1000,
  );
  writeReport(rows);
});

/**
 * Returns the longest time to first paint of `LOAD_COUNT` loads of `url`, in milliseconds. Each
 * load uses a new profile with an empty cache.
 */
async function measureColdLoadMs(browser: Browser, url: string): Promise<number> {
  const firstPaintTimesMs: number[] = [];
  for (let load = 0; load < LOAD_COUNT; load++) {
    const page = await browser.newPage();
    await recordPaintTimes(page);
    await page.goto(url);
    firstPaintTimesMs.push(
      Number(await (await page.waitForFunction(() => window.paintTimes.first)).jsonValue()),
    );
    await page.close();
  }
  return Math.max(...firstPaintTimesMs);
}
