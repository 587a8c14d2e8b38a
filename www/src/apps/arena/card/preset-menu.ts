/** A card's menu of presets and saved bots. A bot that was edited stays in it after a switch. */

import { html, nothing, type TemplateResult } from "lit";
import type { SavedBot } from "../../../features/saved-bots/saved-bot-store.ts";
import { getBaseBot, PRESETS } from "../../../runtime/schema/schema-fields.ts";
import { asObject, type Json, type JsonObject } from "../../../shared/json-path.ts";
import { getEventInput, renderSelectOptions } from "../../../ui/widgets.ts";
import type { ArenaState } from "../state/arena-state.ts";
import { applyPreset, applySavedBot } from "../state/bot-actions.ts";

/** Prefixes of option values. No preset's name contains a colon. */
const SAVED_PREFIX = "saved:";
const ORIGINAL_PREFIX = "original:";
/** The option value of a bot that has no preset. */
const CUSTOM_VALUE = "";

type MenuOption = readonly [value: string, label: string];

/** `savedBot` is the saved bot that the bot at `index` equals, if any. */
export function renderPresetMenu(
  app: ArenaState,
  index: number,
  savedBot: SavedBot | undefined,
): TemplateResult {
  const path = ["bots", index];
  const bot = asObject(app.bots[index] ?? null);
  const preset = String(bot.preset ?? CUSTOM_VALUE);
  const isEdited = !savedBot && (preset === CUSTOM_VALUE || differsFromPreset(bot, app.revision));
  const cachedBots = app.editCache.getVariants(path);
  // By preset: the last edited bot at this position.
  const editedBots = isEdited ? { ...cachedBots, [preset]: bot } : cachedBots;

  const handleChange = (event: Event) => {
    const { value } = getEventInput(event);
    const selectedBot =
      value.startsWith(SAVED_PREFIX) && app.savedBots.findByName(value.slice(SAVED_PREFIX.length));
    const cachedBot = cachedBots[value];
    if (selectedBot) applySavedBot(app, selectedBot, index);
    else if (cachedBot) app.setValue(path, { ...asObject(cachedBot), start: bot.start ?? null });
    else applyPreset(app, index, value.replace(ORIGINAL_PREFIX, ""));
    if (Object.keys(editedBots).length > 0) app.editCache.setVariants(path, editedBots);
  };

  const savedOptions = app.savedBots.bots.map(
    ({ bot }): MenuOption => [SAVED_PREFIX + bot.name, String(bot.name)],
  );
  const presetOptions = PRESETS.flatMap(({ name }): MenuOption[] =>
    name in editedBots
      ? [
          [name, `${name}, changed`],
          [ORIGINAL_PREFIX + name, name],
        ]
      : [[name, name]],
  );
  const presetValue = !isEdited && preset in editedBots ? ORIGINAL_PREFIX + preset : preset;
  const selectedValue = savedBot ? SAVED_PREFIX + savedBot.bot.name : presetValue;
  return html`<select aria-label="Preset" @change=${handleChange}>
    ${CUSTOM_VALUE in editedBots ? renderSelectOptions([[CUSTOM_VALUE, "custom"]], selectedValue) : nothing}
    ${savedOptions.length > 0 ? html`<optgroup label="My bots">${renderSelectOptions(savedOptions, selectedValue)}</optgroup>` : nothing}
    <optgroup label="Presets">${renderSelectOptions(presetOptions, selectedValue)}</optgroup>
  </select>`;
}

/** Ignores the values that a bot keeps when its preset changes. */
function differsFromPreset(bot: JsonObject, revision: number): boolean {
  const serializeParts = (value: Json) =>
    JSON.stringify({ ...asObject(value), name: null, color: null, start: null });
  return serializeParts(bot) !== serializeParts(getBaseBot(bot.preset ?? null, revision));
}
