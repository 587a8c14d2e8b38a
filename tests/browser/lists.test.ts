/** Pasting lists and links into the lab's and the arena's dialogs. */

import { readFileSync } from "node:fs";
import { expectAccessible } from "./axe.ts";
import { test as base, expect, runCli } from "./fixtures.ts";
import { LabPageObject } from "./lab.ts";

const test = base.extend<{ lab: LabPageObject }>({
  lab: async ({ page, site }, use) => {
    const lab = new LabPageObject(page, site);
    await lab.openPage();
    await use(lab);
  },
});

const createLink = (preset: string) =>
  runCli("link", preset, "walls", "--base", "https://example.org/").trim();

const quoteAndWrap = (link: string) => `Hi,\n> "${link.slice(0, 45)}\n> ${link.slice(45)}" is mine`;

const getPreviewRows = (lab: LabPageObject) =>
  lab.dialog.getByRole("region", { name: "Preview" }).getByRole("listitem");

test("the paste dialog previews contestants and skipped lines", async ({ lab, page }) => {
  const [linear, crazy] = [createLink("linear"), createLink("crazy")];
  await lab.clickButton("Clear");
  await lab.clickButton("Links or files");
  const list = `Period 3\n1. Ann:${linear} <i>Bob</i>: ${crazy}\n2. Cy\n# Di: ${crazy}\n[Ann](${crazy})`;
  await lab.dialog.getByRole("textbox").fill(`${list}\nEd: ${linear.slice(0, -9)}`);
  await expect(lab.dialog.getByRole("alert")).toContainText(
    "line 6: the link: the data is corrupted",
  );
  await expect(getPreviewRows(lab)).toHaveText([
    /1\s+Period 3\s+skipped: no link/,
    /2\s+Ann\s*$/,
    /2\s+<i>Bob<\/i>\s*$/,
    /3\s+2. Cy\s+skipped: no link/,
    /4\s+# Di: .*skipped: comment/,
    /5\s+Ann\s+same name as line 2/,
  ]);
  for (const [theme, width] of [
    ["dark", 390],
    ["light", 1440],
  ] as const) {
    await page.setViewportSize({ width, height: 640 });
    await expectAccessible(page, `the preview at ${width} px`, [theme]);
    expect(await lab.dialog.evaluate((dialog) => dialog.scrollWidth - dialog.clientWidth)).toBe(0);
    await expect(lab.dialog.getByRole("button", { name: "Add", exact: true })).toBeInViewport();
  }
  await lab.clickButton("Add", lab.dialog);
  await expect(lab.dialog.getByRole("alert")).toBeVisible();

  await lab.dialog.getByRole("textbox").fill(list);
  await expect(lab.dialog.getByRole("alert")).toHaveCount(0);
  await expect(lab.dialog.getByRole("status")).toHaveText("3 contestants, 3 lines skipped");
  await lab.dialog.getByRole("button", { name: "Add", exact: true }).dblclick();
  await expect(lab.form.getByRole("listitem")).toHaveText(["Ann (1)", "<i>Bob</i>", "Ann (2)"]);
});

test("a file with skipped lines is previewed before it is added", async ({ lab }) => {
  await lab.clickButton("Clear");
  await lab.clickButton("Links or files");
  const buffer = readFileSync(new URL("../lists/class-header.csv", import.meta.url));
  const file = { name: "class.csv", mimeType: "text/csv", buffer };
  await lab.dialog.locator("[type=file]").setInputFiles(file);
  await expect(getPreviewRows(lab)).toHaveText([/skipped: header/, /Ann/, /Bob/, /Cy/]);
  await lab.dialog.locator("[type=file]").setInputFiles(file);
  await lab.dialog.getByRole("textbox").fill("walls");
  await lab.clickButton("Add", lab.dialog);
  await expect(lab.form.getByRole("listitem")).toHaveText(["walls", "Ann", "Bob", "Cy"]);
});

test("dismissing the paste dialog keeps its text until it is added", async ({ lab, page }) => {
  const textBox = lab.dialog.getByRole("textbox");
  await lab.clickButton("Links or files");
  await textBox.fill("rammer\nmirror");
  for (const dismiss of [() => page.mouse.click(4, 400), () => page.keyboard.press("Escape")]) {
    await dismiss();
    await expect(lab.dialog).toHaveCount(0);
    await lab.clickButton("Open");
    await expect(textBox).toHaveValue("");
    await lab.clickButton("Close", lab.dialog);
    await lab.clickButton("Links or files");
    await expect(textBox).toHaveValue("rammer\nmirror");
  }
  await lab.clickButton("Add", lab.dialog);
  await expect(lab.form.getByRole("listitem").last()).toHaveText("mirror");
  await lab.clickButton("Links or files");
  await expect(textBox).toHaveValue("");
});

test("a single-bot picker rejects a list of two", async ({ lab }) => {
  await lab.clickButton("Compare");
  await lab.clickButton("Links or files", lab.getGroup("New version"));
  await lab.dialog.getByRole("textbox").fill(`${createLink("linear")} ${createLink("crazy")}`);
  await lab.clickButton("Use", lab.dialog);
  await expect(lab.dialog.getByRole("alert")).toContainText("expected one bot, got 2");
});

test("the lab's Open finds a job's link in a quoted email", async ({ lab }) => {
  const link = runCli("rumble", "rammer", "mirror", "--link", "--base", "https://example.org/");
  await lab.clickButton("Open");
  await lab.dialog.getByRole("textbox").fill(quoteAndWrap(link.trim()));
  await lab.clickButton("Open", lab.dialog);
  await expect(lab.form.getByRole("listitem")).toHaveText(["rammer", "mirror"]);
});

test("the arena's Open finds one link in text, and rejects two", async ({ arena, page }) => {
  const dialog = page.getByRole("dialog");
  await arena.clickButton("Open");
  await dialog.getByRole("textbox").fill(`${createLink("linear")}\n${createLink("crazy")}`);
  await arena.clickButton("Open battle");
  await expect(dialog.getByRole("alert")).toContainText("line 2: expected one link");
  await dialog.getByRole("textbox").fill(quoteAndWrap(createLink("rammer")));
  await arena.clickButton("Open battle");
  await expect(page).toHaveTitle(/rammer v walls/);
});
