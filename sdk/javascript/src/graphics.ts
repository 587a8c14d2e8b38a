/** Implements `Graphics`, whose shapes are the response to a paint request. */

import {
  MAX_GRAPHICS_VALUES,
  SHAPE_CIRCLE,
  SHAPE_DOT,
  SHAPE_LABEL,
  SHAPE_PATH,
} from "../generated/protocol.ts";
import { writeResponse } from "./buffer.ts";
import { disableLog, formatValue, writeLine } from "./log.ts";

/** A shape's kind, color and value count. A header of zeros ends the list. */
const SHAPE_HEADER_LENGTH = 3;
const MAX_SHAPE_END = MAX_GRAPHICS_VALUES - SHAPE_HEADER_LENGTH;
const BOT_COLOR = -1;
const OVAL_SEGMENT_COUNT = 32;

/**
 * Calls `draw` and encodes its shapes, omitting those that exceed the response's capacity. Disables
 * the log, whose buffer carries the labels; the host paints in a copy of the VM that it discards.
 */
export function recordShapes(draw: (graphics: Graphics) => void): void {
  let offset = 0;
  let color = BOT_COLOR;
  const addShape = (kind: number, values: number[], label?: string) => {
    const end = offset + SHAPE_HEADER_LENGTH + values.length;
    if (end > MAX_SHAPE_END || (label !== undefined && !writeLine(label))) return;
    // The next shape overwrites the terminator.
    writeResponse([kind, color, values.length, ...values, 0, 0, 0], offset);
    offset = end;
  };
  writeResponse([0, 0, 0], 0);
  disableLog();
  draw({
    setColor(hex) {
      if (!/^#[\da-f]{6}$/i.test(hex))
        throw new TypeError(
          `setColor: expected a color in #rrggbb format, got ${formatValue(hex)}.`,
        );
      color = Number.parseInt(hex.slice(1), 16);
    },
    drawLine: (x1, y1, x2, y2) => addShape(SHAPE_PATH, [x1, y1, x2, y2]),
    drawRect: (x, y, width, height) =>
      addShape(SHAPE_PATH, [x, y, x + width, y, x + width, y + height, x, y + height, x, y]),
    drawOval(x, y, width, height) {
      const computeVertex = (_: unknown, index: number) => {
        const angle = (2 * Math.PI * index) / OVAL_SEGMENT_COUNT;
        return [x + (width * (1 + Math.sin(angle))) / 2, y + (height * (1 + Math.cos(angle))) / 2];
      };
      addShape(SHAPE_PATH, Array.from({ length: OVAL_SEGMENT_COUNT + 1 }, computeVertex).flat());
    },
    drawCircle: (x, y, radius) => addShape(SHAPE_CIRCLE, [x, y, radius]),
    drawDot: (x, y) => addShape(SHAPE_DOT, [x, y]),
    drawString: (label, x, y) => addShape(SHAPE_LABEL, [x, y], String(label)),
  });
}
