/** The first visit, sharing and opening battles, and error messages for invalid input. */

import { gzipSync } from "node:zlib";
import type { Setup } from "../../www/src/embed/wavebreak.ts";
import { ArenaPageObject } from "./arena.ts";
import { captureCanvas, expect, getCliResults, test } from "./fixtures.ts";

test("a first visit plays a learning gun against a surfer, with waves visible", async ({
  firstVisitPage: arena,
  page,
}) => {
  await expect(
    page.getByRole("heading", { name: "A learning gun against a surfer" }),
  ).toBeVisible();
  await expect(page.getByLabel("Playback speed")).toHaveValue("1");
  const firstImage = await captureCanvas(page);
  await expect.poll(() => captureCanvas(page)).not.toBe(firstImage);
  await expect(page.getByRole("list", { name: "Key" })).toContainText("Waves");
  await expect(arena.getCard("A").getByText(/^[\d,]{3,} waves$/)).toBeVisible();
});

for (const [width, height] of [
  [1440, 900],
  [1366, 768],
] as const) {
  test(`field, main controls and timeline fit in ${width} by ${height}`, async ({
    firstVisitPage: arena,
    page,
  }) => {
    await page.setViewportSize({ width, height });
    const menus = [0, 1].flatMap((bot) => [`bots[${bot}].drive`, `bots[${bot}].gun.targeter`]);
    const paths = [...menus, "bots[0].drive.distance", "bots[0].gun.targeter.bins"];
    for (const element of [
      arena.field,
      arena.scrubber,
      ...paths.map((path) => arena.getControl(path)),
    ]) {
      await expect(element).toBeInViewport({ ratio: 0.99 });
    }
    expect(await page.evaluate(() => document.documentElement.scrollHeight)).toBe(height);
  });
}

test("each gallery entry opens mid-round, with its title and description", async ({
  firstVisitPage: arena,
  page,
}) => {
  await arena.clickButton("Gallery");
  const entries = page.getByRole("dialog").getByRole("listitem");
  const titles = await entries.locator("b").allInnerTexts();
  const descriptions = await entries.locator("span").allInnerTexts();
  expect(titles.length).toBeGreaterThanOrEqual(12);
  await page.keyboard.press("Escape");
  await page.emulateMedia({ reducedMotion: "reduce" });
  await arena.pausePlayback();
  for (const [index, title] of titles.entries()) {
    await arena.clickButton("Gallery");
    await entries.nth(index).getByRole("button").click();
    await arena.waitUntilReady();
    await expect(page.getByRole("heading", { name: title })).toBeVisible();
    await expect(page.getByText(descriptions[index] ?? "?")).toBeVisible();
    expect((await arena.getBattleTime())[1], title).toBeGreaterThan(30);
    await expect(page.getByText(/wins round \d+$/), title).toHaveCount(0);
  }
});

