/** Page object for a script editor in the arena, the lab or a figure. */

import type { FrameLocator, Locator, Page } from "@playwright/test";

export class EditorPageObject {
  readonly textBox: Locator;
  readonly status: Locator;
  /** The gutter element that holds the line number of the script error. */
  readonly errorLineNumber: Locator;

  constructor(scope: Page | FrameLocator | Locator) {
    const editor = scope.locator(".script-editor");
    this.textBox = editor.getByRole("textbox");
    this.status = editor.getByRole("status");
    this.errorLineNumber = editor.locator(".cm-gutterElement.error-line");
  }

  /** Types `text` with no delay between characters, regardless of CPU load. */
  async typeWithoutDelay(text: string): Promise<void> {
    await this.textBox.evaluate(async (_, characters) => {
      for (const character of characters) {
        document.execCommand("insertText", false, character);
        // The editor observes each character in a microtask, and no timer can fire between
        // microtasks.
        await Promise.resolve();
      }
    }, text);
  }

  /** Selects the entire source, and pastes `text` over it. */
  async replaceText(text: string): Promise<void> {
    await this.textBox.press("ControlOrMeta+a");
    await this.textBox.evaluate((element, pastedText) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", pastedText);
      element.dispatchEvent(
        new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }),
      );
    }, text);
  }
}
