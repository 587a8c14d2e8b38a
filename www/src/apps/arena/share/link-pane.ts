/**
 * The Link pane of the Share dialog: the link, and the setup and replay files that can replace it.
 */

import { html, nothing, type TemplateResult } from "lit";
import { customElement, state } from "lit/decorators.js";
import { recordReplay } from "../../../runtime/replay.ts";
import { LINK_INPUT_ID, renderLinkBox } from "../../../ui/link-box.ts";
import { getEventInput, renderButton } from "../../../ui/widgets.ts";
import { SharePane } from "./pane.ts";

@customElement("wb-share-link")
export class LinkPane extends SharePane {
  @state() private recordingController: AbortController | undefined;

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.recordingController?.abort();
  }

  protected override render(): TemplateResult {
    const { setupStore, player } = this.app;
    if (player.battle.isExternalRecording()) {
      return html`<p>A link cannot hold other people's robots, so send the recording's file.</p>`;
    }
    // The footer is right-aligned, so this button comes first and displaces none of the others.
    const stopButton = this.recordingController
      ? renderButton("Stop recording", () => this.recordingController?.abort(), {
          singleClick: true,
        })
      : nothing;
    const replayButton = this.renderSaveButton(
      "Replay file",
      this.createFileName({ content: setupStore.text, extension: "replay.json.gz" }),
      () => this.#recordReplay(),
      {
        variant: "outlined",
        tooltip: "Every command of the battle. It plays identically even if the bots change.",
      },
    );
    if (!player.battle.isReproducibleFromSetup()) {
      return html`<p>A link contains bots and not recorded commands, so share this replay as a file.</p>
        ${this.renderFooter([stopButton, replayButton])}`;
    }
    const setupButton = this.renderSaveButton(
      "Setup file",
      this.createFileName({ content: setupStore.text, extension: "json" }),
      () => `${setupStore.text}\n`,
      { variant: "outlined" },
    );
    return html`${this.#renderLink()}
      ${this.renderFooter([
        stopButton,
        setupButton,
        replayButton,
        renderButton("Copy link", () => void this.copyToClipboard(LINK_INPUT_ID), {
          variant: "primary",
        }),
      ])}`;
  }

  #renderLink(): TemplateResult {
    const { app } = this;
    const { linkIncludesMoment } = this.settings.value;
    const link = linkIncludesMoment ? app.createLink() : app.setupStore.link;
    const { round, turn } = app.player.battle.moment();
    const toggleMoment = (event: Event) =>
      this.settings.updateValue({ linkIncludesMoment: getEventInput(event).checked });
    return renderLinkBox(
      link,
      "The link holds the whole setup, so whoever opens it sees the same battle, turn for turn.",
      html`<label class="switch">
        <input type="checkbox" .checked=${linkIncludesMoment} @change=${toggleMoment} />
        Open at round ${round}, turn ${turn}, with these overlays and inspectors
      </label>`,
    );
  }

  async #recordReplay(): Promise<Blob> {
    const { setupStore, player } = this.app;
    this.recordingController = new AbortController();
    try {
      return await recordReplay(setupStore.source, this.recordingController.signal, (round) => {
        this.statusMessage = `Recording round ${round} of ${player.battle.rounds}.`;
      });
    } finally {
      this.recordingController = undefined;
    }
  }
}
