/** The My bots dialog: the saved bots and their records, the trash, and import and export. */

import { html, nothing, type TemplateResult } from "lit";
import { customElement, state } from "lit/decorators.js";
import { repeat } from "lit/directives/repeat.js";
import { styleMap } from "lit/directives/style-map.js";
import { ArchiveRestore, Download, Plus, Trash, Upload } from "lucide";
import type { TrashEntry } from "../../../features/saved-bots/actions.ts";
import { parseBotFile, serializeBotFile } from "../../../features/saved-bots/bot-file.ts";
import type { Pairing, SavedBot } from "../../../features/saved-bots/saved-bot.ts";
import type { ImportResult } from "../../../features/saved-bots/saved-bot-store.ts";
import { MAX_BOTS } from "../../../runtime/schema/schema-fields.ts";
import { catchSetupError, SetupError } from "../../../runtime/setup.ts";
import { formatCount, formatInteger, formatPercent } from "../../../shared/format.ts";
import { getDatabase } from "../../../shared/storage/database.ts";
import { renderErrorNotice } from "../../../ui/controls/form.ts";
import { Dialog } from "../../../ui/dialog.ts";
import { chooseTextFile, saveFile } from "../../../ui/files.ts";
import { type Markup, renderButton, renderIconButton } from "../../../ui/widgets.ts";
import { formatStorageError } from "../banners.ts";
import type { ArenaState } from "../state/arena-state.ts";
import { applySavedBot } from "../state/bot-actions.ts";

const TIMESTAMP_FORMAT = new Intl.DateTimeFormat(undefined, {
  dateStyle: "medium",
  timeStyle: "short",
});

@customElement("wb-saved-bots")
export class SavedBotsDialog extends Dialog {
  protected readonly heading = "My bots";
  /** The result of the last action in this dialog. */
  @state() private statusMessage: Markup = nothing;

  constructor(private readonly app: ArenaState) {
    super([app.savedBots, getDatabase()]);
  }

  protected override handleOpened(): void {
    this.statusMessage = nothing;
  }

  protected renderBody(): TemplateResult {
    const { bots } = this.app.savedBots;
    const { storageError } = getDatabase();
    const emptyMessage = html`<p class="empty">
      No bots yet. Give a bot a name and press the bookmark on its card. It is then kept in this
      browser, with its record in each battle that you play to the end.
    </p>`;
    const entries = repeat(
      bots,
      ({ bot }) => bot.name,
      (savedBot) => this.#renderEntry(savedBot),
    );
    const exportAll = () => saveFile("wavebreak-bots.json", serializeBotFile(bots));
    return html`
      ${storageError ? html`<p class="notice info">${formatStorageError(storageError)}</p>` : nothing}
      ${bots.length > 0 ? html`<ul class="saved-bot-list">${entries}</ul>` : emptyMessage}
      <div aria-live="polite">${this.statusMessage}</div>
      ${this.#renderTrash()} ${this.#renderUnreadableTexts()}
      <footer>
        ${renderButton("Import", () => this.#importBots(), { icon: Upload, variant: "outlined" })}
        ${renderButton("Export all", exportAll, { icon: Download, variant: "outlined", disabled: bots.length === 0 })}
      </footer>
    `;
  }

