/**
 * Stable IDs for the list items of a setup, such as bots and chain entries.
 *
 * A setup has no IDs of its own, and an index changes when an item is removed, moved or replaced.
 * Each new setup is therefore matched against the previous one by content.
 */

import { asObject, type Json, type Path } from "../../shared/json-path.ts";

/** The maximum number of removed items that are tracked for each list. */
const MAX_REMOVED_ITEMS = 50;

/**
 * How a setup came from the previous one, which decides the ID of an item with new content.
 *
 * - `edit`: the ID at its index.
 * - `replace`: the ID of a removed item with that content, or else a new ID.
 * - `undo` (also redo): the ID of a removed item with that content, or else the ID at its index.
 */
export type ChangeType = "edit" | "replace" | "undo";

/** `removedAt` is the index that was passed to `removeItem`. */
type TrackedItem = { id: number; hash: number; removedAt?: number };
export type TrackedList = { items: TrackedItem[]; removedItems: TrackedItem[]; nextId: number };

export class ItemIds {
  /** `onExpire` receives the key prefix of a removed item that is no longer tracked. */
  constructor(
    readonly lists: Map<string, TrackedList>,
    private readonly onExpire: (keyPrefix: string) => void,
  ) {}

  /** Returns `path` with IDs in place of indexes, such as `bots/3/gun/`. */
  getKey(path: Path): string {
    return path.reduce<string>((key, step) => {
      const id = typeof step === "number" ? this.lists.get(key)?.items[step]?.id : undefined;
      return `${key}${id ?? step}/`;
    }, "");
  }

  /**
   * Marks the item at `index` as removed from the next setup. Content alone cannot identify an item
   * that has a duplicate.
   */
  removeItem(listPath: Path, index: number): void {
    const list = this.lists.get(this.getKey(listPath));
    const [item] = list?.items.splice(index, 1) ?? [];
    if (item) list?.removedItems.push({ ...item, removedAt: index });
  }

  /** Assigns IDs to the items of every list in `value`, whose key is `key`. */
  trackValue(value: Json, changeType: ChangeType, key = ""): void {
    const childKeys = Array.isArray(value)
      ? this.#matchItems(key, value, changeType).map(({ id }) => id)
      : Object.keys(asObject(value));
    const children = Array.isArray(value) ? value : Object.values(asObject(value));
    for (const [index, child] of children.entries()) {
      if (typeof child === "object")
        this.trackValue(child, changeType, `${key}${childKeys[index]}/`);
    }
  }

  #matchItems(key: string, values: Json[], changeType: ChangeType): TrackedItem[] {
    const list = this.lists.get(key) ?? { items: [], removedItems: [], nextId: 0 };
    this.lists.set(key, list);
    const hashes = values.map((value) => hashText(JSON.stringify(value)));
    const unmatchedItems = new Set([...list.removedItems, ...list.items]);
    const matches: (TrackedItem | undefined)[] = [];
    const matchItemsBy = (isMatch: (item: TrackedItem, index: number) => boolean) => {
      for (const index of hashes.keys()) {
        if (matches[index]) continue;
        const match = [...unmatchedItems].findLast((item) => isMatch(item, index));
        matches[index] = match;
        if (match) unmatchedItems.delete(match);
      }
    };
    const hasSameContent = (item: TrackedItem, index: number) => item.hash === hashes[index];
    const hasSameIndex = (item: TrackedItem, index: number) => item === list.items[index];
    const hasSameLength = values.length === list.items.length;

    if (changeType === "undo" && values.length > list.items.length) {
      matchItemsBy((item, index) => hasSameContent(item, index) && item.removedAt === index);
    }
    matchItemsBy((item, index) => hasSameContent(item, index) && hasSameIndex(item, index));
    matchItemsBy((item, index) => hasSameContent(item, index) && list.items.includes(item));
    if (hasSameLength && changeType === "edit") matchItemsBy(hasSameIndex);
    matchItemsBy(hasSameContent);
    if (hasSameLength && changeType === "undo") matchItemsBy(hasSameIndex);

    list.items = hashes.map((hash, index) => ({ id: matches[index]?.id ?? list.nextId++, hash }));
    list.removedItems = [...unmatchedItems];
    for (const { id } of list.removedItems.splice(0, unmatchedItems.size - MAX_REMOVED_ITEMS)) {
      this.onExpire(`${key}${id}/`);
    }
    return list.items;
  }
}

/** Returns the 32-bit FNV-1a hash of the UTF-16 code units of `text`. */
function hashText(text: string): number {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) {
    hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  }
  return hash;
}
