/** The outputs of the Share dialog, and opening links and replay files. */

import { readFileSync } from "node:fs";
import { fileURLToPath, pathToFileURL } from "node:url";
import { inflateRawSync } from "node:zlib";
import { ArenaPageObject } from "./arena.ts";
import { expectPlaying, getFigureCanvas } from "./doc-snippets.ts";
import { expect, getCliResults, ROOT, runCli, test } from "./fixtures.ts";

const MARKUP_NAME = `</script><u a='"'>&amp;]]|{{x}}`;
const DUEL = { bots: [{ preset: "guess-factor", name: MARKUP_NAME }, "walls"], rounds: 3 } as const;
const DUEL_JSON = JSON.stringify(DUEL);

async function downloadToFile(arena: ArenaPageObject, buttonName: string): Promise<string> {
  const [file] = await Promise.all([
    arena.page.waitForEvent("download"),
    arena.clickButton(buttonName),
  ]);
  const path = test.info().outputPath(file.suggestedFilename());
  await file.saveAs(path);
  return path;
}

async function openFile(arena: ArenaPageObject, path: string): Promise<void> {
  await arena.clickButton("Open");
  const [chooser] = await Promise.all([
    arena.page.waitForEvent("filechooser"),
    arena.clickButton("Setup or replay file"),
  ]);
  await chooser.setFiles(path);
}

test("a link restores its battle time and view, and is encoded as documented", async ({
  arena,
  context,
}) => {
  await arena.openSetup(DUEL_JSON, 2, 120);
  await arena.openInspector("A", "Log");
  await arena.clickButton("Bot's eye", arena.getCard("B"));
  const link = await arena.getShareLink(true);
  const otherTab = new ArenaPageObject(await context.newPage());
  await otherTab.page.goto(link);
  await otherTab.expectBattleTime(2, 120);
  await expect(otherTab.getCard("A").getByRole("group", { name: "Log inspector" })).toBeVisible();
  expect(await otherTab.getShareLink(true)).toBe(link);
  await expect(otherTab.page.getByText("goes differently")).toHaveCount(0);

  const dictionary = readFileSync(new URL("crates/core/src/formats/link/dictionary-1.txt", ROOT));
  const compressed = Buffer.from(new URL(link).hash.slice("#v1.".length), "base64url");
  const content = JSON.parse(inflateRawSync(compressed.subarray(0, -5), { dictionary }).toString());
  expect(content).toMatchObject({
    setup: { revision: 1, rounds: 3 },
    at: [2, 120],
    view: { eye: 1 },
  });
});

test("a link with a fingerprint mismatch opens and shows a warning", async ({
  arena,
  page,
  site,
  openHostPage,
}) => {
  const link = readFileSync(new URL("tests/drifted-link.txt", ROOT), "utf8").trim();
  await arena.pasteSetup(link);
  await expect(page.getByText("goes differently")).toBeVisible();
  await arena.expectBattleTime(2, 100);
  await openHostPage(
    `<script type="module" src="${site}wavebreak.js"></script><div data-wavebreak="${link}"></div>`,
  );
  await expect(page.getByText("runs differently")).toBeVisible();
});

test("Back and Forward navigate between battles, and not between edits", async ({
  arena,
  page,
  site,
}) => {
  await arena.openSetup({ bots: ["linear", "walls"] }, 2, 40);
  await arena.enterText(arena.getNumberInput("bots[0].drive.distance"), "250");
  await arena.openSetup({ bots: ["crazy", "spinner"] });
  await page.goto(site + runCli("link", "tracker", "mirror").trim());
  await expect(page).toHaveTitle(/tracker v mirror/);
  await page.goBack();
  await expect(page).toHaveTitle(/crazy v spinner/);
  await page.goBack();
  await expect(arena.getNumberInput("bots[0].drive.distance")).toHaveValue("250");
  await arena.expectBattleTime(2, 40);
  await page.goForward();
  await expect(page).toHaveTitle(/crazy v spinner/);
  await page.goForward();
  await expect(page).toHaveTitle(/tracker v mirror/);
});

