/** Each lesson's claims and goal over several seeds, and the UI of the Learn page. */

import "./built-sandbox.ts";
import {
  computeShotPercent,
  countShots,
  findPanel,
  listGoals,
  measureBattle,
} from "../../www/src/apps/learn/lesson.ts";
import { createAimSetup, GUNS } from "../../www/src/apps/learn/lessons/aim.ts";
import { createRammerSetup } from "../../www/src/apps/learn/lessons/chain.ts";
import {
  createEscapeAngleSetup,
  measureEscapeSpanDegrees,
} from "../../www/src/apps/learn/lessons/guess-factor.ts";
import { createHistogramSetup } from "../../www/src/apps/learn/lessons/histogram.ts";
import { createTargeterSetup, ownGunLesson } from "../../www/src/apps/learn/lessons/own-gun.ts";
import { createGridSetup, TREE_SETUP } from "../../www/src/apps/learn/lessons/segments.ts";
import { createShadowSetup } from "../../www/src/apps/learn/lessons/shadows.ts";
import { createSurferSetup } from "../../www/src/apps/learn/lessons/surfing.ts";
import { DUEL_SETUP } from "../../www/src/apps/learn/lessons/waves.ts";
import { LESSONS } from "../../www/src/apps/learn/lessons.ts";
import { type Battle, describeShot, type Setup } from "../../www/src/embed/wavebreak.ts";
import { runWithSetup } from "../../www/src/runtime/setup.ts";
import { EditorPageObject } from "./editor.ts";
import { expect, test } from "./fixtures.ts";

const SEEDS = [1, 2, 3, 4];

/** For each lesson, the values by setup path that meet its goal. */
const SOLUTIONS: Record<string, Record<string, unknown>> = {
  aim: { "bots[1].drive": "oscillator" },
  waves: { "bots[0].gun.power": 1.5 },
  "guess-factor": { "bots[1].start": { x: 782, y: 582 } },
  histogram: { "bots[0].gun.targeter.virtual_weight": 0.5 },
  segments: {
    "bots[0].gun.targeter.store.axes[0].slices": 3,
    "bots[0].gun.targeter.store.axes[1].slices": 8,
  },
  surfing: { "bots[0].drive.distance": 550 },
  shadows: { "bots[0].gun.targeter": "shield", "bots[0].drive": "shield" },
  chain: { "bots[0].chain[0].when.max": 100 },
  power: { "bots[0].gun.power": 0.3 },
};

function applyChanges(setup: Setup, changes: Record<string, unknown> = {}): Setup {
  const applyChange = (previousSetup: Setup, [path, value]: [string, unknown]): Setup =>
    JSON.parse(
      runWithSetup(previousSetup, (parsedSetup) =>
        parsedSetup.formatWithParameter(path, JSON.stringify(value)),
      ),
    );
  return Object.entries(changes).reduce(applyChange, setup);
}

/**
 * Returns the mean of `readMetric` over `SEEDS`, at `turn` of round 1 or, without `turn`, at the
 * end of the battle.
 */
async function measureMean(
  setup: Setup,
  readMetric: (battle: Battle) => number,
  turn?: number,
): Promise<number> {
  const at = turn === undefined ? undefined : { round: 1, turn };
  let sum = 0;
  for (const seed of SEEDS) sum += await measureBattle({ ...setup, seed }, readMetric, { at });
  return sum / SEEDS.length;
}

const measureHitRate = (setup: Setup, botIndex = 0) =>
  measureMean(setup, (battle) => computeShotPercent(battle, botIndex));
const findGoal = (id: string) => (LESSONS.find((lesson) => lesson.id === id) ?? LESSONS[0]).goal;

test.beforeAll(() => describeShot(1));

