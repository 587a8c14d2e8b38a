/**
 * The editor of one script: its text, its templates and the result of a dry run.
 *
 * The arena, the lab and figures load this module on demand, and each describes its script with a
 * {@link ScriptBinding}. The editor has a shadow root, and inherits only the theme's colors.
 */

import { html, nothing, render, type TemplateResult } from "lit";
import { CircleAlert, CircleCheck } from "lucide";
import type { Fault } from "#types";
import type { Battle } from "../../runtime/battle.ts";
import { SCRIPT_KIND_LABELS, type ScriptKind } from "../../runtime/script/script-kind.ts";
import { formatCount } from "../../shared/format.ts";
import type { ScriptDraft } from "../../ui/controls/edit-cache.ts";
import { getTemplateTitle, TEMPLATES } from "../../ui/controls/script-templates.ts";
import { getEventInput, renderButton, renderIcon } from "../../ui/widgets.ts";
import { CodeView } from "./code-view.ts";
import { runDryRun } from "./dry-run.ts";
import css from "./editor.css?inline";

export interface ScriptBinding {
  scriptKind: ScriptKind;
  loadDraft(): ScriptDraft | undefined;
  /** Called on each change of the editor's `text`. `draft` is `undefined` if the battle has `text`. */
  saveDraft(draft: ScriptDraft | undefined, text: string): void;
  /** Renders controls in place of the template menu. `replaceText` is one step of the editor's undo. */
  renderActions?(replaceText: (text: string) => void): TemplateResult;
  /** The index of the script's bot in {@link getSetup}. */
  bot: number;
  /** Returns the source that the battle uses. */
  getSource(): string;
  /** Returns the setup for the dry run. */
  getSetup(): string;
  createBattle(setup: string): Promise<Battle>;
  /** Returns the displayed battle, which may run further than the dry run. */
  getBattle?(): Battle;
  /** Applies `source` to the battle. Returns an error message if it is rejected. */
  applySource(source: string): string | undefined;
}

/** The delay after the last keystroke before the text is applied to the battle. */
const APPLY_DEBOUNCE_MS = 600;
/** The delay after the last setup change, such as a slider drag, before a dry run starts. */
const DRY_RUN_DEBOUNCE_MS = 120;

const styleSheet = new CSSStyleSheet();
styleSheet.replaceSync(css);

export class ScriptEditor {
  readonly element = Object.assign(document.createElement("div"), { className: "script-editor" });

  readonly #root = this.element.attachShadow({ mode: "open" });
  readonly #codeView: CodeView;
  readonly #disposal = new AbortController();
  /** The battle's source and the dry run's setup, as of the last `updateView`. */
  #source: string;
  #setup = "";
  /** Set while an edit is waiting to be applied. */
  #applyTimer: number | undefined;
  /** The reason that the editor's text is not applied. */
  #validationMessage: string | undefined;
  /**
   * The script's error, the number of rounds that ran without one, or the error that prevented the
   * dry run.
   */
  #dryRunResult: Fault | number | Error | undefined;
  #dryRunController: AbortController | undefined;

