/** A lesson's goal is met by the change that the lesson teaches, and by no unrelated change. */

import "./built-sandbox.ts";
import { type Goal, listGoals } from "../../www/src/apps/learn/lesson.ts";
import { LESSONS } from "../../www/src/apps/learn/lessons.ts";
import { describeShot } from "../../www/src/embed/wavebreak.ts";
import { runWithSetup } from "../../www/src/runtime/setup.ts";
import { expect, test } from "./fixtures.ts";

/** Values by their path in a setup. */
type Edits = Record<string, unknown>;

const SHOOTER_START = "bots[0].start";
const TARGET_START = "bots[1].start";
const TARGETER = "bots[0].gun.targeter";

function findGoals(lessonId: string): Goal[] {
  return LESSONS.filter(({ id }) => id === lessonId).flatMap(listGoals);
}

async function expectGoalResult(
  goal: Goal | undefined,
  edits: Edits,
  expected: boolean,
): Promise<void> {
  if (!goal) throw new Error("expected a goal, got undefined");
  let setup = goal.figure.setup;
  for (const [path, value] of Object.entries(edits)) {
    setup = JSON.parse(
      runWithSetup(setup, (parsed) => parsed.formatWithParameter(path, JSON.stringify(value))),
    );
  }
  const { isMet, message } = await goal.checkSetup(setup);
  expect.soft(isMet, `${JSON.stringify(edits)}: ${message}`).toBe(expected);
}

const CASES: Record<string, { passing: Edits[]; failing: Edits[] }> = {
  aim: {
    passing: [{ "bots[1].drive": "oscillator", [TARGETER]: "head-on" }],
    failing: [{ "bots[1].drive": "walls", [TARGETER]: "head-on" }, { [TARGETER]: "linear" }],
  },
  waves: {
    passing: [{ "bots[0].gun.power": 1.4 }],
    failing: [0.1, 1.3, 1.6].map((power) => ({ "bots[0].gun.power": power })),
  },
  "guess-factor": {
    passing: [
      { [TARGET_START]: { x: 782, y: 18 } },
      { [TARGET_START]: { x: 18, y: 582 } },
      { [TARGET_START]: { x: 50, y: 50 } },
      { [SHOOTER_START]: { x: 700, y: 500 }, [TARGET_START]: { x: 782, y: 582 } },
    ],
    failing: [
      // Short range, with no wall in reach.
      { [TARGET_START]: { x: 200, y: 300 } },
      { [SHOOTER_START]: { x: 440, y: 300 } },
      // Short range, with a wall only behind the target.
      { [SHOOTER_START]: { x: 700, y: 300 }, [TARGET_START]: { x: 782, y: 300 } },
      { [TARGET_START]: { x: 500, y: 582 } },
    ],
  },
  histogram: {
    passing: [{ [`${TARGETER}.virtual_weight`]: 0.1 }],
    failing: [3, 101].map((binCount) => ({ [`${TARGETER}.bins`]: binCount })),
  },
  segments: {
    passing: [{ [`${TARGETER}.store.axes[1].slices`]: 8 }],
    failing: [
      { [`${TARGETER}.store.axes[0].slices`]: 16 },
      { [`${TARGETER}.store.axes[2].slices`]: 16 },
      { [`${TARGETER}.store.axes[0].slices`]: 2, [`${TARGETER}.store.axes[1].slices`]: 16 },
    ],
  },
  surfing: {
    passing: [{ "bots[0].drive.distance": 300 }],
    failing: [{ "bots[0].drive.waves": 3 }, { "bots[0].drive.distance": 100 }],
  },
  shadows: {
    passing: [{ [TARGETER]: "shield", "bots[0].drive": "shield" }],
    failing: [
      { [TARGETER]: "shield", "bots[0].drive": "random-orbit" },
      { "bots[0].drive": "shield" },
      { "bots[1].gun.targeter": "random" },
    ],
  },
  chain: {
    passing: [{ "bots[0].chain[0].when.max": 80 }],
    failing: [40, 600].map((distance) => ({ "bots[0].chain[0].when.max": distance })),
  },
  power: {
    passing: [{ "bots[0].gun.power": 1 }],
    failing: [2, 2.9].map((power) => ({ "bots[0].gun.power": power })),
  },
};

// Loads the wasm, which `runWithSetup` needs.
test.beforeAll(() => describeShot(1));

for (const [lessonId, { passing, failing }] of Object.entries(CASES)) {
  test(`the goal of "${lessonId}" accepts the taught change and rejects others`, async () => {
    const [goal] = findGoals(lessonId);
    for (const edits of passing) await expectGoalResult(goal, edits, true);
    for (const edits of failing) await expectGoalResult(goal, edits, false);
  });
}

test("each step of writing a gun rejects a script that avoids its technique", async () => {
  const steps = findGoals("own-gun");
  const fullLead = "shot.direction * shot.escapeAngle";
  const linearLead =
    "Math.asin(enemy.velocity * Math.sin(enemy.heading - shot.bearing) / shot.speed)";
  // (step number, the expression that `aim` returns, whether the goal is met)
  for (const [stepNumber, heading, expected] of [
    [1, "-Math.PI / 2", false],
    [1, "callCount++ > 3 ? null : shot.bearing", false],
    [2, "shot.bearing + 0.45", false],
    [2, "shot.bearing + 0.9 * shot.escapeAngle", false],
    [2, `shot.bearing + 0.8 * ${fullLead}`, true],
    [2, `shot.bearing + ${fullLead}`, true],
    [3, `shot.bearing + ${linearLead}`, false],
    [4, `shot.bearing + (enemy.velocity ? 0.9 : 0) * ${fullLead}`, false],
  ] as const) {
    const source = `let callCount = 0; function aim({ shot, enemy }) { return ${heading}; }`;
    await expectGoalResult(steps[stepNumber - 1], { [`${TARGETER}.source`]: source }, expected);
  }
});
