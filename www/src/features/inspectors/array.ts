/** The members of a gun array or a drive array: their ratings over time, and which is active. */

import { html, nothing, svg, type TemplateResult } from "lit";
import type { PartArray } from "#types";
import { formatCount, formatPercent } from "../../shared/format.ts";
import { applyStyles } from "../../ui/inline-styles.ts";
import { formatLinePath, getSeriesColor, renderCaption, renderPlot } from "./chart.ts";

const DASH_PATTERNS = ["none", "6 4", "1 4", "9 4 1 4"];

export function renderPartArray({ title, side, members, chosen }: PartArray): TemplateResult {
  // The first eighth of the history has extreme ratios, which would compress the y-axis.
  const stableRatings = members.flatMap(({ history }) => history.slice(history.length >> 3));
  const maxRating = Math.min(Math.ceil(Math.max(...stableRatings, 0.05) * 11) / 10, 1);
  const renderLine = (index: number, path: string) =>
    svg`<path class="line ${index === chosen ? "selected" : ""}" d=${path}
      style=${applyStyles({ renderLine: getSeriesColor(index) })} stroke-dasharray=${DASH_PATTERNS[index % DASH_PATTERNS.length]}/>`;
  const lines = members.map(({ history }, index) => {
    const lastShotIndex = Math.max(history.length - 1, 1);
    const toPoint = (rating: number, shotIndex: number) =>
      [(100 * shotIndex) / lastShotIndex, 100 * (1 - Math.min(rating / maxRating, 1))] as const;
    return renderLine(index, formatLinePath(history.map(toPoint)));
  });
  const shotCount = Math.max(0, ...members.map((member) => member.shots));
  const metricName = side === "gun" ? "Virtual hit ratio" : "The enemy's hit ratio";
  const rows = members.map(
    ({ name, overall, rolling }, index) => html`<tr class=${index === chosen ? "selected" : ""}>
      <th scope="row">
        <svg class="sample" viewBox="0 0 20 4" aria-hidden="true">${renderLine(index, "M0 2H20")}</svg>
        ${name} ${index === chosen ? html`<span class="tag">in use</span>` : nothing}
      </th>
      <td>${formatPercent(overall)}</td>
      <td>${formatPercent(rolling)}</td>
    </tr>`,
  );
  return html`<figure class="chart array">
    ${renderCaption(title, `${metricName}, ${formatCount(shotCount, "shot")}`)}
    ${renderPlot(`${metricName} of each over time`, lines, html`<span class="axis-label">${formatPercent(maxRating, 0)}</span>`)}
    <table>
      <thead>
        <tr><th scope="col">${side === "gun" ? "Gun" : "Drive"}</th><th scope="col">Overall</th><th scope="col">Rolling</th></tr>
      </thead>
      <tbody>${rows}</tbody>
    </table>
  </figure>`;
}
