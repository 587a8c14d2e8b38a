/**
 * Script templates. They are the examples of docs/scripting.md, and a test checks that the two
 * match.
 */

import type { ScriptKind } from "../../runtime/script/script-kind.ts";

const LINEAR_GUN = `// Linear targeting
function aim({ shot, enemy }) {
  const across = enemy.velocity * Math.sin(enemy.heading - shot.bearing);
  return shot.bearing + Math.asin(across / shot.speed);
}
`;

export const GUESS_FACTOR_GUN = `// GuessFactor targeting
const BINS = param(31, { min: 3, max: 101, whole: true }); // Slices from GuessFactor -1 to +1.
const visits = new Array(BINS).fill(0);
const middle = (BINS - 1) / 2;

function onWave(wave) {
  // A visit also counts for the bins that the tank's width covers.
  const centre = (wave.guessFactor + 1) * middle;
  const reach = Math.max((18 / wave.distance / wave.escapeAngle) * middle, 1);
  visits.forEach((_, bin) => (visits[bin] += Math.max(1 - Math.abs(bin - centre) / reach, 0)));
}

function aim({ shot }) {
  let best = Math.round(middle);
  visits.forEach((count, bin) => count > visits[best] && (best = bin));
  return shot.bearing + (best / middle - 1) * shot.direction * shot.escapeAngle;
}

function onPaint(g, { waves }) {
  const most = Math.max(...visits, 1);
  for (const wave of waves) {
    visits.forEach((count, bin) => {
      const heading = wave.bearing + (bin / middle - 1) * wave.direction * wave.escapeAngle;
      const at = (r) => [wave.x + r * Math.sin(heading), wave.y + r * Math.cos(heading)];
      g.drawLine(...at(wave.radius), ...at(wave.radius + (30 * count) / most));
    });
  }
}
`;

const ORBIT = `// An orbit that reverses when it is hit
const RANGE = param(350, { min: 100, max: 600, unit: "px" }); // The distance to keep.
let direction: number = 1;

function onEnemyWave(wave: EndedWave): void {
  if (wave.hit) direction = -direction;
}

function drive({ me, enemy, field }: State): Steer {
  if (!enemy) return {};
  let course = enemy.bearing - direction * (Math.PI / 2 + (RANGE - enemy.distance) / 800);
  // Wall smoothing: turn until a point ahead is inside the field.
  for (let tries = 0; tries < 60; tries++, course += direction * 0.1) {
    const [x, y] = [me.x + 140 * Math.sin(course), me.y + 140 * Math.cos(course)];
    if (x > 20 && y > 20 && x < field.width - 20 && y < field.height - 20) break;
  }
  const turn = Utils.normalRelativeAngle(course - me.heading);
  return { ahead: 100 * Math.sign(Math.cos(turn)), turn: Math.atan(Math.tan(turn)) };
}
`;

const AHEAD_ON_ENERGY = `// Well ahead on energy
function applies({ me, enemy }) {
  return enemy !== null && me.energy > enemy.energy + 30;
}
`;

const SPINNER = `// The same orders as the spinner preset
function onTurn() {
  setTurnRight(180);
  setMaxVelocity(5);
  setAhead(1000);
}

function onScannedRobot(e) {
  setFire(3);
}
`;

const RADAR_LOCK = `// A radar lock, with head-on fire
function run() {
  setAdjustGunForRobotTurn(true);
  setAdjustRadarForGunTurn(true);
}

function onTurn() {
  if (getRadarTurnRemaining() === 0) setTurnRadarRightRadians(Infinity);
  if (getDistanceRemaining() === 0) setAhead(getTime() % 2 ? 150 : -150);
}

function onScannedRobot(e) {
  const bearing = getHeadingRadians() + e.getBearingRadians();
  setTurnRadarRightRadians(2 * Utils.normalRelativeAngle(bearing - getRadarHeadingRadians()));
  setTurnGunRightRadians(Utils.normalRelativeAngle(bearing - getGunHeadingRadians()));
  setTurnRight(e.getBearing() + 90);
  setFire(e.getDistance() < 200 ? 3 : 1.5);
}
`;

export const TEMPLATES: Record<ScriptKind, readonly string[]> = {
  targeter: [LINEAR_GUN, GUESS_FACTOR_GUN],
  drive: [ORBIT],
  scenario: [AHEAD_ON_ENERGY],
  bot: [RADAR_LOCK, SPINNER],
};

/** Returns the text of the comment on the first line of `template`. */
export function getTemplateTitle(template: string): string {
  return template.slice("// ".length, template.indexOf("\n"));
}
