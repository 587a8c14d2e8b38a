/** Names for saved files. */

/** At 4 bytes per code point, the name and its extension fit a file system's limit of 255 bytes. */
const MAX_LABEL_CODE_POINTS = 48;

/**
 * Returns `label`, `details` and a checksum of `content`, joined by hyphens, then `extension`.
 *
 * A browser renames a download whose name is taken, and markup or a command that quotes the name
 * would then refer to the older file. The checksum gives different contents different names.
 * The name has only characters that wikis and file systems accept; a long `label` is truncated.
 */
export function createFileName({ label, details = [], content, extension }: FileNameParts): string {
  const shortLabel = [...label].slice(0, MAX_LABEL_CODE_POINTS).join("");
  const stem = [shortLabel, ...details, computeChecksum(content)].join("-");
  return `${stem.match(/[\p{L}\p{N}]+/gu)?.join("-")}.${extension}`;
}

export interface FileNameParts {
  label: string;
  details?: string[];
  /** The file's text, or text that determines it. */
  content: string;
  extension: string;
}

/** 32-bit FNV-1a, in hexadecimal. `crypto.subtle` is asynchronous and absent from plain HTTP pages. */
function computeChecksum(text: string): string {
  const hash = new TextEncoder()
    .encode(text)
    .reduce((state, byte) => Math.imul(state ^ byte, 0x01000193), 0x811c9dc5);
  return (hash >>> 0).toString(16).padStart(8, "0");
}
