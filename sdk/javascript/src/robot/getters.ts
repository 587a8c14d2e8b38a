/** The methods of `AdvancedRobot` that read the robot's status and the battle's rules. */

import * as protocol from "../../generated/protocol.ts";
import { toDegrees } from "../math.ts";
import type { BattleRules } from "../runner.ts";
import { formatRobotName } from "./events.ts";

export type StatusGetters = Record<string, () => unknown>;

/** Returns getters that read `status`, which is indexed by the codec's status slots. */
export function createGetters(status: Float64Array, rules: BattleRules): StatusGetters {
  const getters: StatusGetters = {
    getName: () => formatRobotName(status[protocol.STATUS_ID] as number),
    getRoundNum: () => (status[protocol.STATUS_ROUND] as number) - 1,
    getNumRounds: () => rules.roundCount,
    getBattleFieldWidth: () => rules.fieldWidth,
    getBattleFieldHeight: () => rules.fieldHeight,
    getGunCoolingRate: () => rules.gunCoolingRate,
    getWidth: () => 2 * protocol.TANK_HALF_SIZE,
    getHeight: () => 2 * protocol.TANK_HALF_SIZE,
  };
  const addNumberGetter = (name: string, slot: number) => {
    getters[`get${name}`] = () => status[slot];
  };
  const addAngleGetters = (name: string, slot: number) => {
    getters[`get${name}`] = () => toDegrees(status[slot] as number);
    addNumberGetter(`${name}Radians`, slot);
  };
  addNumberGetter("Time", protocol.STATUS_TIME);
  addNumberGetter("Others", protocol.STATUS_OPPONENT_COUNT);
  addNumberGetter("X", protocol.STATUS_X);
  addNumberGetter("Y", protocol.STATUS_Y);
  addAngleGetters("Heading", protocol.STATUS_HEADING);
  addNumberGetter("Velocity", protocol.STATUS_VELOCITY);
  addAngleGetters("GunHeading", protocol.STATUS_GUN_HEADING);
  addAngleGetters("RadarHeading", protocol.STATUS_RADAR_HEADING);
  addNumberGetter("Energy", protocol.STATUS_ENERGY);
  addNumberGetter("GunHeat", protocol.STATUS_GUN_HEAT);
  addAngleGetters("GunTurnRemaining", protocol.STATUS_GUN_TURN_REMAINING);
  addNumberGetter("DistanceRemaining", protocol.STATUS_DISTANCE_REMAINING);
  addAngleGetters("TurnRemaining", protocol.STATUS_BODY_TURN_REMAINING);
  addAngleGetters("RadarTurnRemaining", protocol.STATUS_RADAR_TURN_REMAINING);
  return getters;
}
