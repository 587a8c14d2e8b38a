/** A GuessFactor histogram as bars, with markers for the aim and the latest wave break. */

import { html, nothing, type TemplateResult } from "lit";
import type { Histogram } from "#types";
import { formatCount, formatSigned } from "../../shared/format.ts";
import { applyStyles } from "../../ui/inline-styles.ts";
import { GUESS_FACTOR_AXIS, renderBars, renderCaption, renderPlot } from "./chart.ts";

export function renderHistogram({
  title,
  side,
  bins,
  aim,
  last_break,
  samples,
}: Histogram): TemplateResult {
  // The centers of the first and last bins are at -1 and +1.
  const renderMarker = (className: string, guessFactor: number | null) => {
    if (guessFactor === null) return nothing;
    const left = `${50 + Math.max(-1, Math.min(guessFactor, 1)) * (50 - 50 / bins.length)}%`;
    return html`<i class=${className} style=${applyStyles({ left })}></i>`;
  };
  const renderLegendItem = (className: string, label: string, guessFactor: number | null) =>
    html`<span class="legend-item ${className}">${label} <b>${guessFactor === null ? "–" : formatSigned(guessFactor, 2)}</b></span>`;
  const isGun = side === "gun";
  const label = isGun ? "Where the target has been" : "Where bullets are expected";
  const isEmpty = !bins.some((value) => value > 0);
  const overlay = html`${renderMarker("aim", aim)}${renderMarker("break", last_break)}
  ${isEmpty ? html`<span class="placeholder">Nothing learned yet</span>` : nothing}`;
  return html`<figure class="chart histogram ${side}">
    ${renderCaption(title, formatCount(samples, "wave"))}
    ${renderPlot(`${label}, by GuessFactor`, renderBars(bins, 90), overlay)} ${GUESS_FACTOR_AXIS}
    <p class="legend-items">
      ${renderLegendItem("aim", isGun ? "Aim" : "Heading for", aim)}
      ${renderLegendItem("break", "Latest break", last_break)}
    </p>
  </figure>`;
}
