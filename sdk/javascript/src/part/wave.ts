/** Decodes the waves that the bots crate's `write_wave` encodes. */

import { readValues } from "../buffer.ts";

const WAVE_LENGTH = 11;
/** The last segment is always 0, so `Segments` omits it. */
const SEGMENT_COUNT = 20;
export const AIMED_WAVE_LENGTH = WAVE_LENGTH + SEGMENT_COUNT;

/** Values whose indices are known to be in bounds. */
type Row = Float64Array &
  Record<
    0 | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9 | 10 | 11 | 12 | 13 | 14 | 15 | 16 | 17 | 18,
    number
  >;

export function decodeWaves(values: Float64Array): Wave[] {
  return decodeRows(values, WAVE_LENGTH, PlainWave);
}

export function decodeAimedWaves(values: Float64Array): AimedWave[] {
  return decodeRows(values, AIMED_WAVE_LENGTH, SegmentedWave);
}

function decodeRows<T>(values: Float64Array, rowLength: number, Item: new (row: Row) => T): T[] {
  const items: T[] = [];
  for (let start = 0; start < values.length; start += rowLength)
    items.push(new Item(values.subarray(start, start + rowLength) as Row));
  return items;
}

class PlainWave implements Wave {
  declare x: number;
  declare y: number;
  declare fireTime: number;
  declare power: number;
  declare speed: number;
  declare radius: number;
  declare bearing: number;
  declare distance: number;
  declare direction: number;
  declare escapeAngle: number;
  declare real: boolean;

  constructor(row: Row) {
    this.x = row[0];
    this.y = row[1];
    this.fireTime = row[2];
    this.power = row[3];
    this.speed = row[4];
    this.radius = row[5];
    this.bearing = row[6];
    this.distance = row[7];
    this.direction = row[8];
    this.escapeAngle = row[9];
    this.real = row[10] === 1;
  }
}

/** Decodes its segments on first access. */
class SegmentedWave extends PlainWave implements AimedWave {
  readonly #row: Row;
  #segments: Segments | undefined;

  constructor(row: Row) {
    super(row);
    this.#row = row;
  }

  get segments(): Segments {
    this.#segments ??= decodeSegments(this.#row.subarray(WAVE_LENGTH) as Row);
    return this.#segments;
  }
}

export function readAimedWave(): AimedWave {
  return new SegmentedWave(readValues(AIMED_WAVE_LENGTH) as Row);
}

/** The indices follow the order in which the bots crate registers its segmenters. */
function decodeSegments(row: Row): Segments {
  return {
    distance: row[0],
    bulletTime: row[1],
    power: row[2],
    lateralVelocity: row[3],
    advancingVelocity: row[4],
    speed: row[5],
    acceleration: row[6],
    turnRate: row[7],
    attackerBearing: row[8],
    timeSinceReversal: row[9],
    timeSinceBraking: row[10],
    recentDistance: row[11],
    wallAhead: row[12],
    wallBehind: row[13],
    orbitAhead: row[14],
    orbitBehind: row[15],
    wallSmoothing: row[16],
    shotsFired: row[17],
    shotPhase: row[18],
  };
}
