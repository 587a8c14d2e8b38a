/** Loads the lab's wasm bundle, and wraps its exports so that they throw a `SetupError`. */

import init, * as wasm from "#lab-bindings";
import type { BotMetadata, JobKind } from "#types";
import { catchSetupError, wrapWasmErrors } from "../../runtime/setup.ts";
import type { Json, JsonObject } from "../../shared/json-path.ts";
import { runTimeSlice, waitForNextTask } from "../../shared/tasks/scheduler.ts";

export async function loadLab(): Promise<void> {
  await init({ module_or_path: wasm.getWasmUrl() });
}

/** Parses a job from JSON or a link. The caller must free the job. */
export function readJob(text: string): wasm.Job {
  return wrapWasmErrors(() => new wasm.Job(text));
}

/** Parses a job, passes it to `callback` and frees it. */
export function withJob<T>(text: string, callback: (job: wasm.Job) => T): T {
  const job = readJob(text);
  try {
    return wrapWasmErrors(() => callback(job));
  } finally {
    job.free();
  }
}

export function resolveSettings(kind: JobKind, input: Json): JsonObject {
  return wrapWasmErrors(() => wasm.resolveJobSettings(kind, JSON.stringify(input)));
}

/** Keyed by both the input object and the resolved object of each bot. Bots are never mutated. */
const metadataCache = new WeakMap<object, BotMetadata>();

export function describeBot(bot: Json): BotMetadata {
  const key = typeof bot === "object" ? bot : null;
  const cachedMetadata = key && metadataCache.get(key);
  if (cachedMetadata) return cachedMetadata;
  const metadata = wrapWasmErrors(() => wasm.describeBot(JSON.stringify(bot)));
  metadataCache.set(metadata.resolved, metadata).set(key ?? metadata.resolved, metadata);
  return metadata;
}

/** Fills the cache of `describeBot` for `bots`, in time slices. */
export async function prefetchBotMetadata(bots: readonly Json[]): Promise<void> {
  const remainingBots = [...bots];
  const describeNextBot = () => {
    const bot = remainingBots.pop();
    // Errors are ignored here, because the next `describeBot` call throws them again.
    if (bot !== undefined) catchSetupError(() => describeBot(bot));
    return bot === undefined;
  };
  do await waitForNextTask();
  while (!runTimeSlice(describeNextBot));
}

export function readBots(text: string): JsonObject[] {
  return wrapWasmErrors(() => wasm.parseBots(text));
}

export function readBattle(link: string): JsonObject[] {
  return wrapWasmErrors(() => wasm.parseBattleBots(link));
}

/** Returns the job keys that an `.rrc` file sets. The file may refer to the bots in `namedBots`. */
export function readChallenge(text: string, namedBots: JsonObject): JsonObject {
  return wrapWasmErrors(() => wasm.parseChallenge(text, JSON.stringify(namedBots)));
}
