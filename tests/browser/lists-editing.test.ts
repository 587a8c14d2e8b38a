/** The lab's paste dialog: updated lists, retained drafts, and locating errors. */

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

const createLink = (bot: string) =>
  runCli("link", bot, "walls", "--base", "https://example.org/").trim();
const createFile = (name: string, text: string) => ({
  name,
  mimeType: "text/plain",
  buffer: Buffer.from(text),
});
const getChips = (lab: LabPageObject, title = "Bots") => lab.getGroup(title).getByRole("listitem");

async function pasteText(lab: LabPageObject, text: string, title = "Bots"): Promise<void> {
  await lab.clickButton("Links or files", lab.getGroup(title));
  await lab.dialog.getByRole("textbox").fill(text);
}

function getSelectedText(lab: LabPageObject): Promise<string> {
  return lab.dialog
    .getByRole("textbox")
    .evaluate((area: HTMLTextAreaElement) =>
      area.value.slice(area.selectionStart, area.selectionEnd),
    );
}

test("an updated list adds only new contestants and resubmissions", async ({ lab, page }) => {
  const modified = createLink("{preset: 'linear', gun: {power: 1}, drive: {kind: 'still'}}");
  const [duck, walls] = [createLink("sitting-duck"), createLink("walls")];
  const list = `Ann: ${duck}\nBob: ${modified}`;
  await lab.clickButton("Clear");
  await pasteText(lab, list);
  await lab.clickButton("Add", lab.dialog);
  await page.reload();
  await pasteText(lab, `${list}\nLate: ${modified}`);
  await expect(lab.dialog.getByRole("status")).toHaveText("1 new contestant, 2 already entered");
  await expect(lab.dialog.getByRole("listitem")).toHaveText([
    /Ann\s+skipped: already entered/,
    /Bob\s+skipped: already entered/,
    /Late\s*$/,
  ]);
  await lab.clickButton("Add", lab.dialog);
  await expect(getChips(lab)).toHaveText(["Ann", "Bob", "Late"]);

  await pasteText(lab, `Ann: ${walls}`);
  await expect(lab.dialog.getByRole("listitem")).toHaveText([/same name as .*both are entered/]);
  await lab.clickButton("Add", lab.dialog);
  const labels = ["Ann (1)", "Bob", "Late", "Ann (2)"];
  await expect(getChips(lab)).toHaveText(labels);
  await lab.setNumber("Rounds", 1);
  await lab.runJob();
  const rowHeaders = lab.getTable("Ranking").getByRole("rowheader");
  await expect(rowHeaders).toHaveCount(4);
  expect((await rowHeaders.allInnerTexts()).sort()).toEqual(labels.toSorted());
  // The sitting duck never scores, so its label is the last in the ranking.
  await expect(rowHeaders.last()).toHaveText("Ann (1)");
  await lab.clickButton("Remove Ann (1)");
  await expect(getChips(lab)).toHaveText(["Bob", "Late", "Ann"]);
});

test("opponents, files and the menu's All entries skip entered bots", async ({ lab }) => {
  const against = ["walls", { group: "Easy", against: ["crazy", "walls", ["linear", "rammer"]] }];
  await lab.openPage({ job: "challenge", bots: ["linear"], against });
  await pasteText(lab, "crazy\nrammer", "Opponents");
  await lab.dialog.locator("[type=file]").setInputFiles(createFile("a.txt", "rammer\nmirror"));
  await expect(lab.dialog.getByRole("status")).toHaveText("2 new contestants, 2 already entered");
  await lab.clickButton("Add", lab.dialog);
  await expect(getChips(lab, "Opponents")).toHaveText([
    "Easy: crazy, walls (1), linear + rammer",
    "walls (2)",
    "rammer",
    "mirror",
  ]);
  await lab.form.getByLabel("Add to Challengers").selectOption({ label: "All of the presets" });
  await expect(getChips(lab, "Challengers").filter({ hasText: "walls" })).toHaveCount(1);
  await expect(getChips(lab, "Challengers").filter({ hasText: /^linear/ })).toHaveText(["linear"]);
});

test("the paste dialog's draft survives a reload and the arena", async ({ lab, page }) => {
  const textBox = lab.dialog.getByRole("textbox");
  await pasteText(lab, "mirror");
  await lab.dialog.locator("[type=file]").setInputFiles(createFile("Ann.json", "{preset:'crazy'}"));
  await expect(lab.dialog.getByRole("status")).toHaveText("2 contestants");
  await page.reload();
  await lab.clickButton("Links or files");
  await expect(textBox).toHaveValue("mirror");
  await textBox.fill("oscillator");
  await page.keyboard.press("Escape");
  await page.getByRole("link", { name: "Arena" }).click();
  await page.getByRole("link", { name: "Lab" }).click();
  await lab.clickButton("Clear");
  await lab.clickButton("Links or files");
  await lab.clickButton("Add", lab.dialog);
  await expect(getChips(lab)).toHaveText(["oscillator", "Ann"]);
  await page.reload();
  await lab.clickButton("Links or files");
  await expect(textBox).toHaveValue("");
  await expect(lab.dialog.getByRole("listitem")).toHaveCount(0);
});

test("an error quotes its line, and clicking Add or the error selects that line", async ({
  lab,
  page,
}) => {
  const link = createLink("linear");
  const createLine = (lineNumber: number) =>
    `Student ${lineNumber}: ${lineNumber === 12 || lineNumber === 40 ? link.slice(0, -9) : link}`;
  const lines = Array.from({ length: 60 }, (_, index) => createLine(index + 1));
  const textBox = lab.dialog.getByRole("textbox");
  const expectLineSelected = async (lineNumber: number) => {
    await expect(textBox).toBeFocused();
    expect(await getSelectedText(lab)).toBe(createLine(lineNumber));
    const centerLine = await textBox.evaluate(
      (area) => (60 * (area.scrollTop + area.clientHeight / 2)) / area.scrollHeight,
    );
    expect(Math.abs(centerLine - lineNumber)).toBeLessThan(2);
  };
  await pasteText(lab, lines.join("\n"));
  const alerts = lab.dialog.getByRole("alert");
  await expect(alerts).toContainText([createLine(12), createLine(40)]);
  await expectAccessible(page, "errors with excerpts", ["light", "dark"]);
  await lab.dialog.getByRole("button", { name: "Add", exact: true }).dblclick();
  await expectLineSelected(12);
  await alerts.last().click({ position: { x: 20, y: 12 } });
  await expectLineSelected(40);

  await textBox.fill("walls\nmirror");
  const file = createFile("class.txt", `${lines[0]}\r\n${createLine(12)}`);
  await lab.dialog.locator("[type=file]").setInputFiles(file);
  await expect(alerts).toContainText([createLine(12)]);
  await lab.clickButton("Add", lab.dialog);
  expect(await getSelectedText(lab)).toBe("");
});
