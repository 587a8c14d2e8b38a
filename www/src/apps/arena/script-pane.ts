/** The editor of the open script, positioned between its bot's card and the field. */

import { html, nothing, render } from "lit";
import { customElement } from "lit/decorators.js";
import { X } from "lucide";
import { LazyEditor } from "../../features/editor/lazy-editor.ts";
import { createBattle } from "../../runtime/battle.ts";
import { getScriptKind } from "../../runtime/schema/script-path.ts";
import { SCRIPT_KIND_LABELS } from "../../runtime/script/script-kind.ts";
import { formatPath } from "../../shared/json-path.ts";
import { getEditButtonId } from "../../ui/controls/code.ts";
import { BaseElement } from "../../ui/element.ts";
import { renderBadge, renderIconButton } from "../../ui/widgets.ts";
import type { ArenaState } from "./state/arena-state.ts";

@customElement("wb-script-pane")
export class ScriptPane extends BaseElement {
  readonly #lazyEditor = new LazyEditor(() => this.requestUpdate());
  /** Set from the request to open a script until its editor has the focus. */
  #focusRequest: { line?: number | undefined } | undefined;
  #pathText: string | undefined;

  constructor(private readonly app: ArenaState) {
    super([app.setupStore, app.view, app.scriptErrors]);
    // Escape closes the editor while it has the focus, so no `blur` event would flush its text.
    this.addEventListener(
      "keydown",
      ({ key }) => key === "Escape" && this.#lazyEditor.editor?.flushEdit(),
    );
    app.onOpenScript = (line) => {
      this.#focusRequest = { line };
    };
  }

  protected override render(): unknown {
    const { app } = this;
    const path = app.openScriptPath;
    this.hidden = path === undefined;
    if (!path) {
      this.#lazyEditor.closeEditor();
      return nothing;
    }
    const [pathText, botIndex] = [formatPath(path), Number(path[1])];
    this.dataset.side = app.view.value.cards[1] === botIndex ? "right" : "left";
    const editor = this.#lazyEditor.renderEditor(app, path, {
      bot: botIndex,
      createBattle,
      getSetup: () => app.setupStore.text,
      getBattle: () => app.player.battle,
    });
    const closeButton = renderIconButton("Close the editor", X, () =>
      app.view.updateValue({ script: null }),
    );
    const heading = html`<h2 title=${pathText}>
        ${renderBadge(app.player.battle.bots()[botIndex])}${SCRIPT_KIND_LABELS[getScriptKind(path)]}
      </h2><span slot="end">${closeButton}</span>`;
    if (editor instanceof HTMLElement) render(heading, editor);
    return html`<section class="card script" aria-label="Script editor">
      ${editor instanceof HTMLElement ? nothing : html`<header>${heading}</header>`}${editor}
    </section>`;
  }

  /**
   * Focuses the editor of a requested script, and restores the focus to its button when it closes.
   */
  protected override updated(): void {
    const [path, previousPathText, { editor }] = [
      this.app.openScriptPath,
      this.#pathText,
      this.#lazyEditor,
    ];
    this.#pathText = path && formatPath(path);
    if (editor && this.#focusRequest) {
      editor.focus(this.#focusRequest.line);
      this.scrollIntoView({ block: "nearest" });
      this.#focusRequest = undefined;
    }
    if (!path && previousPathText && document.activeElement === document.body)
      document.getElementById(getEditButtonId(previousPathText))?.focus();
  }
}
