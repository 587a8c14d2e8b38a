import type { Setup } from "../../../embed/wavebreak.ts";
import {
  computeShotPercent,
  findPanel,
  formatPercent,
  type Lesson,
  measureBattle,
} from "../lesson.ts";

const TARGET_BOT = {
  name: "oscillator",
  drive: "oscillator",
  gun: { targeter: "head-on", power: 1 },
} as const;

export function createGridSetup(
  speedSliceCount: number,
  timeSliceCount: number,
  wallSliceCount: number,
): Setup {
  return {
    revision: 1,
    rounds: 10,
    bots: [
      {
        name: "grid",
        drive: "random-orbit",
        gun: {
          targeter: {
            kind: "segmented",
            store: {
              kind: "grid",
              borrowing: 0,
              axes: [
                { by: "lateral-velocity", slices: speedSliceCount },
                { by: "time-since-reversal", slices: timeSliceCount },
                { by: "wall-ahead", slices: wallSliceCount },
              ],
            },
          },
        },
      },
      TARGET_BOT,
    ],
  };
}

export const TREE_SETUP: Setup = {
  revision: 1,
  rounds: 10,
  bots: [{ name: "tree", drive: "random-orbit", gun: "tree" }, TARGET_BOT],
};
const OVERLAYS = [["waves", "factors"], ["trail"]];

export const segmentsLesson: Lesson = {
  id: "segments",
  title: "Fixed segments, or a tree that grows",
  summary: "Keep a histogram for each kind of situation, and the blur turns into sharp peaks.",
  body: [
    "This target swings to a steady beat. Where it will be depends on where it is in the swing, and one histogram mixes all of those moments together. Segmentation sorts the waves first: it slices each measure of the situation, and keeps a histogram in every cell of the grid.",
    "Someone has to choose the measures and the slices, and cells multiply. With 16 slices on each of three measures there are 4,096, and after ten rounds most are still empty.",
    "A tree chooses for itself. It starts as one leaf, and splits a leaf that has enough waves along whichever measure sorts them best. With no tuning, it hits this target over twice as often as a single histogram does.",
    { setup: TREE_SETUP, speed: 2, overlays: OVERLAYS, inspectors: ["tree"] },
  ],
  goal: {
    task: "Slice this grid so that the gun hits with 40% of its shots, using no more than 24 cells.",
    hint: "Which of the three says most about where the target is in its swing?",
    figure: {
      setup: createGridSetup(1, 1, 1),
      at: { round: 3, turn: 100 },
      overlays: OVERLAYS,
      inspectors: [["grid", "histogram"]],
      sliders: ["Lateral speed", "Since reversing", "Wall ahead"].map((label, axisIndex) => ({
        place: `bots[0].gun.targeter.store.axes[${axisIndex}].slices`,
        label,
        max: 16,
      })),
    },
    checkSetup: (setup, signal) =>
      measureBattle(
        setup,
        (battle) => {
          const cellCount =
            findPanel(battle, 0, "grid")?.slices.reduce((product, slices) => product * slices, 1) ??
            1;
          const hitPercent = computeShotPercent(battle, 0);
          return {
            isMet: hitPercent >= 40 && cellCount <= 24,
            message: `Cells: ${cellCount}. Hits over ten rounds: ${formatPercent(hitPercent)}.`,
          };
        },
        { signal },
      ),
  },
  credit: "The growing tree follows Vic Stewart's dynamic segmentation.",
};
