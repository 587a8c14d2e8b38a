/** Labels, JSON keys and glossary definitions in the tooltips of the arena and the lab. */

import { readFileSync } from "node:fs";
import { Glossary } from "../../www/src/shared/glossary.ts";
import { expect, ROOT, test } from "./fixtures.ts";
import { LabPageObject } from "./lab.ts";

const MARKDOWN = readFileSync(new URL("docs/glossary.md", ROOT), "utf8");

function getDefinition(term: string): string {
  const row = MARKDOWN.split("\n").find((line) => line.startsWith(`| **${term}** |`));
  const definition = row?.split("|")[2]?.trim();
  if (!definition) throw new Error(`expected the term ${term} in docs/glossary.md`);
  return definition;
}

test("a text yields at most two terms, those of the label first", () => {
  const glossary = new Glossary(MARKDOWN);
  const cases: [label: string, help: string, expected: string[]][] = [
    ["Virtual waves", "", ["Virtual wave"]],
    ["Guess factor", "", ["GuessFactor"]],
    ["Bin count", "Divides the escape angle of a wave.", ["Bin", "Escape angle"]],
    ["Drive", "", ["Drive"]],
    ["Turn rate", "Gaps in the combination make the tank drive straight.", []],
  ];
  for (const [label, help, expected] of cases)
    expect(glossary.findEntries(label, help).map(({ term }) => term)).toEqual(expected);
});

test("a control's tooltip has its JSON key and the definitions of its terms", async ({
  arena,
  page,
}) => {
  await arena.openSetup({ bots: ["guess-factor", "walls"] });
  await arena.clickButton("More of Gun", arena.getCard("A"));
  const control = arena.getControl("bots[0].gun.targeter.bins");
  const definition = control.getByText(getDefinition("Bin"));
  await expect(definition).toBeHidden();
  await control.getByText("Bin count", { exact: true }).hover();
  await expect(definition).toBeVisible();
  await expect(control.getByText("JSON key: bins")).toBeVisible();

  await arena.clickButton("Show help", arena.getCard("A"));
  await expect(control.getByText(/From \d+ to \d+/)).toBeVisible();
  await expect(definition).toBeHidden();
  await control.getByRole("slider").focus();
  await page.keyboard.press("Tab");
  await expect(definition).toBeVisible();
});

test("a control's tooltip opens upward at the bottom of the window", async ({ arena, page }) => {
  await arena.openSetup({ bots: ["guess-factor", "walls"] });
  await page.setViewportSize({ width: 390, height: 700 });
  const control = arena.getControl("bots[0].gun.targeter.bins");
  await control.evaluate((element) => element.scrollIntoView({ block: "end" }));
  await control.getByText("Bin count", { exact: true }).hover();
  await expect(control.getByText(getDefinition("Bin"))).toBeInViewport({ ratio: 1 });
});

test("an inspector's heading shows its definition on focus, until Escape", async ({
  arena,
  page,
}) => {
  await arena.openSetup({ bots: ["basic-surfer", "linear"] }, 1, 200);
  const inspector = await arena.openInspector("A", "Danger");
  await inspector.locator("figcaption").getByText("Danger", { exact: true }).focus();
  await expect(page.getByRole("tooltip")).toContainText(getDefinition("Danger"));
  await page.keyboard.press("Escape");
  await expect(page.getByRole("tooltip")).toHaveCount(0);
});

test.describe("with a touch screen", () => {
  test.use({ hasTouch: true });

  test("a tap on a lab column's heading shows its definition", async ({ page, site }) => {
    const lab = new LabPageObject(page, site);
    await lab.openPage({ job: "rumble", bots: ["walls", "crazy"], battles: 1, rounds: 1 });
    await lab.runJob();
    await lab.results.getByRole("columnheader").getByText("APS", { exact: true }).first().tap();
    await expect(page.getByRole("tooltip")).toContainText(getDefinition("APS"));
    await expect(page.getByRole("tooltip")).toBeInViewport({ ratio: 1 });
  });
});
