/** Lesson types, and the measurements that goals share. Lessons use only the public module. */

import {
  type Battle,
  createBattle,
  type FigureOptions,
  type Moment,
  type Panel,
  type Setup,
  type SetupSource,
  type Stats,
} from "../../embed/wavebreak.ts";

export interface Lesson {
  /** The lesson's URL fragment. */
  id: string;
  title: string;
  /** The lesson's main idea, in one sentence. */
  summary: string;
  /**
   * Paragraphs, figures, tables and steps, in reading order. In a paragraph, `backticks` mark code.
   */
  body: (string | LessonFigure | LessonTable | Goal)[];
  goal: Goal;
  credit?: string;
}

export type LessonFigure = Omit<FigureOptions, "setup"> & { setup: Setup };

export type LessonTable = () => Promise<{ head: string[]; rows: string[][] }>;

export interface Goal {
  title?: string;
  task: string;
  hint: string;
  /** A script that meets the goal, and its path in the figure's setup. */
  solution?: { path: string; source: string };
  /** The figure that the reader changes. */
  figure: LessonFigure;
  /** Runs `setup` headless, and returns whether it meets the goal. */
  checkSetup(setup: Setup, signal?: AbortSignal): Promise<GoalResult>;
}

export interface GoalResult {
  isMet: boolean;
  message: string;
}

/** Returns the lesson's steps, followed by its goal. */
export function listGoals({ body, goal }: Lesson): Goal[] {
  return [...body.filter((item) => typeof item === "object" && "task" in item), goal];
}

/** Runs `setup` to the time `at`, or to its end, and returns the result of `readValue`. */
export async function measureBattle<T>(
  setup: SetupSource,
  readValue: (battle: Battle) => T,
  { at, signal }: { at?: Moment; signal?: AbortSignal | undefined } = {},
): Promise<T> {
  const battle = await createBattle(setup);
  try {
    await (at ? battle.seek(at.round, at.turn, { signal }) : battle.run({ signal }));
    return readValue(battle);
  } finally {
    battle.dispose();
  }
}

export function findPanel<Kind extends Panel["panel"]>(
  battle: Battle,
  botIndex: number,
  kind: Kind,
) {
  const hasKind = (panel: Panel): panel is Extract<Panel, { panel: Kind }> => panel.panel === kind;
  return battle.inspect(botIndex).panels.find(hasKind);
}

/**
 * Returns the sum of `counter` over a bot's guns: shots fired, hits on a tank, or hits on a bullet.
 */
export function countShots(
  battle: Battle,
  botIndex: number,
  counter: "shots" | "hits" | "intercepts",
): number {
  const guns: Stats["guns"] = findPanel(battle, botIndex, "stats")?.guns ?? [];
  return guns.reduce((sum, gun) => sum + gun[counter], 0);
}

/** Returns `counter` as a percentage of the bot's shots. */
export function computeShotPercent(
  battle: Battle,
  botIndex: number,
  counter: "hits" | "intercepts" = "hits",
): number {
  return (
    (100 * countShots(battle, botIndex, counter)) /
    Math.max(countShots(battle, botIndex, "shots"), 1)
  );
}

export function formatPercent(percentage: number): string {
  return `${percentage.toFixed(1)}%`;
}
