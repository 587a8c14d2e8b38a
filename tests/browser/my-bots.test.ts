/** My bots retains every bot through double clicks, a second tab, reloads and storage failures. */

import { expect, getCliResults, test } from "./fixtures.ts";
import {
  DISTANCE_PATH,
  expectBotNames,
  exportDistances,
  getRecordCells,
  getSaveButton,
  openBot,
  openSecondTab,
  restoreFromTrash,
  saveBot,
} from "./my-bots.ts";
import { exhaustQuota, restoreQuota, stallTransactions } from "./storage.ts";

test("a double click on Delete deletes one bot", async ({ arena }) => {
  for (const name of ["Ada", "Bob", "Cy", "Di"]) await saveBot(arena, name);
  await arena.clickButton("My bots");
  await arena.getButton("Delete Bob").dblclick({ delay: 40 });
  await expectBotNames(arena, ["Ada", "Cy", "Di"]);
  await arena.clickButton("Put it back");
  await expectBotNames(arena, ["Ada", "Cy", "Di", "Bob"]);
});

test("deleted and replaced bots can be restored after a reload", async ({ arena, page }) => {
  await saveBot(arena, "Ada", 250);
  await saveBot(arena, "Ada", 300);
  await saveBot(arena, "Bob", 350);
  await arena.clickButton("My bots");
  await arena.clickButton("Delete Bob");
  await page.reload();
  await arena.clickButton("My bots");
  await restoreFromTrash(arena, "Bob");
  await arena.clickButton("Erase Ada permanently");
  await expect(arena.getButton("Restore Ada")).toHaveCount(0);
  await arena.clickButton("Put it back");
  await restoreFromTrash(arena, "Ada");
  expect(await exportDistances(arena)).toEqual({ Ada: 300, "Ada 2": 250, Bob: 350 });
});

test("a bot that Import replaces can be restored", async ({ arena }) => {
  await saveBot(arena, "Ada");
  await arena.finishBattle();
  await arena.clickButton("My bots");
  const file = JSON.parse(await arena.downloadText("Export all"));
  file.bots[0].counted = ["first", "second"];
  file.bots[0].record = [{ opponent: "crazy", battles: 2, wins: 2, losses: 0, shares: 120 }];
  await arena.uploadFile("Import", JSON.stringify(file));
  await expect(getRecordCells(arena)).toHaveText(["crazy", "2", "2", "0", "60.0%"]);
  await restoreFromTrash(arena, "Ada");
  await expect(arena.page.getByRole("dialog").getByRole("rowheader")).toHaveText([
    "crazy",
    "walls",
  ]);
});

test("Import reports what it added, numbered, updated and skipped", async ({ arena, page }) => {
  await saveBot(arena, "Ada", 250);
  await arena.clickButton("My bots");
  const file = JSON.parse(await arena.downloadText("Export all"));
  const expectImportMessage = async (message: string) => {
    await arena.uploadFile("Import", JSON.stringify(file));
    await expect(page.getByRole("dialog").locator("[aria-live]")).toHaveText(message);
  };
  await expectImportMessage("Skipped 1 bot that you already have.");
  file.bots[0].bot.drive.distance = 300;
  await expectImportMessage("Imported 1 bot. Numbered because the name is taken: Ada 2.");
  await expectImportMessage("Skipped 1 bot that you already have.");
  file.bots[0].counted = ["first"];
  file.bots[0].record = [{ opponent: "crazy", battles: 1, wins: 1, losses: 0, shares: 60 }];
  await expectImportMessage("Updated the record of 1 bot.");
  expect(await exportDistances(arena)).toEqual({ Ada: 250, "Ada 2": 300 });
});

test("a double click on Save over a bot of the same name can be undone", async ({ arena }) => {
  await saveBot(arena, "Ada", 250);
  await arena.enterText(arena.getNumberInput(DISTANCE_PATH), "300");
  await getSaveButton(arena).dblclick({ delay: 40 });
  await expect(arena.getButton("Put it back")).toBeVisible();
  await getSaveButton(arena).click();
  await arena.clickButton("Put it back");
  await arena.clickButton("My bots");
  expect(await exportDistances(arena)).toEqual({ Ada: 250 });
});

test("Save receives the click that ends typing", async ({ arena }) => {
  await saveBot(arena, "Ada", 250);
  await arena.getCard("A").getByLabel("Name").fill("Bob");
  await getSaveButton(arena).click({ delay: 100 });
  await expect(arena.page.locator(".toast")).toContainText("Saved Bob");
  await arena.getNumberInput(DISTANCE_PATH).fill("300");
  await getSaveButton(arena).click({ delay: 100 });
  await arena.clickButton("My bots");
  expect(await exportDistances(arena)).toEqual({ Ada: 250, Bob: 300 });
});

test("Save reports a typed value that is invalid", async ({ arena, page }) => {
  await openBot(arena, "Ada");
  await arena.getNumberInput(DISTANCE_PATH).fill("25000");
  await getSaveButton(arena).click({ delay: 100 });
  await expect(page.locator(".toast")).toContainText(/Not saved.*25000/);
  await arena.clickButton("My bots");
  await expect(page.getByRole("dialog")).toContainText("No bots yet");
});

