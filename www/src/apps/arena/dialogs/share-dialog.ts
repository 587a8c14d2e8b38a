/** The dialog that exports the battle as a link, a figure, an image or a file. */

import { html, type TemplateResult } from "lit";
import { customElement, state } from "lit/decorators.js";
import { renderUnappliedEdits } from "../../../ui/controls/form.ts";
import { Dialog } from "../../../ui/dialog.ts";
import { renderButton } from "../../../ui/widgets.ts";
import { FigurePane } from "../share/figure-pane.ts";
import { LinkPane } from "../share/link-pane.ts";
import type { SharePane } from "../share/pane.ts";
import { PicturePane } from "../share/picture-pane.ts";
import { loadShareSettings } from "../share/share-settings.ts";
import type { ArenaState } from "../state/arena-state.ts";

@customElement("wb-share-dialog")
export class ShareDialog extends Dialog {
  protected readonly heading = "Share this battle";
  @state() private selectedTab = "Link";
  readonly #settings = loadShareSettings();
  #panes: Record<string, SharePane> = {};
  #wasPlaying = false;

  constructor(private readonly app: ArenaState) {
    super([app.setupStore]);
  }

  override showDialog(): void {
    const { app } = this;
    // The current moment is what is shared, so playback pauses.
    this.#wasPlaying = app.player.isPlaying;
    app.player.pausePlayback();
    this.#panes = {
      Link: new LinkPane(app, this.#settings),
      Figure: new FigurePane(app, this.#settings),
      Picture: new PicturePane(app, this.#settings),
    };
    this.selectedTab = "Link";
    super.showDialog();
  }

  protected override handleClosed(): void {
    if (this.#wasPlaying) this.app.player.startPlayback();
  }

  protected renderBody(): TemplateResult {
    const renderTab = (name: string) =>
      renderButton(
        name,
        () => {
          this.selectedTab = name;
        },
        { pressed: name === this.selectedTab, singleClick: true },
      );
    return html`${renderUnappliedEdits(this.app)}
      <div class="segments">${Object.keys(this.#panes).map(renderTab)}</div>
      ${this.#panes[this.selectedTab]}`;
  }
}
