/**
 * The lab stores the outcomes of completed battles, and never displays an outdated table as
 * current.
 */

import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { expectAccessible } from "./axe.ts";
import { test as base, expect, ROOT, runCli } from "./fixtures.ts";
import { LabPageObject } from "./lab.ts";
import { blockStorage } from "./storage.ts";

const RUMBLE = { job: "rumble", bots: ["walls", "crazy", "linear"], battles: 3, rounds: 1 };
const TUNE = {
  job: "tune",
  bots: ["linear"],
  against: ["walls"],
  parameters: [{ path: "gun.power" }],
  generations: 2,
  confirm: 6,
  rounds: 1,
};

declare global {
  interface Window {
    /** Counts a battle that is posted to a lab worker. */
    countPostedBattle(): Promise<void>;
    /** If set, the fault injected into each battle after the first `healthyBattleCount`. */
    workerFault?: { kind: "crash" | "hang"; healthyBattleCount: number };
  }
}

const test = base.extend<{ lab: LabPageObject; takeBattleCount: () => number }>({
  lab: ({ page, site }, use) => use(new LabPageObject(page, site)),

  /** Returns the number of battles that any tab has posted to a worker since the last call. */
  takeBattleCount: async ({ context }, use) => {
    let battleCount = 0;
    await context.exposeFunction("countPostedBattle", () => void battleCount++);
    await context.addInitScript(() => {
      if (!location.pathname.endsWith("lab.html")) return;
      const { postMessage } = Worker.prototype;
      Worker.prototype.postMessage = function (request: object) {
        const fault = window.workerFault;
        if (!fault || fault.healthyBattleCount-- > 0) {
          void window.countPostedBattle();
          postMessage.call(this, request);
        } else if (fault.kind === "crash") postMessage.call(this, { ...request, input: "{" });
      };
    });
    await use(() => {
      const count = battleCount;
      battleCount = 0;
      return count;
    });
  },
});

function getCliReport(job: object): string {
  return runCli("lab", JSON.stringify(job), "--json");
}

async function setWorkerFault(page: Page, fault: Window["workerFault"]): Promise<void> {
  await page.evaluate((fault) => Object.assign(window, { workerFault: fault }) && undefined, fault);
}

/** Waits until `lab` shows the complete report of `job`. */
async function expectReport(lab: LabPageObject, job: object): Promise<void> {
  const expected = getCliReport(job);
  await expect(lab.status).toContainText(`Done: ${JSON.parse(expected).planned} battles`);
  expect(await lab.downloadText("JSON")).toBe(expected);
}

/** Runs `operation` on the database's object store, and waits for the commit. */
async function updateDatabase(page: Page, operation: string): Promise<string[]> {
  return page.evaluate(`new Promise((resolve) => {
    indexedDB.open("wavebreak").onsuccess = ({ target: { result: connection } }) => {
      const transaction = connection.transaction("values", "readwrite");
      const store = transaction.objectStore("values");
      const request = store.getAllKeys(IDBKeyRange.bound("lab.outcomes/", "lab.outcomes0"));
      request.onsuccess = () => (${operation})(store, request.result);
      transaction.oncomplete = () => resolve(request.result);
    };
  })`);
}

test("results are restored after a reload, and after navigating to the arena and back", async ({
  lab,
  page,
  takeBattleCount,
}) => {
  await lab.openPage(RUMBLE);
  await lab.runJob();
  expect(takeBattleCount()).toBe(9);
  await page.reload();
  await expectReport(lab, RUMBLE);
  await page.getByRole("link", { name: "Arena" }).click();
  await expect(page.getByRole("img", { name: "The battlefield" })).toBeVisible();
  await page.goBack();
  await expect(lab.getTable("Ranking").getByRole("rowheader")).toHaveCount(3);
  await expectReport(lab, RUMBLE);
  await lab.form.getByRole("button", { name: "Run" }).dblclick();
  await expectReport(lab, RUMBLE);
  expect(takeBattleCount()).toBe(0);
});

test("a run that a reload interrupts continues with the missing battles", async ({
  lab,
  page,
  takeBattleCount,
}) => {
  await lab.openPage(RUMBLE);
  await setWorkerFault(page, { kind: "hang", healthyBattleCount: 4 });
  await lab.clickButton("Run");
  await expect(lab.status).toContainText("4 of 9 battles");
  page.once("dialog", (dialog) => void dialog.accept());
  await page.reload();
  await expect(lab.status).toContainText("Stopped at 4 of 9");
  await lab.runJob();
  await expectReport(lab, RUMBLE);
  expect(takeBattleCount()).toBe(9);
});

test("changing Battles or adding a contestant runs only the new battles", async ({
  lab,
  takeBattleCount,
}) => {
  await lab.openPage(RUMBLE);
  await lab.runJob();
  takeBattleCount();
  for (const battles of [1, 3]) {
    await lab.setNumber("Battles", battles);
    await lab.runJob();
    await expectReport(lab, { ...RUMBLE, battles });
  }
  expect(takeBattleCount()).toBe(0);
  await lab.form.getByLabel("Add to Bots").selectOption({ label: "tracker" });
  await lab.runJob();
  await expectReport(lab, { ...RUMBLE, bots: [...RUMBLE.bots, "tracker"] });
  expect(takeBattleCount()).toBe(9);
});

