/** My bots: the saved bots with their records, and the trash of deleted and replaced ones. */

import type { Results } from "#types";
import { toBotObject } from "../../runtime/schema/schema-fields.ts";
import type { Json } from "../../shared/json-path.ts";
import { getDatabase } from "../../shared/storage/database.ts";
import { createUniqueId, PersistentState } from "../../shared/storage/persistent-state.ts";
import {
  applySavedBotsAction,
  type Removal,
  type SavedBotsAction,
  type SavedBotsState,
  type TrashEntry,
} from "./actions.ts";
import { LEGACY_KEYS, mergeLegacyBots } from "./migration.ts";
import {
  findByDesign,
  findByName,
  getUniqueName,
  type SavedBot,
  summarizeBattle,
} from "./saved-bot.ts";

export type { SavedBot };

export interface SaveResult {
  /** `false` if storage is blocked or full. */
  isCommitted: boolean;
  /** Whether a different design with the same name went to the trash. */
  hasReplaced: boolean;
  /** Reverts the save, without overwriting a bot that was saved after it. */
  undoSave(): void;
}

export interface ImportResult {
  /** `false` if storage is blocked or full. */
  isCommitted: boolean;
  addedCount: number;
  /** The new names of the added bots whose own names were taken. */
  numberedNames: string[];
  /** The number of saved bots that a copy with a longer record replaced. */
  replacedCount: number;
  unchangedCount: number;
}

export class SavedBotStore extends PersistentState<SavedBotsState, SavedBotsAction> {
  constructor() {
    super({
      key: "bots.1",
      initialState: { bots: [], trash: [], migratedBots: [], unreadableTexts: [] },
      applyAction: applySavedBotsAction,
      legacyKeys: LEGACY_KEYS,
      mergeLegacyValues: mergeLegacyBots,
    });
  }

  get bots(): readonly SavedBot[] {
    return this.value.bots;
  }

  findByName(name: Json | undefined): SavedBot | undefined {
    return findByName(this.bots, name);
  }

  /** Returns the saved bot with the name and design of `bot`. */
  findByDesign(bot: Json): SavedBot | undefined {
    return findByDesign(this.bots, bot);
  }

  /** Returns `name`, with a numeric suffix if a saved bot has that name. */
  getUniqueName(name: string): string {
    return getUniqueName(this.bots, name);
  }

  /** Saves a named bot in minimal form. `bots` changes at once; the result follows the commit. */
  async saveBot(minimalBot: Json, revision: number): Promise<SaveResult> {
    getDatabase().requestPersistence();
    const { start: _, ...bot } = toBotObject(minimalBot);
    const wasSaved = this.findByDesign(bot) !== undefined;
    const removal = createRemoval();
    const isCommitted = await this.dispatchAction({ type: "save", bot, revision, removal });
    const hasReplaced = this.findTrashEntry(removal.id) !== undefined;
    const undoSave = () => {
      if (wasSaved && !hasReplaced) return;
      const replacedId = removal.id;
      void this.dispatchAction({ type: "revert-save", bot, replacedId, removal: createRemoval() });
    };
    return { isCommitted, hasReplaced, undoSave };
  }

  /** Numbers each bot whose name belongs to another design, and skips each that is already saved. */
  async importBots(bots: SavedBot[]): Promise<ImportResult> {
    getDatabase().requestPersistence();
    const previousState = this.value;
    const pendingCommit = this.dispatchAction({ type: "import", bots, removal: createRemoval() });
    const addedBots = this.bots.slice(previousState.bots.length);
    const replacedCount = this.value.trash.length - previousState.trash.length;
    return {
      isCommitted: await pendingCommit,
      addedCount: addedBots.length,
      numberedNames: addedBots
        .filter(({ bot }) => !findByDesign(bots, bot))
        .map(({ bot }) => String(bot.name)),
      replacedCount,
      unchangedCount: bots.length - addedBots.length - replacedCount,
    };
  }

  /** Moves a bot to the trash, and returns the ID of its entry there. */
  deleteBot(name: string): string {
    const removal = createRemoval();
    void this.dispatchAction({ type: "delete", name, removal });
    return removal.id;
  }

  findTrashEntry(trashId: string): TrashEntry | undefined {
    return this.value.trash.find(({ id }) => id === trashId);
  }

  /** Returns the restored bot's name, which is numbered if its own is taken. */
  restoreBot(trashId: string): string | undefined {
    const entry = this.findTrashEntry(trashId);
    if (!entry) return undefined;
    const name = this.getUniqueName(String(entry.saved.bot.name));
    void this.dispatchAction({ type: "restore", trashId });
    return name;
  }

  /** Removes `entry` from the trash, and returns a function that reinserts it. */
  eraseTrashEntry(entry: TrashEntry): () => void {
    void this.dispatchAction({ type: "erase", trashId: entry.id });
    return () => void this.dispatchAction({ type: "revert-erase", entry });
  }

  /** Adds a finished battle to the record of each saved bot among `bots`, unless it is there. */
  countBattle(bots: readonly Json[], { fingerprint, results }: Results): void {
    bots.forEach((bot, botIndex) => {
      const saved = this.findByDesign(bot);
      if (!saved || saved.counted.includes(fingerprint)) return;
      const pairing = summarizeBattle(bots, results, botIndex);
      void this.dispatchAction({ type: "count-battle", bot, pairing, fingerprint });
    });
  }
}

function createRemoval(): Removal {
  return { id: createUniqueId(), timestampMs: Date.now() };
}
