/** The dialog that shares the current job as a link, or as a file for the CLI. */

import { html, type TemplateResult } from "lit";
import { customElement, state } from "lit/decorators.js";
import { Download } from "lucide";
import { SetupError } from "../../runtime/setup.ts";
import { createFileName } from "../../shared/file-name.ts";
import { renderErrorNotice, renderUnappliedEdits } from "../../ui/controls/form.ts";
import { Dialog } from "../../ui/dialog.ts";
import { saveFile } from "../../ui/files.ts";
import { copyInputText, LINK_INPUT_ID, renderLinkBox } from "../../ui/link-box.ts";
import { renderButton } from "../../ui/widgets.ts";
import type { LabState } from "./state/lab.ts";

@customElement("wb-lab-share")
export class ShareJobDialog extends Dialog {
  protected readonly heading = "Share this job";
  @state() private copyStatus = "";

  constructor(private readonly lab: LabState) {
    super();
  }

  override showDialog(): void {
    this.lab.commitInput();
    this.copyStatus = "";
    super.showDialog();
  }

  protected renderBody(): TemplateResult {
    const { validationResult, kind } = this.lab;
    const unappliedEdits = renderUnappliedEdits(this.lab.draft);
    if (unappliedEdits.length > 0) return html`${unappliedEdits}`;
    if (validationResult === undefined) return html``;
    if (validationResult instanceof SetupError) return renderErrorNotice(validationResult);
    const fileName = createFileName({
      label: kind,
      content: validationResult.text,
      extension: "json",
    });
    const label = html`The link holds the bots and the settings, so whoever runs it gets the same
      numbers. The CLI runs the link or the file too: <code>wavebreak lab ${fileName}</code>`;
    return html`
      ${renderLinkBox(new URL(validationResult.link, location.href).href, label)}
      <footer>
        <p role="status">${this.copyStatus}</p>
        ${renderButton("Save as a file", () => saveFile(fileName, validationResult.text), { icon: Download, variant: "outlined", singleClick: true })}
        ${renderButton("Copy link", () => void this.#copyLink(), { variant: "primary" })}
      </footer>
    `;
  }

  async #copyLink(): Promise<void> {
    this.copyStatus = await copyInputText(LINK_INPUT_ID);
  }
}
