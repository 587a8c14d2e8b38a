/** A strip with one cell per round, which shows the round's winner and seeks to its start. */

import { html, type TemplateResult } from "lit";
import { customElement } from "lit/decorators.js";
import { guard } from "lit/directives/guard.js";
import { ThrottledElement } from "../../../ui/element.ts";
import { createAccentStyle } from "../../../ui/widgets.ts";
import type { ArenaState } from "../state/arena-state.ts";
import { TIMELINE_THROTTLE_INTERVAL } from "./playback-controls.ts";

/** The maximum number of rounds that are displayed at once. */
const MAX_CELLS = 50;

@customElement("wb-round-selector")
export class RoundSelector extends ThrottledElement {
  /**
   * The highest decided round count displayed so far. Prefetched results must not be revealed
   * early.
   */
  #revealed = { battle: {}, roundCount: 0 };

  constructor(private readonly app: ArenaState) {
    super(app.player, TIMELINE_THROTTLE_INTERVAL);
  }

  protected override render(): TemplateResult {
    const { battle } = this.app.player;
    const { round } = battle.moment();
    const previousCount = this.#revealed.battle === battle ? this.#revealed.roundCount : 0;
    const revealedCount = Math.max(previousCount, battle.getDecidedRoundCount());
    this.#revealed = { battle, roundCount: revealedCount };
    return html`${guard([battle, round, revealedCount], () => this.#renderStrip(round, revealedCount))}
      <p class="graph-legend" aria-hidden="true">Energy: <i class="hit"></i> hit <b>×</b> death <i class="switch"></i> chain switch</p>`;
  }

  #renderStrip(currentRound: number, revealedCount: number): TemplateResult {
    const { battle } = this.app.player;
    const cellCount = Math.min(battle.rounds, MAX_CELLS);
    const firstRound = Math.max(
      1,
      Math.min(currentRound - (cellCount >> 1), battle.rounds - cellCount + 1),
    );
    const roundResults = battle.getRoundResults();
    const renderCell = (round: number) => {
      const winner =
        round <= revealedCount ? battle.bots()[roundResults[round - 1]?.winner ?? -1] : undefined;
      const label = winner ? `Round ${round}, won by ${winner.name}` : `Round ${round}`;
      // Keyboard users have the round input in the playback bar, which is faster than a tab stop
      // per cell.
      return html`<button
        type="button"
        tabindex="-1"
        class=${winner ? "won" : ""}
        style=${createAccentStyle(winner)}
        title=${label}
        aria-label=${label}
        aria-current=${round === currentRound}
        @click=${() => this.app.seekToRound(round)}
      ><span>${winner?.letter}</span></button>`;
    };
    return html`<div class="round-list" role="group" aria-label="Rounds">
      ${Array.from({ length: cellCount }, (_, index) => renderCell(firstRound + index))}
    </div>`;
  }
}
