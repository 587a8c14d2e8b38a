/**
 * The card that shows a run: its progress, its conclusion and its tables, updated as battles
 * finish.
 */

import { html, noChange, nothing, type TemplateResult } from "lit";
import { customElement, state } from "lit/decorators.js";
import { guard } from "lit/directives/guard.js";
import { keyed } from "lit/directives/keyed.js";
import { until } from "lit/directives/until.js";
import { Download, Square } from "lucide";
import { formatCount, formatInteger } from "../../../shared/format.ts";
import { renderErrorNotice } from "../../../ui/controls/form.ts";
import { BaseElement } from "../../../ui/element.ts";
import { saveFile } from "../../../ui/files.ts";
import { enqueueRender } from "../../../ui/incremental-render.ts";
import { renderButton, renderIcon } from "../../../ui/widgets.ts";
import { JOB_TYPES } from "../job-types.ts";
import type { LabState } from "../state/lab.ts";
import type { JobRun } from "../state/run.ts";
import { BattlesDialog } from "./battles-dialog.ts";
import { formatCell } from "./table.ts";
import { REPORT_RENDERERS, type ResultsContext } from "./views.ts";

@customElement("wb-lab-results")
export class LabResults extends BaseElement {
  @state() private bot: string | undefined;
  readonly #battlesDialog = new BattlesDialog();

  constructor(private readonly lab: LabState) {
    super([lab]);
  }

  protected override render(): TemplateResult {
    const { run, kind } = this.lab;
    const placeholder = html`<div class="placeholder">
      ${renderIcon(JOB_TYPES[kind].icon)}
      <p>Press Run, and the results appear here as battles finish.</p>
      <p>The battles run on this computer. Click a score to list its battles.</p>
    </div>`;
    return html`<section class="card results" aria-label="Results">
        ${keyed(run ?? kind, run ? this.#renderRun(run) : placeholder)}
      </section>
      ${this.#battlesDialog}`;
  }

  #renderRun(run: JobRun): TemplateResult {
    const { lab } = this;
    const { job } = run;
    const isStale = lab.validJobText !== run.jobText;
    return html`<header>
        <p role="status">${isStale ? formatStaleStatus(run) : formatProgress(run)}</p>
        ${run.isDone ? nothing : html`<progress aria-label="Battles played" max=${job.getBattleCount()} value=${job.getPlayedCount()}></progress>`}
        ${run.isRunning ? renderButton("Cancel", () => run.stopRun(), { icon: Square }) : nothing}
        ${renderButton("JSON", () => saveFile(`${lab.kind}-results.json`, run.report.formatJson()), { icon: Download })}
      </header>
      ${isStale ? renderStaleNotice(run) : nothing}
      <div class="scroll ${isStale ? "stale" : ""}">
        ${run.error ? renderErrorNotice(run.error) : nothing}
        ${run.failedBattleCount > 0 ? html`<p class="notice info">A worker or the network failed in ${formatCount(run.failedBattleCount, "battle")}. Press Run to retry.</p>` : nothing}
        ${run.hasUnsavedOutcomes ? html`<p class="notice info">The browser's storage is full or blocked, so a reload will lose these results.</p>` : nothing}
        ${this.#renderReport(run)}
      </div>`;
  }

  #renderReport(run: JobRun): unknown {
    const { lab, bot } = this;
    const context: ResultsContext = {
      lab,
      run,
      bot,
      selectBot: (name) => {
        this.bot = name;
        this.querySelector(".scroll")?.scrollTo(0, 0);
      },
      onCellClick: (cell, title) => {
        if (cell.pick)
          this.#battlesDialog.showBattles(run, cell.pick, `${title}: ${formatCell(cell)}`);
      },
    };
    // Moving a slider in the form must not rerender the tables.
    return guard([run.report, bot], () => {
      // Building the report has used this task's time budget. Another run may free the report
      // before the next task.
      const view = enqueueRender(() =>
        lab.run === run
          ? html`${renderSummary(run)}${REPORT_RENDERERS[lab.kind](context)}`
          : noChange,
      );
      return until(view, noChange);
    });
  }
}

/** Must be called in the same task as the tables are read, so that both show one report. */
function renderSummary({ report }: JobRun): TemplateResult {
  const [conclusion = "", ...details] = report.formatSummary();
  return html`<div class="summary">
    <p class="conclusion">${conclusion}</p>
    ${details.map((line) => html`<p>${line}</p>`)}
  </div>`;
}

function renderStaleNotice({ isRunning }: JobRun): TemplateResult {
  const text = isRunning
    ? "The job has been changed, but the earlier job is still running, and these are its results. Run switches to the changed job and reuses the finished battles."
    : "The job has been changed since these results. Run plays only the battles that are new.";
  return html`<p class="notice info">${text}</p>`;
}

function formatStaleStatus(run: JobRun): string {
  return run.isRunning ? `Earlier job: ${formatProgress(run)}` : "Results of an earlier job";
}

function formatProgress({
  job,
  isDone,
  isRunning,
  elapsedSeconds,
  remainingSeconds,
}: JobRun): string {
  const totalText = formatCount(job.getBattleCount(), "battle");
  if (isDone)
    return elapsedSeconds > 0
      ? `Done: ${totalText} in ${formatDuration(elapsedSeconds)}`
      : `Done: ${totalText}`;
  const progressText = `${formatInteger(job.getPlayedCount())} of ${totalText}`;
  if (!isRunning) return `Stopped at ${progressText}. Run goes on from there.`;
  return remainingSeconds === undefined
    ? progressText
    : `${progressText}, about ${formatDuration(remainingSeconds)} left`;
}

function formatDuration(seconds: number): string {
  if (seconds < 90) return `${Math.ceil(seconds)} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}
