/** Lab reports do not depend on how battles are distributed among workers, canceled or retried. */

import type { Page } from "@playwright/test";
import { expect, runCli, test } from "./fixtures.ts";
import { LabPageObject } from "./lab.ts";

const RUMBLE = {
  job: "rumble",
  bots: ["walls", "crazy", "knn", "basic-surfer"],
  battles: 2,
  rounds: 2,
};
const BASE_JOB = { bots: ["guess-factor"], against: ["walls", ["crazy", "spinner"]], rounds: 1 };
const parameters = [{ path: "gun.power" }, { path: "gun.targeter.bins" }];
const JOBS = [
  RUMBLE,
  { ...RUMBLE, size: 3 },
  { ...BASE_JOB, job: "challenge", rounds: 3, curve: true },
  { ...BASE_JOB, job: "compare", bots: ["linear", "circular"], seasons: 8 },
  { ...BASE_JOB, job: "sweep", parameters, steps: 2 },
  { ...BASE_JOB, job: "tune", parameters, generations: 4, confirm: 6 },
];

const getCliReport = (job: object) => runCli("lab", JSON.stringify(job), "--json");

test("the reports of 1, 2 and 8 workers are byte-identical to the CLI's", async ({
  page,
  site,
}) => {
  const lab = new LabPageObject(page, site);
  for (const job of JOBS) {
    const expectedReport = getCliReport(job);
    // Only tuning chooses battles based on earlier outcomes, so the rumble represents the other job
    // types.
    for (const workerCount of job === RUMBLE || job.job === "tune" ? [1, 2, 8] : [2]) {
      await lab.openPage(job);
      await lab.setNumber("Workers", workerCount);
      await lab.runJob();
      expect(await lab.downloadText("JSON"), `${job.job} with ${workerCount} workers`).toBe(
        expectedReport,
      );
    }
  }
});

declare global {
  interface Window {
    /** The battle requests that have been posted to workers. */
    postedRequests: object[];
  }
}

/**
 * Makes selected battles crash their worker or terminate it silently. The keys of `faults` are
 * 1-based request numbers.
 */
async function injectWorkerFaults(
  page: Page,
  faults: Record<number, "crash" | "terminate">,
): Promise<void> {
  await page.addInitScript((faults) => {
    window.postedRequests = [];
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (request: object) {
      const fault = faults[window.postedRequests.push(request)];
      if (fault === "terminate") this.terminate();
      else postMessage.call(this, fault === "crash" ? { ...request, input: "{" } : request);
    };
  }, faults);
}

test("when a worker crashes or terminates, only its battle is retried", async ({ page, site }) => {
  await injectWorkerFaults(page, { 2: "crash", 7: "terminate" });
  await page.clock.install();
  const lab = new LabPageObject(page, site);
  await lab.openPage(RUMBLE);
  await lab.setNumber("Workers", 2);
  await lab.clickButton("Run");
  await expect(lab.status).toContainText(/11 of 12|Done/);
  await page.clock.runFor(21_000);
  await lab.waitUntilDone();
  expect(await lab.downloadText("JSON")).toBe(getCliReport(RUMBLE));
  expect(await page.evaluate(() => window.postedRequests.length)).toBe(14);
});

test("a battle that crashes its worker on every attempt is reported and excluded", async ({
  page,
  site,
}) => {
  await injectWorkerFaults(page, { 1: "crash", 2: "crash", 3: "crash" });
  const lab = new LabPageObject(page, site);
  await lab.openPage(RUMBLE);
  await lab.setNumber("Workers", 1);
  await lab.runJob();
  await expect(lab.results).toContainText(
    /Unfinished and not scored: .* seed \d+: 3 workers failed/,
  );
});

test("results appear incrementally, and a canceled job resumes with the remaining battles", async ({
  page,
  site,
}) => {
  await injectWorkerFaults(page, { 6: "terminate" });
  // Disables the worker watchdog, so that the job stays at five battles however slowly this test
  // runs.
  await page.addInitScript("setInterval = () => 0");
  const lab = new LabPageObject(page, site);
  await lab.openPage(RUMBLE);
  await lab.setNumber("Workers", 1);
  await lab.clickButton("Run");
  await expect(lab.status).toContainText("5 of 12 battles");
  await expect(lab.getTable("Pairings").getByTitle(": ")).toHaveCount(10);
  await lab.clickButton("Cancel");
  await expect(lab.status).toContainText("Stopped at 5 of 12");
  await expect.poll(() => page.workers().length).toBe(0);
  await lab.runJob();
  expect(await lab.downloadText("JSON")).toBe(getCliReport(RUMBLE));
  expect(await page.evaluate(() => window.postedRequests.length)).toBe(13);
});
