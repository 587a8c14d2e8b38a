/** The editor of a script in one of the job's bots. */

import { customElement } from "lit/decorators.js";
import { isScriptPath, LazyEditor } from "../../../features/editor/lazy-editor.ts";
import { createBattle } from "../../../runtime/battle.ts";
import { getValueAtPath } from "../../../shared/json-path.ts";
import { Dialog } from "../../../ui/dialog.ts";
import type { LabState } from "../state/lab.ts";

@customElement("wb-script-dialog")
export class ScriptDialog extends Dialog {
  protected readonly heading = "Script editor";
  readonly #lazyEditor = new LazyEditor(() => this.requestUpdate());
  #hasFocused = false;

  constructor(private readonly lab: LabState) {
    super([lab]);
    lab.addEventListener("change", () => {
      const { draft } = lab;
      if (draft.openScriptPath && isScriptPath(draft, draft.openScriptPath)) this.showDialog();
      else this.closeDialog();
    });
  }

  protected renderBody(): unknown {
    const { draft } = this.lab;
    const path = draft.openScriptPath;
    if (!path) return undefined;
    return this.#lazyEditor.renderEditor(draft, path, {
      bot: 0,
      createBattle,
      // The dry run's opponent is the default bot.
      getSetup: () => JSON.stringify({ bots: [getValueAtPath(draft.setup, path.slice(0, 2)), {}] }),
    });
  }

  protected override updated(changedProperties: Map<PropertyKey, unknown>): void {
    super.updated(changedProperties);
    if (!this.#hasFocused) this.#lazyEditor.editor?.focus();
    this.#hasFocused = this.#lazyEditor.editor !== undefined;
  }

  protected override handleClosed(): void {
    this.lab.draft.openScriptPath = undefined;
    this.#lazyEditor.editor?.flushEdit();
    this.#lazyEditor.closeEditor();
  }
}
