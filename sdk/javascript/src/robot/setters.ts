/** The methods of `AdvancedRobot` that issue commands. Each blocking method throws an error. */

import * as protocol from "../../generated/protocol.ts";
import { formatValue } from "../log.ts";
import { toRadians } from "../math.ts";

type Setters = Record<string, (value: unknown) => void>;

/** The infix of each `setTurn` method, its command slot, and the status slot of its remaining turn. */
const TURN_COMMANDS = [
  ["", protocol.COMMAND_TURN_BODY, protocol.STATUS_BODY_TURN_REMAINING],
  ["Gun", protocol.COMMAND_TURN_GUN, protocol.STATUS_GUN_TURN_REMAINING],
  ["Radar", protocol.COMMAND_TURN_RADAR, protocol.STATUS_RADAR_TURN_REMAINING],
] as const;

const TURN_DIRECTIONS = [
  ["Right", 1],
  ["Left", -1],
] as const;

/** These do nothing, because a bot's color is part of its setup. */
const COLOR_SETTER_NAMES = [
  "setColors",
  "setAllColors",
  "setBodyColor",
  "setGunColor",
  "setRadarColor",
  "setBulletColor",
  "setScanColor",
];

/**
 * Returns setters that write `commands`, which is indexed by the codec's command slots. As in
 * Robocode, a movement or a turn also updates its remaining amount in `status` at once.
 */
export function createSetters(commands: Float64Array, status: Float64Array): Setters {
  const createSetter = (name: string, slot: number, scale: number, statusSlot?: number) => {
    const updatesStatus = statusSlot !== undefined;
    return (value: unknown) => {
      if (typeof value !== "number" || Number.isNaN(value))
        throw new TypeError(`${name}: expected a number, got ${formatValue(value)}.`);
      commands[slot] = value * scale;
      if (updatesStatus) status[statusSlot] = value * scale;
    };
  };
  const createFlagSetter = (slot: number) => (isEnabled: unknown) => {
    commands[slot] = isEnabled ? 1 : 0;
  };

  const setters: Setters = {};
  /** Adds the setter `name`, and the blocking method that corresponds to it. */
  const addSetter = (name: string, slot: number, scale: number, statusSlot?: number) => {
    setters[name] = createSetter(name, slot, scale, statusSlot);
    const blockingName = name.replace(/^set(.)/, (_, initial: string) => initial.toLowerCase());
    setters[blockingName] = () => {
      throw new TypeError(
        `${blockingName} is a blocking call, which scripts do not support. Use ${name}.`,
      );
    };
  };
  addSetter("setAhead", protocol.COMMAND_AHEAD, 1, protocol.STATUS_DISTANCE_REMAINING);
  addSetter("setBack", protocol.COMMAND_AHEAD, -1, protocol.STATUS_DISTANCE_REMAINING);
  addSetter("setFire", protocol.COMMAND_FIRE, 1);
  addSetter("setFireBullet", protocol.COMMAND_FIRE, 1);
  for (const [infix, slot, statusSlot] of TURN_COMMANDS) {
    for (const [direction, sign] of TURN_DIRECTIONS) {
      addSetter(`setTurn${infix}${direction}`, slot, toRadians(sign), statusSlot);
      addSetter(`setTurn${infix}${direction}Radians`, slot, sign, statusSlot);
    }
  }
  for (const name of COLOR_SETTER_NAMES) setters[name] = () => undefined;
  return Object.assign(setters, {
    setMaxVelocity: createSetter("setMaxVelocity", protocol.COMMAND_MAX_VELOCITY, 1),
    setMaxTurnRate: createSetter("setMaxTurnRate", protocol.COMMAND_MAX_TURN_RATE, toRadians(1)),
    setAdjustGunForRobotTurn: createFlagSetter(protocol.COMMAND_ADJUST_GUN_FOR_BODY),
    setAdjustRadarForGunTurn: createFlagSetter(protocol.COMMAND_ADJUST_RADAR_FOR_GUN),
    setAdjustRadarForRobotTurn: createFlagSetter(protocol.COMMAND_ADJUST_RADAR_FOR_BODY),
    scan: () => {
      commands[protocol.COMMAND_SCAN] = 1;
    },
    execute() {
      throw new TypeError(
        "execute is a blocking call, which scripts do not support. Put the body of the loop in onTurn.",
      );
    },
  });
}
