/**
 * The footer of the job form: the Run button, and the job's battle count or the reason that it
 * cannot run.
 */

import { html, nothing, type TemplateResult } from "lit";
import { Play } from "lucide";
import { isScriptPath } from "../../../features/editor/lazy-editor.ts";
import { SetupError } from "../../../runtime/setup.ts";
import { formatCount } from "../../../shared/format.ts";
import { formatPath, type Path } from "../../../shared/json-path.ts";
import { listUnappliedPaths, renderErrorNotice } from "../../../ui/controls/form.ts";
import { renderButton } from "../../../ui/widgets.ts";
import type { JobDraft } from "../state/draft.ts";
import type { LabState } from "../state/lab.ts";

export function renderRunFooter(lab: LabState): TemplateResult {
  const startRun = () => {
    lab.startRun();
    const [unappliedPath] = listUnappliedPaths(lab.draft);
    if (unappliedPath) revealControl(lab.draft, unappliedPath);
    else document.querySelector("wb-lab-results")?.scrollIntoView({ block: "start" });
  };
  return html`<footer>
    ${renderStatus(lab)}
    ${renderButton("Run", startRun, { icon: Play, variant: "primary", id: "run", singleClick: true })}
  </footer>`;
}

function renderStatus({ draft, validationResult }: LabState): TemplateResult {
  const [path] = listUnappliedPaths(draft);
  if (path) {
    // The control shows the error itself, and a script is discarded in its editor.
    const discardButton = renderButton("Discard it", () => draft.discardValidationError(path), {
      variant: "outlined",
      singleClick: true,
    });
    return html`<p class="notice" role="status">
        <b>The job cannot run:</b> your edit of ${formatPath(path)} is not applied. Correct or discard it.
      </p>
      ${hasScriptDraft(draft, path) ? nothing : discardButton}`;
  }
  if (validationResult instanceof SetupError) return renderErrorNotice(validationResult);
  return html`<p>${formatCount(validationResult?.battles ?? 0, "battle")}</p>`;
}

function hasScriptDraft(draft: JobDraft, path: Path): boolean {
  return (
    isScriptPath(draft, path) &&
    draft.editCache.getDraft(draft.editCache.getKey(path)) !== undefined
  );
}

/** Opens the editor of the script at `path`, or else expands and focuses the control at `path`. */
function revealControl(draft: JobDraft, path: Path): void {
  if (hasScriptDraft(draft, path)) {
    draft.openScript(path);
    return;
  }
  const findControl = () => document.getElementById(formatPath(path));
  if (!findControl()) {
    draft.setFold(path[0] === "bots" ? `bot ${path[1]}` : "more", true);
    for (const length of path.keys()) draft.setFold(formatPath(path.slice(0, length + 1)), true);
  }
  requestAnimationFrame(() => {
    findControl()?.focus({ preventScroll: true });
    findControl()?.scrollIntoView({ block: "center" });
  });
}
