/**
 * The outcomes of played battles by battle key, in memory and in the database that all tabs share.
 *
 * Each tab appends lines of `SESSION_KEY OUTCOME` to a chunk of its own, so a batch is one small write.
 * When all chunks exceed `MAX_STORED_CHARS`, the oldest are deleted.
 */

import type { Json } from "../../../shared/json-path.ts";
import { getDatabase } from "../../../shared/storage/database.ts";
import { waitForNextTask } from "../../../shared/tasks/scheduler.ts";
import workerUrl from "./worker.ts?worker&url";

const CHUNK_KEY_PREFIX = "lab.outcomes/";
const MAX_CHUNK_CHARS = 256_000;
/** About 300,000 duels. */
const MAX_STORED_CHARS = 32_000_000;

/**
 * Identifies the code that plays battles. The hash in the worker's file name covers the engine's
 * wasm and the script sandbox. The development server has no hashes, so each load is a new build.
 */
const BUILD_ID = import.meta.env.DEV ? crypto.randomUUID() : workerUrl.split("/").at(-1);

export class OutcomeStore {
  /** Whether the last write failed, so that a reload would lose outcomes. */
  hasUnsavedOutcomes = false;

  readonly #database = getDatabase();
  readonly #outcomes = new Map<string, string>();
  /** The length of every stored chunk, including those of other builds. */
  readonly #chunkLengths = new Map<string, number>();
  /** Chunks that other tabs have written since the last `loadOutcomes`. */
  readonly #changedChunkKeys = new Set<string>();
  #loading: Promise<void> | undefined;
  #ownChunkKey = createChunkKey();
  #pendingLines = "";
  #lastWrite: Promise<void> = Promise.resolve();

  constructor() {
    this.#database.subscribeToWrites((key) => {
      if (key.startsWith(CHUNK_KEY_PREFIX) && key !== this.#ownChunkKey) {
        this.#changedChunkKeys.add(key);
      }
    });
    addEventListener("pagehide", () => void this.flushWrites());
  }

  get isEmpty(): boolean {
    return this.#outcomes.size === 0;
  }

  /** Reads all chunks on the first call, and those that other tabs have changed on later calls. */
  loadOutcomes(): Promise<void> {
    this.#loading = this.#loading?.then(() => this.#readChangedChunks()) ?? this.#readAllChunks();
    return this.#loading;
  }

  getOutcome(battleKey: string): string | undefined {
    return this.#outcomes.get(battleKey);
  }

  /** Keeps `outcome` in memory, and queues it for `flushWrites`. */
  addOutcome(battleKey: string, outcome: string): void {
    this.#outcomes.set(battleKey, outcome);
    this.#pendingLines += `${battleKey} ${outcome}\n`;
  }

  /** Resolves when every added outcome has been committed, or its write has failed. */
  flushWrites(): Promise<void> {
    if (this.#pendingLines !== "") this.#lastWrite = this.#appendLines(this.#pendingLines);
    this.#pendingLines = "";
    return this.#lastWrite;
  }

  async #appendLines(lines: string): Promise<void> {
    if ((this.#chunkLengths.get(this.#ownChunkKey) ?? 0) >= MAX_CHUNK_CHARS) {
      this.#ownChunkKey = createChunkKey();
    }
    const chunkKey = this.#ownChunkKey;
    this.#chunkLengths.set(chunkKey, (this.#chunkLengths.get(chunkKey) ?? 0) + lines.length);
    this.#deleteOldestChunks();
    this.#database.requestPersistence();
    const isCommitted = await this.#database.updateValue(
      chunkKey,
      (chunk) => `${chunk ?? ""}${lines}`,
    );
    this.hasUnsavedOutcomes = !isCommitted;
  }

  #deleteOldestChunks(): void {
    let totalLength = 0;
    for (const chunkKey of [...this.#chunkLengths.keys()].sort().reverse()) {
      totalLength += this.#chunkLengths.get(chunkKey) ?? 0;
      if (totalLength <= MAX_STORED_CHARS || chunkKey === this.#ownChunkKey) continue;
      this.#chunkLengths.delete(chunkKey);
      void this.#database.updateValue(chunkKey, () => undefined);
    }
  }

  async #readAllChunks(): Promise<void> {
    for (const [chunkKey, chunk] of await this.#database.listValues(CHUNK_KEY_PREFIX)) {
      this.#indexChunk(chunkKey, chunk);
      await waitForNextTask();
    }
  }

  async #readChangedChunks(): Promise<void> {
    for (const chunkKey of [...this.#changedChunkKeys]) {
      this.#changedChunkKeys.delete(chunkKey);
      this.#indexChunk(chunkKey, await this.#database.getValue(chunkKey));
    }
  }

  #indexChunk(chunkKey: string, chunk: Json | undefined): void {
    if (typeof chunk !== "string") {
      this.#chunkLengths.delete(chunkKey);
      return;
    }
    this.#chunkLengths.set(chunkKey, chunk.length);
    if (!chunkKey.endsWith(`/${BUILD_ID}`)) return;
    for (const line of chunk.split("\n")) {
      const separatorIndex = line.indexOf(" ");
      if (separatorIndex < 0) continue;
      this.#outcomes.set(line.slice(0, separatorIndex), line.slice(separatorIndex + 1));
    }
  }
}

/** Chunk keys sort by creation time. */
function createChunkKey(): string {
  const [nonce] = crypto.getRandomValues(new Uint32Array(1));
  return `${CHUNK_KEY_PREFIX}${new Date().toISOString()}/${nonce}/${BUILD_ID}`;
}
