/** One bot's card: its header, inspector, controls and score forecast. */

import { html, nothing } from "lit";
import { customElement } from "lit/decorators.js";
import { CircleHelp, Eye } from "lucide";
import { BaseElement } from "../../../ui/element.ts";
import {
  createAccentStyle,
  type Markup,
  renderBadge,
  renderButton,
  renderIconButton,
} from "../../../ui/widgets.ts";
import type { ArenaState } from "../state/arena-state.ts";
import { BotConfigPanel } from "./config-panel.ts";
import { ForecastView } from "./forecast.ts";
import { renderBotSelector, renderCardHeader } from "./header.ts";
import { Inspector } from "./inspector.ts";
import { renderScriptErrors } from "./script-errors.ts";

@customElement("wb-bot-card")
export class BotCard extends BaseElement {
  readonly #inspector: Inspector;
  readonly #configPanel: BotConfigPanel;
  readonly #forecast: ForecastView;

  /** `side` is 0 for the left card and 1 for the right. */
  constructor(
    private readonly app: ArenaState,
    private readonly side: 0 | 1,
  ) {
    super([app.setupStore, app.view, app.preferences, app.savedBots, app.scriptErrors]);
    const position = side === 0 ? "left" : "right";
    this.#inspector = new Inspector(app, () => this.#botIndex, position);
    this.#configPanel = new BotConfigPanel(app, side);
    this.#forecast = new ForecastView(app, () => this.#botIndex);
    this.className = position;
  }

  get #botIndex(): number {
    return this.app.view.value.cards[this.side];
  }

  protected override render(): Markup {
    const { app, side } = this;
    const botIndex = this.#botIndex;
    const bot = app.player.battle.bots()[botIndex];
    if (!bot) return nothing;
    const { eye: perspectiveBotIndex } = app.view.value;
    const togglePerspective = () =>
      app.view.updateValue({ eye: perspectiveBotIndex === botIndex ? null : botIndex });
    const perspectiveButton = renderButton("Bot's eye", togglePerspective, {
      icon: Eye,
      pressed: perspectiveBotIndex === botIndex,
      tooltip: "Show only what this bot knows",
    });
    if (app.setupStore.isReadOnlyReplay) {
      const debugSection = html`${this.#inspector} <div class="switcher">${perspectiveButton}</div>`;
      return html`<section class="card bot recorded" style=${createAccentStyle(bot)} aria-label="Bot ${bot.letter}">
        ${renderBotSelector(app, side)}
        <h2>${renderBadge(bot)} ${bot.name}</h2>
        ${app.player.battle.isControllerRunning(botIndex) ? debugSection : nothing} ${this.#configPanel}
      </section>`;
    }
    const { showsOverlays } = app.view.value;
    const { help: isHelpVisible } = app.preferences.value;
    const createTabHandler = (shouldShowOverlays: boolean) => () =>
      app.view.updateValue({
        showsOverlays:
          side === 0
            ? [shouldShowOverlays, showsOverlays[1]]
            : [showsOverlays[0], shouldShowOverlays],
      });
    return html`<section class="card bot" style=${createAccentStyle(bot)} aria-label="Bot ${bot.letter}">
      ${renderBotSelector(app, side)} ${renderCardHeader(app, botIndex, bot)} ${renderScriptErrors(app, botIndex)} ${this.#inspector}
      <div class="switcher">
        <div class="segments">
          ${renderButton("Parts", createTabHandler(false), { pressed: !showsOverlays[side] })}
          ${renderButton("Overlays", createTabHandler(true), { pressed: showsOverlays[side] })}
        </div>
        ${perspectiveButton}
        ${renderIconButton("Show help", CircleHelp, () => app.preferences.updateValue({ help: !isHelpVisible }), { pressed: isHelpVisible })}
      </div>
      ${this.#configPanel} ${this.#forecast}
    </section>`;
  }
}
