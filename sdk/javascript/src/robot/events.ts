/**
 * Robocode's event and bullet objects, as views of the codec's event records.
 *
 * Invariant: getters are on shared prototypes, so an event allocates only itself and its values.
 */

import * as protocol from "../../generated/protocol.ts";
import { readNumber, readValues, skipValues } from "../buffer.ts";
import type { Hooks } from "../hooks.ts";
import { toDegrees } from "../math.ts";

/** An event or a bullet. */
interface EventRecord {
  values: Float64Array;
}

type RecordGetters = Record<string, (this: EventRecord) => unknown>;

interface EventType {
  hookName: string;
  /** The number of values after the event's code. */
  length: number;
  prototype: RecordGetters;
}

export function formatRobotName(id: number): string {
  return `Robot ${id + 1}`;
}

function createNumberGetter(name: string, slot: number): RecordGetters {
  return {
    [`get${name}`]() {
      return this.values[slot];
    },
  };
}

/** Returns a getter in degrees, and its `Radians` form. */
function createAngleGetters(name: string, slot: number): RecordGetters {
  return {
    [`get${name}`]() {
      return toDegrees(this.values[slot] as number);
    },
    ...createNumberGetter(`${name}Radians`, slot),
  };
}

function createNameGetter(slot: number): RecordGetters {
  return {
    getName() {
      return formatRobotName(this.values[slot] as number);
    },
  };
}

/** Returns a getter of the bullet object whose values start at `slot`. */
function createBulletGetter(name: string, slot: number): RecordGetters {
  return {
    [`get${name}`]() {
      return { __proto__: BULLET_PROTOTYPE, values: this.values.slice(slot) };
    },
  };
}

/** Returns the getters of the fields of a bullet whose values start at `start`. */
function createBulletFieldGetters(start: number): RecordGetters {
  return {
    ...createNameGetter(start + protocol.BULLET_OWNER),
    ...createNumberGetter("X", start + protocol.BULLET_X),
    ...createNumberGetter("Y", start + protocol.BULLET_Y),
    ...createAngleGetters("Heading", start + protocol.BULLET_HEADING),
    ...createNumberGetter("Power", start + protocol.BULLET_POWER),
    getVelocity() {
      return Rules.getBulletSpeed(this.values[start + protocol.BULLET_POWER] as number);
    },
  };
}

const BULLET_PROTOTYPE = createBulletFieldGetters(0);

/** Keyed by event code. */
const EVENT_TYPES = new Map<number, EventType>();

function defineEvent(
  code: number,
  hookName: string,
  length: number,
  prototype: RecordGetters = {},
): void {
  EVENT_TYPES.set(code, { hookName, length, prototype });
}

defineEvent(protocol.EVENT_SCANNED_ROBOT, "onScannedRobot", protocol.SCANNED_ROBOT_LENGTH, {
  ...createNameGetter(protocol.SCANNED_ROBOT_ROBOT),
  ...createNumberGetter("Energy", protocol.SCANNED_ROBOT_ENERGY),
  ...createAngleGetters("Bearing", protocol.SCANNED_ROBOT_BEARING),
  ...createNumberGetter("Distance", protocol.SCANNED_ROBOT_DISTANCE),
  ...createAngleGetters("Heading", protocol.SCANNED_ROBOT_HEADING),
  ...createNumberGetter("Velocity", protocol.SCANNED_ROBOT_VELOCITY),
});
defineEvent(protocol.EVENT_HIT_BY_BULLET, "onHitByBullet", protocol.HIT_BY_BULLET_LENGTH, {
  ...createBulletFieldGetters(protocol.HIT_BY_BULLET_BULLET),
  ...createAngleGetters("Bearing", protocol.HIT_BY_BULLET_BEARING),
  ...createBulletGetter("Bullet", protocol.HIT_BY_BULLET_BULLET),
});
defineEvent(protocol.EVENT_BULLET_HIT, "onBulletHit", protocol.BULLET_HIT_LENGTH, {
  ...createNameGetter(protocol.BULLET_HIT_ROBOT),
  ...createNumberGetter("Energy", protocol.BULLET_HIT_ENERGY),
  ...createBulletGetter("Bullet", protocol.BULLET_HIT_BULLET),
});
defineEvent(protocol.EVENT_BULLET_MISSED, "onBulletMissed", protocol.BULLET_MISSED_LENGTH, {
  ...createBulletGetter("Bullet", protocol.BULLET_MISSED_BULLET),
});
defineEvent(
  protocol.EVENT_BULLET_HIT_BULLET,
  "onBulletHitBullet",
  protocol.BULLET_HIT_BULLET_LENGTH,
  {
    ...createBulletGetter("Bullet", protocol.BULLET_HIT_BULLET_BULLET),
    ...createBulletGetter("HitBullet", protocol.BULLET_HIT_BULLET_HIT_BULLET),
  },
);
defineEvent(protocol.EVENT_HIT_WALL, "onHitWall", protocol.HIT_WALL_LENGTH, {
  ...createAngleGetters("Bearing", protocol.HIT_WALL_BEARING),
});
defineEvent(protocol.EVENT_HIT_ROBOT, "onHitRobot", protocol.HIT_ROBOT_LENGTH, {
  ...createNameGetter(protocol.HIT_ROBOT_ROBOT),
  ...createAngleGetters("Bearing", protocol.HIT_ROBOT_BEARING),
  ...createNumberGetter("Energy", protocol.HIT_ROBOT_ENERGY),
  isMyFault() {
    return this.values[protocol.HIT_ROBOT_MY_FAULT] === 1;
  },
});
defineEvent(protocol.EVENT_ROBOT_DEATH, "onRobotDeath", protocol.ROBOT_DEATH_LENGTH, {
  ...createNameGetter(protocol.ROBOT_DEATH_ROBOT),
});
defineEvent(protocol.EVENT_WIN, "onWin", protocol.WIN_LENGTH);
defineEvent(protocol.EVENT_DEATH, "onDeath", protocol.DEATH_LENGTH);
defineEvent(protocol.EVENT_ROUND_ENDED, "onRoundEnded", protocol.ROUND_ENDED_LENGTH, {
  ...createNumberGetter("Round", protocol.ROUND_ENDED_ROUND),
  ...createNumberGetter("Turns", protocol.ROUND_ENDED_TURNS),
  ...createNumberGetter("TotalTurns", protocol.ROUND_ENDED_TOTAL_TURNS),
});
defineEvent(protocol.EVENT_BATTLE_ENDED, "onBattleEnded", protocol.BATTLE_ENDED_LENGTH);

export const EVENT_HOOK_NAMES = Array.from(EVENT_TYPES.values(), (type) => type.hookName);

/** Calls the hook of each event in the request. The first unknown code ends the list. */
export function dispatchEvents(hooks: Hooks, getTime: unknown): void {
  for (let type = EVENT_TYPES.get(readNumber()); type; type = EVENT_TYPES.get(readNumber())) {
    const hook = hooks[type.hookName];
    if (hook) hook({ __proto__: type.prototype, values: readValues(type.length), getTime });
    else skipValues(type.length);
  }
}
