/**
 * A value in the database with a synchronous copy in memory, changed by serializable actions.
 *
 * Invariant: each action is applied to the stored state exactly once. A reload aborts IndexedDB
 * transactions, so an action first goes to a write-ahead log in `localStorage`, which the next page
 * replays. The stored value lists the IDs of the latest actions, which makes a replay idempotent.
 */

import type { Json } from "../json-path.ts";
import { getDatabase, type Reducer } from "./database.ts";
import {
  LOCAL_KEY_PREFIX,
  listLocalKeys,
  readLocalValue,
  removeLocalKey,
  writeLocalText,
} from "./local-storage.ts";

const MAX_APPLIED_IDS = 1000;
/** After this the page starts with the state in memory, and the stored state arrives as a change. */
const LOAD_TIMEOUT_MS = 3000;

export interface StateDefinition<State, Action> {
  /** The database key. A change to the format of `State` or `Action` needs a new one. */
  key: string;
  initialState: State;
  /** Must be pure. */
  applyAction(state: State, action: Action): State;
  /** The `localStorage` keys, without their prefix, in which release 0.1.0 keeps this state. */
  legacyKeys?: readonly string[];
  /** Merges the values of `legacyKeys` into `state`. Must be pure and idempotent. */
  mergeLegacyValues?(state: State, legacyValues: readonly (Json | undefined)[]): State;
}

interface StoredValue<State> {
  state: State;
  appliedActionIds: string[];
}

let lastTimestampMs = 0;

/** Returns an ID that is unique among tabs and sorts in order of creation. */
export function createUniqueId(): string {
  lastTimestampMs = Math.max(Date.now(), lastTimestampMs + 1);
  return `${lastTimestampMs}-${crypto.getRandomValues(new Uint32Array(1))[0]}`;
}

/** Dispatches `change` when `value` changes, in this tab or another. */
export class PersistentState<State, Action> extends EventTarget {
  /** Resolves when `value` holds the stored state. */
  readonly synchronized: Promise<void>;
  /** Resolves with `synchronized`, or after `LOAD_TIMEOUT_MS`. */
  readonly loaded: Promise<void>;

  readonly #database = getDatabase();
  readonly #logPrefix: string;
  /** Actions that are not known to be committed, by ID. */
  readonly #pendingActions = new Map<string, Action>();
  #value: State;

  /** Follows other tabs' writes until `signal` aborts. */
  constructor(
    private readonly definition: StateDefinition<State, Action>,
    signal?: AbortSignal,
  ) {
    super();
    this.#logPrefix = `pending.${definition.key}.`;
    for (const key of listLocalKeys(this.#logPrefix)) {
      const action = readLocalValue(key) as Action | undefined;
      if (action) this.#pendingActions.set(key.slice(this.#logPrefix.length), action);
    }
    this.#value = this.#computeValue(undefined).state;
    this.synchronized = this.#synchronizeState();
    this.loaded = new Promise((resolve) => {
      setTimeout(resolve, LOAD_TIMEOUT_MS);
      void this.synchronized.finally(resolve);
    });

    this.#database.subscribeToWrites(
      (key) => key === definition.key && void this.#refreshValue(),
      signal,
    );
    // A page in the back/forward cache receives no notifications.
    addEventListener("pageshow", ({ persisted }) => persisted && void this.#synchronizeState(), {
      signal,
    });
    addEventListener(
      "storage",
      ({ key }) => {
        const isLegacyKey = definition.legacyKeys?.some(
          (legacyKey) => LOCAL_KEY_PREFIX + legacyKey === key,
        );
        if (isLegacyKey) void this.#synchronizeState();
      },
      { signal },
    );
  }

  /** Includes the actions that are not yet committed. */
  get value(): State {
    return this.#value;
  }

  /** Applies `action` to `value` at once. Resolves to whether it was then committed. */
  async dispatchAction(action: Action): Promise<boolean> {
    const id = createUniqueId();
    const nextValue = this.definition.applyAction(this.#value, action);
    writeLocalText(this.#logPrefix + id, JSON.stringify(action));
    this.#pendingActions.set(id, action);
    this.#setValue(nextValue);
    const isCommitted = await this.#commitActions();
    await this.#refreshValue();
    return isCommitted;
  }

  /** Reads the stored state, and starts a commit if the log or the legacy keys add to it. */
  async #synchronizeState(): Promise<void> {
    const storedValue = await this.#refreshValue();
    const storedState = storedValue?.state ?? this.definition.initialState;
    const hasChanges = this.#pendingActions.size > 0 || !isSameJson(storedState, this.#value);
    if (hasChanges) void this.#commitActions();
  }

  #commitActions(): Promise<boolean> {
    return this.#database.updateValue(this.definition.key, this.#applyPendingActions);
  }

  /** One reducer serves all commits, so that reducers do not accumulate while storage fails. */
  readonly #applyPendingActions: Reducer = (json: unknown) => {
    const value: unknown = this.#computeValue(json as StoredValue<State> | undefined);
    return value as Json;
  };

  async #refreshValue(): Promise<StoredValue<State> | undefined> {
    const json: unknown = await this.#database.getValue(this.definition.key);
    const storedValue = json as StoredValue<State> | undefined;
    // While storage fails, a read includes uncommitted writes, whose log entries must stay.
    if (!this.#database.storageError) {
      for (const id of storedValue?.appliedActionIds ?? []) {
        if (this.#pendingActions.delete(id)) removeLocalKey(this.#logPrefix + id);
      }
    }
    this.#setValue(this.#computeValue(storedValue).state);
    return storedValue;
  }

  #computeValue(storedValue: StoredValue<State> | undefined): StoredValue<State> {
    const { definition } = this;
    const actions = this.#pendingActions;
    const appliedIds = new Set(storedValue?.appliedActionIds);
    const legacyValues = definition.legacyKeys?.map(readLocalValue) ?? [];
    let state = storedValue?.state ?? definition.initialState;
    state = definition.mergeLegacyValues?.(state, legacyValues) ?? state;
    for (const [id, action] of actions) {
      if (!appliedIds.has(id)) state = definition.applyAction(state, action);
      appliedIds.add(id);
    }
    const maxIdCount = Math.max(MAX_APPLIED_IDS, actions.size);
    return { state, appliedActionIds: [...appliedIds].slice(-maxIdCount) };
  }

  #setValue(value: State): void {
    if (isSameJson(value, this.#value)) return;
    this.#value = value;
    this.dispatchEvent(new Event("change"));
  }
}

function isSameJson(first: unknown, second: unknown): boolean {
  return JSON.stringify(first) === JSON.stringify(second);
}