  constructor(private readonly script: ScriptBinding) {
    const { scriptKind } = script;
    const draft = script.loadDraft();
    this.#source = script.getSource();
    this.#root.adoptedStyleSheets = [styleSheet];
    this.#codeView = new CodeView({
      root: this.#root,
      text: draft?.text ?? this.#source,
      scriptKind,
      label: SCRIPT_KIND_LABELS[scriptKind],
      onEdit: () => this.#handleEdit(),
      // A blur event can fire during a render, which must not change the setup.
      onBlur: () => queueMicrotask(() => this.flushEdit()),
    });
    // Touching a slider does not blur the editor, and the slider must rewrite the latest text.
    const handlePointerDown = (event: Event) =>
      event.composedPath().includes(this.element) || this.flushEdit();
    addEventListener("pointerdown", handlePointerDown, {
      capture: true,
      signal: this.#disposal.signal,
    });
    if (draft?.baseSource === this.#source)
      this.#applyTimer = window.setTimeout(() => this.#applyText());
    else if (draft && draft.text !== this.#source)
      this.#validationMessage =
        "This draft is from an earlier edit, and the script has changed since.";
    else if (draft) this.#saveDraft();
    this.updateView();
  }

  /** Must be called whenever the setup or the battle's script errors may have changed. */
  updateView(): void {
    const { script } = this;
    const [source, setup] = [script.getSource(), script.getSetup()];
    if (source !== this.#source) {
      this.#source = source;
      if (!this.#hasUnappliedText) this.#codeView.applyExternalChange(source);
      if (this.#validationMessage === undefined) this.#saveDraft();
    }
    if (setup !== this.#setup) {
      this.#setup = setup;
      void this.#startDryRun();
    }
    const battle = script.getBattle?.();
    const scriptError = battle && this.#findScriptError(battle);
    if (scriptError && !(this.#dryRunResult instanceof Error)) this.#dryRunResult = scriptError;
    this.#renderEditor();
  }

  /** Applies a pending edit immediately, without the debounce delay. */
  flushEdit(): void {
    if (this.#applyTimer !== undefined) this.#applyText();
  }

  focus(line?: number): void {
    this.#codeView.focus(line);
  }

  /** Releases the editor. An unapplied edit remains as a draft. */
  dispose(): void {
    clearTimeout(this.#applyTimer);
    this.#applyTimer = undefined;
    this.#disposal.abort();
    this.#dryRunController?.abort();
    this.#codeView.dispose();
  }

  /** Whether the editor has text that is not applied to the battle. */
  get #hasUnappliedText(): boolean {
    return this.#applyTimer !== undefined || this.#validationMessage !== undefined;
  }

  #handleEdit(): void {
    clearTimeout(this.#applyTimer);
    this.#applyTimer = window.setTimeout(() => this.#applyText(), APPLY_DEBOUNCE_MS);
    this.#saveDraft();
    this.#renderEditor();
  }

  #applyText(): void {
    clearTimeout(this.#applyTimer);
    this.#validationMessage = this.script.applySource(this.#codeView.text);
    this.#applyTimer = undefined;
    this.#saveDraft();
    this.updateView();
  }

  #replaceText(text: string): void {
    this.#codeView.replaceText(text);
    this.#applyText();
  }

  #saveDraft(): void {
    const { text } = this.#codeView;
    this.script.saveDraft(
      this.#hasUnappliedText ? { text, baseSource: this.#source } : undefined,
      text,
    );
  }

  #findScriptError(battle: Battle): Fault | undefined {
    const { bot, scriptKind } = this.script;
    return battle
      .faults()
      [bot]?.find(
        (scriptError) => scriptError.source === this.#source && scriptError.part === scriptKind,
      );
  }

  async #startDryRun(): Promise<void> {
    this.#dryRunController?.abort();
    this.#dryRunController = new AbortController();
    const { signal } = this.#dryRunController;
    this.#dryRunResult = undefined;
    await new Promise((resolve) => setTimeout(resolve, DRY_RUN_DEBOUNCE_MS));
    if (signal.aborted) return;
    const result = await this.script
      .createBattle(this.#setup)
      .then((battle) =>
        runDryRun(battle, (dryRunBattle) => this.#findScriptError(dryRunBattle), signal),
      )
      .catch((error: Error) => error);
    if (signal.aborted) return;
    this.#dryRunResult = result;
    this.updateView();
  }

  #renderEditor(): void {
    const result = this.#dryRunResult;
    const scriptError = typeof result === "object" && "line" in result ? result : undefined;
    if (this.#applyTimer === undefined)
      this.#codeView.markErrorLine(this.#hasUnappliedText ? null : (scriptError?.line ?? null));
    render(
      html`<header><slot><b>${SCRIPT_KIND_LABELS[this.script.scriptKind]}</b></slot>${this.#renderActions()}<slot name="end"></slot></header>
        ${this.#codeView.element}
        <footer role="status">${this.#renderStatus()}</footer>`,
      this.#root,
    );
  }

  #renderActions(): TemplateResult {
    const { scriptKind, renderActions } = this.script;
    if (renderActions) return renderActions((text) => this.#replaceText(text));
    const handleSelect = (event: Event) => {
      const menu = getEventInput(event);
      this.#replaceText(TEMPLATES[scriptKind][Number(menu.value)] ?? this.#codeView.text);
      menu.value = "";
    };
    return html`<select aria-label="Templates" @change=${handleSelect}>
      <option value="" selected hidden>Templates</option>
      ${TEMPLATES[scriptKind].map((text, index) => html`<option value=${index}>${getTemplateTitle(text)}</option>`)}
    </select>`;
  }

  #renderStatus(): TemplateResult {
    const result = this.#dryRunResult;
    const renderError = (heading: string, details: unknown, action: unknown = nothing) =>
      html`<div class="error-message">${renderIcon(CircleAlert)}<p><b>${heading}</b> ${details}</p>${action}</div>`;
    if (this.#validationMessage !== undefined) {
      const discardButton = renderButton("Discard my edit", () => this.#replaceText(this.#source));
      return renderError("Not in the battle.", this.#validationMessage, discardButton);
    }
    if (result instanceof Error) return renderError("The script cannot be run.", result.message);
    if (typeof result === "object") {
      const { line, message, round, turn } = result;
      const details = html`${message} <span>Disabled in round ${round}, turn ${turn}.</span>`;
      if (line === null) return renderError("Error:", details);
      return renderError(
        `Line ${line}:`,
        details,
        renderButton("Show", () => this.focus(line)),
      );
    }
    if (result === undefined || this.#hasUnappliedText) return html`<div>Checking…</div>`;
    return html`<div>${renderIcon(CircleCheck)}No errors in ${formatCount(result, "round")}.</div>`;
  }
}
