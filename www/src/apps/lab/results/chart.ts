/**
 * Plots a table's columns against its first column, with their confidence intervals. Clicking a
 * point lists its battles.
 */

import { html, nothing, svg, type TemplateResult } from "lit";
import type { ReportTable } from "#types";
import { formatLinePath, getSeriesColor } from "../../../features/inspectors/chart.ts";
import { formatCompact } from "../../../shared/format.ts";
import { type CellClickHandler, formatCell } from "./table.ts";

/**
 * With more points than this, the buttons of a line would overlap, so only a subset is rendered.
 */
const MAX_POINT_BUTTON_COUNT = 60;

export function renderLineChart(
  table: ReportTable,
  columns: number[],
  onCellClick: CellClickHandler,
): TemplateResult {
  const { header, rows } = table;
  const series = columns.map((column, seriesIndex) => ({
    name: header[column] ?? "",
    color: getSeriesColor(seriesIndex),
    points: rows.flatMap((row) => {
      const [x, cell] = [row[0]?.value, row[column]];
      if (typeof x !== "number" || !cell || cell.value === null) return [];
      return [{ x, cell, y: cell.value, margin: cell.margin ?? 0 }];
    }),
  }));
  const allPoints = series.flatMap(({ points }) => points);
  if (allPoints.length === 0) return html`<div class="lines"></div>`;
  const xScale = createAxisScale(
    rows.map((row) => row[0]?.value ?? 0),
    false,
  );
  // The wide early intervals are clipped, so that they do not compress the y-axis.
  const meanScale = createAxisScale(
    allPoints.map(({ y }) => y),
    false,
  );
  const maxMargin = Math.max(meanScale.span, 5);
  const intervalBounds = allPoints.flatMap(({ y, margin }) =>
    [-1, 1].map((sign) => y + sign * Math.min(margin, maxMargin)),
  );
  const yScale = createAxisScale(intervalBounds, true);
  const toChartPosition = (x: number, y: number) =>
    [xScale.toPercent(x), 100 - yScale.toPercent(y)] as const;

  const renderLine = ({ color, points }: (typeof series)[number]) => {
    const computeEdge = (sign: number) =>
      points.map(({ x, y, margin }) => toChartPosition(x, y + sign * margin));
    return svg`<path class="band" fill=${color} d=${formatLinePath([...computeEdge(1), ...computeEdge(-1).reverse()])}/>
      <path class="line" stroke=${color} d=${formatLinePath(computeEdge(0))}/>`;
  };
  const renderPoints = ({ name, color, points }: (typeof series)[number]) =>
    points
      .filter((_, index) => index % Math.ceil(points.length / MAX_POINT_BUTTON_COUNT) === 0)
      .map(({ x, y, cell }) => {
        const [left, top] = toChartPosition(x, y);
        const title = `${name}, ${header[0]} ${x}`;
        return html`<button
          class="dot"
          style="left: ${left}%; top: ${top}%; color: ${color}"
          title="${title}: ${formatCell(cell)}"
          tabindex="-1"
          @click=${() => onCellClick(cell, title)}
        ></button>`;
      });
  const legendItems = series.map(
    ({ name, color }) => html`<li><i style="background: ${color}"></i>${name}</li>`,
  );
  return html`${series.length > 1 ? html`<ul class="legend">${legendItems}</ul>` : nothing}
    <figure class="lines" aria-label="${table.title}, as a chart">
      <div>
        ${yScale.ticks.map((tick) => html`<span class="y" style="bottom: ${yScale.toPercent(tick)}%">${formatCompact(tick)}</span>`)}
        ${xScale.ticks.map((tick) => html`<span class="x" style="left: ${xScale.toPercent(tick)}%">${tick}</span>`)}
        <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">${series.map(renderLine)}</svg>
        ${series.map(renderPoints)}
      </div>
      <figcaption>${header[0]}</figcaption>
    </figure>`;
}

/**
 * Returns a scale from values to percentages, with about five round ticks. With `isPadded`, both
 * ends are ticks.
 */
function createAxisScale(values: number[], isPadded: boolean) {
  let [low, high] = [
    values.reduce((a, b) => Math.min(a, b)),
    values.reduce((a, b) => Math.max(a, b)),
  ];
  if (high - low < 1e-9) [low, high] = [low - 1, high + 1];
  const decade = 10 ** Math.floor(Math.log10((high - low) / 7));
  const step =
    decade * ([1, 2, 5].find((multiplier) => (high - low) / (multiplier * decade) <= 7) ?? 10);
  if (isPadded) [low, high] = [Math.floor(low / step) * step, Math.ceil(high / step) * step];
  const firstTickIndex = Math.ceil(low / step - 1e-6);
  const tickCount = Math.floor(high / step + 1e-6) - firstTickIndex + 1;
  return {
    span: high - low,
    toPercent: (value: number) => (100 * (value - low)) / (high - low),
    ticks: Array.from({ length: tickCount }, (_, index) =>
      Number(((firstTickIndex + index) * step).toPrecision(9)),
    ),
  };
}
