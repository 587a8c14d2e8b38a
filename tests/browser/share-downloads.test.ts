/** Download file names, repeated clicks on save buttons, and the elements that transfer files. */

import type { Download, Page } from "@playwright/test";
import type { ArenaPageObject } from "./arena.ts";
import { expect, getCliResults, test } from "./fixtures.ts";
import { saveBot } from "./my-bots.ts";
import { openShareTab, readMarkup } from "./share-dialog.ts";

const DUEL = '{"bots": ["guess-factor", "walls"], "rounds": 3}';
const LONG_DUEL = '{"bots": ["guess-factor", "walls"], "rounds": 60}';

/** Presses the button called `label`, and returns the name of the file that it saves. */
async function downloadFileName(page: Page, label: string): Promise<string> {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: label, exact: true }).click(),
  ]);
  return download.suggestedFilename();
}

/** Saves a picture, checks that the markup refers to it, and returns its name. */
async function savePicture(arena: ArenaPageObject): Promise<string> {
  const dialog = await openShareTab(arena, "Picture");
  const fileName = await downloadFileName(arena.page, "Save the picture");
  expect(await readMarkup(dialog, "Markdown")).toContain(`(${fileName})`);
  expect(await readMarkup(dialog, "MediaWiki")).toContain(`File:${fileName}|`);
  await arena.clickButton("Close");
  return fileName;
}

test("pictures that differ in battle time, view or setup have different names", async ({
  arena,
}) => {
  await arena.openSetup(DUEL, 2, 120);
  const firstName = await savePicture(arena);
  expect(firstName).toMatch(/^wavebreak-guess-factor-v-walls-round-2-turn-120-[\da-f]{8}\.png$/);
  expect(await savePicture(arena)).toBe(firstName);
  const fileNames = [firstName];
  for (const changePicture of [
    () => arena.clickButton("One turn forwards"),
    () => arena.clickButton("Bot's eye", arena.getCard("A")),
    () => arena.enterText(arena.getNumberInput("bots[0].drive.distance"), "250"),
  ]) {
    await changePicture();
    fileNames.push(await savePicture(arena));
  }
  expect(new Set(fileNames).size).toBe(4);
});

test("long bot names leave a picture's name within 255 bytes", async ({ arena }) => {
  const bots = ["戦", "車"].map((character) => ({ name: character.repeat(60) }));
  await arena.openSetup({ bots }, 1, 5);
  const dialog = await openShareTab(arena, "Picture");
  const fileName = (await readMarkup(dialog, "Markdown")).match(/\((.*?\.png)\)/)?.[1] ?? "";
  expect(fileName).toContain("戦-round-1-turn-5-");
  expect(Buffer.byteLength(fileName)).toBeLessThanOrEqual(255);
});

test("setup, replay and HTML files of different setups have different names", async ({
  arena,
  page,
}) => {
  await arena.openSetup(DUEL);
  const fileNames = new Set<string>();
  for (const distance of ["250", "300"]) {
    await arena.enterText(arena.getNumberInput("bots[0].drive.distance"), distance);
    await arena.clickButton("Share");
    fileNames.add(await downloadFileName(page, "Setup file"));
    fileNames.add(await downloadFileName(page, "Replay file"));
    await arena.clickButton("Figure");
    fileNames.add(await downloadFileName(page, "Save as one HTML file"));
    await arena.clickButton("Close");
  }
  expect(fileNames.size).toBe(6);
});

test("the lab's command names the saved job file, which differs between jobs", async ({
  page,
  site,
}) => {
  await page.goto(`${site}lab.html`);
  const fileNames = new Set<string>();
  for (const roundCount of ["3", "4"]) {
    await page.getByRole("spinbutton", { name: "Rounds" }).fill(roundCount);
    await page.keyboard.press("Enter");
    await page.getByRole("button", { name: "Share" }).click();
    const fileName = await downloadFileName(page, "Save as a file");
    await expect(page.getByRole("dialog")).toContainText(`wavebreak lab ${fileName}`);
    fileNames.add(fileName);
    await page.keyboard.press("Escape");
  }
  expect(fileNames.size).toBe(2);
});

test("skeletons of a tree at different battle times have different names", async ({
  arena,
  page,
}) => {
  await arena.openSetup({ bots: ["tree", "oscillator"], rounds: 4 }, 1, 40);
  await arena.openInspector("A", "Tree");
  const firstName = await downloadFileName(page, "Save the skeleton");
  expect(firstName).toMatch(/^tree-gun-skeleton-[\da-f]{8}\.txt$/);
  await arena.seekToTurn(4, 40);
  expect(await downloadFileName(page, "Save the skeleton")).not.toBe(firstName);
});

