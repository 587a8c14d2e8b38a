/** The notifications that the arena and the lab share: the toast, and the invalid link banner. */

import { html, nothing, type TemplateResult } from "lit";
import { customElement } from "lit/decorators.js";
import { X } from "lucide";
import type { SetupError } from "../runtime/setup.ts";
import { capitalizeFirstLetter } from "../shared/format.ts";
import type { Store } from "../shared/store.ts";
import { BaseElement } from "./element.ts";
import { renderButton, renderIconButton } from "./widgets.ts";

const TOAST_TIMEOUT_MS = 7000;

export interface Messages {
  /**
   * A temporary message. `undoLabel` is the label of the button that calls `undo`. The default is
   * "Undo".
   */
  toast?: { text: string; isError?: boolean; undo?: () => void; undoLabel?: string };
  /** The error from opening the link in the URL. */
  linkError?: SetupError;
}

/** Renders the banner for an invalid link. `subject` names what this page's links contain. */
export function renderLinkErrorBanner(
  error: SetupError,
  subject: string,
  onDismiss: () => void,
): TemplateResult {
  const cause =
    error.place === "the link"
      ? capitalizeFirstLetter(error.cause)
      : `${error.place}: ${error.cause}`;
  return html`<div class="notice banner" role="alert">
    <p><b>This link could not be opened,</b> so another ${subject} is shown. <span>${cause} ${error.fix}</span></p>
    ${renderButton("Dismiss", onDismiss, { variant: "outlined", singleClick: true })}
  </div>`;
}

@customElement("wb-toast")
export class Toast extends BaseElement {
  #timedToast: Messages["toast"];
  #timer: number | undefined;

  constructor(private readonly app: { messages: Store<Messages> }) {
    super([app.messages]);
  }

  protected override render(): TemplateResult {
    const { messages } = this.app;
    const { toast } = messages.value;
    const hideToast = () => messages.updateValue({ toast: undefined });
    if (toast !== this.#timedToast) {
      clearTimeout(this.#timer);
      this.#timedToast = toast;
      if (toast && !toast.isError) this.#timer = window.setTimeout(hideToast, TOAST_TIMEOUT_MS);
    }
    const handleUndo = () => {
      toast?.undo?.();
      hideToast();
    };
    return html`<div aria-live="polite">
      ${
        toast
          ? html`<div class="toast ${toast.isError ? "error" : ""}">
            <p>${toast.text}</p>
            ${toast.undo ? renderButton(toast.undoLabel ?? "Undo", handleUndo, { singleClick: true }) : nothing}
            ${renderIconButton("Hide this message", X, hideToast, { singleClick: true })}
          </div>`
          : nothing
      }
    </div>`;
  }
}
