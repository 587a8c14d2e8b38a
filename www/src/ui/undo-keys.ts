/** Ctrl+Z, Ctrl+Y and Ctrl+Shift+Z, or the same with Command, outside text inputs and dialogs. */

/** Matches the controls that use printable keys and have an undo of their own. */
export const TEXT_INPUT_SELECTOR = "textarea, input[type=text], input[type=number], .script-editor";

/** Returns `true` if the page behind a dialog or a crash notice must ignore `event`. */
export function isKeyBlocked(event: KeyboardEvent): boolean {
  const isPageInert = document.querySelector("dialog[open], body > [inert]") !== null;
  return event.defaultPrevented || event.altKey || isPageInert;
}

export function listenForUndoKeys(editor: { undo(): void; redo(): void }): void {
  document.addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
    if (isKeyBlocked(event) || (event.target as Element).matches(TEXT_INPUT_SELECTOR)) return;
    event.preventDefault();
    if (key === "y" || event.shiftKey) editor.redo();
    else editor.undo();
  });
}
