/**
 * Lab jobs persist across visits to the arena, closed tabs, two tabs, removals and rejected input.
 */

import { readFileSync } from "node:fs";
import type { Locator } from "@playwright/test";
import { ArenaPageObject } from "./arena.ts";
import { EditorPageObject } from "./editor.ts";
import { test as base, expect, ROOT } from "./fixtures.ts";
import { LabPageObject } from "./lab.ts";
import { accessDatabase, openBlankPage } from "./storage.ts";

const test = base.extend<{ lab: LabPageObject; openTab: (job?: object) => Promise<LabPageObject> }>(
  {
    lab: ({ page, site }, use) => use(new LabPageObject(page, site)),
    openTab: ({ context, site }, use) =>
      use(async (job) => {
        const lab = new LabPageObject(await context.newPage(), site);
        await lab.openPage(job);
        return lab;
      }),
  },
);

const STUDENTS = ["Ann", "Bob", "Cy", "Di"];
const CLASS_JOB = {
  job: "rumble",
  bots: STUDENTS.map((name) => ({ preset: "linear", name })),
  battles: 1,
  rounds: 1,
};
const createScript = (comment: string) =>
  `// ${comment}\nfunction aim({ shot }) { return shot.bearing; }`;
const SCRIPTED_BOT = { gun: { targeter: { kind: "script", source: createScript("Start") } } };
const SCRIPT_JOB = {
  job: "compare",
  bots: [SCRIPTED_BOT, SCRIPTED_BOT],
  against: ["walls"],
  seasons: 2,
  rounds: 1,
};
const OVERSIZED_SCRIPT = `// Oversized\n${"//\n".repeat(22_000)}`;

const getContestants = (lab: LabPageObject) => lab.getGroup("Bots").getByRole("listitem");
const getNumberInput = (lab: LabPageObject, name: string) =>
  lab.form.getByRole("spinbutton", { name, exact: true });

async function visitArena(lab: LabPageObject): Promise<void> {
  await lab.page.getByRole("link", { name: "Arena" }).click();
  await new ArenaPageObject(lab.page).openSetup({ bots: ["crazy", "oscillator"], rounds: 1 });
  await lab.page.getByRole("link", { name: "Lab" }).click();
  await expect(lab.form).toBeVisible();
}

async function openScript(lab: LabPageObject, title = "New version"): Promise<EditorPageObject> {
  const toggle = lab.getGroup(title).getByRole("button", { name: "Change" });
  if ((await toggle.getAttribute("aria-pressed")) === "false") await toggle.click();
  await lab.clickButton("Edit script", lab.getGroup(title));
  return new EditorPageObject(lab.page);
}

async function overwriteInput(input: Locator, text: string): Promise<void> {
  await input.click({ clickCount: 3 });
  await input.page().keyboard.type(text);
}

async function openVersion(lab: LabPageObject, text: string): Promise<void> {
  const menu = lab.form.getByLabel("Other versions");
  await menu.selectOption(await menu.getByRole("option", { name: text }).elementHandle());
}

test("navigating to the arena and back leaves the bot list unchanged until the arena's bots are added", async ({
  lab,
}) => {
  await lab.openPage(CLASS_JOB);
  await visitArena(lab);
  await expect(getContestants(lab)).toHaveText(STUDENTS);
  await lab.clickButton("Challenge");
  await expect(lab.getGroup("Challengers").getByRole("listitem")).toHaveText(["crazy"]);
  await lab.clickButton("Rumble");
  await lab.form.getByRole("button", { name: "Add the arena's bots" }).dblclick();
  await expect(getContestants(lab)).toHaveText([...STUDENTS, "crazy", "oscillator"]);
  await lab.clickButton("Undo", lab.pageHeader);
  await expect(getContestants(lab)).toHaveText(STUDENTS);
});

test("navigating to the arena and back keeps an edited script", async ({ lab, page }) => {
  await lab.openPage(SCRIPT_JOB);
  const editor = await openScript(lab);
  await editor.replaceText(createScript("Edited"));
  await page.keyboard.press("Escape");
  await visitArena(lab);
  await lab.clickButton("Change", lab.getGroup("New version"));
  await expect(lab.getGroup("New version")).toContainText("// Edited");
  await lab.clickButton("Use the arena's bots");
  await expect(lab.getGroup("Opponents").getByRole("listitem")).toHaveText(["oscillator"]);
  await lab.clickButton("Undo", lab.pageHeader);
  await expect(lab.getGroup("New version")).toContainText("// Edited");
});

test("an unedited rumble has only the latest bots of the arena", async ({ arena, lab, page }) => {
  await arena.openSetup({ bots: ["knn", "tree"], rounds: 1 });
  await page.getByRole("link", { name: "Lab" }).click();
  await expect(getContestants(lab).last()).toHaveText("tree");
  await page.reload();
  await expect(getContestants(lab).last()).toHaveText("tree");
  await visitArena(lab);
  await expect(getContestants(lab).last()).toHaveText("oscillator");
  await expect(getContestants(lab).filter({ hasText: /knn|tree/ })).toHaveCount(0);
});

