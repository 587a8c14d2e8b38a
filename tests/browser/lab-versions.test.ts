/** How the lab presents other versions of a job: their labels, their results, and undoing Apply. */

import { test as base, expect } from "./fixtures.ts";
import { LabPageObject } from "./lab.ts";

const test = base.extend<{ lab: LabPageObject }>({
  lab: ({ page, site }, use) => use(new LabPageObject(page, site)),
});

const RUMBLE = { job: "rumble", bots: ["walls", "crazy", "linear"], rounds: 1 };

async function pasteJob(lab: LabPageObject, job: object): Promise<void> {
  await lab.clickButton("Open");
  await lab.dialog.getByRole("textbox").fill(JSON.stringify(job));
  await lab.clickButton("Open", lab.dialog);
  await expect(lab.dialog).toHaveCount(0);
}

test("Other versions shows each version's differences from the current job", async ({ lab }) => {
  const modifiedBot = { preset: "linear", gun: { power: 0.5 } };
  await lab.openPage({ ...RUMBLE, battles: 4 });
  await pasteJob(lab, { ...RUMBLE, battles: 7, field: { width: 900 } });
  await pasteJob(lab, { ...RUMBLE, bots: ["walls", "crazy", modifiedBot] });
  await pasteJob(lab, { ...RUMBLE, bots: ["walls", "crazy", "rammer"] });
  await pasteJob(lab, RUMBLE);
  const options = lab.form.getByLabel("Other versions").getByRole("option");
  await expect(options).toHaveText([
    /\); with rammer; without linear$/,
    /\); linear: gun\.power\S* 0\.5$/,
    /\); Battles 7; Field width 900$/,
    /3 bots \(walls, crazy, linear\); Battles 4$/,
  ]);
  await lab.setNumber("Battles", 7);
  await expect(options.nth(2)).toHaveText(/\); Field width 900$/);
});

test("an edit during a run is labeled, and the headline matches the table", async ({ lab }) => {
  await lab.openPage({ ...RUMBLE, battles: 10_000 });
  await lab.clickButton("Run");
  await lab.setNumber("Rounds", 2);
  await expect(lab.results).toContainText("the earlier job is still running");
  await expect(lab.status).toContainText("Earlier job: ");
  const samples = await lab.results.evaluate(
    (results) =>
      new Promise<[string, string][]>((resolve) => {
        const samples: [string, string][] = [];
        new MutationObserver(() => {
          const score = results.querySelector(".conclusion")?.textContent?.match(/\d+\.\d\d/)?.[0];
          const row = results.querySelector("[aria-label=Ranking] tbody tr")?.textContent;
          if (score && row) samples.push([score, row]);
          if (new Set(samples.map(([score]) => score)).size >= 3) resolve(samples);
        }).observe(results, { subtree: true, characterData: true, childList: true });
      }),
  );
  for (const [score, row] of samples) expect(row).toContain(score);
  await lab.clickButton("Cancel");
  await expect(lab.status).toHaveText("Results of an earlier job");
  await expect(lab.results).not.toContainText("still running");
});

test("Undo after Apply the tuned values reverts the form and My bots", async ({ lab }) => {
  const bots = [{ preset: "linear", name: "Weak", gun: { power: 0.1 } }];
  const parameters = [{ path: "gun.power" }];
  const settings = { generations: 2, confirm: 6, rounds: 1 };
  await lab.openPage({ job: "tune", bots, parameters, against: ["walls"], ...settings });
  await lab.runJob();
  const savedBot = lab.form.getByLabel("Add to Opponents").getByRole("option", { name: "Weak" });
  for (const container of [lab.toast, lab.pageHeader]) {
    await lab.clickButton("Apply the tuned values");
    await expect(lab.toast).toContainText("Saved Weak in My bots. Undo reverts both.");
    await expect(lab.status).toHaveText("Results of an earlier job");
    await expect(savedBot).toHaveCount(1);
    await lab.clickButton("Undo", container);
    await expect(lab.status).toContainText("Done");
    await expect(lab.getGroup("Parameters")).toContainText("Now 0.1");
    await expect(savedBot).toHaveCount(0);
  }
});
