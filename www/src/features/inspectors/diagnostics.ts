/** A bot's diagnostics: its statistics, its log and its run times. */

import { html, nothing, type TemplateResult } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import type { Log, RunTimes, Stats } from "#types";
import {
  formatCompact,
  formatCount,
  formatInteger,
  formatKeyLabel,
  formatPercent,
} from "../../shared/format.ts";
import { BaseElement } from "../../ui/element.ts";
import { applyStyles } from "../../ui/inline-styles.ts";
import { getEventInput, type Markup, renderSelectOptions } from "../../ui/widgets.ts";
import { renderBars, renderCaption, renderPlot } from "./chart.ts";

function renderTable(headings: readonly string[], rows: readonly (readonly unknown[])[]): Markup {
  if (rows.length === 0) return nothing;
  const renderRow = ([name, ...cells]: readonly unknown[]) =>
    html`<tr><th scope="row">${name}</th>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>`;
  return html`<table>
    <thead><tr>${headings.map((heading) => html`<th scope="col">${heading}</th>`)}</tr></thead>
    <tbody>${rows.map(renderRow)}</tbody>
  </table>`;
}

export function renderStats(data: Stats): TemplateResult {
  const renderUsageTable = (heading: string, usages: Stats["drives"]) =>
    renderTable(
      [heading, "Share of turns"],
      usages.map(({ name, share }) => [
        name,
        html`<span class="meter" style=${applyStyles({ "--fill-fraction": share })}>${formatPercent(share)}</span>`,
      ]),
    );
  const firedGuns = data.guns.filter(({ shots }) => shots > 0);
  const gunRows = firedGuns.map(({ name, shots, hits, hit_ratio }) => [
    name,
    formatInteger(shots),
    formatInteger(hits),
    formatPercent(hit_ratio),
  ]);
  const { enemy_shots, enemy_hits, enemy_hit_ratio } = data;
  const enemyRow = [
    "The enemy",
    formatInteger(enemy_shots),
    formatInteger(enemy_hits),
    formatPercent(enemy_hit_ratio),
  ];
  const interceptCount = data.guns.reduce((sum, gun) => sum + gun.intercepts, 0);
  return html`<div class="stats">
    ${renderTable(["Gun", "Shots", "Hits", "Ratio"], [...gunRows, enemyRow])}
    <dl class="properties">
      <dt>Rounds won</dt>
      <dd title=${data.rounds_won.join(", ")}>${formatInteger(data.rounds_won.length)}</dd>
      <dt>Enemy bullets shot down</dt>
      <dd>${formatInteger(interceptCount)}</dd>
      <dt>Turns run, and skipped</dt>
      <dd>${formatInteger(data.turns)} · ${formatInteger(data.skipped_turns)}</dd>
    </dl>
    ${renderUsageTable("Drive", data.drives)} ${renderUsageTable("Scenario", data.scenarios)}
  </div>`;
}

export function renderRunTimes({ components, recent }: RunTimes): TemplateResult {
  const formatMicroseconds = (time: number) => `${formatCompact(time)} µs`;
  const maxLabel = html`<span class="axis-label">${formatMicroseconds(Math.max(0, ...recent))}</span>`;
  const rows = components.map(({ name, average, peak }) => [
    name,
    formatMicroseconds(average),
    formatMicroseconds(peak),
  ]);
  return html`<figure class="chart run-times">
    ${renderCaption("Run time per turn", `the last ${formatCount(recent.length, "turn")}`)}
    ${renderPlot("Run time of each of the latest turns", renderBars(recent, 88), maxLabel)}
    ${renderTable(["Component", "Average", "Peak"], rows)}
    <p>Browsers round their clocks, so trust the averages more than single turns.</p>
  </figure>`;
}

const LOG_LEVELS = ["debug", "info", "warning", "stat", "error"] as const;

@customElement("wb-log")
export class LogView extends BaseElement {
  @property({ attribute: false }) data!: Log;
  @state() private minLevelIndex = 0;

  protected override render(): TemplateResult {
    const visibleEntries = this.data.entries.filter(
      ({ level }) => LOG_LEVELS.indexOf(level) >= this.minLevelIndex,
    );
    const entries = visibleEntries.toReversed().map(
      ({ round, turn, level, component, message }) => html`<li class=${level}>
        <span title="Round ${round}, turn ${turn}">${round}:${turn}</span>
        <p><b>${component}</b> <span class="tag">${level}</span> ${message}</p>
      </li>`,
    );
    const levelOptions = LOG_LEVELS.map(
      (level, index) => [String(index), `${formatKeyLabel(level)} and up`] as const,
    );
    const handleLevelChange = (event: Event) => {
      this.minLevelIndex = Number(getEventInput(event).value);
    };
    const levelSelect = html`<select aria-label="Log level" @change=${handleLevelChange}>
      ${renderSelectOptions(levelOptions, String(this.minLevelIndex))}
    </select>`;
    return html`<figure class="chart log">
      ${renderCaption("Newest first", levelSelect)}
      ${visibleEntries.length > 0 ? html`<ol>${entries}</ol>` : html`<p>Nothing has been logged at this level.</p>`}
    </figure>`;
  }
}
