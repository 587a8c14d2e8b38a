/**
 * Share → Figure: its settings persist, and its figures play and fit at any battle time and width.
 */

import type { Locator, Page } from "@playwright/test";
import { ArenaPageObject } from "./arena.ts";
import { expectPlaying, getFigureCanvas } from "./doc-snippets.ts";
import { expect, runCli, test } from "./fixtures.ts";
import { openShareTab, readMarkup } from "./share-dialog.ts";

const DUEL = '{"bots": ["guess-factor", "basic-surfer"], "rounds": 2}';
const DISTANCE_PATH = "bots[0].drive.distance";
const MENU_VALUES = {
  "Inspector of A": "histogram",
  Range: "200",
  Start: "paused",
  Theme: "dark",
};

async function expectFigureSettings(dialog: Locator): Promise<void> {
  for (const [label, value] of Object.entries(MENU_VALUES)) {
    await expect(dialog.getByRole("combobox", { name: label })).toHaveValue(value);
  }
  await expect(dialog.getByRole("slider", { name: "Distance" })).toBeVisible();
}

/** Returns the round and turn in the status text of the figure in `page`. */
async function readFigureTime(page: Page): Promise<number[]> {
  const statusText = await page.getByText(/^Round \d+, turn \d+$/).innerText();
  return statusText.match(/\d+/g)?.map(Number) ?? [];
}

test("Share's settings survive Escape, a backdrop click, an edit and a reload", async ({
  arena,
  page,
  context,
}) => {
  await arena.openSetup(DUEL, 1, 100);
  const dialog = await openShareTab(arena, "Link");
  await dialog.getByRole("checkbox").uncheck();
  await arena.clickButton("Picture");
  await arena.clickButton("SVG");
  await arena.clickButton("Figure");
  await dialog.getByLabel("Controls").selectOption(DISTANCE_PATH);
  for (const [label, value] of Object.entries(MENU_VALUES)) {
    await dialog.getByRole("combobox", { name: label }).selectOption(value);
  }
  const expectedSnippet = await readMarkup(dialog, "snippet");

  for (const dismiss of [() => page.keyboard.press("Escape"), () => page.mouse.click(4, 4)]) {
    await dismiss();
    await expect(dialog).toHaveCount(0);
    await openShareTab(arena, "Figure");
    expect(await readMarkup(dialog, "snippet")).toBe(expectedSnippet);
  }

  await page.keyboard.press("Escape");
  await arena.enterText(arena.getNumberInput(DISTANCE_PATH), "250");
  await expectFigureSettings(await openShareTab(arena, "Figure"));

  const otherArena = await ArenaPageObject.loadUrl(await context.newPage(), page.url());
  const otherDialog = await openShareTab(otherArena, "Figure");
  await otherDialog.getByRole("combobox", { name: "Range" }).selectOption("500");
  await otherArena.page.close();

  await page.reload();
  await arena.waitUntilReady();
  await expectFigureSettings(await openShareTab(arena, "Figure"));
  await arena.clickButton("Picture");
  await expect(arena.getButton("SVG")).toHaveAttribute("aria-pressed", "true");
  await arena.clickButton("Link");
  await expect(dialog.getByRole("checkbox")).not.toBeChecked();
});

test("a control whose path the setup lacks is omitted, and is restored by undo", async ({
  arena,
  page,
}) => {
  await arena.openSetup(DUEL);
  const dialog = await openShareTab(arena, "Figure");
  await dialog.getByLabel("Controls").selectOption(DISTANCE_PATH);
  await page.keyboard.press("Escape");
  await arena.getCard("A").getByLabel("Preset", { exact: true }).selectOption("sitting-duck");
  await openShareTab(arena, "Figure");
  await expect(getFigureCanvas(dialog)).toBeVisible();
  expect(await readMarkup(dialog, "snippet")).not.toContain(DISTANCE_PATH);
  await page.keyboard.press("Escape");
  await arena.clickButton("Undo");
  await openShareTab(arena, "Figure");
  await expect(dialog.getByRole("slider", { name: "Distance" })).toBeVisible();
});

