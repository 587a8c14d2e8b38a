/** After a wasm trap, the page reports the error, retains the setup, and can be restarted. */

import type { Page } from "@playwright/test";
import type { Setup } from "../../www/src/embed/wavebreak.ts";
import { expect, getCliResults, test } from "./fixtures.ts";
import { LabPageObject } from "./lab.ts";
import { injectWasmTrap, TRAP_MESSAGE } from "./traps.ts";

test.use({ expectedConsoleMessage: TRAP_MESSAGE });

const SETUP: Setup = { bots: ["linear", "walls"], rounds: 3 };

const injectPageTrap = (page: Page, ...trapSite: [string, string]) =>
  page.evaluate(injectWasmTrap, trapSite);
const getCrashAlert = (page: Page) =>
  page.getByRole("alert").filter({ hasText: "The engine has stopped" });

const TRAP_SITES = [
  ["rendering", "CanvasRenderingContext2D", "stroke"],
  // While the Time tab is open, the bots read the clock during a turn.
  ["a turn", "Performance", "now"],
] as const;

for (const [name, className, methodName] of TRAP_SITES) {
  test(`after a trap in ${name}, Restart restores the setup and the undo history`, async ({
    arena,
    page,
  }) => {
    await arena.openSetup(SETUP, 2, 50);
    await arena.openInspector("A", "Time");
    await arena.enterText(arena.getNumberInput("bots[0].drive.distance"), "250");
    await injectPageTrap(page, className, methodName);
    await arena.clickButton("Play");
    await expect(getCrashAlert(page)).toBeVisible();
    await expect(page.locator("wb-arena")).toHaveAttribute("inert");
    await expect(arena.getButton("Restart")).toBeFocused();

    await Promise.all([page.waitForEvent("load"), page.keyboard.press("Space")]);
    await arena.expectBattleTime(1, 0);
    await expect(getCrashAlert(page)).toHaveCount(0);
    await expect(arena.getNumberInput("bots[0].drive.distance")).toHaveValue("250");
    await arena.clickButton("Undo");
    expect((await arena.finishBattle()).fingerprint).toBe(getCliResults(SETUP).fingerprint);
  });
}

test("Start afresh recovers from a link that traps on every load", async ({ arena, page }) => {
  await arena.openSetup(SETUP, 2, 50);
  const link = await arena.getShareLink(true);
  await page.addInitScript(`if (location.hash) (${injectWasmTrap})(["TextDecoder", "decode"])`);
  await page.goto("about:blank");
  await page.goto(link);
  await expect(getCrashAlert(page)).toBeVisible();
  expect(page.url()).toBe(link);
  await page.getByRole("link", { name: "Start afresh" }).click();
  await arena.waitUntilReady();
  await expect(page.getByRole("heading", { name: "A learning gun" })).toBeVisible();
});

test("the lab reports a trap and retains its job", async ({ page, site }) => {
  const lab = new LabPageObject(page, site);
  await lab.openPage({ job: "rumble", bots: ["linear", "walls"], battles: 3 });
  await injectPageTrap(page, "TextDecoder", "decode");
  await lab.clickButton("Run");
  await expect(getCrashAlert(page)).toBeVisible();
  await Promise.all([page.waitForEvent("load"), lab.clickButton("Restart")]);
  await lab.runJob();
  await expect(lab.status).toContainText("Done: 3 battles");
});
