/** The tables and charts that each job type shows for its report. */

import { html, nothing, type TemplateResult } from "lit";
import { ArrowLeft, Check, Download } from "lucide";
import type { JobKind, ReportTable } from "#types";
import { saveFile } from "../../../ui/files.ts";
import { type Markup, renderButton } from "../../../ui/widgets.ts";
import { describeBot } from "../bindings.ts";
import type { LabState } from "../state/lab.ts";
import type { JobRun } from "../state/run.ts";
import { renderLineChart } from "./chart.ts";
import {
  type CellClickHandler,
  createDivergingColorScale,
  renderTable,
  type TableOptions,
} from "./table.ts";

/** A larger matrix would block the page and be unreadable. It can still be exported. */
const MAX_MATRIX_BOT_COUNT = 60;
const MAX_LISTED_ROUND_COUNT = 200;

export interface ResultsContext {
  lab: LabState;
  run: JobRun;
  onCellClick: CellClickHandler;
  /** The name of the bot whose rumble details are shown. */
  bot: string | undefined;
  selectBot(bot: string | undefined): void;
}

export const REPORT_RENDERERS: Record<JobKind, (context: ResultsContext) => unknown> = {
  rumble(context) {
    const { run, bot, selectBot } = context;
    if (bot !== undefined && run.getTable(`bot:${bot}`)) {
      return html`<p>${renderButton("Ranking", () => selectBot(undefined), { icon: ArrowLeft, variant: "outlined" })}</p>
        ${renderTableSection(context, `bot:${bot}`, { onNameClick: selectBot, bars: { column: 1, from: 50 } })}`;
    }
    const matrix =
      (run.getTable("ranking")?.rows.length ?? 0) > MAX_MATRIX_BOT_COUNT
        ? html`<section><header><h3>Pairings</h3>${renderExportButtons(context, "pairings")}</header></section>`
        : renderTableSection(context, "pairings", {
            onNameClick: selectBot,
            isCompact: true,
            getCellColor: createDivergingColorScale(50, 50),
          });
    return [
      renderTableSection(context, "ranking", {
        onNameClick: selectBot,
        bars: { column: 2, from: 50 },
      }),
      matrix,
    ];
  },

  challenge: (context) => [
    renderTableSection(context, "scores"),
    renderSection(context, "curve", (table) =>
      renderChartWithTable(context, table, [...table.header.keys()].slice(1)),
    ),
  ],

  compare: (context) => [
    renderTableSection(context, "scores", { bars: { column: 3, from: 0 } }),
    renderTableSection(context, "changes"),
  ],

  sweep: (context) =>
    renderSection(context, "scores", (table) => {
      if (table.header.length === 2)
        return [
          renderLineChart(table, [1], context.onCellClick),
          renderTable(table, context.onCellClick),
        ];
      const scores = table.rows.flatMap((row) => row.slice(1).flatMap(({ value }) => value ?? []));
      const [low, high] = [Math.min(...scores), Math.max(...scores)];
      return renderTable(table, context.onCellClick, {
        getCellColor: createDivergingColorScale((low + high) / 2, (high - low) / 2),
      });
    }),

  tune: (context) => [
    renderApplyButton(context),
    renderTableSection(context, "parameters"),
    renderTableSection(context, "scores", { bars: { column: 3, from: 0 } }),
    renderSection(context, "generations", (table) => renderChartWithTable(context, table, [1, 2])),
  ],
};

function renderTableSection(context: ResultsContext, name: string, options?: TableOptions): Markup {
  return renderSection(context, name, (table) => renderTable(table, context.onCellClick, options));
}

function renderChartWithTable(
  { onCellClick }: ResultsContext,
  table: ReportTable,
  columns: number[],
): TemplateResult {
  const renderDetails = () =>
    html`<details><summary>The figures</summary>${renderTable(table, onCellClick)}</details>`;
  return html`${renderLineChart(table, columns, onCellClick)}${table.rows.length > MAX_LISTED_ROUND_COUNT ? nothing : renderDetails()}`;
}

function renderSection(
  context: ResultsContext,
  name: string,
  renderBody: (table: ReportTable) => unknown,
): Markup {
  const table = context.run.getTable(name);
  if (!table || table.rows.length === 0) return nothing;
  return html`<section aria-label=${table.title}>
    <header><h3>${table.title}</h3>${renderExportButtons(context, name)}</header>
    ${renderBody(table)}
    ${table.note ? html`<p class="note">${table.note}</p>` : nothing}
  </section>`;
}

function renderExportButtons({ lab, run }: ResultsContext, name: string): TemplateResult {
  const saveTable = (text: string | undefined, extension: string) =>
    saveFile(`${lab.kind}-${name}.${extension}`, text ?? "");
  return html`${renderButton("CSV", () => saveTable(run.report.formatCsvTable(name), "csv"), { icon: Download })}
    ${renderButton("Wiki", () => saveTable(run.report.formatWikiTable(name), "wiki.txt"), { icon: Download })}`;
}

/**
 * Renders the button that replaces the draft's bot with the tuned bot, and adds the tuned bot to
 * the saved bots.
 */
function renderApplyButton({ lab, run }: ResultsContext): Markup {
  if (!run.isDone) return nothing;
  const applyTunedBot = async () => {
    const { savedBots, draft } = lab;
    const tunedBot = run.job.getTunedBot() ?? {};
    const name =
      String(tunedBot.name).trim() || savedBots.getUniqueName(`Tuned ${tunedBot.preset ?? "bot"}`);
    const { minimal, resolved, revision } = describeBot({ ...tunedBot, name });
    const previousText = draft.text;
    draft.setBots([resolved]);
    const appliedText = draft.text;
    const { isCommitted, hasReplaced, undoSave } = await savedBots.saveBot(minimal, revision);
    const saveText = isCommitted
      ? `${hasReplaced ? "Replaced" : "Saved"} ${name} in My bots.`
      : `${name} could not be stored, and may be lost with this tab.`;
    const isLastChange = appliedText !== previousText && appliedText === draft.text;
    if (isLastChange) {
      lab.history.offerUndo(
        `Applied the tuned values to the form. ${saveText} Undo reverts both.`,
        undoSave,
      );
    } else {
      lab.showToast(saveText, undoSave);
    }
  };
  return html`<p>${renderButton("Apply the tuned values", applyTunedBot, { icon: Check, variant: "primary", singleClick: true })}</p>`;
}
