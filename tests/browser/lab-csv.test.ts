/** The page and the CLI export the same CSV bytes. */

import { expect, runCli, test } from "./fixtures.ts";
import { LabPageObject } from "./lab.ts";

for (const [name, expectedStart] of [
  ["Zoe", "Rank,"],
  ["Zoë\u202e", "\ufeffRank,"],
] as const) {
  test(`the page's CSV equals the CLI's for ${encodeURI(name)}`, async ({ page, site }) => {
    const job = { job: "rumble", bots: [{ preset: "linear", name }, "walls"], rounds: 1 };
    const lab = new LabPageObject(page, site);
    await lab.openPage(job);
    await lab.runJob();
    const csv = await lab.downloadText("CSV", lab.results.getByRole("region", { name: "Ranking" }));
    expect(csv).toBe(runCli("lab", JSON.stringify(job), "--csv"));
    expect(csv.slice(0, expectedStart.length)).toBe(expectedStart);
  });
}
