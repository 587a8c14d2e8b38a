/**
 * A dialog that accepts pasted text and files, with an optional live preview.
 *
 * Invariant: input is kept until it is accepted, even if the dialog is closed or the tab navigates.
 */

import { html, nothing, type TemplateResult } from "lit";
import { customElement, query, state } from "lit/decorators.js";
import { live } from "lit/directives/live.js";
import { FileUp, X } from "lucide";
import { SetupError } from "../../runtime/setup.ts";
import { asList, asObject } from "../../shared/json-path.ts";
import { readTabValue, writeTabValue } from "../../shared/storage/tab-storage.ts";
import { renderErrorNotice } from "../../ui/controls/form.ts";
import { Dialog } from "../../ui/dialog.ts";
import { readFileText } from "../../ui/files.ts";
import { getEventInput, type Markup, renderButton, renderIconButton } from "../../ui/widgets.ts";
import { findErrorLine, renderLineError, selectLine, type TextInput } from "./line-error.ts";

export interface TextPreview {
  content: Markup;
  errors: SetupError[];
  /** Whether chosen files wait for confirmation. Otherwise they are submitted at once. */
  needsReview: boolean;
}

export interface TextDialogOptions {
  /** Also the key under which the dialog's input is retained. */
  heading: string;
  help: string;
  action: string;
  /** If set, the dialog accepts text and several files together. */
  createPreview?(sources: TextInput[]): TextPreview;
  onSubmit(sources: TextInput[]): SetupError | undefined | Promise<SetupError | undefined>;
}

interface DialogInput {
  text: string;
  /** Files that wait for confirmation. */
  files: TextInput[];
}

const PREVIEW_DELAY_MS = 200;
const MAX_ERROR_COUNT = 3;
/** The `sessionStorage` key prefix, followed by the dialog's heading, of a `DialogInput`. */
const INPUT_KEY_PREFIX = "lab.text-input.";

@customElement("wb-lab-text")
export class TextDialog extends Dialog {
  protected heading = "";
  @query("input") private fileInput!: HTMLInputElement;
  @query("textarea") private textArea!: HTMLTextAreaElement | null;
  @state() private errors: SetupError[] = [];
  @state() private preview: TextPreview | undefined;
  readonly #inputs = new Map<string, DialogInput>();
  #input: DialogInput = { text: "", files: [] };
  /** The sources that `errors` refer to. */
  #checkedSources: TextInput[] = [];
  #options: TextDialogOptions | undefined;
  #previewTimer: number | undefined;
  #isSubmitting = false;

  showPrompt(options: TextDialogOptions): void {
    this.#options = options;
    this.heading = options.heading;
    this.#input = this.#inputs.get(options.heading) ?? loadInput(options.heading);
    this.#inputs.set(options.heading, this.#input);
    this.#updatePreview();
    this.showDialog();
  }