test("a long link shows a warning, and the setup file replaces it", async ({ arena, page }) => {
  const createIncompressibleName = (bot: number) =>
    Array.from({ length: 60 }, (_, index) =>
      String.fromCodePoint(0x4e00 + (((bot * 60 + index) ** 2 * 31) % 19997)),
    ).join("");
  await arena.openSetup(
    JSON.stringify({
      bots: Array.from({ length: 14 }, (_, bot) => ({ name: createIncompressibleName(bot) })),
    }),
  );
  const link = await arena.getShareLink();
  await arena.clickButton("Share");
  await expect(page.getByRole("alert")).toContainText("Send the file instead");
  const file = await downloadToFile(arena, "Setup file");
  await arena.clickButton("Close");
  await arena.openSetup(DUEL_JSON);
  await openFile(arena, file);
  await expect(page).toHaveURL(link);
});

test("replays round-trip between the page and the CLI, and Robocode traces open", async ({
  arena,
  page,
}) => {
  const { fingerprint } = getCliResults(DUEL_JSON);
  await arena.openSetup(DUEL_JSON);
  await arena.clickButton("Share");
  expect(getCliResults(await downloadToFile(arena, "Replay file")).fingerprint).toBe(fingerprint);
  await arena.clickButton("Close");

  const recordingPath = test.info().outputPath("recorded.json");
  const cliResults = JSON.parse(
    runCli("battle", "tree", "crazy", "--rounds=2", "--json", "--record", recordingPath),
  );
  await openFile(arena, recordingPath);
  await expect(page.getByText("A replay.")).toBeVisible();
  expect((await arena.finishBattle()).fingerprint).toBe(cliResults.fingerprint);

  const trace = fileURLToPath(new URL("tests/traces/melee-3-322.json.gz", ROOT));
  await openFile(arena, trace);
  await expect(page.getByText("can be watched but not changed")).toBeVisible();
  const { table } = await arena.finishBattle();
  for (const { score } of JSON.parse(runCli("trace", trace)).results)
    expect(table).toContain(score.toLocaleString("en"));

  await openFile(arena, fileURLToPath(new URL("LICENSE", ROOT)));
  await expect(page.getByRole("dialog").getByRole("alert")).toBeVisible();
});

test("a recording from real Robocode shows the Wavebreak bot's inspectors", async ({
  arena,
  page,
}) => {
  await openFile(arena, fileURLToPath(new URL("tests/corpus/recording-1.json.gz", ROOT)));
  await expect(page.getByText("A recording from real Robocode.")).toBeVisible();
  await expect(arena.getCard("B").getByRole("heading")).toContainText("sample.Walls");
  await expect(arena.getButton("Bot's eye", arena.getCard("B"))).toHaveCount(0);
  await arena.openInspector("A", "Danger");
  expect((await arena.finishBattle()).table).toContain("312");
  await expect(page.getByText("The Wavebreak bot is re-run")).toBeVisible();
  await arena.clickButton("Share");
  await expect(page.getByText("send the recording's file")).toBeVisible();
});

test("the snippet, the iframe and the HTML file each play, and escape a bot's name", async ({
  arena,
  page,
  openHostPage,
  browser,
}) => {
  await arena.openSetup(DUEL_JSON, 2, 30);
  await arena.clickButton("Share");
  await arena.clickButton("Figure");
  await page.getByLabel("Inspector of A").selectOption("histogram");
  await page.getByLabel("Controls").selectOption("bots[0].drive.distance");
  await page.getByLabel("Controls").selectOption("bots[1].drive");
  await page.getByLabel("Range").selectOption("200");
  await expectPlaying(page.getByRole("dialog"));
  const readMarkup = (name: string) => page.getByRole("textbox", { name }).inputValue();
  const [snippet, iframe] = [await readMarkup("snippet"), await readMarkup("iframe")];
  const file = await downloadToFile(arena, "Save as one HTML file");

  const offlinePage = await (await browser.newContext({ offline: true })).newPage();
  await offlinePage.goto(pathToFileURL(file).href);
  await openHostPage(iframe + snippet);
  for (const scope of [page.frameLocator("iframe"), page, offlinePage]) {
    await getFigureCanvas(scope).scrollIntoViewIfNeeded();
    await expectPlaying(scope);
    await expect(getFigureCanvas(scope)).toHaveAttribute(
      "aria-label",
      `A Robocode battle: ${MARKUP_NAME} against walls`,
    );
    await expect(scope.getByRole("slider", { name: "A: Distance" })).toBeVisible();
    await expect(scope.getByRole("combobox", { name: "B: Drive" })).toHaveValue("walls");
    await expect(scope.getByRole("group", { name: "Aim inspector" })).toBeVisible();
    await expect(scope.getByText(/^Round 2/)).toBeVisible();
    await expect(scope.locator("u")).toHaveCount(0);
  }
  await expect(page.locator("img")).toHaveAttribute(
    "alt",
    `${MARKUP_NAME} v walls, round 2, turn 30`,
  );
  await expect(offlinePage).toHaveTitle(`${MARKUP_NAME} v walls, round 2, turn 30`);
  await expect(offlinePage.locator("#licenses")).toContainText(/^Wavebreak.*\blit-html \d/s);
  await offlinePage.context().close();
});

