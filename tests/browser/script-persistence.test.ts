/**
 * Scripts and values persist across kind changes, preset changes and closed tabs, and stay
 * associated with their bot.
 */

import { readFileSync } from "node:fs";
import type { Locator, Page } from "@playwright/test";
import type { Setup } from "../../www/src/embed/wavebreak.ts";
import type { ArenaPageObject } from "./arena.ts";
import { EditorPageObject } from "./editor.ts";
import { expect, ROOT, test } from "./fixtures.ts";
import { accessDatabase, stallTransactions } from "./storage.ts";

const TARGETER = "bots[0].gun.targeter";
const OVERSIZED_SCRIPT = `// Oversized\n${"//\n".repeat(22_000)}`;

const createScript = (comment: string) =>
  `// ${comment}\nfunction aim({ shot }) { return shot.bearing; }`;
const createGun = (comment: string) =>
  ({ targeter: { kind: "script", source: createScript(comment) } }) as const;
const createDuel = (comment: string, opponent = "walls") =>
  ({ bots: [{ gun: createGun(comment) }, opponent], rounds: 1 }) as Setup;

async function selectKind(arena: ArenaPageObject, path: string, kind: string): Promise<void> {
  await arena.getControl(path).getByRole("combobox").selectOption(kind);
  await arena.waitUntilReady();
}

async function reloadArena(arena: ArenaPageObject): Promise<void> {
  await arena.page.reload();
  await arena.waitUntilReady();
}

async function writeOversizedDraft(
  arena: ArenaPageObject,
  card: Locator,
): Promise<EditorPageObject> {
  await arena.clickButton("Edit script", card);
  const editor = new EditorPageObject(arena.page);
  await editor.replaceText(OVERSIZED_SCRIPT);
  await expect(editor.status).toContainText("Not in the battle");
  return editor;
}

test.describe("in the arena", () => {
  test("each kind keeps its script and values, also across a reload", async ({ arena }) => {
    await arena.openSetup(createDuel("Mine"));
    await selectKind(arena, TARGETER, "guess-factor");
    await arena.enterText(arena.getNumberInput(`${TARGETER}.bins`), "17");
    await selectKind(arena, TARGETER, "linear");
    await reloadArena(arena);
    await selectKind(arena, TARGETER, "script");
    await expect(arena.getCard("A")).toContainText("// Mine");
    await selectKind(arena, TARGETER, "guess-factor");
    await expect(arena.getNumberInput(`${TARGETER}.bins`)).toHaveValue("17");

    await arena.openSetup(createDuel("Another", "crazy"));
    await selectKind(arena, TARGETER, "guess-factor");
    await expect(arena.getNumberInput(`${TARGETER}.bins`)).not.toHaveValue("17");
    await selectKind(arena, TARGETER, "script");
    await expect(arena.getCard("A")).toContainText("// Another");
  });

  test("a removed whole-bot script is restored", async ({ arena }) => {
    await arena.openSetup({ bots: [{ script: "// Whole bot" }, "walls"], rounds: 1 });
    await arena.getButton("Remove the script").dblclick();
    await arena.clickButton("Write a whole bot", arena.getCard("A"));
    await expect(new EditorPageObject(arena.page).textBox).toHaveText("// Whole bot");
  });

  test("an unset part is restored to its own chain entry after reordering", async ({ arena }) => {
    const chain = [
      { when: "always", drive: "walls", gun: createGun("First") },
      { when: "always", drive: "still", gun: createGun("Second") },
    ];
    await arena.openSetup({ bots: [{ chain }, "walls"], rounds: 1 } as Setup);
    for (const index of [0, 1]) {
      await arena.clickButton(`More of Chain ${index + 1}`, arena.getCard("A"));
      await selectKind(arena, `bots[0].chain[${index}].gun`, "");
    }
    await arena.clickButton("Move Chain 2 up");
    await selectKind(arena, "bots[0].chain[0].gun", "linear");
    await selectKind(arena, "bots[0].chain[0].gun", "script");
    await selectKind(arena, "bots[0].chain[1].gun", "script");
    await expect(arena.getCard("A").locator(".preview")).toContainText(["// Second", "// First"]);
  });

  test("an edited preset and a custom bot are restored after a preset change", async ({
    arena,
  }) => {
    const bots = [{ preset: "linear", gun: createGun("Edited") }, { gun: createGun("Custom") }];
    await arena.openSetup({ bots, rounds: 1 } as Setup);
    const getMenu = (letter: string) => arena.getCard(letter).getByLabel("Preset", { exact: true });
    for (const letter of ["A", "B"]) await getMenu(letter).selectOption("walls");
    await reloadArena(arena);
    await getMenu("A").selectOption({ value: "linear" });
    await expect(arena.getCard("A")).toContainText("// Edited");
    await getMenu("B").selectOption({ label: "custom" });
    await expect(arena.getCard("B")).toContainText("// Custom");

    await getMenu("A").selectOption({ label: "linear" });
    await expect(arena.getControl(TARGETER).getByRole("combobox")).toHaveValue("linear");
    await getMenu("A").selectOption({ label: "linear, changed" });
    await expect(arena.getCard("A")).toContainText("// Edited");
  });

  test("a rejected draft does not appear in another battle's bot", async ({ arena }) => {
    await arena.openSetup(createDuel("First"));
    const editor = await writeOversizedDraft(arena, arena.getCard("A"));
    await arena.openSetup(createDuel("Second"));
    await arena.clickButton("Edit script");
    await expect(editor.textBox).toHaveText(/^\/\/ Second/);
    await arena.clickButton("Undo");
    await expect(editor.textBox).toHaveText(/^\/\/ Oversized/);
    await arena.clickButton("Redo");
    await expect(editor.textBox).toHaveText(/^\/\/ Second/);
  });

  test("a rejected draft follows its bot when an equal bot is removed", async ({ arena }) => {
    const bots = Array.from({ length: 3 }, () => ({ gun: createGun("Same source") }));
    await arena.openSetup({ bots, rounds: 1 });
    const editor = await writeOversizedDraft(arena, arena.getCard("B"));
    await arena.clickButton("Close the editor");
    await arena.clickButton("Remove this bot", arena.getCard("A"));
    await reloadArena(arena);
    await arena.clickButton("Edit script", arena.getCard("B"));
    await expect(editor.textBox).toHaveText(/^\/\/ Same source/);
    await arena.clickButton("Close the editor");
    await arena.clickButton("Edit script", arena.getCard("A"));
    await expect(editor.textBox).toHaveText(/^\/\/ Oversized/);
    await arena.clickButton("Undo");
    await expect(editor.textBox).toHaveText(/^\/\/ Same source/);
  });

  test("a rejected draft is reported by Save and Share, and is not transferred to a saved bot", async ({
    arena,
  }) => {
    const bots = ["Ann", "Bob"].map((name) => ({ name, gun: createGun("Same source") }));
    await arena.openSetup({ bots, rounds: 1 });
    await arena.clickButton("Save to My bots", arena.getCard("B"));
    const editor = await writeOversizedDraft(arena, arena.getCard("A"));
    await arena.clickButton("Save to My bots", arena.getCard("A"));
    await expect(arena.page.getByText("Not saved, because")).toBeVisible();
    await arena.clickButton("Share");
    await expect(arena.page.getByRole("dialog").getByRole("alert")).toContainText("is not applied");
    await arena.page.keyboard.press("Escape");
    await arena.getCard("A").getByLabel("Preset", { exact: true }).selectOption("saved:Bob");
    await expect(editor.textBox).toHaveText(/^\/\/ Same source/);
  });
});

