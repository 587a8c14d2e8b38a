/** Saves and reads local files, without a server. */

import { createSetupError, SetupError } from "../runtime/setup.ts";
import { suppressRepeatedPresses } from "./widgets.ts";

/** Starts a download. A double click on the calling button starts only one. */
export function saveFile(name: string, content: string | Blob): void {
  suppressRepeatedPresses();
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  link.download = name.replaceAll(/[^\p{L}\p{N}.-]+/gu, "-");
  document.body.append(link);
  link.click();
  link.remove();
  setTimeout(() => URL.revokeObjectURL(link.href), 10_000);
}

const MAX_TEXT_FILE_MB = 8;

/** Stays in the document: iOS sends no `change` event to a detached file input. */
let fileInput: HTMLInputElement | undefined;

/** Opens the file chooser, and calls `onSelect` unless the user cancels it. */
export function chooseFile(onSelect: (file: File) => void): void {
  suppressRepeatedPresses();
  fileInput ??= Object.assign(document.createElement("input"), { type: "file", hidden: true });
  const input = fileInput;
  if (!input.isConnected) document.body.append(input);
  // Selecting the previous file again would otherwise send no `change` event.
  input.value = "";
  input.onchange = () => input.files?.[0] && onSelect(input.files[0]);
  input.click();
}

/**
 * Opens the file chooser, and passes the file's text to `onText`, or an error message to `onError`.
 */
export function chooseTextFile(
  onText: (text: string) => void,
  onError: (reason: string) => void,
): void {
  chooseFile(async (file) => {
    const text = await readFileText(file);
    if (text instanceof SetupError) onError(`${text.place}: ${text.cause} ${text.fix}`);
    else onText(text);
  });
}

export async function readFileText(file: File): Promise<string | SetupError> {
  const chunks = await readTextChunks(file, MAX_TEXT_FILE_MB);
  return chunks instanceof SetupError ? chunks : chunks.join("");
}

/**
 * Returns the text of `file`, which may be gzipped or plain, in UTF-8 or UTF-16. Returns a
 * `SetupError` as soon as the decompressed text exceeds `maxSizeMb`.
 */
export async function readTextChunks(
  file: File,
  maxSizeMb: number,
): Promise<string[] | SetupError> {
  try {
    const [firstByte, secondByte] = new Uint8Array(await file.slice(0, 2).arrayBuffer());
    const isGzip = firstByte === 0x1f && secondByte === 0x8b;
    const bytes = isGzip
      ? createChunkedStream(file).pipeThrough(new DecompressionStream("gzip"))
      : file.stream();
    // Windows tools save UTF-16 with a byte order mark.
    const encoding = firstByte === 0xff ? "utf-16le" : firstByte === 0xfe ? "utf-16be" : "utf-8";
    const reader = bytes.pipeThrough(new TextDecoderStream(encoding, { fatal: true })).getReader();
    const chunks: string[] = [];
    let length = 0;
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      chunks.push(chunk.value);
      length += chunk.value.length;
      if (length <= maxSizeMb << 20) continue;
      void reader.cancel();
      return createSetupError(
        file.name,
        `its size exceeds the limit of ${maxSizeMb} MB.`,
        "Check that you selected the correct file.",
      );
    }
    return chunks;
  } catch {
    const fix =
      "Check that you selected the correct file and that it is not truncated, and save it as UTF-8.";
    return createSetupError(file.name, "it could not be read as text.", fix);
  }
}

/**
 * Streams `file` in small chunks. `File.stream` yields megabytes at a time, and each chunk is
 * decompressed in one task.
 */
function createChunkedStream(file: File): ReadableStream<BufferSource> {
  const CHUNK_BYTES = 64 << 10;
  let offset = 0;
  return new ReadableStream({
    async pull(controller) {
      if (offset >= file.size) return controller.close();
      controller.enqueue(await file.slice(offset, offset + CHUNK_BYTES).arrayBuffer());
      offset += CHUNK_BYTES;
    },
  });
}
