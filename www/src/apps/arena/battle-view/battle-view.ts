/** The center of the page: the matchup description, the field and its panels, and the timeline. */

import { html, nothing, type TemplateResult } from "lit";
import { customElement } from "lit/decorators.js";
import { styleMap } from "lit/directives/style-map.js";
import { Check, Move, Shuffle } from "lucide";
import { formatBattleTitle } from "../../../shared/format.ts";
import { asObject } from "../../../shared/json-path.ts";
import { BaseElement } from "../../../ui/element.ts";
import { createAccentStyle, type Markup, renderBadge, renderButton } from "../../../ui/widgets.ts";
import { Inspector } from "../card/inspector.ts";
import type { ArenaState } from "../state/arena-state.ts";
import { findCurrentMatchup } from "../state/matchups.ts";
import { BattlefieldView } from "./battlefield-view.ts";
import { EnergyGraph } from "./energy-graph.ts";
import { LiveRegion } from "./live-region.ts";
import { OverlayLegend } from "./overlay-legend.ts";
import { OverlayPanels } from "./overlay-panels.ts";
import { PlaybackControls } from "./playback-controls.ts";
import { RoundSelector } from "./round-selector.ts";
import { ScoreButton } from "./score.ts";

@customElement("wb-battle-view")
export class BattleView extends BaseElement {
  readonly #components;

  constructor(private readonly app: ArenaState) {
    super([app.setupStore, app.view, app.preferences]);
    this.#components = {
      field: new BattlefieldView(app),
      legend: new OverlayLegend(app),
      score: new ScoreButton(app),
      panels: new OverlayPanels(app),
      inspector: new Inspector(app, () => app.view.value.enlarged ?? 0, "enlarged"),
      timeline: [new PlaybackControls(app), new EnergyGraph(app), new RoundSelector(app)],
      liveRegion: new LiveRegion(app),
    };
  }

  protected override render(): TemplateResult {
    const { app } = this;
    const { field, score, panels, timeline, liveRegion } = this.#components;
    const { battle } = app.player;
    const { title, description } = findCurrentMatchup(app) ?? {
      title: formatBattleTitle(battle.bots()),
      description: app.setupStore.isReadOnlyReplay
        ? "Point at a tank or a bullet for its numbers. A robot that is not running here has only a radar arc and a trail."
        : "Point at a tank, a wave or a bullet for its numbers. Change any part, and the same moment is played again.",
    };
    return html`<section class="card battle-view" aria-label="Battle">
      <header class="battle-header">
        <h2>${title}</h2>
        ${score}
        <p>${description}</p>
      </header>
      <div class="field-area" style=${styleMap({ "--aspect-ratio": battle.field.width / battle.field.height })}>
        ${field} ${this.#renderEnlargedInspector()} ${panels}
      </div>
      <div class="field-footer">${app.view.value.placing ? this.#renderPlacementControls() : this.#renderLegend()}</div>
      <div class="time" role="group" aria-label="Timeline">${timeline}</div>
      ${liveRegion}
    </section>`;
  }

  #renderEnlargedInspector(): Markup {
    const { enlarged: enlargedBotIndex } = this.app.view.value;
    const bot =
      enlargedBotIndex === null ? undefined : this.app.player.battle.bots()[enlargedBotIndex];
    if (!bot) return nothing;
    return html`<section class="enlarged" style=${createAccentStyle(bot)} aria-label="Enlarged inspector">
      <h3>${renderBadge(bot)} ${bot.name}</h3>
      ${this.#components.inspector}
    </section>`;
  }

  #renderLegend(): TemplateResult {
    const placementButton = renderButton("Place tanks", () => this.app.setPlacementMode(true), {
      icon: Move,
    });
    return html`${this.#components.legend} ${placementButton}`;
  }

  #renderPlacementControls(): TemplateResult {
    const { app } = this;
    const clearStartPositions = () =>
      app.setValue(
        ["bots"],
        app.bots.map((bot) => ({ ...asObject(bot), start: null })),
      );
    const hasOnlyRandomStarts = app.bots.every((bot) => asObject(bot).start === null);
    return html`<p>Drag a tank to move its start, and its letter to turn it.</p>
      ${renderButton("Random starts", clearStartPositions, { icon: Shuffle, disabled: hasOnlyRandomStarts })}
      ${renderButton("Done", () => app.setPlacementMode(false), { icon: Check, variant: "primary" })}`;
  }
}
