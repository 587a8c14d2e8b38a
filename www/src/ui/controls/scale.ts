/** The mapping between a slider's positions and a numeric parameter's values. */

import type { NumberType } from "../../runtime/schema/param-type.ts";
import type { Json } from "../../shared/json-path.ts";

export interface SliderScale {
  min: number;
  max: number;
  step: number;
  /** The position from which steps are counted. */
  origin: number;
  toPosition(value: number): number;
  toValue(position: number): number;
}

/** The approximate number of steps of a linear slider for a real number. */
const LINEAR_STEP_COUNT = 50;
/** A parameter with a wider range than this, such as a seed, has no slider. */
const MAX_SLIDER_SPAN = 10_000_000;
const LOG_SCALE_MANTISSAS = [1, 1.2, 1.5, 2, 2.5, 3, 3.5, 4, 5, 6, 7, 8, 9];

/**
 * Returns the slider's scale, or `undefined` for no slider. The scale is logarithmic if the range
 * is very wide, or if `typicalValue` is near the minimum of a wide range.
 */
export function createScale(
  numberType: NumberType,
  typicalValue: Json | undefined,
): SliderScale | undefined {
  const { minimum: min, maximum: max, integer } = numberType;
  const span = max - min;
  if (!(span > 0 && span <= MAX_SLIDER_SPAN)) return undefined;
  const isNearMinimum = typeof typicalValue === "number" && typicalValue - min < span / 20;
  if (span > 5000 || (span > 200 && min >= 0 && isNearMinimum && numberType.unit !== "°"))
    return createLogScale(numberType);
  return createLinearScale(min, max, computeLinearStep(span, integer));
}

export function createLinearScale(min: number, max: number, step: number): SliderScale {
  return {
    min,
    max,
    step,
    origin: min,
    toPosition: (value) => value,
    toValue: (position) => position,
  };
}

/** Returns a step that is a power of ten, so that the slider stops at round numbers. */
export function computeLinearStep(span: number, isInteger: boolean): number {
  return isInteger ? 1 : Number(`1e${Math.floor(Math.log10(span / LINEAR_STEP_COUNT))}`);
}

/** Returns a scale of round numbers that grow by about 20% per position. */
function createLogScale({ minimum, maximum }: NumberType): SliderScale {
  const decades = Array.from(
    { length: Math.ceil(Math.log10(maximum)) },
    (_, exponent) => 10 ** exponent,
  );
  const roundValues = decades.flatMap((decade) =>
    LOG_SCALE_MANTISSAS.map((mantissa) => Math.round(mantissa * decade)),
  );
  const interiorValues = roundValues.filter((value) => value > minimum && value < maximum);
  const values = [...new Set([minimum, ...interiorValues, maximum])];
  return {
    min: 0,
    max: values.length - 1,
    step: 1,
    origin: 0,
    toPosition(value) {
      const index = values.findLastIndex((lower) => lower <= value);
      const [lower = value, upper = Infinity] = [values[index], values[index + 1]];
      return index + (value - lower) / (upper - lower);
    },
    toValue: (position) => values[position] ?? minimum,
  };
}
