/**
 * Measures the public `createBattle` and `run`, including checkpoints and time slicing, by the CPU
 * time of the tab's process.
 */

import type { JSHandle, Page } from "@playwright/test";
import { expect, type WavebreakModule } from "./fixtures.ts";

/** Long enough for the browser's optimizing compiler to finish. */
const WARM_UP_SECONDS = 2;

export async function timeBattles(
  page: Page,
  wavebreak: JSHandle<WavebreakModule>,
  setup: string,
  minSeconds: number,
) {
  const devTools = await page.context().newCDPSession(page);
  await devTools.send("Performance.enable");
  const getCpuSeconds = async () => {
    const { metrics } = await devTools.send("Performance.getMetrics");
    return metrics.find(({ name }) => name === "ProcessTime")?.value ?? Number.NaN;
  };

  await wavebreak.evaluate(runBattlesForDuration, { setup, seconds: WARM_UP_SECONDS });
  const startCpuSeconds = await getCpuSeconds();
  const turns = await wavebreak.evaluate(runBattlesForDuration, { setup, seconds: minSeconds });
  const seconds = (await getCpuSeconds()) - startCpuSeconds;

  expect(seconds).toBeGreaterThan(0);
  return { turns, seconds };
}

/**
 * Runs complete battles, with seeds from 1 upward, for at least `job.seconds`. Returns the total
 * turn count. Runs in the browser.
 */
async function runBattlesForDuration(
  { createBattle }: WavebreakModule,
  job: { setup: string; seconds: number },
) {
  const deadlineMs = performance.now() + 1000 * job.seconds;
  let turnCount = 0;
  for (let seed = 1; performance.now() < deadlineMs; seed++) {
    const battle = await createBattle({ ...JSON.parse(job.setup), seed });
    turnCount += (await battle.run()).turns;
    battle.dispose();
  }
  return turnCount;
}
