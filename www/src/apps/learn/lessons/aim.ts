import type { Setup } from "../../../embed/wavebreak.ts";
import {
  computeShotPercent,
  formatPercent,
  type Lesson,
  type LessonFigure,
  measureBattle,
} from "../lesson.ts";

export const GUNS = ["head-on", "linear", "circular"] as const;
type Gun = (typeof GUNS)[number];
type Drive = "still" | "walls" | "spinning" | "oscillator";

export function createAimSetup(gun: Gun, drive: Drive): Setup {
  const shooter = { name: "shooter", gun, start: { x: 400, y: 300 } };
  return {
    revision: 1,
    rounds: 10,
    bots: [shooter, { name: "target", drive, gun: "none", start: { x: 100, y: 420 } }],
  };
}

function createAimFigure(gun: Gun, drive: Drive): LessonFigure {
  return {
    setup: createAimSetup(gun, drive),
    at: { round: 1, turn: 60 },
    until: { round: 1, turn: 260 },
    overlays: [["prediction"], ["trail"]],
    sliders: [{ place: "bots[0].gun.targeter", label: "Aim", choices: [...GUNS] }],
  };
}

export const aimLesson: Lesson = {
  id: "aim",
  title: "Why simple aim loses",
  summary: "A bullet takes time to arrive, so every shot is a bet on how the target will move.",
  body: [
    "Head-on aim bets that the target stays where it is. Against a tank that drives along the walls, almost every bullet passes behind. Switch the aim to linear, which bets on a straight line at a steady speed, and the bullets start to land.",
    createAimFigure("head-on", "walls"),
    "Linear aim has its own blind spot. A tank that drives in circles curves away from the dashed line. Circular aim bets that the turning goes on too, and hits it several times as often.",
    createAimFigure("linear", "spinning"),
    "Each gun is right about one kind of movement, and none of them notices when it is wrong.",
  ],
  goal: {
    task: "Choose a movement that all three guns hit with less than 20% of their shots.",
    hint: "All three assume that the target keeps doing what it is doing now.",
    figure: {
      ...createAimFigure("circular", "spinning"),
      sliders: [
        {
          place: "bots[1].drive",
          label: "Movement",
          choices: ["still", "walls", "spinning", "oscillator"],
        },
        { place: "bots[0].gun.targeter", label: "Aim displayed", choices: [...GUNS] },
      ],
    },
    async checkSetup(setup, signal) {
      const hitRates = [];
      for (const gun of GUNS) {
        const bots: Setup["bots"] = [{ gun, start: { x: 400, y: 300 } }, ...setup.bots.slice(1)];
        hitRates.push({
          gun,
          hits: await measureBattle({ ...setup, bots }, (battle) => computeShotPercent(battle, 0), {
            signal,
          }),
        });
      }
      return {
        isMet: hitRates.every(({ hits }) => hits < 20),
        message: `Hits over ten rounds: ${hitRates.map(({ gun, hits }) => `${gun} ${formatPercent(hits)}`).join(", ")}.`,
      };
    },
  },
};
