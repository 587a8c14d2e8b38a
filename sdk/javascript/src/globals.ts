/** The globals that every script gets. `api.d.ts` declares them. */

import * as protocol from "../generated/protocol.ts";
import { println } from "./log.ts";
import { normalizeAbsolute, normalizeRelative, toDegrees, toRadians } from "./math.ts";

interface DeclaredGlobals {
  param: typeof param;
  log: typeof log;
  Utils: typeof Utils;
  Rules: typeof Rules;
}

const DECLARED_GLOBALS: DeclaredGlobals = {
  param(value, range) {
    if (range?.min < range?.max && range.min <= value && value <= range.max) return value;
    throw new RangeError(
      "param: expected min < max and a value within that range, as in: const lead = param(0.5, { min: 0, max: 1 });",
    );
  },
  log: println,
  Utils: {
    normalRelativeAngle: (angle) => normalizeRelative(angle, 2 * Math.PI),
    normalAbsoluteAngle: (angle) => normalizeAbsolute(angle, 2 * Math.PI),
    normalRelativeAngleDegrees: (angle) => normalizeRelative(angle, 360),
    normalAbsoluteAngleDegrees: (angle) => normalizeAbsolute(angle, 360),
  },
  Rules: {
    MAX_VELOCITY: protocol.MAX_SPEED,
    ACCELERATION: protocol.ACCELERATION,
    DECELERATION: protocol.DECELERATION,
    MAX_TURN_RATE_RADIANS: protocol.MAX_BODY_TURN,
    GUN_TURN_RATE_RADIANS: protocol.MAX_GUN_TURN,
    RADAR_TURN_RATE_RADIANS: protocol.MAX_RADAR_TURN,
    MIN_BULLET_POWER: protocol.MIN_POWER,
    MAX_BULLET_POWER: protocol.MAX_POWER,
    getBulletSpeed: (power) =>
      protocol.BASE_BULLET_SPEED -
      protocol.BULLET_SPEED_LOSS_PER_POWER *
        Math.min(Math.max(power, protocol.MIN_POWER), protocol.MAX_POWER),
    getBulletDamage: (power) =>
      protocol.DAMAGE_PER_POWER * power +
      protocol.BONUS_DAMAGE_PER_POWER * Math.max(power - protocol.BONUS_DAMAGE_MIN_POWER, 0),
    getBulletHitBonus: (power) => protocol.HIT_BONUS_PER_POWER * power,
    getGunHeat: (power) => protocol.BASE_GUN_HEAT + power / protocol.POWER_PER_GUN_HEAT,
    getTurnRateRadians: (velocity) =>
      toRadians(
        protocol.MAX_BODY_TURN_DEGREES - protocol.BODY_TURN_LOSS_DEGREES * Math.abs(velocity),
      ),
  },
};

/** Defines the declared globals, and the aliases that Java and browser code use. */
export function installGlobals(): void {
  Object.assign(globalThis, DECLARED_GLOBALS, {
    console: { log: println, info: println, warn: println, error: println },
    Double: Number,
    out: { println },
    System: { out: { println } },
  });
  Object.assign(Math, { toDegrees, toRadians, signum: Math.sign });
}