test("a figure's menu restores a kind's script and values", async ({
  page,
  site,
  openHostPage,
}) => {
  const setup = createDuel("Author") as { bots: unknown[] };
  setup.bots[1] = { drive: { kind: "random-orbit", distance: 250 } };
  const sliders = [TARGETER, `${TARGETER}.source`, "bots[1].drive", "bots[1].drive.distance"];
  await openHostPage(`<script type="module" src="${site}wavebreak.js"></script>
    <div data-wavebreak='${JSON.stringify(setup)}' data-options='${JSON.stringify({ sliders, autoplay: false })}'></div>`);
  const editor = new EditorPageObject(page);
  const targeterMenu = page.getByRole("combobox", { name: "Targeter" });
  await editor.replaceText(createScript("Reader"));
  await editor.textBox.blur();
  await targeterMenu.selectOption("linear");
  await expect(editor.textBox).toBeHidden();
  await targeterMenu.selectOption("script");
  await expect(editor.textBox).toContainText("// Reader");

  await page.getByRole("combobox", { name: "Drive" }).selectOption("still");
  await page.getByRole("combobox", { name: "Drive" }).selectOption("random-orbit");
  await expect(page.getByRole("slider", { name: "Distance" })).toHaveValue("250");
});

test.describe("a lesson's code", () => {
  async function openLesson(
    page: Page,
    site: string,
  ): Promise<{ step: Locator; editor: EditorPageObject }> {
    await page.goto(`${site}learn.html#own-gun`);
    const step = page.getByRole("region", { name: "Step 1: head-on" });
    const editor = new EditorPageObject(step);
    await editor.textBox.scrollIntoViewIfNeeded();
    return { step, editor };
  }

  async function openVersion(step: Locator, text: string): Promise<void> {
    const menu = step.getByLabel("Other versions");
    await menu.selectOption(await menu.getByRole("option", { name: text }).elementHandle());
  }

  test("survives its tab", async ({ page, context, site }) => {
    const first = await openLesson(page, site);
    await first.editor.replaceText(createScript("Monday"));
    await expect(first.step).toContainText("Goal met.");
    await page.close();

    const second = await openLesson(await context.newPage(), site);
    await expect(second.editor.textBox).toContainText("// Monday");
    await expect(second.step).toContainText("Goal met.");
    await second.editor.replaceText(createScript("Tuesday"));
    await expect(second.editor.status).toContainText("No errors");
    await expect(second.step.getByLabel("Other versions")).toHaveCount(0);
  });

  test("survives a tab that closes before its writes commit", async ({ page, context, site }) => {
    const first = await openLesson(page, site);
    await first.editor.replaceText(createScript("Committed"));
    await expect(first.step).toContainText("Goal met.");
    await stallTransactions(page);
    await page.keyboard.type(" // Uncommitted");
    await page.close();

    const second = await openLesson(await context.newPage(), site);
    await expect(second.editor.textBox).toHaveText(/^\/\/ Committed.*\} \/\/ Uncommitted$/);
    await expect(second.step.getByLabel("Other versions")).toHaveCount(0);
  });

  test("is kept for each of two tabs", async ({ page, context, site }) => {
    const first = await openLesson(page, site);
    await first.editor.replaceText(createScript("First tab"));
    await expect(first.step).toContainText("Goal met.");
    const secondPage = await context.newPage();
    const second = await openLesson(secondPage, site);
    await second.editor.replaceText(createScript("Second tab"));
    await expect(second.step.getByLabel("Other versions")).toContainText("// First tab");
    await page.reload();
    await expect(first.editor.textBox).toContainText("// First tab");
    await page.close();
    await secondPage.close();

    const third = await openLesson(await context.newPage(), site);
    await expect(third.editor.textBox).toContainText("// Second tab");
    await openVersion(third.step, "// First tab");
    await expect(third.editor.textBox).toContainText("// First tab");
    await expect(third.step.getByLabel("Other versions")).toContainText("// Second tab");
  });

  test("is recoverable after the solution and after Start again", async ({ page, site }) => {
    const { step, editor } = await openLesson(page, site);
    await editor.replaceText(createScript("My attempt"));
    // The lesson's layout shifts until the figures have loaded and the goal is evaluated.
    await expect(step).toContainText("Goal met.");
    await step.getByText("Solution").press("Enter");
    await step.getByRole("button", { name: "Put it in the editor" }).click();
    await expect(editor.textBox).not.toContainText("// My attempt");
    await openVersion(step, "// My attempt");
    await step.getByRole("button", { name: "Start again" }).dblclick();
    await page.reload();
    await expect(editor.textBox).toContainText("return 0;");
    await openVersion(step, "// My attempt");
    await expect(editor.textBox).toContainText("// My attempt");
  });
});

