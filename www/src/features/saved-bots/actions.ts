/**
 * The stored state of My bots, and the pure functions that change it.
 *
 * Invariant: a bot that leaves `bots` goes to `trash`. An action may run on a state that another
 * tab has changed, so each one resolves name conflicts when it is applied.
 */

import type { Json, JsonObject } from "../../shared/json-path.ts";
import {
  addBattles,
  findByDesign,
  findByName,
  findCopy,
  getUniqueName,
  type Pairing,
  type SavedBot,
} from "./saved-bot.ts";

export interface SavedBotsState {
  bots: SavedBot[];
  /** Newest first. */
  trash: TrashEntry[];
  /** Each design that was migrated from release 0.1.0, as that release last stored it. */
  migratedBots: SavedBot[];
  /** Text that release 0.1.0 stored and that cannot be read as bots. */
  unreadableTexts: string[];
}

/** Identifies the trash entry that an action creates. */
export interface Removal {
  id: string;
  /** Since the Unix epoch. `null` if unknown. */
  timestampMs: number | null;
}

export interface TrashEntry extends Removal {
  reason: "deleted" | "replaced";
  saved: SavedBot;
}

export type SavedBotsAction =
  | { type: "save"; bot: JsonObject; revision: number; removal: Removal }
  | { type: "revert-save"; bot: JsonObject; replacedId: string; removal: Removal }
  | { type: "import"; bots: SavedBot[]; removal: Removal }
  | { type: "delete"; name: string; removal: Removal }
  | { type: "restore"; trashId: string }
  | { type: "erase"; trashId: string }
  | { type: "revert-erase"; entry: TrashEntry }
  | { type: "count-battle"; bot: Json; pairing: Pairing; fingerprint: string };

export function applySavedBotsAction(
  state: SavedBotsState,
  action: SavedBotsAction,
): SavedBotsState {
  switch (action.type) {
    case "save": {
      const { bot, revision, removal } = action;
      // A record belongs to a design, so a changed design starts with an empty one.
      const existing = findByDesign(state.bots, bot);
      return existing
        ? updateBot(state, { ...existing, revision, bot })
        : replaceBot(state, { revision, bot, record: [], counted: [] }, removal);
    }
    case "revert-save": {
      const saved = findByDesign(state.bots, action.bot);
      return restoreBot(deleteBot(state, saved, action.removal), action.replacedId);
    }
    case "import":
      return action.bots.reduce((next, saved, index) => {
        const removal = { ...action.removal, id: `${action.removal.id}-${index}` };
        return importBot(next, saved, removal);
      }, state);
    case "delete":
      return deleteBot(state, findByName(state.bots, action.name), action.removal);
    case "restore":
      return restoreBot(state, action.trashId);
    case "erase":
      return eraseTrashEntry(state, action.trashId);
    case "revert-erase":
      return {
        ...state,
        trash: [action.entry, ...eraseTrashEntry(state, action.entry.id).trash].sort(
          (first, second) => (second.timestampMs ?? 0) - (first.timestampMs ?? 0),
        ),
      };
    case "count-battle": {
      const saved = findByDesign(state.bots, action.bot);
      if (!saved || saved.counted.includes(action.fingerprint)) return state;
      return updateBot(state, addBattles(saved, [action.pairing], [action.fingerprint]));
    }
  }
}

/** Appends `saved`, under a numbered name if its own is taken. */
export function addBot(state: SavedBotsState, saved: SavedBot): SavedBotsState {
  const name = getUniqueName(state.bots, String(saved.bot.name));
  return { ...state, bots: [...state.bots, { ...saved, bot: { ...saved.bot, name } }] };
}

/** Overwrites the bot with the name of `saved`. The caller must carry over its design and record. */
export function updateBot(state: SavedBotsState, saved: SavedBot): SavedBotsState {
  const bots = state.bots.map((other) => (other.bot.name === saved.bot.name ? saved : other));
  return { ...state, bots };
}

/** Stores `saved` under its own name, and moves any bot with that name to the trash. */
export function replaceBot(
  state: SavedBotsState,
  saved: SavedBot,
  removal: Removal,
): SavedBotsState {
  const existing = findByName(state.bots, saved.bot.name);
  if (!existing) return addBot(state, saved);
  const entry: TrashEntry = { ...removal, reason: "replaced", saved: existing };
  return { ...updateBot(state, saved), trash: [entry, ...state.trash] };
}

function importBot(state: SavedBotsState, saved: SavedBot, removal: Removal): SavedBotsState {
  const existing = findCopy(state.bots, saved.bot);
  if (!existing) return addBot(state, saved);
  const hasLongerRecord = saved.counted.length > existing.counted.length;
  const bot = { ...saved.bot, name: String(existing.bot.name) };
  return hasLongerRecord ? replaceBot(state, { ...saved, bot }, removal) : state;
}

function deleteBot(
  state: SavedBotsState,
  saved: SavedBot | undefined,
  removal: Removal,
): SavedBotsState {
  if (!saved) return state;
  return {
    ...state,
    bots: state.bots.filter((other) => other !== saved),
    trash: [{ ...removal, reason: "deleted", saved }, ...state.trash],
  };
}

function restoreBot(state: SavedBotsState, trashId: string): SavedBotsState {
  const entry = state.trash.find(({ id }) => id === trashId);
  return entry ? addBot(eraseTrashEntry(state, trashId), entry.saved) : state;
}

function eraseTrashEntry(state: SavedBotsState, trashId: string): SavedBotsState {
  return { ...state, trash: state.trash.filter(({ id }) => id !== trashId) };
}
