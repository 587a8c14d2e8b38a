/** The arena's banners: an invalid link, the battle's provenance, and a storage error. */

import { html, nothing, type TemplateResult } from "lit";
import { customElement, state } from "lit/decorators.js";
import { getDatabase, type StorageError } from "../../shared/storage/database.ts";
import { BaseElement } from "../../ui/element.ts";
import { renderLinkErrorBanner } from "../../ui/notifications.ts";
import { type Markup, renderButton } from "../../ui/widgets.ts";
import type { ArenaState } from "./state/arena-state.ts";

export function formatStorageError(error: StorageError): string {
  return `This browser's storage is ${error}, so your changes may be lost when the tab closes: export your bots from My bots. Everything else works, and the address still holds the battle.`;
}

@customElement("wb-banners")
export class Banners extends BaseElement {
  @state() private isStorageDismissed = false;

  constructor(private readonly app: ArenaState) {
    super([app.messages, getDatabase(), app.setupStore, app.player]);
  }

  protected override render(): TemplateResult {
    return html`${this.#renderLinkError()} ${this.#renderProvenance()} ${this.#renderStorageError()}`;
  }

  #renderLinkError(): Markup {
    const { messages, setupStore } = this.app;
    const error = messages.value.linkError;
    if (!error) return nothing;
    const dismissBanner = () => {
      messages.updateValue({ linkError: undefined });
      history.replaceState(null, "", setupStore.link);
    };
    return renderLinkErrorBanner(error, "battle", dismissBanner);
  }

  /**
   * Renders a notice if the battle is a replay or a recording, or differs from its link's
   * fingerprint.
   */
  #renderProvenance(): Markup {
    const { setupStore, player } = this.app;
    const renderNotice = (heading: string, details: string) =>
      html`<div class="notice info banner" role="status"><p><strong>${heading}</strong> ${details}</p></div>`;
    if (setupStore.hasFingerprintMismatch) {
      return renderNotice(
        "This battle goes differently from when its link was made.",
        "Its bots and rules are as the link gives them, but a part has been changed since.",
      );
    }
    if (!setupStore.isReplay) return nothing;
    const { battle } = player;
    if (battle.isExternalRecording()) {
      return renderNotice(
        "A recording from real Robocode.",
        battle.bots().some((_, botIndex) => battle.isControllerRunning(botIndex))
          ? "The Wavebreak bot is re-run on its recorded observations. The battle can be watched but not changed."
          : "The Wavebreak bot's commands now differ from the recording, so it has no overlays or inspectors.",
      );
    }
    if (setupStore.isReadOnlyReplay)
      return renderNotice(
        "A replay.",
        "It has commands and no bots, so it can be watched but not changed.",
      );
    return battle.isReproducibleFromSetup()
      ? renderNotice("A replay.", "Any edit simulates the battle again with its bots.")
      : renderNotice(
          "A replay.",
          "Its bots' commands now differ from the replay, so they have no overlays or inspectors.",
        );
  }

  #renderStorageError(): Markup {
    const { storageError } = getDatabase();
    if (!storageError || this.isStorageDismissed) return nothing;
    const dismissBanner = () => {
      this.isStorageDismissed = true;
    };
    return html`<div class="notice info banner" role="status">
      <p>${formatStorageError(storageError)}</p>
      ${renderButton("Dismiss", dismissBanner, { variant: "outlined", singleClick: true })}
    </div>`;
  }
}
