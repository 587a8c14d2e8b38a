/**
 * The score, as a summary above the field and as Robocode's results table. Rust computes every
 * value.
 */

import { html, nothing, type TemplateResult } from "lit";
import { customElement } from "lit/decorators.js";
import { styleMap } from "lit/directives/style-map.js";
import type { BotIdentity, BotResult } from "#types";
import type { ArenaBattle } from "../../../runtime/arena-battle.ts";
import { formatCount, formatInteger } from "../../../shared/format.ts";
import { ThrottledElement } from "../../../ui/element.ts";
import { renderBadge } from "../../../ui/widgets.ts";
import type { ArenaState } from "../state/arena-state.ts";
import { renderRestartButtons, TIMELINE_THROTTLE_INTERVAL } from "./playback-controls.ts";

const COLUMNS: readonly (readonly [
  heading: string,
  key: Exclude<keyof BotResult, "faults" | "name">,
])[] = [
  ["Total score", "score"],
  ["Survival", "survival"],
  ["Surv. bonus", "last_survivor_bonus"],
  ["Bullet damage", "bullet_damage"],
  ["Bullet bonus", "bullet_kill_bonus"],
  ["Ram damage", "ram_damage"],
  ["Ram bonus", "ram_kill_bonus"],
  ["1sts", "firsts"],
  ["2nds", "seconds"],
  ["3rds", "thirds"],
];

interface ScoreRow {
  bot: BotIdentity | undefined;
  result: BotResult;
}

/** Returns one row per bot, in descending order of score. */
export function getRankedScores(battle: ArenaBattle): ScoreRow[] {
  const rows = battle
    .results()
    .results.map((result, index) => ({ result, bot: battle.bots()[index] }));
  return rows.sort((a, b) => b.result.score - a.result.score);
}

export function formatScoreHeadline(battle: ArenaBattle): string {
  if (!battle.isOver())
    return `The score after ${formatCount(battle.getDecidedRoundCount(), "round")}`;
  const [first, second] = getRankedScores(battle).map(({ result }) => result);
  if (first?.score === second?.score) return "The battle is over: a draw";
  return `The battle is over: ${first?.name} wins`;
}

/** Renders only when the score can have changed. */
abstract class ScoreView extends ThrottledElement {
  /** Whether the player is still seeking in a new battle, whose score is therefore unknown. */
  protected isReplaying = false;
  #renderKey: readonly unknown[] = [];

  constructor(protected readonly app: ArenaState) {
    super(app.player, TIMELINE_THROTTLE_INTERVAL, [app.view]);
  }

  protected override shouldUpdate(): boolean {
    const { battle, progress } = this.app.player;
    const previousKey = this.#renderKey;
    // A seek within the rendered battle keeps its score until the seek ends.
    if (progress && battle === previousKey[0]) return false;
    this.isReplaying = progress !== undefined;
    const { sheet: panelId } = this.app.view.value;
    this.#renderKey = progress
      ? [battle, undefined, undefined, panelId]
      : [battle, battle.getDecidedRoundCount(), battle.isOver(), panelId];
    return this.#renderKey.some((value, index) => value !== previousKey[index]);
  }
}

@customElement("wb-score-button")
export class ScoreButton extends ScoreView {
  protected override render(): TemplateResult {
    const { app } = this;
    const rankedRows = getRankedScores(app.player.battle);
    const rowsInSetupOrder = app.player.battle
      .bots()
      .flatMap((bot) => rankedRows.filter((scoreRow) => scoreRow.bot === bot));
    const isScored = !this.isReplaying && rankedRows.some(({ result }) => result.score > 0);
    const renderScoreShare = (scoreRow: ScoreRow | undefined) =>
      html`${renderBadge(scoreRow?.bot)}<b>${isScored ? `${scoreRow?.result.percent.toFixed(0)}%` : "–"}</b>`;
    const renderBarSegment = ({ bot, result }: ScoreRow) =>
      html`<i style=${styleMap({ background: isScored ? bot?.color : undefined, flexGrow: isScored ? result.percent : 1 })}></i>`;
    const isDuel = rankedRows.length === 2;
    return html`<button
      type="button"
      id="open-score"
      class="score"
      title="The score, and the results table"
      aria-expanded=${app.view.value.sheet === "score"}
      @click=${() => app.togglePanel("score")}
    >
      <span class="score-label">Score</span> ${isDuel || isScored ? renderScoreShare(isDuel ? rowsInSetupOrder[0] : rankedRows[0]) : nothing}
      <span class="bar-segments">${rowsInSetupOrder.map(renderBarSegment)}</span>
      ${isDuel ? renderScoreShare(rowsInSetupOrder[1]) : nothing}
    </button>`;
  }
}

@customElement("wb-results")
export class ResultsTable extends ScoreView {
  protected override render(): TemplateResult {
    const { battle } = this.app.player;
    const { turns: turnCount, fingerprint } = battle.results();
    const rankedRows = getRankedScores(battle);
    const isScored = !this.isReplaying && rankedRows.some(({ result }) => result.score > 0);
    const formatValue = (value: number) => (this.isReplaying ? "–" : formatInteger(value));
    const renderRow = ({ bot, result }: ScoreRow) => html`<tr>
      <td>${formatValue(1 + rankedRows.filter((other) => other.result.score > result.score).length)}</td>
      <th scope="row">${renderBadge(bot)} ${result.name}</th>
      <td><b>${isScored ? `${result.percent.toFixed(1)}%` : "–"}</b></td>
      ${COLUMNS.map(([, key]) => html`<td>${formatValue(result[key])}</td>`)}
    </tr>`;
    const footer = html`<footer>
      <p title="The same setup always gives the same fingerprint">
        ${formatCount(turnCount, "turn")} · fingerprint <code>${fingerprint}</code>
      </p>
      <div>${renderRestartButtons(this.app)}</div>
    </footer>`;
    return html`<h2>${this.isReplaying ? "Replaying the battle…" : formatScoreHeadline(battle)}</h2>
      <div class="scroller" role="group" aria-label="Results table" tabindex="0">
        <table>
          <thead>
            <tr>
              <th scope="col"><span class="hidden">Rank</span></th>
              <th scope="col">Bot</th>
              <th scope="col">Share</th>
              ${COLUMNS.map(([heading]) => html`<th scope="col">${heading}</th>`)}
            </tr>
          </thead>
          <tbody>${rankedRows.map(renderRow)}</tbody>
        </table>
      </div>
      ${!this.isReplaying && battle.isOver() ? footer : nothing}`;
  }
}
