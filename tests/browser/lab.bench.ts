/**
 * The lab table of `cargo xtask bench`: tuning, the speedup of two cores over one, and a rumble of
 * 30 bots.
 */

import { writeReport } from "./benchmark-helpers.ts";
import { runCli, test } from "./fixtures.ts";
import { LabPageObject } from "./lab.ts";
import { profileMainThread } from "./trace.ts";

/**
 * Distinct surfers and segmented guns, as expensive to simulate as the middle row of the speed
 * table.
 */
const RUMBLE_BOTS = Array.from({ length: 30 }, (_, index) => {
  const [preset, power] = [index % 2 ? "segmented" : "basic-surfer", (12 + (index >> 1)) / 10];
  return { preset, name: `${preset} ${power}`, gun: { power } };
});
const RUMBLE = { job: "rumble", bots: RUMBLE_BOTS, battles: 1 };

/** Three bins, the maximum kernel width, and a half-life of one wave. */
const DEGRADED_BOT = {
  preset: "guess-factor",
  gun: { targeter: { bins: 3, distributer: { width: 8 }, half_life: 1 } },
};
const TUNE = {
  job: "tune",
  rules: "targeting",
  bots: [DEGRADED_BOT],
  parameters: ["bins", "distributer.width", "half_life"].map((key) => ({
    path: `gun.targeter.${key}`,
  })),
};

function timeCliJob(job: object, threadCount: number) {
  const startMs = performance.now();
  const text = runCli("lab", JSON.stringify(job), "--json", "--threads", String(threadCount));
  return { report: JSON.parse(text), seconds: (performance.now() - startMs) / 1000 };
}

test("lab performance budgets", async ({ page, site }) => {
  test.setTimeout(0);
  const tuning = timeCliJob(TUNE, 2);
  const bots = ["guess-factor", DEGRADED_BOT, tuning.report.bot];
  const validation = timeCliJob(
    { job: "challenge", rules: "targeting", bots, seed: 1_000_000, seasons: 50 },
    2,
  );
  const [baselineScore, degradedScore, tunedScore] = [0, 1, 2].map(
    (index) => validation.report.results[index].total.mean,
  );
  const [oneThreadSeconds = 0, twoThreadSeconds = 0] = [1, 2].map(
    (threadCount) => timeCliJob(RUMBLE, threadCount).seconds,
  );

  const lab = new LabPageObject(page, site);
  const timePageRumble = async (workerCount: number) => {
    await lab.openPage(RUMBLE);
    await lab.setNumber("Workers", workerCount);
    let seconds = 0;
    const { longestTaskMs } = await profileMainThread(page, async () => {
      seconds = await page.evaluate(timeRun);
    });
    return { seconds, longestTaskMs };
  };
  const [oneWorker, twoWorkers] = [await timePageRumble(1), await timePageRumble(2)];

  const rows = [
    { name: "Tuning a degraded gun, 2 threads", value: tuning.seconds, unit: "s", max: 60 },
    { name: "Points lost by the degradation", value: baselineScore - degradedScore },
    {
      name: "Points recovered, on other seeds",
      value: (100 * (tunedScore - degradedScore)) / (baselineScore - degradedScore),
      unit: "%",
      min: 90,
    },
    { name: "Rumble of 30 in the CLI, 2 threads", value: twoThreadSeconds, unit: "s" },
    {
      name: "Speed of 2 threads over 1",
      value: (100 * oneThreadSeconds) / twoThreadSeconds,
      unit: "%",
      min: 180,
    },
    { name: "Rumble of 30 in the page, 2 workers", value: twoWorkers.seconds, unit: "s", max: 60 },
    {
      name: "Speed of 2 workers over 1",
      value: (100 * oneWorker.seconds) / twoWorkers.seconds,
      unit: "%",
      min: 180,
    },
    {
      name: "Longest task of the page meanwhile",
      value: twoWorkers.longestTaskMs,
      unit: "ms",
      max: 50,
    },
  ];
  writeReport(rows);
});

/** Clicks Run, and returns the seconds until the status reads "Done". Runs in the browser. */
async function timeRun(): Promise<number> {
  const startMs = performance.now();
  document.getElementById("run")?.click();
  while (!document.querySelector(".results [role=status]")?.textContent?.startsWith("Done")) {
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
  return (performance.now() - startMs) / 1000;
}
