/**
 * A text box with a link to share, and warnings about what could stop the link from working for
 * others.
 */

import { html, nothing, type TemplateResult } from "lit";
import { formatInteger } from "../shared/format.ts";
import { getEventInput, type Markup } from "./widgets.ts";

export const LINK_INPUT_ID = "share-link";

/** Chat clients and link shorteners start to truncate links at about this length. */
const MAX_SAFE_LINK_LENGTH = 2000;
const LOOPBACK_HOST = /^(|(.+\.)?localhost\.?|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;

/** Renders `link` in a text box. `controls` is rendered between the box and its warnings. */
export function renderLinkBox(link: string, label: unknown, controls?: unknown): TemplateResult {
  const lengthWarning = html`<p class="notice" role="alert">
    This link has ${formatInteger(link.length)} characters, and some chats and forums cut links that long.
    Send the file instead: Open reads it.
  </p>`;
  return html`<label for=${LINK_INPUT_ID}>${label}</label>
    <input id=${LINK_INPUT_ID} type="text" readonly .value=${link} @focus=${(event: Event) => getEventInput(event).select()} />
    ${controls} ${link.length > MAX_SAFE_LINK_LENGTH ? lengthWarning : nothing}
    ${renderLoopbackNotice("Someone else can still use the link: they paste it into Open, in any copy of Wavebreak.")}`;
}

/** Renders a warning and `advice` if the page is served from a loopback host. */
export function renderLoopbackNotice(advice: string): Markup {
  if (!LOOPBACK_HOST.test(location.hostname)) return nothing;
  return html`<p class="notice info">This page's address works only on this machine. ${advice}</p>`;
}

/** Copies the text of the input with `id` to the clipboard, and returns a status message. */
export async function copyInputText(id: string): Promise<string> {
  const input = document.getElementById(id) as HTMLInputElement;
  try {
    await navigator.clipboard.writeText(input.value);
    return "Copied.";
  } catch {
    // Browsers deny clipboard access to plain HTTP pages and to some frames.
    input.select();
    return "The browser denied clipboard access. Copy the selected text.";
  }
}
