/** Actions on the list of bots: adding, removing, replacing and saving them. */

import type { SavedBot } from "../../../features/saved-bots/saved-bot-store.ts";
import { PRESETS, readBot } from "../../../runtime/schema/schema-fields.ts";
import { catchSetupError, SetupError } from "../../../runtime/setup.ts";
import { asObject, type Json, type JsonObject } from "../../../shared/json-path.ts";
import type { ArenaState } from "./arena-state.ts";
import { fitViewToBotCount } from "./view-state.ts";

/** The presets that Add bot uses first, in this order. They give a varied melee. */
const MELEE_PRESETS = [
  "crazy",
  "walls",
  "spinner",
  "tracker",
  "circular",
  "linear",
  "guess-factor",
];

/** Adds `bot`, or else a preset that is not yet in the battle, and shows it on the right card. */
export function addBot(app: ArenaState, bot?: Json): void {
  const usedPresets = app.bots.map((other) => asObject(other).preset);
  const names = [...MELEE_PRESETS, ...PRESETS.map(({ name }) => name)];
  const addedBot = bot ?? names.find((name) => !usedPresets.includes(name)) ?? "crazy";
  const error = app.setupStore.editValue(["bots"], [...app.bots, addedBot]);
  if (error) app.showErrorToast(error.message);
  else app.showBotOnCard(1, app.bots.length - 1);
}

export function removeBot(app: ArenaState, index: number): void {
  const { overlays, topics, eye, cards } = app.view.value;
  const name = app.player.battle.bots()[index]?.name;
  app.editCache.removeItem(["bots"], index);
  app.setupStore.editValue(["bots"], app.bots.toSpliced(index, 1));
  const shiftIndex = (botIndex: number) => (botIndex > index ? botIndex - 1 : botIndex);
  app.view.updateValue({
    overlays: overlays.toSpliced(index, 1),
    topics: topics.toSpliced(index, 1),
    eye: eye === null || eye === index ? null : shiftIndex(eye),
    enlarged: null,
    script: null,
    cards: [shiftIndex(cards[0]), shiftIndex(cards[1])],
  });
  app.view.updateValue(fitViewToBotCount(app.view.value, app.bots.length));
  app.showToast(`Removed ${name}.`);
}

/**
 * Replaces the parts of the bot at `index` with those of `preset`. Keeps its start position, and
 * its name and color unless it has a saved bot's name.
 */
export function applyPreset(app: ArenaState, index: number, preset: string): void {
  const { name = "", color = null, start = null } = asObject(app.bots[index] ?? null);
  const identity: JsonObject = app.savedBots.findByName(name) ? {} : { name, color };
  app.setupStore.editValue(["bots", index], { preset, start, ...identity });
}

/** Replaces the bot at `index` with `savedBot`, or appends `savedBot` if `index` is `undefined`. */
export function applySavedBot(app: ArenaState, savedBot: SavedBot, index?: number): void {
  const result = catchSetupError(() => readBot(savedBot.bot, savedBot.revision));
  if (result instanceof SetupError) {
    app.showErrorToast(`${savedBot.bot.name} cannot be used. ${result.message}`);
  } else if (index === undefined) {
    addBot(app, result.resolved);
  } else {
    const { start = null } = asObject(app.bots[index] ?? null);
    app.setupStore.editValue(["bots", index], { ...asObject(result.resolved), start });
  }
}

export async function saveBot(app: ArenaState, index: number): Promise<void> {
  const { savedBots, validationError } = app;
  if (validationError?.path[0] === "bots" && validationError.path[1] === index) {
    app.showErrorToast(`Not saved, because a value is invalid: ${validationError.error.cause}`);
    return;
  }
  if (app.editCache.listDraftPaths(app.setup).some((path) => path[1] === index)) {
    app.showErrorToast(
      "Not saved, because an edit of its script is not applied. Correct or discard the edit.",
    );
    return;
  }
  const { name: typedName, preset } = asObject(app.bots[index] ?? null);
  const hasName = String(typedName).trim() !== "";
  const name = hasName ? String(typedName) : savedBots.getUniqueName(`My ${preset ?? "bot"}`);
  app.setupStore.editValue(["bots", index, "name"], name);
  const pendingSave = savedBots.saveBot(app.minimalBots[index] ?? null, app.revision);
  app.recordResult();
  const { isCommitted, hasReplaced, undoSave } = await pendingSave;
  const replacedText = `Replaced ${name}. Its record is reset.`;
  if (!isCommitted) {
    app.showErrorToast(
      `${name} could not be stored, and may be lost with this tab. Export it from My bots.`,
    );
  } else if (hasReplaced) {
    app.showToast(replacedText, undoSave, "Put it back");
  } else if (app.messages.value.toast?.text !== replacedText) {
    // The condition keeps the first press's undo on the screen after a second press.
    app.showToast(`Saved ${name} in My bots.`);
  }
}
