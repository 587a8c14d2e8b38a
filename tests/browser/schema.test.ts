/** Traverses the schema, and selects and runs every preset and every kind of part in the page. */

import "./built-sandbox.ts";
import { readFileSync } from "node:fs";
import { measureBattle } from "../../www/src/apps/learn/lesson.ts";
import type { Schema } from "../../www/src/runtime/schema/param-type.ts";
import type { ArenaPageObject } from "./arena.ts";
import { expect, getCliResults, ROOT, test } from "./fixtures.ts";

const SCHEMA: Schema = JSON.parse(readFileSync(new URL("www/generated/schema.json", ROOT), "utf8"));
const DEFINITIONS = SCHEMA.$defs ?? {};

/** A UI action at a setup path, on the route to the menu of a part family. */
type NavigationStep = { path: string } & ({ pick: string } | { add: true } | { enable: true });

const getDefinitionName = (node: Schema) => node.$ref?.replace("#/$defs/", "") ?? "";
const listVariants = (node: Schema) =>
  ((DEFINITIONS[getDefinitionName(node)] ?? node).anyOf ?? []).filter(
    (variant) => !variant["x-shorthand"],
  );

/** Returns the shortest route to a menu of each part family. */
function findMenuRoutes(): Map<string, { path: string; steps: NavigationStep[] }> {
  const routes = new Map<string, { path: string; steps: NavigationStep[] }>();
  const queue: [Schema, string, NavigationStep[]][] = [
    [{ "x-shape": "record", $ref: "#/$defs/Entrant" }, "bots[0]", []],
  ];
  for (const [node, path, steps] of queue) {
    const [first = {}] = listVariants(node);
    const enqueueProperties = (object: Schema, parentSteps: NavigationStep[]) => {
      for (const [key, field] of Object.entries(object.properties ?? {})) {
        queue.push([field, `${path}.${key}`, parentSteps]);
      }
    };
    const shape = node["x-shape"];
    if (shape === "record") enqueueProperties(first, steps);
    if (shape === "optional") queue.push([first, path, [...steps, { path, enable: true }]]);
    if (shape === "list")
      queue.push([first.items ?? {}, `${path}[0]`, [...steps, { path, add: true }]]);
    if (shape === "part" && !routes.has(getDefinitionName(node))) {
      routes.set(getDefinitionName(node), { path, steps });
      for (const kind of listVariants(node))
        enqueueProperties(kind, [...steps, { path, pick: kind.title ?? "" }]);
    }
  }
  return routes;
}

/** Expands collapsed sections until the control at `path` is rendered. */
async function revealControl(arena: ArenaPageObject, path: string): Promise<void> {
  const expandButtons = arena
    .getCard("A")
    .getByRole("button", { name: "More of", expanded: false });
  while ((await arena.getControl(path).count()) === 0) await expandButtons.first().click();
}

async function performStep(arena: ArenaPageObject, step: NavigationStep): Promise<void> {
  await revealControl(arena, step.path);
  const control = arena.getControl(step.path);
  if ("pick" in step) {
    await control.getByRole("combobox").selectOption(step.pick);
  } else if ("add" in step) {
    const expandButton = control.getByRole("button", { name: "More of" });
    // A non-empty list only needs to be expanded.
    if ((await expandButton.count()) === 0) await arena.clickButton("Add", control);
    else if ((await expandButton.getAttribute("aria-expanded")) === "false")
      await expandButton.click();
  } else {
    const menu = control.getByRole("combobox");
    if ((await menu.count()) > 0) await menu.selectOption({ index: 1 });
    else await control.getByRole("checkbox").check();
  }
}

/**
 * Asserts that the displayed fingerprint equals that of the share link. On a finished battle, each
 * edit is simulated to the end.
 */
async function expectResultsMatchLink(
  arena: ArenaPageObject,
  selectionName: string,
): Promise<void> {
  await expect(arena.page.getByRole("alert"), selectionName).toHaveCount(0);
  const link = await arena.getShareLink();
  // The CLI does not run scripts.
  const { fingerprint } =
    selectionName === "script"
      ? await measureBattle(link, (battle) => battle.results())
      : getCliResults(link);
  await expect(arena.results.locator("code"), selectionName).toHaveText(fingerprint);
}

test.beforeEach(async ({ arena }) => {
  await arena.openSetup({ bots: ["linear", "circular"], rounds: 1 });
  await arena.finishBattle();
});

test("every preset can be selected and run", async ({ arena, page }) => {
  const presets = SCHEMA["x-presets"] ?? [];
  expect(presets.length).toBeGreaterThan(10);
  for (const { name } of presets) {
    await arena.getCard("A").getByLabel("Preset", { exact: true }).selectOption(name);
    await expect(page).toHaveTitle(new RegExp(`^${name} `));
    await expectResultsMatchLink(arena, name);
  }
});

const ROUTES = findMenuRoutes();

for (const [family, definition] of Object.entries(DEFINITIONS)) {
  if (definition["x-shape"] !== "part") continue;
  test(`every kind of ${family} can be selected and run`, async ({ arena }) => {
    const route = ROUTES.get(family);
    if (!route) throw new Error(`No control leads to a ${family}.`);
    for (const step of route.steps) await performStep(arena, step);
    for (const { title: kind = "" } of listVariants(definition)) {
      await performStep(arena, { path: route.path, pick: kind });
      await expect(arena.getControl(route.path).getByRole("combobox")).toHaveValue(kind);
      await expectResultsMatchLink(arena, kind);
    }
  });
}
