/**
 * Extracts the code snippets of docs/embedding.md, so that tests run the code that readers copy.
 */

import { readFileSync } from "node:fs";
import { expect, type Frame, type FrameLocator, type Locator, type Page } from "@playwright/test";
import { ROOT } from "./fixtures.ts";

/**
 * Returns the HTML, JavaScript and TypeScript code blocks of `file` in order, each with its section
 * heading.
 */
export function readSnippets(file: string): [heading: string, code: string][] {
  const sections = readFileSync(new URL(file, ROOT), "utf8").split(/^##? /m);
  return sections.flatMap((section) =>
    [...section.matchAll(/^```(?:html|js|ts)\n(.*?)^```/gms)].map(
      ([, code = ""]): [string, string] => [section.slice(0, section.indexOf("\n")), code],
    ),
  );
}

const SNIPPETS_BY_HEADING = new Map(readSnippets("docs/embedding.md"));

/** Returns the code block under `heading` in docs/embedding.md. */
export function getSnippet(heading: string): string {
  const code = SNIPPETS_BY_HEADING.get(heading);
  if (!code) throw new Error(`docs/embedding.md has no snippet under "${heading}"`);
  return code;
}

/** Rewrites the relative `wavebreak/` URLs in `markup` to load from `site`. */
export function rewriteAssetUrls(markup: string, site: string): string {
  return markup.replaceAll(/(\.\/)?wavebreak\//g, site);
}

/**
 * Returns a `<meta>` tag with the minimal content security policy that the embedding guide
 * documents.
 */
export function createStrictCspTag(site: string): string {
  const { origin } = new URL(site);
  const policy = `default-src 'none'; script-src ${origin} 'wasm-unsafe-eval'; connect-src ${origin}`;
  return `<meta http-equiv="Content-Security-Policy" content="${policy}">`;
}

type LocatorScope = Page | Frame | FrameLocator | Locator;

export function getFigureCanvas(scope: LocatorScope): Locator {
  return scope.locator("canvas[aria-label^='A Robocode battle']");
}

/** Waits until the canvas of the first figure in `scope` has been drawn and has then changed. */
export async function expectPlaying(scope: LocatorScope): Promise<void> {
  const captureFigure = () =>
    getFigureCanvas(scope)
      .first()
      .evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
  for (let change = 0; change < 2; change++) {
    const previousImage = await captureFigure();
    await expect.poll(captureFigure).not.toBe(previousImage);
  }
}
