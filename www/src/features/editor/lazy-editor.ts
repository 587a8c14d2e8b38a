/** Holds the editor of a form's open script. The editor module is loaded on first use. */

import { html, type TemplateResult } from "lit";
import { getScriptKind } from "../../runtime/schema/script-path.ts";
import { capitalizeFirstLetter } from "../../shared/format.ts";
import { formatPath, getValueAtPath, type Path } from "../../shared/json-path.ts";
import { type FormModel, findValidationError } from "../../ui/controls/form.ts";
import type { ScriptBinding, ScriptEditor } from "./editor.ts";

/** The members of `ScriptBinding` that differ between the arena and the lab. */
export type EditorHost = Pick<ScriptBinding, "bot" | "getSetup" | "createBattle" | "getBattle">;

export class LazyEditor {
  editor: ScriptEditor | undefined;

  #Editor: typeof ScriptEditor | Error | "loading" | undefined;
  /** Identifies the script of `editor`, whose `form` and `path` it has captured. */
  #target: unknown[] = [];

  constructor(private readonly onLoad: () => void) {}

  /** Returns the editor's element, or a loading or error message. `path` must hold a script. */
  renderEditor(form: FormModel, path: Path, host: EditorHost): HTMLElement | TemplateResult {
    const Editor = this.#Editor ?? this.#loadEditor();
    if (Editor === "loading") return html`<p class="loading" role="status">Loading the editor…</p>`;
    if (Editor instanceof Error) {
      return html`<p class="notice" role="alert">
        The editor could not be loaded. Reload the page to try again; your scripts are kept.
      </p>`;
    }
    const target = [form, formatPath(path), form.editCache.getKey(path)];
    if (target.some((value, index) => value !== this.#target[index])) this.closeEditor();
    this.#target = target;
    this.editor ??= new Editor({ ...host, ...bindScript(form, path) });
    this.editor.updateView();
    return this.editor.element;
  }

  closeEditor(): void {
    this.editor?.dispose();
    this.editor = undefined;
  }

  #loadEditor(): "loading" {
    this.#Editor = "loading";
    void import("./editor.ts")
      .then(
        (module) => module.ScriptEditor,
        (cause: unknown) => new Error("The editor could not be loaded.", { cause }),
      )
      .then((result) => {
        this.#Editor = result;
        this.onLoad();
      });
    return this.#Editor;
  }
}

export function isScriptPath(form: FormModel, path: Path): boolean {
  return typeof getValueAtPath(form.setup, path) === "string";
}

function bindScript(form: FormModel, path: Path): Omit<ScriptBinding, keyof EditorHost> {
  const { editCache } = form;
  const key = editCache.getKey(path);
  // The script can be removed, or another bot can take its index, before its editor is disposed.
  const isInSetup = () => isScriptPath(form, path) && editCache.getKey(path) === key;
  let lastSource = "";
  return {
    scriptKind: getScriptKind(path),
    loadDraft: () => editCache.getDraft(key),
    saveDraft: (draft) => editCache.setDraft(key, draft),
    getSource() {
      if (isInSetup()) lastSource = String(getValueAtPath(form.setup, path));
      return lastSource;
    },
    applySource(source) {
      if (!isInSetup()) return "The script's part is no longer in the setup.";
      form.setValue(path, source);
      const error = findValidationError({ form, path })?.error;
      return error && `${capitalizeFirstLetter(error.cause)} ${error.fix}`;
    },
  };
}
