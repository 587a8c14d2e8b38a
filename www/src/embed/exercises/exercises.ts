/**
 * The editors below a figure, one for each control that holds a script. This is the entry point of
 * `wavebreak-editor.js`.
 */

import { type ScriptBinding, ScriptEditor } from "../../features/editor/editor.ts";
import type { ScriptKind } from "../../runtime/script/script-kind.ts";
import { getBotIndex } from "../../shared/json-path.ts";
import type { FigureModel } from "../model.ts";
import css from "./exercises.css?inline";
import { openReaderCode } from "./reader-code.ts";

const styleSheet = new CSSStyleSheet();
styleSheet.replaceSync(css);

/**
 * Adds the editors, and returns a callback to invoke whenever the figure renders. `createBattle` is
 * a parameter because this bundle does not include the engine.
 */
export async function addEditors(
  model: FigureModel,
  frame: HTMLElement,
  createBattle: ScriptBinding["createBattle"],
  signal: AbortSignal,
): Promise<(theme: string) => void> {
  const getSource = (path: string) => {
    const parameter = model.controls.find((control) => control.place === path)?.parameter;
    return parameter?.kind === "code" ? parameter.value : undefined;
  };
  const createEditor = async (path: string, originalSource: string, scriptKind: ScriptKind) => {
    const documentId = `${location.pathname} ${path} ${model.options.setup}`;
    const { code, access } = await openReaderCode(documentId, originalSource, signal);
    if (signal.aborted) return undefined;
    let lastSource = originalSource;
    let isApplyingEdit = false;
    const editor = new ScriptEditor({
      ...access,
      scriptKind,
      bot: getBotIndex(path),
      createBattle,
      // While the script's part is replaced by another kind, the editor retains its last source.
      getSource: () => {
        lastSource = getSource(path) ?? lastSource;
        return lastSource;
      },
      getSetup: () => model.text,
      getBattle: () => model.player.battle,
      applySource(source) {
        try {
          isApplyingEdit = true;
          void model.setValue(path, source);
          return undefined;
        } catch (error) {
          return String((error as Error).cause);
        } finally {
          isApplyingEdit = false;
        }
      },
    });
    // The page can replace the reader's code, as a lesson does with its solution.
    const saveReplacedCode = (event: Event) => {
      if (!isApplyingEdit && path === (event as CustomEvent<string>).detail) {
        code.keepVersion();
      }
    };
    model.addEventListener("beforeset", saveReplacedCode, { signal });
    code.addEventListener("change", () => editor.updateView(), { signal });
    signal.addEventListener("abort", () => editor.dispose());
    return editor;
  };

  const container = Object.assign(document.createElement("div"), { className: "figure exercises" });
  const editors: { path: string; editor: ScriptEditor }[] = [];
  for (const { place: path, label, parameter } of model.controls) {
    const editor =
      parameter.kind === "code" &&
      (await createEditor(path, parameter.value, parameter.script_kind));
    if (!editor) continue;
    if (label)
      editor.element.append(Object.assign(document.createElement("b"), { textContent: label }));
    container.append(editor.element);
    editors.push({ path, editor });
  }
  if (editors.length > 0 && !signal.aborted) {
    frame.after(container);
    (frame.getRootNode() as ShadowRoot).adoptedStyleSheets.push(styleSheet);
  }
  return (theme) => {
    if (signal.aborted) return;
    container.dataset.theme = theme;
    for (const { path, editor } of editors) {
      editor.element.hidden = getSource(path) === undefined;
      editor.updateView();
    }
  };
}
