/**
 * A grid of segments as a heat map, with empty cells marked.
 *
 * The last two axes are the columns and rows of a block. There is one block for each combination of
 * slices of the other axes.
 */

import { html, svg, type TemplateResult } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import type { Grid } from "#types";
import { formatCompact, formatInteger } from "../../shared/format.ts";
import { BaseElement } from "../../ui/element.ts";
import { formatAxisValue, formatRectanglePath, renderCaption, renderPlot } from "./chart.ts";

const SHADE_COUNT = 6;
/** The approximate ratio of the heat map's width to its height. */
const TARGET_ASPECT_RATIO = 2;

@customElement("wb-grid")
export class GridView extends BaseElement {
  @property({ attribute: false }) data!: Grid;
  @state() private hoveredCell: number | undefined;

  protected override render(): TemplateResult {
    const { title, side, axes, slices, cells, current, axes_in_use } = this.data;
    const layout = new HeatMapLayout(slices, cells.length);
    const maxWeight = cells.reduce((max, weight) => Math.max(max, weight), 0);
    const pathsByShade = Array.from({ length: SHADE_COUNT + 1 }, () => "");
    cells.forEach((weight, cell) => {
      const shade = weight > 0 ? Math.ceil(SHADE_COUNT * Math.sqrt(weight / maxWeight)) : 0;
      pathsByShade[shade] += layout.formatCellPath(cell, 0.07);
    });
    const currentCell = current.reduce(
      (cell, slice, axisIndex) => cell * (slices[axisIndex] ?? 1) + slice,
      0,
    );
    const selectedCell =
      this.hoveredCell !== undefined && this.hoveredCell < cells.length
        ? this.hoveredCell
        : currentCell;
    const shapes = svg`${pathsByShade.map((path, shade) =>
      shade === 0
        ? svg`<path class="empty" d=${path}/>`
        : svg`<path class="bars" opacity=${0.2 + (0.8 * shade) / SHADE_COUNT} d=${path}/>`,
    )}<path class="current-marker" d=${layout.formatCellPath(currentCell, 0) + layout.formatCellPath(selectedCell, 0)}/>`;

    const emptyCount = cells.filter((weight) => !(weight > 0)).length;
    const summary = `${formatInteger(emptyCount)} of ${formatInteger(cells.length)} cells empty`;
    const axisRows = axes.map((axis, axisIndex) => {
      const direction = ["across", "up"][axes.length - 1 - axisIndex] ?? "block";
      const sliceWidth = (axis.max - axis.min) / (slices[axisIndex] ?? 1);
      const lowerBound = axis.min + sliceWidth * layout.getSliceIndex(selectedCell, axisIndex);
      const range = `${formatCompact(lowerBound)} to ${formatAxisValue(lowerBound + sliceWidth, axis)}`;
      const isIgnored = selectedCell === currentCell && axisIndex >= axes_in_use;
      return html`<dt>${axis.name} <span class="tag">${direction}</span></dt>
        <dd>${isIgnored ? html`<s title="Ignored until this cell has data">${range}</s>` : range}</dd>`;
    });
    const handlePointer = (event: PointerEvent) => {
      const bounds = (event.currentTarget as HTMLElement).getBoundingClientRect();
      const [x, y] = [event.clientX - bounds.left, event.clientY - bounds.top];
      this.hoveredCell = layout.findCell(x / bounds.width, y / bounds.height);
    };
    return html`<figure class="chart heat-map ${side}">
      ${renderCaption(title, summary)}
      <div
        class="pointer-target"
        @pointermove=${handlePointer}
        @pointerdown=${handlePointer}
        @pointerleave=${(event: PointerEvent) => {
          if (event.pointerType === "mouse") this.hoveredCell = undefined;
        }}
      >${renderPlot(`Heat map of the segments: ${summary}`, shapes)}</div>
      <dl class="properties">
        ${axisRows}
        <dt>${selectedCell === currentCell ? "Weight in the present cell" : "Weight in this cell"}</dt>
        <dd>${formatCompact(cells[selectedCell] ?? 0)}</dd>
      </dl>
    </figure>`;
  }
}

/** Lays out cells on a grid of squares, with one blank square between blocks. */
class HeatMapLayout {
  readonly #cellsPerBlockRow: number;
  readonly #cellsPerBlockColumn: number;
  readonly #blockColumnCount: number;
  readonly #width: number;
  readonly #height: number;

  constructor(
    private readonly slices: readonly number[],
    private readonly cellCount: number,
  ) {
    this.#cellsPerBlockRow = slices.at(-1) ?? 1;
    this.#cellsPerBlockColumn = slices.at(-2) ?? 1;
    const blockCount = cellCount / (this.#cellsPerBlockRow * this.#cellsPerBlockColumn);
    const idealColumnCount = Math.sqrt(
      (TARGET_ASPECT_RATIO * blockCount * (this.#cellsPerBlockColumn + 1)) /
        (this.#cellsPerBlockRow + 1),
    );
    // With several block axes, the column count is a multiple of the last one's slice count, so its
    // slices align across rows.
    const blockGroupSize = slices.length > 3 ? (slices.at(-3) ?? 1) : 1;
    const blockRowCount = Math.max(Math.round(blockCount / idealColumnCount), 1);
    this.#blockColumnCount =
      blockGroupSize * Math.ceil(blockCount / blockRowCount / blockGroupSize);
    this.#width = this.#blockColumnCount * (this.#cellsPerBlockRow + 1) - 1;
    this.#height =
      Math.ceil(blockCount / this.#blockColumnCount) * (this.#cellsPerBlockColumn + 1) - 1;
  }

  /** Returns the index of the slice of `axis` that contains `cell`. */
  getSliceIndex(cell: number, axis: number): number {
    const stride = this.slices.slice(axis + 1).reduce((product, slices) => product * slices, 1);
    return Math.floor(cell / stride) % (this.slices[axis] ?? 1);
  }

  formatCellPath(cell: number, inset: number): string {
    const [columnCount, rowCount] = [this.#cellsPerBlockRow, this.#cellsPerBlockColumn];
    const block = Math.floor(cell / (columnCount * rowCount));
    const x = (block % this.#blockColumnCount) * (columnCount + 1) + (cell % columnCount);
    const y =
      Math.floor(block / this.#blockColumnCount) * (rowCount + 1) +
      rowCount -
      1 -
      (Math.floor(cell / columnCount) % rowCount);
    const [cellWidth, cellHeight, size] = [100 / this.#width, 100 / this.#height, 1 - 2 * inset];
    return formatRectanglePath(
      (x + inset) * cellWidth,
      (y + inset) * cellHeight,
      size * cellWidth,
      size * cellHeight,
    );
  }

  /** Returns the cell at a position given as fractions of the width and height, if there is one. */
  findCell(xFraction: number, yFraction: number): number | undefined {
    const [columnCount, rowCount] = [this.#cellsPerBlockRow, this.#cellsPerBlockColumn];
    const [x, y] = [Math.floor(xFraction * this.#width), Math.floor(yFraction * this.#height)];
    const [column, row] = [x % (columnCount + 1), y % (rowCount + 1)];
    const block =
      Math.floor(y / (rowCount + 1)) * this.#blockColumnCount + Math.floor(x / (columnCount + 1));
    const cell = (block * rowCount + rowCount - 1 - row) * columnCount + column;
    return column < columnCount && row < rowCount && cell >= 0 && cell < this.cellCount
      ? cell
      : undefined;
  }
}
