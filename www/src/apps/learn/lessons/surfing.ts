import type { Setup } from "../../../embed/wavebreak.ts";
import { computeShotPercent, formatPercent, type Lesson, measureBattle } from "../lesson.ts";

export function createSurferSetup(gun: "head-on" | "guess-factor", distance = 500): Setup {
  return {
    revision: 1,
    rounds: 20,
    bots: [
      {
        name: "surfer",
        drive: {
          kind: "surfing",
          distance,
          waves: 1,
          stride: 3,
          dangers: ["bullets"],
          shadows: false,
          heat_waves: false,
        },
        gun: "head-on",
      },
      { name: "shooter", drive: "random-orbit", gun },
    ],
  };
}

const FIGURE_OPTIONS = {
  at: { round: 3, turn: 80 },
  overlays: [["enemy-waves", "danger", "candidates", "plan"], []],
  inspectors: ["drive-histogram"],
};

export const surfingLesson: Lesson = {
  id: "surfing",
  title: "Wave surfing",
  summary: "Keep the enemy's histogram yourself, and be where it is lowest when each wave arrives.",
  body: [
    "Whenever a surfer is hit, it notes the GuessFactor of that bullet on the enemy's wave. Those counts are the red hills: where this enemy likes to shoot. On each turn it works out where it would meet the next wave by going on, stopping or turning back, and takes the path that ends lowest.",
    "A head-on gun always fires at 0, so there is one hill to avoid, and fewer than 2 shots in 100 hit.",
    { setup: createSurferSetup("head-on"), ...FIGURE_OPTIONS },
    "A learning gun follows the surfer into the valleys, so the hills keep moving and some shots land. Even so, it hits a surfer much less often than a tank that reverses at random.",
  ],
  goal: {
    task: "This surfer faces a learning gun. Get it hit by less than 8% of the shots.",
    hint: "Close up, a tank covers much of the escape angle, and has few turns to get out of the way.",
    figure: {
      setup: createSurferSetup("guess-factor", 120),
      ...FIGURE_OPTIONS,
      sliders: [
        { place: "bots[0].drive.distance", label: "Distance", max: 700, step: 10 },
        { place: "bots[0].drive.waves", label: "Waves ahead" },
      ],
    },
    async checkSetup(setup, signal) {
      const hitPercent = await measureBattle(setup, (battle) => computeShotPercent(battle, 1), {
        signal,
      });
      return {
        isMet: hitPercent < 8,
        message: `Over twenty rounds, ${formatPercent(hitPercent)} of the shots hit it.`,
      };
    },
  },
  credit: "Wave surfing is ABC's invention.",
};
