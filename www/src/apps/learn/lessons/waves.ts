import type { Setup } from "../../../embed/wavebreak.ts";
import { countShots, type Lesson, measureBattle } from "../lesson.ts";

export const DUEL_SETUP: Setup = {
  revision: 1,
  bots: [
    { name: "shooter", gun: "guess-factor", start: { x: 200, y: 300, heading: 90 } },
    { name: "surfer", drive: "surfing", gun: "none", start: { x: 600, y: 300 } },
  ],
};
const PLAYBACK_OPTIONS = { at: { round: 1, turn: 40 }, until: { round: 1, turn: 200 }, speed: 0.6 };

export const wavesLesson: Lesson = {
  id: "waves",
  title: "Waves",
  summary:
    "A wave is every place where a bullet could be: a ring that grows at the bullet's speed.",
  body: [
    "A bullet tests one angle. Send a ring out with it, from the same spot and at the same speed, and the ring tests them all: when it reaches the target, the shooter knows which angle would have hit. Even a miss teaches something.",
    { setup: DUEL_SETUP, ...PLAYBACK_OPTIONS, overlays: [["waves"], ["trail"]] },
    "Waves also work for the target. Its radar cannot see bullets, but it can read the shooter's energy, and firing costs exactly the shot's power. A drop in energy tells it when a bullet left, from where and how fast. This is the same battle as the target knows it: no bullets, and yet the same rings.",
    { setup: DUEL_SETUP, ...PLAYBACK_OPTIONS, eye: 1, overlays: [[], ["enemy-waves", "trail"]] },
  ],
  goal: {
    task: "Set the power so that the first bullet hits after exactly 25 turns of flight.",
    hint: "A bullet flies 20 − 3 × power pixels a turn. The near side of the target is 382 pixels away.",
    figure: {
      setup: {
        revision: 1,
        bots: [
          {
            name: "shooter",
            gun: { targeter: "guess-factor", power: 3 },
            start: { x: 200, y: 300, heading: 90 },
          },
          { name: "target", gun: "none", start: { x: 600, y: 300 } },
        ],
      },
      ...PLAYBACK_OPTIONS,
      at: { round: 1, turn: 30 },
      until: { round: 1, turn: 75 },
      overlays: [["waves"], []],
      sliders: [{ place: "bots[0].gun.power", label: "Power", step: 0.1 }],
    },
    async checkSetup(setup, signal) {
      const flightTurns = await measureBattle(
        setup,
        (battle) => {
          const stepUntilFirst = (counter: "shots" | "hits") => {
            while (countShots(battle, 0, counter) === 0 && battle.step() > 0);
            return battle.moment().turn;
          };
          const fireTurn = stepUntilFirst("shots");
          return stepUntilFirst("hits") - fireTurn;
        },
        { at: { round: 1, turn: 0 }, signal },
      );
      return { isMet: flightTurns === 25, message: `It hits after ${flightTurns} turns.` };
    },
  },
  credit: "Waves were introduced to Robocode by Iiley.",
};
