/** The `createBattle` contract of docs/embedding.md, tested on the shipped module in Node. */

import { expect, test } from "@playwright/test";
import type { Setup } from "../../www/src/embed/wavebreak.ts";
import { ROOT, type WavebreakModule } from "./fixtures.ts";

const { createBattle, SetupError }: WavebreakModule = await import(
  new URL("www/dist/wavebreak.js", ROOT).href
);

const DUEL: Setup = { bots: ["guess-factor", "walls"], rounds: 3 };
/** Requires many time slices on any machine. */
const LONG_DUEL = { ...DUEL, rounds: 1000 };

test("an invalid setup is rejected with the location, the cause and the fix", async () => {
  const error = await createBattle('{"bots": ["walls", "spiner"]}').catch((error) => error);
  expect(error).toBeInstanceOf(SetupError);
  expect(error.place).toContain("bots[1]");
  expect(error.cause).toContain('"spiner"');
  expect(error.fix).toContain("spinner");
  for (const part of [error.place, error.cause, error.fix]) expect(error.message).toContain(part);
});

test("seeking forward or backward produces the same state as stepping", async () => {
  const getBattleState = (battle: Awaited<ReturnType<WavebreakModule["createBattle"]>>) => ({
    moment: battle.moment(),
    results: battle.results(),
    debugOutput: battle.inspect(0),
  });
  const steppedBattle = await createBattle(DUEL);
  expect(steppedBattle.step(140)).toBe(140);
  expect(steppedBattle.inspect(0).marks.length).toBeGreaterThan(0);

  const seekedBattle = await createBattle(DUEL);
  await seekedBattle.seek(1, 140);
  expect(getBattleState(seekedBattle)).toEqual(getBattleState(steppedBattle));
  await seekedBattle.run();
  expect(await seekedBattle.seek(1, 140)).toEqual({ round: 1, turn: 140 });
  expect(getBattleState(seekedBattle)).toEqual(getBattleState(steppedBattle));
});

test("a seek past the end of a round stops at its last turn", async () => {
  const battle = await createBattle(DUEL);
  expect((await battle.seek(2, 1e9)).round).toBe(2);
  battle.step(1);
  expect(battle.moment().round).toBe(3);
});

test("a run reports progress, and an abort signal cancels it", async () => {
  const battle = await createBattle(LONG_DUEL);
  const abortController = new AbortController();
  const fractions: number[] = [];
  const runPromise = battle.run({
    signal: abortController.signal,
    onProgress: ({ fraction }) => {
      fractions.push(fraction);
      if (fraction > 0.02) abortController.abort();
    },
  });
  await expect(runPromise).rejects.toMatchObject({ name: "AbortError" });
  expect(fractions).toEqual(fractions.toSorted((a, b) => a - b));
  expect(battle.isOver()).toBe(false);
});

test("a later seek or dispose aborts a run", async () => {
  const battle = await createBattle(LONG_DUEL);
  const abortAssertion = expect(battle.run()).rejects.toMatchObject({ name: "AbortError" });
  await battle.seek(1, 5);
  await abortAssertion;
  expect(battle.moment()).toEqual({ round: 1, turn: 5 });

  const runPromise = battle.run();
  battle.dispose();
  await expect(runPromise).rejects.toMatchObject({ name: "AbortError" });
  expect(() => battle.step()).toThrow("disposed");
});

test("invalid arguments are rejected and leave the battle usable", async () => {
  const battle = await createBattle(DUEL);
  expect(() => battle.step(-1)).toThrow(RangeError);
  expect(() => battle.step(Number.NaN)).toThrow(RangeError);
  expect(() => battle.inspect(2)).toThrow("must be at most 1");
  expect(() => battle.inspect(256)).toThrow("must be at most 1");
  await expect(battle.seek(0, 0)).rejects.toThrow("round is 0");
  expect(battle.step(3)).toBe(3);
});