test("a double click removes one contestant, and undo survives navigation", async ({
  lab,
  page,
}) => {
  await lab.openPage({ ...CLASS_JOB, bots: ["A1", "A2", "A3", "A4"].map((name) => ({ name })) });
  await lab.form.getByRole("button", { name: "Remove A2" }).dblclick({ delay: 40 });
  await expect(getContestants(lab)).toHaveText(["A1", "A3", "A4"]);
  await lab.clickButton("Remove A1");
  await lab.clickButton("Undo", lab.toast);
  await expect(getContestants(lab)).toHaveText(["A1", "A3", "A4"]);
  await lab.clickButton("Clear");
  await visitArena(lab);
  await lab.clickButton("Sweep");
  await lab.clickButton("Undo", lab.pageHeader);
  await expect(getContestants(lab)).toHaveText(["A1", "A3", "A4"]);
  await page.reload();
  await expect(lab.form).toBeVisible();
  await page.keyboard.press("ControlOrMeta+z");
  await expect(getContestants(lab)).toHaveText(["A1", "A2", "A3", "A4"]);
  await page.keyboard.press("ControlOrMeta+Shift+z");
  await expect(getContestants(lab)).toHaveText(["A1", "A3", "A4"]);
  await lab.clickButton("Redo");
  await expect(getContestants(lab)).toHaveCount(0);
});

test("a slider drag is one undo step", async ({ lab, page }) => {
  await lab.openPage(CLASS_JOB);
  const box = await lab.form.getByRole("slider", { name: "Rounds" }).boundingBox();
  if (!box) throw new Error("The slider is not visible.");
  await page.mouse.move(box.x + 5, box.y + box.height / 2);
  await page.mouse.down();
  await page.mouse.move(box.x + box.width + 20, box.y + box.height / 2, { steps: 10 });
  await page.mouse.up();
  await page.reload();
  await expect(getNumberInput(lab, "Rounds")).toHaveValue("10000");
  await lab.clickButton("Undo", lab.pageHeader);
  await expect(getNumberInput(lab, "Rounds")).toHaveValue("1");
});

test("an incomplete job and a script survive their tab", async ({ lab, page, openTab }) => {
  await lab.openPage(SCRIPT_JOB);
  await (await openScript(lab)).replaceText(createScript("Edited"));
  await page.keyboard.press("Escape");
  await lab.clickButton("Rumble");
  await lab.clickButton("Clear");
  await lab.form.getByLabel("Add to Bots").selectOption({ label: "crazy" });
  await expect(lab.form.getByRole("alert")).toContainText("List 2 to 500 bots");
  await page.close();

  const reopened = await openTab();
  await expect(getContestants(reopened)).toHaveText(["crazy"]);
  await reopened.clickButton("Compare");
  await expect((await openScript(reopened)).textBox).toContainText("// Edited");
});

test("two tabs and an opened link keep each other's jobs", async ({ lab, page, openTab }) => {
  await lab.openPage(CLASS_JOB);
  const second = await openTab();
  await second.clickButton("Remove Ann");
  await expect(second.form.getByLabel("Other versions")).toContainText("4 bots (Ann, Bob, Cy, …)");
  await lab.clickButton("Remove Di");
  await expect(second.form.getByLabel("Other versions")).toContainText("3 bots (Ann, Bob, Cy)");
  await page.reload();
  await expect(getContestants(lab)).toHaveText(["Ann", "Bob", "Cy"]);
  await second.page.reload();
  await expect(getContestants(second)).toHaveText(["Bob", "Cy", "Di"]);
  await page.close();
  await second.page.close();

  const third = await openTab({ job: "rumble", bots: ["walls", "crazy"] });
  await expect(getContestants(third)).toHaveText(["walls", "crazy"]);
  await openVersion(third, "(Bob, Cy, Di)");
  await expect(getContestants(third)).toHaveText(["Bob", "Cy", "Di"]);
  await third.clickButton("Undo", third.pageHeader);
  await expect(third.form.getByLabel("Other versions").getByRole("option")).toContainText([
    "(Bob, Cy, Di)",
    "(Ann, Bob, Cy)",
  ]);
});

test("a kind keeps its script across a reload", async ({ lab, page }) => {
  await lab.openPage(SCRIPT_JOB);
  const menu = lab.form.locator("[id='bots[1].gun.targeter']");
  await lab.clickButton("Change", lab.getGroup("New version"));
  await menu.selectOption("linear");
  await page.reload();
  await lab.clickButton("Change", lab.getGroup("New version"));
  await menu.selectOption("script");
  await expect(lab.getGroup("New version")).toContainText("// Start");
});

