/**
 * After a trap, battles of the old wasm instance throw a descriptive error, and new battles work.
 */

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import type { Setup } from "../../www/src/embed/wavebreak.ts";
import { expectPlaying, getFigureCanvas } from "./doc-snippets.ts";
import { expect, getCliResults, ROOT, test, type WavebreakModule } from "./fixtures.ts";
import { injectWasmTrap, TRAP_MESSAGE } from "./traps.ts";

declare const wavebreak: WavebreakModule;

test.use({ expectedConsoleMessage: TRAP_MESSAGE });

const DUEL: Setup = { bots: ["guess-factor", "walls"], rounds: 2 };
const SCRIPTED_SETUP: Setup = {
  bots: [{ script: "function onTurn() { setAhead(9); setFire(1); }" }, "walls"],
  rounds: 1,
};
const BIG_GRIDS = readFileSync(new URL("tests/big-grids.json", ROOT), "utf8");

/**
 * Calls `scenario` with the shipped module in a new Node process, whose wasm memory is limited to
 * `maxMegabytes`. `argument` and the result are serialized as JSON.
 */
function runInNode<Argument, Result>(
  maxMegabytes: number,
  scenario: (
    module: WavebreakModule,
    argument: Argument,
    injectTrap: typeof injectWasmTrap,
  ) => Promise<Result>,
  argument: Argument,
): Result {
  const input = `const module = await import("${new URL("www/dist/wavebreak.js", ROOT)}");
    console.log(JSON.stringify(await (${scenario})(module, ${JSON.stringify(argument)}, ${injectWasmTrap})));`;
  const flags = [`--wasm-max-mem-pages=${maxMegabytes * 16}`, "--input-type=module"];
  return JSON.parse(execFileSync(process.execPath, flags, { input, encoding: "utf8" }));
}

test("a melee of large grids runs and seeks within 320 MB", () => {
  const actual = runInNode(
    320,
    async ({ createBattle }, setup) => {
      const battle = await createBattle(setup);
      await battle.run();
      await battle.seek(2, 300);
      return [await battle.seek(2, 299), (await battle.run()).fingerprint];
    },
    BIG_GRIDS,
  );
  expect(actual).toEqual([{ round: 2, turn: 299 }, getCliResults(BIG_GRIDS).fingerprint]);
});

test("after running out of memory, old battles throw and new battles run", () => {
  const { errors, fingerprint } = runInNode(
    32,
    async ({ createBattle }, { large, small }) => {
      const [unrelated, trapping] = [await createBattle(small), await createBattle(large)];
      const errors = [await trapping.run().catch(String)];
      const newBattle = await createBattle(small);
      for (const battle of [trapping, unrelated]) {
        errors.push(await battle.seek(1, 5).then(String, String));
        // The old battle's pointer must not be passed to the new instance.
        battle.dispose();
      }
      return { errors, fingerprint: (await newBattle.run()).fingerprint };
    },
    { large: BIG_GRIDS, small: DUEL },
  );
  expect(errors).toEqual(Array(3).fill(expect.stringMatching(TRAP_MESSAGE)));
  expect(fingerprint).toBe(getCliResults(DUEL).fingerprint);
});

test("scripts give identical results after each of several traps", () => {
  const [before, ...after] = runInNode(
    256,
    async ({ createBattle }, setup, injectTrap) => {
      const attempts = [];
      for (let count = 0; count < 3; count++) {
        const battle = await createBattle(setup);
        const results = await battle.run();
        injectTrap(["TextDecoder", "decode"]);
        attempts.push({ results, error: await battle.run().catch(String) });
      }
      return attempts;
    },
    SCRIPTED_SETUP,
  );
  expect(before?.error).toMatch(TRAP_MESSAGE);
  expect(before?.results.results[0]?.faults).toBeUndefined();
  expect(after).toEqual([before, before]);
});

test.describe("figures", () => {
  const getBattleTime = (page: Page, id: string) =>
    page.locator(id).evaluate((host) => {
      const { round, turn } = wavebreak.figureOf(host)?.state() ?? {};
      return { round, turn };
    });

  test.beforeEach(async ({ page, site, openHostPage }) => {
    const createFigure = (id: string, setup: Setup, options: object) =>
      `<div id="${id}" style="width: 300px" data-wavebreak='${JSON.stringify(setup)}' data-options='${JSON.stringify(options)}'></div>`;
    await openHostPage(
      `<script type="module">window.wavebreak = await import("${site}wavebreak.js");</script>
      ${createFigure("playing", { ...DUEL, rounds: 35 }, { inspectors: ["run-times"] })}
      ${createFigure("paused", DUEL, { autoplay: false, at: { round: 2, turn: 50 } })}`,
    );
    await expect(getFigureCanvas(page)).toHaveCount(2);
    await expectPlaying(page);
    await expect.poll(() => getBattleTime(page, "#paused")).toEqual({ round: 2, turn: 50 });
  });

  // Only the playing figure profiles its bots, so only that figure reads the clock from wasm.
  test("resume at the same battle time after a trap", async ({ page }) => {
    await page.locator("#playing").evaluate((host) => wavebreak.figureOf(host)?.seek(3, 0));
    const trapped = page.waitForEvent("pageerror");
    await page.evaluate(injectWasmTrap, ["Performance", "now"] as const);
    await trapped;
    await expectPlaying(page);
    expect((await getBattleTime(page, "#playing")).round).toBe(3);
    await expect.poll(() => getBattleTime(page, "#paused")).toEqual({ round: 2, turn: 50 });
    await expect(page.getByRole("alert")).toHaveCount(0);
  });

  test("a figure that traps repeatedly shows the error, and the other figures work", async ({
    page,
  }) => {
    await page.evaluate(injectWasmTrap, ["Performance", "now", Infinity] as const);
    await expect(page.locator("#playing").getByRole("alert")).toHaveText(TRAP_MESSAGE);
    await expect.poll(() => getBattleTime(page, "#paused")).toEqual({ round: 2, turn: 50 });
    await page.locator("#paused").getByRole("button", { name: "Play" }).click();
    await expectPlaying(page);

    await page.locator("#playing").evaluate((host) => wavebreak.figureOf(host)?.unmount());
    await expect(page.getByRole("alert")).toHaveCount(0);
  });
});

test.describe("the forecast", () => {
  test.use({ hasForecast: true });

  test("resumes after a trap in its worker", async ({ arena, page }) => {
    const forecast = arena.getCard("A").getByRole("region", { name: "Forecast" });
    await expect(forecast.getByText("20 battles", { exact: true })).toBeVisible();
    await page.workers()[0]?.evaluate(injectWasmTrap, ["TextDecoder", "decode"] as const);
    await arena.clickButton("More", forecast);
    await expect(forecast).toContainText(TRAP_MESSAGE);
    await arena.clickButton("Retry", forecast);
    await expect(forecast.getByText("40 battles", { exact: true })).toBeVisible();
  });
});
