/** A segmentation tree view with hover and zoom, so that a thousand leaves stay usable. */

import { html, nothing, type PropertyValues, type TemplateResult } from "lit";
import { customElement, property, query, state } from "lit/decorators.js";
import { ZoomIn, ZoomOut } from "lucide";
import type { Tree } from "#types";
import { getDarkSchemeQuery } from "../../runtime/canvas-renderer.ts";
import { formatCompact, formatCount, formatInteger } from "../../shared/format.ts";
import { waitForNextFrame } from "../../shared/tasks/scheduler.ts";
import { BaseElement } from "../../ui/element.ts";
import { applyStyles } from "../../ui/inline-styles.ts";
import { renderIconButton } from "../../ui/widgets.ts";
import { formatAxisValue, getSeriesColor, renderBars, renderCaption, renderPlot } from "./chart.ts";
import { TreeRenderer } from "./tree-canvas.ts";
import { type AxisRange, TreeLayout } from "./tree-layout.ts";

/** The factor by which zooming in reduces the number of visible leaves. */
const ZOOM_FACTOR = 4;

@customElement("wb-tree")
export class TreeView extends BaseElement {
  @property({ attribute: false }) data!: Tree;
  /** Additional buttons, supplied by the owner of the setup. */
  @property({ attribute: false }) tools: unknown;
  /** The root of the visible subtree. */
  @state() private rootNode = 0;
  /**
   * The node selected by pointer or keyboard. If undefined, the details describe the current leaf.
   */
  @state() private selectedNode: number | undefined;
  @query("canvas") private canvas!: HTMLCanvasElement;

  #layout!: TreeLayout;
  readonly #resizeObserver = new ResizeObserver(() => this.#drawCanvas());
  #size = { width: 0, height: 0 };

  /**
   * Subscribes to the system theme, because a canvas is not redrawn automatically when it changes.
   */
  constructor() {
    super([getDarkSchemeQuery()]);
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    if (changed.has("data")) this.#layout = new TreeLayout(this.data);
    // Seeking backwards or loading another battle can remove nodes.
    if (!this.data.nodes[this.rootNode]?.split) this.rootNode = 0;
    if (this.selectedNode !== undefined && !this.data.nodes[this.selectedNode])
      this.selectedNode = undefined;
  }

  /**
   * A `ResizeObserver` fires after the frame's layout, so reading the canvas's colors forces no
   * reflow.
   */
  protected override updated(): void {
    this.#resizeObserver.disconnect();
    void waitForNextFrame().then(() => this.#resizeObserver.observe(this.canvas));
  }

  #drawCanvas(): void {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    this.#size = { width, height };
    const context = this.canvas.getContext("2d");
    if (!context || width === 0) return;
    const pixelSize = {
      width: Math.round(width * devicePixelRatio),
      height: Math.round(height * devicePixelRatio),
    };
    if (this.canvas.width !== pixelSize.width || this.canvas.height !== pixelSize.height) {
      Object.assign(this.canvas, pixelSize);
    }
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    this.#renderer.drawTree(context, getComputedStyle(this.canvas), this.selectedNode);
  }

  protected override render(): TemplateResult {
    const { data } = this;
    const layout = this.#layout;
    const leafCountText = formatCount(layout.leaves.length, "leaf", "leaves");
    const captionText =
      this.rootNode === 0
        ? leafCountText
        : `${formatInteger(layout.getLeafCount(this.rootNode))} of ${leafCountText}`;
    const handlePointer = (event: PointerEvent) => {
      this.selectedNode = this.#renderer.findNode(event.offsetX, event.offsetY);
    };
    const tools = html`
      ${renderIconButton("Zoom in", ZoomIn, () => this.#zoomIn(), { disabled: this.#zoomInTarget === this.rootNode })}
      ${renderIconButton("Zoom out", ZoomOut, () => this.#zoomOut(), { disabled: this.rootNode === 0 })}
      ${this.tools}
    `;
    const usedAxes = new Set(data.nodes.map(({ split }) => split?.axis));
    return html`<figure class="chart tree ${data.side}">
      ${renderCaption(captionText, tools)}
      <div class="pointer-target">
        <canvas
          role="img"
          tabindex="0"
          aria-label="${data.title}: a tree of ${leafCountText}. Arrow keys walk its leaves and zoom."
          @pointermove=${handlePointer}
          @pointerdown=${handlePointer}
          @pointerleave=${(event: PointerEvent) => {
            if (event.pointerType === "mouse") this.selectedNode = undefined;
          }}
          @click=${() => this.#zoomIn()}
          @keydown=${(event: KeyboardEvent) => this.#handleKeyDown(event)}
        ></canvas>
      </div>
      ${this.#renderNodeDetails()}
      <p class="chips legend">
        ${data.axes.map(({ name }, axisIndex) => (usedAxes.has(axisIndex) ? renderChip(axisIndex, name) : nothing))}
        <span>Each leaf's histogram is at the bottom; narrow ones are drawn vertically, +1 up.</span>
      </p>
    </figure>`;
  }

