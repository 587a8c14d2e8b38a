/**
 * Notices on a bot's card for its disabled scripts, each with the location and cause of the error.
 */

import { html, nothing, type TemplateResult } from "lit";
import type { Fault } from "#types";
import { findScriptKind } from "../../../runtime/schema/script-path.ts";
import { SCRIPT_KIND_LABELS } from "../../../runtime/script/script-kind.ts";
import { formatPath, listObjects, type Path } from "../../../shared/json-path.ts";
import { type Markup, renderButton } from "../../../ui/widgets.ts";
import type { ArenaState } from "../state/arena-state.ts";

export function renderScriptErrors(app: ArenaState, botIndex: number): Markup {
  // An open editor displays the error of its own script.
  const editedPath = formatPath(app.openScriptPath ?? []);
  const scriptErrors = app.scriptErrors
    .getErrors(botIndex)
    .filter(
      (scriptError) =>
        formatPath(findScriptPath(app, botIndex, scriptError) ?? ["none"]) !== editedPath,
    );
  if (scriptErrors.length === 0) return nothing;
  const renderNotice = (scriptError: Fault): TemplateResult => {
    const { part, line, message, round, turn } = scriptError;
    const path = findScriptPath(app, botIndex, scriptError);
    const fixButton = path && renderButton("Fix", () => app.openScript(path, line ?? undefined));
    return html`<div class="notice">
      <p>
        <b>${SCRIPT_KIND_LABELS[part]}${line === null ? "" : `, line ${line}`}:</b> ${message}
        <span>Disabled in round ${round}, turn ${turn}.</span>
      </p>
      ${fixButton}
    </div>`;
  };
  return html`<div class="script-errors" role="status" aria-label="Disabled scripts">${scriptErrors.map(renderNotice)}</div>`;
}

function findScriptPath(
  app: ArenaState,
  botIndex: number,
  { source, part }: Fault,
): Path | undefined {
  return listObjects(app.bots[botIndex] ?? null, ["bots", botIndex])
    .flatMap(([path, object]) =>
      Object.keys(object).flatMap((key) => (object[key] === source ? [[...path, key]] : [])),
    )
    .find((path) => findScriptKind(path) === part);
}
