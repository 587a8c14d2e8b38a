/**
 * Synchronizes the URL and the battle in both directions.
 *
 * An edit replaces the current entry of the browser's history. Opening another battle pushes a new
 * entry, and the previous entry keeps its moment and view, which Back restores.
 */

import { SetupError } from "../../../runtime/setup.ts";
import type { ArenaState } from "./arena-state.ts";
import { MATCHUPS, showMatchup } from "./matchups.ts";

/** Browsers rate-limit URL changes, and a dragged slider would exceed the limit. */
const MIN_WRITE_INTERVAL_MS = 350;

export class UrlSync {
  /** The setup text that the URL encodes. */
  #writtenSetupText: string;
  #isThrottled = false;
  #isOpening = false;
  #readController = new AbortController();

  constructor(
    private readonly app: ArenaState,
    private readonly onWrite: () => void,
  ) {
    this.#writtenSetupText = app.setupStore.text;
    app.setupStore.addEventListener("leave", () => this.#pushHistoryEntry());
    app.setupStore.addEventListener("change", () => this.#writeUrl());
    addEventListener("hashchange", () => void this.openFromUrl());
  }

  /** Opens the battle that the URL encodes. */
  async openFromUrl(): Promise<void> {
    const { app } = this;
    const { hash } = location;
    this.#isOpening = true;
    this.#readController.abort();
    this.#readController = new AbortController();
    if (hash) {
      const source = await app.setupStore.loadDocument([hash], this.#readController.signal);
      // A later URL change aborted this read.
      if (!source) return;
      const linkError = source instanceof SetupError ? source : app.openBattle(source);
      // A playing battle could be mistaken for the one in the invalid link.
      if (linkError) app.player.pausePlayback();
      app.messages.updateValue({ linkError });
    } else {
      showMatchup(app, MATCHUPS[0]);
    }
    this.#isOpening = false;
    this.#writtenSetupText = app.setupStore.text;
  }

  /** Rewrites the URL, which may be older than the setup. */
  refreshUrl(): void {
    this.#writtenSetupText = "";
    this.#writeUrl();
  }

  #pushHistoryEntry(): void {
    const { app } = this;
    if (this.#isOpening) return;
    // An invalid link stays unchanged, and a replay has no link.
    if (!app.setupStore.isReadOnlyReplay && !app.messages.value.linkError) {
      history.replaceState(null, "", app.player.progress ? app.setupStore.link : app.createLink());
    }
    history.pushState(null, "", location.href);
    [this.#writtenSetupText, this.#isThrottled] = ["", false];
  }

  #writeUrl(): void {
    const { setupStore, messages } = this.app;
    if (this.#isOpening || this.#isThrottled || this.#writtenSetupText === setupStore.text) return;
    this.#writtenSetupText = setupStore.text;
    history.replaceState(
      null,
      "",
      setupStore.isReadOnlyReplay ? location.pathname : setupStore.link,
    );
    if (messages.value.linkError) messages.updateValue({ linkError: undefined });
    this.onWrite();
    this.#isThrottled = true;
    setTimeout(() => {
      this.#isThrottled = false;
      this.#writeUrl();
    }, MIN_WRITE_INTERVAL_MS);
  }
}