  #renderEntry(savedBot: SavedBot): TemplateResult {
    const { app } = this;
    const { name, preset, color } = savedBot.bot;
    const createUseHandler = (index?: number) => () => {
      this.closeDialog();
      applySavedBot(app, savedBot, index);
    };
    const playButtons = app.view.value.cards.map((index) =>
      renderButton(`Play as ${app.player.battle.bots()[index]?.letter}`, createUseHandler(index), {
        variant: "outlined",
        singleClick: true,
      }),
    );
    const deleteBot = () => {
      const trashId = app.savedBots.deleteBot(String(name));
      this.#offerUndo(`Deleted ${name}.`, () => this.#restoreBot(trashId));
    };
    const swatch = typeof color === "string" && /^#[\da-f]{6}$/i.test(color) ? color : undefined;
    return html`<li>
      <header>
        <i style=${styleMap({ background: swatch })}></i>
        <h3>${name} <small>${preset ? `from ${preset}` : "built from parts"}</small></h3>
        ${playButtons}
        ${renderIconButton(`Add ${name} to the battle`, Plus, createUseHandler(), { disabled: app.bots.length >= MAX_BOTS, singleClick: true })}
        ${renderIconButton(`Export ${name}`, Download, () => saveFile(`${name}.json`, serializeBotFile([savedBot])))}
        ${renderIconButton(`Delete ${name}`, Trash, deleteBot, { singleClick: true })}
      </header>
      ${renderRecord(savedBot.record)}
    </li>`;
  }

  #renderTrash(): Markup {
    const { trash } = this.app.savedBots.value;
    if (trash.length === 0) return nothing;
    const entries = repeat(
      trash,
      ({ id }) => id,
      (entry) => this.#renderTrashEntry(entry),
    );
    return html`<details class="trash">
      <summary>Deleted and replaced bots (${formatInteger(trash.length)})</summary>
      <ul>${entries}</ul>
    </details>`;
  }

  #renderTrashEntry(entry: TrashEntry): TemplateResult {
    const { id, reason, timestampMs, saved: savedBot } = entry;
    const { name, preset } = savedBot.bot;
    const battleCount = savedBot.record.reduce((sum, { battles }) => sum + battles, 0);
    const details = [
      timestampMs === null ? reason : `${reason} ${TIMESTAMP_FORMAT.format(timestampMs)}`,
      preset ? `from ${preset}` : "built from parts",
      formatCount(battleCount, "battle"),
    ];
    const eraseEntry = () =>
      this.#offerUndo(`Erased ${name}.`, this.app.savedBots.eraseTrashEntry(entry));
    return html`<li>
      <p><b>${name}</b> <small>${details.join(" · ")}</small></p>
      ${renderIconButton(`Restore ${name}`, ArchiveRestore, () => this.#restoreBot(id), { singleClick: true })}
      ${renderIconButton(`Erase ${name} permanently`, Trash, eraseEntry, { singleClick: true })}
    </li>`;
  }

  #renderUnreadableTexts(): TemplateResult[] {
    return this.app.savedBots.value.unreadableTexts.map(
      (text) => html`<p class="notice info banner">
        This browser holds saved bots in a format that cannot be read.
        ${renderButton("Download the data", () => saveFile("wavebreak-unreadable-bots.txt", text), { variant: "outlined" })}
      </p>`,
    );
  }

  #restoreBot(trashId: string): void {
    const { savedBots } = this.app;
    const oldName = savedBots.findTrashEntry(trashId)?.saved.bot.name;
    const name = savedBots.restoreBot(trashId);
    const suffix = name === oldName ? "" : ` as ${name}, because another bot has its name`;
    this.statusMessage = name
      ? html`<p class="notice info">Restored ${oldName}${suffix}.</p>`
      : nothing;
  }

  #offerUndo(message: string, undoAction: () => void): void {
    const handleClick = () => {
      this.statusMessage = nothing;
      undoAction();
    };
    this.statusMessage = html`<p class="notice info banner">
      ${message} ${renderButton("Put it back", handleClick, { variant: "outlined", singleClick: true })}
    </p>`;
  }

  #importBots(): void {
    const importText = async (text: string) => {
      const bots = catchSetupError(() => parseBotFile(text));
      if (bots instanceof SetupError) {
        this.statusMessage = renderErrorNotice(bots);
        return;
      }
      const result = await this.app.savedBots.importBots(bots);
      this.statusMessage = html`<p class="notice info">${formatImportResult(result)}</p>`;
    };
    chooseTextFile(importText, (reason) => {
      this.statusMessage = html`<p class="notice" role="alert">${reason}</p>`;
    });
  }
}

function formatImportResult(result: ImportResult): string {
  const { isCommitted, addedCount, numberedNames, replacedCount, unchangedCount } = result;
  const sentences = [
    addedCount > 0 && `Imported ${formatCount(addedCount, "bot")}.`,
    numberedNames.length > 0 && `Numbered because the name is taken: ${numberedNames.join(", ")}.`,
    replacedCount > 0 && `Updated the record of ${formatCount(replacedCount, "bot")}.`,
    unchangedCount > 0 && `Skipped ${formatCount(unchangedCount, "bot")} that you already have.`,
    !isCommitted && addedCount + replacedCount > 0 && "The change is in this tab only.",
  ];
  return sentences.filter(Boolean).join(" ") || "The file has no bots.";
}

function renderRecord(pairings: readonly Pairing[]): TemplateResult {
  if (pairings.length === 0) return html`<p>No record yet: play a battle with it to the end.</p>`;
  const renderRow = ({
    opponent,
    battles,
    wins,
    losses,
    shares: scoreShareSum,
  }: Pairing) => html`<tr>
    <th scope="row">${opponent}</th>
    ${[battles, wins, losses].map((count) => html`<td>${formatInteger(count)}</td>`)}
    <td>${formatPercent(scoreShareSum / battles / 100)}</td>
  </tr>`;
  const headings = ["Against", "Battles", "Won", "Lost", "Score share"];
  return html`<table>
    <thead><tr>${headings.map((heading) => html`<th scope="col">${heading}</th>`)}</tr></thead>
    <tbody>${pairings.map(renderRow)}</tbody>
  </table>`;
}
