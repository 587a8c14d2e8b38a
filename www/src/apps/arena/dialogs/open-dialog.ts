/** The dialog that opens a pasted link from any host, a setup as JSON, or a file. */

import { html, nothing, type TemplateResult } from "lit";
import { customElement, state } from "lit/decorators.js";
import { FolderOpen } from "lucide";
import { SetupError } from "../../../runtime/setup.ts";
import { waitForNextTask } from "../../../shared/tasks/scheduler.ts";
import { renderErrorNotice } from "../../../ui/controls/form.ts";
import { Dialog } from "../../../ui/dialog.ts";
import { chooseFile, readTextChunks } from "../../../ui/files.ts";
import { getEventInput, renderButton } from "../../../ui/widgets.ts";
import type { ArenaState } from "../state/arena-state.ts";

/** The limit on the decompressed size. A duel of 35 rounds takes about 15 MB. */
const MAX_REPLAY_MB = 256;

@customElement("wb-open-dialog")
export class OpenDialog extends Dialog {
  protected readonly heading = "Open a battle";
  @state() private error: SetupError | undefined;
  /** From 0 to 1 while a long read is in progress. */
  @state() private progress: number | undefined;
  #text = "";
  #readController = new AbortController();

  constructor(private readonly app: ArenaState) {
    super();
  }

  protected override handleOpened(): void {
    [this.error, this.progress] = [undefined, undefined];
    this.querySelector("textarea")?.select();
  }

  protected override handleClosed(): void {
    this.#readController.abort();
  }

  async #openBattle(text: string[] | Promise<string[] | SetupError>): Promise<void> {
    this.#readController.abort();
    this.#readController = new AbortController();
    const { signal } = this.#readController;
    const onProgress = (fraction: number) => {
      this.progress = fraction;
    };
    [this.error, this.progress] = [undefined, Array.isArray(text) ? undefined : 0];
    const chunks = await text;
    const source =
      chunks instanceof SetupError
        ? chunks
        : await this.app.setupStore.loadDocument(chunks, signal, onProgress);
    if (signal.aborted || !source) return;
    this.progress = undefined;
    this.error = source instanceof SetupError ? source : this.app.openBattle(source);
    // Closing the dialog restyles the entire page, so it gets a separate task.
    await waitForNextTask();
    if (!this.error) this.closeDialog();
  }

  protected renderBody(): TemplateResult {
    const openFile = (file: File) => void this.#openBattle(readTextChunks(file, MAX_REPLAY_MB));
    const handleInput = (event: Event) => {
      this.#text = getEventInput(event).value;
    };
    return html`
      <label for="pasted">Paste a link from any copy of Wavebreak, or a setup as JSON.</label>
      <textarea
        id="pasted"
        rows="5"
        spellcheck="false"
        placeholder='{"bots": ["walls", "spinner"]}'
        .value=${this.#text}
        @input=${handleInput}
      ></textarea>
      ${this.error ? renderErrorNotice(this.error) : nothing}
      ${this.progress === undefined ? nothing : html`<progress aria-label="Reading the file" value=${this.progress}></progress>`}
      <footer>
        ${renderButton("Setup or replay file", () => chooseFile(openFile), { icon: FolderOpen, variant: "outlined" })}
        ${renderButton("Open battle", () => void this.#openBattle([this.#text]), { variant: "primary" })}
      </footer>
    `;
  }
}
