/**
 * Fixtures for all browser tests: the built site on a free port, and console and network checks.
 */

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { test as base, expect, type JSHandle, type Page } from "@playwright/test";
import { preview } from "vite";
import type * as Wavebreak from "../../www/src/embed/wavebreak.ts";

import { ArenaPageObject } from "./arena.ts";

export { expect };
export type WavebreakModule = typeof Wavebreak;

export const ROOT = new URL("../../", import.meta.url);

/** Battles with pinned fingerprints, for regression tests. */
export const PINNED_BATTLES: { setup: Wavebreak.SetupSource; fingerprint: string }[] = JSON.parse(
  readFileSync(new URL("tests/fingerprints.json", ROOT), "utf8"),
);

/** A non-root path, so that every test also verifies that the site works under a base path. */
const BASE_PATH = "/base/path/";

interface Fixtures {
  /** Opens a cross-origin host page whose content is `body`. */
  openHostPage: (body: string) => Promise<void>;
  /** The shipped `wavebreak.js`, imported into an empty page. */
  wavebreak: JSHandle<WavebreakModule>;
  /** The arena page on a first visit: playing, with the forecast running. */
  firstVisitPage: ArenaPageObject;
  /**
   * The arena page paused at the start of a short battle, which is much faster than
   * `firstVisitPage`.
   */
  arena: ArenaPageObject;
  /** Whether `arena` runs the forecast, which plays 20 battles for every setup. */
  hasForecast: boolean;
  consoleCheck: undefined;
  /** Matches the console messages that are allowed in a test that deliberately causes an error. */
  expectedConsoleMessage: RegExp | undefined;
}

export const test = base.extend<Fixtures, { site: string }>({
  site: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads fixture dependencies from this pattern.
    async ({}, use) => {
      const root = fileURLToPath(new URL("www", ROOT));
      const server = await preview({ root, base: BASE_PATH, preview: { port: 0 } });
      await use(getServerUrl(server.httpServer) + BASE_PATH);
      await server.close();
    },
    { scope: "worker" },
  ],

  openHostPage: async ({ page }, use) => {
    let html = "";
    const server = createServer((_, response) => {
      response.setHeader("content-type", "text/html; charset=utf-8").end(html);
    });
    await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
    await use(async (body) => {
      html = `<!doctype html><title>Host</title>${body}`;
      await page.goto(getServerUrl(server));
    });
    server.close().closeAllConnections();
  },

  wavebreak: async ({ page, site, openHostPage }, use) => {
    await openHostPage("");
    await use(await page.evaluateHandle<WavebreakModule>(`import("${site}wavebreak.js")`));
  },

  firstVisitPage: async ({ page, site }, use) => use(await ArenaPageObject.loadUrl(page, site)),

  arena: async ({ page, site, hasForecast }, use) => {
    await page.addInitScript((forecast) => {
      // Cross-origin frames may have no storage.
      if (window.top !== window || !location.protocol.startsWith("http")) return;
      localStorage["wavebreak.preferences"] ??= JSON.stringify({ forecast });
    }, hasForecast);
    const link = runCli("link", "oscillator", "sitting-duck", "--rounds=1", "--at=1:0");
    await use(await ArenaPageObject.loadUrl(page, site + link.trim()));
  },

  hasForecast: [false, { option: true }],

  expectedConsoleMessage: [undefined, { option: true }],

  consoleCheck: [
    async ({ context, expectedConsoleMessage }, use) => {
      const messages: string[] = [];
      context.on("weberror", (error) => messages.push(String(error.error().stack)));
      context.on("console", (message) => {
        if (["error", "warning"].includes(message.type())) messages.push(message.text());
      });
      context.on("request", (request) => {
        const isLocalUrl = /^((blob:)?http:\/\/127\.0\.0\.1:|file:)/.test(request.url());
        if (!isLocalUrl) messages.push(`A request to another host: ${request.url()}`);
      });
      await use(undefined);
      const unexpectedMessages = messages.filter((text) => !expectedConsoleMessage?.test(text));
      expect(unexpectedMessages, "console errors, warnings and external requests").toEqual([]);
    },
    { auto: true },
  ],
});

export function getServerUrl(server: { address(): unknown }): string {
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

/**
 * Returns the environment variable `name`, which `cargo xtask` sets. Throws if it is unset or
 * empty.
 */
export function getRequiredEnv(name: string): string {
  const value = process.env[name];
  if (!value) throw new Error(`${name} is not set. Run this through cargo xtask.`);
  return value;
}

/** Runs the CLI with `args`, and returns its stdout. */
export function runCli(...args: string[]): string {
  return execFileSync(getRequiredEnv("WAVEBREAK_CLI"), args, {
    encoding: "utf8",
    maxBuffer: 1 << 28,
  });
}

/**
 * Returns the parsed output of `wavebreak battle --json` for `source`, which is a setup or a link.
 */
export function getCliResults(source: Wavebreak.SetupSource): Wavebreak.Results {
  const runBattle = (argument: string) => JSON.parse(runCli("battle", argument, "--json"));
  if (typeof source === "string") return runBattle(source);
  const temporaryDirectory = mkdtempSync(join(tmpdir(), "wavebreak-"));
  try {
    writeFileSync(join(temporaryDirectory, "setup.json"), JSON.stringify(source));
    return runBattle(join(temporaryDirectory, "setup.json"));
  } finally {
    rmSync(temporaryDirectory, { recursive: true });
  }
}

/** Returns the page's first canvas as a data URL, after the next animation frame. */
export function captureCanvas(page: Page): Promise<string> {
  return page
    .locator("canvas")
    .first()
    .evaluate(async (canvas: HTMLCanvasElement) => {
      await new Promise(requestAnimationFrame);
      return canvas.toDataURL();
    });
}
