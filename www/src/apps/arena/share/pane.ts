/**
 * The base class of the Share dialog's panes: battle descriptions, and copying and saving with a
 * status message.
 */

import { html, type TemplateResult } from "lit";
import { state } from "lit/decorators.js";
import { Copy, Download } from "lucide";
import type { Moment } from "#types";
import { createFileName, type FileNameParts } from "../../../shared/file-name.ts";
import type { Store } from "../../../shared/store.ts";
import { BaseElement } from "../../../ui/element.ts";
import { saveFile } from "../../../ui/files.ts";
import { copyInputText } from "../../../ui/link-box.ts";
import { type ButtonOptions, renderButton, renderIconButton } from "../../../ui/widgets.ts";
import type { ArenaState } from "../state/arena-state.ts";
import type { ShareSettings } from "./share-settings.ts";

type ContentFactory = () => string | Promise<string | Blob>;

export abstract class SharePane extends BaseElement {
  @state() protected statusMessage = "";
  /** The names of the files whose content is being created. */
  readonly #pendingFileNames = new Set<string>();

  constructor(
    protected readonly app: ArenaState,
    protected readonly settings: Store<ShareSettings>,
  ) {
    super([app.player, app.historyPrefetcher, settings]);
  }

  /** Skips the intermediate turns of a seek, which must not be shared. */
  protected override shouldUpdate(): boolean {
    return !this.app.player.progress;
  }

  protected describeMoment({ round, turn }: Moment): string {
    return `${this.#getBotNames().join(" v ")}, round ${round}, turn ${turn}`;
  }

  /** Returns a file name that starts with the battle's bots. */
  protected createFileName(parts: Omit<FileNameParts, "label">): string {
    const botNames = this.#getBotNames();
    const title = botNames.length > 2 ? "melee" : botNames.join("-v-");
    return createFileName({ label: `wavebreak-${title}`, ...parts });
  }

  protected renderCodeBox(label: string, text: string, rowCount: number): TemplateResult {
    const id = `share-${label.replaceAll(" ", "-")}`;
    return html`<div class="code">
      <label for=${id}>${label}</label>
      ${renderIconButton(`Copy the ${label}`, Copy, () => void this.copyToClipboard(id))}
      <textarea id=${id} rows=${rowCount} readonly spellcheck="false" .value=${text}></textarea>
    </div>`;
  }

  protected renderFooter(buttons: unknown): TemplateResult {
    return html`<footer><p role="status">${this.statusMessage}</p>${buttons}</footer>`;
  }

  protected async copyToClipboard(id: string): Promise<void> {
    this.statusMessage = await copyInputText(id);
  }

  /** A press while `createContent` is still running has no effect. */
  protected renderSaveButton(
    label: string,
    fileName: string,
    createContent: ContentFactory,
    options: ButtonOptions,
  ): TemplateResult {
    const handleSave = () => void this.#saveFile(fileName, createContent);
    return renderButton(label, handleSave, { icon: Download, singleClick: true, ...options });
  }

  async #saveFile(fileName: string, createContent: ContentFactory): Promise<void> {
    if (this.#pendingFileNames.has(fileName)) return;
    this.#pendingFileNames.add(fileName);
    try {
      saveFile(fileName, await createContent());
      this.statusMessage = `Saved ${fileName}.`;
    } catch (error) {
      this.statusMessage = `Nothing was saved. ${(error as Error).message}`;
    } finally {
      this.#pendingFileNames.delete(fileName);
    }
  }

  #getBotNames(): string[] {
    return this.app.player.battle.bots().map(({ name }) => name);
  }
}
