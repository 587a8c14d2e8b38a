/** Editing a setup: controls, undo history, the text view, the forecast, and reloading. */

import type { Setup } from "../../www/src/embed/wavebreak.ts";
import { captureCanvas, expect, getCliResults, test } from "./fixtures.ts";

const DUEL: Setup = { bots: ["guess-factor", "circular"], rounds: 4, seed: 9 };
const DISTANCE_PATH = "bots[0].drive.distance";

test("a control has a unit, help text and a reset button, and advanced controls are collapsed", async ({
  arena,
  page,
}) => {
  await arena.openSetup(DUEL);
  const link = await arena.getShareLink();
  const distance = arena.getControl(DISTANCE_PATH);
  await expect(distance.getByText("px", { exact: true })).toBeVisible();
  const help = distance.getByText(/From \d+ to \d+ px/);
  await expect(help).toBeHidden();
  await distance.getByText("Distance", { exact: true }).hover();
  await expect(help).toBeVisible();

  await arena.enterText(arena.getNumberInput(DISTANCE_PATH), "250");
  await arena.clickButton("Reset Distance");
  expect(await arena.getShareLink()).toBe(link);

  await expect(arena.getControl("bots[0].gun.range")).toHaveCount(0);
  await arena.clickButton("More of Gun", arena.getCard("A"));
  await expect(arena.getControl("bots[0].gun.range")).toBeVisible();
  await arena.clickButton("Show help", arena.getCard("A"));
  await page.mouse.move(0, 0);
  await expect(help).toBeVisible();
});

test("no row repeats its parent's label, and a toggle has a description", async ({ arena }) => {
  await arena.openSetup({ bots: ["linear", "walls"] });
  await expect(arena.getControl("bots[0].gun.power.power").locator("label")).toHaveText("Value");
  await expect(arena.getControl("bots[0].start").locator(".input")).toContainText(
    "The start position in every round",
  );
});

test("an edit keeps the seed and the battle time, and undo and redo restore each state", async ({
  arena,
  page,
}) => {
  await arena.openSetup(DUEL, 3, 120);
  const before = await captureCanvas(page);
  await arena.enterText(arena.getNumberInput(DISTANCE_PATH), "250");
  await arena.expectBattleTime(3, 120);
  const after = await captureCanvas(page);
  expect(after).not.toBe(before);

  await arena.clickButton("Undo");
  await expect(arena.getNumberInput(DISTANCE_PATH)).toHaveValue("400");
  await expect.poll(() => captureCanvas(page)).toBe(before);
  await arena.field.press("Control+Shift+z");
  await expect.poll(() => captureCanvas(page)).toBe(after);
  const changedSetup = {
    ...DUEL,
    bots: [{ preset: "guess-factor", drive: { distance: 250 } }, "circular"],
  };
  expect((await arena.finishBattle()).fingerprint).toBe(
    getCliResults(changedSetup as Setup).fingerprint,
  );
});

test("a long replay shows progress, and can be stopped", async ({ arena, page }) => {
  await arena.openSetup({ bots: ["knn", "knn"], rounds: 10_000 });
  await arena.clickButton("Skip to the end");
  await arena.getCard("A").getByRole("slider", { name: "Distance" }).fill("300");
  await expect(page.getByRole("progressbar")).toBeVisible();
  await expect(page.getByText("Playing to round 10000")).toBeVisible();
  await arena.clickButton("Stop here");
  expect((await arena.getBattleTime())[0]).toBeLessThan(10_000);
});

test("a fast drag is one undo step, and ends on its last value", async ({ arena, page }) => {
  await arena.openSetup(DUEL, 4, 100);
  const box = await arena.getControl(DISTANCE_PATH).getByRole("slider").boundingBox();
  if (!box) throw new Error("The slider has no bounding box: it is not visible.");
  await page.mouse.move(box.x + 5, box.y + box.height / 2);
  await page.mouse.down();
  await page.mouse.move(box.x + box.width + 20, box.y + box.height / 2, { steps: 40 });
  await page.mouse.up();
  await expect(arena.getNumberInput(DISTANCE_PATH)).not.toHaveValue("400");
  await arena.expectBattleTime(4, 100);
  const link = await arena.getShareLink();
  await expect(page).toHaveURL(link);
  expect((await arena.finishBattle()).fingerprint).toBe(getCliResults(link).fingerprint);
  await arena.clickButton("Undo");
  await expect(arena.getNumberInput(DISTANCE_PATH)).toHaveValue("400");
});

test("chain entries are added, reordered and removed", async ({ arena }) => {
  await arena.openSetup(DUEL);
  const originalLink = await arena.getShareLink();
  const chain = arena.getCard("A").getByRole("group", { name: "Chain", exact: true });
  const getDriveMenu = (entryIndex: number) =>
    arena.getControl(`bots[0].chain[${entryIndex}].drive`).getByRole("combobox");
  for (const [entryIndex, kind] of ["walls", "spinning"].entries()) {
    await arena.getControl("bots[0].chain").getByRole("button", { name: "Add" }).click();
    await getDriveMenu(entryIndex).selectOption(kind);
  }
  await arena.clickButton("Move Chain 2 up", chain);
  await expect(getDriveMenu(0)).toHaveValue("spinning");
  await expect(getDriveMenu(1)).toHaveValue("walls");
  const spinner = { ...DUEL, bots: [{ preset: "guess-factor", drive: "spinning" }, "circular"] };
  expect((await arena.finishBattle()).fingerprint).toBe(
    getCliResults(spinner as Setup).fingerprint,
  );

  await arena.clickButton("Remove Chain 1", chain);
  await arena.clickButton("Remove Chain 1", chain);
  expect(await arena.getShareLink()).toBe(originalLink);
});

