/**
 * Shared chart helpers. A plot is an SVG of 100 by 100 units, with y pointing down, stretched over
 * its container. Its lines and dots keep their width, and its text is HTML outside the SVG.
 */

import { html, type SVGTemplateResult, svg, type TemplateResult } from "lit";
import type { Axis } from "#types";
import { appendUnit, formatCompact } from "../../shared/format.ts";

type Point = readonly [x: number, y: number];

export function renderPlot(label: string, shapes: unknown, overlay?: unknown): TemplateResult {
  return html`<div class="plot" role="img" aria-label=${label}>
    <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">${shapes}</svg>${overlay}
  </div>`;
}

/** In the arena, `ui/definitions.ts` gives `<wb-term>` its tooltip. */
export function renderCaption(title: string, note: unknown): TemplateResult {
  return html`<figcaption><b><wb-term text=${title}>${title}</wb-term></b><span>${note}</span></figcaption>`;
}

const roundToHundredths = (value: number) => Math.round(value * 100) / 100;

export function formatLinePath(points: readonly Point[]): string {
  return points
    .map(
      ([x, y], index) =>
        `${index === 0 ? "M" : "L"}${roundToHundredths(x)} ${roundToHundredths(y)}`,
    )
    .join("");
}

/** Returns a path of zero-length lines, which round caps render as dots. */
export function formatDotPath(points: readonly Point[]): string {
  return points.map(([x, y]) => `M${roundToHundredths(x)} ${roundToHundredths(y)}h0`).join("");
}

export function formatRectanglePath(x: number, y: number, width: number, height: number): string {
  return `M${roundToHundredths(x)} ${roundToHundredths(y)}h${roundToHundredths(width)}v${roundToHundredths(height)}h${roundToHundredths(-width)}z`;
}

/** Renders `values` as bars across the full plot width. The largest is `height` units tall. */
export function renderBars(values: readonly number[], height = 100): SVGTemplateResult {
  const barSpacing = 100 / values.length;
  const gap = values.length > 70 ? 0 : barSpacing / 7;
  const maxValue = Math.max(...values);
  const formatBarPath = (value: number, index: number) => {
    const barHeight = (height * value) / maxValue;
    return value > 0
      ? formatRectanglePath(
          index * barSpacing + gap / 2,
          100 - barHeight,
          barSpacing - gap,
          barHeight,
        )
      : "";
  };
  return svg`<path class="bars" d=${values.map(formatBarPath).join("")}/>`;
}

export const GUESS_FACTOR_AXIS = html`<p class="axis">
  <span>−1 reverses</span><span>0</span><span>keeps going +1</span>
</p>`;

export function formatAxisValue(value: number, axis: Axis | undefined): string {
  return appendUnit(formatCompact(value), axis?.unit ?? "");
}

/** Mid-tone colors that are legible in both themes. A store has at most this many axes. */
const SERIES_COLORS = [
  "#1fa896",
  "#a77be0",
  "#c9a227",
  "#e2719d",
  "#5aa9e6",
  "#7fae3c",
  "#c4714f",
  "#8794ab",
  "#6670d6",
  "#e58f7c",
  "#3f8f63",
  "#b55fb0",
  "#58c4d8",
  "#9c8552",
  "#c25563",
  "#b3b86a",
];

/** Returns the color of the data series at `index`, such as an axis. Bots have their own colors. */
export function getSeriesColor(index: number): string {
  return SERIES_COLORS[index % SERIES_COLORS.length] ?? "";
}
