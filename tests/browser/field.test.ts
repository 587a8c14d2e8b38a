/** The battlefield: overlays, a bot's perspective, tooltips, and dragging start positions. */

import type { Setup } from "../../www/src/embed/wavebreak.ts";
import type { ArenaPageObject } from "./arena.ts";
import { captureCanvas, expect, test } from "./fixtures.ts";

/** Both bots are stationary and 400 px apart, so that object positions can be calculated. */
const STATIONARY_DUEL: Setup = {
  bots: [
    { preset: "guess-factor", drive: "still", start: { x: 200, y: 300, heading: 90 } },
    { preset: "head-on", drive: "still", start: { x: 600, y: 300, heading: 0 } },
  ],
};

/** Returns the tooltip text of every object that the Enter key cycles through. */
async function collectTooltipTexts(arena: ArenaPageObject): Promise<string[]> {
  const tooltipTexts: string[] = [];
  for (;;) {
    await arena.field.press("Enter");
    const text = (await arena.page.getByRole("tooltip").innerText()).replaceAll(/\s+/g, " ");
    if (tooltipTexts.includes(text)) break;
    tooltipTexts.push(text);
  }
  await arena.field.press("Escape");
  return tooltipTexts;
}

test("the canvas resolution matches the device pixel ratio", async ({ browser, site }) => {
  const page = await browser.newPage({ deviceScaleFactor: 2 });
  await page.goto(site);
  const canvas = page.getByRole("img", { name: "The battlefield" });
  const getPixelRatio = () =>
    canvas.evaluate((element: HTMLCanvasElement) => element.width / element.clientWidth);
  await expect.poll(getPixelRatio).toBe(2);
  await page.close();
});

test("an overlay is toggled independently for each bot", async ({ arena, page }) => {
  await arena.openSetup({ bots: ["guess-factor", "guess-factor"] }, 2, 100);
  const canvasImages = new Set([await captureCanvas(page)]);
  for (const letter of ["A", "B"]) {
    await arena.clickButton("Overlays", arena.getCard(letter));
    await arena.getCard(letter).getByRole("checkbox", { name: "Waves", exact: true }).uncheck();
    canvasImages.add(await captureCanvas(page));
  }
  expect(canvasImages.size).toBe(3);
  await expect(page.getByRole("list", { name: "Key" })).not.toContainText("Waves");
});

test("every overlay changes the canvas", async ({ arena, page }) => {
  const targeter = { kind: "array", targeters: ["circular", "knn"] } as const;
  const setup = { bots: [{ drive: "surfing", gun: { targeter } }, "head-on"] };
  const predictionSetup = { bots: ["circular", "spinner"] };
  const paintingSetup = {
    bots: [{ script: "function onPaint(g) { g.drawCircle(400, 300, 90); }" }, "head-on"],
  };
  const drawnOverlays = new Set<string>();
  let names: string[] = [];
  for (const battle of [setup, predictionSetup, paintingSetup]) {
    await arena.openSetup(JSON.stringify(battle));
    const card = arena.getCard("A");
    await arena.clickButton("Overlays", card);
    await arena.clickButton("None", card);
    names = (await card.getByRole("listitem").allInnerTexts()).map((name) => name.trim());
    // Bullet shadows are transient, so several turns are sampled.
    for (let turn = 100; turn < 200 && drawnOverlays.size < names.length; turn += 13) {
      await arena.seekToTurn(2, turn);
      const baselineImage = await captureCanvas(page);
      for (const name of names.filter((name) => !drawnOverlays.has(name))) {
        const checkbox = card.getByRole("checkbox", { name, exact: true });
        await checkbox.check();
        if ((await captureCanvas(page)) !== baselineImage) drawnOverlays.add(name);
        await checkbox.uncheck();
      }
    }
  }
  expect(names.length).toBeGreaterThan(10);
  expect([...drawnOverlays].sort()).toEqual(names.sort());
});

