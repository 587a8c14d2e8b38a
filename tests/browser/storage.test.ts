/** The persistent store: the migration from release 0.1.0, its own format, and two tabs. */

import { readFileSync } from "node:fs";
import type { BrowserContext, Locator, Page } from "@playwright/test";
import { ArenaPageObject } from "./arena.ts";
import { expect, ROOT, test } from "./fixtures.ts";
import {
  expectBotNames,
  exportDistances,
  getRecordCells,
  openSecondTab,
  restoreFromTrash,
  saveBot,
} from "./my-bots.ts";
import { accessDatabase, exhaustQuota, openBlankPage } from "./storage.ts";

const readCorpusFile = (name: string) =>
  JSON.parse(readFileSync(new URL(`tests/corpus/${name}`, ROOT), "utf8"));

const LEGACY_ADA = readCorpusFile("bots-1.json").bots[0];

function createLegacyBot(name: string, distance: number): object {
  return {
    revision: 1,
    bot: { preset: "linear", name, drive: { distance } },
    record: [],
    counted: [],
  };
}

/** Writes `values` to `localStorage` from another tab, as release 0.1.0 does. */
async function writeLegacyValues(
  context: BrowserContext,
  site: string,
  values: object,
): Promise<void> {
  const page = await context.newPage();
  await openBlankPage(page, site);
  await page.evaluate((values) => {
    for (const [key, value] of Object.entries(values)) {
      localStorage.setItem(`wavebreak.${key}`, JSON.stringify(value));
    }
  }, values);
  await page.close();
}

const wrapBots = (...bots: object[]) => ({ wavebreak_bots: 1, bots });

function getCompletedLessons(page: Page): Locator {
  return page
    .getByRole("navigation")
    .getByRole("link")
    .filter({ has: page.getByRole("img", { name: "done" }) });
}

test.use({ reducedMotion: "reduce" });

test("two tabs migrate every legacy key once", async ({ context, page, site }) => {
  await writeLegacyValues(context, site, {
    bots: wrapBots(LEGACY_ADA),
    "bots.unread": wrapBots(createLegacyBot("Ada", 300), createLegacyBot("", 350)),
    preferences: { theme: "dark", angles: "classic", help: true, forecast: false },
    lessons: ["waves"],
  });
  const otherPage = await context.newPage();
  const [arena] = await Promise.all([
    ArenaPageObject.loadUrl(page, site),
    ArenaPageObject.loadUrl(otherPage, site),
  ]);
  await otherPage.goto(`${site}learn.html`);
  await expect
    .poll(async () => Object.keys(await accessDatabase(page)))
    .toEqual(expect.arrayContaining(["bots.1", "completed-lessons.1", "preferences.1"]));
  await page.evaluate(() => localStorage.clear());

  await page.reload();
  await expect(arena.getButton("Show help", arena.getCard("A"))).toHaveAttribute(
    "aria-pressed",
    "true",
  );
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
  await arena.clickButton("My bots");
  expect(await exportDistances(arena)).toEqual({ Ada: 250, "Ada 2": 300 });
  await expect(getRecordCells(arena)).toHaveText(["walls", "1", "1", "0", "96.3%"]);
  expect(await arena.downloadText("Download the data")).toContain('"distance":350');
  await otherPage.reload();
  await expect(getCompletedLessons(otherPage)).toHaveAttribute("href", "#waves");
});

