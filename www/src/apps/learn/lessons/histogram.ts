import type { Setup } from "../../../embed/wavebreak.ts";
import { findPanel, type Lesson, measureBattle } from "../lesson.ts";

const DEADLINE = { round: 1, turn: 250 };

export function createHistogramSetup(reverseChance: number, virtualWeight = 0): Setup {
  const targeter = {
    kind: "guess-factor",
    distributer: "triangle",
    virtual_weight: virtualWeight,
  } as const;
  return {
    revision: 1,
    bots: [
      { name: "learner", gun: { targeter, power: 1 }, start: { x: 400, y: 300 } },
      {
        name: "target",
        drive: { kind: "random-orbit", distance: 220, reverse_chance: reverseChance },
        gun: "none",
        start: { x: 180, y: 300 },
      },
    ],
  };
}

export const histogramLesson: Lesson = {
  id: "histogram",
  title: "A histogram fills up",
  summary:
    "Count the GuessFactor at which each wave finds the target, and aim at the tallest count.",
  body: [
    "The gun starts out knowing nothing. Each wave that reaches the target adds to the bins where it found it, between −1 and +1. This target circles without ever turning back, so the counts pile up near +1, and the gun soon hits most of the time.",
    "Give the target some chance of reversing. The pile spreads out and the gun hits far less, because no single angle is right often enough.",
    {
      setup: createHistogramSetup(0),
      speed: 2,
      overlays: [["waves", "factors"], ["trail"]],
      inspectors: ["histogram"],
      sliders: [
        { place: "bots[1].drive.reverse_chance", label: "Reverse chance", max: 0.12, step: 0.01 },
      ],
    },
    "A gun fires only once in a dozen turns or so, which is slow learning. But a wave needs no bullet. A virtual wave can leave on each of the other turns, and bring a dozen times the samples.",
  ],
  goal: {
    task: "Have 150 waves in the histogram by turn 250.",
    hint: "With a weight of 0, virtual waves are not counted at all.",
    figure: {
      setup: createHistogramSetup(0.04),
      at: DEADLINE,
      autoplay: false,
      overlays: [["waves", "virtual-waves"], ["trail"]],
      inspectors: ["histogram"],
      sliders: [
        { place: "bots[0].gun.targeter.virtual_weight", label: "Virtual weight", step: 0.1 },
        { place: "bots[0].gun.targeter.bins", label: "Bins", max: 101, step: 2 },
      ],
    },
    async checkSetup(setup, signal) {
      const waveCount = await measureBattle(
        setup,
        (battle) => findPanel(battle, 0, "histogram")?.samples ?? 0,
        { at: DEADLINE, signal },
      );
      return { isMet: waveCount >= 150, message: `It has ${waveCount} waves.` };
    },
  },
};
