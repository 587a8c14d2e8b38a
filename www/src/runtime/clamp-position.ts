/** Clamps the position of a dragged tank. Rust validates the resulting start position. */

import { TANK_HALF_SIZE } from "../../generated/protocol.ts";

/** Returns the integer point nearest to (`x`, `y`) at which a tank is entirely inside `field`. */
export function clampToField(
  x: number,
  y: number,
  field: { width: number; height: number },
): { x: number; y: number } {
  const clampCoordinate = (coordinate: number, size: number) =>
    Math.round(Math.max(TANK_HALF_SIZE, Math.min(coordinate, size - TANK_HALF_SIZE)));
  return { x: clampCoordinate(x, field.width), y: clampCoordinate(y, field.height) };
}
