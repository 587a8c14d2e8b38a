/** The legend under the field. It lists only the overlays that the current bots have drawn. */

import { html, type TemplateResult } from "lit";
import { customElement } from "lit/decorators.js";
import type { Overlay } from "#types";
import { listOverlays } from "../../../runtime/interactive-battle.ts";
import { type Json, listPartKinds } from "../../../shared/json-path.ts";
import { ThrottledElement } from "../../../ui/element.ts";
import { createAccentStyle } from "../../../ui/widgets.ts";
import { renderOverlayIcon } from "../card/overlays.ts";
import type { ArenaState } from "../state/arena-state.ts";

@customElement("wb-overlay-legend")
export class OverlayLegend extends ThrottledElement {
  /**
   * Every overlay drawn so far, so that the legend stays stable when shapes change between turns.
   */
  #seenOverlayNames = new Set<string>();
  #cacheKey = "";
  #partKindsCache: { setup?: Json; kinds?: string } = {};

  constructor(private readonly app: ArenaState) {
    super(app.player, { periodMs: 1000, offsetMs: 580 }, [
      app.view,
      app.setupStore,
      app.preferences,
    ]);
  }

  protected override render(): TemplateResult {
    const { renderOptions, setup, player } = this.app;
    if (setup !== this.#partKindsCache.setup)
      this.#partKindsCache = { setup, kinds: listPartKinds(setup).join() };
    const cacheKey = JSON.stringify(renderOptions) + this.#partKindsCache.kinds;
    if (cacheKey !== this.#cacheKey) this.#seenOverlayNames.clear();
    this.#cacheKey = cacheKey;
    for (const name of player.battle.listActiveOverlays(renderOptions))
      this.#seenOverlayNames.add(name);
    // A narrow legend is truncated, so the self-explanatory wave rings are sorted last.
    const getSortRank = ({ name }: Overlay) => Number(name.endsWith("waves"));
    const seenOverlays = listOverlays(renderOptions).filter(({ name }) =>
      this.#seenOverlayNames.has(name),
    );
    const sortedOverlays = seenOverlays.toSorted((a, b) => getSortRank(a) - getSortRank(b));
    return html`<ul class="overlay-legend" aria-label="Key" style=${createAccentStyle(player.battle.bots()[0])}>
      ${sortedOverlays.map((overlay) => html`<li title=${overlay.help}>${renderOverlayIcon(overlay)}${overlay.label}</li>`)}
    </ul>`;
  }
}