test("a rejected value blocks Run and Share until it is corrected", async ({ lab, page }) => {
  await lab.openPage(CLASS_JOB);
  const rounds = getNumberInput(lab, "Rounds");
  for (const text of ["0", "1.5", "1e"]) {
    await overwriteInput(rounds, text);
    await lab.clickButton("Run");
    await expect(lab.form.getByRole("status"), text).toContainText("The job cannot run");
    await expect(rounds).toBeFocused();
  }
  await overwriteInput(rounds, "0");
  await lab.setNumber("Battles", 2);
  await lab.clickButton("Run");
  await expect(rounds).toHaveValue("0");
  await lab.clickButton("Share");
  await expect(lab.dialog.getByRole("alert")).toContainText("outside the range 1 to 10000");
  await expect(lab.dialog.getByRole("textbox")).toHaveCount(0);
  await page.keyboard.press("Escape");
  await expect(lab.getTable("Ranking")).toHaveCount(0);

  await overwriteInput(rounds, "2");
  await lab.runJob();
  expect(JSON.parse(await lab.downloadText("JSON"))).toMatchObject({ rounds: 2, played: 12 });
});

test("Run reveals a collapsed rejected value, which can be discarded", async ({ lab }) => {
  await lab.openPage(CLASS_JOB);
  await lab.setNumber("Seed", -1);
  await lab.clickButton("More");
  await lab.clickButton("Run");
  await expect(getNumberInput(lab, "Seed")).toBeFocused();
  await lab.clickButton("Discard it");
  await expect(getNumberInput(lab, "Seed")).not.toHaveValue("-1");
  await lab.runJob();
});

test("a rejected script blocks Run, and stays with its bot", async ({ lab, page }) => {
  await lab.openPage(SCRIPT_JOB);
  const editor = await openScript(lab);
  await editor.replaceText(OVERSIZED_SCRIPT);
  await page.mouse.click(5, 5);
  await expect(lab.dialog).toHaveCount(0);
  await page.reload();
  await lab.clickButton("Run");
  await expect(editor.textBox).toHaveText(/^\/\/ Oversized/);
  await page.keyboard.press("Escape");
  await expect(lab.results).not.toContainText("Done");

  await openScript(lab, "Old version");
  await expect(editor.textBox).toHaveText(/^\/\/ Start/);
  await page.keyboard.press("Escape");
  await lab.form.getByLabel("Choose the new version").selectOption({ label: "walls" });
  await lab.clickButton("Undo", lab.pageHeader);
  await lab.clickButton("Run");
  await lab.clickButton("Discard my edit");
  await page.keyboard.press("Escape");
  await lab.runJob();
});

test("a script dialog opens on a double click, and keeps text however it closes", async ({
  lab,
  page,
}) => {
  await lab.openPage(SCRIPT_JOB);
  await lab.clickButton("Change", lab.getGroup("New version"));
  const editor = new EditorPageObject(page);
  const closeActions = {
    backdrop: () => page.mouse.click(5, 5),
    escape: () => page.keyboard.press("Escape"),
    reload: () => page.reload().then(() => lab.clickButton("Change", lab.getGroup("New version"))),
  };
  for (const [name, closeDialog] of Object.entries(closeActions)) {
    await lab.form.getByRole("button", { name: "Edit script" }).dblclick({ delay: 40 });
    await editor.replaceText(createScript(name));
    await closeDialog();
    await expect(lab.dialog).toHaveCount(0);
    await expect(lab.getGroup("New version")).toContainText(`// ${name}`);
  }
});

test("the lab opens the stored jobs of the corpus and of release 0.1.0", async ({
  lab,
  page,
  site,
}) => {
  const corpusText = readFileSync(new URL("tests/corpus/documents-1.json", ROOT), "utf8");
  // The hashes of resolved bots change when a release adds a parameter.
  const corpus = JSON.parse(corpusText.replace(/(?<=hash\\":)-?\d+/g, "0"));
  await lab.openPage();
  await accessDatabase(page, corpus);
  await page.reload();
  await expect(getContestants(lab)).toHaveText(["Ann"]);
  await lab.clickButton("Compare");
  await lab.clickButton("Change", lab.getGroup("New version"));
  await lab.form.locator("[id='bots[1].gun.targeter']").selectOption("script");
  await expect(lab.getGroup("New version")).toContainText("// Start");

  const drafts = { rumble: { rounds: 3, bots: CLASS_JOB.bots }, shown: "rumble", battle: "" };
  // An open lab page would still write its own job to the address during the navigation.
  await openBlankPage(page, site);
  await page.evaluate(
    (text) => sessionStorage.setItem("wavebreak.lab.drafts", text),
    JSON.stringify(drafts),
  );
  await page.goto(`${site}lab.html`);
  await expect(getContestants(lab)).toHaveText(STUDENTS);
  await expect(lab.form.getByLabel("Other versions")).toContainText("1 bot (Ann)");
});
