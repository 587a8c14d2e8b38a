/**
 * Decodes the `State` that the bots crate's `HistorySyncCursor` encodes. Each list starts with its
 * number of values.
 *
 * Invariant: every state shares one `field` and one `history`, so a request has only the new turns.
 */

import { HISTORY_TURNS } from "../../generated/protocol.ts";
import { readListPair, readNumber } from "../buffer.ts";
import { decodeAimedWaves, decodeWaves } from "./wave.ts";

const SIGHTING_LENGTH = 8;

const field = { width: 0, height: 0 };
const history: Sighting[] = [];

export function setFieldSize(width: number, height: number): void {
  field.width = width;
  field.height = height;
}

function readSighting(): Sighting {
  return {
    time: readNumber(),
    x: readNumber(),
    y: readNumber(),
    heading: readNumber(),
    velocity: readNumber(),
    energy: readNumber(),
    turnRate: readNumber(),
    acceleration: readNumber(),
  };
}

/** Reads a state from the request. Decodes waves on access, because most scripts read few of them. */
export class LazyState implements State {
  round = readNumber();
  time = readNumber();
  others = readNumber();
  field = field;
  me: Me = {
    x: readNumber(),
    y: readNumber(),
    heading: readNumber(),
    velocity: readNumber(),
    energy: readNumber(),
    gunHeading: readNumber(),
    gunHeat: readNumber(),
    radarHeading: readNumber(),
  };
  enemy: Enemy | null = null;
  history = history;
  declare shot?: AimedWave;
  /** The list of own waves, followed by the list of enemy waves. */
  readonly #waveLists: Float64Array;

  constructor() {
    // The list of enemies has at most one item.
    if (readNumber()) {
      const id = readNumber();
      const enemy = readSighting() as Enemy;
      const dx = enemy.x - this.me.x;
      const dy = enemy.y - this.me.y;
      enemy.id = id;
      enemy.bearing = Math.atan2(dx, dy);
      enemy.distance = Math.sqrt(dx * dx + dy * dy);
      this.enemy = enemy;
    }
    const isHistoryContiguous = readNumber();
    if (!isHistoryContiguous) history.length = 0;
    for (let remaining = readNumber(); remaining > 0; remaining -= SIGHTING_LENGTH)
      history.push(readSighting());
    while (history.length > HISTORY_TURNS) history.shift();
    this.#waveLists = readListPair();
  }

  get waves(): Wave[] {
    return decodeWaves(this.#waveLists.subarray(1, 1 + (this.#waveLists[0] as number)));
  }

  get enemyWaves(): AimedWave[] {
    return decodeAimedWaves(this.#waveLists.subarray(2 + (this.#waveLists[0] as number)));
  }
}
