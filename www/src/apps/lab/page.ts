/**
 * The lab's layout: job type tabs at the top, the job form on the left and its results on the
 * right.
 */

import { html, nothing, type TemplateResult } from "lit";
import { customElement } from "lit/decorators.js";
import { FolderOpen, LoaderCircle, Redo2, Share2, Swords, Undo2 } from "lucide";
import { getDatabase } from "../../shared/storage/database.ts";
import { BaseElement } from "../../ui/element.ts";
import { renderLinkErrorBanner, Toast } from "../../ui/notifications.ts";
import { listenForUndoKeys } from "../../ui/undo-keys.ts";
import { type Markup, renderButton, renderIcon, renderIconButton } from "../../ui/widgets.ts";
import { JobForm } from "./form/job-form.ts";
import { ScriptDialog } from "./form/script-dialog.ts";
import { JOB_KINDS, JOB_TYPES } from "./job-types.ts";
import { LabResults } from "./results/results.ts";
import { ShareJobDialog } from "./share-dialog.ts";
import type { LabState } from "./state/lab.ts";
import { TextDialog } from "./text-dialog.ts";

@customElement("wb-lab")
export class LabPage extends BaseElement {
  readonly #textDialog = new TextDialog();
  readonly #shareDialog;
  readonly #body: TemplateResult;

  constructor(private readonly lab: LabState) {
    super([lab, lab.messages, getDatabase()]);
    this.#shareDialog = new ShareJobDialog(lab);
    this.#body = html`<main>${new JobForm(lab, this.#textDialog)} ${new LabResults(lab)}</main>
      ${this.#textDialog} ${this.#shareDialog} ${new ScriptDialog(lab)} ${new Toast(lab)}`;
    listenForUndoKeys(lab.history);
  }

  protected override render(): TemplateResult {
    const { lab } = this;
    document.title = `${JOB_TYPES[lab.kind].title} · Wavebreak lab`;
    const tabs = JOB_KINDS.map((kind) =>
      renderButton(JOB_TYPES[kind].title, () => lab.selectJobKind(kind), {
        icon: lab.isRunning(kind) ? LoaderCircle : JOB_TYPES[kind].icon,
        pressed: kind === lab.kind,
      }),
    );
    return html`
      <header class="page-header">
        <h1><img src="icon.svg" alt="" />Lab</h1>
        <nav aria-label="Tools">${tabs}</nav>
        <div class="actions">
          <a class="button" href="./${lab.arenaFragment}">${renderIcon(Swords)}Arena</a>
          ${renderButton("Open", () => this.#showOpenDialog(), { icon: FolderOpen })}
          ${renderIconButton("Undo", Undo2, () => lab.history.undo(), { disabled: lab.history.steps.undoStack.length === 0 })}
          ${renderIconButton("Redo", Redo2, () => lab.history.redo(), { disabled: lab.history.steps.redoStack.length === 0 })}
          ${renderButton("Share", () => this.#shareDialog.showDialog(), { icon: Share2, variant: "primary" })}
        </div>
      </header>
      ${this.#renderLinkError()} ${renderStorageError()} ${this.#body}
    `;
  }

  #showOpenDialog(): void {
    this.#textDialog.showPrompt({
      heading: "Open a job",
      help: "Paste a lab link from any copy of Wavebreak, or a job's JSON.",
      action: "Open",
      onSubmit: ([source]) => source && this.lab.openJob(source.text),
    });
  }

  #renderLinkError(): Markup {
    const { lab } = this;
    const error = lab.messages.value.linkError;
    if (!error) return nothing;
    const dismissError = () => {
      lab.messages.updateValue({ linkError: undefined });
      lab.validateDraft();
    };
    return renderLinkErrorBanner(error, "job", dismissError);
  }
}

function renderStorageError(): Markup {
  const { storageError } = getDatabase();
  if (!storageError) return nothing;
  return html`<p class="notice info banner" role="status">
    This browser's storage is ${storageError}, so your jobs and results may be lost when the tab closes. Keep a job with Share.
  </p>`;
}
