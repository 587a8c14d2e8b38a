/**
 * The gallery of matchups. Each thumbnail is rendered from the matchup's battle at its initial
 * moment.
 */

import { html, type TemplateResult } from "lit";
import { customElement } from "lit/decorators.js";
import { InteractiveBattle } from "../../../runtime/interactive-battle.ts";
import { toBotObject } from "../../../runtime/schema/schema-fields.ts";
import { runWithSetup } from "../../../runtime/setup.ts";
import { asList } from "../../../shared/json-path.ts";
import { waitForNextTask } from "../../../shared/tasks/scheduler.ts";
import { Dialog } from "../../../ui/dialog.ts";
import type { ArenaState } from "../state/arena-state.ts";
import {
  findCurrentMatchup,
  getMatchupView,
  MATCHUPS,
  type Matchup,
  showMatchup,
} from "../state/matchups.ts";

/** The approximate displayed width of a thumbnail, in CSS pixels. */
const THUMBNAIL_WIDTH_PX = 300;

@customElement("wb-gallery")
export class GalleryDialog extends Dialog {
  protected readonly heading = "Gallery";

  constructor(private readonly app: ArenaState) {
    super();
  }

  protected renderBody(): TemplateResult {
    const currentMatchup = findCurrentMatchup(this.app);
    const renderCard = (matchup: Matchup) => {
      const names = asList(matchup.setup.bots ?? null).map(
        (bot) => toBotObject(bot).name ?? toBotObject(bot).preset,
      );
      const selectMatchup = () => {
        this.closeDialog();
        showMatchup(this.app, matchup);
      };
      return html`<li>
        <button type="button" aria-current=${matchup === currentMatchup} @click=${selectMatchup}>
          <canvas width="600" height="450" aria-hidden="true"></canvas>
          <b>${matchup.title}</b>
          <small>${names.length > 2 ? `${names[0]} and ${names.length - 1} more` : names.join(" v ")}</small>
          <span>${matchup.description}</span>
        </button>
      </li>`;
    };
    return html`<ul class="gallery">${MATCHUPS.map(renderCard)}</ul>`;
  }

  protected override async handleOpened(): Promise<void> {
    const canvases = this.querySelectorAll("canvas");
    for (const [index, matchup] of MATCHUPS.entries()) {
      await waitForNextTask();
      const canvas = canvases[index];
      if (!canvas?.isConnected) return;
      const battle = runWithSetup(
        JSON.stringify(matchup.setup),
        (setup) => new InteractiveBattle(setup),
      );
      await battle.seek(matchup.moment.round, matchup.moment.turn);
      battle.render(
        canvas,
        { theme: this.app.renderOptions.theme, ...getMatchupView(matchup) },
        canvas.width / THUMBNAIL_WIDTH_PX,
      );
      battle.dispose();
    }
  }
}
