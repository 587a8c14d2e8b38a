/** The scripts table of `cargo xtask bench`: the manual's examples against `random-orbit`. */

import { writeReport } from "./benchmark-helpers.ts";
import { test } from "./fixtures.ts";
import { createBotFromScript, createTargeterBot, getExample } from "./scripts.ts";
import { timeBattles } from "./throughput.ts";

const GUESS_FACTOR_SCRIPT = getExample("GuessFactor targeting");
const BOTS: [name: string, bot: object, minTurnsPerSecond?: number][] = [
  ["Linear targeter", createBotFromScript(getExample("Linear targeting")), 50_000],
  ["GuessFactor targeter", createTargeterBot(GUESS_FACTOR_SCRIPT), 50_000],
  ["The same, with virtual waves", createTargeterBot(GUESS_FACTOR_SCRIPT, true)],
  ["Orbiting drive", createBotFromScript(getExample("An orbit that reverses when it is hit"))],
  [
    "Whole bot with a radar lock",
    createBotFromScript(getExample("A radar lock, with head-on fire")),
  ],
];

test("scripts' turns per CPU second", async ({ page, wavebreak }) => {
  test.setTimeout(0);
  const rows = [];
  for (const [name, bot, minTurnsPerSecond] of BOTS) {
    const { turns, seconds } = await timeBattles(
      page,
      wavebreak,
      JSON.stringify({ bots: [bot, "random-orbit"] }),
      4,
    );
    rows.push({ name, value: turns / seconds, unit: "turns/s", min: minTurnsPerSecond });
  }
  writeReport(rows);
});