test("hovering shows the tooltip of a tank, a bullet and a wave", async ({ arena, page }) => {
  // Gun heat first reaches 0 in turn 30, so in turn 40 the bullet has traveled 10 × 14 px.
  await arena.openSetup(STATIONARY_DUEL, 1, 40);
  const cases: [x: number, y: number, text: RegExp][] = [
    [200, 300, /guess-factor\s*Energy\s*98\s*x\s*200 px\s*y\s*300 px.*Heading\s*90\.0°/s],
    [460, 300, /Bullet of.*head-on\s*Power\s*2\s*Speed\s*14 px\/turn.*Damage\s*10/s],
    [
      200,
      440,
      /Wave of.*guess-factor\s*Fired in turn\s*30.*Radius\s*140 px\s*Breaks in\s*19 turns/s,
    ],
  ];
  for (const [x, y, text] of cases) {
    await page.mouse.move(...(await arena.toViewportPoint(x, y)));
    await expect(page.getByRole("tooltip")).toContainText(text);
  }
  await page.mouse.move(...(await arena.toViewportPoint(700, 50)));
  await expect(page.getByRole("tooltip")).toHaveCount(0);
});

test("a bot's perspective hides the enemy's bullets and gun", async ({ arena, page }) => {
  await arena.openSetup(STATIONARY_DUEL, 1, 40);
  const getEnemyTooltips = async () =>
    (await collectTooltipTexts(arena)).filter((text) => text.includes("head-on"));
  const fullViewImage = await captureCanvas(page);
  expect((await getEnemyTooltips()).join()).toMatch(/Gun heat.*Bullet of/);
  await arena.clickButton("Bot's eye", arena.getCard("A"));
  expect(await captureCanvas(page)).not.toBe(fullViewImage);
  expect(await getEnemyTooltips()).toEqual([
    expect.stringMatching(/Heading 0\.0° Scanned 0 turns ago$/),
  ]);
  await arena.clickButton("Show everything");
  expect(await captureCanvas(page)).toBe(fullViewImage);
});

test("dragging sets a tank's start position and heading, each as one undo step", async ({
  arena,
  page,
}) => {
  await arena.openSetup(STATIONARY_DUEL, 1, 40);
  const dragPointer = async (from: [number, number], to: [number, number]) => {
    await page.mouse.move(...(await arena.toViewportPoint(...from)));
    await page.mouse.down();
    await page.mouse.move(...(await arena.toViewportPoint(...to)), { steps: 6 });
    await page.mouse.up();
  };
  const readStartValue = async (key: string) =>
    Number(await arena.getNumberInput(`bots[0].start.${key}`).inputValue());
  await dragPointer([200, 300], [300, 450]);
  await arena.expectBattleTime(1, 0);
  expect(
    Math.hypot((await readStartValue("x")) - 300, (await readStartValue("y")) - 450),
  ).toBeLessThan(3);
  await dragPointer([352, 450], [300, 300]);
  expect(Math.abs((await readStartValue("heading")) - 180)).toBeLessThan(2);

  await arena.clickButton("Undo");
  expect(await readStartValue("heading")).toBe(90);
  await arena.clickButton("Undo");
  expect(await readStartValue("x")).toBe(200);
  await arena.clickButton("Random starts");
  await expect(arena.getCard("A").getByRole("checkbox", { name: "Start" })).not.toBeChecked();
});

test("headings are displayed in either angle convention, and Rules names classic Robocode", async ({
  arena,
  page,
}) => {
  await arena.openSetup(STATIONARY_DUEL);
  const link = await arena.getShareLink();
  await arena.clickButton("Settings");
  await page.getByRole("radio", { name: "Tank Royale" }).check();
  await expect(arena.getNumberInput("bots[0].start.heading")).toHaveValue("0");
  await expect(arena.getNumberInput("bots[1].start.heading")).toHaveValue("90");
  expect((await collectTooltipTexts(arena))[1]).toContain("Heading 90.0°");
  expect(await arena.getShareLink()).toBe(link);

  await arena.enterText(arena.getNumberInput("bots[0].start.heading"), "135");
  await page.getByRole("radio", { name: "Classic Robocode" }).check();
  await expect(arena.getNumberInput("bots[0].start.heading")).toHaveValue("315");
  await arena.clickButton("Rules");
  await expect(page.getByRole("region", { name: "Rules" })).toContainText("classic Robocode");
});
