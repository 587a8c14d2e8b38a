/** Stock Firefox matches the CLI on each pinned battle, and Node on a scripted link. */

import puppeteer from "puppeteer-core";
import {
  expect,
  getRequiredEnv,
  PINNED_BATTLES,
  ROOT,
  runCli,
  test,
  type WavebreakModule,
} from "./fixtures.ts";
import { SCRIPTED_SETUP } from "./scripts.ts";

test("Firefox reproduces the pinned and scripted fingerprints, and computes a forecast", async ({
  site,
}) => {
  const nodeModule: WavebreakModule = await import(new URL("www/dist/wavebreak.js", ROOT).href);
  const link = runCli("link", SCRIPTED_SETUP).trim();
  const scriptedBattle = {
    setup: link,
    fingerprint: (await (await nodeModule.createBattle(link)).run()).fingerprint,
  };
  const executablePath = getRequiredEnv("WAVEBREAK_FIREFOX");
  const browser = await puppeteer.launch({ browser: "firefox", executablePath, timeout: 120_000 });
  try {
    const page = await browser.newPage();
    page.setDefaultTimeout(120_000);
    const errors: unknown[] = [];
    page.on("pageerror", (error) => errors.push(error));
    await page.setViewport({ width: 1440, height: 900 });
    await page.goto(site);
    for (const { setup, fingerprint } of [scriptedBattle, ...PINNED_BATTLES]) {
      await page.locator("nav ::-p-text(Open)").click();
      await page
        .locator("dialog textarea")
        .fill(typeof setup === "string" ? setup : JSON.stringify(setup));
      await page.locator("dialog ::-p-text(Open battle)").click();
      await page.waitForSelector("dialog, [aria-label=Results] code", { hidden: true });
      await page.locator("[aria-label='Skip to the end']").click();
      const fingerprintElement = await page.waitForSelector("[aria-label=Results] code");
      expect(await fingerprintElement?.evaluate((code) => code.textContent)).toBe(fingerprint);
    }
    await page.waitForSelector(".forecast ::-p-text(±)");
    expect(errors).toEqual([]);
  } finally {
    await browser.close();
  }
});
