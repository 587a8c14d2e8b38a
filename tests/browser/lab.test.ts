/** Each lab job type, from its form to its results. */

import { ArenaPageObject } from "./arena.ts";
import { expectAccessible } from "./axe.ts";
import { test as base, expect, getCliResults, runCli } from "./fixtures.ts";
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

test("a list of links becomes a rumble, and names are escaped", async ({ lab, page }) => {
  await lab.clickButton("Clear");
  await expect(lab.form.getByRole("alert")).toContainText("List 2 to 500 bots");
  await lab.clickButton("Links or files");
  const links = `=1+1 ${createLink("circular")}\n<b>Bo</b>: ${createLink("sitting-duck")}`;
  await lab.dialog.getByRole("textbox").fill(links.slice(0, -30));
  await lab.clickButton("Add", lab.dialog);
  await expect(lab.dialog.getByRole("alert")).toContainText(
    "line 2: the link: the data is corrupted",
  );
  await expect(lab.dialog.getByRole("textbox")).toHaveValue(links.slice(0, -30));
  await lab.dialog.getByRole("textbox").fill(links);
  await lab.clickButton("Add", lab.dialog);
  await lab.clickButton("Links or files");
  const buffer = Buffer.from("\ufeff{preset: 'crazy'}", "utf16le");
  await page
    .locator("[type=file]")
    .setInputFiles({ name: "Cy.json", mimeType: "text/plain", buffer });
  await expect(lab.form.getByRole("listitem")).toHaveText(["=1+1", "<b>Bo</b>", "Cy"]);
  await lab.setNumber("Rounds", 3);
  await lab.runJob();

  await expect(lab.getTable("Ranking").getByRole("rowheader")).toHaveText([
    "=1+1",
    "Cy",
    "<b>Bo</b>",
  ]);
  const ranking = lab.results.getByRole("region", { name: "Ranking" });
  expect(await lab.downloadText("CSV", ranking)).toBe(runCli("lab", page.url(), "--csv"));
  expect(await lab.downloadText("CSV", ranking)).toContain("\n1,'=1+1,");
  expect(await lab.downloadText("Wiki", ranking)).toContain("| 1 || <nowiki>=1+1</nowiki> ||");
  await lab.clickButton("Cy", ranking);
  await expect(lab.getTable("Cy").getByRole("columnheader", { name: "KNNPBI" })).toBeVisible();
  await expect(lab.getTable("Cy").getByRole("rowheader")).toHaveText(["=1+1", "<b>Bo</b>"]);
});

test("a cell of the matrix opens its battles in the arena", async ({ lab, context }) => {
  await lab.openPage({ job: "rumble", bots: ["linear", "crazy", "walls"], battles: 2, rounds: 2 });
  await lab.runJob();
  await lab.getTable("Pairings").getByTitle("linear, crazy").click();
  const battles = lab.dialog.getByRole("row", { name: "linear v crazy" });
  await expect(battles).toHaveCount(2);
  const battleLink = battles.last().getByRole("link");
  const [tab] = await Promise.all([context.waitForEvent("page"), battleLink.click()]);
  await expect(tab).toHaveTitle(/linear v crazy/);
  const score = getCliResults(tab.url()).results[0]?.percent.toFixed(2) ?? "none";
  await expect(battles.last()).toContainText(score);
});

test("a challenge plots a learning curve, and loads an .rrc file with groups", async ({ lab }) => {
  await lab.clickButton("Challenge");
  await lab.setNumber("Rounds", 4);
  await lab.setNumber("Seasons", 2);
  await lab.runJob();
  await expect(lab.results).toContainText("Targeting Challenge: BULLET_DAMAGE");
  await expect(lab.results.getByTitle(/^segmented, Round \d/)).toHaveCount(4);
  await lab.results.getByTitle("segmented, Round 3").click();
  await expect(lab.dialog).toContainText("8 battles");
  await lab.clickButton("Close");

  await lab.clickButton(".rrc");
  const file = "Mixed\nSURVIVAL_FIRSTS\n2 rounds\nDuel {\nwalls\n}\nMelee {\ncrazy, spinner\n}";
  await lab.dialog.getByRole("textbox").fill(file);
  await lab.clickButton("Open", lab.dialog);
  await lab.runJob();
  await expect(lab.results).toContainText("Mixed: SURVIVAL_FIRSTS");
  await expect(lab.form.getByRole("spinbutton", { name: "Rounds" })).toHaveValue("2");
  const columns = ["Bot", "walls", "crazy, spinner", "[Duel]", "[Melee]", "Total"];
  await expect(lab.getTable("Scores").getByRole("columnheader")).toHaveText(columns);
});

