import type { Setup } from "../../../embed/wavebreak.ts";
import { type Lesson, type LessonFigure, measureBattle } from "../lesson.ts";

/** A time before the first shot at which the gun has already acquired its target. */
const MEASUREMENT_TIME = { round: 1, turn: 25 };

const MAX_SPAN_DEGREES = 43;
/** A short range also narrows the precise angle, so the goal requires this loss to the walls. */
const MIN_WALL_LOSS_PERCENT = 25;

export function createEscapeAngleSetup(
  kind: "simple" | "precise",
  x = 500,
  y = 300,
  power = 2,
): Setup {
  const gun = { targeter: { kind: "guess-factor", escape: kind }, power } as const;
  return {
    revision: 1,
    bots: [
      { name: "shooter", gun, start: { x: 150, y: 300, heading: 90 } },
      { name: "target", gun: "none", start: { x, y } },
    ],
  };
}

/** Returns the angle between GuessFactors −1 and +1, in degrees. */
export function measureEscapeSpanDegrees(setup: Setup, signal?: AbortSignal): Promise<number> {
  return measureBattle(
    setup,
    (battle) => {
      const arc = battle
        .inspect(0)
        .marks.find(({ layer, shape }) => layer === "escape" && shape === "arc");
      return (Math.abs(Number(arc?.to) - Number(arc?.from)) * 180) / Math.PI;
    },
    { at: MEASUREMENT_TIME, signal },
  );
}

/** Returns `setup` with both tanks translated to the middle of a field whose walls are out of reach. */
function removeWalls(setup: Setup): Setup {
  const offset = 2000;
  const bots = setup.bots.map((bot) => {
    if (typeof bot === "string") return bot;
    const { x = 0, y = 0, heading } = bot.start ?? {};
    return { ...bot, start: { x: x + offset, y: y + offset, heading } };
  });
  return { ...setup, field: { width: 5000, height: 5000 }, bots };
}

const PAUSED_FIGURE_OPTIONS: Omit<LessonFigure, "setup"> = {
  at: MEASUREMENT_TIME,
  autoplay: false,
  draggable: true,
  overlays: [["escape"], []],
};

export const guessFactorLesson: Lesson = {
  id: "guess-factor",
  title: "GuessFactors and the escape angle",
  summary: "Measure each dodge as a share of the farthest that the target could have gone.",
  body: [
    "A tank drives at most 8 pixels a turn, so it can get only so far round the shooter before a bullet arrives. That limit is the escape angle. Call the limit in the direction that the target is moving +1, the other limit −1, and straight at it 0. Any angle worth firing at is then one number, its GuessFactor.",
    "Drag the tanks. In open space the angle does not depend on the distance: a far target has longer to run, and also farther to go. It depends only on the bullet's speed, so more power, which is slower, makes it wider.",
    {
      ...PAUSED_FIGURE_OPTIONS,
      setup: createEscapeAngleSetup("simple"),
      sliders: [{ place: "bots[0].gun.power", label: "Power", step: 0.1 }],
    },
    "That simple angle ignores walls, and assumes that the target is already at full speed. A precise escape angle drives the target both ways by the real rules, and comes out narrower.",
  ],
  goal: {
    task: `This gun uses the precise angle. Drag the target to where walls take at least ${MIN_WALL_LOSS_PERCENT}% of its angle from −1 to +1, and leave it less than ${MAX_SPAN_DEGREES}°.`,
    hint: "One wall takes away some of its room. Try two.",
    figure: { ...PAUSED_FIGURE_OPTIONS, setup: createEscapeAngleSetup("precise") },
    async checkSetup(setup, signal) {
      const degrees = await measureEscapeSpanDegrees(setup, signal);
      if (Number.isNaN(degrees)) {
        return { isMet: false, message: "The gun has not found the target." };
      }
      const openFieldDegrees = await measureEscapeSpanDegrees(removeWalls(setup), signal);
      const wallLossPercent = Math.max(Math.floor(100 * (1 - degrees / openFieldDegrees)), 0);
      return {
        isMet: degrees < MAX_SPAN_DEGREES && wallLossPercent >= MIN_WALL_LOSS_PERCENT,
        message: `The target has ${degrees.toFixed(1)}°. Walls take ${wallLossPercent}% of its angle.`,
      };
    },
  },
  credit: "GuessFactor targeting is Paul Evans's invention.",
};
