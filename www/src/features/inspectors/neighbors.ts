/** The k nearest neighbors of the current situation: their GuessFactors and their distances. */

import { html, nothing, svg, type TemplateResult } from "lit";
import type { Axis, Neighbours } from "#types";
import { formatInteger } from "../../shared/format.ts";
import {
  formatAxisValue,
  formatDotPath,
  GUESS_FACTOR_AXIS,
  renderCaption,
  renderPlot,
} from "./chart.ts";

/** Dot diameters in pixels, from the lowest neighbor weight to the highest. */
const DOT_DIAMETERS_PX = [4, 6, 9];

export function renderNeighbors(data: Neighbours): TemplateResult {
  const { title, side, axes, query, neighbours: neighbors, stored } = data;
  const minDistance = neighbors[0]?.distance ?? 0;
  const distanceRange = (neighbors.at(-1)?.distance ?? 0) - minDistance || 1;
  const dots = [false, true].flatMap((isReal) =>
    DOT_DIAMETERS_PX.map((diameter, sizeIndex) => {
      const getSizeIndex = (weight: number) =>
        Math.max(Math.ceil(weight * DOT_DIAMETERS_PX.length) - 1, 0);
      const matchingNeighbors = neighbors.filter(
        (neighbor) => neighbor.real === isReal && getSizeIndex(neighbor.weight) === sizeIndex,
      );
      const points = matchingNeighbors.map(
        (neighbor) =>
          [
            50 + 48 * neighbor.guess_factor,
            8 + (84 * (neighbor.distance - minDistance)) / distanceRange,
          ] as const,
      );
      const className = isReal ? "dots" : "dots low-opacity";
      return svg`<path class=${className} stroke-width=${diameter} d=${formatDotPath(points)}/>`;
    }),
  );
  const renderAxisStrip = (axis: Axis, axisIndex: number) => {
    const toPlotX = (value = 0) =>
      100 * Math.max(0, Math.min((value - axis.min) / (axis.max - axis.min), 1));
    const neighborPath = formatDotPath(
      neighbors.map(({ situation }) => [toPlotX(situation[axisIndex]), 50]),
    );
    const shapes = svg`<path class="axis-line" d="M0 50H100"/>
      <path class="dots low-opacity" stroke-width="6" d=${neighborPath}/>
      <path class="current-marker" d="M${toPlotX(query[axisIndex])} 0V100"/>`;
    return html`<dt>${axis.name}</dt>
      <dd>${renderPlot(`The neighbours' ${axis.name}`, shapes)}</dd>
      <dd>${formatAxisValue(query[axisIndex] ?? 0, axis)}</dd>`;
  };
  const overlay = html`<span class="axis-label">nearest</span>
    ${neighbors.length === 0 ? html`<span class="placeholder">Nothing learned yet</span>` : nothing}`;
  return html`<figure class="chart neighbours ${side}">
    ${renderCaption(title, `the nearest ${formatInteger(neighbors.length)} of ${formatInteger(stored)}`)}
    ${renderPlot("Each neighbour's GuessFactor, the nearest at the top", dots, overlay)} ${GUESS_FACTOR_AXIS}
    <p class="legend-items">
      <span class="legend-item dot">Real</span><span class="legend-item dot low-opacity">Virtual</span>
      <span>Bigger counts more</span>
    </p>
    <dl class="properties axis-plots">${axes.map(renderAxisStrip)}</dl>
  </figure>`;
}
