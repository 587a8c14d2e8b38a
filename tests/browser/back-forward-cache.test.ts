/** An arena that the browser restores from its back/forward cache, which Playwright disables by default. */

import { expect, test } from "./fixtures.ts";
import { DISTANCE_PATH, openBot } from "./my-bots.ts";

test.use({
  launchOptions: {
    executablePath: process.env.WAVEBREAK_BROWSER,
    args: ["--disable-quic"],
    ignoreDefaultArgs: ["--disable-back-forward-cache"],
  },
});

test("a cached arena can undo to the edits of a later visit", async ({ arena, page }) => {
  await openBot(arena, "Ada", 250);
  await page.evaluate(() => Object.assign(window, { isFirstVisit: true }));
  await page.getByRole("link", { name: "Learn" }).click();
  await page.getByRole("link", { name: "Go to the arena" }).click();
  await arena.enterText(arena.getNumberInput(DISTANCE_PATH), "300");
  await page.evaluate(() => history.go(-2));
  await expect
    .poll(() => page.evaluate(() => "isFirstVisit" in window).catch(() => false))
    .toBe(true);
  await expect(arena.getNumberInput(DISTANCE_PATH)).toHaveValue("250");
  await arena.clickButton("Undo");
  await expect(arena.getNumberInput(DISTANCE_PATH)).toHaveValue("300");
});
