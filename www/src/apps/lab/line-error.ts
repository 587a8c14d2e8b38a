/** Shows the line that an error refers to, and selects it in a text area. */

import { html, type TemplateResult } from "lit";
import type { SetupError } from "../../runtime/setup.ts";

const MAX_EXCERPT_LENGTH = 200;

export interface TextInput {
  text: string;
  /** The file name, or an empty string for pasted text. */
  file: string;
}

export interface ErrorLine {
  /** The file name, or an empty string for pasted text. */
  file: string;
  /** 1-based. */
  lineNumber: number;
  excerpt: string;
}

/** Returns `undefined` unless `error.place` starts with "line N" or "FILE: line N". */
export function findErrorLine({ place }: SetupError, sources: TextInput[]): ErrorLine | undefined {
  const namedSource = sources.find(({ file }) => file && place.startsWith(`${file}: `));
  const source = namedSource ?? sources[0];
  const position = namedSource ? place.slice(`${namedSource.file}: `.length) : place;
  const lineNumber = Number(/^line (\d+)/.exec(position)?.[1]);
  const line = source?.text.split(/\r\n?|\n/)[lineNumber - 1]?.trim();
  if (!source || !line) return undefined;
  return { file: source.file, lineNumber, excerpt: line.slice(0, MAX_EXCERPT_LENGTH) };
}

/** Renders an error with its line. A click calls `handlePress`, unless the line is in a file. */
export function renderLineError(
  { place, cause, fix }: SetupError,
  { file, lineNumber, excerpt }: ErrorLine,
  handlePress: () => void,
): TemplateResult {
  const code = html`<code>${excerpt}</code>`;
  return html`<div class="notice line-error" role="alert" @click=${file ? undefined : handlePress}>
    <p><b>${place}:</b> ${cause} <span>${fix}</span></p>
    ${file ? code : html`<button type="button" title="Select line ${lineNumber}">${code}</button>`}
  </div>`;
}

/** Focuses `textArea`, which must not wrap, and selects and centers the line at `lineNumber`. */
export function selectLine(textArea: HTMLTextAreaElement, lineNumber: number): void {
  const lines = textArea.value.split("\n");
  const start = lines.slice(0, lineNumber - 1).reduce((sum, line) => sum + line.length + 1, 0);
  textArea.setSelectionRange(start, start + (lines[lineNumber - 1]?.length ?? 0), "backward");
  textArea.focus();
  const lineCenter = (textArea.scrollHeight * (lineNumber - 0.5)) / lines.length;
  textArea.scrollTo(0, lineCenter - textArea.clientHeight / 2);
  textArea.scrollIntoView({ block: "nearest" });
}