for (const { id, goal } of LESSONS.filter((lesson) => lesson !== ownGunLesson)) {
  test(`the goal of "${id}" is initially unmet and is met by its solution, for every seed`, async () => {
    for (const seed of SEEDS) {
      const setup = { ...goal.figure.setup, seed };
      const [before, after] = [
        await goal.checkSetup(setup),
        await goal.checkSetup(applyChanges(setup, SOLUTIONS[id])),
      ];
      expect([before.isMet, after.isMet], `${seed}: ${before.message} ${after.message}`).toEqual([
        false,
        true,
      ]);
    }
  });
}

test("each step of writing a gun is initially unmet, and is met only by its own solution", async () => {
  const steps = listGoals(ownGunLesson);
  for (const [index, { title, figure, solution, checkSetup: check }] of steps.entries()) {
    const isMet = async (source: string | undefined, seed: number) => {
      const changes = source === undefined ? {} : { [solution?.path ?? ""]: source };
      return (await check(applyChanges({ ...figure.setup, seed }, changes))).isMet;
    };
    expect(await isMet(undefined, 1), `${title}, initial script`).toBe(false);
    expect(
      await isMet(steps[index - 1]?.solution?.source, 1),
      `${title}, previous step's solution`,
    ).toBe(false);
    for (const seed of SEEDS) expect(await isMet(solution?.source, seed), title).toBe(true);
  }
  expect(
    await measureHitRate(createTargeterSetup(steps[1]?.solution?.source ?? "", "still")),
  ).toBeLessThan(5);
});

test("a gun script written in a lesson persists across a reload", async ({ page, site }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await page.goto(`${site}learn.html#own-gun`);
  const firstStep = page.getByRole("region", { name: "Step 1" });
  const editor = new EditorPageObject(firstStep);
  await editor.replaceText("function aim({ shot }) {\n  return shot.baring;\n}");
  await expect(editor.status).toContainText("Line 1:");
  await expect(firstStep.getByText("The script was disabled")).toBeVisible();
  await editor.replaceText("function aim({ shot }) { return shot.bearing; } // Mine");
  await expect(firstStep.getByText("Goal met.")).toBeVisible();
  await expect(page.getByRole("img", { name: "done" })).toHaveCount(0);

  await page.reload();
  await expect(editor.textBox).toContainText("// Mine");
  await expect(firstStep.getByText("Goal met.")).toBeVisible();
  await firstStep.getByRole("button", { name: "Start again" }).click();
  await expect(firstStep.getByText("Not yet.")).toBeVisible();

  const goal = page.getByRole("region", { name: "Goal" });
  await goal.getByText("Solution").click();
  await goal.getByRole("button", { name: "Put it in the editor" }).click();
  await expect(new EditorPageObject(goal).textBox).toContainText("visits[bin] += 1");
  await expect(page.getByRole("img", { name: "done" })).toHaveCount(1);
});

test("each simple gun hits the movement that it assumes, and misses another", async () => {
  expect(await measureHitRate(createAimSetup("head-on", "still"))).toBeGreaterThan(85);
  expect(await measureHitRate(createAimSetup("head-on", "walls"))).toBeLessThan(5);
  expect(await measureHitRate(createAimSetup("linear", "walls"))).toBeGreaterThan(45);
  expect(await measureHitRate(createAimSetup("circular", "spinning"))).toBeGreaterThan(
    3 * (await measureHitRate(createAimSetup("linear", "spinning"))),
  );
  for (const gun of GUNS)
    expect(await measureHitRate(createAimSetup(gun, "oscillator"))).toBeLessThan(18);
});

test("a wave expands at its bullet's speed, and the target infers the same wave", async () => {
  const { speed } = await describeShot(2);
  for (const seed of SEEDS) {
    const [own, inferred] = await measureBattle(
      { ...DUEL_SETUP, seed },
      (battle) =>
        ["waves", "enemy-waves"].map((name, bot) =>
          battle.inspect(bot).marks.find(({ layer, shape }) => layer === name && shape === "ring"),
        ),
      { at: { round: 1, turn: 40 } },
    );
    expect(own?.radius).toBeCloseTo(speed * (40 - Number(own?.fire_time)));
    expect(inferred?.radius).toBeCloseTo(Number(own?.radius));
    expect(inferred?.centre).toEqual([expect.closeTo(200), expect.closeTo(300)]);
  }
});

