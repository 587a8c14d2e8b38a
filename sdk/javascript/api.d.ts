/**
 * The script API. The guest code is type-checked against this file, and the editor reads its
 * completions from it.
 *
 * Angles are in radians, clockwise from north, except in the Robocode methods whose names lack
 * "Radians".
 */

/** Declares a slider: `const lead = param(0.5, { min: 0, max: 1 });` */
declare function param(
  value: number,
  range: { min: number; max: number; whole?: boolean; unit?: string },
): number;
/** Writes to the bot's log. */
declare function log(...values: unknown[]): void;

declare const Utils: {
  /** Normalizes an angle to the range -π to π. */
  normalRelativeAngle(radians: number): number;
  /** Normalizes an angle to the range 0 to 2π. */
  normalAbsoluteAngle(radians: number): number;
  /** Normalizes an angle to the range -180 to 180. */
  normalRelativeAngleDegrees(degrees: number): number;
  /** Normalizes an angle to the range 0 to 360. */
  normalAbsoluteAngleDegrees(degrees: number): number;
};

declare const Rules: {
  /** 8 pixels per turn. */
  MAX_VELOCITY: number;
  /** 1 pixel per turn per turn. */
  ACCELERATION: number;
  /** 2 pixels per turn per turn. */
  DECELERATION: number;
  /** 10° per turn, at zero velocity. */
  MAX_TURN_RATE_RADIANS: number;
  /** 20° per turn. */
  GUN_TURN_RATE_RADIANS: number;
  /** 45° per turn. */
  RADAR_TURN_RATE_RADIANS: number;
  /** The minimum bullet power: 0.1. */
  MIN_BULLET_POWER: number;
  /** The maximum bullet power: 3. */
  MAX_BULLET_POWER: number;
  /** Returns the bullet speed, in pixels per turn. */
  getBulletSpeed(power: number): number;
  /** Returns the energy that the target loses on a hit. */
  getBulletDamage(power: number): number;
  /** Returns the energy that the shooter gains on a hit. */
  getBulletHitBonus(power: number): number;
  /** Returns the gun heat that a shot adds. */
  getGunHeat(power: number): number;
  /** Returns the maximum body turn rate, in radians per turn. */
  getTurnRateRadians(velocity: number): number;
};

/** The bot's observed state, which is passed to targeter, drive and scenario functions. */
interface State {
  /** The 1-based round number. */
  round: number;
  /** The number of turns elapsed in this round. */
  time: number;
  /** The number of living opponents. */
  others: number;
  /** The battlefield's size, in pixels. The origin is at the bottom left. */
  field: { width: number; height: number };
  /** Our own tank. */
  me: Me;
  /** The radar's target as it was last scanned, or null. */
  enemy: Enemy | null;
  /** The enemy's state on each of the last 192 turns at most, oldest first. */
  history: Sighting[];
  /** The waves of our shots at the enemy that are still in flight. */
  waves: Wave[];
  /** The waves of enemy shots that may still hit us. */
  enemyWaves: AimedWave[];
  /** In `aim`: the wave of the shot to aim, which leaves on the next turn. */
  shot?: AimedWave;
}

interface Body {
  /** The distance from the left wall, in pixels. */
  x: number;
  /** The distance from the bottom wall, in pixels. */
  y: number;
  /** The body's heading, in radians. */
  heading: number;
  /** Pixels per turn; negative in reverse. */
  velocity: number;
  /** The tank's energy, which is 100 at the start of a round. */
  energy: number;
}

interface Me extends Body {
  /** The gun's heading, in radians. */
  gunHeading: number;
  /** The gun's heat. The gun can fire at 0. */
  gunHeat: number;
  /** The radar's heading, in radians. */
  radarHeading: number;
}

interface Sighting extends Body {
  /** The turn of this observation. */
  time: number;
  /** Radians that the body turned in that turn. */
  turnRate: number;
  /** Speed gained in that turn; negative while braking. */
  acceleration: number;
}

interface Enemy extends Sighting {
  /** The enemy's 0-based index in the setup. */
  id: number;
  /** The absolute bearing from our tank to the enemy, in radians. */
  bearing: number;
  /** The distance between the tanks' centers, in pixels. */
  distance: number;
}

