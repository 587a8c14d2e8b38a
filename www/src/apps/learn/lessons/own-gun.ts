import type { Setup } from "../../../embed/wavebreak.ts";
import {
  computeShotPercent,
  countShots,
  formatPercent,
  type Goal,
  type Lesson,
  measureBattle,
} from "../lesson.ts";

const SCRIPT_PATH = "bots[0].gun.targeter.source";

const createOrbitDrive = (reverseChance: number) =>
  ({ kind: "random-orbit", distance: 220, reverse_chance: reverseChance }) as const;

/** A gun that holds its fire after a few hits must not pass. A round takes 25 hits to win. */
const MIN_SHOTS_PER_ROUND = 20;

/** The built-in orbit drives start clockwise. */
const ANTICLOCKWISE_SCRIPT =
  "function onTurn() { setAhead(100); setTurnLeftRadians(getVelocity() / 220); }";

const START = { x: 180, y: 300 };

const TARGETS = {
  still: { drive: "still", start: START },
  // Defeats a constant heading.
  relocated: { drive: "still", start: { x: 560, y: 450 } },
  circling: { drive: createOrbitDrive(0), start: START },
  // Defeats a lead that ignores `shot.direction`.
  anticlockwise: { script: ANTICLOCKWISE_SCRIPT, start: { ...START, heading: 180 } },
  // Defeats a lead computed from the velocity: it is always moving, but stays near GuessFactor 0.
  jittering: { drive: { kind: "oscillator", distance: 220, swing: 8 }, start: START },
  reversing: { drive: createOrbitDrive(0.03), start: START },
} as const;
type Target = keyof typeof TARGETS;

export function createTargeterSetup(source: string, target: Target): Setup {
  const targeter = { kind: "script", source } as const;
  return {
    revision: 1,
    rounds: target === "reversing" ? 10 : 2,
    bots: [
      { name: "your gun", gun: { targeter, power: 1 }, start: { x: 400, y: 300 } },
      { name: "target", gun: "none", ...TARGETS[target] },
    ],
  };
}

interface TutorialStep extends Pick<Goal, "title" | "task" | "hint"> {
  start: string;
  solution: string;
  /** The minimum hit percentage against each target. The figure shows the first target. */
  minHitPercents: [[Target, number], ...[Target, number][]];
}

function createStepGoal({ start, solution, minHitPercents, ...texts }: TutorialStep): Goal {
  return {
    ...texts,
    solution: { path: SCRIPT_PATH, source: solution },
    figure: {
      setup: createTargeterSetup(start, minHitPercents[0][0]),
      speed: 2,
      loop: true,
      overlays: [["waves", "escape", "drawing"], ["trail"]],
      sliders: [{ place: SCRIPT_PATH, label: "Your gun" }],
    },
    async checkSetup(setup, signal) {
      const hitSummaries = [];
      let isMet = true;
      for (const [target, minHitPercent] of minHitPercents) {
        const { bots, rounds = 1 } = createTargeterSetup(start, target);
        const [hitPercent, shotCount, scriptError] = await measureBattle(
          { ...setup, rounds, bots: [...setup.bots.slice(0, 1), ...bots.slice(1)] },
          (battle) =>
            [
              computeShotPercent(battle, 0),
              countShots(battle, 0, "shots"),
              battle.faults()[0]?.[0],
            ] as const,
          { signal },
        );
        if (scriptError)
          return { isMet: false, message: `The script was disabled: ${scriptError.message}` };
        const minShotCount = MIN_SHOTS_PER_ROUND * rounds;
        if (shotCount < minShotCount) {
          const message = `It must fire at least ${minShotCount} shots at the ${target} target, but fires ${shotCount}.`;
          return { isMet: false, message };
        }
        isMet &&= hitPercent >= minHitPercent;
        hitSummaries.push(`the ${target} target with ${formatPercent(hitPercent)}`);
      }
      return {
        isMet,
        message: `It hits ${new Intl.ListFormat("en-GB").format(hitSummaries)} of its shots.`,
      };
    },
  };
}

const HEAD_ON_SCRIPT = `function aim({ shot }) {
  return shot.bearing;
}
`;

