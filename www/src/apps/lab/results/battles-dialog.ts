/**
 * Lists the battles from which a table cell is computed, each with a link that opens it in the
 * arena.
 */

import { html, nothing, type TemplateResult } from "lit";
import { customElement, state } from "lit/decorators.js";
import { ExternalLink } from "lucide";
import type { BattleFilter, BattleSummaryList } from "#types";
import { formatCount, formatFixed } from "../../../shared/format.ts";
import { Dialog } from "../../../ui/dialog.ts";
import { renderButton, renderIcon } from "../../../ui/widgets.ts";
import type { JobRun } from "../state/run.ts";

const PAGE_SIZE = 20;

@customElement("wb-lab-battles")
export class BattlesDialog extends Dialog {
  protected heading = "";
  @state() private battleSummaries: BattleSummaryList = { count: 0, battles: [] };
  #loadNextPage = () => {};

  showBattles(run: JobRun, filter: BattleFilter, heading: string): void {
    this.heading = heading;
    this.battleSummaries = run.listBattles(filter, PAGE_SIZE);
    this.#loadNextPage = () => {
      this.battleSummaries = run.listBattles(
        filter,
        this.battleSummaries.battles.length + PAGE_SIZE,
      );
    };
    this.showDialog();
  }

  protected renderBody(): TemplateResult {
    const { count, battles } = this.battleSummaries;
    const rows = battles.map(
      ({ bots, seed, score, link }) => html`<tr>
        <td>${bots.join(bots.length > 2 ? ", " : " v ")}</td>
        <td>${seed}</td>
        <td>${score === null ? "unfinished" : formatFixed(score, 2)}</td>
        <td><a class="button" href="./${link}" target="_blank">Watch${renderIcon(ExternalLink)}</a></td>
      </tr>`,
    );
    return html`<p class="empty">${formatCount(count, "battle")}. The score is the first bot's. Each battle replays identically in the arena.</p>
      <table>
        <thead><tr><th>Battle</th><th>Seed</th><th>Score</th><td></td></tr></thead>
        <tbody>${rows}</tbody>
      </table>
      ${battles.length < count ? html`<footer>${renderButton("Show more", this.#loadNextPage, { variant: "outlined" })}</footer>` : nothing}`;
  }
}