test("undoing a deletion keeps a newer bot of the same name from another tab", async ({
  arena,
  context,
}) => {
  await saveBot(arena, "Ada", 250);
  const otherTab = await openSecondTab(context, arena);
  await arena.clickButton("My bots");
  await arena.clickButton("Delete Ada");
  await saveBot(otherTab, "Ada", 300);
  await expectBotNames(arena, ["Ada"]);
  await arena.clickButton("Put it back");
  expect(await exportDistances(arena)).toEqual({ Ada: 300, "Ada 2": 250 });
});

test("undoing a replacement keeps a newer bot of the same name from another tab", async ({
  arena,
  context,
  page,
}) => {
  await saveBot(arena, "Ada", 250);
  const otherTab = await openSecondTab(context, arena);
  await openBot(otherTab, "Ada", 350);
  await arena.enterText(arena.getNumberInput(DISTANCE_PATH), "300");
  // Keeps the toast on the screen, however slow the other tab is.
  await page.evaluate(() => {
    const scheduleCallback = setTimeout;
    Object.assign(window, {
      setTimeout: (callback: () => void, delayMs: number) =>
        delayMs > 5000 ? 0 : scheduleCallback(callback, delayMs),
    });
  });
  await getSaveButton(arena).click();
  await expect(arena.getButton("Put it back")).toBeVisible();
  await getSaveButton(otherTab).click();
  await expect(arena.getButton("Save to My bots", arena.getCard("A"))).toBeVisible();
  await arena.clickButton("Put it back");
  await arena.clickButton("My bots");
  expect(await exportDistances(arena)).toEqual({ Ada: 350, "Ada 2": 250 });
});

test("a bot that could not be stored survives another tab's save", async ({
  arena,
  context,
  page,
}) => {
  const otherTab = await openSecondTab(context, arena);
  await page.evaluate(exhaustQuota);
  await saveBot(arena, "Ada");
  await expect(page.locator(".toast")).not.toContainText("Saved");
  await saveBot(otherTab, "Bob");
  await arena.clickButton("My bots");
  await expectBotNames(arena, ["Bob", "Ada"]);

  await restoreQuota(page);
  await saveBot(otherTab, "Cy");
  await otherTab.clickButton("My bots");
  await expectBotNames(otherTab, ["Bob", "Cy", "Ada"]);
  await expect(page.getByText("storage is full")).toHaveCount(0);
});

test("a save and its record survive a reload before the commit", async ({ arena, page }) => {
  await openBot(arena, "Ada");
  await arena.finishBattle();
  await stallTransactions(page);
  await getSaveButton(arena).click();
  await expect(arena.getButton("Saved in My bots")).toBeVisible();
  await expect(page.locator(".toast")).toHaveCount(0);
  for (let reloadCount = 0; reloadCount < 2; reloadCount++) {
    await page.reload();
    await arena.clickButton("My bots");
    await expect(getRecordCells(arena)).toHaveText(["walls", "1", /./, /./, /%/]);
    await expect
      .poll(() => page.evaluate(() => Object.keys(localStorage).join()))
      .not.toContain("pending");
  }
});

test("saving requests persistent storage", async ({ arena, page }) => {
  await page.evaluate(() => {
    navigator.storage.persist = async () => document.body.toggleAttribute("data-persisted", true);
  });
  await saveBot(arena, "Ada");
  await expect(page.locator("body")).toHaveAttribute("data-persisted");
});

test("a bot loaded into a finished battle gets a record, but slider positions add none", async ({
  arena,
  page,
}) => {
  await saveBot(arena, "Ada");
  await arena.openSetup({ bots: ["crazy", "circular"], rounds: 1 });
  await arena.finishBattle();
  await arena.clickButton("My bots");
  await arena.clickButton("Play as A");
  await arena.waitUntilReady();
  const slider = arena.getControl("bots[1].drive.distance").getByRole("slider");
  await slider.hover();
  await page.mouse.down();
  await slider.hover({ position: { x: 10, y: 5 } });
  await page.mouse.up();
  await arena.waitUntilReady();
  await arena.clickButton("My bots");
  await expect(getRecordCells(arena)).toHaveText(["circular", "1", /./, /./, /%/]);
});

test("a melee is recorded as one battle, separately from duels", async ({ arena }) => {
  const bots = [{ preset: "linear", name: "Ada" }, "walls", "crazy", "walls"];
  const setupJson = JSON.stringify({ bots, rounds: 1 });
  await arena.openSetup(setupJson);
  await getSaveButton(arena).click();
  await arena.finishBattle();
  const percents = getCliResults(JSON.parse(setupJson)).results.map(({ percent }) => percent);
  const [wins, losses] = percents[0] === Math.max(...percents) ? ["1", "0"] : ["0", "1"];
  await arena.clickButton("My bots");
  await expect(getRecordCells(arena)).toHaveText([
    "Melee: crazy, walls ×2",
    "1",
    wins,
    losses,
    `${percents[0]?.toFixed(1)}%`,
  ]);
});
