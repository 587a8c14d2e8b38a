/** Scripts in the UI: the editor, script errors, parameters, and saving and sharing the source. */

import "./built-sandbox.ts";
import { writeFileSync } from "node:fs";
import { fileURLToPath, pathToFileURL } from "node:url";
import type { Page } from "@playwright/test";
import { measureBattle } from "../../www/src/apps/learn/lesson.ts";
import type { Settings, Setup } from "../../www/src/embed/wavebreak.ts";
import type { ArenaPageObject } from "./arena.ts";
import {
  createStrictCspTag,
  expectPlaying,
  getFigureCanvas,
  getSnippet,
  rewriteAssetUrls,
} from "./doc-snippets.ts";
import { EditorPageObject } from "./editor.ts";
import { expect, ROOT, test } from "./fixtures.ts";
import { LabPageObject } from "./lab.ts";

const SOURCE_PATH = "bots[0].gun.targeter.source";
const LEAD_SCRIPT = `const LEAD = param(0.5, { min: -1, max: 1 }); // How far <b>ahead</b>.
function aim({ shot }) { return shot.bearing + LEAD * shot.direction * shot.escapeAngle; }`;
const NO_ERRORS_STATUS = "No errors in 1 round.";

const createScriptedBot = (source: string) =>
  ({ gun: { targeter: { kind: "script", source } } }) as const;
const createDuel = (source: string): Setup => ({
  bots: [createScriptedBot(source), "walls"],
  rounds: 1,
});
const computeFingerprint = (setup: Setup | string) =>
  measureBattle(setup, (battle) => battle.results().fingerprint);

async function openEditor(arena: ArenaPageObject, source: string): Promise<EditorPageObject> {
  await arena.openSetup(createDuel(source));
  await arena.clickButton("Edit script");
  const editor = new EditorPageObject(arena.page);
  await expect(editor.textBox).toBeFocused();
  await expect(editor.status).not.toContainText("Checking");
  return editor;
}

function recordRequestUrls(page: Page): string[] {
  const urls: string[] = [];
  page.context().on("request", (request) => urls.push(request.url()));
  return urls;
}

test.use({ hasForecast: true });

test("each type of script error reports its line and message, and the page remains usable", async ({
  arena,
  page,
  site,
}) => {
  const editor = await openEditor(arena, LEAD_SCRIPT);
  const requests = recordRequestUrls(page);
  const cases: [body: string, line: number, reason: RegExp][] = [
    ["while (true) Math.abs(1);", 2, /steps/],
    ["return aim() + 1;", 2, /calls itself|too deep|recursion/i],
    ["for (const all = []; ; ) all.push(new Float64Array(1e5));", 2, /memory/],
    ["return 1 +* 2;", 2, /SyntaxError/],
    ["return 0 / 0;", 1, /NaN/],
    [`fetch("${site}leak");`, 2, /fetch.*no page, network/],
    ["document.title = 1;", 2, /document.*no page, network/],
  ];
  for (const [body, line, reason] of cases) {
    await editor.replaceText(`function aim() {\n  ${body}\n}`);
    await expect(editor.status, body).toContainText(reason);
    await expect(editor.status, body).toContainText(`Line ${line}:`);
    await expect(editor.errorLineNumber).toHaveText(String(line));
    await expect(editor.textBox).toContainText(body);
    await arena.seekToTurn(1, 100);
    await arena.clickButton("Back to the start");
  }
  // The forecast worker fetches its own assets, and a URL change makes Chromium fetch the icon.
  const isSiteAsset = (url: string) =>
    url.startsWith(`${site}assets/`) || url === `${site}icon.svg`;
  expect(requests.filter((url) => !isSiteAsset(url))).toEqual([]);

  const card = arena.getCard("A");
  await expect(card.getByRole("region", { name: "Forecast" })).toContainText(
    /None, because.*line 2/,
  );
  await expect(card.getByRole("region", { name: "Forecast" })).not.toContainText("%");
  await arena.clickButton("Close the editor");
  const notice = card.getByRole("status", { name: "Disabled scripts" });
  await expect(notice).toHaveCount(0);
  await arena.seekToTurn(1, 100);
  await expect(notice).toContainText(/Targeter script, line 2:.*document/s);
  await arena.clickButton("Fix");
  await expect(editor.textBox).toBeFocused();
  await page.keyboard.insertText("return 0; //");
  await expect(editor.status).toContainText(NO_ERRORS_STATUS);
  await expect(editor.errorLineNumber).toHaveCount(0);
  await expect(card.getByRole("region", { name: "Forecast" })).toContainText(/\d%/);
});

