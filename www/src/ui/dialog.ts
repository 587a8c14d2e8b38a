/**
 * The base of the page's modal dialogs.
 *
 * A closed dialog renders nothing, and Escape or a press on the backdrop closes it without asking.
 * A subclass must therefore keep what the user enters in its own fields, not only in its DOM.
 */

import { html, nothing } from "lit";
import { state } from "lit/decorators.js";
import { X } from "lucide";
import { BaseElement } from "./element.ts";
import { renderIconButton, suppressRepeatedPresses } from "./widgets.ts";

export abstract class Dialog extends BaseElement {
  @state() private isOpen = false;

  protected abstract readonly heading: string;

  protected abstract renderBody(): unknown;

  showDialog(): void {
    // The second press of a double click would reach the dialog, or on closing the page behind it.
    if (!this.isOpen) suppressRepeatedPresses();
    this.isOpen = true;
  }

  protected closeDialog(): void {
    if (this.isOpen) suppressRepeatedPresses();
    this.querySelector("dialog")?.close();
  }

  protected override render(): unknown {
    if (!this.isOpen) return nothing;
    const handleMouseDown = (event: MouseEvent) => {
      const dialog = event.currentTarget as HTMLElement;
      const { left, right, top, bottom } = dialog.getBoundingClientRect();
      const { clientX: x, clientY: y } = event;
      // The dialog is also the target of a press on its scrollbar.
      const isOutside = x < left || x > right || y < top || y > bottom;
      if (event.target === dialog && isOutside) this.closeDialog();
    };
    const handleClose = () => {
      this.isOpen = false;
      this.handleClosed();
    };
    return html`<dialog aria-label=${this.heading} @mousedown=${handleMouseDown} @close=${handleClose}>
      <div class="dialog-content">
        <h2>${this.heading}</h2>
        ${this.renderBody()} ${renderIconButton("Close", X, () => this.closeDialog())}
      </div>
    </dialog>`;
  }

  protected override updated(changedProperties: Map<PropertyKey, unknown>): void {
    if (!changedProperties.has("isOpen") || !this.isOpen) return;
    this.querySelector("dialog")?.showModal();
    this.handleOpened();
  }

  protected handleOpened(): void {}

  protected handleClosed(): void {}
}
