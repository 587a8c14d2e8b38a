/** The stops of a range input: the steps of its scale, and values that lie between two steps. */

import { getEventInput } from "../widgets.ts";
import type { SliderScale } from "./scale.ts";

/** Positions that differ by less than this fraction of a step are the same stop. */
const STEP_TOLERANCE = 1e-9;
const KEY_DIRECTIONS: Record<string, number> = {
  ArrowLeft: -1,
  ArrowDown: -1,
  ArrowRight: 1,
  ArrowUp: 1,
};

/** The attribute and the event handlers to bind to an `<input type="range">`. */
export interface SliderBindings {
  step: number | "any";
  handleInput(event: Event): void;
  handleKeyDown(event: KeyboardEvent): void;
}

export function isOnStep(scale: SliderScale, value: number): boolean {
  const position = scale.toPosition(value);
  return roundToStep(scale, position) === position;
}

/**
 * Makes a slider at `value` stop at each step of `scale` and at each of `extraValues`.
 *
 * A native slider has only even steps, so one with other stops is continuous and is snapped here.
 */
export function bindSlider(
  scale: SliderScale,
  value: number,
  extraValues: readonly number[],
  setValue: (value: number) => void,
): SliderBindings {
  const { min, max, step, toPosition, toValue } = scale;
  const offStepValues = [value, ...extraValues].filter((extra) => !isOnStep(scale, extra));
  /** Selects the stop nearest to `position`, on the side of `direction` unless that is 0. */
  const selectStop = (position: number, direction: number) => {
    const stepPositions = [-step, 0, step].map((offset) => roundToStep(scale, position + offset));
    const [nearest] = [
      ...offStepValues.map((extra) => [toPosition(extra), extra] as const),
      ...stepPositions.map((stop) => [stop, toValue(stop)] as const),
    ]
      .filter(([stop]) => stop >= min && stop <= max)
      .filter(([stop]) => direction === 0 || (stop - position) * direction > step * STEP_TOLERANCE)
      .sort(([a], [b]) => Math.abs(a - position) - Math.abs(b - position));
    if (nearest) setValue(nearest[1]);
  };
  return {
    step: offStepValues.length > 0 ? "any" : step,
    handleInput: (event) => selectStop(getEventInput(event).valueAsNumber, 0),
    handleKeyDown(event) {
      const direction = KEY_DIRECTIONS[event.key];
      if (!direction || offStepValues.length === 0 || event.altKey || event.metaKey) return;
      event.preventDefault();
      selectStop(toPosition(value), direction);
    },
  };
}

/**
 * Rounds `position` to the nearest step. Rounding to 12 decimals removes floating-point error, as
 * in 0.1 + 2 * 0.1.
 */
function roundToStep({ origin, step }: SliderScale, position: number): number {
  const rounded = origin + Math.round((position - origin) / step) * step;
  return Number(Number(rounded.toPrecision(15)).toFixed(12));
}
