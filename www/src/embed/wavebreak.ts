/**
 * The public module, `wavebreak.js`, for browsers and Node.
 *
 * In a page, it also mounts a figure on each `<div data-wavebreak>`. It imports neither the arena
 * page nor the schema, because every page with a figure downloads the entire module.
 */

import { startAutoMount } from "./auto-mount.ts";

export type {
  Axis,
  BotIdentity,
  BotResult,
  Chain,
  Explanation,
  Fault,
  Grid,
  Histogram,
  Incident,
  Knob,
  Log,
  Mark,
  Moment,
  Neighbours,
  Outcome,
  Overlay,
  Panel,
  PartArray,
  Reading,
  Results,
  RunTimes,
  Shot,
  Stats,
  Tank,
  Target,
  Tree,
  TreeNode,
  View,
} from "#types";
export type { Setup } from "../../generated/setup.ts";
export type { Battle, Progress, WorkOptions } from "../runtime/battle.ts";
export { createBattle, describeShot } from "../runtime/battle.ts";
export type * from "../runtime/part-roles.ts";
export type { SetupSource } from "../runtime/setup.ts";
export { SetupError } from "../runtime/setup.ts";
export { figureOf } from "./auto-mount.ts";
export type { Figure, FigureEvents, FigureState } from "./figure.ts";
export { mount } from "./figure.ts";
export type { FigureOptions, Slider } from "./options.ts";
export type { Settings } from "./settings.ts";
export { configure } from "./settings.ts";

if (typeof document !== "undefined") startAutoMount();
