/** Angle conversions, and the seeded random number generator. */

export function toDegrees(radians: number): number {
  return radians * (180 / Math.PI);
}

export function toRadians(degrees: number): number {
  return degrees * (Math.PI / 180);
}

/** Normalizes `angle` to the range 0 to `fullTurn`. */
export function normalizeAbsolute(angle: number, fullTurn: number): number {
  const remainder = angle % fullTurn;
  return remainder < 0 ? remainder + fullTurn : remainder;
}

/** Normalizes `angle` to the range ±`fullTurn / 2`. */
export function normalizeRelative(angle: number, fullTurn: number): number {
  const remainder = angle % fullTurn;
  if (remainder >= fullTurn / 2) return remainder - fullTurn;
  return remainder < -fullTurn / 2 ? remainder + fullTurn : remainder;
}

/** Replaces `Math.random` with Mulberry32 (Tommy Ettinger), starting from `seed`. */
export function seedRandom(seed: number): void {
  let state = seed | 0;
  Math.random = () => {
    state = (state + 0x6d2b79f5) | 0;
    let bits = Math.imul(state ^ (state >>> 15), state | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return ((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32;
  };
}
