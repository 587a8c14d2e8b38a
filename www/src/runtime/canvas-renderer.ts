/** Renders a player's battle to a canvas, at the display's pixel ratio and in the user's theme. */

import type { View } from "#types";
import type { PlaybackController } from "./playback.ts";

let darkSchemeQuery: MediaQueryList | undefined;

export function getSystemTheme(): "light" | "dark" {
  return getDarkSchemeQuery().matches ? "dark" : "light";
}

export function getDarkSchemeQuery(): MediaQueryList {
  darkSchemeQuery ??= matchMedia("(prefers-color-scheme: dark)");
  return darkSchemeQuery;
}

/**
 * Draws on `canvas` until `signal` aborts. CSS must set the canvas's width. Returns a function to
 * call when the result of `getRenderOptions` changes.
 */
export function attachCanvas(
  player: PlaybackController,
  canvas: HTMLCanvasElement,
  getRenderOptions: () => View = () => ({ theme: getSystemTheme() }),
  signal?: AbortSignal,
): () => void {
  /** Cached, because reading the size from the canvas on each frame would force a layout. */
  let cssSize = { width: 0, height: 0 };

  let isPaintScheduled = false;

  const paintCanvas = () => {
    isPaintScheduled = false;
    // Drawing the intermediate turns of a seek would cause flicker.
    if (player.progress || signal?.aborted) return;
    const { width, height } = player.battle.field;
    canvas.style.aspectRatio = `${width} / ${height}`;
    const pixelWidth = Math.round(cssSize.width * devicePixelRatio);
    const pixelHeight = Math.round(cssSize.height * devicePixelRatio);
    if (pixelWidth === 0 || pixelHeight === 0) return;
    if (canvas.width !== pixelWidth || canvas.height !== pixelHeight) {
      canvas.width = pixelWidth;
      canvas.height = pixelHeight;
    }
    player.battle.render(canvas, getRenderOptions(), devicePixelRatio);
  };

  // One action can dispatch several `change` events, so paints are coalesced.
  const schedulePaint = () => {
    if (!isPaintScheduled) queueMicrotask(paintCanvas);
    isPaintScheduled = true;
  };

  // Zooming or moving to another display can change the pixel ratio without a resize.
  const watchPixelRatio = () => {
    const resolutionQuery = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    resolutionQuery.addEventListener("change", watchPixelRatio, { once: true, signal });
    schedulePaint();
  };

  const resizeObserver = new ResizeObserver(() => {
    cssSize = { width: canvas.clientWidth, height: canvas.clientHeight };
    schedulePaint();
  });
  resizeObserver.observe(canvas);
  signal?.addEventListener("abort", () => resizeObserver.disconnect());
  player.addEventListener("change", schedulePaint, { signal });
  getDarkSchemeQuery().addEventListener("change", schedulePaint, { signal });
  watchPixelRatio();
  return schedulePaint;
}

/** Returns `false` if the user prefers reduced motion. */
export function isAutoplayAllowed(): boolean {
  return !matchMedia("(prefers-reduced-motion: reduce)").matches;
}