test.describe("with the forecast on", () => {
  test.use({ hasForecast: true });

  test("a double click on More does not stop the added battles", async ({ arena }) => {
    const forecast = arena.getCard("A").getByRole("region", { name: "Forecast" });
    await arena.getButton("More", forecast).dblclick({ delay: 40, timeout: 120_000 });
    await expect(forecast.getByText("40 battles", { exact: true })).toBeVisible();
  });
});

test("a double click on a save button saves exactly one file", async ({ arena, page }) => {
  const downloads: Download[] = [];
  page.on("download", (download) => downloads.push(download));
  await arena.openSetup(LONG_DUEL);
  await arena.clickButton("Share");
  const cases = [
    ["Link", "Replay file", ".replay.json.gz"],
    ["Link", "Setup file", ".json"],
    ["Figure", "Save as one HTML file", ".html"],
    ["Picture", "Save the picture", ".png"],
  ] as const;
  for (const [tabName, label, extension] of cases) {
    await arena.clickButton(tabName);
    await arena.getButton(label).dblclick({ delay: 40 });
    await expect(
      page.getByRole("dialog").getByText(RegExp(`^Saved .*${extension}\\.$`)),
    ).toBeVisible();
  }
  await expect
    .poll(() => downloads.map((download) => download.suggestedFilename().replace(/^[^.]*/, "")))
    .toEqual(cases.map(([, , extension]) => extension));
  const replayPath = test.info().outputPath("battle.replay.json.gz");
  await downloads[0]?.saveAs(replayPath);
  expect(getCliResults(replayPath).fingerprint).toBe(getCliResults(LONG_DUEL).fingerprint);
});

test("a double click whose second press follows the download saves one file", async ({
  arena,
  page,
}) => {
  await saveBot(arena, "Ada");
  const fileNames: string[] = [];
  page.on("download", (download) => fileNames.push(download.suggestedFilename()));
  const doubleClickSlowly = async (label: string) => {
    await downloadFileName(page, label);
    await page.mouse.down({ clickCount: 2 });
    await page.mouse.up({ clickCount: 2 });
    // A second download has no event to wait for if it does not start.
    await page.waitForTimeout(1000);
    expect(fileNames.splice(0), label).toHaveLength(1);
  };
  await arena.clickButton("Share");
  for (const [tabName, label] of [
    ["Link", "Replay file"],
    ["Link", "Setup file"],
    ["Figure", "Save as one HTML file"],
    ["Picture", "Save the picture"],
  ] as const) {
    await arena.clickButton(tabName);
    await doubleClickSlowly(label);
  }
  await arena.clickButton("Close");
  await arena.clickButton("My bots");
  await doubleClickSlowly("Export all");
});

test("a later second press leaves a recording running, and Stop recording ends it", async ({
  arena,
  page,
}) => {
  await arena.openSetup({ bots: ["guess-factor", "walls"], rounds: 10_000 });
  await arena.clickButton("Share");
  const status = page.getByRole("dialog").getByRole("status");
  await arena.clickButton("Replay file");
  await expect(status).toContainText("Recording round");
  await page.mouse.down();
  await page.mouse.up();
  await page.keyboard.press("Enter");
  const statusText = await status.innerText();
  await expect(status).not.toHaveText(statusText);
  await expect(status).toContainText("Recording round");
  await arena.getButton("Stop recording").dblclick({ delay: 40 });
  await expect(status).toHaveText("Nothing was saved. The recording was stopped.");
  await expect(arena.getButton("Stop recording")).toHaveCount(0);
});

test("file inputs and download links are in the document when they are clicked", async ({
  arena,
  page,
}) => {
  // Only the click of an attached element reaches the document.
  const clickedTags = await page.evaluateHandle(() => {
    const tagNames: string[] = [];
    document.addEventListener("click", ({ target, isTrusted }) => {
      if (!isTrusted && target instanceof Element) tagNames.push(target.tagName);
    });
    return tagNames;
  });
  await arena.clickButton("Share");
  await downloadFileName(page, "Setup file");
  await arena.clickButton("Close");
  for (const opponent of ["walls", "spinner"]) {
    await arena.clickButton("Open");
    await arena.uploadFile("Setup or replay file", JSON.stringify({ bots: ["linear", opponent] }));
    await expect(page).toHaveTitle(RegExp(`linear v ${opponent}`));
    await expect(page.getByRole("dialog")).toHaveCount(0);
  }
  expect(await clickedTags.jsonValue()).toEqual(["A", "INPUT", "INPUT"]);
  await expect(page.locator("input[type=file]")).toHaveCount(1);
});