interface Wave {
  /** The x coordinate of the wave's origin. */
  x: number;
  /** The y coordinate of the wave's origin. */
  y: number;
  /** The turn on which the wave was fired. */
  fireTime: number;
  /** The bullet power. */
  power: number;
  /** The wave's speed, in pixels per turn. */
  speed: number;
  /** The distance that the wave has traveled, in pixels. */
  radius: number;
  /** The absolute bearing from the origin to the target at fire time: GuessFactor 0. */
  bearing: number;
  /** The distance from the origin to the target at fire time, in pixels. */
  distance: number;
  /** 1 if the target was moving clockwise around the origin, or else -1. */
  direction: number;
  /** asin(8 / speed): the offset of GuessFactor 1. */
  escapeAngle: number;
  /** Whether the wave has a real bullet. */
  real: boolean;
}

interface AimedWave extends Wave {
  /** The built-in segmenters' values for the target at aim time. */
  segments: Segments;
}

interface BrokenWave extends AimedWave {
  /** The `id` of the targeted enemy. */
  enemyId: number;
  /** The target's GuessFactor when the wave reached it, from -1 to 1. */
  guessFactor: number;
}

interface EndedWave extends AimedWave {
  /** The `id` of the enemy that fired the wave. */
  enemyId: number;
  /** The bullet's GuessFactor, from -1 to 1, or null if the bullet was not observed. */
  guessFactor: number | null;
  /** Whether the bullet hit our tank. */
  hit: boolean;
}

interface Segments {
  /** Pixels from shooter to target. */
  distance: number;
  /** The bullet's flight time to the target, in turns. */
  bulletTime: number;
  /** The bullet power. */
  power: number;
  /** The target's speed across the line of fire. */
  lateralVelocity: number;
  /** The target's speed towards the shooter. */
  advancingVelocity: number;
  /** The target's speed. */
  speed: number;
  /** Speed that the target gained in the last turn. */
  acceleration: number;
  /** Degrees that the target turned in the last turn. */
  turnRate: number;
  /** The angle between the target's direction of travel and the shooter, in degrees. */
  attackerBearing: number;
  /** Turns since the target reversed. */
  timeSinceReversal: number;
  /** Turns since the target slowed. */
  timeSinceBraking: number;
  /** The distance from the target's position a few turns earlier, in pixels. */
  recentDistance: number;
  /** Pixels to the wall along the target's course. */
  wallAhead: number;
  /** Pixels to the wall against the target's course. */
  wallBehind: number;
  /** How far the target can orbit forward before a wall, in escape angles. */
  orbitAhead: number;
  /** How far the target can orbit backward before a wall, in escape angles. */
  orbitBehind: number;
  /** Whether a wall is making the target turn. */
  wallSmoothing: number;
  /** The number of shots that the shooter has fired. */
  shotsFired: number;
  /** Turns from the nearest real shot. */
  shotPhase: number;
}

/** The return value of `drive`. */
interface Steer {
  /** The distance to move, in pixels; negative to reverse. */
  ahead?: number;
  /** Radians to turn, clockwise. */
  turn?: number;
  /** The speed limit, from 0 to 8 pixels per turn. */
  maxVelocity?: number;
}

/** The drawing interface of `onPaint`, in battlefield coordinates. */
interface Graphics {
  /** Sets the color, as "#rrggbb". The default is the bot's color. */
  setColor(color: string): void;
  /** Draws a line between two points. */
  drawLine(x1: number, y1: number, x2: number, y2: number): void;
  /** Draws a rectangle from its bottom left corner. */
  drawRect(x: number, y: number, width: number, height: number): void;
  /** Draws the ellipse inscribed in a rectangle. */
  drawOval(x: number, y: number, width: number, height: number): void;
  /** Draws a circle centered on a point. */
  drawCircle(x: number, y: number, radius: number): void;
  /** Draws a small filled dot. */
  drawDot(x: number, y: number): void;
  /** Draws text centered on a point. */
  drawString(text: string, x: number, y: number): void;
}
