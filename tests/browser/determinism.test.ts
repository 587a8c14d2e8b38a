/** The shipped wasm matches the CLI bit for bit on each pinned battle, in every execution mode. */

import {
  expect,
  getCliResults,
  PINNED_BATTLES,
  ROOT,
  runCli,
  test,
  type WavebreakModule,
} from "./fixtures.ts";
import { SCRIPTED_SETUP } from "./scripts.ts";

test("the list of pinned battles is not empty", () => {
  expect(PINNED_BATTLES.length).toBeGreaterThan(0);
});

for (const [index, { setup, fingerprint }] of PINNED_BATTLES.entries()) {
  test(`pinned battle ${index} has identical results in the CLI, Node and Chromium`, async ({
    wavebreak,
  }) => {
    const nativeResults = getCliResults(setup);
    expect(nativeResults.fingerprint, "CLI").toBe(fingerprint);

    const nodeModule: WavebreakModule = await import(new URL("www/dist/wavebreak.js", ROOT).href);
    const battle = await nodeModule.createBattle(setup);
    expect(await battle.run(), "Node").toEqual(nativeResults);
    battle.dispose();

    const resultsByMode = await wavebreak.evaluate(runInEveryMode, JSON.stringify(setup));
    expect(resultsByMode).toEqual({
      uninterrupted: nativeResults,
      stepped: nativeResults,
      seeked: nativeResults,
      rendered: nativeResults,
    });
  });
}

test("a scripted link has identical results in Node and Chromium, in every execution mode", async ({
  wavebreak,
}) => {
  const nodeModule: WavebreakModule = await import(new URL("www/dist/wavebreak.js", ROOT).href);
  const link = runCli("link", SCRIPTED_SETUP).trim();
  const battle = await nodeModule.createBattle(link);
  const results = await battle.run();
  const stats = battle.inspect(0).panels.find((panel) => panel.panel === "stats");
  expect([battle.faults().flat(), Number(stats?.skipped_turns) > 3]).toEqual([[], true]);

  const resultsByMode = await wavebreak.evaluate(runInEveryMode, link);
  expect(resultsByMode).toEqual({
    uninterrupted: results,
    stepped: results,
    seeked: results,
    rendered: results,
  });
});

/**
 * Returns the results of `setup` when run uninterrupted, stepped, after seeks, and with rendering.
 * Runs in the browser.
 */
async function runInEveryMode({ createBattle }: WavebreakModule, setup: string) {
  const uninterruptedBattle = await createBattle(setup);
  await uninterruptedBattle.run();

  const steppedBattle = await createBattle(setup);
  while (steppedBattle.step(1) === 1);

  const seekedBattle = await createBattle(setup);
  const lastRound = seekedBattle.rounds;
  const middleRound = Math.ceil(lastRound / 2);
  const seekTargets: [round: number, turn: number][] = [
    [middleRound, 90],
    [1, 37],
    [lastRound, Infinity],
    [middleRound, 91],
    [middleRound, 3],
    [1, 0],
    [lastRound, 120],
    [middleRound, Infinity],
  ];
  for (const seekTarget of seekTargets) await seekedBattle.seek(...seekTarget);
  await seekedBattle.run();

  const renderedBattle = await createBattle(setup);
  const canvas = new OffscreenCanvas(80, 60);
  const botCount = renderedBattle.bots().length;
  for (let turn = 0; renderedBattle.step(1) === 1; turn++) {
    renderedBattle.render(canvas);
    renderedBattle.inspect(turn % botCount);
    // Discards the queued drawing commands, whose output is never read.
    canvas.getContext("2d")?.reset();
  }

  return {
    uninterrupted: uninterruptedBattle.results(),
    stepped: steppedBattle.results(),
    seeked: seekedBattle.results(),
    rendered: renderedBattle.results(),
  };
}
