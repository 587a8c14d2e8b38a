/** The browser column of `cargo xtask bench`, which passes a setup and reads the report. */

import { readFileSync, writeFileSync } from "node:fs";
import { getRequiredEnv, test } from "./fixtures.ts";
import { timeBattles } from "./throughput.ts";

test("turns per CPU second", async ({ page, wavebreak }) => {
  test.setTimeout(0);
  const setup = readFileSync(getRequiredEnv("WAVEBREAK_BENCH_SETUP"), "utf8");
  const measurement = await timeBattles(
    page,
    wavebreak,
    setup,
    Number(getRequiredEnv("WAVEBREAK_BENCH_SECONDS")),
  );
  writeFileSync(getRequiredEnv("WAVEBREAK_BENCH_REPORT"), JSON.stringify(measurement));
});
