/** The two conventions for displaying a heading. Setups and battles always use the classic one. */

export type AngleConvention = "classic" | "tank-royale";

export const ANGLE_CONVENTIONS: Record<AngleConvention, { label: string; help: string }> = {
  classic: { label: "Classic Robocode", help: "0° is north, and angles grow clockwise." },
  "tank-royale": { label: "Tank Royale", help: "0° is east, and angles grow anticlockwise." },
};

/**
 * Converts `degrees` between the classic convention and `convention`. The function is its own
 * inverse.
 */
export function convertHeading(degrees: number, convention: AngleConvention): number {
  // An out-of-range value is returned unchanged, so that Rust rejects it.
  if (convention === "classic" || !(degrees >= 0 && degrees <= 360)) return degrees;
  return Number(((450 - degrees) % 360).toFixed(9));
}