test("bots are added and removed for a melee, and the field and rules are set", async ({
  arena,
}) => {
  await arena.openSetup({ bots: ["linear", "circular"] });
  for (let addedCount = 0; addedCount < 3; addedCount++) await arena.clickButton("Add bot");
  await arena.getCard("E").getByLabel("Preset", { exact: true }).selectOption("sitting-duck");
  await arena.clickButton("C: crazy", arena.getCard("E"));
  await arena.clickButton("Remove this bot", arena.getCard("C"));
  await arena.clickButton("Add bot");
  await arena.clickButton("Remove this bot", arena.getCard("E"));
  await expect(arena.getCard("D").getByLabel("Preset", { exact: true })).toHaveValue(
    "sitting-duck",
  );

  await arena.clickButton("Rules");
  const values = { rounds: "2", seed: "5", "field.width": "1000", gun_cooling_rate: "0.2" };
  for (const [path, value] of Object.entries(values))
    await arena.enterText(arena.getNumberInput(path), value);
  const melee: Setup = {
    bots: ["linear", "circular", "walls", "sitting-duck"],
    rounds: 2,
    seed: 5,
    field: { width: 1000 },
    gun_cooling_rate: 0.2,
  };
  expect((await arena.finishBattle()).fingerprint).toBe(getCliResults(melee).fingerprint);
});

test("the text view and the controls stay synchronized, and invalid text is retained", async ({
  arena,
  page,
}) => {
  await arena.openSetup(DUEL);
  await arena.clickButton("Text");
  const text = page.getByRole("textbox", { name: "Setup as JSON" });
  await arena.enterText(arena.getNumberInput(DISTANCE_PATH), "250");
  await expect(text).toHaveValue(/"distance": 250/);
  const editedText = (await text.inputValue()).replace("250", "333");
  await text.fill(editedText);
  await expect(arena.getNumberInput(DISTANCE_PATH)).toHaveValue("333");

  const misspelledText = editedText.replace("distance", "distanse");
  await text.fill(misspelledText);
  await expect(page.getByRole("alert")).toContainText('Did you mean "distance"?');
  await page.reload();
  await expect(text).toHaveValue(misspelledText);
  await arena.clickButton("Discard my edit");
  await expect(text).toHaveValue(/"distance": 333/);
});

test.describe(() => {
  test.use({ hasForecast: true });

  test("the forecast shows the mean and confidence interval over new seeds, beside the previous estimate", async ({
    arena,
    page,
  }) => {
    const setup: Setup = { bots: ["linear", "walls"], rounds: 2 };
    await arena.openSetup(setup);
    const scores = Array.from(
      { length: 20 },
      (_, index) =>
        getCliResults({ ...setup, seed: 4_000_000_001 + index }).results[0]?.percent ?? 0,
    );
    const mean = scores.reduce((sum, score) => sum + score) / 20;
    const variance = scores.reduce((sum, score) => sum + (score - mean) ** 2, 0) / 19;
    // Several scores are tied at 100, so the margin allows for a lost round that no battle had.
    const minMargin = ((1 - 0.025 ** (1 / 20)) * 100) / 2;
    const margin = Math.max(2.093024 * Math.sqrt(variance / 20), minMargin);
    const expectedEstimate = `${mean.toFixed(1)}% ± ${margin.toFixed(1)}`;
    const forecast = arena.getCard("A").getByRole("region", { name: "Forecast" });
    await expect(forecast).toContainText(expectedEstimate);
    expect(page.workers().length).toBeGreaterThan(0);

    await arena.getControl("bots[0].gun.targeter").getByRole("combobox").selectOption("head-on");
    await expect(forecast).toContainText(`Before ${expectedEstimate}`);
    await expect(forecast).toContainText("worse");
    await arena.clickButton("More", forecast);
    await expect(forecast.getByText("40 battles", { exact: true })).toBeVisible();

    // The next setup runs as many battles as the setup that it is compared with.
    await arena.getControl("bots[0].gun.targeter").getByRole("combobox").selectOption("circular");
    await expect(forecast).toContainText("better");
    await expect(forecast.getByText("40 battles", { exact: true })).toBeVisible();
  });
});

test("a reload keeps the setup, the battle time, the view and the undo history", async ({
  arena,
  page,
}) => {
  await arena.openSetup(DUEL, 2, 140);
  await page.getByLabel("Playback speed").selectOption("0.25");
  await arena.clickButton("Bot's eye", arena.getCard("A"));
  await arena.enterText(arena.getNumberInput(DISTANCE_PATH), "250");
  await arena.enterText(arena.getNumberInput(DISTANCE_PATH), "260");
  await page.reload();
  await arena.expectBattleTime(2, 140);
  await expect(arena.getNumberInput(DISTANCE_PATH)).toHaveValue("260");
  await expect(arena.getButton("Bot's eye", arena.getCard("A"))).toHaveAttribute(
    "aria-pressed",
    "true",
  );
  await expect(page.getByLabel("Playback speed")).toHaveValue("0.25");
  await expect(page).toHaveURL(await arena.getShareLink());
  await arena.clickButton("Undo");
  await expect(arena.getNumberInput(DISTANCE_PATH)).toHaveValue("250");
});

test("with two cores, the forecast finishes during playback", async ({
  firstVisitPage: arena,
  page,
}) => {
  await page.addInitScript(() => {
    Object.defineProperty(navigator, "hardwareConcurrency", { value: 2 });
  });
  await page.reload();
  await arena.pasteSetup({ bots: ["linear", "walls"] });
  await expect(arena.getCard("A").getByText("20 battles", { exact: true })).toBeVisible();
  await expect(arena.getButton("Pause")).toBeVisible();
});