const createFixedLeadScript = (guess: number) => `const guess = ${guess};

function aim({ shot }) {
  return shot.bearing + guess * shot.direction * shot.escapeAngle;
}
`;

const createLastGuessScript = (learnStatement: string) => `let guess = 0;

function onWave(wave) {
  ${learnStatement}
}

function aim({ shot }) {
  return shot.bearing + guess * shot.direction * shot.escapeAngle;
}
`;

const createVisitCountScript = (
  countStatement: string,
  selectStatement: string,
) => `// Bin 0 is GuessFactor -1, bin 10 is 0, and bin 20 is +1.
const visits = new Array(21).fill(0);

function onWave(wave) {
  const bin = Math.round((wave.guessFactor + 1) * 10);
  ${countStatement}
}

function aim({ shot }) {
  ${selectStatement}
  const guess = best / 10 - 1;
  return shot.bearing + guess * shot.direction * shot.escapeAngle;
}
`;

export const ownGunLesson: Lesson = {
  id: "own-gun",
  title: "Write a gun",
  summary: "A GuessFactor gun is a dozen lines of JavaScript, and you can write it in four steps.",
  body: [
    "A targeter is one function, `aim`. The gun calls it before each shot, and fires along the heading that it returns, in radians clockwise from north. Edit the script under a figure, and the battle changes as soon as you pause.",
    createStepGoal({
      title: "Step 1: head-on",
      task: "This gun fires due north. Make it hit a still target with 90% of its shots, also when the target is relocated.",
      hint: "Type `shot.` to see what the gun knows. `shot.bearing` is the heading to the target.",
      start: "function aim({ shot }) {\n  return 0;\n}\n",
      solution: HEAD_ON_SCRIPT,
      minHitPercents: [
        ["still", 90],
        ["relocated", 90],
      ],
    }),
    "A moving target has gone by the time the bullet arrives. The furthest that it can get is `shot.escapeAngle` to either side, and `shot.direction` is 1 or −1 for the way that it is going. A GuessFactor is a share of that angle: 0 is head-on, and 1 is full speed onwards.",
    createStepGoal({
      title: "Step 2: lead the target",
      task: "Hit this circling target, and one that circles anticlockwise, with 80% of your shots, by adding a fixed GuessFactor to the bearing.",
      hint: "Add `guess * shot.direction * shot.escapeAngle`, and try guesses between 0 and 1.",
      start: HEAD_ON_SCRIPT,
      solution: createFixedLeadScript(0.9),
      minHitPercents: [
        ["circling", 80],
        ["anticlockwise", 80],
      ],
    }),
    "That gun now misses the still target, and no fixed guess suits both. But each shot sends a wave, and when the wave reaches the target your `onWave` receives the GuessFactor that would have hit. Variables at the top of a script last for the whole battle.",
    createStepGoal({
      title: "Step 3: learn from a wave",
      task: "With one script, hit the circling target, the still one, and one that jitters on the spot, each with 80% of your shots.",
      hint: "The answer for the last shot is `wave.guessFactor`. Use it for the next.",
      start: createLastGuessScript("// Remember where this wave found the target."),
      solution: createLastGuessScript("guess = wave.guessFactor;"),
      minHitPercents: [
        ["circling", 80],
        ["still", 80],
        ["jittering", 80],
      ],
    }),
    "A target that sometimes reverses fools that gun twice: once when it turns, and again when the gun copies the odd result. So count every wave in a row of bins, and aim at the bin with the most. That is a GuessFactor gun.",
  ],
  goal: createStepGoal({
    title: "Step 4: count the visits",
    task: "Hit this reversing target with 60% of your shots, and the still and jittering ones with 80%.",
    hint: "Add 1 to `visits[bin]`. The highest count is `Math.max(...visits)`, and `visits.indexOf` finds its bin.",
    start: createVisitCountScript(
      "// Count a visit to this bin.",
      "const best = 10; // Choose the most visited bin.",
    ),
    solution: createVisitCountScript(
      "visits[bin] += 1;",
      "const best = visits.indexOf(Math.max(...visits));",
    ),
    minHitPercents: [
      ["reversing", 60],
      ["still", 80],
      ["jittering", 80],
    ],
  }),
  credit: "GuessFactor targeting is Paul Evans's invention.",
};
