/**
 * Help text for what `api.d.ts` does not declare: the functions that a script may define, and
 * Robocode's methods. `tests/browser/completion.test.ts` checks the names against the interpreter.
 */

import type { ScriptKind } from "../../runtime/script/script-kind.ts";
import type { ApiEntry } from "./declarations.ts";

/** Parses `lines`, each of which holds a name, a signature and help text. */
function parseEntries(lines: string): ApiEntry[] {
  return [...lines.matchAll(/(\w+)(\(.*?\)) (.*)/g)].map(
    ([, name = "", signature = "", help = ""]) => ({ name, signature, help }),
  );
}

/** Adds the `Radians` variant of each method that takes or returns degrees. */
function addRadianVariants(apiEntries: ApiEntry[]): ApiEntry[] {
  return apiEntries.flatMap((entry) => {
    if (!/^setTurn|Heading|Bearing|TurnRemaining/.test(entry.name)) return entry;
    const { name, signature, help } = entry;
    return [
      { name, signature, help: `${help} In degrees.` },
      {
        name: `${name}Radians`,
        signature: signature.replace("degrees", "radians"),
        help: `${help} In radians.`,
      },
    ];
  });
}

export const ROBOT_METHODS = addRadianVariants(
  parseEntries(`
    setAhead(pixels) Starts moving forwards.
    setBack(pixels) Starts moving backwards.
    setTurnRight(degrees) Starts turning the body clockwise.
    setTurnLeft(degrees) Starts turning the body counterclockwise.
    setTurnGunRight(degrees) Starts turning the gun clockwise.
    setTurnGunLeft(degrees) Starts turning the gun counterclockwise.
    setTurnRadarRight(degrees) Starts turning the radar clockwise.
    setTurnRadarLeft(degrees) Starts turning the radar counterclockwise.
    setMaxVelocity(pixels) Limits the speed, from 0 to 8 pixels per turn.
    setMaxTurnRate(degrees) Limits the body's turn rate, in degrees per turn.
    setFire(power) Fires if the gun is cool, at a power from 0.1 to 3.
    setFireBullet(power) Equivalent to setFire. Returns undefined.
    scan() Scans even if the radar has not moved.
    setAdjustGunForRobotTurn(on) Keeps the gun's heading when the body turns.
    setAdjustRadarForGunTurn(on) Keeps the radar's heading when the gun turns.
    setAdjustRadarForRobotTurn(on) Keeps the radar's heading when the body turns.
    getX() Pixels from the left wall.
    getY() Pixels from the bottom wall.
    getHeading() The body's heading, clockwise from north.
    getGunHeading() The gun's heading, clockwise from north.
    getRadarHeading() The radar's heading, clockwise from north.
    getVelocity() Pixels per turn; negative in reverse.
    getEnergy() The robot's energy, which is 100 at the start of a round.
    getGunHeat() The gun's heat. The gun can fire at 0.
    getDistanceRemaining() The remaining distance of the current move, in pixels.
    getTurnRemaining() The remaining angle of the body's turn.
    getGunTurnRemaining() The remaining angle of the gun's turn.
    getRadarTurnRemaining() The remaining angle of the radar's turn.
    getName() "Robot 1", "Robot 2" and so on, by the robot's position in the setup.
    getWidth() The width of a tank: 36 pixels.
    getHeight() The height of a tank: 36 pixels.
    getTime() The number of turns elapsed in this round.
    getRoundNum() The 0-based round index.
    getNumRounds() The number of rounds in the battle.
    getOthers() The number of living opponents.
    getBattleFieldWidth() The battlefield's width, in pixels.
    getBattleFieldHeight() The battlefield's height, in pixels.
    getGunCoolingRate() The heat that the gun loses per turn.
  `),
);

const EVENT_GETTERS = parseEntries(`
  getTime() The turn on which the event occurred.
  getName() The name of the other robot, or of the bullet's owner.
  getEnergy() The energy of the other robot.
  getBearing() The bearing, relative to our body's heading.
  getDistance() The distance between the robots' centers, in pixels.
  getHeading() The heading, clockwise from north.
  getVelocity() Pixels per turn.
  getPower() The bullet's power.
  getX() Pixels from the left wall.
  getY() Pixels from the bottom wall.
  getBullet() The bullet.
  getHitBullet() The other bullet.
  isMyFault() Whether we were driving toward the other robot.
  getRound() The 0-based index of the round that ended.
  getTurns() The number of turns in that round.
  getTotalTurns() The number of turns in the battle so far.
  getStatus() An object with the robot's getters.
`);

const BULLET_GETTER_NAMES = "getName getX getY getHeading getPower getVelocity";

/** By handler name: its help text, and the getters of its event other than `getTime`. */
const EVENTS: Record<string, [help: string, getters: string]> = {
  onStatus: ["Called first on every turn.", "getStatus"],
  onScannedRobot: [
    "Called when the radar sees a robot.",
    "getName getEnergy getBearing getDistance getHeading getVelocity",
  ],
  onHitByBullet: ["Called when a bullet hits us.", `getBearing getBullet ${BULLET_GETTER_NAMES}`],
  onBulletHit: ["Called when our bullet hits a robot.", "getName getEnergy getBullet"],
  onBulletMissed: ["Called when our bullet leaves the field.", "getBullet"],
  onBulletHitBullet: ["Called when our bullet hits another.", "getBullet getHitBullet"],
  onHitWall: ["Called when we hit a wall.", "getBearing"],
  onHitRobot: ["Called when we collide with a robot.", "getName getBearing getEnergy isMyFault"],
  onRobotDeath: ["Called when another robot is destroyed.", "getName"],
  onRoundEnded: ["Called when a round ends.", "getRound getTurns getTotalTurns"],
  onWin: ["Called when we win a round.", ""],
  onDeath: ["Called when we are destroyed.", ""],
  onBattleEnded: ["Called when the battle ends.", ""],
};

function selectGetters(names: string): ApiEntry[] {
  return addRadianVariants(EVENT_GETTERS.filter(({ name }) => names.split(" ").includes(name)));
}

export const BULLET_GETTERS = selectGetters(BULLET_GETTER_NAMES);

/**
 * Returns the getters of the event that `handlerName` receives, or an empty list if it receives
 * none.
 */
export function listEventGetters(handlerName: string): ApiEntry[] {
  return Object.hasOwn(EVENTS, handlerName)
    ? selectGetters(`getTime ${EVENTS[handlerName]?.[1]}`)
    : [];
}

const PART_HOOKS = `
  onWave(wave, state) Called when one of our waves reaches its target.
  onEnemyWave(wave, state) Called when an enemy's wave ends.
  onTurn(state) Called on every turn.
  onPaint(g, state) Draws on the field. Changes to the script's state are discarded.
`;

/** The functions that a script may define. */
export const HOOKS: Record<ScriptKind, ApiEntry[]> = {
  targeter: parseEntries(`aim(state) Returns the heading to fire along, or null. ${PART_HOOKS}`),
  drive: parseEntries(`drive(state) Returns { ahead, turn, maxVelocity }. ${PART_HOOKS}`),
  scenario: parseEntries(`applies(state) Returns whether its chain entry applies. ${PART_HOOKS}`),
  bot: [
    ...parseEntries(`
      run() Called when a round begins.
      onTurn() Called last on every turn: the body of Robocode's loop.
      onPaint(g) Draws on the field. Changes to the script's state are discarded.
    `),
    ...Object.entries(EVENTS).map(([name, [help]]) => ({ name, signature: "(e)", help })),
  ],
};
