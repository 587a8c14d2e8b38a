import type { Setup } from "../../../embed/wavebreak.ts";
import { findPanel, formatPercent, type Lesson, measureBattle } from "../lesson.ts";

export function createRammerSetup(maxDistance: number): Setup {
  return {
    revision: 1,
    rounds: 20,
    bots: [
      {
        name: "two modes",
        chain: [
          {
            when: { kind: "distance", max: maxDistance },
            drive: "ram-escape",
            gun: { targeter: "linear", power: 3 },
          },
        ],
        drive: "random-orbit",
        gun: { targeter: "guess-factor", power: 1 },
      },
      { name: "rammer", drive: "ram", gun: { targeter: "linear", power: 3 } },
    ],
  };
}

export const chainLesson: Lesson = {
  id: "chain",
  title: "The chain",
  summary:
    "No one drive or gun suits every enemy, so list the special cases and let the first that applies take over.",
  body: [
    "This bot circles its enemy and fires light shots, which is no answer to a rammer: it is caught, and takes well under half of the score.",
    {
      setup: createRammerSetup(0),
      until: { round: 1, turn: 300 },
      overlays: [["trail"], ["trail"]],
    },
    "Instead of making the orbit cleverer, give the bot a chain. Each link has a scenario, such as “the enemy is near”, and the parts to use then. On every turn the radar, the drive and the gun each go to the first link that applies and offers one. The bot's usual parts come last, and go on learning while they wait.",
    "The link below runs from the enemy and fires at full power. Its distance starts at 0, so it never applies. Raise it, and watch the inspector switch.",
  ],
  goal: {
    task: "Take 65% of the score, with the link active for less than 40% of the turns.",
    hint: "It needs to take over just before the tanks touch.",
    figure: {
      setup: createRammerSetup(0),
      until: { round: 1, turn: 300 },
      overlays: [["trail", "plan"], ["trail"]],
      inspectors: ["chain"],
      sliders: [{ place: "bots[0].chain[0].when.max", label: "Nearer than", max: 600, step: 10 }],
    },
    checkSetup: (setup, signal) =>
      measureBattle(
        setup,
        (battle) => {
          const scorePercent = battle.results().results[0]?.percent ?? 0;
          const activeTurnPercent = 100 * (findPanel(battle, 0, "stats")?.scenarios[0]?.share ?? 0);
          return {
            isMet: scorePercent >= 65 && activeTurnPercent < 40,
            message: `It takes ${formatPercent(scorePercent)} of the score, and the link has ${formatPercent(activeTurnPercent)} of the turns.`,
          };
        },
        { signal },
      ),
  },
  credit: "The chain of scenarios comes from Skotty's Xander framework.",
};
