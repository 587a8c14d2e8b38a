/** Themes, mobile viewports, keyboard navigation, reduced motion and screen readers. */

import { ArenaPageObject } from "./arena.ts";
import { expectAccessible } from "./axe.ts";
import { captureCanvas, expect, test } from "./fixtures.ts";

test("the arena has no serious accessibility violation in either theme", async ({
  firstVisitPage: arena,
  page,
}) => {
  await arena.pausePlayback();
  await expectAccessible(page, "first visit");
  await arena.clickButton("Save to My bots", arena.getCard("A"));
  for (const name of ["Gallery", "Rules", "Text", "My bots", "Open", "Settings", "Share"]) {
    await arena.clickButton(name);
    await expectAccessible(page, name);
    await page.keyboard.press("Escape");
  }

  await arena.openSetup({ bots: ["tree", "xander", "segmented"], rounds: 2 }, 2, 100);
  const checkedTabNames = new Set<string>();
  await arena.clickButton("Overlays", arena.getCard("A"));
  for (const [letter, name] of [
    ["A", ""],
    ["B", ""],
    ["C", "C: segmented"],
  ] as const) {
    if (name) await arena.clickButton(name, arena.getCard("B"));
    const tabs = arena
      .getCard(letter)
      .getByRole("group", { name: "Inspectors" })
      .getByRole("button");
    for (const tabName of (await tabs.allInnerTexts()).filter(
      (tabName) => !checkedTabNames.has(tabName),
    )) {
      checkedTabNames.add(tabName);
      await arena.openInspector(letter, tabName);
      await arena.waitUntilReady();
      await expectAccessible(page, tabName);
    }
  }
  await arena.enterText(arena.getNumberInput("bots[2].drive.distance"), "9500");
  await arena.finishBattle();
  await expectAccessible(page, "results with a validation error");

  const script = `const A: number = param(1, { min: 0, max: 2 }); // Help.\nlog("a", null, Math.abs(1) + oops);`;
  await arena.openSetup({ bots: [{ script }, "walls"], rounds: 1 }, 1, 1);
  await expect(arena.getButton("Fix")).toBeVisible();
  await expectAccessible(page, "a disabled script");
  await arena.clickButton("Fix");
  await expect(arena.getButton("Show")).toBeVisible();
  await expectAccessible(page, "the script editor");
});

test("the page and the battlefield use the system theme until a theme is selected", async ({
  arena,
  page,
}) => {
  await arena.openSetup({ bots: ["walls", "crazy"] });
  const captureAppearance = async () => [
    await captureCanvas(page),
    await page.evaluate(() => getComputedStyle(document.body).backgroundColor),
  ];
  const lightAppearance = await captureAppearance();
  await page.emulateMedia({ colorScheme: "dark" });
  await expect
    .poll(async () =>
      (await captureAppearance()).filter((snapshot) => lightAppearance.includes(snapshot)),
    )
    .toEqual([]);
  await arena.clickButton("Settings");
  await arena.clickButton("Light");
  await expect.poll(captureAppearance).toEqual(lightAppearance);
  await page.reload();
  await expect(arena.getButton("Light")).toHaveAttribute("aria-pressed", "true");
});

test("with reduced motion, playback starts only when Play is clicked", async ({ page, site }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  const arena = await ArenaPageObject.loadUrl(page, site);
  const initialTime = await arena.getBattleTime();
  await expect(arena.getButton("Play")).toBeVisible();
  await arena.clickButton("Play");
  await expect.poll(() => arena.getBattleTime()).not.toEqual(initialTime);
});

test("screen reader text includes the tank positions and the winner", async ({ arena, page }) => {
  const start = { x: 120, y: 340, heading: 45 };
  await arena.openSetup({ bots: [{ preset: "linear", start }, "sitting-duck"], rounds: 1 });
  await expect(arena.field).toHaveAccessibleDescription(
    /Round 1 of 1, turn 0\. linear has 100 energy, at 120, 340, heading 45 degrees\./,
  );
  await arena.finishBattle();
  await expect(page.locator("p[aria-live]")).toHaveText(
    /The battle is over: linear wins\. linear 100%/,
  );
});

test("Tab focuses every type of control, and arrow keys change a slider", async ({
  firstVisitPage: arena,
  page,
}) => {
  await arena.pausePlayback();
  await arena.getButton("Gallery").focus();
  const expectedFocusOrder = [
    arena.field,
    arena.getButton("Place tanks"),
    arena.scrubber,
    arena.getCard("A").getByLabel("Colour"),
    arena.getCard("A").getByLabel("Preset", { exact: true }),
    arena.getButton("Tree"),
    arena.getControl("bots[0].drive.distance").getByRole("slider"),
  ];
  for (const control of expectedFocusOrder) {
    const isFocused = () => control.evaluate((element) => element === document.activeElement);
    for (let tabPressCount = 0; tabPressCount < 20 && !(await isFocused()); tabPressCount++)
      await page.keyboard.press("Tab");
    await expect(control).toBeFocused();
  }
  await page.keyboard.press("ArrowRight");
  await expect(arena.getNumberInput("bots[0].drive.distance")).not.toHaveValue("400");

  await arena.getButton("Rules").press("Enter");
  await expect(page.getByRole("region", { name: "Rules" })).toBeFocused();
  await page.keyboard.press("Escape");
  await expect(arena.getButton("Rules")).toBeFocused();
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });

  test("the page has no horizontal overflow, a tap shows a tooltip, and a touch drag moves a tank", async ({
    firstVisitPage: arena,
    page,
  }) => {
    for (const element of [arena.field, arena.getButton("Pause"), arena.scrubber]) {
      await expect(element).toBeInViewport({ ratio: 0.99 });
    }
    await arena.openSetup({ bots: [{ preset: "walls", start: { x: 200, y: 300 } }, "tree"] });
    await arena.field.scrollIntoViewIfNeeded();
    await page.touchscreen.tap(...(await arena.toViewportPoint(210, 310)));
    await expect(page.getByRole("tooltip")).toContainText("walls");
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);

    await arena.getButton("Place tanks").tap();
    const cdpSession = await page.context().newCDPSession(page);
    for (const [type, fieldX] of [
      ["touchStart", 200],
      ["touchMove", 300],
      ["touchMove", 400],
    ] as const) {
      const [x, y] = await arena.toViewportPoint(fieldX, 300);
      await cdpSession.send("Input.dispatchTouchEvent", { type, touchPoints: [{ x, y }] });
    }
    await cdpSession.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await expect(arena.getNumberInput("bots[0].start.x")).toHaveValue(/^(39[7-9]|40[0-3])$/);
  });
});
