/**
 * The setup as JSON, synchronized with the controls. Typed text is applied as soon as it is valid.
 */

import pretty from "json-stringify-pretty-compact";
import { html, nothing, type TemplateResult } from "lit";
import { customElement, state } from "lit/decorators.js";
import { live } from "lit/directives/live.js";
import { catchSetupError, runWithSetup, SetupError } from "../../../runtime/setup.ts";
import { renderErrorNotice } from "../../../ui/controls/form.ts";
import { BaseElement } from "../../../ui/element.ts";
import { getEventInput, renderButton } from "../../../ui/widgets.ts";
import type { ArenaState } from "../state/arena-state.ts";

/**
 * The delay before typed text is applied. A partially typed number is often valid but unintended.
 */
const DEBOUNCE_MS = 400;
const MAX_LINE_LENGTH = 46;

@customElement("wb-setup-text")
export class SetupTextEditor extends BaseElement {
  @state() private shouldShowAllValues = false;

  /**
   * The last valid text in the user's formatting. It is displayed while `setup` equals the current
   * setup.
   */
  #acceptedInput: { typedText: string; setup: string } | undefined;
  #timer: number | undefined;

  constructor(private readonly app: ArenaState) {
    super([app.setupStore, app.view]);
  }

  protected override render(): TemplateResult {
    const { setupStore, view } = this.app;
    const { draft } = view.value;
    const acceptedText =
      this.#acceptedInput?.setup === setupStore.text ? this.#acceptedInput.typedText : undefined;
    const value = this.shouldShowAllValues ? setupStore.setup : JSON.parse(setupStore.text);
    const text = draft ?? acceptedText ?? pretty(value, { maxLength: MAX_LINE_LENGTH });
    const isSettled = draft !== null && this.#timer === undefined;
    const error = isSettled
      ? catchSetupError(() => runWithSetup(draft, () => undefined))
      : undefined;
    const discardDraft = () => {
      this.#acceptedInput = undefined;
      view.updateValue({ draft: null });
    };
    const toggleAllValues = (event: Event) => {
      this.#acceptedInput = undefined;
      this.shouldShowAllValues = getEventInput(event).checked;
    };
    return html`
      <textarea
        aria-label="Setup as JSON"
        spellcheck="false"
        autocapitalize="off"
        aria-invalid=${error instanceof SetupError}
        .value=${live(text)}
        @input=${(event: Event) => this.#handleInput(getEventInput(event).value)}
        @blur=${() => this.#applyDraft(true)}
      ></textarea>
      ${error instanceof SetupError ? renderErrorNotice(error) : nothing}
      <footer>
        <label><input type="checkbox" .checked=${this.shouldShowAllValues} @change=${toggleAllValues} /> Show every value</label>
        ${isSettled ? renderButton("Discard my edit", discardDraft, { variant: "outlined" }) : nothing}
      </footer>
    `;
  }

  #handleInput(draft: string): void {
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => this.#applyDraft(false), DEBOUNCE_MS);
    this.app.view.updateValue({ draft });
  }

  /** Applies the draft. All edits between focus and blur form one undo step. */
  #applyDraft(isBlur: boolean): void {
    const { setupStore, view } = this.app;
    const { draft } = view.value;
    clearTimeout(this.#timer);
    this.#timer = undefined;
    if (draft !== null && !setupStore.replaceSetup(draft, "text")) {
      this.#acceptedInput = { typedText: draft, setup: setupStore.text };
      view.updateValue({ draft: null });
    }
    if (isBlur) setupStore.endGesture();
    this.requestUpdate();
  }
}
