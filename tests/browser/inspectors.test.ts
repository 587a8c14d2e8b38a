/** The inspectors display the bot's state at the current battle time. */

import type { Locator } from "@playwright/test";
import type { Panel, Setup } from "../../www/src/embed/wavebreak.ts";
import { expect, getCliResults, ROOT, test, type WavebreakModule } from "./fixtures.ts";

const { createBattle }: WavebreakModule = await import(new URL("www/dist/wavebreak.js", ROOT).href);

/**
 * Returns the first bot's panel of type `kind` at `round` and `turn`, computed in Node
 * independently of the page.
 */
async function computeExpectedPanel<Kind extends Panel["panel"]>(
  kind: Kind,
  setup: Setup,
  round: number,
  turn: number,
) {
  const battle = await createBattle(setup);
  await battle.seek(round, turn);
  const expectedPanel = battle.inspect(0).panels.find(({ panel }) => panel === kind);
  battle.dispose();
  if (!expectedPanel) throw new Error(`The bot has no ${kind} panel.`);
  return expectedPanel as Extract<Panel, { panel: Kind }>;
}

/** Returns the number of SVG subpaths in `paths`. Each subpath is one bar, cell or dot. */
async function countSubpaths(paths: Locator): Promise<number> {
  const outlines = await paths.evaluateAll((elements) =>
    elements.map((path) => path.getAttribute("d")),
  );
  return outlines.join("").split("M").length - 1;
}

const formatCount = (count: number) => count.toLocaleString("en");

test("the histogram follows the timeline, and marks the aim and the latest wave break", async ({
  arena,
}) => {
  const setup: Setup = { bots: ["guess-factor", "random-orbit"] };
  await arena.openSetup(setup, 3, 100);
  const inspector = await arena.openInspector("A", "Aim");
  const { bins, aim, last_break, samples } = await computeExpectedPanel("histogram", setup, 3, 100);
  const formatFactor = (factor: number | null) => Math.abs(factor ?? Number.NaN).toFixed(2);
  await expect(inspector).toContainText(`${samples} waves`);
  await expect(inspector).toContainText(
    new RegExp(`Aim .?${formatFactor(aim)}\\s*Latest break .?${formatFactor(last_break)}`),
  );
  expect(await countSubpaths(inspector.locator(".bars"))).toBe(
    bins.filter((bin) => bin > 0).length,
  );
  await arena.seekToTurn(1, 20);
  await expect(inspector).toContainText("Nothing learned yet");
  await arena.finishBattle();
  expect(await countSubpaths(inspector.locator(".bars"))).toBeGreaterThan(20);
});

test("the grid's heat map draws every cell, and distinguishes empty cells", async ({ arena }) => {
  const setup: Setup = { bots: ["segmented", "random-orbit"] };
  await arena.openSetup(setup, 2, 100);
  const inspector = await arena.openInspector("A", "Grid");
  const { cells } = await computeExpectedPanel("grid", setup, 2, 100);
  const emptyCellCount = cells.filter((weight) => weight === 0).length;
  await expect(inspector).toContainText(
    `${formatCount(emptyCellCount)} of ${formatCount(cells.length)} cells empty`,
  );
  expect(await countSubpaths(inspector.locator(".empty"))).toBe(emptyCellCount);
  expect(await countSubpaths(inspector.locator(".bars"))).toBe(cells.length - emptyCellCount);
  await inspector.getByRole("img").hover({ position: { x: 3, y: 3 } });
  await expect(inspector).toContainText("Weight in this cell");
});

test("the nearest neighbors of the current turn are plotted", async ({ arena }) => {
  const setup: Setup = { bots: ["knn", "crazy"] };
  await arena.openSetup(setup, 3, 90);
  const inspector = await arena.openInspector("A", "Neighbours");
  const { neighbours, stored, axes } = await computeExpectedPanel("neighbours", setup, 3, 90);
  await expect(inspector).toContainText(
    `the nearest ${neighbours.length} of ${formatCount(stored)}`,
  );
  const scatter = inspector.getByRole("img", { name: "Each neighbour" });
  expect(await countSubpaths(scatter.locator("path"))).toBe(neighbours.length);
  await expect(inspector.getByRole("term")).toHaveText(axes.map(({ name }) => name));
});

test("a tree of over 1,000 leaves supports zooming and keyboard navigation to a leaf", async ({
  arena,
  page,
}) => {
  const setup: Setup = { bots: ["tree", "random-orbit"], rounds: 90 };
  await arena.openSetup(setup, 90, 100);
  const { nodes, path } = await computeExpectedPanel("tree", setup, 90, 100);
  const leafCount = nodes.filter(({ split }) => !split).length;
  expect(leafCount).toBeGreaterThan(1000);
  await arena.openInspector("A", "Tree");
  await arena.clickButton("Enlarge", arena.getCard("A"));
  const tree = page.getByRole("region", { name: "Enlarged inspector" });
  await expect(tree).toContainText(`${formatCount(leafCount)} leaves`);
  const samples = nodes[path.at(-1) ?? 0]?.samples;
  await expect(tree).toContainText(new RegExp(`Present leaf\\s*${samples} wave`));

  const zoomIn = arena.getButton("Zoom in", tree);
  for (let clickCount = 0; clickCount < 8 && (await zoomIn.isEnabled()); clickCount++)
    await zoomIn.click();
  await expect(zoomIn).toBeDisabled();
  const currentLeafText = await tree.locator(".leaf").innerText();
  await tree.getByRole("img", { name: "a tree of" }).press("ArrowLeft");
  await expect(tree.locator(".leaf")).toContainText(/^\s*Leaf/);
  expect(await tree.locator(".leaf").innerText()).not.toBe(currentLeafText);
});

