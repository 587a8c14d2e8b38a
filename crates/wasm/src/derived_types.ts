/** A debug shape in field coordinates. The other keys depend on `shape`. */
export type Mark = DebugShape & { [key: string]: unknown };

/** A factor array. The bins are evenly spaced from GuessFactor -1 to +1. */
export type Histogram = Extract<Panel, { panel: "histogram" }>;
export type Grid = Extract<Panel, { panel: "grid" }>;
export type Tree = Extract<Panel, { panel: "tree" }>;
export type Neighbours = Extract<Panel, { panel: "neighbours" }>;
export type PartArray = Extract<Panel, { panel: "array" }>;
export type Chain = Extract<Panel, { panel: "chain" }>;
export type Stats = Extract<Panel, { panel: "stats" }>;
export type Log = Extract<Panel, { panel: "log" }>;
/** In microseconds. */
export type RunTimes = Extract<Panel, { panel: "run-times" }>;