test("a link shared after a parameter change reproduces the battle in a new tab", async ({
  arena,
  page,
  context,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await arena.openSetup({ bots: ["guess-factor", "head-on"], rounds: 5 });
  const before = await arena.finishBattle();

  await arena.getCard("A").getByRole("slider", { name: "Distance" }).fill("200");
  await expect(arena.getNumberInput("bots[0].drive.distance")).toHaveValue("200");
  const after = await arena.finishBattle();
  expect(after.fingerprint).not.toBe(before.fingerprint);
  expect(after.table).not.toBe(before.table);

  await arena.clickButton("Share");
  const dialog = page.getByRole("dialog");
  await expect(dialog).toContainText("works only on this machine");
  await dialog.getByRole("checkbox").uncheck();
  await arena.clickButton("Copy link");
  await expect(dialog.getByRole("status")).toHaveText("Copied.");
  const link = await page.evaluate(() => navigator.clipboard.readText());
  await expect(page).toHaveURL(link);

  const otherTab = new ArenaPageObject(await context.newPage());
  await otherTab.page.goto(link);
  await expect(otherTab.getNumberInput("bots[0].drive.distance")).toHaveValue("200");
  expect(await otherTab.finishBattle()).toEqual(after);
  expect(getCliResults(link).fingerprint).toBe(after.fingerprint);
});

test("a link opens when pasted from another host, and when entered in the address bar", async ({
  arena,
  page,
  site,
}) => {
  const setup: Setup = { bots: ["crazy", "tracker", "linear"], rounds: 2, seed: 7 };
  await arena.openSetup(setup);
  const { hash } = new URL(await arena.getShareLink());
  await arena.openSetup({ bots: ["walls", "spinner"] });
  await arena.openSetup(`https://arena.example/elsewhere/${hash}`);
  expect((await arena.finishBattle()).fingerprint).toBe(getCliResults(setup).fingerprint);

  await arena.openSetup({ bots: ["walls", "spinner"] });
  await expect(page).toHaveURL(await arena.getShareLink());
  await page.goto(site + hash);
  await expect(page).toHaveTitle(/A melee of 3/);
});

test("an out-of-range value shows an error beside its control, and leaves the setup unchanged", async ({
  arena,
  page,
}) => {
  const link = await arena.getShareLink();
  const path = "bots[0].drive.distance";
  await arena.enterText(arena.getNumberInput(path), "9500");
  await expect(arena.getControl(path).getByRole("alert")).toContainText(
    /^Distance: 9500 is outside the range.*Choose a value/s,
  );
  await expect(arena.getNumberInput(path)).toHaveValue("9500");
  expect(await arena.getShareLink()).toBe(link);
  await arena.enterText(arena.getNumberInput(path), "300");
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("invalid pasted text shows an error", async ({ arena, page }) => {
  const cases: [text: string, message: RegExp][] = [
    ['{"bots": ["walls", "spiner"]}', /bots\[1\].*"spiner".*Did you mean "spinner"/s],
    ['{"bots": ["walls", "crazy"], "ronds": 3}', /ronds.*Did you mean "rounds"/s],
    ['{"bots": ["walls" "crazy"]}', /line 1.*column \d+/s],
  ];
  for (const [text, message] of cases) {
    await arena.pasteSetup(text);
    await expect(page.getByRole("dialog").getByRole("alert")).toContainText(message);
    await page.keyboard.press("Escape");
  }
});

test("a setup file loads as UTF-8, UTF-16 or gzip, and Latin-1 shows an error", async ({
  arena,
  page,
}) => {
  const createSetupText = (name: string) =>
    `{bots: [{preset: "walls", name: "${name} Жé"}, "crazy"]}\r\n`;
  const cases: [name: string, encode: (text: string) => Buffer][] = [
    ["Marked", (text) => Buffer.from(`\ufeff${text}`)],
    ["Little", (text) => Buffer.from(`\ufeff${text}`, "utf16le")],
    ["Big", (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16()],
    ["Packed", gzipSync],
  ];
  for (const [name, encode] of cases) {
    await arena.clickButton("Open");
    await arena.uploadFile("Setup or replay file", encode(createSetupText(name)));
    await expect(page).toHaveTitle(RegExp(`^${name} Жé v crazy`));
  }
  await arena.clickButton("Open");
  await arena.uploadFile("Setup or replay file", Buffer.from(createSetupText("Latin"), "latin1"));
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText(/file\.txt.*as UTF-8/);
});

test("a corrupted link shows an error, and the page remains usable", async ({ arena, context }) => {
  const link = await arena.getShareLink();
  const otherTab = new ArenaPageObject(await context.newPage());
  await otherTab.page.goto(link.slice(0, -6));
  await expect(otherTab.page.getByRole("alert")).toContainText(
    /could not be opened.*corrupted.*Copy/s,
  );
  await otherTab.clickButton("Dismiss");
  await expect(otherTab.page.getByRole("alert")).toHaveCount(0);
  await otherTab.clickButton("One turn forwards");
  await otherTab.expectBattleTime(1, 1);
});

test("markup in a bot's name is escaped", async ({ arena, page }) => {
  const name = "<u>Ada</u> & co";
  await arena.openSetup({ bots: [{ preset: "walls", name }, "crazy"], rounds: 1 });
  await arena.clickButton("Save to My bots", arena.getCard("A"));
  await arena.finishBattle();
  await expect(arena.results.getByRole("rowheader", { name })).toBeVisible();
  await arena.clickButton("My bots");
  await expect(page.getByRole("dialog").getByRole("heading", { name })).toBeVisible();
  await expect(page.locator("u")).toHaveCount(0);
});