test("the simple escape angle depends on power alone, and the precise one is narrower", async () => {
  for (const seed of SEEDS) {
    const measureEscapeSpan = (...args: Parameters<typeof createEscapeAngleSetup>) =>
      measureEscapeSpanDegrees({ ...createEscapeAngleSetup(...args), seed });
    const openFieldSpan = await measureEscapeSpan("simple");
    expect(openFieldSpan).toBeCloseTo((2 * Math.asin(8 / 14) * 180) / Math.PI);
    expect(await measureEscapeSpan("simple", 750, 100)).toBeCloseTo(openFieldSpan);
    expect(await measureEscapeSpan("simple", 500, 300, 3)).toBeGreaterThan(openFieldSpan);
    expect(await measureEscapeSpan("precise")).toBeLessThan(openFieldSpan);
    expect(await measureEscapeSpan("precise", 500, 582)).toBeLessThan(
      await measureEscapeSpan("precise"),
    );
  }
});

test("a histogram peaks near +1 for a constant orbit, and virtual waves add samples faster", async () => {
  const getHistogram = (battle: Battle) => findPanel(battle, 0, "histogram");
  expect(
    await measureMean(createHistogramSetup(0), (battle) => getHistogram(battle)?.aim ?? 0, 250),
  ).toBeGreaterThan(0.7);
  const steadyHitRate = await measureHitRate({ ...createHistogramSetup(0), rounds: 3 });
  expect(steadyHitRate).toBeGreaterThan(60);
  expect(await measureHitRate({ ...createHistogramSetup(0.06), rounds: 3 })).toBeLessThan(
    0.6 * steadyHitRate,
  );
  const measureSampleCount = (weight: number) =>
    measureMean(
      createHistogramSetup(0.04, weight),
      (battle) => getHistogram(battle)?.samples ?? 0,
      250,
    );
  const sampleRatio = (await measureSampleCount(1)) / (await measureSampleCount(0));
  expect(sampleRatio).toBeGreaterThan(8);
  expect(sampleRatio).toBeLessThan(15);
});

test("a fine grid stays mostly empty, and a tree doubles the hit rate of a single histogram", async () => {
  const countFilledCells = (battle: Battle) =>
    findPanel(battle, 0, "grid")?.cells.filter(Boolean).length ?? Number.NaN;
  expect(await measureMean(createGridSetup(16, 16, 16), countFilledCells)).toBeLessThan(4096 / 2);
  const countNodes = (battle: Battle) => findPanel(battle, 0, "tree")?.nodes.length ?? 0;
  expect(await measureMean(TREE_SETUP, countNodes, 20)).toBe(1);
  expect(await measureMean(TREE_SETUP, countNodes)).toBeGreaterThan(20);
  expect(await measureHitRate(TREE_SETUP)).toBeGreaterThan(
    2 * (await measureHitRate(createGridSetup(1, 1, 1))),
  );
});

test("a surfer dodges head-on fire, and dodges a learning gun better than a random orbit does", async () => {
  expect(await measureHitRate(createSurferSetup("head-on"), 1)).toBeLessThan(2);
  const randomOrbitSetup = applyChanges(createSurferSetup("guess-factor"), {
    "bots[0].drive": { kind: "random-orbit", distance: 500 },
  });
  const surferHitRate = await measureHitRate(createSurferSetup("guess-factor"), 1);
  expect(surferHitRate).toBeGreaterThan(2);
  expect(surferHitRate).toBeLessThan((await measureHitRate(randomOrbitSetup, 1)) / 2);
});