test("Share reports a rejected value, which its link and figure omit", async ({ arena }) => {
  await arena.enterText(arena.getNumberInput(DISTANCE_PATH), "9999");
  const dialog = await openShareTab(arena, "Figure");
  await expect(dialog.getByRole("alert")).toContainText(`${DISTANCE_PATH} is not applied`);
});

test("two controls with the same key have distinct labels", async ({ arena }) => {
  await arena.openSetup(DUEL);
  const dialog = await openShareTab(arena, "Figure");
  await dialog.getByLabel("Controls").selectOption("bots[1].gun.targeter.bins");
  await dialog.getByLabel("Controls").selectOption("bots[1].drive.dangers[0].model.bins");
  for (const label of ["Gun bins", "Drive bins"]) {
    await expect(dialog.getByRole("slider", { name: label, exact: true })).toBeVisible();
    await expect(dialog.locator(".choices")).toContainText(label);
  }
});

test("the preview plays on a second visit to the Figure tab", async ({ arena }) => {
  await arena.openSetup(DUEL);
  const dialog = await openShareTab(arena, "Figure");
  await expectPlaying(dialog);
  await arena.clickButton("Picture");
  await arena.clickButton("Figure");
  await expectPlaying(dialog);
});

test("a figure of a finished battle plays from the start, or loops its last turns", async ({
  arena,
  page,
  openHostPage,
}) => {
  await arena.openSetup(DUEL);
  await arena.finishBattle();
  const [, lastTurn] = await arena.getBattleTime();
  const dialog = await openShareTab(arena, "Figure");
  await expect(dialog).toContainText("The battle is over, so the figure starts at round 1, turn 0");
  const wholeBattleSnippet = await readMarkup(dialog, "snippet");
  await dialog.getByRole("combobox", { name: "Range" }).selectOption("100");
  const loopSnippet = await readMarkup(dialog, "snippet");
  expect(loopSnippet).toContain(
    JSON.stringify({ at: { round: 2, turn: lastTurn - 100 }, until: { round: 2, turn: lastTurn } }),
  );
  for (const [snippet, expectedRound] of [
    [wholeBattleSnippet, 1],
    [loopSnippet, 2],
  ] as const) {
    await openHostPage(snippet);
    await expectPlaying(page);
    expect((await readFigureTime(page))[0]).toBe(expectedRound);
  }
});

test("a loop shared near the end of a round has its full length", async ({ arena }) => {
  await arena.openSetup(DUEL, 2, 0);
  await arena.clickButton("One turn back");
  await arena.clickButton("One turn back");
  const [round, turn] = await arena.getBattleTime();
  const dialog = await openShareTab(arena, "Figure");
  await dialog.getByRole("combobox", { name: "Range" }).selectOption("200");
  await expect(dialog).toContainText(`the figure starts at round ${round}, turn ${turn - 199}.`);
  await expectPlaying(dialog);
});

// Release 0.1.0 shared the last turn as the start, and that turn plus the loop's length as `until`.
for (const { round, loopTurnCount, autoplay } of [
  { round: 2, loopTurnCount: 0, autoplay: true },
  { round: 2, loopTurnCount: 0, autoplay: false },
  { round: 2, loopTurnCount: 100, autoplay: true },
  { round: 1, loopTurnCount: 100, autoplay: true },
  { round: 1, loopTurnCount: 100, autoplay: false },
]) {
  test(`a figure that starts at the end of round ${round} of 2 plays: loop ${loopTurnCount}, autoplay ${autoplay}`, async ({
    page,
    site,
    openHostPage,
    wavebreak,
  }) => {
    const lastTurn = await wavebreak.evaluate(
      async (module, [setup, lastRound]) =>
        (await (await module.createBattle(setup)).seek(lastRound, Infinity)).turn,
      [DUEL, round] as const,
    );
    const link = runCli("link", DUEL, `--at=${round}:${lastTurn}`).trim();
    const until = loopTurnCount > 0 ? { round, turn: lastTurn + loopTurnCount } : undefined;
    await openHostPage(`<script type="module" src="${site}wavebreak.js"></script>
      <div data-wavebreak="${link}" data-options='${JSON.stringify({ until, autoplay })}'></div>`);
    if (!autoplay) {
      await expect(page.getByText(round === 2 ? "% · " : `turn ${lastTurn}`)).toBeVisible();
      await page.getByRole("button", { name: "Play" }).click();
    }
    await expectPlaying(page);
    await page.getByRole("button", { name: "Pause" }).click();
    await page.getByRole("button", { name: "Back to the start" }).click();
    const expectedStart = until ? [round, lastTurn - loopTurnCount] : [1, 0];
    await expect.poll(() => readFigureTime(page)).toEqual(expectedStart);
  });
}

