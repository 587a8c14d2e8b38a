/** Starts a page that runs on wasm, and shows an error if the wasm fails to load or later traps. */

import { html, render, type TemplateResult } from "lit";
import { addCrashListener } from "../runtime/crash.ts";
import { renderButton } from "./widgets.ts";

export async function startPage(initializePage: () => Promise<void>): Promise<void> {
  addCrashListener(showCrashNotice);
  try {
    await initializePage();
  } catch (error) {
    if (error instanceof WebAssembly.RuntimeError) throw error;
    showFatalNotice(html`<p>
      ${error instanceof Error ? error.message : error}
      <span>Reload the page. Wavebreak needs a browser with WebAssembly and SIMD.</span>
    </p>`);
  }
}

/** The page's state refers to objects of the trapped instance, so it is inert until a reload. */
function showCrashNotice(): void {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  for (const child of document.body.children) child.setAttribute("inert", "");
  showFatalNotice(html`<p>
      <b>The engine has stopped,</b> because of an internal error or a lack of memory.
      <span>Restart keeps your setup. If it stops again, please report it with this page's address.</span>
    </p>
    <a class="button outlined" href=${location.pathname}>Start afresh</a>
    ${renderButton("Restart", () => location.reload(), { variant: "primary", id: "restart" })}`);
  document.getElementById("restart")?.focus();
}

function showFatalNotice(content: TemplateResult): void {
  const notice = Object.assign(document.createElement("div"), { className: "notice fatal" });
  notice.role = "alert";
  render(content, notice);
  document.body.prepend(notice);
}
