/** The examples of docs/scripting.md, and factories for scripted bots. */

import { readFileSync } from "node:fs";
import { ROOT } from "./fixtures.ts";

export const MANUAL = readFileSync(new URL("docs/scripting.md", ROOT), "utf8");

/** Example sources, keyed by the comment on their first line. */
export const EXAMPLES = new Map(
  [...MANUAL.matchAll(/```[jt]s\n(\/\/ (.*)\n[^`]*)```/g)].map(([, source = "", title = ""]) => [
    title,
    source,
  ]),
);

export function getExample(title: string): string {
  const source = EXAMPLES.get(title);
  if (!source) throw new Error(`docs/scripting.md has no example "${title}"`);
  return source;
}

export function createTargeterBot(source: string, virtual_waves = false) {
  return {
    preset: "random-orbit",
    gun: { targeter: { kind: "script", source, virtual_waves } },
  } as const;
}

/** Returns a bot that uses `source` as the script kind that its entry function implies. */
export function createBotFromScript(source: string) {
  const part = { kind: "script", source } as const;
  if (source.includes("function aim")) return createTargeterBot(source);
  if (source.includes("function drive")) return { preset: "linear", drive: part };
  if (source.includes("function applies"))
    return { preset: "linear", chain: [{ when: part, drive: "ram" as const }] };
  return { script: source };
}

/**
 * A script that grows its heap, calls `Math.random`, mutates state in `onPaint`, and periodically
 * exceeds its step budget.
 */
const STRESS_SCRIPT = `
const seen = [];
let drift = 0;
function onTurn() {
  seen.push({ x: getX(), noise: "n".repeat(Math.random() * 400) });
  setTurnRightRadians(Math.sin(drift += Math.random()) + Math.exp(-seen.length / 300));
  if (getTime() % 97 === 96) for (;;) drift += 1e-5;
  setAhead(80);
  setTurnGunRight(20);
}
function onScannedRobot() { setFire(0.5 + Math.random()); }
function onPaint(g) { drift = 0; seen.length = 0; g.drawCircle(getX(), getY(), 40 * Math.random()); }
`;

/** A setup that uses all four script kinds. */
export const SCRIPTED_SETUP = JSON.stringify({
  rounds: 3,
  bots: [
    { script: STRESS_SCRIPT },
    {
      ...createTargeterBot(getExample("GuessFactor targeting")),
      drive: { kind: "script", source: getExample("An orbit that reverses when it is hit") },
      chain: [
        { when: { kind: "script", source: getExample("Well ahead on energy") }, drive: "ram" },
      ],
    },
  ],
});