test("raising Confirm plays only the added seasons", async ({ lab, takeBattleCount }) => {
  await lab.openPage(TUNE);
  await lab.runJob();
  takeBattleCount();
  await lab.setNumber("Confirmation seasons", 8);
  await lab.runJob();
  await expectReport(lab, { ...TUNE, confirm: 8 });
  expect(takeBattleCount()).toBe(4);
});

test("two tabs reuse each other's battle outcomes", async ({
  lab,
  context,
  site,
  takeBattleCount,
}) => {
  const secondLab = new LabPageObject(await context.newPage(), site);
  await secondLab.openPage({ ...RUMBLE, battles: 4 });
  await lab.openPage(RUMBLE);
  await lab.runJob();
  await secondLab.runJob();
  await lab.setNumber("Battles", 4);
  await lab.runJob();
  await expectReport(lab, { ...RUMBLE, battles: 4 });
  expect(takeBattleCount()).toBe(12);
});

for (const job of [RUMBLE, TUNE]) {
  test(`Run retries the battles of a ${job.job} whose workers crashed`, async ({
    lab,
    page,
    takeBattleCount,
  }) => {
    const { planned } = JSON.parse(getCliReport(job));
    await lab.openPage(job);
    await setWorkerFault(page, { kind: "crash", healthyBattleCount: planned - 2 });
    await lab.runJob();
    await expect(lab.results).toContainText("3 workers failed");
    await setWorkerFault(page, undefined);
    await lab.runJob();
    await expectReport(lab, job);
    expect(takeBattleCount()).toBe(planned);
  });
}

test("a released link keeps its scores and its duels when a bot is added", async ({
  lab,
  page,
  site,
  takeBattleCount,
}) => {
  const link = readFileSync(new URL("tests/corpus/job-1-duels.txt", ROOT), "utf8").trim();
  await page.goto(`${site}lab.html${link}`);
  await lab.runJob();
  expect(await lab.downloadText("JSON")).toBe(runCli("lab", link, "--json"));
  takeBattleCount();
  await lab.form.getByLabel("Add to Bots").selectOption({ label: "spinner" });
  await lab.runJob();
  expect(await lab.downloadText("JSON")).toBe(runCli("lab", page.url(), "--json"));
  expect(takeBattleCount()).toBe(8);
});

test("outcomes of another build are not reused, and the oldest are deleted at the limit", async ({
  lab,
  page,
  takeBattleCount,
}) => {
  await lab.openPage(RUMBLE);
  await lab.runJob();
  takeBattleCount();
  const [chunkKey] = await updateDatabase(
    page,
    `(store, [key]) => {
      store.get(key).onsuccess = ({ target }) => store.put(target.result, key + "-other");
      store.delete(key);
      store.put("x".repeat(32_000_000), "lab.outcomes/2000");
    }`,
  );
  await page.reload();
  await lab.runJob();
  expect(takeBattleCount()).toBe(9);
  const chunkKeys = await updateDatabase(page, "() => {}");
  expect(chunkKeys).toEqual([`${chunkKey}-other`, expect.stringMatching(/\/worker-[\w-]+\.js$/)]);
});

test("with storage blocked, outcomes are reused within the tab and a warning is shown", async ({
  lab,
  page,
  takeBattleCount,
}) => {
  await page.addInitScript(blockStorage);
  await lab.openPage(RUMBLE);
  await lab.runJob();
  await expect(lab.results).toContainText("a reload will lose these results");
  await lab.setNumber("Battles", 4);
  await lab.runJob();
  expect(takeBattleCount()).toBe(12);
});

test("the table of an earlier job is labeled, also after a reload, and Run clears it", async ({
  lab,
  page,
  takeBattleCount,
}) => {
  await lab.openPage(RUMBLE);
  await lab.runJob();
  await lab.setNumber("Rounds", 2);
  await expect(lab.status).toHaveText("Results of an earlier job");
  await page.reload();
  await expect(lab.status).toHaveText("Results of an earlier job");
  await expect(lab.getTable("Pairings").getByTitle(": ")).toHaveCount(6);
  await expectAccessible(page, "outdated results", ["light", "dark"]);
  await setWorkerFault(page, { kind: "hang", healthyBattleCount: 0 });
  await lab.clickButton("Run");
  await expect(lab.status).toHaveText("0 of 9 battles");
  await expect(lab.getTable("Pairings").getByTitle(": ")).toHaveCount(0);
  expect(takeBattleCount()).toBe(9);
});

test("the arena's score is blank while an edit replays the battle", async ({ arena, page }) => {
  await arena.openSetup({ bots: ["walls", "crazy"], rounds: 1 });
  await arena.finishBattle();
  await page.locator("#open-rules").click();
  const rounds = arena.getNumberInput("rounds");
  await rounds.fill("10000");
  await rounds.press("Enter");
  await expect(page.getByRole("progressbar")).toBeVisible();
  await page.locator("#open-score").click();
  await expect(arena.results.getByRole("heading")).toHaveText("Replaying the battle…");
  await expect(arena.results.locator("tbody")).not.toContainText(/\d/);
  await expect(page.locator("#open-score")).not.toContainText("%");
  await arena.clickButton("Close", arena.results);
  await arena.clickButton("Stop here");
  await page.locator("#open-score").click();
  await expect(arena.results.getByRole("heading")).toContainText("The score after");
  await expect(page.locator("#open-score")).toContainText("%");
});