test("a figure defaults to the inspectors that its bots have, and does not truncate their values", async ({
  firstVisitPage: arena,
  page,
}) => {
  await arena.getCard("A").getByLabel("Preset", { exact: true }).selectOption("linear");
  await arena.waitUntilReady();
  await arena.clickButton("Share");
  await arena.clickButton("Figure");
  await expect(page.getByLabel("Inspector of A")).toHaveValue("");
  const keys = page.getByRole("dialog").getByLabel("Danger inspector").locator(".legend-items");
  await expect(keys).toContainText(/Heading for [+−].*Latest break [+−]/s);
  expect(await keys.evaluate((element) => element.scrollWidth - element.clientWidth)).toBe(0);
});

test("the page's SVG equals the CLI's, and wiki markup escapes a bot's name", async ({
  arena,
  page,
}) => {
  await arena.openSetup(DUEL_JSON, 2, 120);
  const link = await arena.getShareLink(true);
  await arena.clickButton("Share");
  await arena.clickButton("Picture");
  await expect(page.getByRole("dialog")).toContainText("works only on this machine");
  const png = readFileSync(await downloadToFile(arena, "Save the picture"));
  expect([png.toString("latin1", 1, 4), png.readUInt32BE(16)]).toEqual(["PNG", 1600]);
  await arena.clickButton("SVG");
  const file = await downloadToFile(arena, "Save the picture");
  expect(readFileSync(file, "utf8")).toBe(runCli("figure", link));

  const textPattern = "[\\w &#;,.]+";
  const readMarkup = async (name: string) =>
    (await page.getByRole("textbox", { name }).inputValue()).replace(link, "LINK");
  expect(await readMarkup("Markdown")).toMatch(
    RegExp(`^\\[!\\[${textPattern}\\]\\([\\w-]+\\.svg\\)\\]\\(LINK\\)$`),
  );
  expect(await readMarkup("MediaWiki")).toMatch(
    RegExp(
      `^\\[\\[File:[\\w-]+\\.svg\\|thumb\\|600px\\|${textPattern}\\[LINK ${textPattern}\\]\\]\\]$`,
    ),
  );

  await page.goto(pathToFileURL(file).href);
  await expect(page).toHaveTitle(`${MARKUP_NAME} v walls: round 2, turn 120`);
  await expect(page.locator("u, script, parsererror")).toHaveCount(0);
});

test("bot files round-trip between the CLI and My bots", async ({ arena, page }) => {
  await arena.clickButton("My bots");
  await arena.uploadFile(
    "Import",
    runCli("bots", '{"preset": "linear", "name": "Sniper", "gun": {"power": 1}}'),
  );
  await expect(page.getByText("Imported 1 bot.")).toBeVisible();
  const bot = JSON.parse(runCli("bots", await downloadToFile(arena, "Export Sniper")));
  expect(bot).toMatchObject({ revision: 1, name: "Sniper", gun: { power: { power: 1 } } });
});

test("loading a long replay shows progress, and closing the dialog cancels it", async ({
  arena,
  page,
}) => {
  const path = test.info().outputPath("long.json.gz");
  runCli("battle", "walls", "spinner", "--rounds=100", "--record", path);
  // Closes the dialog as soon as the progress bar is visible with a nonzero value.
  const dialogClosed = page.waitForFunction(() => {
    const progressBar = document.querySelector<HTMLProgressElement>("dialog progress");
    if (!progressBar?.value || !progressBar.clientWidth) return false;
    document.querySelector("dialog")?.close();
    return true;
  });
  await openFile(arena, path);
  await dialogClosed;
  await arena.openSetup(DUEL_JSON);
  await expect(page.getByText("A replay.")).toHaveCount(0);
  await openFile(arena, path);
  await expect(page.getByText("A replay.")).toBeVisible();
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await arena.pausePlayback();
  await arena.seekToTurn(100, 10);
});
