/** Helpers for tests that drive the Share dialog. */

import type { Locator } from "@playwright/test";
import type { ArenaPageObject } from "./arena.ts";

/** Opens Share on `tabName`, and returns the dialog. */
export async function openShareTab(
  arena: ArenaPageObject,
  tabName: "Link" | "Figure" | "Picture",
): Promise<Locator> {
  await arena.clickButton("Share");
  await arena.clickButton(tabName);
  return arena.page.getByRole("dialog");
}

/** Returns the text of the dialog's text box called `name`, such as "snippet". */
export function readMarkup(dialog: Locator, name: string): Promise<string> {
  return dialog.getByRole("textbox", { name }).inputValue();
}
