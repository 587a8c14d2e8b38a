import type { Setup } from "../../../embed/wavebreak.ts";
import { computeShotPercent, formatPercent, type Lesson, measureBattle } from "../lesson.ts";

export function createShadowSetup(usesShadows: boolean): Setup {
  return {
    revision: 1,
    rounds: 70,
    bots: [
      {
        name: "surfer",
        drive: { kind: "surfing", waves: 2, shadows: usesShadows },
        gun: { targeter: "guess-factor", power: 1 },
      },
      { name: "shooter", drive: "random-orbit", gun: "random" },
    ],
  };
}

export const shadowsLesson: Lesson = {
  id: "shadows",
  title: "Bullet shadows and shielding",
  summary: "Bullets that cross destroy each other, so your own fire is also cover.",
  body: [
    "When your bullet passes through an enemy wave, one of two things is true. Either the enemy's bullet was on that stretch and is gone, or it was never there. Both ways the stretch is safe from then on. It is a bullet shadow, drawn here in green.",
    "Nothing can be learned about a gun that fires at random. Yet a surfer that heads for the shadows is hit a little less, even by that gun.",
    {
      setup: createShadowSetup(true),
      at: { round: 1, turn: 120 },
      until: { round: 1, turn: 400 },
      speed: 0.6,
      overlays: [["enemy-waves", "shadows", "plan"], []],
    },
    "Shielding goes further. Simple guns fire straight at a tank that has never moved, so that tank knows each bullet's path and can shoot it down, with the weakest bullet there is. It works only while the aim is predictable: a random gun gets through.",
  ],
  goal: {
    task: "Shoot down 90% of the enemy's bullets.",
    hint: "Bullets on the very same line slide past each other. The gun needs a drive that steps a hair aside as it fires.",
    figure: {
      setup: {
        revision: 1,
        rounds: 3,
        bots: [
          { name: "defender", drive: "still", gun: { targeter: "head-on", power: 0.1 } },
          { name: "shooter", drive: "random-orbit", gun: "head-on" },
        ],
      },
      at: { round: 1, turn: 30 },
      until: { round: 1, turn: 220 },
      overlays: [["enemy-waves"], []],
      sliders: [
        { place: "bots[0].gun.targeter", label: "Gun", choices: ["head-on", "linear", "shield"] },
        { place: "bots[0].drive", label: "Drive", choices: ["still", "random-orbit", "shield"] },
        { place: "bots[1].gun.targeter", label: "Enemy's gun", choices: ["head-on", "random"] },
      ],
    },
    async checkSetup(setup, signal) {
      const interceptPercent = await measureBattle(
        setup,
        (battle) => computeShotPercent(battle, 1, "intercepts"),
        { signal },
      );
      return {
        isMet: interceptPercent >= 90,
        message: `Over three rounds, ${formatPercent(interceptPercent)} are shot down.`,
      };
    },
  },
  credit: "Both techniques come from the RoboWiki community.",
};
