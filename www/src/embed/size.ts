/**
 * The height of a figure. It is computed and not measured, so that an embed snippet can reserve the
 * space.
 */

/** In CSS pixels. `figure.css` uses the same sizes. */
const BAR_HEIGHT_PX = 44;
const SLIDER_HEIGHT_PX = 32;
const INSPECTOR_HEIGHT_PX = 180;
const MIN_FIELD_HEIGHT_PX = 140;
/** At this width and above, inspectors are beside the field and sliders are in two columns. */
const WIDE_LAYOUT_MIN_WIDTH_PX = 560;
const FIELD_WIDTH_FRACTION = 0.6;

export interface LayoutInput {
  field: { width: number; height: number };
  sliders: number;
  inspectors: number;
}

export interface FigureSize {
  isWide: boolean;
  /** The height with the field at its maximum width. */
  naturalHeight: number;
  minHeight: number;
}

export function computeFigureSize(
  width: number,
  { field, sliders: sliderCount, inspectors: inspectorCount }: LayoutInput,
): FigureSize {
  const isWide = width >= WIDE_LAYOUT_MIN_WIDTH_PX;
  const [sideColumnHeight, stackedHeight] = isWide
    ? [inspectorCount * INSPECTOR_HEIGHT_PX, 0]
    : [0, inspectorCount * INSPECTOR_HEIGHT_PX];
  const nonFieldHeight =
    BAR_HEIGHT_PX + SLIDER_HEIGHT_PX * Math.ceil(sliderCount / (isWide ? 2 : 1)) + stackedHeight;
  const fieldHeight =
    (width * (sideColumnHeight > 0 ? FIELD_WIDTH_FRACTION : 1) * field.height) / field.width;
  const minHeight = nonFieldHeight + Math.max(MIN_FIELD_HEIGHT_PX, sideColumnHeight);
  return {
    isWide,
    minHeight,
    naturalHeight: Math.max(minHeight, Math.round(nonFieldHeight + fieldHeight)),
  };
}
