/**
 * Draws a subtree: splits colored by axis, and below them a histogram for each leaf.
 *
 * If leaves are too narrow for bars, each histogram is drawn as a vertical strip of varying
 * opacity.
 */

import { formatAxisValue, getSeriesColor } from "./chart.ts";
import type { TreeLayout } from "./tree-layout.ts";

/** The fraction of the height that is reserved for the leaves. */
const LEAF_HEIGHT_FRACTION = 0.3;
const MAX_ROW_HEIGHT_PX = 34;
/** Minimum leaf widths in CSS pixels: for bars, and for a leaf's background. */
const MIN_BARS_WIDTH_PX = 28;
const MIN_BACKGROUND_WIDTH_PX = 5;
const ZERO_CHAR_CODE = "0".charCodeAt(0);

let stripCanvas: OffscreenCanvas | undefined;

export class TreeRenderer {
  readonly #leafWidth: number;
  /** The y of the top of each row of splits, followed by the bottom of the last row. */
  readonly #rowTops = [0];
  readonly #leafTop: number;

  /** Renders the subtree of `rootNode` in `width` by `height` CSS pixels. */
  constructor(
    private readonly layout: TreeLayout,
    private readonly rootNode: number,
    private readonly width: number,
    private readonly height: number,
  ) {
    const { depth, maxDepth } = layout.getNodeLayout(rootNode);
    this.#leafWidth = width / layout.getLeafCount(rootNode);
    // The upper rows are taller, so that they keep their labels in a deep tree.
    const weights = Array.from({ length: maxDepth - depth }, (_, row) => 1 / (4 + row));
    const heightPerWeight =
      ((1 - LEAF_HEIGHT_FRACTION) * height) / weights.reduce((sum, weight) => sum + weight, 0);
    let y = 0;
    for (const weight of weights) {
      y += Math.min(weight * heightPerWeight, MAX_ROW_HEIGHT_PX);
      this.#rowTops.push(y);
    }
    this.#leafTop = y + 2;
  }

