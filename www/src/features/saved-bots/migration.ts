/**
 * Migrates the bots that release 0.1.0 keeps in `localStorage`.
 *
 * The legacy keys are never changed, because a tab of that release may still use them.
 * `migratedBots` records what has been taken from them, so a later run takes only the difference
 * and a bot that the user has since deleted stays deleted.
 */

import { catchSetupError, SetupError } from "../../runtime/setup.ts";
import type { Json } from "../../shared/json-path.ts";
import { addBot, replaceBot, type SavedBotsState, updateBot } from "./actions.ts";
import { decodeEntries, hasName } from "./bot-file.ts";
import {
  addBattles,
  addTotals,
  findByDesign,
  findByName,
  hasSameDesign,
  type SavedBot,
} from "./saved-bot.ts";

/** Release 0.1.0 copies a value of the first key that it cannot read to the second. */
export const LEGACY_KEYS = ["bots", "bots.unread"];

export function mergeLegacyBots(
  state: SavedBotsState,
  [currentValue, unreadValue]: readonly (Json | undefined)[],
): SavedBotsState {
  return mergeLegacyValue(mergeLegacyValue(state, currentValue, true), unreadValue, false);
}

/** `isCurrent` is false for a value that is older than the saved bots, and so replaces none. */
function mergeLegacyValue(
  state: SavedBotsState,
  value: Json | undefined,
  isCurrent: boolean,
): SavedBotsState {
  if (!value) return state;
  const entries = catchSetupError(() => decodeEntries(value));
  if (entries instanceof SetupError) return addUnreadableValue(state, value);
  return entries
    .filter(hasName)
    .reduce(
      (next, legacy) => mergeLegacyBot(next, legacy, isCurrent),
      entries.every(hasName) ? state : addUnreadableValue(state, value),
    );
}

function addUnreadableValue(state: SavedBotsState, value: Json): SavedBotsState {
  const text = typeof value === "string" ? value : JSON.stringify(value);
  return { ...state, unreadableTexts: [...new Set([...state.unreadableTexts, text])] };
}

function mergeLegacyBot(
  state: SavedBotsState,
  legacy: SavedBot,
  isCurrent: boolean,
): SavedBotsState {
  const previous = findMigratedBot(state, legacy);
  if (previous && !isCurrent) return state;
  const migratedBots = previous
    ? state.migratedBots.map((other) => (other === previous ? legacy : other))
    : [...state.migratedBots, legacy];
  const next = { ...state, migratedBots };

  const sameDesign = findByDesign(state.bots, legacy.bot);
  if (sameDesign) return updateBot(next, applyLegacyChanges(sameDesign, previous, legacy));
  if (previous) return next;
  // A new design replaces a bot that came from release 0.1.0, but not one that was saved since.
  const sameName = findByName(state.bots, legacy.bot.name);
  return isCurrent && sameName && findMigratedBot(state, sameName)
    ? replaceBot(next, legacy, { id: `legacy-${migratedBots.length}`, timestampMs: null })
    : addBot(next, legacy);
}

function findMigratedBot(
  { migratedBots }: SavedBotsState,
  { bot }: SavedBot,
): SavedBot | undefined {
  return migratedBots.find((other) => other.bot.name === bot.name && hasSameDesign(other.bot, bot));
}

/** Applies to `saved` the color and the battles by which `legacy` differs from `previous`. */
function applyLegacyChanges(
  saved: SavedBot,
  previous: SavedBot | undefined,
  legacy: SavedBot,
): SavedBot {
  const bot = previous && previous.bot.color !== legacy.bot.color ? legacy.bot : saved.bot;
  const countedFingerprints = new Set([...saved.counted, ...(previous?.counted ?? [])]);
  const fingerprints = legacy.counted.filter(
    (fingerprint) => !countedFingerprints.has(fingerprint),
  );
  if (fingerprints.length === 0) return { ...saved, bot };
  const pairings = legacy.record
    .map((pairing) => {
      const migrated = previous?.record.find(({ opponent }) => opponent === pairing.opponent);
      return addTotals(pairing, migrated, -1);
    })
    .filter(({ battles }) => battles > 0);
  return addBattles({ ...saved, bot }, pairings, fingerprints);
}
