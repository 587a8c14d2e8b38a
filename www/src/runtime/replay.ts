/** Reads and writes replay files without blocking the thread. A figure must not import this. */

import { DocumentParser, ReplayRecorder, type Setup } from "#bindings";
import {
  getMaxBatchSize,
  runTimeSlice,
  SLICE_MS,
  waitForNextTask,
} from "../shared/tasks/scheduler.ts";
import { catchSetupError, type SetupError, wrapWasmErrors } from "./setup.ts";

/**
 * Parses a setup, link, replay or recording from the text in `chunks`. Returns a `SetupError` for
 * invalid input, and `undefined` if `signal` aborts.
 */
export async function readDocument(
  chunks: readonly string[],
  signal: AbortSignal,
  onProgress?: (fraction: number) => void,
): Promise<Setup | SetupError | undefined> {
  const parser = new DocumentParser(chunks.reduce((sum, { length }) => sum + length, 0));
  let chunkIndex = 0;
  let result: Setup | SetupError | undefined;
  const runReadStep = () => {
    const chunk = chunks[chunkIndex++];
    if (chunk !== undefined) parser.appendChunk(chunk);
    else result = catchSetupError(() => wrapWasmErrors(() => parser.parseNext()));
    return result !== undefined;
  };
  try {
    while (result === undefined) {
      await waitForNextTask();
      if (signal.aborted) return undefined;
      if (!runTimeSlice(runReadStep)) onProgress?.(parser.getProgress());
    }
    return result;
  } finally {
    parser.free();
  }
}

/**
 * Simulates the entire battle of `setup`, and returns its replay, which is gzipped incrementally.
 */
export async function recordReplay(
  setup: Setup,
  signal: AbortSignal,
  onRound: (round: number) => void,
): Promise<Blob> {
  const recorder = new ReplayRecorder(setup);
  const maxBatchSize = getMaxBatchSize(setup.hasScripts());
  const encoder = new TextEncoder();
  const chunks = new ReadableStream<BufferSource>({
    async pull(controller) {
      await waitForNextTask();
      if (signal.aborted) throw new Error("The recording was stopped.");
      const recordBatch = (turnCount: number) => {
        const chunk = recorder.recordTurns(turnCount);
        if (chunk !== undefined) controller.enqueue(encoder.encode(chunk));
        return chunk === undefined;
      };
      const isDone = runTimeSlice(recordBatch, SLICE_MS, maxBatchSize);
      onRound(recorder.getRound());
      if (isDone) controller.close();
    },
  });
  const parts: BlobPart[] = [];
  try {
    const sink = new WritableStream({ write: (part) => void parts.push(part) });
    await chunks.pipeThrough(new CompressionStream("gzip")).pipeTo(sink);
    return new Blob(parts, { type: "application/gzip" });
  } finally {
    recorder.free();
  }
}
