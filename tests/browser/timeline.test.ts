/** The timeline: playing, stepping, scrubbing and jumping, by mouse and by keyboard. */

import type { Setup } from "../../www/src/embed/wavebreak.ts";
import { captureCanvas, expect, getCliResults, test } from "./fixtures.ts";

const DUEL: Setup = { bots: ["guess-factor", "circular"], rounds: 4 };

test("a step moves one turn forward or backward, also across a round boundary", async ({
  arena,
  page,
}) => {
  await arena.openSetup(DUEL, 1, 100);
  const before = await captureCanvas(page);
  await arena.clickButton("One turn forwards");
  await arena.expectBattleTime(1, 101);
  expect(await captureCanvas(page)).not.toBe(before);
  await arena.clickButton("One turn back");
  await arena.expectBattleTime(1, 100);
  expect(await captureCanvas(page)).toBe(before);

  await arena.seekToTurn(2, 0);
  await arena.clickButton("One turn back");
  await expect(page.getByText(/wins round 1$/)).toBeVisible();
  await arena.expectBattleTime(1, await arena.getGraphTurnCount());
  await arena.clickButton("One turn forwards");
  await arena.expectBattleTime(2, 0);
});

test("the keyboard plays, steps, jumps and changes speed", async ({ arena, page }) => {
  await arena.openSetup(DUEL, 1, 50);
  await arena.field.focus();
  const cases: [key: string, round: number, turn: number][] = [
    ["ArrowRight", 1, 51],
    ["Shift+ArrowLeft", 1, 41],
    ["]", 2, 0],
    ["]", 3, 0],
    ["[", 2, 0],
    ["Home", 1, 0],
  ];
  for (const [key, round, turn] of cases) {
    await page.keyboard.press(key);
    await arena.expectBattleTime(round, turn);
  }
  const speed = page.getByLabel("Playback speed");
  for (let pressCount = 0; pressCount < 5; pressCount++) await page.keyboard.press("-");
  await expect(speed).toHaveValue("0.1");
  for (let pressCount = 0; pressCount < 9; pressCount++) await page.keyboard.press("+");
  await expect(speed).toHaveValue("Infinity");
  await arena.clickButton("One turn forwards");
  await page.keyboard.press("Space");
  await expect(arena.results).toContainText("The battle is over");
});

test("the energy graph is the scrubber, and marks hits, deaths and chain switches", async ({
  arena,
  page,
}) => {
  const chainEntry = { when: { kind: "distance", max: 400 }, drive: "spinning" } as const;
  await arena.openSetup({ bots: [{ preset: "linear", chain: [chainEntry] }, "walls"], rounds: 2 });
  await expect(page.getByRole("img", { name: "Energy in round 1" })).toHaveAccessibleName(
    /Hits: [1-9]\d*\. Deaths: 1\. Chain switches: [1-9]/,
  );
  const box = await arena.scrubber.boundingBox();
  if (!box) throw new Error("The scrubber has no bounding box: it is not visible.");
  const getScrubberPoint = (fraction: number) =>
    [box.x + fraction * box.width, box.y + 20] as const;
  await page.mouse.move(...getScrubberPoint(0.8));
  await page.mouse.down();
  await page.mouse.move(...getScrubberPoint(0.5), { steps: 8 });
  await page.mouse.up();
  const lastTurn = await arena.getGraphTurnCount();
  await expect.poll(async () => (await arena.getBattleTime())[1] / lastTurn).toBeCloseTo(0.5, 1);

  await page.mouse.move(...getScrubberPoint((lastTurn - 150) / lastTurn));
  await expect(page.getByText(/^\s*Turn \d+: .*(hits|is destroyed)/)).toBeVisible();
});

test("seeking does not change the results, and the end of the battle shows Robocode's results table", async ({
  arena,
  page,
}) => {
  await arena.openSetup(DUEL, 3, 200);
  await page.getByRole("button", { name: /^Round 1, won by/ }).click();
  await arena.expectBattleTime(1, 0);
  await arena.clickButton("Round 4");
  await arena.expectBattleTime(4, 0);
  await arena.seekToTurn(2, 77);

  const nativeResults = getCliResults(DUEL);
  expect((await arena.finishBattle()).fingerprint).toBe(nativeResults.fingerprint);
  const [winner] = nativeResults.results.toSorted((a, b) => b.score - a.score);
  await expect(arena.results).toContainText(`The battle is over: ${winner?.name} wins`);
  for (const bot of nativeResults.results) {
    const { score, survival, last_survivor_bonus, bullet_damage, bullet_kill_bonus } = bot;
    const expectedValues = [score, survival, last_survivor_bonus, bullet_damage, bullet_kill_bonus];
    expectedValues.push(bot.ram_damage, bot.ram_kill_bonus, bot.firsts, bot.seconds, bot.thirds);
    const cells = await arena.results
      .getByRole("row", { name: bot.name })
      .getByRole("cell")
      .allInnerTexts();
    expect(cells.slice(1)).toEqual([`${bot.percent.toFixed(1)}%`, ...expectedValues.map(String)]);
  }
});

test("Again repeats the battle, and New seed runs a different battle", async ({ arena }) => {
  await arena.openSetup(DUEL);
  const [firstResults, link] = [await arena.finishBattle(), await arena.getShareLink()];
  await arena.clickButton("Again", arena.results);
  await expect(arena.results).toBeHidden();
  await expect(arena.page.getByRole("spinbutton", { name: "Round", exact: true })).toHaveValue("1");
  expect(await arena.finishBattle()).toEqual(firstResults);

  await arena.clickButton("New seed", arena.results);
  const newSeedLink = await arena.getShareLink();
  expect(newSeedLink).not.toBe(link);
  expect((await arena.finishBattle()).fingerprint).toBe(getCliResults(newSeedLink).fingerprint);
});
