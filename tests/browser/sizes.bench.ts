/**
 * The sizes table of `cargo xtask bench`: each interface with its smallest and largest inputs.
 *
 * Where an operation is timed at two sizes, the time ratio may be at most twice the size ratio.
 * Quadratic cost exceeds that budget.
 */

import { readFileSync } from "node:fs";
import type { JSHandle, Page } from "@playwright/test";
import type { Setup } from "../../www/src/embed/wavebreak.ts";
import { ArenaPageObject } from "./arena.ts";
import {
  type BenchmarkRow,
  computeMedian,
  measurePaintLatencyMs,
  recordPaintTimes,
  writeReport,
} from "./benchmark-helpers.ts";
import { expect, runCli, test, type WavebreakModule } from "./fixtures.ts";
import { LabPageObject } from "./lab.ts";
import { exposeWasmMemory } from "./memory.ts";
import { profileMainThread } from "./trace.ts";

const PLAYBACK_DURATION_MS = 4000;
const createSquareField = (side: number) => ({ width: side, height: side });
const MELEE: Setup = {
  bots: Array(20).fill("champion"),
  field: createSquareField(1000),
  rounds: 3,
};
const LONG_DUEL: Setup = { bots: ["xander", "tree"], rounds: 350 };
const FIELD_CASES: [name: string, setup: Setup][] = [
  ["20 champions", MELEE],
  ["The smallest field", { bots: ["champion", "xander"], field: createSquareField(400) }],
  ["The largest field", { bots: ["champion", "xander"], field: createSquareField(5000) }],
];

const rows: BenchmarkRow[] = [];
const addRow = (name: string, value: number, unit: string, max?: number) =>
  rows.push({ name, value, unit, max });
const addLongestTaskRow = (name: string, durationMs: number) =>
  addRow(`${name}: longest task`, durationMs, "ms", 50);

test.beforeEach(() => test.setTimeout(0));
test.afterAll(() => writeReport(rows));

async function measureMs(operation: () => unknown): Promise<number> {
  const startMs = performance.now();
  await operation();
  return performance.now() - startMs;
}

/**
 * Adds rows for the duration of `operation` and for its longest main-thread task. Returns the
 * duration in milliseconds.
 */
async function addDurationRows(
  page: Page,
  name: string,
  operation: () => Promise<unknown>,
): Promise<number> {
  let elapsedMs = 0;
  const { longestTaskMs } = await profileMainThread(page, async () => {
    elapsedMs = await measureMs(operation);
  });
  addRow(name, elapsedMs / 1000, "s");
  addLongestTaskRow(name, longestTaskMs);
  return elapsedMs;
}

function createRumbleJob(botCount: number) {
  const createBot = (_: unknown, index: number) => ({
    preset: ["linear", "circular", "guess-factor", "walls"][index % 4],
    name: `Bot ${index}`,
    gun: { power: (50 + index) / 100 },
  });
  return {
    job: "rumble",
    bots: Array.from({ length: botCount }, createBot),
    battles: 1,
    rounds: 5,
  };
}

function recordReplay(roundCount: number): string {
  const path = test.info().outputPath(`${roundCount}.json.gz`);
  runCli("battle", "walls", "tree", `--rounds=${roundCount}`, "--record", path);
  return path;
}

test("CLI timings", async () => {
  const measureCliMs = async (repeatCount: number, ...args: string[]) => {
    const times = [];
    for (let repeat = 0; repeat < repeatCount; repeat++)
      times.push(await measureMs(() => runCli(...args)));
    return computeMedian(times);
  };
  const melee = JSON.stringify(MELEE);
  addRow(
    "CLI: start, and one round",
    await measureCliMs(9, "battle", "walls", "crazy", "--rounds=1"),
    "ms",
  );
  addRow("CLI: the link of 20 champions", await measureCliMs(9, "link", melee), "ms");
  addRow("CLI: three rounds of them", await measureCliMs(3, "battle", melee), "ms");
  const pairs: [name: string, small: string[], large: string[], sizeRatio: number][] = [
    [
      "350 rounds, xander v tree",
      ["battle", "xander", "tree"],
      ["battle", JSON.stringify(LONG_DUEL)],
      10,
    ],
    ["a replay of 350 rounds", ["battle", recordReplay(35)], ["battle", recordReplay(350)], 10],
    [
      "a rumble of 100",
      ["lab", JSON.stringify(createRumbleJob(32))],
      ["lab", JSON.stringify(createRumbleJob(100))],
      10,
    ],
  ];
  for (const [name, small, large, sizeRatio] of pairs) {
    const [smallMs, largeMs] = [await measureCliMs(3, ...small), await measureCliMs(1, ...large)];
    addRow(`CLI: ${name}`, largeMs / 1000, "s");
    addRow(`CLI: ${name}, over a tenth of it`, largeMs / smallMs, "times", 2 * sizeRatio);
  }
});

