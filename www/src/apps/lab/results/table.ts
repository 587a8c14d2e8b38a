/** Renders a report table. Each numeric cell is a button that lists its battles. */

import { html, noChange, nothing, type TemplateResult } from "lit";
import { ifDefined } from "lit/directives/if-defined.js";
import { until } from "lit/directives/until.js";
import type { ReportCell, ReportTable } from "#types";
import { formatFixed } from "../../../shared/format.ts";
import "../../../ui/definitions.ts";
import { enqueueRender } from "../../../ui/incremental-render.ts";
import { applyStyles } from "../../../ui/inline-styles.ts";

export type CellClickHandler = (cell: ReportCell, title: string) => void;

export interface TableOptions {
  /** Returns the background color of a numeric cell. */
  getCellColor?(value: number): string;
  /** The column whose confidence intervals are drawn as bars, and the baseline of those bars. */
  bars?: { column: number; from: number };
  /** Called when a row's name is clicked. If set, the names are buttons. */
  onNameClick?(name: string): void;
  /**
   * For a matrix: integer values, vertical headers and no buttons, because hundreds of buttons are
   * slow.
   */
  isCompact?: boolean;
}

export function renderTable(
  table: ReportTable,
  onCellClick: CellClickHandler,
  options: TableOptions = {},
): TemplateResult {
  const { header, rows } = table;
  const { bars, isCompact, onNameClick, getCellColor } = options;
  const renderBar =
    bars &&
    createBarRenderer(
      rows.flatMap((row) => row[bars.column] ?? []),
      bars.from,
    );
  const nameColumnIndex = Math.max(rows[0]?.findIndex((cell) => cell.is_words) ?? 0, 0);
  const isTextColumn = header.map(
    (_, columnIndex) => columnIndex === nameColumnIndex || rows[0]?.[columnIndex]?.is_words,
  );
  const renderRow = (cells: ReportCell[]) => {
    const nameCell = cells[nameColumnIndex];
    const renderCell = (cell: ReportCell, columnIndex: number) => {
      if (cell === nameCell) {
        const renderLink = () =>
          html`<button class="name" @click=${() => onNameClick?.(cell.text)}>${cell.text}</button>`;
        return html`<th scope="row" class="text-cell">${onNameClick ? renderLink() : cell.text}</th>`;
      }
      const title = `${nameCell?.text}, ${header[columnIndex]}`;
      const { pick, value } = cell;
      const style = ifDefined(
        getCellColor && value !== null ? `background: ${getCellColor(value)}` : undefined,
      );
      if (isCompact) {
        return html`<td style=${style} title=${ifDefined(pick ? `${title}: ${formatCell(cell)}` : undefined)}
          @click=${() => onCellClick(cell, title)}>${value === null ? "" : formatFixed(value, 0)}</td>`;
      }
      if (!pick) {
        return html`<td class=${cell.is_words ? "text-cell" : ""}>${cell.is_words ? cell.text : renderCellValue(cell)}</td>`;
      }
      return html`<td style=${style}><button
        title="${title}: ${formatCell(cell)}"
        @click=${() => onCellClick(cell, title)}
      >${renderCellValue(cell)}</button></td>`;
    };
    const renderBarCell = (cell: ReportCell, columnIndex: number) =>
      columnIndex === bars?.column ? renderBar?.(cell) : nothing;
    return html`<tr>${cells.map((cell, columnIndex) => html`${renderCell(cell, columnIndex)}${renderBarCell(cell, columnIndex)}`)}</tr>`;
  };
  // A matrix is too slow to render in one task. Each row keeps its old values until the new ones
  // are ready.
  const renderRowIncrementally = (cells: ReportCell[]) =>
    until(
      enqueueRender(() => renderRow(cells)),
      noChange,
    );
  const maxNameLength = Math.max(
    ...rows.map((cells) => cells[nameColumnIndex]?.text.length ?? 0),
    0,
  );
  const renderHeader = (text: string, columnIndex: number) =>
    html`<th scope="col" class=${isTextColumn[columnIndex] ? "text-cell" : ""}><span>${isCompact ? text : html`<wb-term text=${text}>${text}</wb-term>`}</span></th>${
      columnIndex === bars?.column ? html`<td class="bar"></td>` : nothing
    }`;
  return html`<div class="table-scroller" tabindex="0">
    <table class="${isCompact ? "compact" : ""} ${getCellColor ? "color-scaled" : ""}" aria-label=${table.title} style=${applyStyles({ "--name-length": maxNameLength })}>
      <thead><tr>${header.map(renderHeader)}</tr></thead>
      <tbody>${rows.map(isCompact ? renderRowIncrementally : renderRow)}</tbody>
    </table>
  </div>`;
}

export function formatCell({ text, margin }: ReportCell): string {
  return margin === null ? text : `${text} ± ${formatFixed(margin, 2)}`;
}

function renderCellValue({ text, margin }: ReportCell): TemplateResult {
  return html`${text.replace("-", "−")}${margin === null ? nothing : html`<small> ± ${formatFixed(margin, 2)}</small>`}`;
}

/**
 * Returns a function that renders a cell's confidence interval on a scale shared by `cells` and
 * centered on `baseline`.
 */
function createBarRenderer(
  cells: ReportCell[],
  baseline: number,
): (cell: ReportCell) => TemplateResult {
  const extents = cells.map(
    ({ value, margin }) => Math.abs((value ?? baseline) - baseline) + (margin ?? 0),
  );
  const maxExtent = Math.max(...extents, 1e-9);
  const toPercent = (value: number) => `${50 + (50 * (value - baseline)) / maxExtent}%`;
  return ({ value, margin }) => {
    if (value === null) return html`<td class="bar"></td>`;
    const [low, high] = [value - (margin ?? 0), value + (margin ?? 0)];
    const side = margin === null ? "" : low > baseline ? "above" : high < baseline ? "below" : "";
    const style = `--low: ${toPercent(low)}; --mean: ${toPercent(value)}; --high: ${toPercent(high)}`;
    return html`<td class="bar"><div class=${side} style=${style}></div></td>`;
  };
}

/**
 * Returns a color scale that is blue above `midpoint` and orange below, and saturates at
 * `maxDeviation` from it.
 */
export function createDivergingColorScale(
  midpoint: number,
  maxDeviation: number,
): (value: number) => string {
  return (value) => {
    const strength = Math.min(Math.abs(value - midpoint) / (maxDeviation || 1), 1);
    return `rgb(${value > midpoint ? "56 136 232" : "232 122 26"} / ${Math.round(55 * strength)}%)`;
  };
}