test("typing and sliders update the battle, and the source survives undo, reloads and rejected edits", async ({
  arena,
  page,
}) => {
  const editor = await openEditor(arena, LEAD_SCRIPT);
  await expect(arena.getControl(`${SOURCE_PATH}.LEAD`)).toContainText("How far <b>ahead</b>.");
  await page.keyboard.press("ControlOrMeta+End");
  await editor.typeWithoutDelay(" // kept");
  await expect(editor.status).toContainText(NO_ERRORS_STATUS);
  await arena.expectBattleTime(1, 0);
  await arena.clickButton("Undo");
  await expect(editor.textBox).not.toContainText("// k");
  await arena.clickButton("Redo");

  // The slider is used before the typing debounce delay has elapsed.
  await editor.textBox.press("ControlOrMeta+End");
  await page.keyboard.type("!");
  const slider = arena.getControl(`${SOURCE_PATH}.LEAD`).getByRole("slider");
  await slider.dispatchEvent("pointerdown");
  await slider.fill("0.75");
  await expect(editor.textBox).toContainText(/param\(0\.75,.*kept!/s);
  await arena.enterText(arena.getNumberInput(`${SOURCE_PATH}.LEAD`), "7");
  await expect(arena.getControl(`${SOURCE_PATH}.LEAD`).getByRole("alert")).toContainText("-1 to 1");
  const expectedFingerprint = await computeFingerprint(
    createDuel(LEAD_SCRIPT.replace("0.5", "0.75")),
  );
  expect((await arena.finishBattle()).fingerprint).toBe(expectedFingerprint);
  expect(await computeFingerprint(await arena.getShareLink())).toBe(expectedFingerprint);

  await arena.getControl("bots[0].gun.targeter").getByRole("combobox").selectOption("linear");
  await expect(editor.textBox).toHaveCount(0);
  await arena.clickButton("Undo");
  await editor.textBox.press("ControlOrMeta+End");
  await page.keyboard.type("?");
  await page.reload();
  await expect(editor.textBox).toContainText("kept!?");
  await expect(editor.status).toContainText(NO_ERRORS_STATUS);

  await editor.replaceText(`// Too long\n${"//\n".repeat(22_000)}`);
  await expect(editor.status).toContainText(/Not in the battle.*65,?536/s);
  await arena.enterText(arena.getNumberInput(`${SOURCE_PATH}.LEAD`), "0.25");
  await page.reload();
  await expect(editor.textBox).toContainText("// Too long");
  await arena.clickButton("Discard my edit");
  await expect(editor.textBox).toContainText(/param\(0\.25,.*kept!\?/s);
});

test("completions show help text, and the editor does not trap keyboard focus", async ({
  arena,
  page,
}) => {
  const editor = await openEditor(arena, LEAD_SCRIPT);
  const cases: [before: string, typed: string, name: string, help: string][] = [
    ["function aim({ shot }) { shot", ".esc", "escapeAngle", "GuessFactor 1"],
    ["function aim(s) { s.history[0]", ".turnR", "turnRate", "Radians that the body turned"],
    ["function onWave(w) { w", ".gue", "guessFactor", "when the wave reached it"],
    ["function aim({ ", "enemyW", "enemyWaves", "may still hit us"],
    ["function ", "onEn", "onEnemyWave", "an enemy's wave ends"],
    ["Rules", ".getGunH", "getGunHeat", "the gun heat that a shot adds"],
  ];
  for (const [prefix, typedText, name, help] of cases) {
    await editor.replaceText(prefix);
    await page.keyboard.type(typedText);
    await expect(page.getByRole("option", { selected: true, name })).toBeVisible();
    await expect(page.getByText(help)).toBeVisible();
  }
  await page.keyboard.press("Escape");
  await expect(editor.textBox).toBeFocused();
  await page.keyboard.press("Tab");
  await expect(editor.textBox).not.toBeFocused();
  await editor.textBox.press("Escape");
  await expect(arena.getButton("Edit script")).toBeFocused();
});

test("a whole-bot script hides the part controls, accepts a template, and is saved in My bots", async ({
  arena,
  page,
}) => {
  await arena.openSetup({ bots: ["linear", "walls"], rounds: 1 });
  await arena.clickButton("Write a whole bot", arena.getCard("A"));
  const editor = new EditorPageObject(page);
  await expect(editor.status).toContainText(NO_ERRORS_STATUS);
  await expect(arena.field).toBeInViewport({ ratio: 0.99 });
  await expect(arena.getControl("bots[0].drive")).toHaveCount(0);
  await editor.replaceText("function onScannedRobot(e) { e");
  await page.keyboard.type(".getBearingR");
  await page.getByRole("option", { name: "getBearingRadians" }).click();
  await expect(editor.textBox).toContainText("e.getBearingRadians");
  await page.getByLabel("Templates").selectOption("The same orders as the spinner preset");
  const spinnerFingerprint = await computeFingerprint({ bots: ["spinner", "walls"], rounds: 1 });
  expect((await arena.finishBattle()).fingerprint).toBe(spinnerFingerprint);

  await arena.clickButton("Save to My bots", arena.getCard("A"));
  await arena.clickButton("Remove the script");
  await expect(arena.getControl("bots[0].drive")).toBeVisible();
  await arena.clickButton("My bots");
  const file = await arena.downloadText("Export all");
  await arena.clickButton("Delete My linear");
  await page.reload();
  await arena.clickButton("My bots");
  await arena.uploadFile("Import", file);
  await page.keyboard.press("Escape");
  await arena.getCard("A").getByLabel("Preset", { exact: true }).selectOption("saved:My linear");
  expect((await arena.finishBattle()).fingerprint).toBe(spinnerFingerprint);
});

test("the editor and the sandbox are lazy-loaded", async ({ page, site, openHostPage }) => {
  const requests = recordRequestUrls(page);
  const listLazyAssetRequests = () =>
    requests.filter((url) => /editor|exercises|sandbox|quickjs/.test(url));
  await page.goto(site);
  await expect(page.getByRole("region", { name: "Forecast" }).first()).toContainText(/\d%/);
  const openFigure = (setup: Setup) =>
    openHostPage(
      `<script type="module" src="${site}wavebreak.js"></script><div data-wavebreak='${JSON.stringify(setup)}'></div>`,
    );
  await openFigure({ bots: ["linear", "walls"] });
  await expectPlaying(page);
  expect(listLazyAssetRequests()).toEqual([]);

  await openFigure(createDuel("function aim() {\n  throw new Error(`<b>Oops</b>`);\n}"));
  await expect(page.getByRole("status")).toContainText("disabled at line 2. Error: <b>Oops</b>");
  expect(listLazyAssetRequests()).toEqual([
    `${site}wavebreak-sandbox.js`,
    `${site}wavebreak-sandbox.wasm`,
  ]);
});

test("an exercise works under a strict content security policy", async ({
  page,
  site,
  openHostPage,
}) => {
  const markup = rewriteAssetUrls(getSnippet("An exercise"), site);
  await openHostPage(createStrictCspTag(site) + markup);
  const editor = new EditorPageObject(page);
  await expectPlaying(page);
  await page.getByRole("slider", { name: "LEAD" }).fill("0.5");
  await expect(editor.textBox).toContainText("param(0.5,");
  // Chromium tries to copy a style when highlighted text is typed over, and logs a CSP violation.
  await editor.textBox.press("ControlOrMeta+a");
  await page.keyboard.press("Backspace");
  await page.keyboard.type("function aim({ shot }) { return 1 + shot.bea");
  await expect(page.getByText("GuessFactor 0")).toBeVisible();
  await expect(editor.status).toContainText("NaN");
  await expect(page.getByRole("slider")).toHaveCount(0);
  await page.getByRole("button", { name: "Start again" }).click();
  await expect(page.getByRole("slider", { name: "LEAD" })).toHaveValue("0");
});

test("the snippet, the iframe and the HTML file each run and edit a script", async ({
  arena,
  page,
  browser,
  openHostPage,
}, testInfo) => {
  // This error message appears only if the script has run.
  await arena.openSetup(createDuel(`${LEAD_SCRIPT}\nthrow new Error("It ran " + 6 * 7);`), 1, 5);
  await arena.clickButton("Share");
  await arena.clickButton("Figure");
  for (const path of [`${SOURCE_PATH}.LEAD`, SOURCE_PATH])
    await page.getByLabel("Controls").selectOption(path);
  await expect(new EditorPageObject(page.getByRole("dialog")).textBox).toContainText("It ran");
  const readMarkup = (name: string) => page.getByRole("textbox", { name }).inputValue();
  const combinedMarkup = (await readMarkup("iframe")) + (await readMarkup("snippet"));
  const file = testInfo.outputPath("figure.html");
  writeFileSync(file, await arena.downloadText("Save as one HTML file"));

  const offlinePage = await (await browser.newContext({ offline: true })).newPage();
  await offlinePage.goto(pathToFileURL(file).href);
  await openHostPage(combinedMarkup);
  for (const scope of [page.frameLocator("iframe"), page, offlinePage]) {
    await getFigureCanvas(scope).scrollIntoViewIfNeeded();
    await expect(scope.getByRole("status").first()).toContainText("It ran 42");
    await expect(scope.getByRole("slider", { name: "LEAD" })).toHaveValue("0.5");
    const editor = new EditorPageObject(scope);
    await editor.replaceText(LEAD_SCRIPT);
    await expect(editor.status).toContainText(NO_ERRORS_STATUS);
  }
  await offlinePage.context().close();
});

test("the lab edits, compares and tunes a script, and does not score a failing script", async ({
  page,
  site,
}) => {
  const lab = new LabPageObject(page, site);
  const jobSettings = { against: ["walls"], seasons: 2, rounds: 1 };
  await lab.openPage({
    job: "compare",
    bots: [createScriptedBot(LEAD_SCRIPT), createScriptedBot(LEAD_SCRIPT)],
    ...jobSettings,
  });
  await lab.clickButton("Change", lab.getGroup("New version"));
  await lab.form.getByRole("slider", { name: "LEAD" }).fill("0.9");
  await lab.runJob();
  await expect(lab.getTable("Parameter differences")).toContainText("0.9");

  await lab.clickButton("Edit script");
  const editor = new EditorPageObject(page);
  await editor.replaceText("function aim() { return oops; }");
  await expect(editor.status).toContainText("oops is not defined");
  await page.keyboard.press("Escape");
  await lab.clickButton("Run");
  await expect(lab.results).toContainText("oops is not defined");
  await lab.form.locator("[id='bots[1].gun.targeter']").selectOption("linear");
  await lab.clickButton("Undo", lab.toast);
  await expect(lab.form).toContainText("return oops");

  const parameters = [{ path: "gun.targeter.source.LEAD" }];
  await lab.openPage({
    job: "tune",
    bots: [createScriptedBot(LEAD_SCRIPT)],
    parameters,
    ...jobSettings,
    generations: 2,
    population: 4,
  });
  await expect(lab.getGroup("Parameters")).toContainText("Now 0.5");
  await lab.runJob();
  await expect(lab.results).toContainText("gun.targeter.source.LEAD");
});

test("a rumble of scripts and presets gives the same scores as Node", async ({ page, site }) => {
  const lab = new LabPageObject(page, site);
  const bots = [{ ...createScriptedBot(LEAD_SCRIPT), name: "Lead" }, "walls", "sitting-duck"];
  await lab.openPage({ job: "rumble", bots, battles: 1, rounds: 2 });
  await lab.runJob();
  await expect(lab.results).not.toContainText("Unfinished and not scored");
  await lab.getTable("Pairings").getByTitle("Lead, walls").click();
  const battle = lab.dialog.getByRole("row", { name: "Lead v walls" });
  const link = (await battle.getByRole("link").getAttribute("href")) ?? "";
  const results = await measureBattle(link, (battle) => battle.results().results);
  const leadResult = results.find(({ name }) => name === "Lead");
  expect(leadResult?.bullet_damage).toBeGreaterThan(0);
  await expect(battle).toContainText(leadResult?.percent.toFixed(2) ?? "none");
});

test("`configure` sets the sandbox's wasm URL relative to the engine's, or independently", async ({
  page,
  site,
  openHostPage,
}) => {
  await page.route("**/moved/*", (route) => {
    const name = route.request().url().split("/").at(-1);
    return route.fulfill({ path: fileURLToPath(new URL(`www/dist/${name}`, ROOT)) });
  });
  const requests = recordRequestUrls(page);
  const cases: [settings: Settings, fetched: string[]][] = [
    [{ wasm: "moved/wavebreak.wasm" }, ["moved/wavebreak.wasm", "moved/wavebreak-sandbox.wasm"]],
    [
      { sandboxWasm: "moved/wavebreak-sandbox.wasm" },
      ["path/wavebreak.wasm", "moved/wavebreak-sandbox.wasm"],
    ],
  ];
  for (const [settings, expectedPaths] of cases) {
    requests.length = 0;
    await openHostPage(`<div data-wavebreak='${JSON.stringify(createDuel(`throw "It ran";`))}'></div>
      <script type="module">
        import { configure } from "${site}wavebreak.js";
        configure(${JSON.stringify(settings)});
      </script>`);
    await expect(page.getByRole("status")).toContainText("It ran");
    expect(requests.flatMap((url) => url.match(/\w+\/[\w-]+\.wasm$/) ?? [])).toEqual(expectedPaths);
  }
});

test.describe("when a download fails", () => {
  test.use({ expectedConsoleMessage: /Failed to load resource/ });

  test("the page reports that the sandbox or the editor failed to load", async ({
    arena,
    page,
  }) => {
    await page.context().route(/assets\/(quickjs|editor)/, (route) => route.abort());
    await arena.openSetup(createDuel(LEAD_SCRIPT), 1, 5);
    await expect(arena.getCard("A").getByRole("status")).toContainText(/interpreter.*not.*loaded/);
    await arena.clickButton("Edit script");
    await expect(page.getByRole("alert")).toContainText("The editor could not be loaded");
  });
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });

  test("the editor scrolls into view, and the page has no horizontal overflow", async ({
    arena,
    page,
  }) => {
    const editor = await openEditor(arena, LEAD_SCRIPT);
    await expect(editor.status).toBeInViewport();
    await expect(arena.getButton("Close the editor")).toBeInViewport();
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  });
});
