/**
 * Selects the view for a panel of a bot's debug output. Views do not depend on the containing page.
 */

import { html, type TemplateResult } from "lit";
import type { Panel } from "#types";
import { renderPartArray } from "./array.ts";
import { renderChain } from "./chain.ts";
import "./grid.ts";
import { renderRunTimes, renderStats } from "./diagnostics.ts";
import { renderHistogram } from "./histogram.ts";
import { renderNeighbors } from "./neighbors.ts";
import "./tree.ts";

/**
 * The label of each inspector tab, in display order. The keys are the results of
 * `InspectorData::get_topic` in Rust.
 */
export const INSPECTOR_TAB_LABELS: Readonly<Record<string, string>> = {
  histogram: "Aim",
  grid: "Grid",
  tree: "Tree",
  neighbours: "Neighbours",
  array: "Guns",
  "drive-histogram": "Danger",
  "drive-grid": "Danger grid",
  "drive-tree": "Danger tree",
  "drive-neighbours": "Danger kNN",
  "drive-array": "Drives",
  chain: "Chain",
  stats: "Stats",
  log: "Log",
  "run-times": "Time",
};

export function renderPanel(data: Panel, treeTools?: unknown): TemplateResult {
  switch (data.panel) {
    case "histogram":
      return renderHistogram(data);
    case "grid":
      return html`<wb-grid .data=${data}></wb-grid>`;
    case "tree":
      return html`<wb-tree .data=${data} .tools=${treeTools}></wb-tree>`;
    case "neighbours":
      return renderNeighbors(data);
    case "array":
      return renderPartArray(data);
    case "chain":
      return renderChain(data);
    case "stats":
      return renderStats(data);
    case "log":
      return html`<wb-log .data=${data}></wb-log>`;
    case "run-times":
      return renderRunTimes(data);
  }
}
