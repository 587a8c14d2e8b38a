/** Generates embed markup for other sites. Bot names are always escaped. */

import type { FigureOptions } from "../../../embed/options.ts";

/** Below this viewport width, in CSS pixels, a page with margins gives a figure its narrow layout. */
const PHONE_BREAKPOINT_PX = 600;

export interface EmbedMarkupInput {
  /** The URL of the directory that serves this page and the module. */
  baseUrl: string;
  /** The URL fragment, including `#`. */
  fragment: string;
  /** The options that `fragment` does not already encode. */
  options: Omit<FigureOptions, "setup">;
  /** A text description of the figure. */
  title: string;
  /** The space to reserve, in CSS pixels. */
  size: { width: number; height: number };
  /** The height that the figure needs on a phone, where its inspectors lie below the field. */
  phoneHeight: number;
}

export function formatSnippet(input: EmbedMarkupInput): string {
  const { baseUrl, fragment, options, title, size } = input;
  const json = JSON.stringify(options).replaceAll(/[&'<]/g, encodeEntity);
  const attribute = json === "{}" ? "" : ` data-options='${json}'`;
  return `<script type="module" src="${escapeUrl(baseUrl)}wavebreak.js"></script>
<div data-wavebreak="${fragment}"${attribute}>
  <img src="${escapeUrl(baseUrl)}poster.svg" alt="${escapeText(title)}" width="${size.width}" height="${size.height}" style="display: block; ${formatSizeStyle(input)}">
</div>`;
}

export function formatIframe(input: EmbedMarkupInput): string {
  const { baseUrl, fragment, options, title, size } = input;
  const json = JSON.stringify(options);
  const query = json === "{}" ? "" : `?options=${encodeURIComponent(json)}`;
  return `<iframe src="${escapeUrl(`${baseUrl}embed.html${query}`)}${fragment}" title="${escapeText(title)}" width="${size.width}" height="${size.height}" loading="lazy" style="border: 0; ${formatSizeStyle(input)}"></iframe>`;
}

/** Returns the CSS declarations that fit the reserved space to a phone. */
function formatSizeStyle({ size, phoneHeight }: EmbedMarkupInput): string {
  // An inline style cannot have a media query. This is `phoneHeight` below the breakpoint, else 0.
  const minHeight = `clamp(0px, (${PHONE_BREAKPOINT_PX}px - 100vw) * ${phoneHeight}, ${phoneHeight}px)`;
  return `max-width: 100%${phoneHeight > size.height ? `; min-height: ${minHeight}` : ""}`;
}

export function formatMarkdown(fileName: string, link: string, title: string): string {
  return `[![${escapeText(title)}](${fileName})](${escapeUrl(link)})`;
}

export function formatMediaWiki(fileName: string, link: string, title: string): string {
  return `[[File:${fileName}|thumb|600px|${escapeText(title)}. [${escapeUrl(link)} Watch it in Wavebreak]]]`;
}

/** Escapes `text` with numeric entities, which HTML, Markdown and MediaWiki all decode. */
export function escapeText(text: string): string {
  return text.replaceAll(/[^\p{L}\p{N} ,.-]/gu, encodeEntity);
}

function encodeEntity(character: string): string {
  return `&#${character.codePointAt(0)};`;
}

/** Percent-encodes the characters that are valid in a URL but special in markup. */
function escapeUrl(url: string): string {
  return url.replaceAll(/['()|]/g, (character) => `%${character.charCodeAt(0).toString(16)}`);
}
