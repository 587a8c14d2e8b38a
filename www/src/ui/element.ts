/** The base classes of Wavebreak's elements. */

import { LitElement } from "lit";
import type { PlaybackController } from "../runtime/playback.ts";
import { enqueueRender } from "./incremental-render.ts";

/**
 * Re-renders whenever one of `sources` dispatches `change`. It has no shadow root, so its host's
 * styles apply.
 */
export abstract class BaseElement extends LitElement {
  #listenerController: AbortController | undefined;

  constructor(private readonly sources: readonly EventTarget[] = []) {
    super();
  }

  protected override createRenderRoot(): HTMLElement {
    return this;
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.#listenerController = new AbortController();
    const { signal } = this.#listenerController;
    for (const source of this.sources) {
      source.addEventListener("change", () => this.requestUpdate(), { signal });
    }
    this.requestUpdate();
  }

  protected override scheduleUpdate(): ReturnType<LitElement["scheduleUpdate"]> {
    const runUpdate = () => super.scheduleUpdate();
    return this.shouldDeferUpdate() ? enqueueRender(runUpdate) : runUpdate();
  }

  /** Returns whether the next update creates enough DOM to need a separate task. */
  protected shouldDeferUpdate(): boolean {
    return !this.hasUpdated && this.closest(".rendering-incrementally") !== null;
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#listenerController?.abort();
  }
}

/** An element's refresh times during playback: `offsetMs` after each multiple of `periodMs`. */
export interface ThrottleInterval {
  periodMs: number;
  offsetMs?: number;
}

/**
 * Re-renders on every change of `player` while paused, and at `throttleInterval` during playback.
 *
 * Text that changes on every frame is unreadable, and forces a layout and paint each time.
 * Different offsets put the updates of expensive elements in different frames.
 */
export abstract class ThrottledElement extends BaseElement {
  #updateKey: readonly unknown[] = [];

  constructor(
    private readonly player: PlaybackController,
    protected throttleInterval: ThrottleInterval,
    sources: readonly EventTarget[] = [],
  ) {
    super(sources);
    player.addEventListener("change", () => {
      const { isPlaying, speed, battle, progress } = player;
      const { periodMs, offsetMs = 0 } = this.throttleInterval;
      const previousKey = this.#updateKey;
      this.#updateKey = [
        isPlaying,
        speed,
        battle,
        progress,
        Math.floor((performance.now() - offsetMs) / periodMs),
      ];
      const isDue =
        !isPlaying || this.#updateKey.some((value, index) => value !== previousKey[index]);
      if (isDue && this.isConnected) this.requestUpdate();
    });
  }

  /** Skips the intermediate turns of a seek, which would cause flicker. */
  protected override shouldUpdate(): boolean {
    return !this.player.progress;
  }
}