/**
 * Runs `setup` to completion, and returns its turn count and its duration in seconds. Runs in the
 * browser.
 */
async function timeBattle({ createBattle }: WavebreakModule, setup: string) {
  const startMs = performance.now();
  const battle = await createBattle(setup);
  const { turns } = await battle.run();
  battle.dispose();
  return { turns, seconds: (performance.now() - startMs) / 1000 };
}

function timeBattleInPage(wavebreak: JSHandle<WavebreakModule>, setup: object) {
  return wavebreak.evaluate(timeBattle, JSON.stringify(setup));
}

async function measureTurnsPerSecond(
  wavebreak: JSHandle<WavebreakModule>,
  setup: object,
): Promise<number> {
  const { turns, seconds } = await timeBattleInPage(wavebreak, setup);
  return turns / seconds;
}

test("module throughput", async ({ wavebreak }) => {
  const revision = readFileSync(new URL("../revision-1.json", import.meta.url), "utf8");
  const rates: [string, number][] = [];
  await timeBattleInPage(wavebreak, { bots: ["champion", "xander"] });
  for (const preset of Object.keys(JSON.parse(revision).presets)) {
    rates.push([
      preset,
      await measureTurnsPerSecond(wavebreak, { bots: [preset, "random-orbit"] }),
    ]);
  }
  rates.sort((a, b) => a[1] - b[1]);
  for (const [name, rate] of rates.slice(0, 3)) {
    addRow(`Module: ${name}, among the 3 slowest of ${rates.length} presets`, rate, "turns/s");
  }
  for (const [name, setup] of FIELD_CASES) {
    addRow(
      `Module: ${name.toLowerCase()}`,
      await measureTurnsPerSecond(wavebreak, setup),
      "turns/s",
    );
  }
  const oneRound = await timeBattleInPage(wavebreak, { ...LONG_DUEL, rounds: 1 });
  addRow("Module: create, and run one round of xander v tree", 1000 * oneRound.seconds, "ms");
});

test("module seek latency", async ({ wavebreak }) => {
  const measureSeeks = async ({ createBattle }: WavebreakModule, setup: string) => {
    const battle = await createBattle(setup);
    await battle.run();
    const slowest = { far: 0, back: 0 };
    for (let count = 1; count <= 10; count++) {
      for (const [kind, turn] of [
        ["far", 300],
        ["back", 299],
      ] as const) {
        const startMs = performance.now();
        await battle.seek(1 + ((count * 16) % 35), turn);
        slowest[kind] = Math.max(slowest[kind], performance.now() - startMs);
      }
    }
    return slowest;
  };
  const { far, back } = await wavebreak.evaluate(
    measureSeeks,
    JSON.stringify({ ...MELEE, rounds: 35 }),
  );
  addRow("Module: slowest of 10 seeks in 35 rounds of 20 champions", far, "ms", 100);
  addRow("Module: then a step back from turn 300", back, "ms", 100);
});

test("module memory usage", async ({ page, site, openHostPage }) => {
  await exposeWasmMemory(page);
  const measureCost = async (rounds: number) => {
    await openHostPage("");
    const wavebreak = await page.evaluateHandle<WavebreakModule>(`import("${site}wavebreak.js")`);
    const { seconds } = await timeBattleInPage(wavebreak, { ...LONG_DUEL, rounds });
    return { seconds, bytes: await page.evaluate<number>("wasmMemory.buffer.byteLength") };
  };
  const [defaultCost, longCost] = [await measureCost(35), await measureCost(350)];
  addRow("Module: 350 rounds", longCost.seconds, "s");
  addRow("Module: 350 rounds, over 35", longCost.seconds / defaultCost.seconds, "times", 20);
  addRow("Module: memory for 350 rounds", longCost.bytes / 1e6, "MB");
  addRow("Module: memory for 350 rounds, over 35", longCost.bytes / defaultCost.bytes, "times", 10);
});