test("bullet shadows are effective against a random gun, and bullet shielding is not", async () => {
  expect(await measureHitRate(createShadowSetup(true), 1)).toBeLessThan(
    await measureHitRate(createShadowSetup(false), 1),
  );
  const measureInterceptRate = (changes: Record<string, unknown>) =>
    measureMean(
      applyChanges(findGoal("shadows").figure.setup, { ...SOLUTIONS.shadows, ...changes }),
      (battle) => computeShotPercent(battle, 1, "intercepts"),
    );
  for (const gun of GUNS)
    expect(await measureInterceptRate({ "bots[1].gun.targeter": gun }), gun).toBeGreaterThan(75);
  expect(await measureInterceptRate({ "bots[1].gun.targeter": "random" })).toBeLessThan(25);
  expect(await measureInterceptRate({ "bots[0].drive": "still" })).toBeLessThan(25);
});

test("without its chain entry, the bot loses to a rammer", async () => {
  expect(
    await measureMean(
      createRammerSetup(0),
      (battle) => battle.results().results[0]?.percent ?? 100,
    ),
  ).toBeLessThan(40);
});

test("bullet properties match their formulas, and firing at full power costs more energy than enemy hits do", async () => {
  const shots = await Promise.all(
    Array.from({ length: 30 }, (_, index) => describeShot((index + 1) / 10)),
  );
  const extraTurns = shots.map(({ power, speed, damage, refund, heat, turns }) => {
    const expectedValues = [
      20 - 3 * power,
      4 * power + 2 * Math.max(power - 1, 0),
      3 * power,
      1 + power / 5,
    ];
    expect([speed, damage, refund, heat]).toEqual(
      expectedValues.map((expectedValue) => expect.closeTo(expectedValue)),
    );
    return turns - Math.ceil(Math.round(heat * 100) / 10);
  });
  expect(new Set(extraTurns)).toEqual(new Set([0, 1]));
  expect(shots.toSorted((a, b) => b.damage_per_turn - a.damage_per_turn)[0]?.power).toBe(3);

  const { setup } = findGoal("power").figure;
  expect(await measureHitRate(setup)).toBeLessThan(15);
  const energySpent = await measureMean(setup, (battle) => 3 * countShots(battle, 1, "shots"));
  expect(energySpent).toBeGreaterThan(
    await measureMean(setup, (battle) => 16 * countShots(battle, 0, "hits")),
  );
});

test("every lesson's figures run, and a completed goal persists", async ({ arena, page }) => {
  await page.getByRole("link", { name: "Learn" }).click();
  for (const { title, body } of LESSONS) {
    await page.getByRole("navigation").getByRole("link", { name: title }).click();
    await expect(page.getByRole("heading", { name: title })).toBeVisible();
    const figureCount = body.filter((block) => typeof block === "object").length + 1;
    await expect(page.getByRole("img", { name: "A Robocode battle" })).toHaveCount(figureCount);
    await expect(page.getByText("Not yet.").last()).toBeVisible();
  }

  await page.getByRole("link", { name: "GuessFactors" }).click();
  await expect(page.getByRole("heading", { name: "GuessFactors and" })).toBeVisible();
  const goal = page.getByRole("region", { name: "Goal" });
  await goal.getByRole("img").scrollIntoViewIfNeeded();
  await goal.getByRole("button", { name: "Move target" }).hover();
  const field = await goal.getByRole("img").boundingBox();
  await page.mouse.down();
  await page.mouse.move((field?.x ?? 0) + (field?.width ?? 0), field?.y ?? 0, { steps: 4 });
  await page.mouse.up();
  await expect(goal.getByText("Goal met.")).toBeVisible();
  await page.reload();
  await expect(page.getByRole("img", { name: "done" })).toHaveCount(1);

  await page.getByRole("link", { name: "Go to the arena" }).click();
  await arena.waitUntilReady();
});
