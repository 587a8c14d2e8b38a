/**
 * User input that is not in a form's setup: inactive variants and script drafts.
 *
 * A variant is the last value of a part under one kind, or of an optional value while it was set.
 * Invariant: an entry follows its bot or list item, and never passes to another at the same index.
 */

import {
  asObject,
  type Json,
  type JsonObject,
  listObjects,
  type Path,
} from "../../shared/json-path.ts";
import { type ChangeType, ItemIds, type TrackedList } from "./item-ids.ts";

/** An editor's text that has not been applied. */
export type ScriptDraft = {
  text: string;
  /** The source that `text` was edited from. */
  baseSource: string;
};

export class EditCache {
  readonly #variants: Map<string, JsonObject>;
  readonly #drafts: Map<string, ScriptDraft>;
  readonly #itemIds: ItemIds;

  /** `storedValue` is the last value passed to `storeValue`. Call `trackSetup` before any other method. */
  constructor(
    storedValue: Json | undefined,
    private readonly storeValue: (value: Json) => void,
  ) {
    const readMap = <Value>(name: string) => {
      const entries = Object.entries(asObject(asObject(storedValue ?? null)[name] ?? null));
      return new Map(entries as [string, Value][]);
    };
    this.#variants = readMap<JsonObject>("variants");
    this.#drafts = readMap<ScriptDraft>("drafts");
    this.#itemIds = new ItemIds(readMap<TrackedList>("lists"), (keyPrefix) => {
      for (const map of [this.#variants, this.#drafts, this.#itemIds.lists]) {
        for (const key of map.keys()) if (key.startsWith(keyPrefix)) map.delete(key);
      }
    });
  }

  /** Must be called with every new setup of the form. */
  trackSetup(setup: Json, changeType: ChangeType): void {
    this.#itemIds.trackValue(setup, changeType);
    if (this.#variants.size + this.#drafts.size > 0) this.#storeEntries();
  }

  /**
   * Must be called just before the edit that removes the item at `index` of the list at `listPath`.
   */
  removeItem(listPath: Path, index: number): void {
    this.#itemIds.removeItem(listPath, index);
  }

  /** Returns a key for `path` that differs between bots and survives a change of index. */
  getKey(path: Path): string {
    return this.#itemIds.getKey(path);
  }

  /** Returns the variants at `path`, keyed by a part's kind, or by `""` for any other value. */
  getVariants(path: Path): JsonObject {
    return this.#variants.get(this.getKey(path)) ?? {};
  }

  setVariants(path: Path, variants: JsonObject): void {
    this.#variants.set(this.getKey(path), variants);
    this.#storeEntries();
  }

  /** Must be called before `value`, the value at `path`, is replaced by another variant. */
  saveVariant(path: Path, value: Json): void {
    if (value === null) return;
    this.setVariants(path, {
      ...this.getVariants(path),
      [String(asObject(value).kind ?? "")]: value,
    });
  }

  getDraft(key: string): ScriptDraft | undefined {
    return this.#drafts.get(key);
  }

  /** A `draft` of `undefined` deletes the draft. */
  setDraft(key: string, draft: ScriptDraft | undefined): void {
    if (draft) this.#drafts.set(key, draft);
    else if (!this.#drafts.delete(key)) return;
    this.#storeEntries();
  }

  /** Returns the paths of the scripts in `setup` whose drafts differ from their sources. */
  listDraftPaths(setup: Json): Path[] {
    if (this.#drafts.size === 0) return [];
    return listObjects(setup).flatMap(([path, object]) =>
      Object.entries(object).flatMap(([name, source]) => {
        const draft = typeof source === "string" && this.getDraft(this.getKey([...path, name]));
        return draft && draft.text !== source ? [[...path, name]] : [];
      }),
    );
  }

  #storeEntries(): void {
    const keys = [...this.#variants.keys(), ...this.#drafts.keys()];
    const lists = [...this.#itemIds.lists].filter(([listKey]) =>
      keys.some((key) => key.startsWith(listKey)),
    );
    this.storeValue({
      variants: Object.fromEntries(this.#variants),
      drafts: Object.fromEntries(this.#drafts),
      lists: Object.fromEntries(lists),
    });
  }
}