async function addPlaybackRows(page: Page, name: string): Promise<void> {
  const { framesPerSecond, longestTaskMs } = await profileMainThread(page, () =>
    page.waitForTimeout(PLAYBACK_DURATION_MS),
  );
  rows.push({ name: `${name}: frames a second`, value: Math.round(framesPerSecond), min: 60 });
  addLongestTaskRow(name, longestTaskMs);
}

test("figure load time and frame rate", async ({ page, site, openHostPage }) => {
  await recordPaintTimes(page);
  const body = `<script type="module" src="${site}wavebreak.js"></script>
    <div style="width: 640px" data-wavebreak='${JSON.stringify(MELEE)}'></div>`;
  let firstPaintMs = 0;
  const loading = await profileMainThread(page, async () => {
    await openHostPage(body);
    firstPaintMs = Number(
      await (await page.waitForFunction(() => window.paintTimes.first)).jsonValue(),
    );
  });
  addRow("Figure of 20 champions: first frame", firstPaintMs, "ms", 1000);
  addLongestTaskRow("Figure of 20 champions, loading", loading.longestTaskMs);
  await addPlaybackRows(page, "Figure of 20 champions, playing");
});

for (const [name, setup] of FIELD_CASES) {
  test(`the page, with ${name}`, async ({ firstVisitPage: arena, page }) => {
    await arena.pausePlayback();
    const link = runCli("link", JSON.stringify(setup)).trim();
    await addDurationRows(page, `${name}, opening the link`, async () => {
      await page.evaluate((link) => location.assign(link), link);
      await expect(arena.getCard("A").getByRole("heading").first()).toContainText("champion");
      await page.waitForTimeout(500);
    });
    await addPlaybackRows(page, `${name}, playing`);
  });
}

test("the page, with a long battle", async ({ page, site }) => {
  await recordPaintTimes(page);
  await page.goto(site);
  const arena = new ArenaPageObject(page);
  await arena.openSetup(LONG_DUEL);
  const roundInput = page.getByRole("spinbutton", { name: "Round", exact: true });
  await addDurationRows(page, "To round 350", () =>
    measurePaintLatencyMs(roundInput, "change", [350]),
  );
  const seekTimesMs = [];
  for (let seek = 1; seek <= 20; seek++) {
    seekTimesMs.push(await measurePaintLatencyMs(roundInput, "change", [1 + ((seek * 151) % 350)]));
    await page.waitForTimeout(100);
  }
  addRow("Slowest of 20 seeks in those 350 rounds", Math.max(...seekTimesMs), "ms", 100);

  await arena.seekToTurn(120, 50);
  await arena.openInspector("B", "Tree");
  await arena.clickButton("Enlarge", arena.getCard("B"));
  await expect(page.getByRole("region", { name: "Enlarged inspector" })).toContainText(
    /\d,\d+ leaves/,
  );
  await arena.clickButton("Play");
  await addPlaybackRows(page, "A tree of over 1,000 leaves, enlarged");
});

test("the page, with a long replay", async ({ firstVisitPage: arena, page }) => {
  await arena.pausePlayback();
  const path = recordReplay(350);
  await arena.clickButton("Open");
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    arena.clickButton("Setup or replay file"),
  ]);
  await addDurationRows(page, "Opening a replay of 350 rounds", async () => {
    await chooser.setFiles(path);
    await page.waitForFunction(() => !document.querySelector("dialog[open]"), null, {
      polling: 50,
    });
  });
});

test("the lab, with a rumble of 100 bots", async ({ page, site }) => {
  const lab = new LabPageObject(page, site);
  const waitForText = (selector: string, text: string) =>
    page.waitForFunction(
      ([selector = "", text = ""]) => document.querySelector(selector)?.textContent?.includes(text),
      [selector, text],
      { polling: 100, timeout: 0 },
    );
  const link = runCli("lab", JSON.stringify(createRumbleJob(100)), "--link", "--base", site).trim();
  await lab.openPage();
  await page.goto("about:blank");
  await addDurationRows(page, "A rumble of 100, opening the link", async () => {
    await page.goto(link);
    await waitForText("body", "Bot 99");
  });
  await addDurationRows(page, "A rumble of 100, running", async () => {
    await page.evaluate(() => document.getElementById("run")?.click());
    await waitForText(".results [role=status]", "Done");
    await page.waitForTimeout(1000);
  });
});
