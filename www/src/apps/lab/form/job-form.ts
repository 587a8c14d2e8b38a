/** The card for editing and running a job. */

import { html, nothing, type TemplateResult } from "lit";
import { customElement } from "lit/decorators.js";
import { guard } from "lit/directives/guard.js";
import { keyed } from "lit/directives/keyed.js";
import { live } from "lit/directives/live.js";
import { ChevronDown } from "lucide";
import { renderFields } from "../../../ui/controls/control.ts";
import { BaseElement } from "../../../ui/element.ts";
import { getEventInput, renderButton } from "../../../ui/widgets.ts";
import { JOB_TYPES, listSettingFields } from "../job-types.ts";
import { type LabState, MAX_WORKER_COUNT } from "../state/lab.ts";
import type { TextDialog } from "../text-dialog.ts";
import { renderJobSources } from "./job-sources.ts";
import { renderBotList, renderFixedBot, renderOpponentList } from "./lists.ts";
import { renderParameterList } from "./parameters.ts";
import { renderRunFooter } from "./run-footer.ts";

@customElement("wb-lab-form")
export class JobForm extends BaseElement {
  constructor(
    private readonly lab: LabState,
    private readonly dialog: TextDialog,
  ) {
    super([lab, lab.savedBots]);
  }

  protected override render(): TemplateResult {
    const { draft, savedBots, kind } = this.lab;
    // Rerendering the controls as results arrive would discard uncommitted input.
    const renderDependencies = [draft.setup, draft.validationErrors, draft.folds, savedBots.bots];
    const { title, description } = JOB_TYPES[kind];
    const content = html`<div class="scroll">
      <header><h2>${title}</h2><p>${description}</p>${renderJobSources(this.lab)}</header>
      ${guard(renderDependencies, () => this.#renderControls())}
    </div>`;
    return html`<section class="card job" aria-label="The job">
      ${keyed(kind, content)} ${renderRunFooter(this.lab)}
    </section>`;
  }

  #renderControls(): TemplateResult {
    const { lab, dialog } = this;
    const { kind, draft } = lab;
    const { bots } = JOB_TYPES[kind];
    const context = { lab, draft, dialog };
    return html`
      ${typeof bots === "string" ? renderBotList(context, bots) : bots.map((name, index) => renderFixedBot(context, name, index))}
      ${"parameters" in draft.setup ? renderParameterList(draft) : nothing}
      ${"against" in draft.setup ? renderOpponentList(context) : nothing}
      ${this.#renderSettings()}
    `;
  }

  #renderSettings(): TemplateResult {
    const { lab } = this;
    const { draft } = lab;
    const settingFields = listSettingFields(lab.kind).filter(({ key }) => key !== "parameters");
    const rootBinding = { form: draft, path: [], label: "", base: undefined, depth: 0 };
    const isOpen = draft.folds.more ?? false;
    const visibleFields = [true, ...(isOpen ? [false] : [])].flatMap((isPrimary) =>
      settingFields.filter((field) => field.primary === isPrimary),
    );
    const handleWorkerCountChange = (event: Event) => {
      const requestedCount = Math.round(getEventInput(event).valueAsNumber) || lab.workerCount;
      lab.workerCount = Math.max(1, Math.min(requestedCount, MAX_WORKER_COUNT));
      getEventInput(event).valueAsNumber = lab.workerCount;
    };
    const workerCountControl = html`<div class="control">
      <span class="caption"><label for="workers">Workers</label></span>
      <span class="input"><span class="number">
        <input id="workers" type="number" .value=${live(String(lab.workerCount))} @change=${handleWorkerCountChange} />
      </span></span>
      <p class="help">The number of battles to run in parallel. The results do not depend on it.</p>
    </div>`;
    return html`<div role="group" aria-label="Settings">
      <h3>
        Settings
        ${renderButton("More", () => draft.setFold("more", !isOpen), { icon: ChevronDown, expanded: isOpen })}
      </h3>
      <div class="controls help-visible">${renderFields(rootBinding, visibleFields)} ${isOpen ? workerCountControl : nothing}</div>
    </div>`;
  }
}
