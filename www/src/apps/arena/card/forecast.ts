/**
 * A bot's estimated score share and confidence interval, beside the estimate from before the last
 * edit.
 */

import { html, nothing, type TemplateResult } from "lit";
import { customElement } from "lit/decorators.js";
import { styleMap } from "lit/directives/style-map.js";
import type { Estimate, Fault, ScoreComparison } from "#types";
import { formatCount, formatFixed, formatSigned } from "../../../shared/format.ts";
import { BaseElement } from "../../../ui/element.ts";
import { type Markup, renderButton } from "../../../ui/widgets.ts";
import type { ArenaState } from "../state/arena-state.ts";

const FORECAST_TOOLTIP = "Its share of the score in battles on fresh seeds, with the 95% interval";

@customElement("wb-forecast")
export class ForecastView extends BaseElement {
  constructor(
    private readonly app: ArenaState,
    private readonly getBotIndex: () => number,
  ) {
    super([app.scoreEstimator, app.view]);
  }

  protected override render(): TemplateResult {
    const { scoreEstimator, preferences } = this.app;
    const { completedCount, requestedCount, failure, scriptErrors } = scoreEstimator;
    const label = `Forecast for bot ${this.getBotIndex() + 1}`;
    if (scriptErrors) {
      return html`<section class="forecast" aria-label=${label}>
        <header><h3 title=${FORECAST_TOOLTIP}>Forecast</h3></header>
        <p class="unavailable-reason">${formatUnavailableReason(scriptErrors[this.getBotIndex()]?.[0])}</p>
      </section>`;
    }
    const forecast = scoreEstimator.getForecast(this.getBotIndex());
    const isDone = completedCount >= requestedCount;
    const isEnabled = preferences.value.forecast;
    const requestMoreBattles = () => {
      preferences.updateValue({ forecast: true });
      scoreEstimator.doubleBattleCount();
    };
    const renderAction = (label: string, action: () => void, tooltip?: string) =>
      renderButton(label, action, { tooltip, singleClick: true });
    const action = failure
      ? renderAction("Retry", () => scoreEstimator.retryBattles())
      : isDone
        ? renderAction(
            "More",
            requestMoreBattles,
            "Play as many battles again, to narrow the interval",
          )
        : renderAction(isEnabled ? "Stop" : "Run", () =>
            preferences.updateValue({ forecast: !isEnabled }),
          );
    const countText = isDone
      ? formatCount(completedCount, "battle")
      : `${completedCount} of ${requestedCount} battles`;
    return html`<section class="forecast" aria-label=${label} aria-busy=${isEnabled && !isDone && !failure}>
      <header><h3 title=${FORECAST_TOOLTIP}>Forecast</h3><span>${countText}</span>${action}</header>
      ${failure ? html`<p class="notice">${failure}</p>` : renderEstimates(forecast)}
    </section>`;
  }
}

function formatUnavailableReason(ownError: Fault | undefined): string {
  if (!ownError) return "None, because an opponent's script was disabled in one of its battles.";
  const lineSuffix = ownError.line === null ? "" : ` at line ${ownError.line}`;
  return `None, because its ${ownError.part} script was disabled${lineSuffix}, in round ${ownError.round} of one of its battles: ${ownError.message}`;
}

function renderEstimates({
  now: current,
  before: previous,
  change,
  is_clear: isSignificant,
}: ScoreComparison): TemplateResult {
  const changeSummary =
    change?.margin && change.mean !== null
      ? html`${formatSigned(change.mean, 1)} ± ${formatFixed(change.margin, 1)}:
        <b>${isSignificant ? (change.mean > 0 ? "better" : "worse") : "no clear change"}</b>`
      : nothing;
  return html`<div class="shares">
      <p class="current-share">${renderScoreShare(current)}</p>
      <p class="before">
        ${
          previous
            ? html`<span>Before ${renderScoreShare(previous)}</span><span class="verdict">${changeSummary}</span>`
            : html`<span>of the score,</span><span>on fresh seeds</span>`
        }
      </p>
    </div>
    <div class="ruler" aria-hidden="true">${renderInterval("before", previous)}${renderInterval("current-share", current)}</div>`;
}

function renderScoreShare(estimate: Estimate | null): TemplateResult {
  if (!estimate || estimate.mean === null) return html`<b class="pending">– %</b>`;
  const { mean, margin } = estimate;
  return html`<b>${formatFixed(mean, 1)}%</b>${margin === null ? nothing : ` ± ${formatFixed(margin, 1)}`}`;
}

function renderInterval(className: string, estimate: Estimate | null): Markup {
  if (!estimate || estimate.mean === null) return nothing;
  const { mean, margin } = estimate;
  const [low, high] = [Math.max(mean - (margin ?? 0), 0), Math.min(mean + (margin ?? 0), 100)];
  return html`<i class=${className} style=${styleMap({ left: `${low}%`, width: `${high - low}%` })}></i>`;
}
