/**
 * Run through `cargo xtask test browser` and `cargo xtask bench`, which build the artifacts under
 * test.
 */

import { defineConfig } from "@playwright/test";

/** Chromium reads only one `--disable-features` list, so this list replaces Playwright's. */
const DISABLED_FEATURES = [
  // Browser-internal pages, which would add almost a second to each test.
  ...["WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "SpareRendererForSitePerProcess"],
  // Browser-internal requests, which Playwright's list also disables.
  ...["AimEnabled", "MediaRouter", "NetworkTimeServiceQuerying", "OptimizationHints"],
  ...["PreconnectToSearch", "HttpsUpgrades"],
];

const createLaunchConfig = (...args: string[]) => ({
  launchOptions: {
    executablePath: process.env.WAVEBREAK_BROWSER,
    args: ["--disable-quic", ...args],
  },
});

export default defineConfig({
  outputDir: "results",
  reporter: "list",
  forbidOnly: Boolean(process.env.CI),
  workers: 2,
  timeout: 300_000,
  expect: { timeout: 30_000 },
  use: {
    actionTimeout: 30_000,
    viewport: { width: 1440, height: 900 },
    ...createLaunchConfig(),
  },
  projects: [
    {
      name: "tests",
      testMatch: "*.test.ts",
      use: createLaunchConfig(`--disable-features=${DISABLED_FEATURES}`),
    },
    { name: "bench", testMatch: "speed.bench.ts" },
    { name: "page-bench", testMatch: "page.bench.ts" },
    { name: "scripts-bench", testMatch: "scripts.bench.ts" },
    { name: "lab-bench", testMatch: "lab.bench.ts" },
    { name: "sizes-bench", testMatch: "sizes.bench.ts" },
  ],
});