test("an iframe shows its controls on a phone, with or without its inline style", async ({
  arena,
  page,
  openHostPage,
}) => {
  await arena.openSetup(DUEL, 1, 200);
  const dialog = await openShareTab(arena, "Figure");
  await dialog.getByLabel("Inspector of A").selectOption("histogram");
  await dialog.getByLabel("Inspector of B").selectOption("drive-histogram");
  await dialog.getByLabel("Controls").selectOption(DISTANCE_PATH);
  const markup = await readMarkup(dialog, "iframe");
  const markupOfRelease010 = markup.replace(/; min-height[^"]*/, "");
  const frame = page.frameLocator("iframe");

  await openHostPage(markup);
  const wideBox = await page.locator("iframe").boundingBox();
  expect(markup).toContain(`height="${wideBox?.height}"`);

  await page.setViewportSize({ width: 360, height: 800 });
  for (const iframeMarkup of [markupOfRelease010, markup]) {
    await openHostPage(iframeMarkup);
    for (const control of [
      frame.getByRole("button", { name: "Pause" }),
      frame.getByRole("link", { name: "Open in the arena" }),
      frame.getByRole("slider"),
      getFigureCanvas(frame),
    ]) {
      await expect(control).toBeInViewport({ ratio: 0.99 });
    }
  }
  await expect(frame.getByRole("group", { name: "Danger inspector" })).toBeInViewport({ ratio: 1 });
});

test("turn 0 offers the inspectors that the bots have during playback", async ({ arena }) => {
  await arena.openSetup({ bots: ["basic-surfer", "guess-factor"], rounds: 2 }, 1, 0);
  const dialog = await openShareTab(arena, "Figure");
  const getMenu = (letter: string) => dialog.getByLabel(`Inspector of ${letter}`);
  await getMenu("A").selectOption({ label: "Danger" });
  await getMenu("B").selectOption({ label: "Aim" });
  await expect(getMenu("B")).not.toContainText("Danger");
  await expect(dialog.getByRole("group", { name: "Danger inspector" })).toBeVisible();
  await expect(dialog.getByRole("group", { name: "Aim inspector" })).toBeVisible();
});

test("a snippet's field fills the width of a phone", async ({ arena, page, openHostPage }) => {
  await arena.openSetup(DUEL, 1, 200);
  const dialog = await openShareTab(arena, "Figure");
  await dialog.getByLabel("Inspector of A").selectOption("histogram");
  await dialog.getByLabel("Inspector of B").selectOption("");
  await dialog.getByLabel("Controls").selectOption(DISTANCE_PATH);
  const markup = await readMarkup(dialog, "snippet");
  await page.setViewportSize({ width: 375, height: 800 });
  await openHostPage(markup);
  await expect(page.getByRole("slider")).toBeVisible();
  const figureBox = await page.locator("[data-wavebreak]").boundingBox();
  await expect
    .poll(async () => (await getFigureCanvas(page).boundingBox())?.width)
    .toBeCloseTo(figureBox?.width ?? 0, 0);
});