  #renderNodeDetails(): TemplateResult {
    const node = this.#focusedNode;
    const { split, samples = 0, sketch = "" } = this.data.nodes[node] ?? {};
    const axis = split ? this.data.axes[split.axis] : undefined;
    const name = this.selectedNode === undefined ? "Present leaf" : split ? "Split" : "Leaf";
    const renderRange = ({ index, axis, low, high }: AxisRange) => {
      const rangeText =
        low === undefined
          ? `< ${formatAxisValue(high ?? 0, axis)}`
          : high === undefined
            ? `≥ ${formatAxisValue(low, axis)}`
            : `${formatCompact(low)} to ${formatAxisValue(high, axis)}`;
      return renderChip(index, `${axis?.name} ${rangeText}`);
    };
    const axisRanges = this.#layout.getAxisRanges(node);
    return html`<div class="leaf">
      <div>
        <p><b>${name}</b></p>
        ${
          split
            ? html`<p>on ${axis?.name} at ${formatAxisValue(split.threshold, axis)}</p>`
            : html`${renderPlot("The leaf's histogram", renderBars([...sketch].map(Number)))}
              <p>${formatCount(samples, "wave")}</p>`
        }
      </div>
      <p class="chips" tabindex="0">${axisRanges.length > 0 ? axisRanges.map(renderRange) : "Every situation"}</p>
    </div>`;
  }

  get #renderer(): TreeRenderer {
    return new TreeRenderer(this.#layout, this.rootNode, this.#size.width, this.#size.height);
  }

  get #focusedNode(): number {
    return this.selectedNode ?? this.data.path.at(-1) ?? 0;
  }

  /** The root after zooming in: a node on the path from `rootNode` to the focused node. */
  get #zoomInTarget(): number {
    const layout = this.#layout;
    const middleLeaf =
      layout.leaves[
        layout.getNodeLayout(this.rootNode).firstLeafIndex +
          (layout.getLeafCount(this.rootNode) >> 1)
      ] ?? 0;
    const targetNode = layout.containsNode(this.rootNode, this.#focusedNode)
      ? this.#focusedNode
      : middleLeaf;
    const descendants = layout
      .getPathFromRoot(targetNode)
      .slice(layout.getNodeLayout(this.rootNode).depth + 1);
    const splits = descendants.filter((node) => layout.getLeafCount(node) > 1);
    const firstNarrowSplit = splits.find(
      (node) => layout.getLeafCount(node) <= layout.getLeafCount(this.rootNode) / ZOOM_FACTOR,
    );
    return firstNarrowSplit ?? splits.at(-1) ?? this.rootNode;
  }

  #zoomIn(): void {
    this.rootNode = this.#zoomInTarget;
  }

  #zoomOut(): void {
    const layout = this.#layout;
    const isWide = (node: number) =>
      layout.getLeafCount(node) >= layout.getLeafCount(this.rootNode) * ZOOM_FACTOR;
    this.rootNode = layout.getPathFromRoot(this.rootNode).findLast(isWide) ?? 0;
  }

  #handleKeyDown(event: KeyboardEvent): void {
    const layout = this.#layout;
    const moveSelection = (offset: number) => {
      const leaf =
        layout.leaves[layout.getNodeLayout(this.#focusedNode).firstLeafIndex + offset] ??
        this.#focusedNode;
      this.selectedNode = leaf;
      this.rootNode =
        layout.getPathFromRoot(this.rootNode).findLast((node) => layout.containsNode(node, leaf)) ??
        0;
    };
    if (event.key === "ArrowLeft") moveSelection(-1);
    else if (event.key === "ArrowRight") moveSelection(1);
    else if (event.key === "ArrowDown") this.#zoomIn();
    else if (event.key === "ArrowUp") this.#zoomOut();
    else if (event.key === "Escape" && this.selectedNode !== undefined)
      this.selectedNode = undefined;
    else return;
    event.preventDefault();
  }
}

function renderChip(axis: number, text: string): TemplateResult {
  return html`<span class="chip" style=${applyStyles({ "--series": getSeriesColor(axis) })}>${text}</span>`;
}
