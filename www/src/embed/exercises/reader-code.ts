/** Stores the code that a reader writes in a figure's editor, across tabs and visits. */

import { html } from "lit";
import type { ScriptBinding } from "../../features/editor/editor.ts";
import { formatCount } from "../../shared/format.ts";
import { asObject } from "../../shared/json-path.ts";
import { getDatabase } from "../../shared/storage/database.ts";
import { TabDocument } from "../../shared/storage/tab-document.ts";
import { readTabValue, writeTabValue } from "../../shared/storage/tab-storage.ts";
import { renderVersionMenu } from "../../ui/version-menu.ts";
import { renderButton } from "../../ui/widgets.ts";

const MAX_SUMMARY_LENGTH = 40;

export interface ReaderCode {
  code: TabDocument;
  access: Pick<ScriptBinding, "loadDraft" | "saveDraft" | "renderActions">;
}

/**
 * Opens the stored code. `documentId` identifies the page, the figure and the script.
 * `originalSource` is the author's source.
 */
export async function openReaderCode(
  documentId: string,
  originalSource: string,
  signal: AbortSignal,
): Promise<ReaderCode> {
  const code = await TabDocument.openDocument(`exercise ${documentId}`, signal);
  migrateTabDraft(`script ${documentId}`, code);
  const getText = () => code.currentVersion?.text ?? originalSource;
  const access: ReaderCode["access"] = {
    // A figure always starts with `originalSource`, so even applied code is a draft after a reload.
    loadDraft: () =>
      getText() === originalSource ? undefined : { text: getText(), baseSource: originalSource },
    saveDraft(_draft, text) {
      if (text === getText()) return;
      code.saveText(text);
      // The request can show a prompt, which a figure must not do in another site's page.
      if (new URL(import.meta.url).origin === location.origin) getDatabase().requestPersistence();
    },
    renderActions(replaceText) {
      const openText = (text: string) => {
        if (text !== getText()) code.keepVersion();
        replaceText(text);
      };
      const menu = renderVersionMenu(
        code.otherVersions.filter(({ text }) => text !== originalSource),
        ({ text }) => summarizeCode(text, getText()),
        ({ text }) => openText(text),
      );
      return html`${menu}${renderButton("Start again", () => openText(originalSource))}`;
    },
  };
  return { code, access };
}

/** Returns the first line of `text` that `currentText` lacks, or else the line count of `text`. */
function summarizeCode(text: string, currentText: string): string {
  const currentLines = new Set(currentText.split("\n"));
  const lines = text.split("\n");
  const distinctLine = lines.find((line) => line.trim() && !currentLines.has(line));
  return distinctLine?.trim().slice(0, MAX_SUMMARY_LENGTH) ?? formatCount(lines.length, "line");
}

/** Migrates the code that release 0.1.0 stored in `sessionStorage` under `key`. */
function migrateTabDraft(key: string, code: TabDocument): void {
  const { text } = asObject(readTabValue(key) ?? null);
  if (typeof text !== "string") return;
  code.keepVersion();
  code.saveText(text);
  writeTabValue(key, undefined);
}
