/**
 * The site's persistent key-value store, in IndexedDB, shared by all pages and tabs.
 *
 * Invariant: a write is a reducer that runs on the stored value inside one transaction, so no tab
 * overwrites another tab's change. If storage is blocked or full, the reducer stays pending in
 * memory: every read applies it to the stored value, and every later write retries it.
 */

import { type IDBPDatabase, openDB } from "idb";
import type { Json } from "../json-path.ts";

const DATABASE_NAME = "wavebreak";
const DATABASE_VERSION = 1;
const STORE_NAME = "values";

export type StorageError = "blocked" | "full";

/** Computes a key's next value; `undefined` is an absent key. It can run repeatedly. */
export type Reducer = (current: Json | undefined) => Json | undefined;

type Connection = IDBPDatabase<{ [STORE_NAME]: { key: string; value: Json } }>;

/** Dispatches `change` when `storageError` changes. No method rejects on a storage failure. */
export class Database extends EventTarget {
  /** Why pending writes are not stored. `undefined` after they have all been committed. */
  storageError: StorageError | undefined;

  #connection: Promise<Connection | undefined> | undefined;
  #channel: BroadcastChannel | undefined;
  readonly #subscribers = new Set<(key: string) => void>();
  readonly #pendingReducers = new Map<string, Reducer[]>();
  /** Serializes operations, so that a pending reducer is applied exactly once in each result. */
  #queue: Promise<unknown> = Promise.resolve();
  #hasRequestedPersistence = false;

  constructor() {
    super();
    void this.#getConnection();
  }

  async getValue(key: string): Promise<Json | undefined> {
    return (await this.#readRange(key, key)).get(key);
  }

  /** Returns the values of all keys that start with `prefix`. */
  listValues(prefix: string): Promise<Map<string, Json>> {
    return this.#readRange(prefix, `${prefix}\uffff`);
  }

  /**
   * Applies `reducer` to the value of `key`. Resolves to whether the result was committed.
   * A `reducer` that is already pending is retried, not queued again.
   */
  updateValue(key: string, reducer: Reducer): Promise<boolean> {
    return this.#enqueueOperation(async () => {
      const reducers = new Set(this.#pendingReducers.get(key)).add(reducer);
      this.#pendingReducers.set(key, [...reducers]);
      // Committing `key` first lets a small write succeed while a large one is pending.
      const error = await this.#commitKey(key);
      if (error) this.#setStorageError(error);
      else await this.#retryPendingKeys();
      this.#notifySubscribers(key);
      return error === undefined;
    });
  }

  /** Calls `subscriber` with the key of each write from this tab or another, until `signal` aborts. */
  subscribeToWrites(subscriber: (key: string) => void, signal?: AbortSignal): void {
    this.#subscribers.add(subscriber);
    signal?.addEventListener("abort", () => this.#subscribers.delete(subscriber));
  }

  /** Asks the browser not to evict the database. Firefox prompts, so call it when the user saves work. */
  requestPersistence(): void {
    if (this.#hasRequestedPersistence) return;
    this.#hasRequestedPersistence = true;
    navigator.storage?.persist().catch(() => false);
  }

  /** Resolves to `undefined` if the browser blocks storage, as in a sandboxed frame. */
  #getConnection(): Promise<Connection | undefined> {
    this.#connection ??= this.#openConnection().catch(() => undefined);
    return this.#connection;
  }

  async #openConnection(): Promise<Connection> {
    this.#channel ??= new BroadcastChannel(DATABASE_NAME);
    this.#channel.onmessage = ({ data: key }: MessageEvent<string>) => {
      // Another tab's write succeeded, so this tab's may too.
      void this.#enqueueOperation(() => this.#retryPendingKeys());
      this.#notifySubscribers(key);
    };
    // Clearing site data or deleting the database ends the connection. The next operation reopens it.
    const dropConnection = () => {
      connection.close();
      this.#connection = undefined;
    };
    const connection: Connection = await openDB(DATABASE_NAME, DATABASE_VERSION, {
      upgrade: (database) => void database.createObjectStore(STORE_NAME),
      blocking: dropConnection,
      terminated: dropConnection,
    });
    return connection;
  }

  async #retryPendingKeys(): Promise<void> {
    for (const key of this.#pendingReducers.keys()) {
      const error = await this.#commitKey(key);
      if (error) return this.#setStorageError(error);
      this.#notifySubscribers(key);
    }
    this.#setStorageError(undefined);
  }

  #setStorageError(error: StorageError | undefined): void {
    if (error === this.storageError) return;
    this.storageError = error;
    this.dispatchEvent(new Event("change"));
  }

  async #commitKey(key: string): Promise<StorageError | undefined> {
    const connection = await this.#getConnection();
    if (!connection) return "blocked";
    try {
      const { store, done } = connection.transaction(STORE_NAME, "readwrite");
      const writeValue = async () => {
        const value = this.#applyPendingReducers(key, await store.get(key));
        await (value === undefined ? store.delete(key) : store.put(value, key));
      };
      await Promise.all([writeValue(), done]);
    } catch (error) {
      if (!(error instanceof DOMException)) throw error;
      return error.name === "QuotaExceededError" ? "full" : "blocked";
    }
    this.#pendingReducers.delete(key);
    this.#channel?.postMessage(key);
    return undefined;
  }

  #readRange(firstKey: string, lastKey: string): Promise<Map<string, Json>> {
    return this.#enqueueOperation(async () => {
      const values = await this.#readStoredRange(firstKey, lastKey).catch(
        () => new Map<string, Json>(),
      );
      for (const key of this.#pendingReducers.keys()) {
        if (key < firstKey || key > lastKey) continue;
        const value = this.#applyPendingReducers(key, values.get(key));
        if (value === undefined) values.delete(key);
        else values.set(key, value);
      }
      return values;
    });
  }

  async #readStoredRange(firstKey: string, lastKey: string): Promise<Map<string, Json>> {
    const store = (await this.#getConnection())?.transaction(STORE_NAME).store;
    if (!store) return new Map();
    const range = IDBKeyRange.bound(firstKey, lastKey);
    const [keys, values] = await Promise.all([store.getAllKeys(range), store.getAll(range)]);
    return new Map(keys.map((key, index) => [key, values[index] ?? null]));
  }

  #applyPendingReducers(key: string, storedValue: Json | undefined): Json | undefined {
    const reducers = this.#pendingReducers.get(key) ?? [];
    return reducers.reduce((value, reducer, index) => {
      try {
        return reducer(value);
      } catch (error) {
        // Retrying this reducer would fail every later operation on `key`.
        this.#pendingReducers.set(key, reducers.toSpliced(index, 1));
        throw error;
      }
    }, storedValue);
  }

  #enqueueOperation<Result>(operation: () => Promise<Result>): Promise<Result> {
    const result = this.#queue.then(operation);
    this.#queue = result.catch(() => undefined);
    return result;
  }

  #notifySubscribers(key: string): void {
    for (const subscriber of this.#subscribers) subscriber(key);
  }
}

let sharedDatabase: Database | undefined;

/** Returns this tab's one `Database`, and opens it on the first call. */
export function getDatabase(): Database {
  sharedDatabase ??= new Database();
  return sharedDatabase;
}
