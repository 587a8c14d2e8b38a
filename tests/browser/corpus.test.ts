/** Browser storage and links from earlier releases still load. */

import { readFileSync } from "node:fs";
import { ArenaPageObject } from "./arena.ts";
import { expect, ROOT, test } from "./fixtures.ts";

const readCorpusFile = (name: string) =>
  readFileSync(new URL(`tests/corpus/${name}`, ROOT), "utf8");

test("saved bots keep their records", async ({ page, site }) => {
  // `localStorage` uses the same format as an exported file.
  const bots = readCorpusFile("bots-1.json");
  await page.addInitScript((text) => localStorage.setItem("wavebreak.bots", text), bots);
  await page.goto(site);
  const arena = new ArenaPageObject(page);
  await arena.clickButton("My bots");
  const record = page.getByRole("dialog").getByRole("row", { name: "walls" }).getByRole("cell");
  await expect(record).toHaveText(["1", "1", "0", "96.3%"]);
  await arena.clickButton("Play as B");
  await expect(arena.getNumberInput("bots[1].drive.distance")).toHaveValue("250");
});

test("each corpus link matches its native fingerprint unless it has a script, which runs without errors", async ({
  wavebreak,
}) => {
  const entries: { link?: string; expected: { fingerprint: string; setup: object } }[] = JSON.parse(
    readCorpusFile("links.json"),
  );
  const links = entries.flatMap(({ link, expected }) => (link ? [{ link, ...expected }] : []));
  expect(links.length).toBeGreaterThan(5);
  for (const { link, fingerprint, setup } of links) {
    const battleResults = await wavebreak.evaluate(
      async ({ createBattle }, link) => (await createBattle(link)).run(),
      link,
    );
    // The native build disables scripts, so a scripted battle has a different fingerprint.
    const hasScript = JSON.stringify(setup).includes('"kind":"script"');
    expect(battleResults.fingerprint === fingerprint, link).toBe(!hasScript);
    expect(battleResults.results.flatMap(({ faults }) => faults ?? [])).toEqual([]);
  }
});
