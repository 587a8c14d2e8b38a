/** Observes a figure's host page: the available width, the theme and the figure's visibility. */

export interface HostObserver {
  onWidthChange(widthPx: number): void;
  onThemeChange(theme: "light" | "dark"): void;
  onVisibilityChange(isVisible: boolean): void;
}

/**
 * Reports changes to `observer` until `signal` aborts.
 *
 * `colorSample` must span the figure, inherit the page's text color and have a transition on that color.
 * Light text implies a dark theme, and `transitionend` detects a theme change however the page
 * makes it.
 */
export function observeHost(
  frame: Element,
  colorSample: Element,
  observer: HostObserver,
  signal: AbortSignal,
): void {
  const readTheme = () =>
    observer.onThemeChange(isLightColor(getComputedStyle(colorSample).color) ? "dark" : "light");
  const readWidth = () => signal.aborted || observer.onWidthChange(colorSample.clientWidth);
  // Deferred to the next frame, because changing the height now would interfere with the page's own
  // resize observers.
  const resizeObserver = new ResizeObserver(() => requestAnimationFrame(readWidth));
  const intersectionObserver = new IntersectionObserver((entries) => {
    readTheme();
    observer.onVisibilityChange(entries.at(-1)?.isIntersecting ?? false);
  });
  colorSample.addEventListener("transitionend", readTheme, { signal });
  resizeObserver.observe(colorSample);
  intersectionObserver.observe(frame);
  signal.addEventListener("abort", () => {
    resizeObserver.disconnect();
    intersectionObserver.disconnect();
  });
  readWidth();
  readTheme();
}

/** Returns whether `color` is light. Uses a canvas, which parses every CSS color notation. */
function isLightColor(color: string): boolean {
  const context = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  if (!context) return false;
  context.fillStyle = color;
  context.fillRect(0, 0, 1, 1);
  const [red = 0, green = 0, blue = 0] = context.getImageData(0, 0, 1, 1).data;
  return 0.3 * red + 0.6 * green + 0.1 * blue > 140;
}
