/**
 * Helpers for the tables of `cargo xtask bench`: report rows, statistics, and battlefield paint
 * timestamps.
 */

import { writeFileSync } from "node:fs";
import type { Locator, Page } from "@playwright/test";
import { expect, getRequiredEnv } from "./fixtures.ts";

/** One report row, in the JSON format that `crates/xtask/src/bench/page.rs` reads. */
export interface BenchmarkRow {
  name: string;
  value: number;
  unit?: string;
  max?: number;
  min?: number;
}

export function writeReport(rows: BenchmarkRow[]): void {
  expect(rows.filter(({ value }) => !Number.isFinite(value))).toEqual([]);
  writeFileSync(getRequiredEnv("WAVEBREAK_BENCH_REPORT"), JSON.stringify(rows));
}

export function computeMedian(values: number[]): number {
  return computeQuantile(values, 0.5);
}

export function computeQuantile(values: number[], fraction: number): number {
  return values.toSorted((a, b) => a - b)[Math.floor(fraction * values.length)] ?? Number.NaN;
}

declare global {
  interface Window {
    /** The timestamps of the first and the latest battlefield paint, in milliseconds. */
    paintTimes: { first?: number; last: number };
  }
}

/**
 * Records `window.paintTimes` by wrapping the 2D context's `restore`, which only the battlefield
 * renderer calls, at the end of each paint.
 */
export async function recordPaintTimes(page: Page): Promise<void> {
  await page.addInitScript(() => {
    window.paintTimes = { last: 0 };
    const { prototype } = CanvasRenderingContext2D;
    const { restore } = prototype;
    prototype.restore = function () {
      restore.call(this);
      window.paintTimes.last = performance.now();
      window.paintTimes.first ??= window.paintTimes.last;
    };
  });
}

/**
 * Sets `input` to one of `values` per frame and dispatches `event`. Returns the milliseconds from
 * the last value until the battlefield is painted.
 */
export function measurePaintLatencyMs(
  input: Locator,
  event: string,
  values: number[],
): Promise<number> {
  return input.evaluate(
    async (element: HTMLInputElement, { event, values }) => {
      let startMs = 0;
      for (const value of values) {
        await new Promise(requestAnimationFrame);
        startMs = performance.now();
        element.value = String(value);
        element.dispatchEvent(new Event(event));
      }
      while (window.paintTimes.last < startMs) await new Promise(requestAnimationFrame);
      return window.paintTimes.last - startMs;
    },
    { event, values },
  );
}
