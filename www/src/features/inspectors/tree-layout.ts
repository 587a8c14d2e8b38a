/** Computes an icicle layout of a tree: each node is below its parent and as wide as its leaves. */

import type { Axis, Tree } from "#types";

export interface NodeLayout {
  parent: number | undefined;
  depth: number;
  /**
   * The node's leaves are the half-open range from `firstLeafIndex` to `endLeafIndex`, counted from
   * the left.
   */
  firstLeafIndex: number;
  endLeafIndex: number;
  /** The depth of the node's deepest leaf. */
  maxDepth: number;
}

/** The range of one axis that the splits of a node's ancestors allow. */
export interface AxisRange {
  index: number;
  axis: Axis | undefined;
  low?: number;
  high?: number;
}

export class TreeLayout {
  readonly nodeLayouts: NodeLayout[] = [];
  /** The nodes that are leaves, from left to right. */
  readonly leaves: number[] = [];

  constructor(readonly tree: Tree) {
    // Uses an explicit stack instead of recursion, because a loaded tree can be degenerate and very
    // deep.
    const preorder: number[] = [];
    const stack: [node: number, parent: number | undefined, depth: number][] = [[0, undefined, 0]];
    for (let next = stack.pop(); next; next = stack.pop()) {
      const [node, parent, depth] = next;
      const firstLeafIndex = this.leaves.length;
      this.nodeLayouts[node] = {
        parent,
        depth,
        firstLeafIndex,
        endLeafIndex: firstLeafIndex + 1,
        maxDepth: depth,
      };
      preorder.push(node);
      const children = tree.nodes[node]?.split?.children;
      if (children) stack.push([children[1], node, depth + 1], [children[0], node, depth + 1]);
      else this.leaves.push(node);
    }
    for (const node of preorder.reverse()) {
      const { parent, endLeafIndex, maxDepth } = this.getNodeLayout(node);
      if (parent === undefined) continue;
      const parentLayout = this.getNodeLayout(parent);
      parentLayout.endLeafIndex = Math.max(parentLayout.endLeafIndex, endLeafIndex);
      parentLayout.maxDepth = Math.max(parentLayout.maxDepth, maxDepth);
    }
  }

  getNodeLayout(node: number): NodeLayout {
    return (
      this.nodeLayouts[node] ?? {
        parent: undefined,
        depth: 0,
        firstLeafIndex: 0,
        endLeafIndex: 1,
        maxDepth: 0,
      }
    );
  }

  getLeafCount(node: number): number {
    return this.getNodeLayout(node).endLeafIndex - this.getNodeLayout(node).firstLeafIndex;
  }

  /** Returns the nodes from the root to `node`, inclusive. */
  getPathFromRoot(node: number): number[] {
    const path = [];
    for (
      let current: number | undefined = node;
      current !== undefined;
      current = this.getNodeLayout(current).parent
    ) {
      path.push(current);
    }
    return path.reverse();
  }

  containsNode(node: number, other: number): boolean {
    const [outer, inner] = [this.getNodeLayout(node), this.getNodeLayout(other)];
    return outer.firstLeafIndex <= inner.firstLeafIndex && inner.endLeafIndex <= outer.endLeafIndex;
  }

  /** Returns the axis ranges of `node`, in the order in which the axes are first split. */
  getAxisRanges(node: number): AxisRange[] {
    const ranges = new Map<number, AxisRange>();
    const path = this.getPathFromRoot(node);
    path.slice(0, -1).forEach((ancestor, depth) => {
      const split = this.tree.nodes[ancestor]?.split;
      if (!split) return;
      const range = ranges.get(split.axis) ?? {
        index: split.axis,
        axis: this.tree.axes[split.axis],
      };
      range[split.children[0] === path[depth + 1] ? "high" : "low"] = split.threshold;
      ranges.set(split.axis, range);
    });
    return [...ranges.values()];
  }
}