test("a comparison lists the differing parameters, and reports a result once it is significant", async ({
  lab,
}) => {
  const bots = ["linear", "linear"];
  await lab.openPage({ job: "compare", bots, against: ["walls"], seasons: 3, rounds: 10 });
  await lab.clickButton("Change", lab.getGroup("New version"));
  await lab.form.locator("[id='bots[1].gun.targeter']").selectOption("none");
  await lab.runJob();
  await expect(lab.getTable("Parameter differences").getByRole("row").last()).toHaveText(
    /gun.targeter\s*linear\s*none/,
  );
  await expect(lab.results).toContainText(/Inconclusive.*About \d+ more battles/s);
  await lab.setNumber("Seasons", 20);
  await expect(lab.results).toContainText("The job has been changed");
  await lab.clickButton("Run");
  await expect(lab.results).toContainText(
    /Worse: linear \(new\) scores [\d.]+ ± [\d.]+ points less than linear \(old\)/,
  );
});

test("a sweep shows a plot for one parameter and a heat map for two", async ({ lab }) => {
  await lab.clickButton("Sweep");
  for (const [name, value] of Object.entries({
    Rounds: 1,
    Seasons: 2,
    Steps: 3,
    "gun.power from": 9,
  })) {
    await lab.setNumber(name, value);
  }
  await expect(lab.form.getByRole("alert")).toContainText("within 0.1 to 3");
  await lab.setNumber("gun.power from", 1);
  await lab.runJob();
  await expect(lab.results.getByRole("figure").getByRole("button")).toHaveCount(3);
  await lab.form.getByLabel("Add a parameter").selectOption("drive.distance");
  await lab.runJob();
  const heatMap = lab.getTable("Score by gun.power (down) and drive.distance (across)");
  await expect(heatMap.getByRole("rowheader")).toHaveText(["1", "2", "3"]);
  await expect(heatMap.getByRole("button")).toHaveCount(9);
});

test("a tuned bot is applied with one click, and appears in My bots", async ({ lab, page }) => {
  const bots = [{ preset: "linear", name: "Weak", gun: { power: 0.1 } }];
  const parameters = [{ path: "gun.power" }];
  await lab.openPage({
    job: "tune",
    bots,
    parameters,
    against: ["walls"],
    generations: 4,
    rounds: 3,
  });
  await lab.runJob();
  await expect(lab.results).toContainText("Better: on held-out seeds");
  const { tuned } = JSON.parse(await lab.downloadText("JSON")).parameters[0];
  await lab.clickButton("Apply the tuned values");
  await expect(lab.getGroup("Parameters")).toContainText(`Now ${tuned}`);

  await page.getByRole("link", { name: "Arena" }).click();
  await new ArenaPageObject(page).clickButton("My bots");
  await expect(lab.dialog).toContainText("Weak");
  await page.goBack();
  await lab.clickButton("Rumble");
  await lab.form.getByLabel("Add to Bots").selectOption({ label: "Weak" });
  await expect(lab.form.getByRole("listitem").last()).toHaveText("Weak");
});

test("the arena passes its bots to the lab, and restores them on return", async ({
  arena,
  page,
  site,
}) => {
  await arena.openSetup({ bots: [{ preset: "circular", gun: { power: 1 } }, "tracker"] });
  await page.getByRole("link", { name: "Lab" }).click();
  const lab = new LabPageObject(page, site);
  await lab.clickButton("Compare");
  const { bots, against } = JSON.parse(await saveJob(lab));
  expect([bots[0], bots[1].preset, against]).toEqual(["circular", "circular", ["tracker"]]);
  await page.reload();
  await page.getByRole("link", { name: "Arena" }).click();
  await expect(arena.getNumberInput("bots[0].gun.power.power")).toHaveValue("1");
});

async function saveJob(lab: LabPageObject): Promise<string> {
  await lab.clickButton("Share");
  return lab.downloadText("Save as a file", lab.dialog);
}

test("invalid input shows an error, and a reload retains the job", async ({ lab, page, site }) => {
  await lab.setNumber("Battles", 7);
  await lab.setNumber("Rounds", 0);
  await expect(lab.form.getByRole("alert")).toContainText("outside the range 1 to 10000");
  await lab.clickButton("Open");
  await lab.dialog
    .getByRole("textbox")
    .fill("{job: 'challenge', bots: ['walls'], against: [{robot: 'a.B 1'}]}");
  await lab.clickButton("Open", lab.dialog);
  await expect(lab.form.getByRole("alert")).toContainText("--robots DIR");
  await page.reload();
  await lab.clickButton("Rumble");
  expect(JSON.parse(await saveJob(lab))).toMatchObject({ battles: 7, rounds: 35 });
  await page.goto(`${site}lab.html#v1.abc`);
  await expect(page.getByRole("alert")).toContainText("corrupted or truncated");
});

test("every job type is accessible and fits the viewport, on a desktop and on a phone", async ({
  lab,
  page,
}) => {
  for (const jobType of ["Rumble", "Challenge", "Compare", "Sweep", "Tune"]) {
    await lab.clickButton(jobType);
    await lab.setNumber("Rounds", 1);
    if (jobType === "Tune") await lab.setNumber("Generations", 3);
    await lab.runJob();
    for (const [theme, width] of [
      ["dark", 390],
      ["light", 1440],
    ] as const) {
      await page.setViewportSize({ width, height: 850 });
      await expectAccessible(page, `${jobType} at ${width} px`, [theme]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth), jobType).toBe(width);
    }
  }
});