  protected renderBody(): TemplateResult {
    const { help = "", action = "", createPreview } = this.#options ?? {};
    const { text, files } = this.#input;
    const hiddenErrors = this.errors.slice(MAX_ERROR_COUNT);
    const handleInput = (event: Event) => {
      this.#input.text = getEventInput(event).value;
      saveInput(this.heading, this.#input);
      clearTimeout(this.#previewTimer);
      this.#previewTimer = window.setTimeout(() => this.#updatePreview(), PREVIEW_DELAY_MS);
    };
    return html`
      <label for="lab-text">${help}</label>
      <textarea
        id="lab-text"
        rows=${createPreview ? 7 : 9}
        wrap="off"
        spellcheck="false"
        .value=${live(text)}
        @input=${handleInput}
      ></textarea>
      ${files.length > 0 ? html`<ul class="chips" aria-label="Files">${files.map((file) => this.#renderFile(file))}</ul>` : nothing}
      ${this.errors.slice(0, MAX_ERROR_COUNT).map((error) => this.#renderError(error))}
      ${hiddenErrors.length > 0 ? html`<p class="empty">More errors: ${hiddenErrors.length}, from ${hiddenErrors[0]?.place}.</p>` : nothing}
      ${this.preview?.content ?? nothing}
      <footer @mousedown=${preventRepeatedFocus}>
        <input
          type="file"
          hidden
          ?multiple=${createPreview !== undefined}
          @change=${(event: Event) => this.#readFiles(getEventInput(event))}
        />
        ${renderButton(createPreview ? "Choose files" : "Choose a file", () => this.fileInput.click(), { icon: FileUp, variant: "outlined" })}
        ${renderButton(action, () => this.#submitSources(this.#getSources()), { variant: "primary", singleClick: true })}
      </footer>
    `;
  }

  #renderError(error: SetupError): TemplateResult {
    const line = findErrorLine(error, this.#checkedSources);
    if (!line) return renderErrorNotice(error);
    return renderLineError(error, line, () => this.#selectErrorLine(error));
  }

  #selectErrorLine(error: SetupError | undefined): void {
    const line = error && findErrorLine(error, this.#checkedSources);
    if (line?.file === "" && this.textArea) selectLine(this.textArea, line.lineNumber);
  }

  #renderFile(source: TextInput): TemplateResult {
    const removeFile = () => {
      this.#input.files = this.#input.files.filter((file) => file !== source);
      saveInput(this.heading, this.#input);
      this.#updatePreview();
    };
    return html`<li>
      <span>${source.file}</span>
      ${renderIconButton(`Remove ${source.file}`, X, removeFile, { singleClick: true })}
    </li>`;
  }

  /** Blank text is included only if there is no file, so that submitting nothing is an error. */
  #getSources(): TextInput[] {
    const { text, files } = this.#input;
    return text.trim() || files.length === 0 ? [{ text, file: "" }, ...files] : files;
  }

  #updatePreview(): void {
    clearTimeout(this.#previewTimer);
    const { text, files } = this.#input;
    const isEmpty = !text.trim() && files.length === 0;
    this.#checkedSources = this.#getSources();
    this.preview = isEmpty ? undefined : this.#options?.createPreview?.(this.#checkedSources);
    this.errors = this.preview?.errors ?? [];
  }

  async #readFiles(fileInput: HTMLInputElement): Promise<void> {
    const files = [...(fileInput.files ?? [])];
    fileInput.value = "";
    const sources: TextInput[] = [];
    for (const file of files) {
      const text = await readFileText(file);
      if (text instanceof SetupError) {
        this.errors = [text];
        return;
      }
      sources.push({ text, file: file.name });
    }
    if (sources.length === 0) return;
    if (!this.#options?.createPreview) return this.#submitSources(sources);
    const input = this.#input;
    const hadInput = input.text.trim() !== "" || input.files.length > 0;
    // Choosing a file again, after correcting it, replaces its earlier content.
    const isReplaced = (existingFile: TextInput) =>
      sources.some(({ file }) => file === existingFile.file);
    input.files = [...input.files.filter((file) => !isReplaced(file)), ...sources];
    saveInput(this.heading, input);
    this.#updatePreview();
    if (!hadInput && !this.preview?.needsReview) await this.#submitSources(input.files);
  }

  async #submitSources(sources: TextInput[]): Promise<void> {
    if (this.#isSubmitting) return;
    this.#updatePreview();
    if (this.errors.length > 0) return this.#selectErrorLine(this.errors[0]);
    const { heading } = this;
    this.#isSubmitting = true;
    try {
      const error = await this.#options?.onSubmit(sources);
      this.#checkedSources = sources;
      this.errors = error ? [error] : [];
      if (error) return this.#selectErrorLine(error);
      if (this.#options?.createPreview || sources[0]?.file === "") {
        this.#inputs.delete(heading);
        writeTabValue(INPUT_KEY_PREFIX + heading, undefined);
      }
      this.closeDialog();
    } finally {
      this.#isSubmitting = false;
    }
  }
}

/** The second press of a double click would take the focus from a selected error line. */
function preventRepeatedFocus(event: MouseEvent): void {
  if (event.detail > 1) event.preventDefault();
}

function loadInput(heading: string): DialogInput {
  const { text, files = [] } = asObject(readTabValue(INPUT_KEY_PREFIX + heading) ?? null);
  return {
    text: typeof text === "string" ? text : "",
    files: asList(files)
      .map(asObject)
      .map(({ text, file }) => ({ text: String(text), file: String(file) })),
  };
}

/** If `input` exceeds the storage quota, stores its text alone, or else removes the outdated copy. */
function saveInput(heading: string, input: DialogInput): void {
  const key = INPUT_KEY_PREFIX + heading;
  if (writeTabValue(key, input) || writeTabValue(key, { text: input.text })) return;
  writeTabValue(key, undefined);
}
