/** The header of a bot's card: its color, name and preset, and in a melee the bot selector. */

import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { Bookmark, BookmarkCheck, Trash } from "lucide";
import type { BotIdentity } from "#types";
import { isScripted, MIN_BOTS, PRESETS } from "../../../runtime/schema/schema-fields.ts";
import { asObject, formatPath } from "../../../shared/json-path.ts";
import { renderControlError } from "../../../ui/controls/form.ts";
import {
  createAccentStyle,
  getEventInput,
  type Markup,
  renderBadge,
  renderIconButton,
} from "../../../ui/widgets.ts";
import type { ArenaState } from "../state/arena-state.ts";
import { removeBot, saveBot } from "../state/bot-actions.ts";
import { renderPresetMenu } from "./preset-menu.ts";

export function renderCardHeader(
  app: ArenaState,
  botIndex: number,
  bot: BotIdentity,
): TemplateResult {
  const path = ["bots", botIndex];
  const { name = "", preset = null } = asObject(app.bots[botIndex] ?? null);
  const minimalBot = app.minimalBots[botIndex] ?? null;
  const savedBot = app.savedBots.findByDesign(minimalBot);
  const isSaved = savedBot !== undefined && savedBot.bot.color === asObject(minimalBot).color;
  const { validationError } = app;
  const hasErrorAt = (...keys: string[]) =>
    validationError && formatPath(validationError.path) === formatPath([...path, ...keys]);
  const description = isScripted(app.bots[botIndex] ?? null)
    ? "A script computes all of its commands."
    : (PRESETS.find((option) => option.name === preset)?.help ?? "Built from parts.");

  return html`<header class="bot-header">
    <label class="color-picker" title="Change its colour">
      ${renderBadge(bot)}
      <input
        type="color"
        aria-label="Colour"
        .value=${live(bot.color.slice(0, 7))}
        @change=${(event: Event) => app.setValue([...path, "color"], getEventInput(event).value)}
      />
    </label>
    <h2 class="hidden">${bot.name}</h2>
    <input
      type="text"
      class="name"
      aria-label="Name"
      title="Rename it"
      spellcheck="false"
      placeholder=${bot.name}
      .value=${live(String(hasErrorAt("name") ? validationError?.value : name))}
      @change=${(event: Event) => app.setValue([...path, "name"], getEventInput(event).value)}
    />
    <span class="picker" title="Choose a preset, or one of your bots">
      <span aria-hidden="true">Preset</span>
      ${renderPresetMenu(app, botIndex, savedBot)}
    </span>
    ${renderIconButton(isSaved ? "Saved in My bots" : "Save to My bots", isSaved ? BookmarkCheck : Bookmark, () => void saveBot(app, botIndex))}
    ${app.bots.length > MIN_BOTS ? renderIconButton("Remove this bot", Trash, () => removeBot(app, botIndex), { singleClick: true }) : nothing}
    <p class="bot-description" title=${description}>${description}</p>
    ${validationError && (hasErrorAt() || hasErrorAt("name")) ? renderControlError(validationError, hasErrorAt("name") ? "Name" : "Bot") : nothing}
  </header>`;
}

/** Renders, in a melee, a button for each bot that selects it for this card. */
export function renderBotSelector(app: ArenaState, side: 0 | 1): Markup {
  const bots = app.player.battle.bots();
  if (bots.length <= 2) return nothing;
  return html`<div class="bot-selector" role="group" aria-label="The bot on this card">
    ${bots.map(
      (bot, botIndex) => html`<button
        type="button"
        style=${createAccentStyle(bot)}
        title=${bot.name}
        aria-label="${bot.letter}: ${bot.name}"
        aria-pressed=${app.view.value.cards[side] === botIndex}
        @click=${() => app.showBotOnCard(side, botIndex)}
      >${renderBadge(bot)}</button>`,
    )}
  </div>`;
}
