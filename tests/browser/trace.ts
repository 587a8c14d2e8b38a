/** Profiles the page's main thread from a Chromium trace. */

import type { Page } from "@playwright/test";

interface TraceEvent {
  name: string;
  pid: number;
  tid: number;
  /** The start timestamp, in microseconds. */
  ts: number;
  dur?: number;
  /** The thread's CPU time within `dur`, in microseconds. */
  tdur?: number;
  args?: { name?: string };
}

export interface MainThreadProfile {
  longestTaskMs: number;
  /** For each animation frame, the script time from its start to the start of the next frame. */
  scriptMsByFrame: number[];
  /** The CPU time within `scriptMsByFrame`, which excludes time that the thread was descheduled. */
  scriptCpuMsByFrame: number[];
  framesPerSecond: number;
}

const TRACE_CATEGORIES = [
  "devtools.timeline",
  "disabled-by-default-devtools.timeline",
  "v8.execute",
];
const SCRIPT_EVENT_NAMES = ["FunctionCall", "RunMicrotasks", "EvaluateScript", "v8.evaluateModule"];

export async function profileMainThread(
  page: Page,
  operation: () => Promise<unknown>,
): Promise<MainThreadProfile> {
  const browser = page.context().browser();
  if (!browser) throw new Error("The page has no browser.");
  await browser.startTracing(page, { categories: TRACE_CATEGORIES });
  await operation();
  const allEvents: TraceEvent[] = JSON.parse(String(await browser.stopTracing())).traceEvents;
  const getThreadKey = ({ pid, tid }: TraceEvent) => `${pid} ${tid}`;
  const mainThreadKeys = new Set(
    allEvents.filter(({ args }) => args?.name === "CrRendererMain").map(getThreadKey),
  );
  const events = allEvents
    .filter((event) => mainThreadKeys.has(getThreadKey(event)))
    .sort((a, b) => a.ts - b.ts);

  const frames: { ts: number; scriptMs: number; cpuMs: number }[] = [];
  let [longestTaskUs, taskStartUs, countedUntilUs] = [0, 0, 0];
  for (const { name, ts, dur = 0, tdur = dur } of events) {
    if (name === "RunTask") [longestTaskUs, taskStartUs] = [Math.max(longestTaskUs, dur), ts];
    // All of a frame's callbacks run in one task. The trace may start inside one.
    if (name === "FireAnimationFrame" && taskStartUs > 0 && frames.at(-1)?.ts !== taskStartUs) {
      frames.push({ ts: taskStartUs, scriptMs: 0, cpuMs: 0 });
    }
    const frame = frames.at(-1);
    // Script events nest, and each microsecond counts once.
    if (frame && SCRIPT_EVENT_NAMES.includes(name) && ts + dur > countedUntilUs) {
      const durationMs = (ts + dur - Math.max(ts, countedUntilUs)) / 1000;
      frame.scriptMs += durationMs;
      frame.cpuMs += dur > 0 ? (durationMs * tdur) / dur : 0;
      countedUntilUs = ts + dur;
    }
  }
  if (longestTaskUs === 0) throw new Error("The trace contains no main-thread RunTask event.");
  const seconds = ((frames.at(-1)?.ts ?? 0) - (frames[0]?.ts ?? 0)) / 1e6;
  return {
    longestTaskMs: longestTaskUs / 1000,
    scriptMsByFrame: frames.map(({ scriptMs }) => scriptMs),
    scriptCpuMsByFrame: frames.map(({ cpuMs }) => cpuMs),
    framesPerSecond: (frames.length - 1) / seconds,
  };
}