test("later writes by a 0.1.0 tab are merged, and deleted bots stay deleted", async ({
  arena,
  context,
  page,
  site,
}) => {
  const [bob, cy] = [createLegacyBot("Bob", 300), createLegacyBot("Cy", 310)];
  await writeLegacyValues(context, site, { bots: wrapBots(LEGACY_ADA, bob, cy) });
  await saveBot(arena, "Di", 320);
  await arena.clickButton("Settings");
  await arena.clickButton("Dark");
  await arena.clickButton("My bots");
  await arena.clickButton("Delete Bob");
  await expectBotNames(arena, ["Ada", "Cy", "Di"]);

  const ada = {
    ...LEGACY_ADA,
    record: [{ opponent: "walls", battles: 2, wins: 1, losses: 1, shares: 120 }],
    counted: [...LEGACY_ADA.counted, "0123456789abcdef"],
  };
  await writeLegacyValues(context, site, {
    bots: wrapBots(ada, bob, createLegacyBot("Cy", 330), createLegacyBot("Di", 340)),
    preferences: { theme: "system", angles: "classic", help: true, forecast: false },
  });
  await expectBotNames(arena, ["Ada", "Cy", "Di", "Di 2"]);
  await page.reload();
  await expect(arena.getButton("Show help", arena.getCard("A"))).toHaveAttribute(
    "aria-pressed",
    "true",
  );
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
  await arena.clickButton("My bots");
  await expect(getRecordCells(arena)).toHaveText(["walls", "2", "1", "1", "60.0%"]);
  await restoreFromTrash(arena, "Cy");
  expect(await exportDistances(arena)).toEqual({
    Ada: 250,
    Cy: 330,
    "Cy 2": 310,
    Di: 320,
    "Di 2": 340,
  });
});

test("a migration that cannot be written is repeated on the next visit", async ({
  context,
  page,
  site,
}) => {
  await writeLegacyValues(context, site, { bots: wrapBots(LEGACY_ADA) });
  await page.addInitScript(exhaustQuota);
  const arena = await ArenaPageObject.loadUrl(page, site);
  await arena.clickButton("My bots");
  await expect(page.getByRole("dialog")).toContainText("storage is full");
  await expectBotNames(arena, ["Ada"]);
  await page.close();

  const laterArena = await ArenaPageObject.loadUrl(await context.newPage(), site);
  await laterArena.clickButton("My bots");
  await expectBotNames(laterArena, ["Ada"]);
});

test("the stored sample of the database and its write-ahead log opens", async ({
  context,
  page,
  site,
}) => {
  const sample = readCorpusFile("browser-storage-1.json");
  const arena = await ArenaPageObject.loadUrl(page, site);
  await accessDatabase(page, sample.indexedDB);
  await writeLegacyValues(context, site, sample.localStorage);
  await page.reload();
  await arena.clickButton("My bots");
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
  await expect(getRecordCells(arena)).toHaveText(["walls", "1", "1", "0", "96.3%"]);
  await restoreFromTrash(arena, "Bob");
  expect(await exportDistances(arena)).toEqual({ Ada: 250, Bob: 300, Cy: 350 });
  await page.goto(`${site}learn.html`);
  await expect(getCompletedLessons(page)).toHaveAttribute("href", "#waves");
});

test("two tabs keep each other's preferences", async ({ arena, context, page }) => {
  const otherTab = await openSecondTab(context, arena);
  await arena.clickButton("Settings");
  await arena.clickButton("Dark");
  await otherTab.clickButton("Show help", otherTab.getCard("A"));
  await page.reload();
  for (const tab of [arena, otherTab]) {
    await expect(tab.getButton("Show help", tab.getCard("A"))).toHaveAttribute(
      "aria-pressed",
      "true",
    );
    await expect(tab.page.locator("html")).toHaveAttribute("data-theme", "dark");
  }
});

test("two tabs keep each other's lesson progress", async ({ context, page, site }) => {
  const tabs = [
    { tab: page, lessonId: "waves", power: "1.5" },
    { tab: await context.newPage(), lessonId: "power", power: "0.3" },
  ];
  for (const { tab, lessonId } of tabs) await tab.goto(`${site}learn.html#${lessonId}`);
  for (const { tab, power } of tabs) {
    const goal = tab.getByRole("region", { name: "Goal" });
    await goal.scrollIntoViewIfNeeded();
    await goal.getByRole("slider", { name: /power/i }).fill(power);
    await expect(goal.getByText("Goal met.")).toBeVisible();
  }
  await page.reload();
  for (const { tab } of tabs) await expect(getCompletedLessons(tab)).toHaveCount(2);
});

test("each page applies the selected theme before its modules load", async ({
  arena,
  page,
  site,
}) => {
  await arena.clickButton("Settings");
  await arena.clickButton("Dark");
  await page.route("**/assets/*.js", (route) =>
    route.fulfill({ contentType: "text/javascript", body: "" }),
  );
  for (const name of ["lab", "learn", "index"]) {
    await page.goto(`${site}${name}.html`);
    await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
  }
});