test("a figure opens the stored code of the corpus and of release 0.1.0", async ({
  page,
  site,
  openHostPage,
}) => {
  const corpus = JSON.parse(readFileSync(new URL("tests/corpus/documents-1.json", ROOT), "utf8"));
  const key = Object.keys(corpus).find((key) => key.startsWith("exercise ")) ?? "";
  const setupText = key.slice(key.indexOf("{"));
  await openHostPage(`<script type="module" src="${site}wavebreak.js"></script>
    <div data-wavebreak='${setupText}' data-options='{"sliders": ["${TARGETER}.source"]}'></div>`);
  const editor = new EditorPageObject(page);
  await expect(editor.textBox).toContainText("// Author");
  await accessDatabase(page, { [key]: corpus[key] });
  await page.reload();
  await expect(editor.textBox).toContainText("// Newer");
  await expect(page.getByLabel("Other versions")).toContainText("// Older");

  const legacyDraft = { text: createScript("From 0.1.0"), over: createScript("Author") };
  await page.evaluate(([key, value]) => sessionStorage.setItem(key, value), [
    key.replace("exercise", "wavebreak.script"),
    JSON.stringify(legacyDraft),
  ] as const);
  await page.reload();
  await expect(editor.textBox).toContainText("// From 0.1.0");
  await expect(page.getByLabel("Other versions")).toContainText("// Newer");
});

test("a lab job survives a tab that closes before its writes commit", async ({
  page,
  context,
  site,
}) => {
  await page.goto(`${site}lab.html`);
  const getRoundsInput = (tab: Page) => tab.getByRole("spinbutton", { name: "Rounds" });
  await getRoundsInput(page).waitFor();
  await stallTransactions(page);
  await getRoundsInput(page).fill("17");
  await page.keyboard.press("Enter");
  await page.close();

  const secondPage = await context.newPage();
  await secondPage.goto(`${site}lab.html`);
  await expect(getRoundsInput(secondPage)).toHaveValue("17");
});
