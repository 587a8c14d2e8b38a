/** The arena's undo across navigation, and input that must not change the setup by accident. */

import type { Page } from "@playwright/test";
import { ArenaPageObject } from "./arena.ts";
import { expect, runCli, test } from "./fixtures.ts";
import { DISTANCE_PATH, openBot } from "./my-bots.ts";
import { openBlankPage } from "./storage.ts";

const clickLink = (page: Page, name: string) =>
  page.getByRole("link", { name, exact: true }).click();

/** Each function navigates away from the arena and back. */
const ROUND_TRIPS: Record<string, (page: Page) => Promise<unknown>> = {
  "Lab and its link": async (page) => {
    await clickLink(page, "Lab");
    await clickLink(page, "Arena");
  },
  "Learn and its link": async (page) => {
    await clickLink(page, "Learn");
    await clickLink(page, "Go to the arena");
  },
  "Lab and Back": async (page) => {
    await clickLink(page, "Lab");
    await page.getByRole("link", { name: "Arena" }).waitFor();
    await page.goBack();
  },
  "a reload": (page) => page.reload(),
};

for (const [name, makeRoundTrip] of Object.entries(ROUND_TRIPS)) {
  test(`undo and redo survive ${name}`, async ({ arena, page }) => {
    await openBot(arena, "Ada", 250);
    const distance = arena.getNumberInput(DISTANCE_PATH);
    for (const value of ["300", "350"]) await arena.enterText(distance, value);
    await arena.clickButton("Undo");
    await makeRoundTrip(page);
    await expect(distance).toHaveValue("300");
    await arena.clickButton("Redo");
    await expect(distance).toHaveValue("350");
    await arena.getButton("Undo").dblclick();
    await expect(distance).toHaveValue("250");
  });
}

test("undo restores the setup that a visit to another URL replaced", async ({
  arena,
  page,
  site,
}) => {
  await openBot(arena, "Ada", 250);
  await arena.enterText(arena.getNumberInput(DISTANCE_PATH), "300");
  await openBlankPage(page, site);
  await ArenaPageObject.loadUrl(page, site);
  for (const expected of ["300", "250"]) {
    await arena.clickButton("Undo");
    await expect(arena.getNumberInput(DISTANCE_PATH)).toHaveValue(expected);
  }
});

test("each key press on a slider is an undo step, and a held key is one", async ({
  arena,
  page,
}) => {
  await openBot(arena, "Ada", 250);
  const distance = arena.getNumberInput(DISTANCE_PATH);
  await arena.getControl(DISTANCE_PATH).getByRole("slider").press("ArrowRight");
  await expect(distance).not.toHaveValue("250");
  const firstValue = await distance.inputValue();
  for (let repeatCount = 0; repeatCount < 3; repeatCount++) await page.keyboard.down("ArrowRight");
  await page.keyboard.up("ArrowRight");
  for (const expected of [firstValue, "250"]) {
    await page.keyboard.press("Control+z");
    await expect(distance).toHaveValue(expected);
  }
});

test("a double click on Remove this bot removes one bot and saves none", async ({
  arena,
  page,
}) => {
  await arena.openSetup({ bots: ["linear", "walls", "crazy", "spinner"], rounds: 1 });
  const removeButton = arena.getButton("Remove this bot", arena.getCard("A"));
  await removeButton.dblclick({ delay: 40 });
  await expect(arena.getCard("A").locator(".bot-selector button")).toHaveCount(3);
  await removeButton.dblclick({ delay: 40 });
  await expect(removeButton).toHaveCount(0);
  await arena.clickButton("My bots");
  await expect(page.getByRole("dialog")).toContainText("No bots yet");
});

test("a double click on a list item's Remove removes one item", async ({ arena }) => {
  const chain = Array.from({ length: 3 }, () => ({ when: "low-energy", drive: "ram" }));
  await arena.openSetup(
    JSON.stringify({ bots: [{ preset: "linear", chain }, "walls"], rounds: 1 }),
  );
  const removeButtons = arena.getCard("A").getByRole("button", { name: /^Remove Chain \d/ });
  await removeButtons.first().dblclick({ delay: 40 });
  await expect(removeButtons).toHaveCount(2);
});

test("shortcuts work after a menu is used, and do not change its value", async ({
  arena,
  page,
}) => {
  await arena.openSetup({ bots: ["guess-factor", "walls"], rounds: 3 });
  const menus = arena.getCard("A").getByRole("combobox");
  const readValues = () =>
    menus.evaluateAll((selects: HTMLSelectElement[]) => selects.map(({ value }) => value));
  const expectedValues = await readValues();
  const menu = arena.getControl("bots[0].gun.targeter").getByRole("combobox");
  await menu.click();
  await page.keyboard.press("Enter");
  await page.keyboard.press("ArrowRight");
  await arena.expectBattleTime(1, 1);
  await page.keyboard.press("k");
  await expect(arena.getButton("Pause")).toBeVisible();
  await page.keyboard.press("k");
  await expect(arena.getButton("Play")).toBeVisible();

  await page.keyboard.press("Tab");
  await menu.focus();
  const previousUrl = page.url();
  await page.keyboard.press("n");
  await expect(arena.getButton("Pause")).toBeVisible();
  await expect(page).not.toHaveURL(previousUrl);
  expect(await readValues()).toEqual(expectedValues);

  await page.keyboard.type("lin");
  await expect(menu).toHaveValue("linear");
});

test("a melee link restores the selected bot cards", async ({ arena, context }) => {
  await arena.openSetup({ bots: ["linear", "walls", "crazy", "spinner"], rounds: 1 });
  await arena.clickButton("D: spinner", arena.getCard("A"));
  await arena.clickButton("C: crazy", arena.getCard("B"));
  const { page } = await ArenaPageObject.loadUrl(
    await context.newPage(),
    await arena.getShareLink(true),
  );
  await expect(page.locator(".left .card.bot")).toHaveAccessibleName("Bot D");
  await expect(page.locator(".right .card.bot")).toHaveAccessibleName("Bot C");
});

test("a melee link without a card selection shows the card of its perspective bot", async ({
  page,
  site,
}) => {
  const link = runCli("link", "linear", "walls", "crazy", "spinner", "--at=1:1", "--eye=3");
  await ArenaPageObject.loadUrl(page, site + link.trim());
  await expect(page.locator(".left .card.bot")).toHaveAccessibleName("Bot A");
  await expect(page.locator(".right .card.bot")).toHaveAccessibleName("Bot D");
});