test("a paused tree is repainted when the theme changes", async ({ arena, page }) => {
  await arena.openSetup({ bots: ["tree", "random-orbit"] }, 2, 100);
  const canvas = (await arena.openInspector("A", "Tree")).locator("canvas");
  const captureTreeCanvas = () =>
    canvas.evaluate((element: HTMLCanvasElement) => element.toDataURL());
  await expect(canvas).toHaveAttribute("width");
  const lightImage = await captureTreeCanvas();
  await page.emulateMedia({ colorScheme: "dark" });
  await expect.poll(captureTreeCanvas).not.toBe(lightImage);
  await arena.clickButton("Settings");
  await arena.clickButton("Light");
  await expect.poll(captureTreeCanvas).toBe(lightImage);
});

test("a tree's skeleton is saved and loaded, and an invalid skeleton is rejected", async ({
  arena,
  page,
}) => {
  const setup: Setup = { bots: ["tree", "random-orbit"] };
  await arena.openSetup(setup, 4, 100);
  const inspector = await arena.openInspector("A", "Tree");
  const { nodes, skeleton } = await computeExpectedPanel("tree", setup, 4, 100);
  expect(await arena.downloadText("Save the skeleton")).toBe(skeleton);
  await arena.seekToTurn(1, 15);
  await expect(inspector).toContainText("1 leaf");

  const link = await arena.getShareLink();
  await arena.uploadFile("Load a skeleton", "not a skeleton");
  await expect(page.getByText("This skeleton could not be loaded")).toBeVisible();
  expect(await arena.getShareLink()).toBe(link);
  await arena.uploadFile("Load a skeleton", skeleton);
  await expect(page.getByText("The tree now starts with this shape")).toBeVisible();
  await arena.seekToTurn(1, 15);
  await expect(inspector).toContainText(`${(nodes.length + 1) / 2} leaves`);
  await expect(inspector).toContainText("0 waves");
});

test("the gun array shows each gun's hit ratios over time, and the active gun", async ({
  arena,
}) => {
  const targeter = { kind: "array", targeters: ["head-on", "linear", "circular"] };
  const setup = JSON.stringify({ bots: [{ preset: "linear", gun: { targeter } }, "spinner"] });
  await arena.openSetup(setup, 3, 100);
  const inspector = await arena.openInspector("A", "Guns");
  const { members, chosen } = await computeExpectedPanel("array", JSON.parse(setup), 3, 100);
  for (const [index, { name, overall }] of members.entries()) {
    const row = inspector.getByRole("row", { name });
    await expect(row).toContainText(`${(100 * overall).toFixed(1)}%`);
    await expect(row.getByText("in use")).toHaveCount(Number(index === chosen));
  }
  expect(await countSubpaths(inspector.getByRole("img").locator("path"))).toBe(3);
});

test("the chain inspector shows the active entry for each part role, and the reason", async ({
  arena,
}) => {
  const closeRangeEntry = { when: { kind: "distance", max: 300 }, drive: "spinning" } as const;
  const createSetup = (x: number): Setup => ({
    bots: [
      { preset: "linear", chain: [closeRangeEntry], start: { x: 100, y: 300, heading: 90 } },
      { preset: "sitting-duck", start: { x, y: 300 } },
    ],
  });
  const cases = [
    [250, [/drive spinning/, /radar lock/, /gun linear/]],
    [700, [/radar lock/, /drive random-orbit/, /gun linear/]],
  ] as const;
  for (const [x, expectedActiveParts] of cases) {
    await arena.openSetup(createSetup(x), 1, 12);
    const inspector = await arena.openInspector("A", "Chain");
    await expect(inspector.locator(".job", { hasText: "holds" })).toHaveText([
      ...expectedActiveParts,
    ]);
    const { links } = await computeExpectedPanel("chain", createSetup(x), 1, 12);
    await expect(inspector.locator(".reason")).toHaveText(links.map(({ reason }) => reason));
  }
});

test("statistics, the log and run times are displayed, and profiling does not change the battle", async ({
  arena,
}) => {
  const setup: Setup = { bots: ["linear", "walls"], rounds: 3 };
  await arena.openSetup(setup, 3, 100);
  const [gun] = (await computeExpectedPanel("stats", setup, 3, 100)).guns;
  const stats = await arena.openInspector("A", "Stats");
  await expect(stats.getByRole("row", { name: "linear" }).getByRole("cell")).toHaveText([
    `${gun?.shots}`,
    `${gun?.hits}`,
    `${(100 * (gun?.hit_ratio ?? 0)).toFixed(1)}%`,
  ]);

  const { entries } = await computeExpectedPanel("log", setup, 3, 100);
  const log = await arena.openInspector("A", "Log");
  await expect(log.getByRole("listitem")).toContainText(
    entries.map((entry) => entry.message).reverse(),
  );
  await log.getByLabel("Log level").selectOption("Stat and up");
  const severeEntries = entries.filter(({ level }) => level === "stat" || level === "error");
  expect(severeEntries.length).toBeLessThan(entries.length);
  await expect(log.getByRole("listitem")).toHaveCount(severeEntries.length);

  const times = await arena.openInspector("A", "Time");
  await expect(times.getByRole("row", { name: "drive" })).toContainText("µs");
  await expect(times).toContainText(/the last \d{3} turns/);
  await arena.expectBattleTime(3, 100);
  expect((await arena.finishBattle()).fingerprint).toBe(getCliResults(setup).fingerprint);
});