  findNode(x: number, y: number): number {
    const { firstLeafIndex, endLeafIndex, depth } = this.layout.getNodeLayout(this.rootNode);
    const index = Math.max(
      firstLeafIndex,
      Math.min(firstLeafIndex + Math.floor(x / this.#leafWidth), endLeafIndex - 1),
    );
    const leaf = this.layout.leaves[index] ?? 0;
    const row = this.#rowTops.findLastIndex((rowTop) => rowTop <= Math.max(y, 0));
    return this.layout.getPathFromRoot(leaf)[depth + row] ?? leaf;
  }

  /**
   * Draws the subtree. `style.color` is the text and outline color, and `style.fill` the bar color.
   */
  drawTree(
    context: CanvasRenderingContext2D,
    style: CSSStyleDeclaration,
    selectedNode?: number,
  ): void {
    const { layout, rootNode } = this;
    const activeNodes = layout.tree.path.filter((node) => layout.containsNode(rootNode, node));
    context.clearRect(0, 0, this.width, this.height);
    context.font = `500 11px ${style.fontFamily}`;
    context.textAlign = "center";
    context.textBaseline = "middle";
    const visibleSplits = layout.tree.nodes.flatMap(({ split }, node) =>
      split && layout.containsNode(rootNode, node) && this.#isVisible(node) ? [node] : [],
    );
    this.#drawSplits(context, visibleSplits, 0.36);
    this.#drawSplits(context, activeNodes, 0.55);
    this.#drawLeaves(context, style.fill);

    context.globalAlpha = 1;
    context.fillStyle = context.strokeStyle = style.color;
    for (const node of visibleSplits) this.#drawLabel(context, node);
    context.lineWidth = 1.5;
    for (const node of activeNodes) context.strokeRect(...this.#getNodeRectangle(node));
    context.setLineDash([3, 2]);
    if (selectedNode !== undefined && layout.containsNode(rootNode, selectedNode))
      context.strokeRect(...this.#getNodeRectangle(selectedNode));
    context.setLineDash([]);
  }

  #isVisible(node: number): boolean {
    return this.layout.getLeafCount(node) * this.#leafWidth * devicePixelRatio >= 1;
  }

  #getNodeRectangle(node: number): [x: number, y: number, width: number, height: number] {
    const [rootLayout, { firstLeafIndex, endLeafIndex, depth }] = [
      this.layout.getNodeLayout(this.rootNode),
      this.layout.getNodeLayout(node),
    ];
    const [x, width] = [
      (firstLeafIndex - rootLayout.firstLeafIndex) * this.#leafWidth,
      (endLeafIndex - firstLeafIndex) * this.#leafWidth,
    ];
    const y = this.#rowTops[depth - rootLayout.depth] ?? 0;
    const nextRowTop =
      this.layout.tree.nodes[node]?.split && this.#rowTops[depth - rootLayout.depth + 1];
    const height = (nextRowTop ?? this.height) - y;
    const gap = Math.min(width / 8, 0.75);
    return [x + gap, y + 0.5, width - 2 * gap, height - 1];
  }

  #drawSplits(context: CanvasRenderingContext2D, nodes: readonly number[], opacity: number): void {
    const { tree } = this.layout;
    context.globalAlpha = opacity;
    const splitsByAxis = tree.axes.map((): number[] => []);
    for (const node of nodes) {
      const split = tree.nodes[node]?.split;
      if (split) splitsByAxis[split.axis]?.push(node);
    }
    splitsByAxis.forEach((splits, axis) => {
      context.fillStyle = getSeriesColor(axis);
      for (const node of splits) context.fillRect(...this.#getNodeRectangle(node));
    });
  }

  #drawLabel(context: CanvasRenderingContext2D, node: number): void {
    const [x, y, width, height] = this.#getNodeRectangle(node);
    const split = this.layout.tree.nodes[node]?.split;
    if (!split || height < 11 || width < 36) return;
    const axis = this.layout.tree.axes[split.axis];
    const labelCandidates = [
      `${axis?.name} < ${formatAxisValue(split.threshold, axis)}`,
      axis?.name ?? "",
    ];
    const text = labelCandidates.find(
      (candidate) => context.measureText(candidate).width < width - 6,
    );
    if (text) context.fillText(text, x + width / 2, y + height / 2 + 0.5);
  }

  #drawLeaves(context: CanvasRenderingContext2D, color: string): void {
    const { firstLeafIndex, endLeafIndex } = this.layout.getNodeLayout(this.rootNode);
    const [leafWidth, height] = [this.#leafWidth, this.height - this.#leafTop];
    const encodedHistograms = this.layout.leaves
      .slice(firstLeafIndex, endLeafIndex)
      .map((leaf) => this.layout.tree.nodes[leaf]?.sketch ?? "");
    const binCount = Math.max(...encodedHistograms.map((digits) => digits.length), 1);
    context.fillStyle = color;
    if (leafWidth >= MIN_BACKGROUND_WIDTH_PX) {
      context.globalAlpha = 0.08;
      for (const leaf of this.layout.leaves.slice(firstLeafIndex, endLeafIndex))
        context.fillRect(...this.#getNodeRectangle(leaf));
    }
    if (leafWidth >= MIN_BARS_WIDTH_PX) {
      context.globalAlpha = 1;
      const barWidth = (leafWidth - 5) / binCount;
      encodedHistograms.forEach((digits, leaf) => {
        [...digits].forEach((digit, bin) => {
          const barHeight = Math.max(((height - 6) * Number(digit)) / 9, 1);
          context.fillRect(
            leaf * leafWidth + 2.5 + bin * barWidth,
            this.height - 2 - barHeight,
            barWidth * 0.9,
            barHeight,
          );
        });
      });
      return;
    }
    // Scaling an image with one pixel per bin and leaf is much faster than drawing as many
    // rectangles.
    const columnCount = Math.min(
      encodedHistograms.length,
      Math.ceil(this.width * devicePixelRatio),
    );
    const image = new ImageData(columnCount, binCount);
    for (let column = 0; column < columnCount; column++) {
      const digits =
        encodedHistograms[Math.floor((column * encodedHistograms.length) / columnCount)] ?? "";
      for (let bin = 0; bin < digits.length; bin++) {
        image.data[4 * ((binCount - 1 - bin) * columnCount + column) + 3] =
          15 + 26 * (digits.charCodeAt(bin) - ZERO_CHAR_CODE);
      }
    }
    if (stripCanvas?.width !== columnCount || stripCanvas.height !== binCount)
      stripCanvas = new OffscreenCanvas(columnCount, binCount);
    const stripContext = stripCanvas.getContext("2d");
    if (!stripContext) return;
    stripContext.putImageData(image, 0, 0);
    stripContext.globalCompositeOperation = "source-in";
    stripContext.fillStyle = color;
    stripContext.fillRect(0, 0, columnCount, binCount);
    context.globalAlpha = 1;
    context.imageSmoothingEnabled = leafWidth < 1;
    context.drawImage(stripCanvas, 0, this.#leafTop, this.width, height);
  }
}
