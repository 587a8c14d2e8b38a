/**
 * My bots: names, persistence, records, export and import, with storage available, blocked and
 * full.
 */

import { ArenaPageObject } from "./arena.ts";
import { expect, getCliResults, test } from "./fixtures.ts";
import { blockStorage, exhaustQuota } from "./storage.ts";

async function saveAda(arena: ArenaPageObject): Promise<void> {
  await arena.openSetup({ bots: ["linear", "walls"], rounds: 3 });
  const card = arena.getCard("A");
  await arena.enterText(card.getByLabel("Name"), "Ada");
  await card.getByLabel("Colour").fill("#aa33cc");
  await arena.enterText(arena.getNumberInput("bots[0].drive.distance"), "250");
  await arena.clickButton("Save to My bots", card);
}

test("a saved bot persists after its tab closes, and its record counts each battle once", async ({
  arena,
  context,
  site,
}) => {
  await saveAda(arena);
  await arena.finishBattle();
  await arena.clickButton("Again", arena.results);
  await arena.finishBattle();
  const scorePercent = getCliResults(await arena.getShareLink()).results[0]?.percent ?? Number.NaN;
  await arena.page.close();

  const laterArena = new ArenaPageObject(await context.newPage());
  await laterArena.page.goto(site);
  await laterArena.clickButton("My bots");
  const cells = laterArena.page
    .getByRole("dialog")
    .getByRole("row", { name: "walls" })
    .getByRole("cell");
  const [wins, losses] = scorePercent > 50 ? ["1", "0"] : ["0", "1"];
  await expect(cells).toHaveText(["1", wins, losses, `${scorePercent.toFixed(1)}%`]);
  await laterArena.clickButton("Play as B");
  await expect(laterArena.getCard("B").getByLabel("Name")).toHaveValue("Ada");
  await expect(laterArena.getCard("B").getByLabel("Colour")).toHaveValue("#aa33cc");
  await expect(laterArena.getNumberInput("bots[1].drive.distance")).toHaveValue("250");
});

test("bots round-trip through export and import, and an invalid file is rejected", async ({
  arena,
  page,
}) => {
  await saveAda(arena);
  await arena.finishBattle();
  await arena.clickButton("My bots");
  const dialog = page.getByRole("dialog");
  const entry = await dialog.getByRole("listitem").innerText();
  const file = await arena.downloadText("Export all");
  await arena.clickButton("Delete Ada");
  await expect(dialog).toContainText("No bots yet");

  const cases: [text: string, message: RegExp][] = [
    ["<html>", /not JSON.*Export/s],
    ['{"bots": ["walls", "crazy"]}', /no saved bots/],
    [file.replace("250", "25000"), /Ada, drive\.distance.*outside the range/s],
  ];
  for (const [text, message] of cases) {
    await arena.uploadFile("Import", text);
    await expect(dialog.getByRole("alert")).toContainText(message);
    await expect(dialog).toContainText("No bots yet");
  }
  await arena.uploadFile("Import", file);
  await expect(dialog.getByRole("listitem")).toHaveText(entry, { useInnerText: true });
  await arena.uploadFile("Import", file.replace("250", "300"));
  await expect(dialog.getByRole("heading", { level: 3 })).toHaveText([/^Ada from/, /^Ada 2 from/]);
});

const STORAGE_FAILURES = { blocked: blockStorage, full: exhaustQuota };

for (const [failureName, injectFailure] of Object.entries(STORAGE_FAILURES)) {
  test(`with storage ${failureName}, the page works and shows a warning`, async ({
    page,
    site,
  }) => {
    await page.addInitScript(injectFailure);
    await page.goto(site);
    const arena = new ArenaPageObject(page);
    await saveAda(arena);
    await expect(page.getByRole("status")).toContainText(`storage is ${failureName}`);
    await arena.clickButton("My bots");
    expect(await arena.downloadText("Export Ada")).toContain('"distance": 250');
    await page.keyboard.press("Escape");
    await expect(page).toHaveURL(await arena.getShareLink());
    await page.reload();
    await expect(arena.getNumberInput("bots[0].drive.distance")).toHaveValue("250");
  });
}
