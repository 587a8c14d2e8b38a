/**
 * The text that the guest sends to the host: a script's log lines, or the labels that it draws.
 *
 * Invariant: every line ends with a newline and contains no other.
 */

const MAX_LINE_LENGTH = 200;

/** The text's length, followed by its UTF-16 code units. The host resets it after each call. */
const text = new Uint16Array(4096);
let isLogEnabled = true;

/** The memory that the host reads. */
export const textBuffer = text.buffer;

/** Appends `line`. Returns `false` if it exceeds the remaining capacity of this call. */
export function writeLine(line: string): boolean {
  const start = text[0] as number;
  const terminatedLine = `${line.slice(0, MAX_LINE_LENGTH).replaceAll("\n", " ")}\n`;
  if (start + terminatedLine.length >= text.length) return false;
  for (let index = 0; index < terminatedLine.length; index++)
    text[start + index + 1] = terminatedLine.charCodeAt(index);
  text[0] = start + terminatedLine.length;
  return true;
}

/** Formats `value` for a log line or an error message. */
export function formatValue(value: unknown): string {
  const isData = typeof value === "object" && !(value instanceof Error);
  return isData ? JSON.stringify(value) : String(value);
}

/** The script API's `log`, `console.log` and `out.println`. */
export function println(...values: unknown[]): void {
  if (isLogEnabled) writeLine(values.map(formatValue).join(" "));
}

/** Makes `println` do nothing for the rest of this VM's lifetime. */
export function disableLog(): void {
  isLogEnabled = false;
}
